package kernel

import (
	"math"
	"slices"
	"sync"
	"unsafe"

	"github.com/saddle/saddle/internal/parallel"
)

// A Matrix is row-major, and multiplied with vectors of its own precision.
type Matrix[T Float] = matrix[T, T]

// Dense is the usual Matrix.
type Dense = Matrix[float64]

// Halves is a row-major matrix of Half, multiplied with vectors of float32.
// Its rows must have the room after them that Reshape leaves.
type Halves = matrix[Half, float32]

// A Half is an IEEE 754 binary16 number: 11 significant bits, up to ±65504.
type Half = uint16

type entry interface{ Float | Half }

// A matrix has entries of type E, and is multiplied with vectors of T.
type matrix[E entry, T Float] struct {
	Rows, Cols, Stride int
	Data               []E
}

// NewDense returns a matrix of zeros whose rows start on cache lines.
func NewDense(rows, cols int) Dense { return Dense{}.Reshape(rows, cols) }

// Reshape returns a matrix of the given size in a's memory, if that is large
// enough. The entries are then whatever was there.
func (a matrix[E, T]) Reshape(rows, cols int) matrix[E, T] {
	line := 64 / sizeOf[E]()
	stride := ((cols+line-1)/line | 1) * line // an odd number of lines spreads a column over the cache
	if need := rows * stride; cap(a.Data) < need {
		// A small matrix that grows once will grow again.
		a.Data = Make[E](need, max(need, min(8*cap(a.Data), 1<<15)))
	}
	return matrix[E, T]{rows, cols, stride, a.Data[:rows*stride]}
}

// ReshapeWithRoom is Reshape for a matrix that is likely to Grow a little.
func (a matrix[E, T]) ReshapeWithRoom(rows, cols int) matrix[E, T] {
	return a.Reshape(rows+rows/12, cols+cols/12).Grow(rows, cols)
}

// Grow returns a with more rows or columns, in its own memory while that lasts. The new entries are whatever was there.
func (a matrix[E, T]) Grow(rows, cols int) matrix[E, T] {
	if cols <= a.Stride && rows*a.Stride <= cap(a.Data) {
		return matrix[E, T]{rows, cols, a.Stride, a.Data[:rows*a.Stride]}
	}
	roomy := matrix[E, T]{}.Reshape(rows+rows/4+8, cols+cols/4+8)
	for i := range a.Rows {
		copy(roomy.Row(i), a.Row(i))
	}
	return roomy.Grow(rows, cols)
}

// SetColumn sets column j to v.
func (a matrix[E, T]) SetColumn(j int, v []E) {
	for i, entry := range v[:a.Rows] {
		a.Data[i*a.Stride+j] = entry
	}
}

func sizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

// Row returns row i.
func (a *matrix[E, T]) Row(i int) []E { return a.Data[i*a.Stride:][:a.Cols:a.Cols] }

// Slice returns rows top to bottom−1 of columns left to right−1, sharing memory.
func (a matrix[E, T]) Slice(top, bottom, left, right int) matrix[E, T] {
	if top == bottom || left == right {
		return matrix[E, T]{Rows: bottom - top, Cols: right - left}
	}
	return matrix[E, T]{bottom - top, right - left, a.Stride, a.Data[top*a.Stride+left : (bottom-1)*a.Stride+right]}
}

// Products sets ay to Ay and atx to Aᵀx in one pass, on every core if A is
// large. It skips a product whose result is nil, and where it can, the rows
// and columns whose weight is 0.
func (a matrix[E, T]) Products(ay, atx, x, y []T) {
	const bytesForOneBlock, columnsPerPick = 48 << 10, 16
	if a.Rows*a.Cols*sizeOf[E]() < bytesForOneBlock {
		a.ProductsOnOneCore(ay, atx, x, y)
		return
	}
	pool := &passPools[sizeOf[E]()/4]
	p, ok := pool.Get().(*pass[E, T])
	if !ok {
		p = new(pass[E, T])
	}
	p.a, p.ay, p.atx, p.x, p.y, p.byColumns = a, ay, atx, x, y, a.Cols > 16*a.Rows
	entries := a.Rows * a.Cols
	if ay == nil {
		entries = Nonzeros(x[:a.Rows]) * a.Cols
	} else if sizeOf[E]() == 8 && columnsPerPick*Nonzeros(y[:a.Cols]) < a.Cols {
		for j, weight := range y[:a.Cols] {
			if weight != 0 {
				p.picked = append(p.picked, j)
			}
		}
		entries, p.byColumns = a.Rows*len(p.picked)*columnsPerPick, p.byColumns && len(p.picked) == 0
	}
	// Each block costs a partial sum, so their number grows slowly.
	p.blocks = parallel.Blocks(int(math.Sqrt(float64(entries*sizeOf[E]()/bytesForOneBlock))), 1)
	p.run()
	*p = pass[E, T]{partials: p.partials, picked: p.picked[:0]}
	pool.Put(p)
}

