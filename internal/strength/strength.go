// Package strength fits a strength to each agent, so that their differences
// explain the results of the pairs that met: the Bradley–Terry model for win
// rates, and least squares for other payoffs.
package strength

import (
	"math"
	"slices"

	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
)

// NominalGames stands for the games behind a win rate that has no count. A clean sweep then has odds of about 100 to 1.
const NominalGames = 50

// A Pair is the results of agent I against agent J.
type Pair struct {
	I, J  int
	Games float64
	Lead  float64 // I's mean result less an even one: its win rate less ½
}

// A League is agents and the pairs that met, each given once and in rising order.
type League struct {
	Agents int
	Pairs  []Pair
	// Linear says that a lead is a payoff, which the difference of two strengths
	// predicts. Otherwise that difference is the log-odds of a win.
	Linear bool
}

// WinScale returns the payoff of a win, 1, 10 or 100, if an even result is about half of that. Otherwise it returns 0.
func WinScale(even float64) float64 {
	for _, win := range [...]float64{1, 10, 100} {
		if math.Abs(2*even/win-1) < 0.1 {
			return win
		}
	}
	return 0
}

// Lead returns the lead that a difference of strengths predicts.
func (l League) Lead(difference float64) float64 {
	if l.Linear {
		return difference
	}
	return math.Tanh(difference/2) / 2
}

// Leads is Lead for many differences at once.
func (l League) Leads(leads, differences []float64) {
	if l.Linear {
		copy(leads, differences)
		return
	}
	kernel.AbsDiff(leads, differences, 0)
	kernel.Affine(leads, -1, leads, 0)
	kernel.Exp(leads, leads)
	for k, odds := range leads {
		leads[k] = math.Copysign((1-odds)/(2+2*odds), differences[k])
	}
}

// Fit returns the strengths of greatest likelihood, with a mean of 0 in each
// group. Where some agents never lost to the rest, or never beat them, those
// would be infinite: there one tie is added to the games between the two.
func (l League) Fit() []float64 {
	unit := 1.0
	l.Pairs = slices.Clone(l.Pairs)
	if l.Linear {
		unit = 0x1p-1000
		for _, p := range l.Pairs {
			unit = max(unit, math.Abs(p.Lead))
		}
		for k := range l.Pairs {
			l.Pairs[k].Lead /= unit
		}
	} else {
		for k, ties := range l.oneTieEach(l.tiers()) {
			p := &l.Pairs[k]
			p.Lead *= p.Games / (p.Games + ties)
			p.Games += ties
		}
	}
	strengths := make([]float64, l.Agents)
	new(Newton).Improve(l, strengths, 1e-9)
	groups := l.Groups(nil)
	sums, sizes := make([]float64, l.Agents), make([]float64, l.Agents)
	for i, group := range groups {
		sums[group] += strengths[i]
		sizes[group]++
	}
	for i, group := range groups {
		strengths[i] = unit * (strengths[i] - sums[group]/sizes[group])
	}
	return strengths
}

// Prior returns the ties to add to each pair so that every agent has at least
// one, and so has every set of agents that Fit gives one. For an agent with one rival that is Jeffreys's prior.
func (l League) Prior() []float64 {
	ties := l.oneTieEach(indices.All(l.Agents))
	for k, more := range l.oneTieEach(l.tiers()) {
		ties[k] = max(ties[k], more)
	}
	return ties
}

// oneTieEach spreads a tie for each set of agents over its games with the others, and returns each pair's larger part.
func (l League) oneTieEach(set []int) []float64 {
	games, ties := make([]float64, l.Agents), make([]float64, len(l.Pairs))
	for _, p := range l.Pairs {
		if a, b := set[p.I], set[p.J]; a != b {
			games[a] += p.Games
			games[b] += p.Games
		}
	}
	for k, p := range l.Pairs {
		if a, b := set[p.I], set[p.J]; a != b {
			ties[k] = p.Games / min(games[a], games[b])
		}
	}
	return ties
}
