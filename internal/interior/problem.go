package interior

import (
	"errors"

	"github.com/saddle/saddle/internal/kernel"
)

// A Problem is max over x, min over y of xᵀAy + X.Linear·x + Y.Linear·y −
// cost(x) + cost(y). The solver keeps its slices and never changes them.
// Their shapes must agree.
type Problem struct {
	Dense  kernel.Dense   // A, unless Sparse is set
	Sparse *kernel.Sparse // A, with the columns of each row in order
	X, Y   Side
}

// A Side is what one player chooses from. Every field may be left out.
type Side struct {
	Linear []float64

	// Quadratic is Q in the cost ½uᵀQu, positive semidefinite, with the columns
	// of each row in order. Only its lower triangle is read.
	Quadratic *kernel.Sparse

	// Entropy is τ in the cost τ·Σ u·log u. It needs lower bounds of at least 0.
	Entropy float64

	// Lower and Upper bound each coordinate: ±Inf is no bound, and equal ones fix it.
	Lower, Upper []float64

	// Rows is M in RowLower ≤ Mu ≤ RowUpper, with the columns of each row in
	// order. Rows may depend on each other.
	Rows               *kernel.Sparse
	RowLower, RowUpper []float64

	// Ball takes the place of Lower, Upper and Start.
	Ball *Ball

	// Start is a point strictly within the bounds, which should meet the rows.
	// The nearer to the set's analytic centre, the fewer the steps.
	Start []float64

	pools int // how many of the last coordinates are sums, which as many of the last rows define
}

// A Ball is the points within a positive Radius of Center.
type Ball struct {
	Center []float64
	Radius float64
	L1     bool // whether distance is the sum of absolute values, and not Euclidean
}

// Limits say what a problem may cost. A zero is no limit.
type Limits struct {
	Nanoseconds float64 // of one step, as StepCost models it
	Bytes       float64
}

var (
	// ErrTooLarge is New's answer to a problem past its Limits.
	ErrTooLarge = errors.New("interior: a step would take too much time or memory")
	// ErrStalled is Step's answer when it can gain no more: rounding has the upper hand, or there is no saddle point.
	ErrStalled = errors.New("interior: no more progress")
)

func (p *Problem) shape() (rows, cols int) {
	if p.Sparse != nil {
		return p.Sparse.Rows, p.Sparse.Cols
	}
	return p.Dense.Rows, p.Dense.Cols
}

// entry returns v[i], or the default of a slice that was left out.
func entry(v []float64, i int, otherwise float64) float64 {
	if v == nil {
		return otherwise
	}
	return v[i]
}
