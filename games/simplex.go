package games

import (
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// Simplex is the set of mixtures of that many pure strategies.
type Simplex int

// Dim returns the number of pure strategies.
func (s Simplex) Dim() int { return int(s) }

// Center sets dst to the uniform mixture.
func (s Simplex) Center(dst []float64) {
	for i := range dst {
		dst[i] = 1 / float64(s)
	}
}

// Radius returns the distance from the uniform mixture to a pure strategy.
func (s Simplex) Radius() float64 { return math.Sqrt(1 - 1/float64(s)) }

// Project sets dst to the mixture nearest to v.
func (s Simplex) Project(dst, v []float64) {
	kernel.ProjectSimplex(dst, v, kernel.Ones(len(v)), 1, math.Inf(1))
}

// Normalize divides x by its sum.
func (s Simplex) Normalize(x []float64) {
	if total := kernel.AccurateSum(x).Value(); math.Abs(total-1) > kernel.Epsilon || total != 1 && slices.Contains(x, total) {
		for i := range x {
			x[i] /= total
		}
	}
}

// ReplyError returns the largest error of a coordinate, less what it lacks to be the least.
func (Simplex) ReplyError(loss, errors []float64) (most float64) {
	least, _ := kernel.Extremes(loss)
	for i, g := range loss {
		most = max(most, errors[i]-(g-least)/2)
	}
	return most
}

// BestReply returns the least loss, and sets dst to the first pure strategy that has it.
func (s Simplex) BestReply(dst, loss []float64) float64 {
	least, _ := kernel.Extremes(loss)
	if dst != nil {
		clear(dst)
		dst[max(0, slices.Index(loss, least))] = 1
	}
	return least
}
