package duality

import (
	"cmp"
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// An Accuracy says how small a gap must be for a game to count as solved. The
// value must be proven to some digits, which nothing in a game or a candidate
// can loosen. The stakes only tighten that, where an offset or tiny units would
// make those digits cheap.
type Accuracy struct {
	OfValue  float64 // the gap, as a share of the value
	Zero     float64 // a value this near to 0 has no digits: both bounds within it will do
	OfStakes float64 // the gap, as a share of the stakes
}

// FullAccuracy is the default of every game but a tree.
var FullAccuracy = Accuracy{OfValue: 1e-7, Zero: 1e-11, OfStakes: 1e-9}

var treeAccuracy = Accuracy{OfValue: 1e-5, Zero: 1e-9, OfStakes: 1e-6}

// ForValue returns the largest gap that could do for a value that is known to within gap.
func (a Accuracy) ForValue(value, gap float64) float64 {
	tolerance := a.OfValue * (math.Abs(value) + gap)
	if math.Abs(value) <= gap+a.Zero/3 {
		return max(tolerance, a.Zero/3)
	}
	return tolerance
}

// Excused reports whether a gap counts as solved once nothing can narrow it: rounding
// alone could have left it, and the value keeps two digits or may be 0.
func Excused(gap, rounding, value float64) bool {
	return gap <= rounding && (gap <= math.Abs(value)/100 || math.Abs(value) <= gap)
}

// LoosestTolerance is at least the Tolerance of any profile.
func (j *Judge) LoosestTolerance() float64 {
	return j.accuracy.OfStakes * cmp.Or(j.GapAtOrigin(), j.Range().Most-j.Range().Least)
}

// Tolerance returns the default tolerance for p, whose certificate c must be the
// latest: p is solved if c.Local.Gap is no larger. In that case it may return
// less than the whole tolerance, but never less than the gap.
func (j *Judge) Tolerance(p games.Profile, c Certificate) float64 {
	accuracy, gap := j.accuracy, c.Local.Gap
	if gap == 0 {
		return 0
	}
	tolerance, enough := accuracy.ForValue(c.Value, gap), math.Inf(1)
	if gap <= tolerance {
		enough = 2 * gap / accuracy.OfStakes
	}
	stakes := j.prover.stakes(p, c.Value, enough)
	if math.Abs(c.Value) <= accuracy.Zero && gap <= tolerance && stakes < enough {
		// Where the players avoid each other, next to nothing is at stake under the answer.
		stakes = max(stakes, j.prover.finestPayoff()/1000)
	}
	return min(tolerance, accuracy.OfStakes*stakes)
}

// Deviation returns the standard deviation of the payoff when the two
// mixtures of p meet on a, about their expected payoff mean.
func Deviation(a games.Matrix, p games.Profile, mean float64) float64 {
	return deviation(a, p, mean, math.Inf(1))
}

// deviation may stop as soon as it has found enough.
func deviation(a games.Matrix, p games.Profile, mean, enough float64) (sum float64) {
	n := len(p.Column)
	scratch := kernel.Borrow(2 * n)
	defer kernel.Return(scratch)
	roots, terms := (*scratch)[:n], (*scratch)[n:]
	for j, y := range p.Column {
		roots[j] = math.Sqrt(y)
	}
	for i, x := range p.Row {
		if x == 0 {
			continue
		}
		columns, values := a.Row(i)
		if len(values) == n {
			kernel.Affine(terms, 1, values, -mean)
			kernel.Multiply(terms, terms, roots)
			values = terms
		} else {
			unstored := 1.0
			for k, j := range columns {
				terms[k] = roots[j] * (values[k] - mean)
				unstored -= p.Column[j]
			}
			terms[len(columns)] = math.Sqrt(max(0, unstored)) * mean
			values = terms[:len(columns)+1]
		}
		sum = math.Hypot(sum, math.Sqrt(x)*kernel.Norm(values))
		if sum >= enough {
			break
		}
	}
	return sum
}
