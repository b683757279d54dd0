package finish

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/cgls"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/termination"
)

// Linear solves a game of two free players. Its saddle points are where
// both gradients are 0, which is a linear system for each player. It leaves the
// solve open if it finds neither a solution nor a proof that there is none.
type Linear struct {
	atOnce
	Game *games.Game
}

// Name is "linear systems".
func (*Linear) Name() string { return "linear systems" }

// Run takes no notice of the budget.
func (l *Linear) Run(m *termination.Monitor, _ *Outlook, _ float64) (float64, Outcome) {
	g, p := l.Game, m.Best().Clone()
	solveSquare(g, p)
	linear := g.Center()
	copy(linear.Row, g.Row.Linear)
	copy(linear.Column, g.Column.Linear)
	row := cgls.New(g.Payoffs.MulVec, g.Payoffs.MulVecTrans, p.Column, linear.Row, m.Tol/2)
	column := cgls.New(g.Payoffs.MulVecTrans, g.Payoffs.MulVec, p.Row, linear.Column, m.Tol/2)
	a, stored := g.Payoffs.(games.Matrix)

	// Exact arithmetic would need one step a coordinate. Rounding asks for many times that.
	const mostRefreshes = 8
	refreshes := 0
	for steps := 10_000 + 100*(len(p.Row)+len(p.Column)); steps > 0 && refreshes < mostRefreshes; steps-- {
		for _, s := range [...]*cgls.System{row, column} {
			s.Step()
			if s.Inconsistent() && (!stored || annihilates(a, s == row, s.Residual)) {
				m.Status = termination.NoSaddlePoint
			}
		}
		m.Work.Products += 4
		if row.Solved() && column.Solved() {
			// The residuals were carried along, and the certificate may find them off.
			m.Examine(p)
			row.Refresh()
			column.Refresh()
			refreshes++
		} else if m.Tol > 0 {
			m.Offer(p, math.Hypot(row.Size, column.Size))
		} else {
			m.Offer(p, m.Judge.EstimateLocal(p, games.Profile{Row: row.Residual, Column: column.Residual}, 1))
		}
		if !m.EndRound() {
			break
		}
	}
	return 0, Done
}

// solveSquare sets p to the solution if the payoffs are a dense square matrix
// that is clearly not singular. One factorisation then serves both players.
func solveSquare(g *games.Game, p games.Profile) {
	const largest, worstCondition = 2000, 1e12 // a factorisation cannot be interrupted
	n := len(p.Row)
	a, dense := g.Payoffs.(*games.Dense)
	if !dense || len(p.Column) != n || n > largest {
		return
	}
	var lu mat.LU
	lu.Factorize(a)
	if !(lu.Cond() < worstCondition) {
		return
	}
	cancel := func(x, linear []float64, transposed bool) {
		b, solution := mat.NewVecDense(n, nil), mat.NewVecDense(n, nil)
		copy(b.RawVector().Data, linear)
		if lu.SolveVecTo(solution, transposed, b) == nil && mat.Norm(solution, math.Inf(1)) <= games.MaxPayoff {
			kernel.Affine(x, -1, solution.RawVector().Data, 0)
		}
	}
	cancel(p.Column, g.Row.Linear, false)
	cancel(p.Row, g.Column.Linear, true)
}

// annihilates reports whether Aᵀd, or else Ad, is 0 within rounding once every
// row and column is scaled to size 1. That tells a singular matrix from one
// with a line of tiny entries.
func annihilates(a games.Matrix, transposed bool, d []float64) bool {
	m, n := a.Dims()
	each := func(visit func(from, to int, v float64)) {
		for i := range m {
			for j, v := range games.Entries(a, i) {
				if transposed {
					visit(i, j, v)
				} else {
					visit(j, i, v)
				}
			}
		}
	}
	units, length := make([]float64, len(d)), kernel.Norm(d)
	each(func(from, _ int, v float64) { units[from] = max(units[from], math.Abs(v)) })
	sums, sizes := make([]float64, max(m, n)), make([]float64, max(m, n))
	each(func(from, to int, v float64) {
		if v != 0 {
			sums[to] += v * (d[from] / length)
			sizes[to] = max(sizes[to], math.Abs(v)/units[from])
		}
	})
	var scaled float64 // the l1 norm of d in those units
	largest := slices.Max(units)
	for i, unit := range units {
		scaled += math.Abs(d[i]) / length * cmp.Or(unit, largest)
	}
	for k, sum := range sums {
		if math.Abs(sum) > cgls.Rounding*sizes[k]*scaled {
			return false
		}
	}
	return true
}
