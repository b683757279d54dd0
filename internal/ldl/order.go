package ldl

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// An ordering is the state of approximate minimum degree (Amestoy, Davis and
// Duff, 1996). Its graph has variables, which are still to be eliminated, and
// elements, each of which stands for the clique that an elimination left.
// Variables with the same neighbours are merged into one of greater weight.
type ordering struct {
	nodes     []node
	pool      []int32 // the nodes' lists
	byDegree  []int32 // the first variable of each degree
	least     int32   // no variable has a lower degree
	remaining int32   // the weight of all variables
	clock     int32   // above every mark of an earlier step
	largest   int32   // the greatest weight of an element
	twins     []int32 // the next in the ring of those merged with each variable
	byHash    []int32
	order     []int32

	entries, flops float64 // of the columns so far, with half of each diagonal entry

	waiters graph   // each node's deferred neighbours
	waiting []int32 // how many neighbours may yet give a deferred node its pivot; 0 once it has one
}

type node struct {
	start    int32 // of its list: a variable's elements and then its variables, or an element's variables
	length   int32 // of its list
	elements int32 // in its list
	weight   int32 // 0 unless it is a variable, and negated while it is in the new element
	degree   int32 // of a variable: a bound on its neighbours' weight; of an element: its variables' weight
	mark     int32 // of an element: clock plus its weight outside the new element, or absorbed
	next     int32 // of the same degree or, within a step, of the same hash; once it is absorbed, its heir
	previous int32 // of the same degree or, within a step, the hash
}

const (
	none        = -1
	absorbed    = math.MaxInt32
	latestClock = 1 << 30
)

// retire takes a variable out of the graph, with no heir.
func (a *node) retire() { a.weight, a.mark, a.next = 0, absorbed, none }

// A graph lists the neighbours of each node.
type graph struct {
	starts []int32
	ends   []int32
}

func (g graph) of(v int32) []int32 { return g.ends[g.starts[v]:g.starts[v+1]] }

// minimumDegree returns the nodes in the order of their elimination.
func minimumDegree(ctx context.Context, lower *kernel.Sparse, opts Options) ([]int32, error) {
	o, dense := newOrdering(lower, opts.Deferred)
	if o.hopeless(opts) {
		return nil, ErrTooLarge
	}
	if err := o.eliminateAll(ctx, opts); err != nil {
		return nil, err
	}
	// What still waits can get its pivot from the dense nodes alone.
	var last []int32
	for _, v := range dense {
		if opts.Deferred != nil && opts.Deferred[v] {
			last = append(last, v)
		} else {
			o.order = append(o.order, v)
		}
	}
	for v, left := range o.waiting {
		o.waiting[v] = 0
		if left > 0 && o.nodes[v].weight > 0 {
			o.list(int32(v))
		}
	}
	if err := o.eliminateAll(ctx, opts); err != nil {
		return nil, err
	}
	return append(o.order, last...), nil
}

// newOrdering leaves the dense nodes out of the graph, where each step would
// have to read their lists, and returns them in the order to eliminate them.
func newOrdering(lower *kernel.Sparse, deferred []bool) (o *ordering, dense []int32) {
	n := lower.Rows
	o = &ordering{nodes: kernel.Zeros[node](n), byDegree: filled(n+1, none), order: make([]int32, 0, n), clock: 1}
	nodes, degrees := o.nodes, degreesOf(lower)
	most, total := int32(max(16, 10*math.Sqrt(float64(n)))), 0
	for v, degree := range degrees {
		// A constraint on a large share of the nodes is dense in a small graph too.
		if degree > most || deferred != nil && deferred[v] && int(degree) > max(16, n/8) {
			dense = append(dense, int32(v))
			continue
		}
		nodes[v] = node{start: int32(total), weight: 1}
		total += int(degree)
		o.remaining++
	}
	pool := kernel.Make[int32](total, 2*total)
	for i := range int32(n) {
		if nodes[i].weight == 0 {
			continue
		}
		a := &nodes[i]
		for _, j := range rowOf(lower, i) {
			// The last entry of j's list tells whether this one is a repeat.
			if b := &nodes[j]; j != i && b.weight > 0 && (b.length == 0 || pool[b.start+b.length-1] != i) {
				pool[a.start+a.length], pool[b.start+b.length] = j, i
				a.length++
				b.length++
			}
		}
	}
	o.pool = pool
	if deferred != nil {
		o.findWaiters(deferred, degrees)
	}
	for v := int32(n) - 1; v >= 0; v-- {
		nodes[v].degree = nodes[v].length
		if nodes[v].weight > 0 && !o.waits(v) {
			o.list(v)
		}
	}
	dense = independentFirst(lower, dense, degrees)
	o.twins = degrees
	for v := range o.twins {
		o.twins[v] = int32(v)
	}
	return o, dense
}

