package kernel

import (
	"sync"

	"github.com/saddle/saddle/internal/parallel"
)

// The panel of B that is taken at a time, at most so deep and with so many cells, stays in the second-level cache.
const deepest, panelCells = 64, 24 << 10

// tileShapes gives each tier's tile of float64: as much of C as its registers hold.
var tileShapes = [...]struct{ height, width int }{portable: {2, 4}, avx2: {4, 12}, avx512: {8, 24}}

const widestTile = 48

// AddProduct adds AᵀB to c, on every core if that is much work.
func AddProduct[T Float](c, a, b Matrix[T]) {
	if a.Rows != b.Rows || a.Cols != c.Rows || b.Cols != c.Cols {
		panic("kernel: the shapes of a product do not agree")
	}
	shape := tileShapes[active]
	if IsSingle[T]() && active != portable {
		shape.width *= 2
	}
	const flopsWorthACore, leastRows = 1 << 19, 32
	const cellsWorthACore = 1 << 16 // of C, which may have to come from the caller's cache
	pool := &productPools[sizeOf[T]()/8]
	p, ok := pool.Get().(*product[T])
	if !ok {
		p = new(product[T])
	}
	p.c, p.blocks = c, min(parallel.Blocks(2*a.Rows*c.Rows*c.Cols, flopsWorthACore), parallel.Blocks(c.Rows, leastRows), parallel.Blocks(c.Rows*c.Cols, cellsWorthACore))
	for top := 0; top < a.Rows; top += deepest {
		bottom := min(top+deepest, a.Rows)
		p.a.Matrix, p.b.Matrix = a.Slice(top, bottom, 0, a.Cols), b.Slice(top, bottom, 0, b.Cols)
		if c.Rows < shape.height || c.Cols < shape.width {
			p.addByRows()
			continue
		}
		p.a.cut(shape.height)
		p.b.cut(shape.width)
		parallel.Run(p, p.blocks)
	}
	p.c, p.a.Matrix, p.b.Matrix = Matrix[T]{}, Matrix[T]{}, Matrix[T]{}
	pool.Put(p)
}

var productPools [2]sync.Pool // by precision

// A product adds AᵀB to C, in blocks of C's rows.
type product[T Float] struct {
	c      Matrix[T]
	a, b   factor[T]
	blocks int
}

// A factor is a matrix in strips of columns, which are read where they lie. If the last is
// too narrow, it is moved left to overlap the one before, and copied with zeros for the overlap.
type factor[T Float] struct {
	Matrix[T]
	width int
	last  [deepest * widestTile]T
}

func (f *factor[T]) cut(width int) {
	a := &f.Matrix
	f.width = width
	if rest := a.Cols % width; rest > 0 {
		clear(f.last[:a.Rows*width])
		for k := range a.Rows {
			copy(f.last[(k+1)*width-rest:], a.Row(k)[a.Cols-rest:])
		}
	}
}

// strip returns the strip that covers the columns from left on, and the column where it begins.
func (f *factor[T]) strip(left int) (data []T, stride, begin int) {
	if left+f.width <= f.Cols {
		return f.Data[left:], f.Stride, left
	}
	return f.last[:], f.width, f.Cols - f.width
}

// addByRows is the product for a C that is smaller than a tile.
func (p *product[T]) addByRows() {
	weights := p.a.last[:p.a.Rows]
	for i := range p.c.Rows {
		for k := range weights {
			weights[k] = p.a.Data[k*p.a.Stride+i]
		}
		p.b.AddRows(p.c.Row(i), weights)
	}
}

// Block does block b of the product.
func (p *product[T]) Block(b int) {
	c, height := &p.c, p.a.width
	from, to := parallel.Span(c.Rows/height*height, p.blocks, b, height)
	if b == p.blocks-1 {
		to = c.Rows
	}
	width := p.b.width
	panel := panelCells / p.b.Rows / width * width
	for left := 0; left < c.Cols; left += panel {
		right := min(left+panel, c.Cols)
		tiles := (right - left) / width
		for top := from; top < to; top += height {
			down, downStride, i := p.a.strip(top)
			row := c.Data[i*c.Stride:]
			if tiles > 0 {
				addTiles(row[left:], c.Stride, down, downStride, p.b.Data[left:], p.b.Stride, p.b.Rows, tiles)
			}
			if left+tiles*width < right {
				addTiles(row[right-width:], c.Stride, down, downStride, p.b.last[:], width, p.b.Rows, 1)
			}
		}
	}
}

// Eliminate sets T to (pivot·T − column·rowᵀ)/divisor, and squares to the squared lengths of its
// columns. Among whole numbers, a quotient that is whole is exact. It is for a T in the first-level cache.
func Eliminate(t *Dense, column, row, squares []float64, pivot, divisor float64) {
	last := t.Row(t.Rows - 1)
	eliminate(t.Data, t.Stride, column[:t.Rows], fit(row, last), fit(squares, last), pivot, divisor, 1/divisor)
}
