package equilibria

import (
	"context"
	"math"

	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/pivot"
)

// A newton finds Newton's move along a face for an objective that is a sum over its variables.
//
// Near a wall the curvatures differ by many orders. But with the stiffest
// variables nonbasic, and each variable scaled to a curvature of 1, the slopes
// M stay small, and I + MᵀM is well conditioned however near the wall is.
type newton struct {
	dictionary
	scaled, transposed kernel.Dense // M and Mᵀ
	system             pivot.Tableau[float64]
}

// direction sets move, and returns the rate at which the objective falls along
// it. All three vectors are by variable.
func (s *newton) direction(ctx context.Context, move, gradient, curvature []float64) (decrement float64, err error) {
	roots := make([]float64, len(curvature))
	for v, h := range curvature {
		roots[v] = math.Sqrt(h)
	}
	for s.stabilise(ctx, roots) { // which makes no exchange once the context has ended
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	m := s.scaled
	pull, onBasic := make([]float64, m.Cols), make([]float64, m.Rows)
	for r, v := range s.basic {
		onBasic[r] = gradient[v] / roots[v]
	}
	m.Products(nil, pull, onBasic, nil)
	for n, v := range s.nonbasic {
		pull[n] = -pull[n] - gradient[v]/roots[v]
	}

	step := make([]float64, m.Cols)
	if m.Cols <= 2*m.Rows {
		copy(step, pull)
		err = s.solve(ctx, m, step)
	} else { // (I + MᵀM)⁻¹ = I − Mᵀ(I + MMᵀ)⁻¹M, which is the smaller system
		s.transposed = s.transposed.Reshape(m.Cols, m.Rows)
		for r := range m.Rows {
			for n, v := range m.Row(r) {
				s.transposed.Row(n)[r] = v
			}
		}
		m.Products(onBasic, nil, nil, pull)
		err = s.solve(ctx, s.transposed, onBasic)
		m.Products(nil, step, onBasic, nil)
		kernel.Axpby(step, 1, pull, -1, step)
	}
	m.Products(onBasic, nil, nil, step)
	for n, v := range s.nonbasic {
		move[v] = step[n] / roots[v]
	}
	for r, v := range s.basic {
		move[v] = onBasic[r] / roots[v]
	}
	return kernel.Dot(step, step) + kernel.Dot(onBasic, onBasic), err
}

// stabilise sets M, makes an exchange in each row where M has a large entry,
// and reports whether it made any. Each multiplies the volume that the nonbasic
// variables span by that entry, so they come to an end.
func (s *newton) stabilise(ctx context.Context, roots []float64) (changed bool) {
	const large = 300
	s.scaled = s.scaled.Reshape(len(s.basic), len(s.nonbasic))
	inverses := indices.Pick(roots, s.nonbasic)
	for n, root := range inverses {
		inverses[n] = 1 / root
	}
	s.slopes.Entries()
	for r, v := range s.basic {
		row := s.scaled.Row(r)
		s.slopes.Row(row, r)
		best, largest := 0, 0.0
		for n, slope := range row {
			row[n] = 0
			if math.Abs(slope) > tolerance {
				row[n] = roots[v] * slope * inverses[n]
			}
			if size := math.Abs(row[n]); size > largest {
				best, largest = n, size
			}
		}
		if largest > large && ctx.Err() == nil {
			s.slopes.Column(s.column, best)
			s.exchange(r, best)
			inverses[best], changed = 1/roots[v], true
		}
	}
	return changed
}

// solve replaces z with (I + AᵀA)⁻¹z.
func (s *newton) solve(ctx context.Context, a kernel.Dense, z []float64) error {
	n := a.Cols
	s.system.Reset(n, n+1)
	system := s.system.Entries()
	for i := range n {
		clear(system.Row(i))
		system.Row(i)[i], system.Row(i)[n] = 1, -z[i]
	}
	if err := addProduct(ctx, system.Slice(0, n, 0, n), a, a); err != nil {
		return err
	}
	e, err := eliminate(ctx, &s.system, n)
	solution := make([]float64, n)
	s.system.Column(solution, n)
	for k, i := range e.rows {
		z[e.columns[k]] = solution[i]
	}
	return err
}
