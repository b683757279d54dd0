package treelayout

import (
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// A Grouping gives a small number to each information set. Those of one depth and shape lie in its order.
type Grouping func(*games.Infoset) int32

// classes group the sequences of both players that meet at a leaf, by
// union–find. In poker, one class is one line of betting with every hand.
type classes struct {
	up     []int32 // the row player's sequences, then the column player's
	joined []bool  // for the root of a class: it has a leaf
	rows   int
}

func classify(t *games.Tree) *classes {
	row, column := t.Sets()
	c := &classes{up: kernel.Zeros[int32](row.Dim() + column.Dim()), joined: kernel.Zeros[bool](row.Dim()), rows: row.Dim()}
	for k := range c.up {
		c.up[k] = int32(k)
	}
	ofRow, ofColumn := c.up[:c.rows], c.up[c.rows:]
	joinForcedMoves(ofRow, row)
	joinForcedMoves(ofColumn, column)
	for _, l := range t.Leaves() {
		if a, b := ofRow[l.Row], ofColumn[l.Column]; a != b {
			a, b = c.root(a), c.root(b)
			root := min(a, b)
			c.up[max(a, b)], ofRow[l.Row], ofColumn[l.Column], c.joined[root] = root, root, root, true
		}
	}
	for k, up := range c.up {
		c.up[k] = c.up[up] // a parent comes first, so its own is already a root
	}
	return c
}

func joinForcedMoves(up []int32, set *games.Treeplex) {
	sets := set.Infosets()
	for i := range sets {
		if s := &sets[i]; len(s.Actions) == 1 {
			up[s.First] = up[s.Parent]
		}
	}
}

func (c *classes) root(k int32) int32 {
	for c.up[k] != k {
		c.up[k] = c.up[c.up[k]]
		k = c.up[k]
	}
	return k
}

// Classes returns the groupings in which neighbours meet the same sequences of the rival.
func Classes(t *games.Tree) (row, column Grouping) {
	c := classify(t)
	return c.grouping(c.up[:c.rows]), c.grouping(c.up[c.rows:])
}

// grouping gives an information set the class of its first action that has a leaf, or 0.
// Classes are below the row player's dimension.
func (c *classes) grouping(own []int32) Grouping {
	return func(s *games.Infoset) int32 {
		for _, class := range own[s.First:][:len(s.Actions)] {
			if int(class) < c.rows && c.joined[class] {
				return class
			}
		}
		return 0
	}
}

// Cousins returns the grouping that keeps siblings apart, since lanes that share a parent wait for each other to add to it.
func Cousins(set *games.Treeplex) Grouping {
	children, elders := make([]int32, set.Dim()), make([]int32, set.Dim())
	for _, s := range set.Infosets() {
		elders[s.First] = children[s.Parent]
		children[s.Parent]++
	}
	return func(s *games.Infoset) int32 { return elders[s.First] }
}

// Lines returns layouts with no forest, for the rows of Losses where plans stay in the order of their sequences.
// Each class lies in as few slices as it can, and the sequences with no leaf share slot 0.
func Lines(t *games.Tree) (row, column Layout) {
	c := classify(t)
	ofRow, ofColumn := t.LeafCounts()
	return c.lines(c.up[:c.rows], ofRow), c.lines(c.up[c.rows:], ofColumn)
}

func (c *classes) lines(own, leaves []int32) Layout {
	slicesOf := func(slots int32) int32 { return (slots + lanes - 1) / lanes }
	next, end := make([]int32, c.rows), int32(1)
	for k, class := range own {
		if leaves[k] > 0 {
			next[class]++
		}
	}
	for class, members := range next {
		if members > 0 && slicesOf(end%lanes+members) > slicesOf(members) {
			end = lanes * slicesOf(end)
		}
		next[class] = end
		end += members
	}
	s := Layout{Slots: make([]int32, len(own)), Size: int(lanes * slicesOf(end))}
	for k, class := range own {
		if leaves[k] > 0 {
			s.Slots[k] = next[class]
			next[class]++
		}
	}
	return s
}
