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
	entries, perEntry, perStrategy := m*n, 0.025, 4.0
	if stored, ok := g.Payoffs.(games.Stored); ok && stored.Stored() != entries {
		entries, perEntry = stored.Stored(), 0.4
	}
	leastRounds = 60
	if t, isTree := g.Tree(); isTree {
		// News travels a level a round, and a thin tree leaves the vector unit idle.
		if perEntry, perStrategy, leastRounds = 0.25, 3, max(leastRounds, 5*t.Depth()); 16*t.Depth() > m+n {
			perEntry, perStrategy = 1, 25
		}
	} else if _, isMatrix := g.Matrix(); !isMatrix {
		if perEntry, perStrategy = 2*perEntry, 12; g.HasCosts() {
			perStrategy = 100
		} else if capped(&g.Row) || capped(&g.Column) {
			perStrategy = 24
		}
		rows := float64(max(projectedRows(&g.Row), projectedRows(&g.Column)))
		perStrategy += rows * (4 + rows/8)
	} else if 16*entries < m*n && !rough { // and in a sparse game, a neighbour a round
		leastRounds = 1500
	}
	if rough {
		leastRounds /= 6
	}
	return 500 + perStrategy*float64(m+n) + perEntry*float64(entries), leastRounds
}

// capped reports whether the player's projection and best reply each take a search.
func capped(p *games.Player) bool {
	_, ok := p.Set.(games.CappedSimplex)
	return ok
}
