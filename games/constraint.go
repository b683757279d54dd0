package games

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// A Constraint is Lower ≤ Σ Factors[k]·x[Coordinates[k]] ≤ Upper, with ±Inf for no bound. The coordinates rise.
type Constraint struct {
	Coordinates  []int32
	Factors      []float64
	Lower, Upper float64
	Name         string // for answers and errors; optional
}

// NewConstraint returns lower ≤ ⟨factors, x⟩ ≤ upper.
func NewConstraint(name string, factors []float64, lower, upper float64) Constraint {
	c := Constraint{Lower: lower, Upper: upper, Name: name}
	for i, f := range factors {
		if f != 0 {
			c.Coordinates, c.Factors = append(c.Coordinates, int32(i)), append(c.Factors, f)
		}
	}
	return c
}

// At returns the constraint's sum at x, at least how far that is outside the bounds, and the size of its terms.
func (c *Constraint) At(x []float64) (level, violation, size float64) {
	sum := sparseDot(c.Coordinates, c.Factors, x)
	below, above := sum.Bounds()
	return sum.Value(), max(0, c.Lower-below, above-c.Upper), sum.Size()
}

// constraintTolerance is the share of the size of its terms by which a strategy may miss a constraint.
const constraintTolerance = 1e-11

// Broken returns the first of the constraints that x misses by more than rounding, or nil.
func Broken(constraints []Constraint, x []float64) *Constraint {
	least, most := kernel.Extremes(x)
	for k := range constraints {
		c := &constraints[k]
		_, violation, size := c.At(x)
		// Terms that should all be 0 still have the rounding of the largest coordinate.
		if !(violation <= constraintTolerance*size || violation <= 4*kernel.Epsilon*max(-least, most)*kernel.Norm(c.Factors)) {
			return c
		}
	}
	return nil
}

// combine returns the sum of the constraints, each times its multiplier, as Σ factors·x ≤ bound.
// A positive multiplier takes the upper bound, a negative one the lower, and one that has no such bound is left out.
func combine(constraints []Constraint, multipliers []float64, dim int) (factors []kernel.Accumulator, bound kernel.Accumulator) {
	factors = make([]kernel.Accumulator, dim)
	for k, m := range multipliers {
		c := &constraints[k]
		limit := c.Upper
		if m < 0 {
			limit = c.Lower
		}
		if m != 0 && math.Abs(m*limit) <= math.MaxFloat64 {
			bound.Add(m, limit)
			for e, i := range c.Coordinates {
				factors[i].Add(m, c.Factors[e])
			}
		}
	}
	return factors, bound
}

// price adds the combined constraint, which is nowhere positive where it is met. That is weak duality.
func (t *Tangent) price(constraints []Constraint, multipliers []float64) {
	if len(multipliers) > 0 {
		factors, bound := combine(constraints, multipliers, len(t.Slope))
		for i, f := range factors {
			t.tilt(i, f.Value(), f.Size())
		}
		t.lift(-bound.Value(), bound.Size())
	}
}

func (c *Constraint) validate(dim int) error {
	switch n := len(c.Coordinates); {
	case n != len(c.Factors):
		return fmt.Errorf("it has %d coordinates and %d factors", n, len(c.Factors))
	case n > 0 && (c.Coordinates[0] < 0 || int(c.Coordinates[n-1]) >= dim || !slices.IsSorted(c.Coordinates) || len(slices.Compact(slices.Clone(c.Coordinates))) < n):
		return fmt.Errorf("its coordinates must rise, from 0 to %d", dim-1)
	case !(c.Lower <= MaxPayoff && c.Upper >= -MaxPayoff):
		return errors.New("a bound is not a number, or is infinite on the wrong side")
	case c.Lower > c.Upper:
		return fmt.Errorf("nothing can meet it: lower (%v) is above upper (%v)", c.Lower, c.Upper)
	}
	return validateCoordinates("its factors", c.Factors)
}
