package ldl

import "math/rand/v2"

// hopeless reports whether the graph is so like a large random one that its
// factor will pass the limits. The ordering would show that only near its end.
//
// A random graph with a few edges a node fills in to a clique on a good share
// of its nodes, and has few short cycles. Graphs with as many edges and small
// separators have short cycles nearly everywhere. So the graph is refused only
// if every one of several searches runs long before it meets itself.
func (o *ordering) hopeless(opts Options) bool {
	const (
		leastMeanDegree = 4
		searches        = 16
		cliqueShare     = 1.0 / 16 // well below the usual 0.1 to 0.4
	)
	edgeEnds := 0
	for v := range o.nodes {
		edgeEnds += int(o.nodes[v].length)
	}
	if edgeEnds <= leastMeanDegree*int(o.remaining) {
		return false
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range searches {
		// The root is the end of a random edge.
		root := 0
		for end := rng.IntN(edgeEnds); end >= int(o.nodes[root].length); root++ {
			end -= int(o.nodes[root].length)
		}
		clique := cliqueShare * o.poolAround(int32(root), rng)
		if opts.allow(clique*clique*clique/3, 4*clique*clique) {
			return false
		}
	}
	return true
}

// poolAround estimates among how many nodes the edges near root are spread. It
// follows a few edges of each node: q draws from N repeat about q²/2N times.
func (o *ordering) poolAround(root int32, rng *rand.Rand) float64 {
	const edgesEach, enoughRepeats = 3, 16
	type step struct{ to, from int32 }
	stamp, steps, repeats := o.clock, []step{{root, none}}, 0
	o.nodes[root].mark, o.clock = stamp, stamp+1
	for k := 0; repeats < enoughRepeats; k++ {
		if k == len(steps) {
			return 0
		}
		at := steps[k]
		neighbours := o.listOf(&o.nodes[at.to])
		first := rng.IntN(max(1, len(neighbours)))
		for e := range min(edgesEach, len(neighbours)) {
			if v := neighbours[(first+e)%len(neighbours)]; o.nodes[v].mark != stamp {
				o.nodes[v].mark = stamp
				steps = append(steps, step{v, at.to})
			} else if v != at.from {
				repeats++
			}
		}
	}
	draws := float64(len(steps))
	return min(draws*draws/(2*enoughRepeats), float64(o.remaining))
}
