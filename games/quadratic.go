package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/ldl"
)

// A Quadratic is the cost ½uᵀQu, with Q positive semidefinite.
type Quadratic struct {
	q         *Sparse
	diagonal  []float64 // nil if Q has other entries
	uniform   bool      // Q is a multiple of the identity
	curvature []float64
}

// NewDiagonalQuadratic returns the cost ½Σ d·u².
func NewDiagonalQuadratic(d []float64) (*Quadratic, error) {
	entries := make([]Entry, len(d))
	for i, v := range d {
		entries[i] = Entry{int32(i), int32(i), v}
	}
	q, _ := NewSparse(len(d), len(d), entries)
	return NewQuadratic(context.Background(), q)
}

// NewQuadratic returns the cost ½uᵀQu. It refuses a Q that is not symmetric
// and positive semidefinite, short of what rounding does to a covariance.
// That check takes a factorisation, and if ctx ends first the error wraps ctx.Err().
func NewQuadratic(ctx context.Context, q Matrix) (*Quadratic, error) {
	n, columns := q.Dims()
	if n != columns || n == 0 {
		return nil, fmt.Errorf("the matrix is %d×%d; it must be square", n, columns)
	}
	diagonal := make([]float64, n)
	for i := range n {
		diagonal[i] = q.At(i, i)
		if diagonal[i] < 0 {
			return nil, fmt.Errorf("%w: entry %d of its diagonal is %v", errIndefinite, i+1, diagonal[i])
		}
	}
	entries, err := symmetricEntries(q, diagonal)
	if err != nil {
		return nil, err
	}
	c := &Quadratic{curvature: diagonal}
	c.q, _ = NewSparse(n, n, entries)
	if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Row != e.Column }) {
		c.diagonal, c.uniform = diagonal, slices.Min(diagonal) == slices.Max(diagonal)
		return c, nil
	}
	share, err := c.definiteShare(ctx, diagonal)
	if err != nil {
		return nil, err
	}
	if share < 0 {
		c.curvature = nil
	} else {
		kernel.Affine(c.curvature, share/2, diagonal, 0) // the other half is for the factor's rounding
	}
	return c, nil
}

// symmetricEntries returns the mean of q and its transpose. It refuses an entry that no semidefinite matrix with that diagonal has.
func symmetricEntries(q Matrix, diagonal []float64) ([]Entry, error) {
	entries := make([]Entry, 0, q.Stored())
	for i := range diagonal {
		for j, v := range Entries(q, i) {
			mirror, scale := q.At(j, i), math.Sqrt(diagonal[i])*math.Sqrt(diagonal[j])
			switch {
			case v == 0:
			case !(math.Abs(v) <= MaxPayoff):
				return nil, fmt.Errorf("entry (%d, %d) is %v; it must be a number within ±%g", i+1, j+1, v, MaxPayoff)
			case math.Abs(v-mirror) > 1e-9*max(scale, math.Abs(v)):
				return nil, fmt.Errorf("the matrix is not symmetric: entry (%d, %d) is %v and entry (%d, %d) is %v", i+1, j+1, v, j+1, i+1, mirror)
			case math.Abs(v) > scale*(1+1e-9):
				return nil, fmt.Errorf("%w: entry (%d, %d) is too large for the diagonal", errIndefinite, i+1, j+1)
			case mirror != 0:
				entries = append(entries, Entry{int32(i), int32(j), (v + mirror) / 2})
			}
		}
	}
	return entries, nil
}

var errIndefinite = errors.New("the matrix is not positive semidefinite")

// semidefiniteSlack is the share of its diagonal that Q may lack.
const semidefiniteSlack = 1e-11

