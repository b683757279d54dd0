package equilibria

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
)

// An anchor is one equilibrium, accurate enough to show which strategies tie.
// All the others are found as moves away from it. Its pairs are indexed by
// player: 0 for the rows and 1 for the columns.
type anchor struct {
	matrix   games.Matrix
	sign     float64
	mixtures [2][]float64

	// The value is level + rest, which keeps its digits under an offset.
	level, rest float64
	// slacks say how much worse than the value each strategy does, with 0 for a tie.
	slacks [2][]float64

	unit     float64 // the size of an ordinary difference between payoffs in play
	noise    float64 // a payoff this near to the value is the value
	residual float64 // the largest slack that counts as a tie, relative to its terms
	rounding float64 // the residual that rounding explains
}

// anchorAt returns the anchor at p, an answer of the solver, less the tiny
// weights that rounding puts where 0 belongs.
func anchorAt(ctx context.Context, g *games.Game, p games.Profile, value float64) (*anchor, error) {
	matrix, _ := g.Matrix()
	a := &anchor{matrix: matrix, sign: g.Sign(), level: value, mixtures: [2][]float64{withoutTiny(p.Row), withoutTiny(p.Column)}}
	played := max(len(indices.Positive(p.Row)), len(indices.Positive(p.Column)))
	if err := checkSize(played, max(len(p.Row), len(p.Column))); err != nil {
		return nil, err
	}
	if !a.measure(ctx) {
		return nil, cmp.Or(ctx.Err(), errIllConditioned)
	}
	return a, nil
}

// withoutTiny returns x less the weights that may be only rounding.
func withoutTiny(x []float64) []float64 {
	kept, dropped := slices.Clone(x), 0.0
	for i, weight := range x {
		if weight <= rounding {
			kept[i] = 0
			dropped += weight
		}
	}
	kernel.Affine(kept, 1/(1-dropped), kept, 0)
	return kept
}

// measure sets the slacks, and reports whether all that is played ties and nothing beats the value.
func (a *anchor) measure(ctx context.Context) bool {
	var sizes [2][]float64 // the slacks' sums in absolute values
	for player, x := range a.mixtures {
		rival, played := 1-player, indices.Positive(x)
		a.slacks[rival] = make([]float64, len(a.mixtures[rival]))
		sizes[rival] = make([]float64, len(a.mixtures[rival]))
		for j := range a.slacks[rival] {
			if j%64 == 0 && ctx.Err() != nil {
				return false
			}
			var slack, size float64
			for _, i := range played {
				term := x[i] * a.surplus(player, i, j)
				slack += term
				size += math.Abs(term)
			}
			a.slacks[rival][j], sizes[rival][j] = slack, size
		}
	}
	excess := kernel.Dot(a.slacks[1], a.mixtures[1]) // of the row player's gain over the level
	spread := kernel.Dot(sizes[1], a.mixtures[1])
	a.rest = a.sign * excess

	// Payoffs are rounded in proportion to their level, which may leave too few digits.
	grain := 8 * kernel.Epsilon * math.Abs(a.level)
	a.unit = spread
	if spread <= grain {
		a.unit = leastAbove(grain, sizes[0], sizes[1])
	}
	a.noise, a.rounding = max(grain, rounding*spread/10), rounding+grain/a.unit
	for player, slacks := range a.slacks {
		for i := range slacks {
			slacks[i] -= float64(2*player-1) * excess
			size := max(sizes[player][i], a.unit)
			if slacks[i] <= tolerance*size || a.mixtures[player][i] > 0 {
				a.residual, slacks[i] = max(a.residual, math.Abs(slacks[i])/size), 0
			}
		}
	}
	return a.residual <= tolerance && a.rounding <= tolerance/10
}

// leastAbove returns the least number above floor, or floor itself if there is none, and never 0.
func leastAbove(floor float64, lists ...[]float64) float64 {
	above := slices.DeleteFunc(slices.Concat(lists...), func(v float64) bool { return v <= floor })
	if len(above) == 0 {
		return max(floor, math.SmallestNonzeroFloat64)
	}
	return slices.Min(above)
}

// replies returns a player's strategies that tie with the value.
func (a *anchor) replies(player int) []int {
	return indices.Where(len(a.slacks[player]), func(i int) bool { return a.slacks[player][i] == 0 })
}

// surplus returns how much more than the value a player gains where its
// strategy i meets its rival's strategy j.
func (a *anchor) surplus(player, i, j int) float64 {
	if above := a.payoff(player, i, j) - a.level - a.rest; math.Abs(above) > a.noise {
		return a.sign * float64(1-2*player) * above
	}
	return 0
}

// payoff returns the entry where a player's strategy i meets its rival's strategy j.
func (a *anchor) payoff(player, i, j int) float64 {
	if player == 1 {
		i, j = j, i
	}
	return a.matrix.At(i, j)
}
