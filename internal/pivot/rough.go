package pivot

import (
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// A rough solve keeps its tableau in float32 and its payoffs in float64. The tableau
// finds the basis, and mixed-precision iterative refinement gives the digits.
const (
	roughTolerance = 1e-6 // until the variables have been sharpened
	roughPivot     = 1e-5 // the least, beside the length of its line
	roughEdge      = 1e6  // the longest that leaves float32 a digit
	roughAttempts  = 4    // at refinement
)

// A tableau is a Tableau of either precision.
type tableau interface {
	Reset(rows, cols int)
	Row(dst []float64, i int)
	Column(dst []float64, j int)
	Exchange(i, j int, row, column []float64)
	AddOuter(factor float64, column, row []float64)
	SquaredLengths(rows, columns []float64)
	setRow(i int, v []float64)
	appendRow(v []float64)
	appendColumn(v []float64)
	products(ty, ttx, x, y []float64)
	settled() bool
}

// couldBeRounding reports whether the entry of line in place k is too small to pivot on in float32.
func (d *side) couldBeRounding(k int) bool {
	return math.Abs(d.line[k]) < roughPivot*kernel.Norm(d.line)
}

// sharpen takes steps of refinement with a rough tableau, until the variables are as good
// as a fine one would give. It returns false if they gain too slowly.
func (s *Solver) sharpen() bool {
	const leastGain, sharp = 16, 1e-10
	s.setTolerances(s.Game.Tolerance)
	for last := 1.0; ; {
		s.measureErrors(false)
		s.correct()
		change := max(s.primal.lastChange(), s.dual.lastChange())
		if change <= sharp || !(change < last/leastGain) {
			return change <= sharp
		}
		last = change
	}
}

// lastChange is the size of the last correction, beside that of the variables.
func (d *side) lastChange() float64 { return kernel.Norm(d.scratch) / kernel.Norm(d.values) }

// widen goes on in float64, from the basis in hand.
func (s *Solver) widen() bool {
	rows, columns := s.dual.basic(), s.primal.basic()
	if s.Rough = false; len(rows) == 0 || len(columns) == 0 {
		rows, columns = []int{0}, []int{0}
	}
	return s.invert(rows, columns, smallVertexPivot) && s.Resume(s.limit)
}
