package games

import (
	"fmt"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// CappedSimplex is the set of points with 0 ≤ x ≤ Upper that add up to Total:
// a mixture with caps, a budget, or the coverage of Total guards.
type CappedSimplex struct {
	Upper []float64 // +Inf for no cap
	Total float64
}

// NewCappedSimplex returns the set that has the same cap on every coordinate.
func NewCappedSimplex(dim int, upper, total float64) CappedSimplex {
	return CappedSimplex{slices.Repeat([]float64{upper}, dim), total}
}

// Dim returns the number of coordinates.
func (s CappedSimplex) Dim() int { return len(s.Upper) }

// Center sets dst to the most even point.
func (s CappedSimplex) Center(dst []float64) { s.Project(dst, make([]float64, len(dst))) }

// Radius bounds the length of a point, and so its distance from the shortest.
func (s CappedSimplex) Radius() float64 {
	_, most := kernel.Extremes(s.Upper)
	return math.Sqrt(s.Total) * math.Sqrt(min(most, s.Total))
}

// Project sets dst to v − θ, held to 0 and the caps, for the θ that gives the total.
func (s CappedSimplex) Project(dst, v []float64) {
	least, most := kernel.Extremes(v)
	uncapped := (kernel.Sum(v) - s.Total) / float64(len(v))
	findLevel(uncapped, least-s.Total, most, s.Total, func(theta float64) (mass, slope float64) {
		for i, upper := range s.Upper {
			u := v[i] - theta
			if u <= 0 {
				u = 0
			} else if u >= upper {
				u = upper
			} else {
				slope++
			}
			dst[i] = u
			mass += u
		}
		return mass, slope
	})
	if !s.rescale(dst) && max(-least, most) > 4*s.Total { // v dwarfs the total, and rounding has left no choice but a corner
		kernel.Affine(dst, -1, v, 0)
		s.BestReply(dst, dst)
	}
}

// findLevel finds the θ between low and high at which a falling mass is total, by
// Newton's method with bisection as its safeguard. Its last call is at that θ.
func findLevel(guess, low, high, total float64, at func(theta float64) (mass, slope float64)) float64 {
	theta, before := min(max(guess, low), high), math.Inf(1)
	for {
		mass, slope := at(theta)
		off := math.Abs(mass - total)
		if mass > total {
			low = theta
		} else {
			high = theta
		}
		next := theta + (mass-total)/slope
		if !(off > 1e-13*total) || next == theta {
			return theta
		}
		if slow := off > before/3; slow || !(next > low && next < high) {
			next, off = low+(high-low)/2, math.Inf(1)
		}
		if !(next > low && next < high) {
			return theta
		}
		theta, before = next, off
	}
}

// Normalize scales the weights that are below their caps until all add up to the total.
func (s CappedSimplex) Normalize(x []float64) {
	if !s.rescale(x) {
		s.Project(x, slices.Clone(x))
	}
}

// rescale is Normalize without a projection to fall back on. It reports whether x now has the total.
func (s CappedSimplex) rescale(x []float64) bool {
	for range 8 {
		var loose float64
		for i, upper := range s.Upper {
			if x[i] >= upper {
				x[i] = upper
			} else {
				loose += x[i]
			}
		}
		lack := s.Total - kernel.AccurateSum(x).Value()
		if math.Abs(lack) <= 2*kernel.Epsilon*s.Total {
			return true
		} else if loose == 0 || lack < -loose {
			break
		}
		for i, upper := range s.Upper {
			if x[i] < upper {
				x[i] *= (loose + lack) / loose
			}
		}
	}
	return false
}

// BestReply fills the coordinates of least loss up to their caps. dst may be loss.
func (s CappedSimplex) BestReply(dst, loss []float64) float64 {
	theta := s.marginalLoss(loss)
	least := s.leastLoss(loss, theta)
	if dst == nil {
		return least
	}
	left := s.Total
	for i, g := range loss {
		if g < theta {
			left -= s.Upper[i]
		}
	}
	for i, g := range loss {
		switch {
		case g < theta:
			dst[i] = s.Upper[i]
		case g == theta && left > kernel.Epsilon*s.Total:
			dst[i] = min(left, s.Upper[i])
			left -= dst[i]
		default:
			dst[i] = 0
		}
	}
	return least
}

// marginalLoss finds, by quickselect, the loss of the last coordinate that a best reply fills.
func (s CappedSimplex) marginalLoss(loss []float64) (theta float64) {
	scratch := kernel.Borrow(2 * len(loss))
	defer kernel.Return(scratch)
	g, caps := (*scratch)[:len(loss)], (*scratch)[len(loss):]
	copy(g, loss)
	copy(caps, s.Upper)
	left := s.Total
	for seed := uint64(1); len(g) > 0; {
		seed = seed*6364136223846793005 + 1442695040888963407
		theta = g[(seed>>33)%uint64(len(g))]
		var below, at float64
		for i, v := range g {
			if v < theta {
				below += caps[i]
			} else if v == theta {
				at += caps[i]
			}
		}
		down, kept := below >= left, 0
		if !down {
			left -= below + at
			if !(left > 0) {
				break
			}
		}
		for i, v := range g {
			if down && v < theta || !down && v > theta {
				g[kept], caps[kept] = v, caps[i]
				kept++
			}
		}
		g = g[:kept]
	}
	return theta
}

// leastLoss returns θ·Total + Σ min(0, loss − θ)·Upper, rounded down. That is a
// lower bound for any θ, and the least loss for the marginalLoss.
func (s CappedSimplex) leastLoss(loss []float64, theta float64) float64 {
	var sum kernel.Accumulator
	sum.Add(theta, s.Total)
	for i, v := range loss {
		if v < theta {
			sum.Add(v, s.Upper[i])
			sum.Add(-theta, s.Upper[i])
		}
	}
	least, _ := sum.Bounds()
	return least
}

// ReplyError is what the least loss falls by if every coordinate errs downward.
func (s CappedSimplex) ReplyError(loss, errors []float64) float64 {
	lowered := make([]float64, len(loss))
	for i, g := range loss {
		lowered[i] = kernel.AddDown(g, -errors[i])
	}
	return max(0, kernel.AddUp(s.BestReply(nil, loss), -s.BestReply(nil, lowered)))
}

// Describe returns the caps and the sum.
func (s CappedSimplex) Describe() Description {
	d := Simplex(len(s.Upper)).Describe()
	d.Rows[0].Lower, d.Rows[0].Upper = s.Total, s.Total
	d.Upper = slices.Clone(s.Upper)
	for i, upper := range s.Upper {
		if upper >= s.Total {
			d.Upper[i] = math.Inf(1)
		}
	}
	return d
}

// Validate reports a total that is not positive, and caps that are negative or cannot reach it.
func (s CappedSimplex) Validate() error {
	if !(s.Total > 0 && s.Total <= MaxPayoff) {
		return fmt.Errorf("total is %v; it must be a positive number up to %g", s.Total, MaxPayoff)
	}
	var room kernel.Accumulator
	for i, upper := range s.Upper {
		if !(upper >= 0) {
			return fmt.Errorf("coordinate %d of upper is %v; a cap must be 0 or more", i+1, upper)
		}
		room.Add(min(upper, s.Total), 1)
	}
	if room.Value() < s.Total*(1-2*kernel.Epsilon) {
		return fmt.Errorf("the set is empty: the caps in upper add up to %v, which is less than the total, %v", room.Value(), s.Total)
	}
	return nil
}
