package counts

import (
	"context"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/interior"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve"
)

// Subgame returns the part of the matrix game g that has these rows and columns.
// With those that are Established, it is the game that the counts can support.
func Subgame(g *games.Game, rows, columns []int) *games.Game {
	a, _ := g.Matrix()
	if m, n := a.Dims(); m == len(rows) && n == len(columns) && slices.IsSorted(rows) && slices.IsSorted(columns) {
		return g
	}
	var part games.Matrix = games.NewDense(len(rows), len(columns), indices.Cells(rows, columns, a.At))
	if a.HasExact() {
		part = part.WithExact(func(i, j int) *big.Rat { return a.Exact(rows[i], columns[j]) })
	}
	player := func(p games.Player, places []int) games.Player {
		return games.Player{Name: p.Name, Set: games.Simplex(len(places)), Labels: indices.Pick(p.AllLabels(), places)}
	}
	return &games.Game{Title: g.Title, Payoffs: part, Row: player(g.Row, rows), Column: player(g.Column, columns), Minimize: g.Minimize}
}

// Equilibrium is the Chooser that solves the game of the established strategies.
func (t *Table) Equilibrium(ctx context.Context, g *games.Game) (games.Profile, error) {
	rows, columns := t.Row.Established(), t.Column.Established()
	return Solve(ctx, g, Subgame(g, rows, columns), rows, columns)
}

// Solve returns an equilibrium of part, as a profile of g. The part is the Subgame of those rows and columns, with any constraints.
//
// Payoffs that are not redrawn, such as even results for pairs that never met, can leave a resample with many equilibria.
// Solve then takes one from the middle of them, which plays every strategy that any does.
func Solve(ctx context.Context, g, part *games.Game, rows, columns []int) (games.Profile, error) {
	r, err := solve.Game(ctx, part, solve.Options{})
	if err != nil {
		return games.Profile{}, err
	}
	if a, isMatrix := part.Matrix(); isMatrix && passesOverATie(part, r) {
		centre(ctx, a, part.Sign(), r)
	}
	m, n := g.Payoffs.Dims()
	return games.Profile{Row: indices.Spread(m, r.Row, rows), Column: indices.Spread(n, r.Column, columns)}, ctx.Err()
}

// passesOverATie reports whether an answer to a matrix game leaves out a best reply.
func passesOverATie(g *games.Game, r *solve.Result) bool {
	leavesOut := func(weights, shortfalls []float64) bool {
		for i, weight := range weights {
			if weight <= unplayed && shortfalls[i] <= r.Residual+16*r.Rounding {
				return true
			}
		}
		return false
	}
	shortfalls := duality.Shortfalls(g, r.Profile)
	return leavesOut(r.Row, shortfalls.Row) || leavesOut(r.Column, shortfalls.Column)
}

// centre moves the strategies of r to where the interior-point method ends, near the analytic centre
// of the equilibria. If the method stalls, they stay. A survey by package equilibria takes far longer.
func centre(ctx context.Context, a games.Matrix, sign float64, r *solve.Result) {
	m, n := a.Dims()
	gains, unit := kernel.NewDense(m, n), max(mat.Max(a)-r.Value, r.Value-mat.Min(a), 0x1p-1000)
	for i := range m {
		for j := range n {
			gains.Row(i)[j] = sign * (a.At(i, j) - r.Value) / unit
		}
	}
	p := interior.Problem{Dense: gains, X: games.Simplex(m).Describe().Side(m), Y: games.Simplex(n).Describe().Side(n)}
	s, err := interior.New(ctx, p, interior.Limits{})
	for err == nil {
		err = s.Step(ctx)
		if (err != nil || s.Settled()) && s.Polish(ctx, r.Row, r.Column) {
			return
		}
	}
}
