package interior

import (
	"context"
	"errors"
	"math"

	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/ldl"
)

// pinned is a diagonal so great that its node stays where it is.
const pinned = 1e200

// A system is Newton's matrix: K, which couples the nodes, and a diagonal. With
// the signs it is quasi-definite, so it has an LDLᵀ in any order.
type system struct {
	lower  kernel.Sparse // K's lower triangle, but for a dense A. Each row ends with a place for the diagonal
	signs  []float64     // of the diagonal
	dense  *denseBlock   // nil if A is sparse
	factor *ldl.Factor   // of lower, or of what the dense block leaves of it

	pivoted *pivotedFactor // takes the place of factor, unless it is nil

	pivotSigns     []int8
	factorizations int
}

// analyze assembles K and plans its factorisation. A sparse A has the second side's rows.
func (k *system) analyze(ctx context.Context, sides [2]*side, a *kernel.Sparse, limits Limits) error {
	nodes, entries := sides[1].end, sides[0].entries()+sides[1].entries()
	if a != nil {
		entries += len(a.Values)
	}
	k.lower = kernel.Sparse{
		Rows: nodes, Cols: nodes, Starts: kernel.Make[int](1, nodes+1),
		Columns: kernel.Make[int32](0, entries), Values: kernel.Make[float64](0, entries),
	}
	sides[0].assemble(&k.lower, nil)
	sides[1].assemble(&k.lower, a)

	pattern, skipped := &k.lower, 0
	if k.dense != nil {
		pattern, skipped = k.dense.plan(&k.lower), sides[0].slacks
	}
	k.signs, k.pivotSigns = kernel.Zeros[float64](nodes), make([]int8, nodes-skipped)
	deferred := make([]bool, nodes-skipped)
	for _, p := range sides {
		for i := p.first; i < p.end; i++ {
			k.signs[i] = p.sign
			if i >= p.multipliers {
				k.signs[i] = -p.sign
			}
			if i >= skipped {
				k.pivotSigns[i-skipped] = int8(k.signs[i])
				deferred[i-skipped] = i >= p.multipliers && i >= k.dense.reach() || p.isFree(i) && k.dense == nil
			}
		}
	}
	var err error
	k.factor, err = ldl.Analyze(ctx, pattern, ldl.Options{
		MaxFlops: limits.Nanoseconds * mostFlopsPerNanosecond, MaxBytes: int(min(limits.Bytes, math.MaxInt/2)), Deferred: deferred,
	})
	if errors.Is(err, ldl.ErrTooLarge) {
		return ErrTooLarge
	}
	return err
}

// factorize factors K with the diagonal signs∘diagonal. Only pivoting needs the units.
func (k *system) factorize(ctx context.Context, diagonal, units []float64) error {
	k.factorizations++
	values := k.lower.Values
	for i, end := range k.lower.Starts[1:] {
		values[end-1] = k.signs[i] * diagonal[i]
	}
	if k.pivoted != nil {
		return k.pivoted.factorize(ctx, k, diagonal, units)
	}
	if k.dense != nil {
		if err := k.dense.eliminate(ctx, &k.lower, diagonal, nil); err != nil {
			return err
		}
		values = k.dense.reduced.Values
	}
	err := k.factor.Factorize(ctx, values, k.pivotSigns)
	if errors.Is(err, ldl.ErrNotFinite) {
		return ErrStalled
	}
	return err
}

// solve overwrites a right-hand side with its solution.
func (k *system) solve(v []float64) {
	switch {
	case k.pivoted != nil:
		k.pivoted.solve(v, k.dense)
	case k.dense != nil:
		k.dense.solve(v, k.factor.Solve)
	default:
		k.factor.Solve(v)
	}
}

// multiply sets dst to Kv + q.
func (k *system) multiply(dst, v, q []float64) {
	const longRow = 32
	from := 0
	for i, end := range k.lower.Starts[1:] {
		columns, values := k.lower.Columns[from:end-1], k.lower.Values[from:end-1]
		sum, vi := q[i], v[i]
		if n := len(columns); n >= longRow && int(columns[n-1]-columns[0]) == n-1 { // a run, as in a sum or a dense Q
			run := dst[columns[0]:][:n]
			sum += kernel.Dot(values, v[columns[0]:])
			kernel.Axpby(run, 1, run, vi, values)
		} else {
			for e, j := range columns {
				sum += values[e] * v[j]
				dst[j] += values[e] * vi
			}
		}
		dst[i], from = sum, end
	}
	if k.dense != nil {
		k.dense.addProducts(dst, v)
	}
}

// magnify sets dst to |K|v + |q|.
func (k *system) magnify(dst, v, q []float64) {
	from := 0
	for i, end := range k.lower.Starts[1:] {
		values := k.lower.Values[from : end-1]
		sum, vi := math.Abs(q[i]), v[i]
		for e, j := range k.lower.Columns[from : end-1] {
			value := math.Abs(values[e])
			sum += value * v[j]
			dst[j] += value * vi
		}
		dst[i], from = sum, end
	}
	if k.dense != nil {
		k.dense.addMagnitudes(dst, v)
	}
}
