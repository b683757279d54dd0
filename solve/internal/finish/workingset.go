package finish

import (
	"math"

	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/precondition"
)

// A workingSet is the strategies of a subgame. choose leaves them in rising order.
type workingSet struct {
	rows, columns []int
	scratch       []float64
}

// reserve makes scratch at least twice as long as n.
func (w *workingSet) reserve(n int) { w.scratch = kernel.Resize(w.scratch, max(len(w.scratch), 2*n)) }

// choose sets the working set for p, and reports whether it is new. If prune is
// true, a set that is mostly unplayed starts afresh; otherwise it only grows.
func (w *workingSet) choose(p *precondition.Position, scale precondition.Scaling, prune bool) (grew bool) {
	if prune && len(w.rows)+len(w.columns) > 2*(kernel.Nonzeros(p.Row)+kernel.Nonzeros(p.Column)) {
		w.rows, w.columns = w.rows[:0], w.columns[:0]
	}
	before := len(w.rows) + len(w.columns)
	w.reserve(max(len(p.Row), len(p.Column)))
	w.rows = candidates(w.rows, p.Row, p.Loss.Row, scale.Row, w.scratch)
	w.columns = candidates(w.columns, p.Column, p.Loss.Column, scale.Column, w.scratch)
	// Leaving out a few would save little, and in a nearly singular game it can cost many times the pivots.
	if m, n := len(p.Row), len(p.Column); 4*len(w.rows)*len(w.columns) > 3*m*n {
		w.rows, w.columns = indices.AppendAll(w.rows[:0], m), indices.AppendAll(w.columns[:0], n)
	}
	return len(w.rows)+len(w.columns) > before
}

// candidates returns, in rising order and in the memory of kept, the strategies that x plays,
// those of kept, and the best of the others. weights are the player's in a scaling, or nil.
func candidates(kept []int, x, loss, weights, scratch []float64) []int {
	// Candidates compete by merit: their gain over x, beside the size of their payoffs.
	merit := scratch[:len(x)]
	kernel.Affine(merit, -1, loss, kernel.Dot(x, loss))
	if weights != nil {
		kernel.Multiply(merit, merit, weights)
	}
	worst, best := kernel.Extremes(merit)
	played, better := 0, 0
	for i, p := range x {
		if p > 0 {
			merit[i] = chosen
			played++
		} else if merit[i] > 0 {
			better++
		}
	}
	for _, i := range kept {
		merit[i] = chosen
	}

	// The set may double while many strategies beat x. Otherwise a margin is enough.
	extra := spare(played) + min(better, played)
	low, high, ties := cutoff(merit, scratch[len(x):2*len(x)], extra, worst, best)
	set := kernel.Resize(kept, min(len(x), played+extra+len(kept)))[:0]
	for i, v := range merit {
		if v > high || v == chosen {
			set = append(set, i)
		} else if v >= low && ties > 0 {
			set = append(set, i)
			ties--
		}
	}
	return set
}

// spare is the unplayed strategies that a working set has room for, at the least.
func spare(played int) int { return 10 + played/7 }

// chosen is the merit of a strategy that is in the set already.
var chosen = math.Inf(-1)

// cutoff finds by bisection about count of the greatest merits, which lie from
// low to high: all those above the new high, and ties of those down to the new low.
func cutoff(merit, scratch []float64, count int, low, high float64) (newLow, newHigh float64, ties int) {
	ones, above := kernel.Ones(len(merit)), 0
	if count >= len(merit) {
		return low, high, count
	}
	for range 60 {
		middle := low/2 + high/2
		if middle == low || middle == high {
			break
		}
		if _, n := kernel.Clip(scratch, merit, ones, middle); int(n) > count {
			low = middle
		} else {
			high, above = middle, int(n)
		}
		if 10*above >= 9*count {
			return high, high, 0
		}
	}
	return low, high, count - above
}
