package strength

import (
	"cmp"
	"slices"

	"github.com/saddle/saddle/internal/indices"
)

// Groups numbers from 0, largest first, the sets of agents that are linked by pairs that met.
// Provisional agents, if that list is not nil, link no others: each joins the rival whom it has met most.
func (l League) Groups(provisional []bool) []int {
	linked := forest(indices.All(l.Agents))
	var weak []Pair
	for _, p := range l.Pairs {
		if provisional != nil && (provisional[p.I] || provisional[p.J]) {
			weak = append(weak, p)
		} else {
			linked.join(p.I, p.J)
		}
	}
	slices.SortStableFunc(weak, func(p, q Pair) int { return cmp.Compare(q.Games, p.Games) })
	for _, p := range weak { // a set's root is provisional only if all of it is
		if a, b := linked.root(p.I), linked.root(p.J); provisional[b] {
			linked[b] = a
		} else if provisional[a] {
			linked[a] = b
		}
	}

	return linked.numbered()
}

// Members lists the agents of each of the numbered groups.
func Members(groups []int) [][]int {
	members := make([][]int, slices.Max(groups)+1)
	for i, group := range groups {
		members[group] = append(members[group], i)
	}
	return members
}

// tiers numbers the sets within which a chain of wins or ties leads from any
// agent to any other. They are strongly connected components, which Kosaraju's algorithm finds.
func (l League) tiers() []int {
	tiers := forest(indices.All(l.Agents))
	for _, p := range l.Pairs {
		if -0.5 < p.Lead && p.Lead < 0.5 {
			tiers.join(p.I, p.J)
		}
	}
	beats, losesTo := make([][]int, l.Agents), make([][]int, l.Agents)
	for _, p := range l.Pairs {
		if winner, loser := tiers.root(p.I), tiers.root(p.J); winner != loser {
			if p.Lead < 0 {
				winner, loser = loser, winner
			}
			beats[winner], losesTo[loser] = append(beats[winner], loser), append(losesTo[loser], winner)
		}
	}
	seen := make([]bool, l.Agents)
	var reach func(edges [][]int, i int, finished []int) []int
	reach = func(edges [][]int, i int, finished []int) []int {
		if seen[i] {
			return finished
		}
		seen[i] = true
		for _, j := range edges[i] {
			finished = reach(edges, j, finished)
		}
		return append(finished, i)
	}
	var order []int
	for i := range l.Agents {
		order = reach(beats, i, order)
	}
	clear(seen)
	for _, i := range slices.Backward(order) {
		for _, j := range reach(losesTo, i, nil) {
			tiers.join(i, j)
		}
	}
	return tiers.numbered()
}

// A forest has each agent's parent in a tree that holds its set: union–find. An agent alone is its own parent.
type forest []int

func (f forest) root(i int) int {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

func (f forest) join(i, j int) { f[f.root(j)] = f.root(i) }

// numbered returns the number of each agent's set, from 0 for the largest.
func (f forest) numbered() []int {
	sizes := make([]int, len(f))
	var roots []int // in the order of their first agents
	for i := range f {
		f[i] = f.root(i)
		if sizes[f[i]] == 0 {
			roots = append(roots, f[i])
		}
		sizes[f[i]]++
	}
	slices.SortStableFunc(roots, func(a, b int) int { return sizes[b] - sizes[a] })
	numbers := indices.Spread(len(f), indices.All(len(roots)), roots)
	return indices.Pick(numbers, f)
}
