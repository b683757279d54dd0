package games

import (
	"fmt"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// Box is the set of points with Lower ≤ x ≤ Upper in each coordinate. A limit may be infinite.
type Box struct {
	Lower, Upper []float64
}

// NewBox returns the box that has the same limits in every coordinate.
func NewBox(dim int, lower, upper float64) Box {
	return Box{slices.Repeat([]float64{lower}, dim), slices.Repeat([]float64{upper}, dim)}
}

// Dim returns the number of coordinates.
func (b Box) Dim() int { return len(b.Lower) }

// Center sets dst to the midpoint of the limits or, where one is infinite, as near to 0 as they allow.
func (b Box) Center(dst []float64) {
	for i := range dst {
		dst[i] = b.finite(i, (b.Lower[i]+b.Upper[i])/2)
	}
}

// finite returns u or, if that is not finite, the value of coordinate i that is nearest to 0.
func (b Box) finite(i int, u float64) float64 {
	if math.Abs(u) <= math.MaxFloat64 {
		return u
	}
	return min(max(0, b.Lower[i]), b.Upper[i])
}

// Radius returns half the length of the diagonal.
func (b Box) Radius() float64 {
	var squares float64
	for i, lower := range b.Lower {
		squares += (b.Upper[i] - lower) * (b.Upper[i] - lower)
	}
	if squares > 0x1p-900 && squares < 0x1p900 {
		return math.Sqrt(squares) / 2
	}
	var diagonal float64 // slower, but safe from overflow and underflow
	for i, lower := range b.Lower {
		diagonal = math.Hypot(diagonal, b.Upper[i]-lower)
		if math.IsInf(diagonal, 1) {
			break
		}
	}
	return diagonal / 2
}

// Project sets dst to v with each coordinate held to its limits.
func (b Box) Project(dst, v []float64) {
	lower, upper := b.Lower[:len(v)], b.Upper[:len(v)]
	for i, u := range v {
		dst[i] = min(max(u, lower[i]), upper[i])
	}
}

// BestReply returns the least loss, and sets dst to a corner that attains it.
func (b Box) BestReply(dst, loss []float64) (least float64) {
	lower, upper := b.Lower[:len(loss)], b.Upper[:len(loss)]
	for i, g := range loss {
		if g != 0 {
			least += min(g*lower[i], g*upper[i])
		}
	}
	for i := range dst {
		limit := lower[i]
		if loss[i] < 0 {
			limit = upper[i]
		}
		dst[i] = b.finite(i, limit)
	}
	return least
}

// ReplyError leaves out each limit that no such error would make the best reply.
func (b Box) ReplyError(loss, errors []float64) (most float64) {
	for i, g := range loss {
		var limit float64
		if g >= -errors[i] {
			limit = math.Abs(b.Lower[i])
		}
		if g <= errors[i] {
			limit = max(limit, math.Abs(b.Upper[i]))
		}
		if off := errors[i] + float64(len(loss))*kernel.Epsilon*math.Abs(g); off != 0 {
			most += limit * off
		}
	}
	return most
}

// Validate reports limits that are not numbers, not in order or not of one length.
func (b Box) Validate() error {
	if len(b.Lower) != len(b.Upper) {
		return fmt.Errorf("lower has %d coordinates and upper has %d", len(b.Lower), len(b.Upper))
	}
	for i, lower := range b.Lower {
		const outside = "coordinate %d of %s is %v; it must be a number within ±%g, or no bound"
		switch upper := b.Upper[i]; {
		case !(math.Abs(lower) <= MaxPayoff) && !math.IsInf(lower, -1):
			return fmt.Errorf(outside, i+1, "lower", lower, MaxPayoff)
		case !(math.Abs(upper) <= MaxPayoff) && !math.IsInf(upper, 1):
			return fmt.Errorf(outside, i+1, "upper", upper, MaxPayoff)
		case lower > upper:
			return fmt.Errorf("in coordinate %d, lower (%v) is above upper (%v)", i+1, lower, upper)
		}
	}
	return nil
}
