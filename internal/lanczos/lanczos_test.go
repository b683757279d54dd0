package lanczos

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/internal/kernel"
)

func sidesOf(a *mat.Dense) (left, right Side) {
	side := func(a mat.Matrix) Side {
		m, n := a.Dims()
		return Side{m, func(dst, v []float64) { mat.NewVecDense(m, dst).MulVec(a, mat.NewVecDense(n, v)) }, func([]float64) {}}
	}
	return side(a), side(a.T())
}

func TestDirectionsAgreeWithTheFullDecomposition(t *testing.T) {
	const m, n, count = 60, 80, 4
	a := mat.NewDense(m, n, kernel.Noise(make([]float64, m*n)))
	a.Apply(func(i, _ int, v float64) float64 { return v / float64(1+i) }, a)
	var svd mat.SVD
	svd.Factorize(a, mat.SVDNone)
	left, right := sidesOf(a)
	sigma, u, v := Directions(t.Context(), left, right, count, 20)
	image := make([]float64, m)
	for k, want := range svd.Values(nil)[:count] {
		left.Multiply(image, v.Row(k))
		kernel.Axpby(image, 1, image, -want, u.Row(k))
		if !(math.Abs(sigma[k]-want)+kernel.Norm(image)+math.Abs(kernel.Norm(u.Row(k))-1) < 1e-9) {
			t.Errorf("direction %d has %v for %v, and misses by %v", k, sigma[k], want, kernel.Norm(image))
		}
	}
}

func TestAMatrixOfLowRankHasNoDirections(t *testing.T) {
	left, right := sidesOf(mat.NewDense(3, 3, []float64{1, 2, 3, 2, 4, 6, 3, 6, 9}))
	if sigma, _, _ := Directions(t.Context(), left, right, 2, 3); sigma != nil {
		t.Errorf("it gave %v", sigma)
	}
}
