// Package strength fits a strength to each agent, so that their differences
// explain the results of the pairs that met: the Bradley–Terry model for win
// rates, and least squares for other payoffs.
package strength

import (
	"cmp"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/copies"
	"github.com/saddle/saddle/internal/kernel"
)

// Method says what Estimate does, for a note.
const Method = "what the two agents' strengths predict"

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
	if l.Pairs = slices.Clone(l.Pairs); l.Linear {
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
			p.Games, p.Lead = p.Games+ties, p.Lead*(p.Games/(p.Games+ties))
		}
	}
	strengths := make([]float64, l.Agents)
	new(Newton).Improve(l, strengths, 1e-9)
	groups := l.Groups(nil)
	sums, sizes := make([]float64, l.Agents), make([]float64, l.Agents)
	for i, group := range groups {
		sums[group], sizes[group] = sums[group]+strengths[i], sizes[group]+1
	}
	for i, group := range groups {
		strengths[i] = unit * (strengths[i] - sums[group]/sizes[group])
	}
	return strengths
}

// Prior returns the ties to add to each pair so that every agent has at least
// one, and so has every set of agents that Fit gives one. For an agent with one rival that is Jeffreys's prior.
func (l League) Prior() []float64 {
	ties := l.oneTieEach(everyone(l.Agents))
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
			games[a], games[b] = games[a]+p.Games, games[b]+p.Games
		}
	}
	for k, p := range l.Pairs {
		if a, b := set[p.I], set[p.J]; a != b {
			ties[k] = p.Games / min(games[a], games[b])
		}
	}
	return ties
}

// Estimate returns the difference of two agents' strengths, for pairs that
// never met. It is that of Fit, except that copies of an agent count once.
func (l League) Estimate() (difference func(i, j int) float64) {
	original := l.originals()
	l.Pairs = slices.DeleteFunc(slices.Clone(l.Pairs), func(p Pair) bool { return original[p.I] != p.I || original[p.J] != p.J })
	strengths := l.Fit()
	// Rounding must not part equals, or it would decide which agents are copies.
	rounding, order := 1e-11*(slices.Max(strengths)-slices.Min(strengths)), everyone(l.Agents)
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(strengths[i], strengths[j]) })
	for k, i := range order[1:] {
		if below := strengths[order[k]]; strengths[i]-below <= rounding {
			strengths[i] = below
		}
	}
	return func(i, j int) float64 { return strengths[original[i]] - strengths[original[j]] }
}

// originals returns for each agent the first with the same results, whether the two never met or were even.
func (l League) originals() []int {
	// Copies have the same fingerprint, so in most leagues no results need comparing.
	fingerprints := make([]float64, l.Agents)
	for _, p := range l.Pairs {
		fingerprints[p.I] += float64(p.Lead * p.Games * math.Sqrt(float64(p.J+2))) // the conversion keeps it from being fused
		fingerprints[p.J] -= float64(p.Lead * p.Games * math.Sqrt(float64(p.I+2)))
	}
	if slices.Sort(fingerprints); len(slices.Compact(fingerprints)) == l.Agents && !math.IsNaN(fingerprints[0]) {
		return everyone(l.Agents)
	}
	results := make([][][3]float64, l.Agents)
	for _, p := range l.Pairs {
		if p.Lead == 0 {
			p.Games = 0 // as for an agent against itself
		}
		results[p.I] = append(results[p.I], [3]float64{float64(p.J), p.Lead, p.Games})
		results[p.J] = append(results[p.J], [3]float64{float64(p.I), -p.Lead, p.Games})
	}
	classify := func() copies.Classes {
		return copies.Among(l.Agents, func(i int) (line []float64) {
			for _, result := range results[i] {
				line = append(line, result[:]...)
			}
			return line
		})
	}
	strangers := classify()
	for i := range results {
		at, _ := slices.BinarySearchFunc(results[i], i, func(r [3]float64, i int) int { return int(r[0]) - i })
		results[i] = slices.Insert(results[i], at, [3]float64{float64(i)})
	}
	even, original := classify(), make([]int, l.Agents)
	for i := range original {
		original[i] = min(strangers.First[strangers.Of[i]], even.First[even.Of[i]])
	}
	return original
}
