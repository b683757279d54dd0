// Package play holds the first-order methods: restarted Halpern PDHG, set up for
// matrices, trees and other sets; mirror prox for smooth games; and the textbook
// methods. Each round is cheap and soon shows what is played, but digits come slowly.
package play

import (
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve/internal/termination"
)

// A Method plays round after round. It sets itself up in its first, from the monitor's start.
type Method interface {
	// Round plays a round and offers the monitor what it has found. It returns
	// about the gap of that round, or +Inf if it did not look.
	Round(m *termination.Monitor) (gap float64)
	// Played returns the profile that was last looked at.
	Played() games.Profile
}

// Cost returns what a round of play costs in g: two products, and some tens of sweeps of the
// strategies. Costs are in nanoseconds on a typical machine, and only their ratios matter.
// It also returns how many rounds play needs if it goes well, for the default accuracy or a rough one.
func Cost(g *games.Game, rough bool) (round float64, leastRounds int) {
	m, n := g.Payoffs.Dims()
	entries := terms(g)
	perEntry, perStrategy := 0.025, 4.0
	if entries != m*n {
		perEntry = 0.4
	}
	leastRounds = 60
	t, isTree := g.Tree()
	_, isMatrix := g.Matrix()
	switch {
	case isTree:
		leastRounds = max(leastRounds, 5*t.Depth()) // news travels a level a round
		perEntry, perStrategy = 0.25, 3
		if 16*t.Depth() > m+n { // a thin tree leaves the vector unit idle
			perEntry, perStrategy = 1, 25
		}
	case !isMatrix:
		perEntry, perStrategy = 2*perEntry, stepCost(g)
	case 16*entries < m*n && !rough: // in a sparse game, news travels a neighbour a round
		leastRounds = 1500
	}
	if rough {
		leastRounds /= 6
	}
	return 500 + perStrategy*float64(m+n) + perEntry*float64(entries), leastRounds
}

// terms returns how many a product with the payoffs has.
func terms(g *games.Game) int {
	if stored, ok := g.Payoffs.(games.Stored); ok {
		return stored.Stored()
	}
	m, n := g.Payoffs.Dims()
	return m * n
}

// stepCost is for one coordinate, in a game that is neither a matrix game nor a tree.
func stepCost(g *games.Game) float64 {
	rows := float64(max(projectedRows(&g.Row), projectedRows(&g.Column)))
	ofRows := rows * (4 + rows/8)
	switch {
	case g.HasCosts():
		return 100 + ofRows
	case capped(&g.Row) || capped(&g.Column):
		return 24 + ofRows
	}
	return 12 + ofRows
}

// capped reports whether the player's projection and best reply each take a search.
func capped(p *games.Player) bool {
	_, ok := p.Set.(games.CappedSimplex)
	return ok
}

func sidesOf(p games.Profile) [2][]float64 { return [...][]float64{p.Row, p.Column} }

func playersOf(g *games.Game) [2]*games.Player { return [...]*games.Player{&g.Row, &g.Column} }