// pickColumns sets ay to Ay for a y that is 0 outside those columns. It is for Dense.
func (a *matrix[E, T]) pickColumns(ay, y []T, columns []int) {
	const rows = 32 // at a time: enough to keep many reads under way
	clear(ay)
	for top := 0; top < a.Rows; top += rows {
		sums := ay[top:min(top+rows, a.Rows)]
		for _, j := range columns {
			data, stride, weight := a.Data[top*a.Stride+j:], a.Stride, y[j]
			for i := range sums {
				sums[i] += T(data[i*stride]) * weight
			}
		}
	}
}

var passPools [3]sync.Pool // by the size of an entry

// A pass is Products cut into blocks of rows, or of columns if A is very wide.
// Each block has its own part of one product, and a partial sum of the other.
type pass[E entry, T Float] struct {
	a             matrix[E, T]
	ay, atx, x, y []T
	blocks        int
	byColumns     bool
	partials      []T
	picked        []int // where y is not 0, if picking those columns out of each row beats reading it
}

func (p *pass[E, T]) run() {
	summed := p.summed()
	p.partials = slices.Grow(p.partials[:0], p.blocks*partialStride(len(summed)))
	parallel.Run(p, p.blocks)
	copy(summed, p.partial(0))
	for b := 1; b < p.blocks && summed != nil; b++ {
		add(summed, p.partial(b))
	}
}

// summed returns the product that the blocks share.
func (p *pass[E, T]) summed() []T {
	if p.byColumns {
		return p.ay
	}
	return p.atx
}

// partial returns block b's part of the summed product, or nil if that is not wanted.
func (p *pass[E, T]) partial(b int) []T {
	n := len(p.summed())
	if n == 0 {
		return nil
	}
	return p.partials[b*partialStride(n) : b*partialStride(n)+n]
}

// partialStride keeps the partial sums off each other's cache lines.
func partialStride(n int) int { return (n + 31) / 32 * 32 }

// Block does block b of the pass.
func (p *pass[E, T]) Block(b int) {
	part := func(v []T, from, to int) []T {
		if v == nil {
			return nil
		}
		return v[from:to]
	}
	partial := p.partial(b)
	if p.byColumns {
		from, to := parallel.Span(p.a.Cols, p.blocks, b, 16)
		columns := p.a.Slice(0, p.a.Rows, from, to)
		columns.ProductsOnOneCore(partial, part(p.atx, from, to), p.x, part(p.y, from, to))
		return
	}
	from, to := parallel.Span(p.a.Rows, p.blocks, b, 4)
	rows, ay := p.a.Slice(from, to, 0, p.a.Cols), part(p.ay, from, to)
	if len(p.picked) > 0 {
		rows.pickColumns(ay, p.y, p.picked)
		ay = nil
	}
	rows.ProductsOnOneCore(ay, partial, part(p.x, from, to), p.y)
}

// AddRows adds to dst the first rows of A, one for each weight in x. It stays on this core.
func (a *matrix[E, T]) AddRows(dst, x []T) { a.sweep(len(x), nil, dst, x, nil) }

// ProductsOnOneCore is Products for a matrix that is in this core's cache, and should stay there.
func (a *matrix[E, T]) ProductsOnOneCore(ay, atx, x, y []T) {
	clear(atx)
	a.sweep(a.Rows, ay, atx, x, y)
}

// sweep sets ay and adds to atx for that many rows, four at a time. A short
// group is filled up with rows that count for nothing.
func (a *matrix[E, T]) sweep(rows int, ay, atx, x, y []T) {
	if rows == 0 || a.Cols == 0 || ay == nil && atx == nil {
		clear(ay)
		return
	}
	_ = a.Row(rows - 1)
	var (
		at            [4]int
		dots, weights [4]T
		wantDots      *[4]T
		wantSum       *[4]T
		against, sum  *T
	)
	if ay != nil {
		wantDots, against = &dots, &fit(y, a.Row(0))[0]
	}
	if atx != nil {
		wantSum, sum = &weights, &fit(atx, a.Row(0))[0]
	}
	for i := 0; i < rows; {
		first, count := i, 0
		for ; i < rows && count < 4; i++ {
			at[count] = i * a.Stride
			if atx != nil {
				weights[count] = x[i]
			}
			if ay != nil {
				count++
			} else {
				count += isNonzero(x[i])
			}
		}
		if count == 0 {
			return
		}
		for k := count; k < 4; k++ {
			at[k], weights[k] = at[0], 0
		}
		fourRows(&a.Data[0], &at, a.Cols, wantDots, wantSum, sum, against)
		if ay != nil {
			for k := range count {
				ay[first+k] = dots[k]
			}
		}
	}
}

// fourRows chooses a routine by type.
func fourRows[E entry, T Float](a *E, at *[4]int, width int, ay, x *[4]T, atx, y *T) {
	type p = unsafe.Pointer
	switch sizeOf[E]() {
	case 2:
		fourRows16((*uint16)(p(a)), at, width, (*[4]float32)(p(ay)), (*[4]float32)(p(x)), (*float32)(p(atx)), (*float32)(p(y)))
	case 4:
		fourRows32((*float32)(p(a)), at, width, (*[4]float32)(p(ay)), (*[4]float32)(p(x)), (*float32)(p(atx)), (*float32)(p(y)))
	default:
		fourRows64((*float64)(p(a)), at, width, (*[4]float64)(p(ay)), (*[4]float64)(p(x)), (*float64)(p(atx)), (*float64)(p(y)))
	}
}
