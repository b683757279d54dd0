package rank

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/internal/copies"
	"github.com/saddle/saddle/internal/indices"
)

// A Disagreement is the pair of agents on which Elo and the ratings differ most: Elo puts
// Favoured ahead of Other, whose rating is as good or better. The top of the ranking comes first.
type Disagreement struct {
	Favoured, Other Agent
	Cause           Cause
	Agents          []string // those that the cause speaks of
}

// A Cause is why the two disagree.
type Cause string

// The causes.
const (
	Copies    Cause = "copies"    // the Agents have the same results, and Elo counts each
	Cycle     Cause = "cycle"     // each of the Agents beats the next, and the last the first
	Opponents Cause = "opponents" // Elo counts all games, and a rating only those against the Agents, who have weight
)

func (l *league) compareWithElo(leads *mat.Dense) {
	if !l.HasElo {
		return
	}
	ranked := l.Agents[:len(l.groups[0].established)]
	d := widestDisagreement(ranked)
	l.Disagreement = d
	if d == nil {
		return
	}
	var weighted []int
	for _, a := range ranked {
		if a.Weight > 0 {
			weighted = append(weighted, a.Index)
		}
	}
	cause, concerned := Opponents, weighted
	if same := l.copiesBehind(leads, d); same != nil {
		cause, concerned = Copies, same
	} else if cycle := cycleThrough(leads, d.Favoured.Index, d.Other.Index, weighted); cycle != nil {
		cause, concerned = Cycle, cycle
	}
	d.Cause = cause
	for _, i := range concerned {
		d.Agents = append(d.Agents, l.agents.Label(i))
	}
}

// widestDisagreement looks first at the agent whom Elo puts on top.
func widestDisagreement(ranked []Agent) (d *Disagreement) {
	const least = 1 // point of Elo
	widest := float64(least)
	consider := func(a Agent) {
		for _, b := range ranked {
			bothBest := a.Weight > 0 && b.Weight > 0
			if (bothBest || b.Rating > a.Rating+1e-9*math.Abs(a.Rating)) && a.Elo-b.Elo > widest {
				d, widest = &Disagreement{Favoured: a, Other: b}, a.Elo-b.Elo
			}
		}
	}
	leader := slices.MaxFunc(ranked, func(a, b Agent) int { return cmp.Compare(a.Elo, b.Elo) })
	if first := ranked[0]; leader.Rating < 0 && leader.Elo-first.Elo > least {
		return &Disagreement{Favoured: leader, Other: first}
	}
	consider(leader)
	if d == nil {
		for _, a := range ranked {
			consider(a)
		}
	}
	return d
}

// copiesBehind returns the largest set of copies, if counting copies once takes away half of the difference in Elo.
func (l *league) copiesBehind(leads *mat.Dense, d *Disagreement) []int {
	classes := copies.Among(l.size, leads.RawRowView)
	largest := slices.Index(classes.Size, slices.Max(classes.Size))
	if classes.Size[largest] == 1 {
		return nil
	}
	fit, i, j := l.met.Fit(), d.Favoured.Index, d.Other.Index
	if l.met.Estimate()(i, j)/(fit[i]-fit[j]) > 0.5 {
		return nil
	}
	return indices.Where(l.size, func(i int) bool { return classes.Of[i] == largest })
}

// cycleThrough returns a short cycle from a through b, whose other agents have weight, or nil.
func cycleThrough(leads *mat.Dense, a, b int, weighted []int) []int {
	if leads.At(a, b) < 0 {
		a, b = b, a
	} else if leads.At(a, b) == 0 {
		return nil
	}
	paths, seen := [][]int{{a, b}}, map[int]bool{a: true, b: true}
	for ; len(paths) > 0; paths = paths[1:] { // breadth first
		last := paths[0][len(paths[0])-1]
		if leads.At(last, a) > 0 {
			return paths[0]
		}
		for _, next := range weighted {
			if !seen[next] && leads.At(last, next) > 0 {
				seen[next] = true
				paths = append(paths, append(slices.Clone(paths[0]), next))
			}
		}
	}
	return nil
}
