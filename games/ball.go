package games

import (
	"fmt"
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// Ball is the set of points within Euclidean distance R of C.
type Ball struct {
	C []float64 // the centre, whose length is the dimension
	R float64
}

// NewBall returns the ball of that radius about the origin.
func NewBall(dim int, radius float64) Ball { return Ball{make([]float64, dim), radius} }

// Dim returns the number of coordinates.
func (b Ball) Dim() int { return len(b.C) }

// Center sets dst to C.
func (b Ball) Center(dst []float64) { copy(dst, b.C) }

// Radius returns R.
func (b Ball) Radius() float64 { return b.R }

// Project sets dst to v, drawn toward the centre until it is in the ball.
func (b Ball) Project(dst, v []float64) {
	kernel.Axpby(dst, 1, v, -1, b.C)
	if distance := kernel.Norm(dst); distance > b.R {
		b.rim(dst, dst, distance)
	} else {
		copy(dst, v)
	}
}

// BestReply returns ⟨loss, C⟩ − R‖loss‖, and sets dst to the point of the rim opposite the loss.
func (b Ball) BestReply(dst, loss []float64) float64 {
	norm := kernel.Norm(loss)
	if norm == 0 {
		b.Center(dst)
	} else if dst != nil {
		b.rim(dst, loss, -norm)
	}
	return kernel.Dot(loss, b.C) - b.R*norm
}

// rim sets dst to C + R·v/length.
func (b Ball) rim(dst, v []float64, length float64) {
	if scale := b.R / length; math.Abs(scale) > 0x1p-1000 && math.Abs(scale) < 0x1p1000 {
		kernel.Axpby(dst, scale, v, 1, b.C)
		return
	}
	for i := range dst {
		dst[i] = b.C[i] + b.R*(v[i]/length)
	}
}

// Validate reports a radius that is negative or a number that is not finite.
func (b Ball) Validate() error { return validateBall(b.C, b.R) }

func validateBall(center []float64, radius float64) error {
	if !(radius >= 0 && radius <= MaxPayoff) {
		return fmt.Errorf("radius is %v; it must be a number from 0 to %g", radius, MaxPayoff)
	}
	return validateCoordinates("center", center)
}
