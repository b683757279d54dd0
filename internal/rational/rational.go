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
	"math/big"
)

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
