package ldl

// A hub is a variable with far more neighbours than the pivot. To update its
// list at each step would take time as the square of its degree, so the list is
// left stale, and is repaired once the hub is among the lowest degrees. A stale
// list names nodes that have since become elements, or been absorbed, and a
// stale degree is a lower bound.

// stale takes the place of the count of elements in a stale list.
const stale = -1

// A hub's list is that many times as long as the new element's, and then some.
const hubRatio, hubMargin = 16, 32

// setHubsAside marks the hubs among a new element's members as stale, repairs
// the other members, and reports whether there are hubs.
func (o *ordering) setHubsAside(members []int32, size int32) (found bool) {
	for _, v := range members {
		a := &o.nodes[v]
		if int(a.length) > hubRatio*len(members)+hubMargin && a.degree/hubRatio > size {
			a.elements, found = stale, true
		} else if a.elements == stale {
			o.repair(a)
		}
	}
	return found
}

// repair brings a stale list and its degree up to date.
func (o *ordering) repair(a *node) {
	list, own := o.listOf(a), max(a.weight, -a.weight)
	stamp := o.clock
	o.clock++
	var kept, elements, degree int
	for _, v := range list {
		v = o.heir(v)
		if o.nodes[v].mark >= stamp {
			continue // absorbed, or seen
		}
		b := &o.nodes[v]
		b.mark, list[kept] = stamp, v
		degree += int(max(b.weight, -b.weight))
		if b.weight == 0 {
			list[kept], list[elements] = list[elements], v
			elements++
			degree += int(b.degree - own)
		}
		kept++
	}
	a.length, a.elements, a.degree = int32(kept), int32(elements), int32(min(degree, int(o.remaining-own)))
}

// heir returns the node that now stands for v, which is absorbed if none does.
func (o *ordering) heir(v int32) int32 {
	heir := v
	for o.nodes[heir].mark == absorbed && o.nodes[heir].next != none {
		heir = o.nodes[heir].next
	}
	for v != heir {
		v, o.nodes[v].next = o.nodes[v].next, heir
	}
	return heir
}

// measureAroundHubs is measureElements by the elements' own lists, since those of the hubs cannot tell.
func (o *ordering) measureAroundHubs(members []int32) {
	nodes, clock := o.nodes, o.clock
	for _, v := range members {
		for _, e := range o.listOf(&nodes[v])[:max(0, nodes[v].elements)] {
			if b := &nodes[e]; b.mark < clock {
				mark := clock
				for _, u := range o.listOf(b) {
					mark += max(0, nodes[u].weight)
				}
				b.mark = mark
			}
		}
	}
}