// degreesOf counts each node's entries off the diagonal, in both triangles.
func degreesOf(lower *kernel.Sparse) []int32 {
	degrees := make([]int32, lower.Rows)
	for i := range int32(lower.Rows) {
		row := rowOf(lower, i)
		degrees[i] += int32(len(row))
		for _, j := range row {
			if j == i {
				degrees[i]--
			} else {
				degrees[j]++
			}
		}
	}
	return degrees
}

// independentFirst sorts dense nodes by degree, and brings to the front a set
// of them that are not neighbours, such as the long side of a dense block.
func independentFirst(lower *kernel.Sparse, dense, degrees []int32) []int32 {
	if len(dense) < 2 {
		return dense
	}
	slices.SortStableFunc(dense, func(u, v int32) int { return cmp.Compare(degrees[u], degrees[v]) })
	chosen, barred := make([]bool, lower.Rows), make([]bool, lower.Rows)
	var first, rest []int32
	for _, v := range dense {
		row := rowOf(lower, v)
		if barred[v] || slices.ContainsFunc(row, func(j int32) bool { return chosen[j] }) {
			rest = append(rest, v)
			continue
		}
		first = append(first, v)
		chosen[v] = true
		for _, j := range row {
			barred[j] = true
		}
	}
	return append(first, rest...)
}

func (o *ordering) findWaiters(deferred []bool, degrees []int32) {
	n := len(o.nodes)
	for v, waits := range deferred {
		if waits && o.nodes[v].weight > 0 {
			if o.waiting == nil {
				o.waiting = make([]int32, n)
			}
			o.waiting[v] = max(1, degrees[v])
		}
	}
	if o.waiting == nil {
		return
	}
	o.waiters.starts = ints(n + 1)
	for v := range o.nodes {
		for _, w := range o.listOf(&o.nodes[v]) {
			if deferred[w] {
				o.waiters.ends = append(o.waiters.ends, w)
			}
		}
		o.waiters.starts[v+1] = int32(len(o.waiters.ends))
	}
}

func (o *ordering) waits(v int32) bool { return o.waiting != nil && o.waiting[v] > 0 }

func (o *ordering) listOf(v *node) []int32 { return o.pool[v.start : v.start+v.length] }

// list makes v a candidate for elimination.
func (o *ordering) list(v int32) {
	a := &o.nodes[v]
	a.next, a.previous = o.byDegree[a.degree], none
	if a.next != none {
		o.nodes[a.next].previous = v
	}
	o.byDegree[a.degree], o.least = v, min(o.least, a.degree)
}

func (o *ordering) unlist(a *node) {
	if a.next != none {
		o.nodes[a.next].previous = a.previous
	}
	if a.previous != none {
		o.nodes[a.previous].next = a.next
	} else {
		o.byDegree[a.degree] = a.next
	}
}

// eliminateAll eliminates variables until all that are left wait for a pivot.
func (o *ordering) eliminateAll(ctx context.Context, opts Options) error {
	var checked float64
	for {
		for int(o.least) < len(o.nodes) && o.byDegree[o.least] == none {
			o.least++
		}
		p := o.byDegree[o.least]
		if p == none {
			return ctx.Err()
		}
		if len(o.pool) > math.MaxInt32-len(o.nodes) {
			return ErrTooLarge
		}
		if o.clock > latestClock {
			o.rewindClock()
		}
		if a := &o.nodes[p]; a.elements == stale {
			o.unlist(a)
			o.repair(a)
			o.list(p)
			continue
		}
		before := o.remaining
		o.eliminate(p)
		// The new element is a clique, which costs the same in any order.
		size := float64(o.nodes[p].degree)
		whole := size + float64(before-o.remaining)
		o.entries += (whole*whole - size*size) / 2
		o.flops += (whole*whole*whole - size*size*size) / 3
		if o.entries > checked {
			checked = o.entries + entriesPerCheck
			if err := opts.check(ctx, o.flops+size*size*size/3, 8*(o.entries+size*size/2)); err != nil {
				return err
			}
		}
	}
}

func (o *ordering) rewindClock() {
	for v := range o.nodes {
		if a := &o.nodes[v]; a.mark != absorbed {
			a.mark = 0
		}
	}
	o.clock = 1
}
