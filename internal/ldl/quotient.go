package ldl

import (
	"math/bits"
	"slices"
)

// This file is one step of minimum degree on the graph of variables and elements.

// eliminate turns variable p into an element.
func (o *ordering) eliminate(p int32) {
	pivot := &o.nodes[p]
	o.unlist(pivot)
	weight, before := pivot.weight, o.remaining
	pivot.weight = 0
	members, size := o.gather(p)
	o.emit(p, weight)
	if o.setHubsAside(members, size) {
		o.measureAroundHubs(members)
	} else {
		o.measureElements(members)
	}
	size -= o.updateLists(p, members)
	o.clock = o.clock + o.largest + 1
	o.largest = max(o.largest, size)
	o.mergeTwins(members)

	kept := members[:0]
	for _, v := range members {
		a := &o.nodes[v]
		if a.weight == 0 {
			continue
		}
		a.weight = -a.weight
		if a.elements == stale {
			a.degree = max(a.degree-(before-o.remaining), size-a.weight)
		} else {
			a.degree = min(a.degree+size, o.remaining) - a.weight
		}
		kept = append(kept, v)
		if !o.waits(v) {
			o.list(v)
		}
	}
	pivot.length, pivot.degree, pivot.mark = int32(len(kept)), size, 0
}

// emit appends v and its twins to the order. Each gives a pivot to one
// deferred neighbour only: the elimination of that one would cancel what a
// second had got.
func (o *ordering) emit(v, weight int32) {
	o.nodes[v].retire()
	o.remaining -= weight
	for range weight {
		o.order = append(o.order, v)
		if o.waiting != nil {
			best := int32(none)
			for _, w := range o.waiters.of(v) {
				if o.waiting[w] == 0 {
					continue
				}
				o.waiting[w]--
				if best == none || o.waiting[w] < o.waiting[best] {
					best = w
				}
			}
			if best != none {
				o.waiting[best] = 0
			}
		}
		v = o.twins[v]
	}
}

// gather makes the pivot's list the variables that it reaches, absorbing its
// elements, and returns them with their weight.
func (o *ordering) gather(p int32) (members []int32, size int32) {
	pivot := &o.nodes[p]
	nodes, own := o.nodes, o.listOf(pivot)
	members = own[:0]
	if pivot.elements > 0 {
		if cap(o.pool)-len(o.pool) < int(min(pivot.degree, o.remaining)) {
			o.pool = slices.Grow(o.pool, len(o.pool)+int(o.remaining))
		}
		pivot.start, members = int32(len(o.pool)), o.pool[len(o.pool):]
	}
	for k := range pivot.elements + 1 {
		variables := own[pivot.elements:]
		if k < pivot.elements {
			e := &nodes[own[k]]
			variables, e.mark, e.next = o.listOf(e), absorbed, p
		}
		for _, v := range variables {
			if a := &nodes[v]; a.weight > 0 {
				members = append(members, v)
				size += a.weight
				a.weight = -a.weight
				if !o.waits(v) {
					o.unlist(a)
				}
			}
		}
	}
	if pivot.elements > 0 {
		o.pool = o.pool[:len(o.pool)+len(members)]
	}
	return members, size
}

// measureElements marks each element that meets the members with its weight outside them.
func (o *ordering) measureElements(members []int32) {
	nodes, clock := o.nodes, o.clock
	for _, v := range members {
		a := &nodes[v]
		weight := a.weight
		for _, e := range o.pool[a.start : a.start+a.elements] {
			if b := &nodes[e]; b.mark < clock {
				b.mark = clock + b.degree + weight
			} else if b.mark != absorbed {
				b.mark += weight
			}
		}
	}
}

// updateLists puts element p in the members' lists, in place of all that it
// covers, and bounds their degrees outside it. A member with no other
// neighbour is eliminated too, and the weight of those is returned.
func (o *ordering) updateLists(p int32, members []int32) (eliminated int32) {
	nodes, clock := o.nodes, o.clock
	for _, v := range members {
		a := &nodes[v]
		if a.elements == stale {
			continue
		}
		list := o.listOf(a)
		var kept, outside int
		var hash int32
		for _, e := range list[:a.elements] {
			if b := &nodes[e]; b.mark == clock {
				b.mark, b.next = absorbed, p
			} else if b.mark != absorbed {
				list[kept] = e
				kept++
				outside += int(b.mark - clock)
				hash += e
			}
		}
		elements := kept
		for _, u := range list[a.elements:] {
			if weight := nodes[u].weight; weight > 0 {
				list[kept] = u
				kept++
				outside += int(weight)
				hash += u
			}
		}
		if kept == 0 && !o.waits(v) {
			eliminated -= a.weight
			o.emit(v, -a.weight)
			continue
		}
		// There is room, since the list has lost p or an element of p.
		list = list[:kept+1]
		list[kept] = list[elements]
		list[elements] = p
		a.length, a.elements = int32(kept+1), int32(elements+1)
		a.degree, a.previous = int32(min(int(a.degree), outside)), hash
	}
	return eliminated
}

// mergeTwins merges the members whose lists are equal.
func (o *ordering) mergeTwins(members []int32) {
	nodes, slots := o.nodes, 2<<bits.Len(uint(len(members)))
	o.byHash = slices.Grow(o.byHash[:0], slots)[:slots]
	for k := range o.byHash {
		o.byHash[k] = none
	}
	for _, v := range members {
		a := &nodes[v]
		if a.weight == 0 || a.elements == stale || o.waits(v) {
			continue
		}
		slot := &o.byHash[int(a.previous)&(slots-1)]
		u := *slot
		for u != none && (nodes[u].previous != a.previous || !o.sameList(a, &nodes[u])) {
			u = nodes[u].next
		}
		if u == none {
			a.next, *slot = *slot, v
			continue
		}
		b := &nodes[u]
		b.weight += a.weight
		a.retire()
		o.twins[u], o.twins[v] = o.twins[v], o.twins[u]
	}
}

func (o *ordering) sameList(a, b *node) bool {
	if a.length != b.length || a.elements != b.elements {
		return false
	}
	stamp := o.clock
	o.clock++
	for _, v := range o.listOf(a) {
		o.nodes[v].mark = stamp
	}
	for _, v := range o.listOf(b) {
		if o.nodes[v].mark != stamp {
			return false
		}
	}
	return true
}
