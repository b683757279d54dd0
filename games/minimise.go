package games

import (
	"context"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/interior"
	"github.com/saddle/saddle/internal/kernel"
)

// Side states d, for that many coordinates, in the terms of the solver's interior-point method.
func (d Description) Side(dim int) interior.Side {
	side := interior.Side{Lower: d.Lower, Upper: d.Upper, Start: d.Inside, Entropy: d.Entropy}
	if d.Quadratic != nil {
		side.Quadratic = &d.Quadratic.byRow
	}
	if d.Center != nil {
		side.Ball = &interior.Ball{Center: d.Center, Radius: d.Radius, L1: d.L1}
	}
	if len(d.Rows) > 0 {
		side.Rows = matrixOf(d.Rows, dim)
		side.RowLower, side.RowUpper = make([]float64, len(d.Rows)), make([]float64, len(d.Rows))
		for k, row := range d.Rows {
			side.RowLower[k], side.RowUpper[k] = row.Lower, row.Upper
		}
	}
	return side
}

func matrixOf(rows []Constraint, dim int) *kernel.Sparse {
	entries := 0
	for _, row := range rows {
		entries += len(row.Factors)
	}
	a := kernel.NewSparse(dim, entries)
	for _, row := range rows {
		a.AppendRow(row.Coordinates, row.Factors)
	}
	return a
}

// minimise sets dst to the point of d with the least ⟨loss, u⟩ + cost(u), as a game against
// a rival who has no choice. It returns the multipliers of the rows, and whether it converged.
func (d Description) minimise(ctx context.Context, dst, loss []float64) (multipliers []float64, converged bool) {
	n, zero := len(loss), []float64{0}
	p := interior.Problem{Sparse: &kernel.Sparse{Rows: 1, Cols: n, Starts: []int{0, 0}}, X: interior.Side{Lower: zero, Upper: zero}, Y: d.Side(n)}
	p.Y.Linear = slices.Clone(loss)
	multipliers = make([]float64, len(d.Rows))
	converged = solveSmall(ctx, p, []float64{0}, dst, multipliers)
	kernel.Affine(multipliers, -1, multipliers, 0)
	return multipliers, converged
}

// minimiseNear is minimise with the further cost ½·pull·‖u − v‖².
func (d Description) minimiseNear(ctx context.Context, dst, loss, v []float64, pull float64) (multipliers []float64) {
	var entries []Entry
	for i := range v {
		entries = append(entries, Entry{int32(i), int32(i), pull})
		if d.Quadratic != nil {
			for j, q := range Entries(d.Quadratic, i) {
				entries = append(entries, Entry{int32(i), int32(j), q})
			}
		}
	}
	d.Quadratic, _ = NewSparse(len(v), len(v), entries)
	pulled := make([]float64, len(v))
	kernel.Axpby(pulled, 1, loss, -pull, v)
	multipliers, _ = d.minimise(ctx, dst, pulled)
	return multipliers
}

// solveSmall takes p to the last digits, with the prices of y's rows. If that fails or ctx ends, they are the best that it saw.
func solveSmall(ctx context.Context, p interior.Problem, x, y, prices []float64) (converged bool) {
	s, err := interior.New(ctx, p, interior.Limits{})
	if err != nil {
		return false
	}
	first, best := s.Gap(), math.Inf(1)
	unused := make([]float64, len(p.X.RowLower))
	for failed := false; ; failed = s.Step(ctx) != nil {
		if (failed || s.Settled()) && s.Polish(ctx, x, y) {
			s.Prices(unused, prices)
			return true
		}
		if failed {
			return best <= 1e-9*first
		}
		if s.Gap() < best {
			best = s.Gap()
			s.Point(x, y)
			s.Prices(unused, prices)
		}
	}
}
