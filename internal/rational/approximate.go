package rational

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
)

// maxTableau limits the payoffs of a game that is solved whole in double-double.
const maxTableau = 1 << 20

// SolveDoubleDouble returns what the simplex method makes of a guess in double-double, which is
// far quicker than Solve, or the guess itself if g is too large or too wild for that.
// It reports whether error bounds show that to be the only equilibrium of the matrix game g.
func SolveDoubleDouble(ctx context.Context, g Problem, guess Pair) (_ Pair, unique bool) {
	if m, n := g.A.Dims(); m > maxTableau/n {
		return guess, false
	}
	s := &search{Problem: g}
	found := s.approximate(ctx, [2][]int{heaviest(guess.Row), heaviest(guess.Column)}, s.all())
	if found == nil {
		return guess, false
	}
	return Pair{Row: found.mixtures[row], Column: found.mixtures[column]}, found.unique
}

// An approximation is an equilibrium in double-double.
type approximation struct {
	basic    [2][]int
	mixtures [2][]float64
	accurate bool // as audit has it
	unique   bool // it is accurate, and the error bounds leave room for no other
}

// approximate solves the subgame of the given strategies in double-double, starting
// with the played ones. It returns nil if it loses its way.
func (s *search) approximate(ctx context.Context, played, among [2][]int) (best *approximation) {
	const attempts = 3 // each from a fresh tableau, which sheds the rounding of small pivots
	unit := s.unit(played)
	for range attempts {
		var lines [2][]int
		for player := range lines {
			lines[player] = slices.Concat(played[player], without(among[player], played[player]))
		}
		gains := s.preciseGains(ctx, lines)
		if gains == nil {
			break
		}
		t := newTableau(gains)
		t.enter(ctx, [2]int{len(played[row]), len(played[column])}, unit)
		ended := t.optimise(ctx, unit)
		found := s.readOff(t, lines)
		for player, x := range found.mixtures {
			ended = ended && math.Abs(kernel.Sum(x)-1) < 1e-9
			likeliest := heaviest(x)[:1]
			played[player] = slices.Concat(likeliest, without(found.basic[player], likeliest))
		}
		if ended {
			best = found
		}
		if ended && found.accurate {
			break
		}
	}
	return best
}

// readOff returns the basis of a tableau whose lines are those strategies.
func (s *search) readOff(t *tableau, lines [2][]int) *approximation {
	found := &approximation{accurate: true, unique: true}
	for player := range lines {
		accurate, strict := t.audit(player)
		found.accurate = found.accurate && accurate
		found.unique = found.unique && accurate && strict
		inBasis, weights := t.basis(player)
		found.basic[player] = indices.Pick(lines[player], inBasis)
		found.mixtures[player] = make([]float64, s.strategies(player))
		for k, i := range found.basic[player] {
			found.mixtures[player][i] = max(weights[k].High, 0)
		}
	}
	return found
}

// preciseGains returns those of some rows and columns, or nil if the context ends first.
func (s *search) preciseGains(ctx context.Context, lines [2][]int) [][]kernel.DoubleDouble {
	gains := make([][]kernel.DoubleDouble, len(lines[row]))
	for k, i := range lines[row] {
		if ctx.Err() != nil {
			return nil
		}
		gains[k] = make([]kernel.DoubleDouble, len(lines[column]))
		for l, j := range lines[column] {
			gains[k][l] = s.preciseGain(i, j)
		}
	}
	return gains
}

// preciseGain is the row player's gain in double-double.
func (s *search) preciseGain(i, j int) kernel.DoubleDouble {
	gain := kernel.DoubleDouble{High: s.roundedGain(row, i, j)}
	if !s.A.HasExact() {
		return gain
	}
	if exact := s.gain(row, i, j); max(exact.Num().BitLen(), exact.Denom().BitLen()) <= 53 {
		numerator, denominator := float64(exact.Num().Int64()), float64(exact.Denom().Int64())
		gain.Low = math.FMA(-gain.High, denominator, numerator) / denominator
	} else {
		rest := new(big.Float).SetPrec(128).SetRat(exact)
		gain.Low, _ = rest.Sub(rest, big.NewFloat(gain.High)).Float64()
	}
	return gain
}

// unit returns an ordinary difference between the payoffs of the first played lines: the median of those that are not 0.
func (s *search) unit(played [2][]int) float64 {
	var differences []float64
	corner := s.roundedGain(row, played[row][0], played[column][0])
	for player := range played {
		for j := range s.strategies(1 - player) {
			if d := math.Abs(s.roundedGain(player, played[player][0], j) - corner); d > 0 {
				differences = append(differences, d)
			}
		}
	}
	if differences == nil {
		return 0
	}
	slices.Sort(differences)
	return differences[len(differences)/2]
}

// without returns the strategies that are not among some others.
func without(strategies, others []int) []int {
	excluded := make(map[int]bool, len(others))
	for _, i := range others {
		excluded[i] = true
	}
	return slices.DeleteFunc(slices.Clone(strategies), func(i int) bool { return excluded[i] })
}
