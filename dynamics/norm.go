package dynamics

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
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
// in which the players can move, by Golub–Kahan bidiagonalisation.
func spectralNorm(ctx context.Context, a games.Operator, row, column metric) (float64, error) {
	m, n := a.Dims()
	type side struct {
		metric
		multiply   func(dst, v []float64)
		unit, next []float64
	}
	from := &side{column, a.MulVecTrans, make([]float64, n), make([]float64, n)}
	to := &side{row, a.MulVec, make([]float64, m), make([]float64, m)}
	random := rand.New(rand.NewPCG(1, 1))
	for j := range from.unit {
		from.unit[j] = random.NormFloat64()
	}
	from.flatten(from.unit)
	if length := kernel.Norm(from.unit); length > 0 {
		kernel.Affine(from.unit, 1/length, from.unit, 0)
	}

	bidiagonal := mat.NewDense(lanczosSteps, lanczosSteps+1, nil)
	var length, longest float64
	steps, margin := lanczosSteps, lanczosMargin
	for k := range 2 * lanczosSteps {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		to.multiply(to.next, from.unit)
		kernel.Axpby(to.next, 1, to.next, -length, to.unit)
		to.flatten(to.next)
		length = kernel.Norm(to.next)
		longest = max(longest, length)
		if !(length > max(1e-10*longest, 0x1p-1022)) {
			steps, margin = k/2+1, 1 // every direction has been seen
			break
		}
		bidiagonal.Set(k/2, (k+1)/2, length)
		kernel.Affine(to.unit, 1/length, to.next, 0)
		from, to = to, from
	}
	var svd mat.SVD
	if !svd.Factorize(bidiagonal.Slice(0, steps, 0, steps+1), mat.SVDNone) {
		return 2 * margin * longest, nil // no row or column has more than two entries
	}
	return margin * svd.Values(nil)[0], nil
}
