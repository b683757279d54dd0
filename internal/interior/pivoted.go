package interior

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/saddle/saddle/internal/kernel"
)

// mostPivoted is the most nodes that a pivotedFactor takes: a second or two a factorisation.
const mostPivoted = 2000

// A pivotedFactor is a dense LU of Newton's matrix, with partial pivoting.
//
// Pivots on the diagonal square the condition of the payoffs in play, and so fail where that
// passes 1e8, as it does if they are nearly of low rank. This does not, at many times the cost.
// A dense block still eliminates the long nodes that are pressed hardest against their bounds.
type pivotedFactor struct {
	lu     blas64.General // of the kept nodes, and then all that are not long
	swaps  []int
	scales []float64 // of the rows and columns, which keep every entry within about 1
	work   []float64
	long   []int // the long nodes, the kept ones first
	kept   int
}

// pivot turns to a pivotedFactor, and reports whether the system is small enough for that.
func (k *system) pivot() bool {
	f, n := new(pivotedFactor), k.lower.Rows
	if d := k.dense; d != nil {
		n -= d.long
		const forTies = 200 // without ties, no more long nodes are in play than the block is wide
		f.kept = min(d.long, max(d.width, min(2*d.width+forTies, mostPivoted-n)))
		n += f.kept
		f.long = make([]int, d.long)
	}
	if n > mostPivoted {
		return false
	}
	f.lu, f.swaps = blas64.General{Rows: n, Cols: n, Stride: n, Data: make([]float64, n*n)}, make([]int, n)
	carve(n, &f.scales, &f.work)
	k.pivoted = f
	return true
}

// factorize factors k, whose diagonal is in place. A node's unit is its force over its size.
func (f *pivotedFactor) factorize(ctx context.Context, k *system, diagonal, units []float64) error {
	n, rest := f.lu.Rows, &k.lower
	clear(f.lu.Data)
	add := func(i, j int, value float64) {
		f.lu.Data[i*n+j] += value
		f.lu.Data[j*n+i] = f.lu.Data[i*n+j]
	}
	if d := k.dense; d != nil {
		for i := range f.long {
			f.long[i] = i
		}
		slices.SortFunc(f.long, func(i, j int) int { return cmp.Compare(diagonal[i]/units[i], diagonal[j]/units[j]) })
		if err := d.eliminate(ctx, &k.lower, diagonal, f.long[:f.kept]); err != nil {
			return err
		}
		alongLong, alongWidth := d.strides()
		for place, i := range f.long[:f.kept] {
			_, own := k.lower.Row(i)
			add(place, place, kernel.Sum(own))
			for c := range d.width {
				add(place, f.kept+c, d.b.Data[i*alongLong+c*alongWidth])
			}
			f.scales[place] = units[i]
		}
		rest = &d.reduced
	}
	for i := range rest.Rows {
		columns, values := rest.Row(i)
		for e, j := range columns {
			add(f.kept+i, f.kept+int(j), values[e])
		}
	}
	copy(f.scales[f.kept:], units[len(f.long):])
	for i, unit := range f.scales {
		f.scales[i] = 1 / math.Sqrt(math.Abs(f.lu.Data[i*n+i])+unit)
	}
	for i, scale := range f.scales {
		row := f.lu.Data[i*n:][:n]
		kernel.Affine(row, scale, row, 0)
		kernel.Multiply(row, row, f.scales)
	}
	if !lapack64.Getrf(f.lu, f.swaps) {
		return ErrStalled
	}
	return nil
}

// solve overwrites a right-hand side with its solution. d may be nil.
func (f *pivotedFactor) solve(v []float64, d *denseBlock) {
	for place, i := range f.long[:f.kept] {
		f.work[place] = v[i]
	}
	if d == nil {
		f.solveRest(v)
		return
	}
	d.solve(v, f.solveRest)
	for place, i := range f.long[:f.kept] {
		v[i] = f.work[place]
	}
}

// solveRest solves for the nodes that are not long, and for the kept ones, which are in f.work.
func (f *pivotedFactor) solveRest(rest []float64) {
	v := f.work
	copy(v[f.kept:], rest)
	kernel.Multiply(v, v, f.scales)
	for i, j := range f.swaps {
		v[i], v[j] = v[j], v[i]
	}
	x := blas64.Vector{N: len(v), Inc: 1, Data: v}
	blas64.Trsv(blas.NoTrans, blas64.Triangular{N: x.N, Stride: x.N, Data: f.lu.Data, Uplo: blas.Lower, Diag: blas.Unit}, x)
	blas64.Trsv(blas.NoTrans, blas64.Triangular{N: x.N, Stride: x.N, Data: f.lu.Data, Uplo: blas.Upper, Diag: blas.NonUnit}, x)
	kernel.Multiply(v, v, f.scales)
	copy(rest, v[f.kept:])
}
