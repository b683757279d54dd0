// Package rational solves matrix games in exact arithmetic, from a guess.
//
// The lines that the guess plays make a subgame and a basis of it. The basis
// is solved by p-adic lifting. If it is not an equilibrium, the simplex method
// finds a better one in double-double and, failing that, in exact arithmetic. Any
// line outside the subgame that beats the answer joins it.
// A good guess needs no repair, and any guess gives a right answer.
package rational

import (
	"context"
	"fmt"
	"math/big"
)

// maxEntries limits the subgame that is held as big numbers.
const maxEntries = 3000 * 3000

// A Matrix has finite entries, each known in full and as its nearest float64. Solve needs only 11 digits of that.
type Matrix interface {
	Dims() (rows, columns int)
	At(i, j int) float64
	Exact(i, j int) *big.Rat
	HasExact() bool // false if Exact is only the value of At
}

// A Problem is the linear program max over x, min over y of Sign·xᵀAy, where x and y are mixtures.
type Problem struct {
	A    Matrix
	Sign float64 // 1 or −1
}

// A Pair is a weight for every row, and one for every column.
type Pair = struct{ Row, Column []float64 }

// A Solution is an equilibrium whose gap is exactly 0.
type Solution struct {
	Value       *big.Rat
	Row, Column []*big.Rat
}

// Rounded returns the strategies, rounded to float64.
func (s *Solution) Rounded() Pair {
	return Pair{Row: rounded(s.Row), Column: rounded(s.Column)}
}

// rounded returns the nearest float64s.
func rounded(exact []*big.Rat) []float64 {
	x := make([]float64, len(exact))
	for i, r := range exact {
		x[i], _ = r.Float64()
	}
	return x
}

// Solve returns an equilibrium of g. If the context ends first, Solve returns its error.
func Solve(ctx context.Context, g Problem, guess Pair) (*Solution, error) {
	s := &search{Problem: g}
	if _, err := s.run(ctx, guess); err != nil {
		return nil, err
	}
	return s.solution(ctx)
}

// A search is a problem and the subgame of it that is being solved.
type search struct {
	Problem
	members [2][]int // the strategy behind each line of the subgame, from line 1 on
	basis   basis
	points  [2]*fractions // each player's variables at the basis
}

// run makes the points an equilibrium of the whole game, and returns the outsiders that tie there.
func (s *search) run(ctx context.Context, guess Pair) (tied [2][]int, err error) {
	const mostRebases = 20
	played := [2][]int{s.distinct(ctx, row, heaviest(guess.Row)), s.distinct(ctx, column, heaviest(guess.Column))}
	err = s.begin(ctx, played, [2][]float64{guess.Row, guess.Column})
	for round, exactly := 0, false; err == nil; round++ {
		if err = s.locate(ctx); err == nil && exactly {
			s.points, err = s.basis.optimise(ctx, s.points)
		}
		var better [2][]int
		optimal := err == nil && s.basis.mostNegative(s.points[row]) < 0 && s.basis.mostNegative(s.points[column]) < 0
		for player := 0; player < 2 && optimal && err == nil; player++ {
			better[1-player], tied[1-player], err = s.replies(ctx, player)
		}
		switch {
		case err != nil || optimal && len(better[row])+len(better[column]) == 0:
			return tied, err
		case exactly:
			err = s.widen(ctx, better)
		default:
			if exactly, err = s.rebase(ctx, played, better); err == nil {
				exactly, played = exactly || !optimal && round > 0 || round == mostRebases, s.basic()
			}
		}
	}
	return tied, err
}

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
	return [2][]int{indices(s.strategies(row)), indices(s.strategies(column))}
}

// outsiders returns a player's strategies that are not in the subgame.
func (s *search) outsiders(player int) []int {
	return without(indices(s.strategies(player)), s.members[player])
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
