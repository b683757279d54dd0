package games

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/internal/kernel"
)

// An Operator is a payoff matrix A known by its products, so it need not be stored.
type Operator interface {
	// Dims returns the numbers of rows and columns.
	Dims() (rows, columns int)
	// MulVec sets dst to Ay.
	MulVec(dst, y []float64)
	// MulVecTrans sets dst to Aᵀx.
	MulVecTrans(dst, x []float64)
}

// A FusedOperator computes both products faster than one after the other.
type FusedOperator interface {
	Operator
	// Products sets ay to Ay and atx to Aᵀx.
	Products(ay, atx, x, y []float64)
}

// An AbsOperator can also multiply by the absolute values of its entries, or by a fair bound on them.
// Play on two treeplexes fits its steps to those, and must otherwise guess them.
type AbsOperator interface {
	Operator
	// MulVecAbs sets dst to |A|y.
	MulVecAbs(dst, y []float64)
	// MulVecTransAbs sets dst to |A|ᵀx.
	MulVecTransAbs(dst, x []float64)
}

// A Stored operator can give its entries: it is a Matrix or a *Tree.
type Stored interface {
	Operator
	// Stored returns the number of terms in a product.
	Stored() int
	// Entries returns the operator as a matrix, which may take a pass over it.
	Entries() Matrix
}

// Entries returns d.
func (d *Dense) Entries() Matrix { return d }

// Entries returns s.
func (s *Sparse) Entries() Matrix { return s }

// A Matrix is an Operator whose entries are stored: a *Dense or a *Sparse.
type Matrix interface {
	Operator
	mat.Matrix
	// Row returns the stored entries of row i, which the caller must not change.
	// A Dense gives no columns and a value for each; a Sparse gives rising
	// columns. Entries walks either kind.
	Row(i int) (columns []int32, values []float64)
	// Stored returns the number of stored entries.
	Stored() int

	// Exact returns entry (i, j) in full, which the caller must not change: as
	// WithExact gave it or else the float64's own value, in which 0.1 is not quite 1/10.
	Exact(i, j int) *big.Rat
	// HasExact reports whether the matrix was given exact entries.
	HasExact() bool
	// WithExact returns a matrix that shares the float64s, which must be the
	// nearest to the given entries. With nil, they stand for themselves again.
	WithExact(entry func(i, j int) *big.Rat) Matrix

	isMatrix() // the proofs rely on how these two store their entries
}

func (*Dense) isMatrix()  {}
func (*Sparse) isMatrix() {}

// Entries yields the column and the value of each entry that a stores in row i, from left to right.
func Entries(a Matrix, i int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		columns, values := a.Row(i)
		for j, v := range values {
			if columns != nil {
				j = int(columns[j])
			}
			if !yield(j, v) {
				return
			}
		}
	}
}

// CheckProducts multiplies a by a fixed noisy vector on each side. It reports
// products that cannot be those of one matrix, since no bound on them would hold.
func CheckProducts(a Operator) error {
	m, n := a.Dims()
	noise := kernel.Noise(make([]float64, m+n))
	x, y := noise[:m:m], noise[m:]
	p := newProfile(m, n)
	kernel.Affine(p.Row, 0, x, math.NaN())
	kernel.Affine(p.Column, 0, y, math.NaN())
	a.MulVec(p.Row, y)
	a.MulVecTrans(p.Column, x)
	byRows, byColumns := kernel.AccurateDot(x, p.Row), kernel.AccurateDot(y, p.Column)
	const sloppiest = 1e-5 // products in float32 pass
	switch off := math.Abs(byRows.Value() - byColumns.Value()); {
	case !(off <= math.MaxFloat64):
		return errors.New("a product with the payoffs is not finite: MulVec and MulVecTrans must set all of dst, not add to it")
	case off > sloppiest*(byRows.Size()/math.Sqrt(float64(m))+byColumns.Size()/math.Sqrt(float64(n))):
		return fmt.Errorf("MulVecTrans is not the transpose of MulVec: they give one payoff as %.6g and %.6g", byColumns.Value(), byRows.Value())
	}
	return nil
}
