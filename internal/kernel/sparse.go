package kernel

import (
	"sort"
	"sync"

	"github.com/saddle/saddle/internal/parallel"
)

// Sparse is a matrix in compressed rows: row i has Values[k] in column
// Columns[k] for k from Starts[i] up to Starts[i+1].
type Sparse struct {
	Rows, Cols int
	Starts     []int
	Columns    []int32
	Values     []float64
}

// Row returns the stored entries of row i.
func (a *Sparse) Row(i int) (columns []int32, values []float64) {
	from, to := a.Starts[i], a.Starts[i+1]
	return a.Columns[from:to:to], a.Values[from:to:to]
}

// MulVec sets dst to Ay, on every core if A is large.
func (a *Sparse) MulVec(dst, y []float64) {
	const entriesWorthACore = 6000
	p := sparsePass{a, dst[:a.Rows], y[:a.Cols], parallel.Blocks(len(a.Values)+a.Rows, entriesWorthACore)}
	if p.blocks == 1 {
		p.Block(0)
		return
	}
	shared := sparsePassPool.Get().(*sparsePass)
	*shared = p
	parallel.Run(shared, p.blocks)
	*shared = sparsePass{}
	sparsePassPool.Put(shared)
}

var sparsePassPool = sync.Pool{New: func() any { return new(sparsePass) }}

// A sparsePass is MulVec cut into blocks of rows with about equally many entries.
type sparsePass struct {
	a      *Sparse
	dst, y []float64
	blocks int
}

// Block does block b of the pass.
func (p *sparsePass) Block(b int) {
	a := p.a
	from, to := rowsOfBlock(a.Starts, b, p.blocks)
	sparseRows(p.dst[from:to], a.Starts[from:to+1], a.Columns, a.Values, p.y)
}

// rowsOfBlock returns block b of the rows that begin at starts, cut so that the
// blocks have about equally many rows and entries.
func rowsOfBlock(starts []int, b, blocks int) (from, to int) {
	rows := len(starts) - 1
	first := func(b int) int {
		work := (starts[rows] + rows) * b / blocks
		return sort.Search(rows, func(i int) bool { return starts[i]+i >= work })
	}
	return first(b), first(b + 1)
}

// Transpose returns Aᵀ, with the columns of each row in order.
func (a *Sparse) Transpose() *Sparse {
	t := &Sparse{
		Rows: a.Cols, Cols: a.Rows,
		Starts:  make([]int, a.Cols+2),
		Columns: make([]int32, len(a.Columns)),
		Values:  make([]float64, len(a.Values)),
	}
	for _, j := range a.Columns {
		t.Starts[j+2]++
	}
	for j := range a.Cols {
		t.Starts[j+2] += t.Starts[j+1]
	}
	next := t.Starts[1:]
	for i := range a.Rows {
		columns, values := a.Row(i)
		for k, j := range columns {
			t.Columns[next[j]], t.Values[next[j]] = int32(i), values[k]
			next[j]++
		}
	}
	t.Starts = t.Starts[:a.Cols+1]
	return t
}

// NewSparse returns a matrix of no rows, with room for that many entries.
func NewSparse(cols, entries int) *Sparse {
	return &Sparse{Cols: cols, Starts: []int{0}, Columns: Make[int32](0, entries), Values: Make[float64](0, entries)}
}

// AppendRow adds a row with a copy of those entries.
func (a *Sparse) AppendRow(columns []int32, values []float64) {
	a.Columns, a.Values = append(a.Columns, columns...), append(a.Values, values...)
	a.Rows, a.Starts = a.Rows+1, append(a.Starts, len(a.Values))
}
