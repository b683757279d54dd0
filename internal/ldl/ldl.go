// Package ldl factors sparse symmetric quasi-definite matrices as LDLᵀ. Such a
// matrix has a factor in every order (Vanderbei, 1995), so the order is chosen
// once, for sparsity alone, and serves any number of factorisations.
//
// The analysis orders by approximate minimum degree (order.go), groups the
// columns of the elimination tree into supernodes (tree.go), works out where
// every number goes (layout.go) and plans the work (plan.go). The short
// columns at the tree's leaves are then eliminated one by one, and the rest in
// dense panels (factorize.go). Results are the same on any number of cores.
//
// No library serves. Gonum factors only dense and banded matrices, and
// SuiteSparse needs cgo. github.com/go-sparse/sparse (v0.3) has an ordering and
// a scalar LDLᵀ, but dense blocks need supernodes, and zero diagonals an
// ordering that knows of them.
package ldl

import (
	"context"
	"errors"
	"math"
	"sync/atomic"

	"github.com/saddle/saddle/internal/kernel"
)

var (
	// ErrTooLarge says that the factor would pass a limit of the Options.
	ErrTooLarge = errors.New("ldl: the factor is too large")
	// ErrNotFinite says that a pivot was infinite or NaN.
	ErrNotFinite = errors.New("ldl: a pivot is not finite")
)

// Options limit and guide an analysis.
type Options struct {
	MaxFlops float64 // of one factorisation; 0 is no limit
	MaxBytes int     // 0 is no limit

	// Deferred marks the nodes with a zero diagonal, which are not eliminated
	// until a neighbour has given them a pivot. It may be nil.
	Deferred []bool
}

const (
	entriesPerCheck = 1 << 12           // between looks at the limits and the context
	mostBytes       = 8 * math.MaxInt32 // places in the factor are int32
)

func (o Options) allow(flops, bytes float64) bool {
	return (o.MaxFlops <= 0 || flops <= o.MaxFlops) && (o.MaxBytes <= 0 || bytes <= float64(o.MaxBytes)) && bytes <= mostBytes
}

func (o Options) check(ctx context.Context, flops, bytes float64) error {
	if !o.allow(flops, bytes) {
		return ErrTooLarge
	}
	return ctx.Err()
}

// Cost is what a Factor takes. The times come from a fixed model.
type Cost struct {
	Entries        int     // of L, with the diagonal
	Flops          float64 // of one Factorize
	Bytes          int     // that a Factor holds once it has factorised
	FactorizeNanos float64 // on two cores
	SolveNanos     float64
}

// A Factor is the analysis of a pattern, and the factor of its latest values.
// It serves one goroutine at a time.
//
// Columns are numbered in the order of their elimination, and each is a run of
// values that begins with its diagonal. Thin columns hold L, and panels LD.
type Factor struct {
	cost   Cost
	order  []int32 // the node of each column
	places []int32 // in values, of each entry of the matrix
	length int     // of values

	thin    kernel.Thin // the first columns
	panels  []panel     // the other columns
	stages  []stage
	natural []int32 // 0, 1, 2, …

	values   []float64
	inverses []float64 // of the pivots, each of which is its sign until it is found
	work     []float64 // for each column: the size of its pivot's terms, or the solution
	front    []float64 // for each row of a panel

	job         job
	regularized atomic.Int32
	notFinite   atomic.Bool
}

// Analyze prepares to factor the matrices whose lower triangle has the pattern
// of lower. A row's entries may come in any order, repeats add up, and a
// missing diagonal is 0. It returns ErrTooLarge as soon as it sees that a limit
// will be passed, which for a large random graph it judges from a sample.
func Analyze(ctx context.Context, lower *kernel.Sparse, opts Options) (*Factor, error) {
	if err := opts.check(ctx, 0, 8*float64(lower.Starts[lower.Rows])); err != nil {
		return nil, err
	}
	order, err := minimumDegree(ctx, lower, opts)
	if err != nil {
		return nil, err
	}
	t, err := newTree(ctx, lower, order, opts)
	if err != nil {
		return nil, err
	}
	f := &Factor{cost: t.cost}
	if err := f.layOut(ctx, t, opts); err != nil {
		return nil, err
	}
	f.plan()
	if err := opts.check(ctx, f.cost.Flops, float64(f.cost.Bytes)); err != nil {
		return nil, err
	}
	return f, nil
}

// Cost returns what the factor takes.
func (f *Factor) Cost() Cost { return f.cost }

// Regularized returns how many pivots the last Factorize replaced.
func (f *Factor) Regularized() int { return int(f.regularized.Load()) }

func ints(n int) []int32 { return kernel.Zeros[int32](n) }

func filled(n int, value int32) []int32 {
	s := ints(n)
	for i := range s {
		s[i] = value
	}
	return s
}

func rowOf(a *kernel.Sparse, i int32) []int32 { return a.Columns[a.Starts[i]:a.Starts[i+1]] }
