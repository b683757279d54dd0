package pivot

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestExchangesAgreeWithTheTextbook(t *testing.T) {
	testExchanges(t, new(Tableau[float64]), 1e-9)
	testExchanges(t, new(Tableau[float32]), 1e-2)
}

func testExchanges(t *testing.T, tableau tableau, tolerance float64) {
	const m, n = 23, 31
	rng, want := rand.New(rand.NewPCG(1, 1)), mat.NewDense(m, n, nil)
	tableau.Reset(m, n)
	for i, row := range random(m, n, rng.NormFloat64) {
		tableau.setRow(i, row)
		want.SetRow(i, row)
	}
	row, column := make([]float64, n), make([]float64, m)
	for range 100 {
		r, s := rng.IntN(m), rng.IntN(n)
		p := want.At(r, s)
		if math.Abs(p) < 0.5 {
			continue
		}
		tableau.Row(row, r)
		tableau.Column(column, s)
		tableau.Exchange(r, s, row, column)
		old := mat.DenseCopyOf(want)
		want.Apply(func(i, j int, v float64) float64 {
			switch {
			case i == r && j == s:
				return 1 / p
			case i == r:
				return -v / p
			case j == s:
				return v / p
			}
			return v - old.At(i, s)*old.At(r, j)/p
		}, old)
	}
	for i := range m {
		tableau.Row(row, i)
		for j, got := range row {
			if !(math.Abs(got-want.At(i, j)) < tolerance) {
				t.Fatalf("entry (%d, %d) is %v, want %v", i, j, got, want.At(i, j))
			}
		}
	}
}
