package play

import (
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// A scaledSimplex is a simplex in scaled coordinates, {x̃ ≥ 0, ⟨weights, x̃⟩ = 1},
// as a games.Set for one goroutine.
type scaledSimplex struct {
	weights, inverse []float64
	farthest         float64 // of the vertices, from 0
	threshold        float64 // of the last projection, which is near that of the next
	scratch          []float64
}

func newScaledSimplex(weights []float64) *scaledSimplex {
	n := len(weights)
	inverse := make([]float64, n)
	kernel.Quotients(inverse, kernel.Ones(n), weights, 0)
	_, farthest := kernel.Extremes(inverse)
	return &scaledSimplex{weights: weights, inverse: inverse, farthest: farthest, scratch: make([]float64, n)}
}

func (s *scaledSimplex) Dim() int        { return len(s.weights) }
func (s *scaledSimplex) Radius() float64 { return 2 * s.farthest }

// Center plays a strategy the less, the larger its payoffs are.
func (s *scaledSimplex) Center(dst []float64) {
	kernel.Affine(dst, 0, s.weights, 1/kernel.Sum(s.weights))
}

// Project leaves any further coordinates free, as a deflation needs.
func (s *scaledSimplex) Project(dst, v []float64) {
	n := len(s.weights)
	s.threshold = kernel.ProjectSimplex(dst[:n], v[:n], s.weights, 1, s.threshold)
	copy(dst[n:], v[n:])
}

func (s *scaledSimplex) BestReply(dst, loss []float64) float64 {
	kernel.Multiply(s.scratch, loss, s.inverse)
	least, _ := kernel.Extremes(s.scratch)
	if dst != nil {
		best := max(0, slices.Index(s.scratch, least))
		clear(dst)
		dst[best] = s.inverse[best]
	}
	return least
}
