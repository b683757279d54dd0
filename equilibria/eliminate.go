package equilibria

import (
	"context"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/pivot"
)

// An elimination says which equation gave which unknown.
type elimination struct {
	rows, columns []int // the equations that are independent, and the unknown of each
	free          []int // the other unknowns
}

// eliminate solves the equations of t for its first columns.
func eliminate(ctx context.Context, t *pivot.Tableau[float64], unknowns int) (e elimination, err error) {
	size := t.Entries()
	row, column := make([]float64, size.Cols), make([]float64, size.Rows)
	load := func(i int) []float64 { t.Row(row, i); return row }
	e.free = pivot.Eliminate(ctx, indices.All(size.Rows), indices.All(unknowns), 0.3, tolerance, load, func(i, j int) {
		t.Column(column, j)
		t.Exchange(i, j, row, column)
		e.rows, e.columns = append(e.rows, i), append(e.columns, j)
	})
	return e, ctx.Err()
}

// errors returns how much an error in the equations can move all the unknowns
// together, and the most that is left of an equation that follows from the others.
func (e elimination) errors(solved kernel.Dense) (condition, leftover float64) {
	for r := range solved.Rows {
		if slices.Contains(e.rows, r) {
			for _, j := range e.columns {
				condition += math.Abs(solved.Row(r)[j]) / math.Sqrt(float64(len(e.rows))) // errors of random signs
			}
		} else {
			for _, j := range e.free {
				leftover = max(leftover, math.Abs(solved.Row(r)[j]))
			}
		}
	}
	return condition, leftover
}

// addProduct adds AᵀB to c in parts, so that the context can stop it.
func addProduct(ctx context.Context, c, a, b kernel.Dense) error {
	const part = 128
	for top := 0; top < a.Rows && a.Cols > 0 && ctx.Err() == nil; top += part {
		bottom := min(top+part, a.Rows)
		kernel.AddProduct(c, a.Slice(top, bottom, 0, a.Cols), b.Slice(top, bottom, 0, b.Cols))
	}
	return ctx.Err()
}
