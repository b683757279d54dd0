// Package pivot solves dense matrix games exactly, up to rounding, by
// exchanges in a tableau.
package pivot

import (
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
)

// A Tableau T gives the basic variables, one a row, as T times the nonbasic
// ones, one a column.
//
// An exchange changes every entry, but choosing the next needs only a row and
// a column. So exchanges are kept as rank-one terms and applied a batch at a
// time, at the speed of a matrix product rather than that of the memory.
// Entries of float32 double that speed again. Lines come and go as float64.
type Tableau[T kernel.Float] struct {
	base         kernel.Matrix[T]
	down, across kernel.Matrix[T] // T = base + Σ down[k]·across[k]ᵀ over the pending k
	pending      int
	weights      []T
	row, column  []T // scratch
	lengths      lengths[T]
}

// entriesWorthACore is high, since a tableau that cores share has to move between their caches.
const entriesWorthACore = 1 << 16

// Reset gives t a new size, and Entries that the caller must set. The zero Tableau is ready for it.
func (t *Tableau[T]) Reset(rows, cols int) { t.take(t.base.ReshapeWithRoom(rows, cols)) }

func (t *Tableau[T]) take(base kernel.Matrix[T]) {
	rows, cols := base.Rows, base.Cols
	batch := min(max(min(rows, cols)/28, 16), 64)
	t.base = base
	t.down, t.across, t.pending = t.down.Reshape(batch, rows), t.across.Reshape(batch, cols), 0
	t.weights, t.row, t.column = kernel.Resize(t.weights, batch), kernel.Resize(t.row, cols), kernel.Resize(t.column, rows)
}

// Entries returns T, in t's own memory.
func (t *Tableau[T]) Entries() kernel.Matrix[T] {
	if t.pending > 0 {
		kernel.AddProduct(t.base, t.terms(t.down), t.terms(t.across))
		t.pending = 0
	}
	return t.base
}

// setRow sets row i, just after Reset.
func (t *Tableau[T]) setRow(i int, v []float64) { kernel.Narrow(t.base.Row(i), 1, v) }

func (t *Tableau[T]) appendRow(v []float64) {
	t.take(t.Entries().Grow(t.base.Rows+1, t.base.Cols))
	t.setRow(t.base.Rows-1, v)
}

func (t *Tableau[T]) appendColumn(v []float64) {
	t.take(t.Entries().Grow(t.base.Rows, t.base.Cols+1))
	kernel.Narrow(t.column, 1, v)
	t.base.SetColumn(t.base.Cols-1, t.column)
}

// products sets ty to Ty and ttx to Tᵀx, or skips the one that is nil.
func (t *Tableau[T]) products(ty, ttx, x, y []float64) {
	a, unit := t.Entries(), max(kernel.Norm(x), kernel.Norm(y), 0x1p-900) // errors are tiny, and float32 has a short range
	down, across, column, row := t.down.Row(0)[:len(x)], t.across.Row(0)[:len(y)], t.column, t.row
	kernel.Narrow(down, 1/unit, x)
	kernel.Narrow(across, 1/unit, y)
	if ty == nil {
		column = nil
	} else if ttx == nil {
		row = nil
	}
	if a.Rows*a.Cols < 2*entriesWorthACore {
		a.ProductsOnOneCore(column, row, down, across)
	} else {
		a.Products(column, row, down, across)
	}
	kernel.Widen(ty, column)
	kernel.Widen(ttx, row)
	kernel.Affine(ty, unit, ty, 0)
	kernel.Affine(ttx, unit, ttx, 0)
}

// Row sets dst to row i.
func (t *Tableau[T]) Row(dst []float64, i int) {
	copy(t.row, t.base.Row(i))
	t.addPending(t.row, &t.across, &t.down, i)
	kernel.Widen(dst, t.row)
}

// Column sets dst to column j.
func (t *Tableau[T]) Column(dst []float64, j int) {
	column, data, stride := t.column, t.base.Data[j:], t.base.Stride
	for i := range column {
		column[i] = data[i*stride]
	}
	t.addPending(column, &t.down, &t.across, j)
	kernel.Widen(dst, column)
}

// Exchange makes the variable of column j basic in row i, and the variable of
// row i nonbasic in column j. row and column are those lines as they stand.
func (t *Tableau[T]) Exchange(i, j int, row, column []float64) {
	// The new term alone makes row i and column j, so nothing cancels in them.
	clear(t.base.Row(i))
	zeroColumn(&t.base, t.base.Rows, j)
	zeroColumn(&t.down, t.pending, i)
	zeroColumn(&t.across, t.pending, j)

	down, across, inverse := t.down.Row(t.pending), t.across.Row(t.pending), 1/row[j]
	kernel.Narrow(down, inverse, column)
	kernel.Narrow(across, -1, row)
	down[i], across[j] = T(inverse), 1
	t.endTerm()
}

// AddOuter adds factor·column·rowᵀ to T.
func (t *Tableau[T]) AddOuter(factor float64, column, row []float64) {
	kernel.Narrow(t.down.Row(t.pending), factor, column)
	kernel.Narrow(t.across.Row(t.pending), 1, row)
	t.endTerm()
}

func (t *Tableau[T]) endTerm() {
	if t.pending++; t.pending == t.down.Rows {
		t.Entries()
	}
}

// settled reports whether no term is pending.
func (t *Tableau[T]) settled() bool { return t.pending == 0 }

// addPending adds to dst the sum over the pending k of lines[k]·weights[k][at].
func (t *Tableau[T]) addPending(dst []T, lines, weights *kernel.Matrix[T], at int) {
	for k := range t.pending {
		t.weights[k] = weights.Data[k*weights.Stride+at]
	}
	lines.AddRows(dst, t.weights[:t.pending])
}

func (t *Tableau[T]) terms(a kernel.Matrix[T]) kernel.Matrix[T] {
	a.Rows = t.pending
	return a
}

func zeroColumn[T kernel.Float](a *kernel.Matrix[T], rows, j int) {
	data, stride := a.Data[j:], a.Stride
	for i := range rows {
		data[i*stride] = 0
	}
}

// SquaredLengths sets rows and columns to those of the lines of T.
func (t *Tableau[T]) SquaredLengths(rows, columns []float64) {
	const leastRows = 32
	a, l := t.Entries(), &t.lengths
	blocks := min(parallel.Blocks(a.Rows*a.Cols, entriesWorthACore), parallel.Blocks(a.Rows, leastRows))
	l.of, l.rows, l.columns = &t.base, rows, l.columns.Reshape(blocks, a.Cols)
	parallel.Run(l, blocks)
	for b := 1; b < blocks; b++ {
		kernel.Add(l.columns.Row(0), l.columns.Row(b))
	}
	kernel.Widen(columns, l.columns.Row(0))
}

// lengths is SquaredLengths in blocks of rows.
type lengths[T kernel.Float] struct {
	of      *kernel.Matrix[T]
	rows    []float64
	columns kernel.Matrix[T] // a row for each block
}

func (l *lengths[T]) Block(b int) {
	columns := l.columns.Row(b)
	clear(columns)
	for i, end := parallel.Span(len(l.rows), l.columns.Rows, b, 1); i < end; i++ {
		l.rows[i] = kernel.AddSquares(columns, l.of.Row(i))
	}
}
