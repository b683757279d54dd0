package ldl

import (
	"context"

	"github.com/saddle/saddle/internal/kernel"
)

// A tree is the elimination tree of an ordered matrix.
type tree struct {
	order   []int32
	starts  []int32 // of each row among the entries
	entries []entry // of the reordered lower triangle
	columns []column
	cost    Cost
}

type entry struct {
	column int32
	index  int32 // among the caller's values
}

type column struct {
	parent int32
	count  int32 // of its entries in L, below the diagonal
	mark   int32
	kind   kind
}

// A kind is a way to store and eliminate a column.
type kind uint8

const (
	thin    kind = iota // alone, by scalar code; so are all its descendants
	batched             // with its siblings, as a dense block with their parent's rows
	frontal             // in a front: a subtree that is stored as a dense trapezoid
)

func (t *tree) row(i int32) []entry { return t.entries[t.starts[i]:t.starts[i+1]] }

// newTree finds parents and counts by walking up from each row's entries (Liu, 1990).
func newTree(ctx context.Context, lower *kernel.Sparse, order []int32, opts Options) (*tree, error) {
	n := len(order)
	t := &tree{order: order, columns: kernel.Zeros[column](n)}
	t.reorder(lower)
	columns := t.columns
	entries, flops, checked := n, 0, 0
	for i := range int32(n) {
		columns[i] = column{parent: none, mark: i}
		for _, e := range t.row(i) {
			for c := &columns[e.column]; c.mark != i; c = &columns[c.parent] {
				if c.parent == none {
					c.parent = i
				}
				entries++
				flops = flops + 2*int(c.count) + 3
				c.mark = i
				c.count++
			}
		}
		if entries > checked || int(i) == n-1 {
			checked = entries + entriesPerCheck
			if err := opts.check(ctx, float64(flops), 8*float64(entries)); err != nil {
				return nil, err
			}
		}
	}
	t.cost = Cost{Entries: entries, Flops: float64(flops)}
	return t, nil
}

func (t *tree) reorder(lower *kernel.Sparse) {
	n, total := lower.Rows, lower.Starts[lower.Rows]
	rank, starts, entries := ints(n), ints(n+2), kernel.Zeros[entry](total)
	for k, v := range t.order {
		rank[v] = int32(k)
	}
	for v, i := range rank {
		for _, u := range rowOf(lower, int32(v)) {
			starts[max(i, rank[u])+2]++
		}
	}
	for i := range n {
		starts[i+2] += starts[i+1]
	}
	for v, i := range rank {
		first := lower.Starts[v]
		for k, u := range rowOf(lower, int32(v)) {
			next := &starts[max(i, rank[u])+1]
			entries[*next] = entry{min(i, rank[u]), int32(first + k)}
			*next++
		}
	}
	t.starts, t.entries = starts, entries
}

// thinCount is the most entries of a thin column. Its table of targets grows as their square.
const thinCount = 28

// Up to unrolledCount entries, thin code is faster even than a batch.
const unrolledCount = 8

// classify gives each column its kind, and returns the columns that are not thin.
func (t *tree) classify() (wide []int32) {
	columns := t.columns
	// A batch pays if its columns have far more products between them than their parent.
	fits := func(c *column) bool {
		return c.kind == thin && c.count > unrolledCount && 5*int(c.count) > 2*int(columns[c.parent].count)
	}
	products := make([]float32, len(columns))
	pays := func(parent int32) bool {
		rows := float32(columns[parent].count + 1)
		return products[parent] > 2*rows*rows+400
	}
	for j := range columns {
		c := &columns[j]
		if pays(int32(j)) {
			c.kind = frontal
		}
		if fits(c) {
			products[c.parent] += float32(c.count) * float32(c.count)
		}
		if (c.kind == frontal || c.count > thinCount) && c.parent != none {
			columns[c.parent].kind = frontal
		}
	}
	for j := range columns {
		c := &columns[j]
		if fits(c) && pays(c.parent) {
			c.kind = batched
		} else if c.count > thinCount {
			c.kind = frontal
		}
		if c.kind != thin {
			wide = append(wide, int32(j))
		}
	}
	return wide
}

// A supernode is a front or a batch.
type supernode struct {
	top     int32 // a front's last column, or a batch's parent
	kind    kind
	columns int32
	below   int32   // a front's rows after its own
	waste   float64 // the nanoseconds that a front spends on zeros
}

// supernodes groups the wide columns. It returns the groups, parents first, and
// each column's group. A chain of columns with the same rows is one front, and
// joins its parent's if the zeros cost less than its own updates would (Ashcraft
// and Grimes, 1989).
func (t *tree) supernodes(wide []int32) (groups []supernode, groupOf []int32) {
	columns := t.columns
	chain, heir := ints(len(columns)), filled(len(columns), none)
	for _, j := range wide {
		c := columns[j]
		chain[j]++
		if c.kind == frontal && c.parent != none && heir[c.parent] == none && c.count == columns[c.parent].count+1 {
			heir[c.parent], chain[c.parent] = j, chain[j]
		}
	}
	groupOf, batchOf := ints(len(columns)), map[int32]int32{}
	for k := len(wide) - 1; k >= 0; k-- {
		j := wide[k]
		c := columns[j]
		if c.kind == batched {
			g, ok := batchOf[c.parent]
			if !ok {
				g = int32(len(groups))
				groups = append(groups, supernode{top: c.parent, kind: batched})
				batchOf[c.parent] = g
			}
			groupOf[j] = g
			groups[g].columns++
			continue
		}
		if c.parent != none {
			groupOf[j] = groupOf[c.parent]
			if heir[c.parent] == j || groups[groupOf[j]].adopts(chain[j], c.count) {
				continue
			}
		}
		groupOf[j] = int32(len(groups))
		groups = append(groups, supernode{top: j, kind: frontal, columns: chain[j], below: c.count})
	}
	return groups, groupOf
}

// adopts adds a child of that shape to front s, if that pays.
func (s *supernode) adopts(columns, below int32) bool {
	k, own, padded := float64(columns), float64(below), float64(s.columns+s.below)
	waste := s.waste + k*(padded-own)*(zeroNanos+(padded+own)*flopNanos)
	if waste > panelNanos+own*own/2*scatterNanos {
		return false
	}
	s.columns += columns
	s.waste = waste
	return true
}
