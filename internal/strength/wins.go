package strength

import (
	"math"
	"slices"
)

// CountsWins reports whether a square table looks like counts of wins: whole
// numbers or halves, none on the diagonal, and totals that differ widely from
// pair to pair. Opposite cells that are always equal are distances, and not counts.
// The cells are row by row, with NaN for a blank, and column gives each row's own.
func CountsWins(cells []float64, column []int) bool {
	const uneven = 1.5
	isNoCount := func(v float64) bool { return v < 0 || 2*v > math.Trunc(2*v) }
	if slices.ContainsFunc(cells, isNoCount) {
		return false
	}
	least, most, symmetric := math.Inf(1), 0.0, true
	n := len(column)
	for a := range n {
		for b := a; b < n; b++ {
			switch u, v := cells[a*n+column[b]], cells[b*n+column[a]]; {
			case !(u+v > 0):
			case a == b || u+v != math.Trunc(u+v):
				return false
			default:
				least, most = min(least, u+v), max(most, u+v)
				symmetric = symmetric && u == v
			}
		}
	}
	return most >= uneven*least && !symmetric
}
