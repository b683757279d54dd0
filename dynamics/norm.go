package dynamics

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/lanczos"
	"github.com/saddle/saddle/players"
)

// operatorNorm bounds uᵀAv over the moves u and v of length 1 that the two
// players can make. entries is nil if the entries are not stored.
func operatorNorm(ctx context.Context, a games.Operator, entries *games.Range, row, column metric) (float64, error) {
	switch {
	case entries == nil, row.norm == players.L2 && column.norm == players.L2:
		return spectralNorm(ctx, a, row, column) // no move is longer in L2 than in L1
	case row.norm != column.norm:
		return longestLine(a.(games.Matrix), entries.Magnitude(), row.norm == players.L1), nil
	case row.mixes || column.mixes:
		return (entries.Most - entries.Least) / 2, nil
	}
	return entries.Magnitude(), nil
}

// longestLine returns the greatest Euclidean length of a row of a, or else of a column.
func longestLine(a games.Matrix, magnitude float64, rows bool) float64 {
	if magnitude == 0 {
		return 0
	}
	m, n := a.Dims()
	squares := make([]float64, max(m, n))
	for i := range m {
		for line, v := range games.Entries(a, i) {
			if rows {
				line = i
			}
			squares[line] += (v / magnitude) * (v / magnitude)
		}
	}
	_, most := kernel.Extremes(squares)
	return magnitude * math.Sqrt(most)
}

// The Lanczos method comes up to the largest singular value from below. After
// this many steps from a random start, it is within this margin of it, whatever
// the spectrum, for all but a vanishing share of starts.
const (
	lanczosSteps  = 64
	lanczosMargin = 1.02
)

// spectralNorm bounds the largest singular value of a, between the directions
// in which the players can move.
func spectralNorm(ctx context.Context, a games.Operator, row, column metric) (float64, error) {
	m, n := a.Dims()
	left := lanczos.Side{Dim: m, Multiply: a.MulVec, Confine: row.flatten}
	right := lanczos.Side{Dim: n, Multiply: a.MulVecTrans, Confine: column.flatten}
	bidiagonal, exhausted, err := lanczos.Bidiagonalize(ctx, left, right, lanczosSteps)
	if err != nil {
		return 0, err
	}
	margin := lanczosMargin
	if exhausted {
		margin = 1
	}
	var svd mat.SVD
	if !svd.Factorize(bidiagonal, mat.SVDNone) {
		return 2 * margin * mat.Max(bidiagonal), nil // no row or column has more than two entries
	}
	return margin * svd.Values(nil)[0], nil
}
