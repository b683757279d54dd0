package duality

import "github.com/saddle/saddle/games"

// A Tracker follows the average of play in a game, and its gap. The gradients
// at an average are the average of the gradients, so it makes no pass over the
// payoffs, and it allocates nothing after NewTracker.
type Tracker struct {
	game        *games.Game
	row, column *Ledger
	costs       [2]float64 // the means of what the players paid
}

// NewTracker returns a tracker that has seen no play of g.
func NewTracker(g *games.Game) *Tracker {
	return &Tracker{game: g, row: NewLedger(g.Row.Set), column: NewLedger(g.Column.Set)}
}

// Add records a round that played p, with its loss gradients. The weight must be positive.
func (t *Tracker) Add(p, loss games.Profile, weight float64) {
	t.row.Add(p.Row, loss.Row, weight)
	t.column.Add(p.Column, loss.Column, weight)
	if t.game.HasCosts() {
		share := weight / (t.row.recent.weight + t.row.past.weight)
		t.costs[0] += share * (costOf(&t.game.Row, p.Row) - t.costs[0])
		t.costs[1] += share * (costOf(&t.game.Column, p.Column) - t.costs[1])
	}
}

// Average returns the mean profile and its loss gradients, good until the next Add.
func (t *Tracker) Average() (p, loss games.Profile) {
	p.Row, loss.Row = t.row.Average()
	p.Column, loss.Column = t.column.Average()
	return p, loss
}

// Residual returns the Residual of the mean profile: its gap, if the game is Bounded.
func (t *Tracker) Residual() float64 {
	p, loss := t.Average()
	return Residual(t.game, p, loss)
}

// Regrets returns each player's regret, with the weights scaled to a mean of 1.
// Their sum over the number of rounds is the gap of the average or, with costs, at least that.
func (t *Tracker) Regrets() (row, column float64) {
	rounds := float64(t.row.rounds)
	regret := func(p *games.Player, l *means, cost float64) float64 {
		return rounds * (l.paid + cost - leastLoss(p, l.x, l.loss))
	}
	return regret(&t.game.Row, t.row.total(), t.costs[0]), regret(&t.game.Column, t.column.total(), t.costs[1])
}
