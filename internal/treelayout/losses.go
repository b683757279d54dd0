package treelayout

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

const lanes = kernel.Lanes

// An entry is the loss at a leaf, with its column times lanes plus its lane in a slice.
type entry[T kernel.Float] struct {
	place uint32
	loss  T
}

// A Scoring turns the payoff at a leaf into a player's loss: (payoff − Center)·Factor·chance.
type Scoring struct {
	Center, Factor float64
	Optimism       float64 // the share by which every loss is underrated
}

// Losses returns the matrix that takes the rival's plan to the losses of the row player, or of the second, both by slot.
// It is in strips, or loose if strips would be mostly zeros.
func Losses[T kernel.Float](t *games.Tree, second bool, own, rival *Layout, scoring Scoring) *kernel.Sliced[T] {
	entries, starts := entriesBySlice[T](t, second, own.Slots, rival.Slots, own.Size, scoring)
	if kernel.Vectorized() {
		if a := inStrips(entries, starts, rival.Size); a != nil {
			return a
		}
	}
	n := len(entries)
	a := &kernel.Sliced[T]{Starts: starts, Strips: kernel.Zeros[kernel.Strip](n), Values: kernel.Zeros[T](n), Loose: true}
	for k, e := range entries {
		a.Strips[k], a.Values[k] = kernel.NewStrip(e.place/lanes, e.place%lanes), e.loss
	}
	return a
}

// entriesBySlice sorts the leaves by the slice of their own slot, and says where each slice starts.
func entriesBySlice[T kernel.Float](t *games.Tree, second bool, own, rival []int32, size int, scoring Scoring) (entries []entry[T], starts []int) {
	leaves := t.Leaves()
	entries, starts = kernel.Zeros[entry[T]](len(leaves)), kernel.Zeros[int](size/lanes+2)
	counts, ofColumn := t.LeafCounts()
	if second {
		counts = ofColumn
	}
	for k, count := range counts {
		starts[uint32(own[k])/lanes+2] += int(count)
	}
	next := starts[1:]
	for slice := 1; slice < len(next); slice++ {
		next[slice] += next[slice-1]
	}
	center, factor, optimism := scoring.Center, scoring.Factor, scoring.Optimism
	for i := range leaves {
		leaf := &leaves[i]
		ours, theirs := leaf.Row, leaf.Column
		if second {
			ours, theirs = theirs, ours
		}
		loss := (leaf.Payoff - center) * factor * leaf.Chance
		if optimism != 0 {
			loss -= optimism * math.Abs(loss)
		}
		slot := uint32(own[ours])
		at := &next[slot/lanes]
		entries[*at] = entry[T]{uint32(rival[theirs])*lanes + slot%lanes, T(loss)}
		*at++
	}
	return entries, starts[:len(next)]
}

// inStrips gives up, with nil, once strips take much more memory than the leaves so far.
func inStrips[T kernel.Float](entries []entry[T], bounds []int, columns int) *kernel.Sliced[T] {
	const mostPerLeaf, small = 3, 1 << 18 // numbers
	widest := 0
	for slice, end := range bounds[1:] {
		widest = max(widest, min(end-bounds[slice], columns))
	}
	starts, strips := kernel.Zeros[int](len(bounds)), kernel.Zeros[kernel.Strip](len(entries)/4 + widest)[:0]
	positions, met, sums := kernel.Zeros[uint32](columns), kernel.Zeros[uint32](widest+1), kernel.Zeros[[lanes]T](widest+1)
	pool := newStripPool[T](len(entries) / lanes)
	for slice, end := range bounds[1:] {
		n := sumSlice(met, sums, positions, entries[bounds[slice]:end])
		strips = grow(strips, n)
		for k := 1; k <= n; k++ {
			strips = append(strips, kernel.NewStrip(met[k], pool.put(&sums[k])))
			positions[met[k]], sums[k] = 0, [lanes]T{}
		}
		starts[slice+1] = len(strips)
		if len(pool.values) > mostPerLeaf*end+small {
			return nil
		}
	}
	return &kernel.Sliced[T]{Starts: starts, Strips: strips, Values: pool.values}
}

// sumSlice adds up the entries of one slice by column, and returns how many columns it met.
// It lists them in met and their strips in sums, from the second place on, and records their positions there.
func sumSlice[T kernel.Float](met []uint32, sums [][lanes]T, positions []uint32, entries []entry[T]) int {
	last := uint32(0)
	for _, e := range entries {
		column := e.place / lanes
		at := positions[column]
		if at == 0 {
			last++
			at, positions[column], met[last] = last, last, column
		}
		sums[at][e.place%lanes] += e.loss
	}
	return int(last)
}

// grow is slices.Grow that doubles.
func grow[T any](s []T, n int) []T {
	if len(s)+n <= cap(s) {
		return s
	}
	return append(kernel.Make[T](0, 2*len(s)+n), s...)
}

// A stripPool stores strips of numbers, and finds most that it already has.
type stripPool[T kernel.Float] struct {
	values []T
	latest []uint32 // by hash: 1 more than where such a strip begins
	unused uint     // bits of a hash
}

func newStripPool[T kernel.Float](strips int) *stripPool[T] {
	const mostBits = 16 // more would not stay in the cache
	used := min(bits.Len(uint(strips))+1, mostBits)
	return &stripPool[T]{kernel.Zeros[T](min(strips, 1<<12) * lanes)[:0], kernel.Zeros[uint32](1 << used), uint(64 - used)}
}

// put returns where strip begins among the values.
func (s *stripPool[T]) put(strip *[lanes]T) uint32 {
	const mix = 0x9e3779b97f4a7c15
	var hash uint64
	for _, w := range quads(strip) {
		hash = hash*mix + (w[0]*0x94d049bb133111eb + w[1]*0xc2b2ae3d27d4eb4f) + (w[2]*0x165667b19e3779f9 + w[3]*0xd6e8feb86659fd93)
	}
	latest := &s.latest[(hash^hash>>32)*mix>>(s.unused%64)]
	if *latest == 0 || !same(quads(strip), quads((*[lanes]T)(s.values[*latest-1:]))) {
		*latest = uint32(len(s.values) + 1)
		s.values = append(grow(s.values, lanes), strip[:]...)
	}
	return *latest - 1
}

// quads returns the bits of a strip, which are quicker to hash and to compare than its numbers.
func quads[T kernel.Float](strip *[lanes]T) [][4]uint64 {
	return unsafe.Slice((*[4]uint64)(unsafe.Pointer(strip)), unsafe.Sizeof(*strip)/32)
}

func same(a, b [][4]uint64) bool {
	var differ uint64
	for k := range a {
		u, v := &a[k], &b[k]
		differ |= (u[0] ^ v[0]) | (u[1] ^ v[1]) | (u[2] ^ v[2]) | (u[3] ^ v[3])
	}
	return differ == 0
}
