package games

import (
	"math"
	"slices"
)

// A Described set can state itself as bounds, linear rows and a ball. That lets
// the solver finish a game on it by an interior-point method, whatever its units.
type Described interface {
	Set
	Describe() Description
}

// A Description is the points that meet all of its parts. Any may be left out.
type Description struct {
	// Lower and Upper bound each coordinate, with ±Inf for no bound.
	Lower, Upper []float64
	Rows         []Constraint
	// Center and Radius give a ball, in place of Lower and Upper. L1 says that distances are sums of absolute values.
	Center []float64
	Radius float64
	L1     bool
	// Inside is a point far from the bounds, which meets the rows.
	Inside []float64

	// Quadratic and Entropy are the Q and the τ of a player's costs. A set leaves them out.
	Quadratic *Sparse
	Entropy   float64
}

// Bounds returns a copy of Lower and Upper for that many coordinates, with ±Inf for what was left out.
func (d Description) Bounds(dim int) Box {
	box := NewBox(dim, math.Inf(-1), math.Inf(1))
	copy(box.Lower, d.Lower)
	copy(box.Upper, d.Upper)
	return box
}

// Describe returns x ≥ 0 and Σx = 1.
func (s Simplex) Describe() Description {
	all := make([]int32, s)
	for i := range all {
		all[i] = int32(i)
	}
	sum := Constraint{Coordinates: all, Factors: slices.Repeat([]float64{1}, int(s)), Lower: 1, Upper: 1}
	return Description{Lower: make([]float64, s), Rows: []Constraint{sum}}
}

// Describe returns the limits.
func (b Box) Describe() Description { return Description{Lower: b.Lower, Upper: b.Upper} }

// Describe returns the ball.
func (b Ball) Describe() Description { return describeBall(b.C, b.R, false) }

// Describe returns the ball.
func (b L1Ball) Describe() Description { return describeBall(b.C, b.R, true) }

func describeBall(center []float64, radius float64, l1 bool) Description {
	if radius == 0 {
		return Description{Lower: center, Upper: center}
	}
	return Description{Center: center, Radius: radius, L1: l1}
}

// Describe returns no limit at all.
func (Free) Describe() Description { return Description{} }

// Describe returns the sequence form: the empty sequence has mass 1, and each
// information set shares out its parent's. The point inside shares it by the
// number of sequences below each action, so that no depth makes it underflow.
func (t *Treeplex) Describe() Description {
	d := Description{
		Lower: make([]float64, t.dim), Upper: slices.Repeat([]float64{math.Inf(1)}, t.dim),
		Rows: make([]Constraint, len(t.infosets)), Inside: slices.Repeat([]float64{1}, t.dim),
	}
	d.Lower[0], d.Upper[0] = 1, 1
	coordinates, factors := make([]int32, 0, t.dim+len(t.infosets)), make([]float64, 0, t.dim+len(t.infosets))
	for i, s := range slices.Backward(t.infosets) {
		from := len(factors)
		coordinates, factors = append(coordinates, int32(s.Parent)), append(factors, -1)
		for k := s.First; k < s.First+len(s.Actions); k++ {
			coordinates, factors = append(coordinates, int32(k)), append(factors, 1)
			d.Inside[s.Parent] += d.Inside[k]
		}
		d.Rows[i] = Constraint{Coordinates: coordinates[from:], Factors: factors[from:]}
	}
	t.Normalize(d.Inside)
	return d
}
