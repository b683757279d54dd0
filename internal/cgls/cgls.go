// Package cgls is the conjugate gradient method for least squares, on a matrix that is known by its products.
package cgls

import "github.com/saddle/saddle/internal/kernel"

// A System is Ax + b = 0. Its vectors are scaled so that no length is ever squared.
type System struct {
	Residual []float64 // Ax + b, as the steps have carried it along
	Size     float64   // its length

	multiply, transposed func(dst, v []float64)
	x, b                 []float64
	goal                 float64 // a residual this small needs no more steps

	image              []float64 // scratch, as long as b
	descent, direction []float64 // Aᵀ·Residual/Size, and the way that x last moved
	slope              float64   // the length of the descent
	momentum           float64   // the share of the last direction in the next
	norm               float64   // the most that A has stretched a direction
}

// New starts from x, which the steps then change. They end at a residual of goal, or at rounding.
func New(multiply, transposed func(dst, v []float64), x, b []float64, goal float64) *System {
	m, n := len(b), len(x)
	s := &System{
		multiply: multiply, transposed: transposed, x: x, b: b,
		Residual: make([]float64, m), image: make([]float64, m), descent: make([]float64, n), direction: make([]float64, n),
	}
	s.Refresh()
	s.goal = max(goal, kernel.Epsilon*max(s.Size, kernel.Norm(b)))
	return s
}

// Solved reports whether the residual has reached the goal.
func (s *System) Solved() bool { return s.Size <= s.goal }

// Refresh starts again from x.
func (s *System) Refresh() {
	s.multiply(s.Residual, s.x)
	kernel.Add(s.Residual, s.b)
	s.measure()
	s.momentum = 0
}

func (s *System) measure() {
	s.Size, s.slope = kernel.Norm(s.Residual), 0
	if s.Size > 0x1p-1022 {
		kernel.Affine(s.image, 1/s.Size, s.Residual, 0)
		s.transposed(s.descent, s.image)
		s.slope = kernel.Norm(s.descent)
	}
}

// Step goes to the least residual along the next conjugate direction.
func (s *System) Step() {
	if s.Solved() || s.slope <= 0x1p-1022 {
		return
	}
	kernel.Axpby(s.direction, 1/s.slope, s.descent, s.momentum, s.direction)
	s.multiply(s.image, s.direction)
	stretch := kernel.Norm(s.image)
	if !(stretch > 0x1p-1022) {
		s.Refresh()
		return
	}
	s.norm = max(s.norm, stretch/kernel.Norm(s.direction))
	kernel.Affine(s.image, 1/stretch, s.image, 0)
	along := kernel.Dot(s.Residual, s.image)
	kernel.Axpby(s.x, 1, s.x, -along/stretch, s.direction)
	kernel.Axpby(s.Residual, 1, s.Residual, -along, s.image)
	size, slope := s.Size, s.slope
	s.measure()
	s.momentum = (s.Size / size) * (s.slope / slope)
}

// Rounding is the relative error within which a product counts as 0.
const Rounding = 64 * kernel.Epsilon

// Inconsistent reports whether the residual d has Aᵀd = 0, up to rounding, and
// is clearly not 0 itself. Then ⟨d, Ax + b⟩ = ‖d‖² whatever x is.
func (s *System) Inconsistent() bool {
	return s.slope <= Rounding*s.norm && !s.Solved() && s.Size > Rounding*(kernel.Norm(s.b)+s.norm*kernel.Norm(s.x))
}
