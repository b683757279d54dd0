package games

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/internal/kernel"
)

// Sparse is a payoff matrix that is 0 outside its stored entries.
type Sparse struct {
	byRow, byColumn kernel.Sparse
	exact           exactEntries
}

// An Entry is one payoff of a sparse matrix. Rows and columns count from 0.
type Entry struct {
	Row, Column int32
	Value       float64
}

// NewSparse returns the matrix with the given entries, in any order. Entries
// in the same place add up.
func NewSparse(rows, columns int, entries []Entry) (*Sparse, error) {
	if min(rows, columns) < 0 || max(rows, columns) > math.MaxInt32 {
		return nil, fmt.Errorf("a sparse matrix cannot be %d×%d", rows, columns)
	}
	starts := make([]int, rows+1)
	for _, e := range entries {
		if e.Row < 0 || int(e.Row) >= rows {
			return nil, fmt.Errorf("entry (%d, %d) lies outside a %d×%d matrix", e.Row, e.Column, rows, columns)
		}
		starts[e.Row+1]++
	}
	for i := range rows {
		starts[i+1] += starts[i]
	}
	indices, values := make([]int32, len(entries)), make([]float64, len(entries))
	next := slices.Clone(starts)
	for _, e := range entries {
		indices[next[e.Row]], values[next[e.Row]] = e.Column, e.Value
		next[e.Row]++
	}
	return NewCSR(columns, starts, indices, values)
}

// NewCSR returns the matrix whose row i has the entries starts[i]:starts[i+1] of
// indices and values, as in SciPy. It may keep the slices. Entries in the same place add up.
func NewCSR(columns int, starts []int, indices []int32, values []float64) (*Sparse, error) {
	rows := len(starts) - 1
	if min(rows, columns) < 0 || max(rows, columns) > math.MaxInt32 {
		return nil, fmt.Errorf("a sparse matrix cannot be %d×%d", rows, columns)
	}
	if starts[0] != 0 || starts[rows] != len(values) || len(indices) != len(values) || !slices.IsSorted(starts) {
		return nil, fmt.Errorf("the rows' starts do not rise from 0 to the %d indices and %d values", len(indices), len(values))
	}
	sorted := true
	for i := range rows {
		previous := int32(-1)
		for _, j := range indices[starts[i]:starts[i+1]] {
			if j < 0 || int(j) >= columns {
				return nil, fmt.Errorf("entry (%d, %d) lies outside a %d×%d matrix", i, j, rows, columns)
			}
			sorted = sorted && j > previous
			previous = j
		}
	}
	a := &kernel.Sparse{Rows: rows, Cols: columns, Starts: starts, Columns: indices, Values: values}
	byColumn := a.Transpose()
	if sorted {
		return &Sparse{byRow: *a, byColumn: *byColumn}, nil
	}
	addRepeats(byColumn)
	return &Sparse{byRow: *byColumn.Transpose(), byColumn: *byColumn}, nil
}

// addRepeats merges the neighbours in a row that share a column.
func addRepeats(a *kernel.Sparse) {
	kept, from := 0, 0
	for i := range a.Rows {
		for k := from; k < a.Starts[i+1]; k++ {
			if kept > a.Starts[i] && a.Columns[kept-1] == a.Columns[k] {
				a.Values[kept-1] += a.Values[k]
				continue
			}
			a.Columns[kept], a.Values[kept] = a.Columns[k], a.Values[k]
			kept++
		}
		from, a.Starts[i+1] = a.Starts[i+1], kept
	}
	a.Columns, a.Values = a.Columns[:kept], a.Values[:kept]
}

// Dims returns the numbers of rows and columns.
func (s *Sparse) Dims() (rows, columns int) { return s.byRow.Rows, s.byRow.Cols }

// At returns the entry in row i and column j.
func (s *Sparse) At(i, j int) float64 {
	columns, values := s.byRow.Row(i)
	if k, ok := slices.BinarySearch(columns, int32(j)); ok {
		return values[k]
	}
	return 0
}

// T returns the transpose, a *Sparse, without copying.
func (s *Sparse) T() mat.Matrix { return &Sparse{s.byColumn, s.byRow, s.exact.transposed()} }

// Row returns the stored entries of row i.
func (s *Sparse) Row(i int) (columns []int32, values []float64) { return s.byRow.Row(i) }

// Stored returns the number of stored entries.
func (s *Sparse) Stored() int { return len(s.byRow.Values) }

// MulVec sets dst to Ay.
func (s *Sparse) MulVec(dst, y []float64) { s.byRow.MulVec(dst, y) }

// MulVecTrans sets dst to Aᵀx.
func (s *Sparse) MulVecTrans(dst, x []float64) { s.byColumn.MulVec(dst, x) }