// definiteShare returns a share of its diagonal without which Q still has a Cholesky factor.
func (c *Quadratic) definiteShare(ctx context.Context, diagonal []float64) (float64, error) {
	n := len(diagonal)
	lower := kernel.NewSparse(n, c.q.Stored()/2+n)
	for i := range int32(n) {
		columns, values := c.q.Row(int(i))
		left, _ := slices.BinarySearch(columns, i)
		lower.AppendRow(append(columns[:left:left], i), append(values[:left:left], 0))
	}
	factor, err := ldl.Analyze(ctx, lower, ldl.Options{MaxBytes: math.MaxInt32})
	if errors.Is(err, ldl.ErrTooLarge) {
		return 0, errors.New("the matrix is too large to check: its Cholesky factor would take over 2 GiB")
	}
	for _, share := range [...]float64{1e-5, 1e-8, -semidefiniteSlack} {
		for i, d := range diagonal {
			lower.Values[lower.Starts[i+1]-1] = cmp.Or(d, 1) * (1 - share) // a 0 has only zeros in its row
		}
		if err == nil && factor.Factorize(ctx, lower.Values, slices.Repeat([]int8{1}, n)) == nil && factor.Regularized() == 0 {
			return share, nil
		}
	}
	if err := ctx.Err(); err != nil {
		return 0, fmt.Errorf("stopped before the cost was found to be convex: %w", err)
	}
	return 0, fmt.Errorf("%w: it has a negative eigenvalue, so the cost is not convex", errIndefinite)
}

// Matrix returns Q.
func (c *Quadratic) Matrix() *Sparse { return c.q }

// Diagonal returns the diagonal of Q, or nil if Q has other entries.
func (c *Quadratic) Diagonal() []float64 { return c.diagonal }

// Curvature returns a diagonal D, or nil for zeros, such that Q − D is positive semidefinite.
func (c *Quadratic) Curvature() []float64 { return c.curvature }

// Value returns ½uᵀQu.
func (c *Quadratic) Value(u []float64) (cost, size float64) { return c.differentiate(nil, u) }

// Tangent touches at the guess.
func (c *Quadratic) Tangent(t *Tangent, at []float64) {
	cost, size := c.differentiate(t, at)
	t.lift(-cost, size)
}

// differentiate returns the cost of u, and tilts any t by its gradient.
func (c *Quadratic) differentiate(t *Tangent, u []float64) (cost, size float64) {
	var twice kernel.Accumulator
	for i, own := range u {
		columns, values := c.q.Row(i)
		slope := sparseDot(columns, values, u)
		twice.Add(own, slope.Value())
		size += math.Abs(own) * slope.Size()
		if t != nil {
			t.tilt(i, slope.Value(), slope.Size())
		}
	}
	return twice.Value() / 2, size
}

// sparseDot returns Σ values[k]·u[columns[k]]. The columns rise.
func sparseDot(columns []int32, values, u []float64) (sum kernel.Accumulator) {
	if len(values) == len(u) {
		return kernel.AccurateDot(values, u)
	}
	for k, j := range columns {
		sum.Add(values[k], u[j])
	}
	return sum
}

// separates reports whether the cost is least on set at the projection of where it is least at all.
func (c *Quadratic) separates(set Set) bool {
	switch set.(type) {
	case Box, Free:
		return c.diagonal != nil
	}
	return c.uniform
}

// Reply sets dst to the best reply, if that has a closed form.
func (c *Quadratic) Reply(dst, loss []float64, set Set) bool {
	if !c.separates(set) || slices.Min(c.diagonal) == 0 {
		return false
	}
	aim := make([]float64, len(loss))
	for i, d := range c.diagonal {
		aim[i] = -loss[i] / d
	}
	set.Project(dst, aim)
	return true
}

// Prox shrinks and then projects. That serves for a multiple of the identity on any set, and for a diagonal on a box.
func (c *Quadratic) Prox(set Set) Prox {
	if !c.separates(set) {
		return nil
	}
	aim := make([]float64, set.Dim())
	return func(dst, v []float64, step float64) {
		for i, d := range c.diagonal {
			aim[i] = v[i] / (1 + step*d)
		}
		set.Project(dst, aim)
	}
}

// Describe sets the description's Q.
func (c *Quadratic) Describe(d *Description) { d.Quadratic = c.q }

// Validate reports a Q of the wrong size.
func (c *Quadratic) Validate(set Set) error {
	if c == nil || c.q == nil {
		return errors.New("the quadratic cost was not made by NewQuadratic")
	}
	if n, _ := c.q.Dims(); n != set.Dim() {
		return fmt.Errorf("the quadratic cost is %d×%d and the set has %d coordinates", n, n, set.Dim())
	}
	return nil
}
