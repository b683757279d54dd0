package interior

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/saddle/saddle/internal/kernel"
)

// mostPivoted is the most nodes that a pivotedFactor takes: about a second a factorisation.
const mostPivoted = 2000

// A pivotedFactor is the LU, with partial pivoting, of the whole of Newton's matrix.
//
// Pivots on the diagonal square the condition of the payoffs in play, and so fail
// where that passes 1e8, as it does if they are nearly of low rank. This does not, at many times the cost.
type pivotedFactor struct {
	lu     blas64.General
	swaps  []int
	scales []float64 // of the rows and columns, which keep every entry within about 1
}

func newPivotedFactor(nodes int) *pivotedFactor {
	lu := blas64.General{Rows: nodes, Cols: nodes, Stride: nodes, Data: make([]float64, nodes*nodes)}
	return &pivotedFactor{lu: lu, swaps: make([]int, nodes), scales: make([]float64, nodes)}
}

// factorize factors k, whose diagonal is in place. A node's unit is its force over its size.
func (f *pivotedFactor) factorize(k *system, diagonal, units []float64) error {
	for i := range f.scales {
		f.scales[i] = 1 / math.Sqrt(diagonal[i]+units[i])
	}
	clear(f.lu.Data)
	add := func(i, j int, value float64) {
		f.lu.Data[i*f.lu.Stride+j] += f.scales[i] * value * f.scales[j]
		f.lu.Data[j*f.lu.Stride+i] = f.lu.Data[i*f.lu.Stride+j]
	}
	for i := range f.scales {
		columns, values := k.lower.Row(i)
		for e, j := range columns {
			add(i, int(j), values[e])
		}
	}
	if k.dense != nil {
		a, rows, columns := k.dense.placedPayoffs()
		for i := range a.Rows {
			for j, value := range a.Row(i) {
				add(rows+i, columns+j, value)
			}
		}
	}
	if !lapack64.Getrf(f.lu, f.swaps) {
		return ErrStalled
	}
	return nil
}

// solve overwrites a right-hand side with its solution.
func (f *pivotedFactor) solve(v []float64) {
	kernel.Multiply(v, v, f.scales)
	for i, j := range f.swaps {
		v[i], v[j] = v[j], v[i]
	}
	x := blas64.Vector{N: len(v), Inc: 1, Data: v}
	blas64.Trsv(blas.NoTrans, blas64.Triangular{N: x.N, Stride: x.N, Data: f.lu.Data, Uplo: blas.Lower, Diag: blas.Unit}, x)
	blas64.Trsv(blas.NoTrans, blas64.Triangular{N: x.N, Stride: x.N, Data: f.lu.Data, Uplo: blas.Upper, Diag: blas.NonUnit}, x)
	kernel.Multiply(v, v, f.scales)
}
