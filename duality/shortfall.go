package duality

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// Shortfalls returns, for each pure strategy of a player who mixes, how much
// worse than a best reply it does against the rival's strategy in p. A player
// on any other set, or with a cost, gets nil. In a matrix game, a shortfall that
// is only the rounding of the strategy's own sum is 0.
func Shortfalls(g *games.Game, p games.Profile) games.Profile {
	loss := losses(g, p)
	short := games.Profile{Row: aboveLeast(&g.Row, loss.Row), Column: aboveLeast(&g.Column, loss.Column)}
	a, isMatrix := g.Matrix()
	if isMatrix && (nearestTies(short.Row, p.Row, p.Column, a) || nearestTies(short.Column, p.Column, p.Row, a.T())) {
		clearTies(short, p, a)
	}
	return short
}

func aboveLeast(player *games.Player, loss []float64) []float64 {
	if !player.Mixes() || player.HasTerms() {
		return nil
	}
	kernel.Affine(loss, 1, loss, -player.Set.BestReply(nil, loss))
	return loss
}

// tieRounding is the share of the size of its terms by which a sum may miss one that it ties with.
const tieRounding = 4 * kernel.Epsilon

// nearestTies reports whether the unplayed row that falls least short does so by rounding alone.
// It reads that one row, which spares most games the pass of clearTies.
func nearestTies(short, own, rival []float64, a mat.Matrix) bool {
	nearest, least := -1, math.Inf(1)
	for i, s := range short {
		if own[i] == 0 && 0 < s && s < least {
			nearest, least = i, s
		}
	}
	if nearest < 0 {
		return false
	}
	var size float64
	for j, weight := range rival {
		if weight > 0 {
			size += math.Abs(a.At(nearest, j)) * weight
		}
	}
	return least <= tieRounding*size
}

// clearTies sets to 0 each shortfall that is within the rounding of its own terms.
func clearTies(short, p games.Profile, a games.Matrix) {
	columnSizes := make([]float64, len(p.Column))
	for i, weight := range p.Row {
		var size float64
		for j, v := range games.Entries(a, i) {
			size += math.Abs(v) * p.Column[j]
			columnSizes[j] += math.Abs(v) * weight
		}
		if short.Row[i] <= tieRounding*size {
			short.Row[i] = 0
		}
	}
	for j, size := range columnSizes {
		if short.Column[j] <= tieRounding*size {
			short.Column[j] = 0
		}
	}
}
