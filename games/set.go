package games

import (
	"fmt"
	"math"
	"slices"
)

// A Set is a closed convex set of strategies. A set that also has a method
// Validate() error is checked with it before play.
type Set interface {
	// Dim returns the number of coordinates.
	Dim() int
	// Center sets dst to the point where the textbook methods start.
	Center(dst []float64)
	// Radius returns a bound on the Euclidean distance from the centre to any
	// point of the set: +Inf if the set is unbounded.
	Radius() float64
	// Project sets dst to the point of the set nearest to v. dst is never v.
	Project(dst, v []float64)
	// BestReply returns the least ⟨loss, u⟩ over the set, or −Inf if there is
	// none. Unless dst is nil, it sets dst to a u that attains it.
	BestReply(dst, loss []float64) float64
}

// A Weighted set has points that any weights on its coordinates stand for, as
// they do for a mixture or a realisation plan. Its points are never negative.
type Weighted interface {
	Set
	// Normalize turns weights that are not negative into their point, in place,
	// as nearly as rounding allows. Zeros stay 0, which a projection would lift.
	Normalize(x []float64)
}

// Normalize sheds the rounding errors that have led x out of set.
func Normalize(set Set, x []float64) {
	switch set := set.(type) {
	case Weighted:
		set.Normalize(x)
	case *Polytope:
		Normalize(set.inner, x)
		if Broken(set.constraints, x) != nil {
			set.Project(x, slices.Clone(x))
		}
	default:
		set.Project(x, slices.Clone(x))
	}
}

// A Sensitive set knows how far its least loss can be off, more closely than its radius tells.
type Sensitive interface {
	Set
	// ReplyError bounds the error of BestReply, its own rounding included, if
	// each coordinate of loss is off by at most that of errors.
	ReplyError(loss, errors []float64) float64
}

// Origin sets dst to the point of set from which the default solver starts. That
// is the nearest to 0, which a bound that never binds cannot move, or the centre of a Weighted set.
func Origin(set Set, dst []float64) {
	switch set.(type) {
	case Weighted, *Polytope:
		set.Center(dst)
	default:
		set.Project(dst, make([]float64, len(dst)))
	}
}

func validateSet(set Set) error {
	if set.Dim() < 1 {
		return fmt.Errorf("the set has %d coordinates", set.Dim())
	}
	if set, ok := set.(interface{ Validate() error }); ok {
		return set.Validate()
	}
	return nil
}

// validateCoordinates reports the first coordinate of v that is NaN, infinite or beyond MaxPayoff.
func validateCoordinates(name string, v []float64) error {
	for i, u := range v {
		if !(math.Abs(u) <= MaxPayoff) {
			return fmt.Errorf("coordinate %d of %s is %v; it must be a number within ±%g", i+1, name, u, MaxPayoff)
		}
	}
	return nil
}
