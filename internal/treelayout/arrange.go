// Package treelayout lays a game tree out for the vector unit: information sets of one
// shape side by side, and the losses at the leaves as a matrix in strips.
package treelayout

import (
	"iter"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// A choice is an information set that gets slots.
type choice struct {
	first, parent int32 // sequences
	keys          [3]int32
}

// The keys of a choice, the weakest first.
const (
	byGroup = iota
	byActions
	byDepth
)

// A Layout says where one player's sequences lie.
type Layout struct {
	Forest kernel.Forest
	Slots  []int32 // of each sequence
	Size   int     // the number of slots, a multiple of kernel.Lanes
}

// Forced says what becomes of a move without a choice.
type Forced bool

const (
	JoinForced Forced = false // it shares its parent's slot
	KeepForced Forced = true  // it has a slot like any other
)

// Arrange gives each sequence its slot. Information sets go in order of depth,
// then of their number of actions, then of their group.
func Arrange(treeplex *games.Treeplex, group Grouping, forced Forced) (s Layout) {
	sets := treeplex.Infosets()
	s.Slots = kernel.Zeros[int32](treeplex.Dim())
	depths, choices := s.Slots, kernel.Zeros[choice](len(sets))[:0]
	for i := range sets {
		set := &sets[i]
		depth := depths[set.Parent]
		if len(set.Actions) > 1 || forced == KeepForced {
			choices = append(choices, choice{int32(set.First), int32(set.Parent), [...]int32{group(set), int32(len(set.Actions)), depth}})
			depth++
		}
		for a := range set.Actions {
			depths[set.First+a] = depth
		}
	}
	spare := kernel.Zeros[choice](len(choices))
	for key := range len(choice{}.keys) {
		sortBy(spare, choices, key)
		choices, spare = spare, choices
	}

	// A deep, thin tree would be mostly padding.
	const mostPadding, small = 3, 1 << 10
	width := kernel.Lanes
	packs, slots := count(choices, width)
	if !kernel.Vectorized() || slots > min(mostPadding*treeplex.Dim()+small, games.MaxNodes) {
		width = 1
		packs, slots = count(choices, width)
	}
	s.Size = kernel.Lanes - slots%kernel.Lanes // the root, and padding up to whole slices
	s.Forest = kernel.Forest{Width: width, First: s.Size, Actions: kernel.Zeros[int32](packs)[:0], Parents: kernel.Zeros[int32](width * packs)[:0]}
	for pack := range cut(choices, width) {
		actions := pack[0].keys[byActions]
		for lane, c := range pack {
			for a := range actions {
				s.Slots[c.first+a] = int32(s.Size + int(a)*width + lane)
			}
		}
		s.Forest.Actions = append(s.Forest.Actions, actions)
		s.Size += width * int(actions)
	}
	if forced == JoinForced {
		joinForcedMoves(s.Slots, treeplex)
	}
	for pack := range cut(choices, width) {
		for lane := range width {
			parent := int32(lane) // padding hangs from the slots beside the root, which have no mass
			if lane < len(pack) {
				parent = s.Slots[pack[lane].parent]
			}
			s.Forest.Parents = append(s.Forest.Parents, parent)
		}
	}
	return s
}

// sortBy is a stable counting sort of from into dst.
func sortBy(dst, from []choice, key int) {
	var most int32
	for i := range from {
		most = max(most, from[i].keys[key])
	}
	next := kernel.Zeros[int32](int(most) + 2)
	for i := range from {
		next[from[i].keys[key]+1]++
	}
	for k := range most {
		next[k+1] += next[k]
	}
	for i := range from {
		k := from[i].keys[key]
		dst[next[k]] = from[i]
		next[k]++
	}
}

// cut divides sorted choices into packs of one depth and shape.
func cut(choices []choice, width int) iter.Seq[[]choice] {
	return func(yield func([]choice) bool) {
		for rest := choices; len(rest) > 0; {
			first, n := &rest[0].keys, 1
			for n < min(width, len(rest)) && rest[n].keys[byDepth] == first[byDepth] && rest[n].keys[byActions] == first[byActions] {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

func count(choices []choice, width int) (packs, slots int) {
	for pack := range cut(choices, width) {
		packs++
		slots += width * int(pack[0].keys[byActions])
	}
	return packs, slots
}
