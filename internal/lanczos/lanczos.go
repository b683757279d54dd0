// Package lanczos finds the largest singular values of a matrix from its products, by Golub–Kahan bidiagonalisation.
package lanczos

import (
	"context"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/internal/kernel"
)

// A Side is the left or the right singular vectors of a matrix A.
type Side struct {
	Dim      int
	Multiply func(dst, v []float64) // by A for the left side, and by Aᵀ for the right
	Confine  func(v []float64)      // projects each new vector on the directions that count
}

// Bidiagonalize returns UᵀAV for up to that many left vectors and one more on the right. Its singular
// values come up to those of A from below. exhausted says that it has them all, to rounding.
func Bidiagonalize(ctx context.Context, left, right Side, steps int) (b *mat.Dense, exhausted bool, err error) {
	type side struct {
		Side
		unit, next []float64
	}
	from := &side{right, make([]float64, right.Dim), make([]float64, right.Dim)}
	to := &side{left, make([]float64, left.Dim), make([]float64, left.Dim)}
	random := rand.New(rand.NewPCG(1, 1))
	for j := range from.unit {
		from.unit[j] = random.NormFloat64()
	}
	from.Confine(from.unit)
	if length := kernel.Norm(from.unit); length > 0 {
		kernel.Affine(from.unit, 1/length, from.unit, 0)
	}

	b = mat.NewDense(steps, steps+1, nil)
	var length, longest float64
	for k := range 2 * steps {
		if err := ctx.Err(); err != nil {
			return nil, false, err
		}
		to.Multiply(to.next, from.unit)
		kernel.Axpby(to.next, 1, to.next, -length, to.unit)
		to.Confine(to.next)
		length = kernel.Norm(to.next)
		longest = max(longest, length)
		if !(length > max(1e-10*longest, 0x1p-1022)) {
			return b.Slice(0, k/2+1, 0, k/2+2).(*mat.Dense), true, nil
		}
		b.Set(k/2, (k+1)/2, length)
		kernel.Affine(to.unit, 1/length, to.next, 0)
		from, to = to, from
	}
	return b, false, nil
}

// Directions returns about the count largest singular values of A, with their left and right vectors as
// rows, from that many steps. It returns none if A has fewer directions than steps, or ctx ends.
func Directions(ctx context.Context, left, right Side, count, steps int) (sigma []float64, u, v kernel.Dense) {
	lefts, rights := keepVectors(&left, steps), keepVectors(&right, steps+1)
	b, exhausted, err := Bidiagonalize(ctx, left, right, steps)
	var svd mat.SVD
	if err != nil || exhausted || !svd.Factorize(b, mat.SVDThin) {
		return nil, u, v
	}
	var ofLefts, ofRights mat.Dense
	svd.UTo(&ofLefts)
	svd.VTo(&ofRights)
	return svd.Values(nil)[:count], combine(lefts, &ofLefts, count), combine(rights, &ofRights, count)
}

// keepVectors has s make each new vector orthogonal to those before, as rounding
// would soon keep it from being, and returns the matrix that collects them.
func keepVectors(s *Side, most int) kernel.Dense {
	basis, along, confine, count := kernel.NewDense(most, s.Dim), make([]float64, most), s.Confine, 0
	s.Confine = func(v []float64) {
		confine(v)
		earlier := basis.Slice(0, count, 0, s.Dim)
		earlier.ProductsOnOneCore(along[:count], nil, nil, v)
		kernel.Affine(along, -1, along, 0)
		earlier.AddRows(v, along[:count])
		kernel.Affine(basis.Row(count), 1/kernel.Norm(v), v, 0)
		count++
	}
	return basis
}

// combine returns, as rows, the combinations of basis that the first count columns of weights give.
func combine(basis kernel.Dense, weights *mat.Dense, count int) kernel.Dense {
	vectors := kernel.NewDense(count, basis.Cols)
	for k := range count {
		basis.AddRows(vectors.Row(k), mat.Col(nil, k, weights))
	}
	return vectors
}
