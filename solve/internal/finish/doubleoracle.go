package finish

import (
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/termination"
)

// DoubleOracle is for a tree on which play has stalled, as it can where some
// moves must have probabilities like 1e-12. It solves the matrix game among a few
// plans, adds the best replies to its answer, and so on. The best plans so far are the first.
type DoubleOracle struct {
	Game  *games.Game
	Solve Nested
	tries int
}

// Name is "double oracle".
func (*DoubleOracle) Name() string { return "double oracle" }

const roundsPerPlan = 40 // what a plan costs, in rounds of play

func (d *DoubleOracle) plans() int { return 24 + 8*d.tries }

// Bid waits until play is going nowhere.
func (d *DoubleOracle) Bid(_ *termination.Monitor, o *Outlook) Bid {
	const mostSequences = 20_000 // with more, a few plans cannot span an equilibrium
	if m, n := d.Game.Payoffs.Dims(); m+n > mostSequences || o.Ahead < 50*o.Spent() && !o.Stalled {
		return never
	}
	cost := float64(d.plans()*roundsPerPlan) * o.RoundCost
	return Bid{cost, cost}
}

// Run takes no notice of the budget.
func (d *DoubleOracle) Run(m *termination.Monitor, o *Outlook, _ float64) (float64, Outcome) {
	d.generate(m)
	d.tries++
	return float64(d.plans()*roundsPerPlan) * o.RoundCost, Paused
}

func (d *DoubleOracle) generate(m *termination.Monitor) {
	const matrixRounds = 300 // a small matrix is solved by pivoting, long before
	g := d.Game
	var rows, columns, losses [][]float64 // the plans, and the row player's loss against each column
	var gains [][]float64                 // of the row player, row by row
	next := m.Best().Clone()
	mixed := g.Center()
	for range d.plans() {
		known := len(rows) + len(columns)
		if !containsPlan(columns, next.Column) {
			loss := make([]float64, len(next.Row))
			g.RowLoss(loss, next.Column)
			columns, losses = append(columns, next.Column), append(losses, loss)
		}
		if !containsPlan(rows, next.Row) {
			rows, gains = append(rows, next.Row), append(gains, nil)
		}
		if len(rows)+len(columns) == known {
			return
		}
		for i, x := range rows {
			for _, loss := range losses[len(gains[i]):] {
				gains[i] = append(gains[i], -kernel.Dot(x, loss))
			}
		}
		answer, err := d.Solve(games.New(games.NewDense(len(rows), len(columns), slices.Concat(gains...))), termination.Criteria{MaxRounds: matrixRounds})
		if err != nil {
			return // a gain was rounded past the largest payoff
		}
		mixPlans(mixed.Row, rows, answer.Best().Row)
		mixPlans(mixed.Column, columns, answer.Best().Column)
		m.Examine(mixed)
		if !m.EndRound() {
			return
		}
		next = g.Center()
		g.Losses(next, mixed)
		g.Row.Set.BestReply(next.Row, next.Row)
		g.Column.Set.BestReply(next.Column, next.Column)
	}
}

func containsPlan(plans [][]float64, x []float64) bool {
	return slices.ContainsFunc(plans, func(plan []float64) bool { return slices.Equal(plan, x) })
}

func mixPlans(dst []float64, plans [][]float64, weights []float64) {
	clear(dst)
	for i, plan := range plans {
		kernel.Axpby(dst, 1, dst, weights[i], plan)
	}
}
