package interior

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/saddle/saddle/internal/kernel"
)

// The same payoffs stored dense are never pooled.
func TestPoolingEqualLinesKeepsTheAnswer(t *testing.T) {
	const m, n, kinds = 60, 50, 6
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 1))
		player := func(dim int) Side {
			s := Side{Lower: make([]float64, dim), Upper: slices.Repeat([]float64{0.3}, dim), Rows: kernel.NewSparse(dim, 0), RowLower: []float64{1}, RowUpper: []float64{1 + float64(r.IntN(2))}}
			var all []int32
			for i := range dim {
				all, s.Linear = append(all, int32(i)), append(s.Linear, r.NormFloat64()/4)
			}
			s.Rows.AppendRow(all, kernel.Ones(dim))
			return s
		}
		dense, small := Problem{Dense: kernel.NewDense(m, n), X: player(m), Y: player(n)}, kernel.Noise(make([]float64, m*kinds))
		for i := range m {
			for j := range n {
				dense.Dense.Row(i)[j] = small[i%[]int{kinds, m}[seed%2]*kinds+j%kinds]
			}
		}
		sparse := dense
		if sparse.Sparse = compress(dense.Dense, m*n); len(sparse.pooled().Sparse.Values) > m*kinds {
			t.Errorf("seed %d: %d entries are left", seed, len(sparse.pooled().Sparse.Values))
		}
		var answers [2][]float64
		for k, p := range [...]Problem{dense, sparse} {
			s, err := New(t.Context(), p, Limits{})
			for answers[k] = make([]float64, m+n+2); err == nil && s.Gap() > 1e-11; {
				err = s.Step(t.Context())
			}
			s.Point(answers[k][:m], answers[k][m:m+n])
			s.Prices(answers[k][m+n:m+n+1], answers[k][m+n+1:])
		}
		if !slices.EqualFunc(answers[0], answers[1], func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
			t.Errorf("seed %d: got %v; want %v", seed, answers[1], answers[0])
		}
	}
}
