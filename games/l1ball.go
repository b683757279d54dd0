package games

import (
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// L1Ball is the set of points x with Σ|x − C| ≤ R.
type L1Ball struct {
	C []float64 // the centre, whose length is the dimension
	R float64
}

// NewL1Ball returns the l1 ball of that radius about the origin.
func NewL1Ball(dim int, radius float64) L1Ball { return L1Ball{make([]float64, dim), radius} }

// Dim returns the number of coordinates.
func (b L1Ball) Dim() int { return len(b.C) }

// Center sets dst to C.
func (b L1Ball) Center(dst []float64) { copy(dst, b.C) }

// Radius returns R, the distance to a corner.
func (b L1Ball) Radius() float64 { return b.R }

// Project sets dst to the nearest point of the ball. From outside, its
// distances from the centre are those of v, projected on a simplex of total R.
func (b L1Ball) Project(dst, v []float64) {
	if b.R == 0 {
		b.Center(dst)
		return
	}
	scratch := kernel.Borrow(len(v))
	defer kernel.Return(scratch)
	offset := *scratch
	var length float64
	for i, c := range b.C {
		offset[i] = math.Abs(v[i] - c)
		length += offset[i]
	}
	if length <= b.R {
		copy(dst, v)
		return
	}
	kernel.ProjectSimplex(dst, offset, kernel.Ones(len(v)), b.R, math.Inf(1))
	for i, c := range b.C {
		dst[i] = c + math.Copysign(dst[i], v[i]-c)
	}
}

// BestReply returns ⟨loss, C⟩ − R·max|loss|, and sets dst to the first corner that attains it.
func (b L1Ball) BestReply(dst, loss []float64) float64 {
	steepest, most := kernel.Extremes(loss)
	if most > -steepest {
		steepest = most
	}
	if dst != nil {
		b.Center(dst)
		if i := slices.Index(loss, steepest); i >= 0 && steepest != 0 {
			dst[i] -= math.Copysign(b.R, steepest)
		}
	}
	return kernel.Dot(loss, b.C) - b.R*math.Abs(steepest)
}

// Validate reports a radius that is negative or a number that is not finite.
func (b L1Ball) Validate() error { return validateBall(b.C, b.R) }
