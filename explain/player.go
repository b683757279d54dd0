package explain

import (
	"cmp"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
)

// A player maximises its gains, which are the payoffs times its sign.
type player struct {
	sign     float64
	payoff   func(i, j int) *big.Rat
	rounded  kernel.Dense // the gains
	sizes    kernel.Dense // their absolute values
	faithful bool         // gains that round to the same are the same

	left     []int
	alibis   []alibi // by strategy
	rival    *player
	isColumn bool
}

// newPlayers returns the row player and the column player of a matrix game.
func newPlayers(g *games.Game) (row, column *player) {
	a, _ := g.Matrix()
	row = newPlayer(a, g.Sign(), a.Exact)
	column = newPlayer(a.T(), -g.Sign(), func(j, i int) *big.Rat { return a.Exact(i, j) })
	row.rival, column.rival, column.isColumn = column, row, true
	row.faithful = isFaithful(a)
	column.faithful = row.faithful
	return row, column
}

func newPlayer(a mat.Matrix, sign float64, payoff func(i, j int) *big.Rat) *player {
	m, n := a.Dims()
	p := &player{sign: sign, payoff: payoff, rounded: kernel.NewDense(m, n), sizes: kernel.NewDense(m, n), alibis: make([]alibi, m), left: indices.All(m)}
	for i := range m {
		kernel.Affine(p.rounded.Row(i), sign, mat.Row(p.rounded.Row(i), i, a), 0)
		kernel.AbsDiff(p.sizes.Row(i), p.rounded.Row(i), 0)
	}
	return p
}

func isFaithful(a games.Matrix) bool {
	if !a.HasExact() {
		return true
	}
	m, n := a.Dims()
	meant := map[float64]*big.Rat{}
	for k := range m * n {
		v, exact := a.At(k/n, k%n), a.Exact(k/n, k%n)
		if before, seen := meant[v]; !seen {
			meant[v] = exact
		} else if before.Cmp(exact) != 0 {
			return false
		}
	}
	return true
}

// gain returns that of strategy i against j, in a number of its own.
func (p *player) gain(i, j int) *big.Rat {
	if p.sign < 0 {
		return new(big.Rat).Neg(p.payoff(i, j))
	}
	return new(big.Rat).Set(p.payoff(i, j))
}

// compare orders the gains of i against j and of k against l.
func (p *player) compare(i, j, k, l int) int {
	if a, b := p.rounded.Row(i)[j], p.rounded.Row(k)[l]; a != b || p.faithful {
		return cmp.Compare(a, b)
	}
	return p.gain(i, j).Cmp(p.gain(k, l))
}

// safest must come before any strategy is removed.
func (p *player) safest() Side {
	worst := make([]int, len(p.left)) // the reply to each strategy
	for i := range worst {
		worst[i] = slices.MinFunc(p.rival.left, func(j, l int) int { return p.compare(i, j, i, l) })
	}
	order := func(i, k int) int { return p.compare(i, worst[i], k, worst[k]) }
	best := slices.MaxFunc(p.left, order)
	return Side{
		Guarantee: new(big.Rat).Set(p.payoff(best, worst[best])),
		Safest:    indices.Where(len(worst), func(i int) bool { return order(i, best) == 0 }),
	}
}
