package players

import (
	"math"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// A decision is an information set, whose actions are the sequences from first up to end.
type decision struct {
	first, end, parent int32
	weight             float64 // β
}

// A localMirror is a mirror on a simplex of any size. Its exported methods are those of a Geometry, in the norm L2.
type localMirror interface {
	Lift(state, b []float64)
	Divergence(b, state []float64) float64
	Reach(state []float64) float64
	Diameter() float64
	Convexity() (Norm, float64)
	// step takes decisions of which none leads to another. At each it moves state to the minimiser of ⟨value, u⟩ + β·B(u; state),
	// adds that minimum to the parent's value, and puts the minimiser's probabilities in place of its own values.
	step(level []decision, state, value, scratch []float64)
}

// localEntropy keeps the logarithms of the probabilities.
type localEntropy struct{ Entropy }

// step takes the exponentials of a whole level at once, on the vector unit.
func (localEntropy) step(level []decision, state, value, scratch []float64) {
	odds := scratch[:0]
	for _, d := range level {
		logs, top := state[d.first:d.end], math.Inf(-1)
		for a, v := range value[d.first:d.end] {
			logs[a] -= v / d.weight
			top = max(top, logs[a])
		}
		for a := range logs {
			logs[a] -= top
			odds = append(odds, logs[a])
		}
		value[d.parent] -= d.weight * top
	}
	kernel.Exp(odds, odds)
	for _, d := range level {
		logs, b, total := state[d.first:d.end], value[d.first:d.end], 0.0
		for _, v := range odds[:len(b)] {
			total += v
		}
		excess := math.Log(total)
		for a := range b {
			b[a] = odds[a] / total
			logs[a] -= excess
		}
		value[d.parent] -= d.weight * excess
		odds = odds[len(b):]
	}
}

// Convexity follows from Pinsker's inequality, since a move that adds up to 0 has ‖·‖₁² ≥ 2‖·‖₂².
func (localEntropy) Convexity() (Norm, float64) { return L2, 2 }

// localEuclidean keeps the probabilities.
type localEuclidean struct{ Euclidean }

func (localEuclidean) step(level []decision, state, value, scratch []float64) {
	for _, d := range level {
		from, g := state[d.first:d.end], value[d.first:d.end]
		target, b := scratch[:len(g)], scratch[len(g):][:len(g)]
		for a := range g {
			target[a] = from[a] - g[a]/d.weight
		}
		projectFew(b, target)
		var least float64
		for a, p := range b {
			least += g[a]*p + d.weight*(p-from[a])*(p-from[a])/2
			from[a], g[a] = p, p
		}
		value[d.parent] += least
	}
}

// projectFew is the projection on a simplex, in closed form for up to three actions, as most decisions have.
// It is max(0, v − θ), where θ is the most, over k, by which the k greatest must each fall to add up to 1.
func projectFew(dst, v []float64) {
	n := len(v)
	if n > 3 {
		games.Simplex(n).Project(dst, v)
		return
	}
	top, sum := slices.Max(v), 0.0
	for _, u := range v {
		sum += u - top // measured from the top, so that huge numbers cost no digits
	}
	theta := max(-1, (sum-1)/float64(n))
	if n == 3 {
		second := max(min(v[0], v[1]), min(max(v[0], v[1]), v[2]))
		theta = max(theta, (second-top-1)/2)
	}
	for a, u := range v {
		dst[a] = max(0, u-top-theta)
	}
}

// Reach is the divergence of the least likely action.
func (localEuclidean) Reach(state []float64) float64 {
	return (1+kernel.Dot(state, state))/2 - slices.Min(state)
}

func (localEuclidean) Diameter() float64 { return 1 }
