package finish

import (
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/interior"
	"github.com/saddle/saddle/internal/kernel"
)

// problemOf states g for the interior-point method, whose first player maximises.
func problemOf(g *games.Game) *interior.Problem {
	sign := g.Sign()
	p := &interior.Problem{X: sideOf(&g.Row, sign), Y: sideOf(&g.Column, sign)}
	a := g.Payoffs.(games.Stored).Entries()
	m, n := a.Dims()
	if a.Stored() == m*n {
		p.Dense = kernel.NewDense(m, n)
		for i := range m {
			_, values := a.Row(i)
			kernel.Affine(p.Dense.Row(i), sign, values, 0)
		}
		return p
	}
	p.Sparse = kernel.NewSparse(n, a.Stored())
	for i := range m {
		p.Sparse.AppendRow(a.Row(i))
	}
	kernel.Affine(p.Sparse.Values, sign, p.Sparse.Values, 0)
	return p
}

func sideOf(player *games.Player, sign float64) interior.Side {
	d, _ := player.Describe()
	side := d.Side(player.Set.Dim())
	if player.Linear != nil {
		side.Linear = make([]float64, len(player.Linear))
		kernel.Affine(side.Linear, sign, player.Linear, 0)
	}
	return side
}

// pricesOf returns those of the players' constraints, which are the sets' last rows.
func pricesOf(g *games.Game, p *interior.Problem, solver *interior.Solver) games.Profile {
	x, y := make([]float64, len(p.X.RowLower)), make([]float64, len(p.Y.RowLower))
	solver.Prices(x, y)
	kernel.Affine(x, g.Sign(), x, 0)
	kernel.Affine(y, g.Sign(), y, 0)
	return games.Profile{Row: x[len(x)-len(g.Row.Constraints()):], Column: y[len(y)-len(g.Column.Constraints()):]}
}
