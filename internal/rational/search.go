package rational

import (
	"context"
	"fmt"
	"math/big"

	"github.com/saddle/saddle/internal/indices"
)

// maxEntries limits the subgame that is held as big numbers.
const maxEntries = 3000 * 3000

// A search is a problem and the subgame of it that is being solved.
type search struct {
	Problem
	members [2][]int // the strategy behind each line of the subgame, from line 1 on
	basis   basis
	points  [2]*fractions // each player's variables at the basis
}

// run makes the points an equilibrium of the whole game, and returns the outsiders that tie there.
// It repairs the basis in double-double for as long as that helps, and then by exact pivots.
func (s *search) run(ctx context.Context, guess Pair) (tied [2][]int, err error) {
	const mostRebases = 20
	played := [2][]int{s.distinct(ctx, row, heaviest(guess.Row)), s.distinct(ctx, column, heaviest(guess.Column))}
	if err := s.begin(ctx, played, [2][]float64{guess.Row, guess.Column}); err != nil {
		return tied, err
	}
	for round := 0; ; round++ {
		if err := s.locate(ctx); err != nil {
			return tied, err
		}
		var better [2][]int
		optimal := s.basis.mostNegative(s.points[row]) < 0 && s.basis.mostNegative(s.points[column]) < 0
		if optimal {
			if better, tied, err = s.challengers(ctx); err != nil || isEmpty(better) {
				return tied, err
			}
		}
		exhausted, err := s.rebase(ctx, played, better)
		if err != nil {
			return tied, err
		}
		if exhausted || !optimal && round > 0 || round == mostRebases {
			return s.runExactly(ctx)
		}
		played = s.basic()
	}
}

// runExactly is run by exact pivots alone.
func (s *search) runExactly(ctx context.Context) (tied [2][]int, err error) {
	for {
		if err := s.locate(ctx); err != nil {
			return tied, err
		}
		if s.points, err = s.basis.optimise(ctx, s.points); err != nil {
			return tied, err
		}
		better, tied, err := s.challengers(ctx)
		if err != nil || isEmpty(better) {
			return tied, err
		}
		if err := s.widen(ctx, better); err != nil {
			return tied, err
		}
	}
}

func isEmpty(strategies [2][]int) bool { return len(strategies[row])+len(strategies[column]) == 0 }

// locate sets the points.
func (s *search) locate(ctx context.Context) (err error) {
	s.points, err = both(func(player int) (*fractions, error) { return s.basis.point(ctx, player) })
	return err
}

// gain returns the row player's gain where strategy i of a player meets strategy j of its rival.
func (s *search) gain(player, i, j int) *big.Rat {
	if player == column {
		i, j = j, i
	}
	payoff := s.A.Exact(i, j)
	if s.Sign < 0 {
		return new(big.Rat).Neg(payoff)
	}
	return payoff
}

// roundedGain is gain in float64.
func (s *search) roundedGain(player, i, j int) float64 {
	if player == column {
		i, j = j, i
	}
	return s.Sign * s.A.At(i, j)
}

// strategies returns how many a player has in the whole game.
func (s *search) strategies(player int) int {
	m, n := s.A.Dims()
	return [2]int{m, n}[player]
}

// all returns every strategy of both players.
func (s *search) all() [2][]int {
	return [2][]int{indices.All(s.strategies(row)), indices.All(s.strategies(column))}
}

// outsiders returns a player's strategies that are not in the subgame.
func (s *search) outsiders(player int) []int {
	return without(indices.All(s.strategies(player)), s.members[player])
}

// basic returns the strategies in the basis.
func (s *search) basic() (strategies [2][]int) {
	for player, lines := range s.basis.lines {
		for _, line := range lines {
			if line > 0 {
				strategies[player] = append(strategies[player], s.members[player][line-1])
			}
		}
	}
	return strategies
}

// widen adds strategies to the subgame, and keeps the basis.
func (s *search) widen(ctx context.Context, strategies [2][]int) error {
	if err := s.admit(ctx, strategies); err != nil {
		return err
	}
	return s.basis.toggle(ctx) // the entries have a new scale
}

// admit adds strategies to the subgame.
func (s *search) admit(ctx context.Context, strategies [2][]int) error {
	for player := range s.members {
		s.members[player] = append(s.members[player], strategies[player]...)
	}
	m, n := len(s.members[row]), len(s.members[column])
	if m > maxEntries/n {
		return fmt.Errorf("%d rows and %d columns are in play; exact arithmetic is limited to %d of their payoffs", m, n, maxEntries)
	}
	zero := new(big.Rat)
	entries, err := overOne(ctx, (m+1)*(n+1), func(k int) *big.Rat {
		if i, j := k/(n+1), k%(n+1); i > 0 && j > 0 {
			return s.gain(row, s.members[row][i-1], s.members[column][j-1])
		}
		return zero
	})
	if err != nil {
		return err
	}
	g := &subgame{[2]int{m + 1, n + 1}, entries}
	for player, size := range g.size {
		for i := 1; i < size; i++ {
			g.at(player, i, 0).SetInt64(1)
		}
	}
	s.basis.subgame = g
	return nil
}

// value returns the row player's gain at a player's point.
func (s *search) value(player int) (numerator, denominator *big.Int) {
	point := s.points[player]
	return new(big.Int).Neg(&point.numerators[s.basis.label(player, 0)]), new(big.Int).Mul(point.denominator, s.basis.entries.denominator)
}

func (s *search) solution(ctx context.Context) (*Solution, error) {
	mixtures, err := both(func(player int) ([]*big.Rat, error) { // lowest terms can take longer than all else
		point, x := s.points[player], make([]*big.Rat, s.strategies(player))
		for i := range x {
			x[i] = new(big.Rat)
		}
		for k, i := range s.members[player] {
			if ctx.Err() == nil {
				x[i].SetFrac(&point.numerators[s.basis.label(player, k+1)], point.denominator)
			}
		}
		return x, ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	value := new(big.Rat).SetFrac(s.value(row))
	if s.Sign < 0 {
		value.Neg(value)
	}
	return &Solution{value, mixtures[row], mixtures[column]}, nil
}
