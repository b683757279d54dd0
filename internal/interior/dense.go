package interior

import (
	"context"

	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
)

// A denseBlock eliminates the first side's coordinates from a system whose A is
// dense, which leaves normal equations. B couples those long nodes to the width
// nodes that follow them: the rest of their own side, then the rival's coordinates.
type denseBlock struct {
	long, width int
	offset      int     // the column of B where A begins
	sign        float64 // of the long nodes

	b          kernel.Dense  // B, or Bᵀ if that is narrow, since the kernels want long rows
	gram       kernel.Dense  // the upper triangle of −BᵀD⁻¹B
	reduced    kernel.Sparse // the lower triangle of the Schur complement
	inverse    []float64     // D⁻¹
	tall, wide []float64     // work, of length long and width
	row        []float64     // work, as long as a row of b

	// For a wide B.
	strips []kernel.Gram   // one for each block of work
	places []int32         // 0, 1, 2, …
	ctx    context.Context // of the job in hand
}

const (
	narrowWidth = kernel.GramSlack // up to here, matrix-vector products form BᵀD⁻¹B faster than the matrix product
	narrowChunk = 2048             // columns of Bᵀ that stay in the cache
	stripHeight = 24               // rows of the triangle that a core takes at a time
)

func (d *denseBlock) narrow() bool { return d.width <= narrowWidth }

// reach returns the first node that the block does not touch.
func (d *denseBlock) reach() int {
	if d == nil {
		return 0
	}
	return d.long + d.width
}

// load copies A − shift, whose rows are the long side's unless flipped.
func (d *denseBlock) load(a kernel.Dense, flipped bool, shift float64) {
	d.gram = kernel.NewDense(d.width, d.width)
	if d.narrow() {
		d.b = kernel.NewDense(d.width, d.long)
	} else {
		d.b = kernel.NewDense(d.long+1, d.width).Slice(0, d.long, 0, d.width) // a Gram reads past the end
		d.places = make([]int32, d.width)
		for c := range d.places {
			d.places[c] = int32(c)
		}
		const flopsWorthACore = 1 << 20
		d.strips = make([]kernel.Gram, min(parallel.Blocks(d.long*d.width*d.width, flopsWorthACore), (d.width+stripHeight-1)/stripHeight, 8))
	}
	carve(d.long, &d.inverse, &d.tall)
	d.wide, d.row = make([]float64, d.width), make([]float64, d.b.Cols)
	own := d.payoffs()
	for i := range a.Rows {
		if flipped == d.narrow() {
			kernel.Affine(own.Row(i), 1, a.Row(i), -shift)
			continue
		}
		for j, value := range a.Row(i) {
			own.Data[j*own.Stride+i] = value - shift
		}
	}
}

// payoffs returns the part of b that holds A.
func (d *denseBlock) payoffs() kernel.Dense {
	if d.narrow() {
		return d.b.Slice(d.offset, d.width, 0, d.long)
	}
	return d.b.Slice(0, d.long, d.offset, d.width)
}

// products sets tall to Bv and wide to Bᵀu, where b is d.b or part of it. Either may be nil.
func (d *denseBlock) products(b kernel.Dense, tall, wide, u, v []float64) {
	if d.narrow() {
		b.Products(wide, tall, v, u)
	} else {
		b.Products(tall, wide, u, v)
	}
}

func (d *denseBlock) addProducts(dst, v []float64) {
	rival, wide := dst[d.long+d.offset:d.reach()], d.wide[d.offset:]
	d.products(d.payoffs(), d.tall, wide, v[:d.long], v[d.long+d.offset:d.reach()])
	kernel.Add(dst[:d.long], d.tall)
	kernel.Add(rival, wide)
}

func (d *denseBlock) addMagnitudes(dst, v []float64) {
	a := d.payoffs()
	rows, columns := 0, d.long+d.offset // the first nodes of a's
	if d.narrow() {
		rows, columns = columns, rows
	}
	row, sums := d.row[:a.Cols], dst[columns:][:a.Cols]
	for i := range a.Rows {
		kernel.AbsDiff(row, a.Row(i), 0)
		dst[rows+i] += kernel.Dot(row, v[columns:])
		kernel.Axpby(sums, 1, sums, v[rows+i], row)
	}
}

// plan returns the pattern of the Schur complement: a full triangle, then the other rows of lower.
func (d *denseBlock) plan(lower *kernel.Sparse) *kernel.Sparse {
	n := lower.Rows - d.long
	entries := d.width*(d.width+1)/2 + len(lower.Values) - lower.Starts[d.reach()]
	r := &d.reduced
	*r = kernel.Sparse{Rows: n, Cols: n, Starts: make([]int, 1, n+1), Columns: kernel.Make[int32](0, entries)}
	for i := range n {
		if i < d.width {
			r.Columns = append(append(r.Columns, r.Columns[len(r.Columns)-i:]...), int32(i))
		} else {
			columns, _ := lower.Row(d.long + i)
			for _, j := range columns {
				r.Columns = append(r.Columns, j-int32(d.long))
			}
		}
		r.Starts = append(r.Starts, len(r.Columns))
	}
	r.Values = kernel.Zeros[float64](entries)
	return r
}

// strides returns how far apart the entries of B lie in d.b.
func (d *denseBlock) strides() (alongLong, alongWidth int) {
	if d.narrow() {
		return 1, d.b.Stride
	}
	return d.b.Stride, 1
}

// eliminate sets the values of the Schur complement, which leaves the kept long nodes out.
func (d *denseBlock) eliminate(ctx context.Context, lower *kernel.Sparse, diagonal []float64, kept []int) error {
	alongLong, alongWidth := d.strides()
	for c := range d.offset {
		columns, values := lower.Row(d.long + c)
		for e, j := range columns {
			if int(j) < d.long {
				d.b.Data[int(j)*alongLong+c*alongWidth] = values[e]
			}
		}
	}
	if lower.Starts[d.long] > d.long { // a quadratic cost adds to the diagonal
		for i := range d.long {
			_, values := lower.Row(i)
			d.tall[i] = d.sign * kernel.Sum(values)
		}
		diagonal = d.tall
	}
	kernel.Quotients(d.inverse, kernel.Ones(d.long), diagonal, 0)
	for _, i := range kept {
		d.inverse[i] = 0
	}
	clear(d.gram.Data)
	if d.narrow() {
		d.formNarrow()
	} else {
		d.ctx = ctx
		parallel.Run(d, len(d.strips))
		d.ctx = nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for c := range d.width {
		_, row := d.reduced.Row(c)
		for j := range row {
			row[j] = d.sign * d.gram.Data[j*d.gram.Stride+c]
		}
		columns, values := lower.Row(d.long + c)
		for e := len(columns) - 1; e >= 0 && int(columns[e]) >= d.long; e-- {
			row[int(columns[e])-d.long] += values[e]
		}
	}
	copy(d.reduced.Values[d.reduced.Starts[d.width]:], lower.Values[lower.Starts[d.reach()]:])
	return nil
}

func (d *denseBlock) formNarrow() {
	for from := 0; from < d.long; from += narrowChunk {
		to := min(from+narrowChunk, d.long)
		chunk, scaled := d.b.Slice(0, d.width, from, to), d.row[:to-from]
		for c := range d.width {
			kernel.Multiply(scaled, chunk.Row(c), d.inverse[from:])
			for j := range c + 1 {
				d.gram.Row(j)[c] -= kernel.Dot(scaled, chunk.Row(j))
			}
		}
	}
}

// Block forms block b's share of the triangle's strips, which are dealt back and forth to even out their lengths.
func (d *denseBlock) Block(b int) {
	gram, blocks := &d.strips[b], len(d.strips)
	for from := 0; from < d.long && d.ctx.Err() == nil; from += kernel.GramSize {
		to := min(from+kernel.GramSize, d.long)
		for strip, top := 0, 0; top < d.width; strip, top = strip+1, top+stripHeight {
			if turn := strip % (2 * blocks); turn == b || turn == 2*blocks-1-b {
				gram.Set(d.b.Slice(from, to, top, d.width), d.inverse[from:to], min(stripHeight, d.width-top))
				gram.SubtractFrom(d.gram, d.places[top:], 0, d.width-top)
			}
		}
	}
}

// solve overwrites v with the solution, given a solver of the Schur complement.
func (d *denseBlock) solve(v []float64, solveRest func([]float64)) {
	long, near := v[:d.long], v[d.long:d.reach()]
	kernel.Multiply(d.tall, d.inverse, long)
	d.products(d.b, nil, d.wide, d.tall, nil)
	kernel.Axpby(near, 1, near, -d.sign, d.wide)
	solveRest(v[d.long:])
	d.products(d.b, d.tall, nil, nil, near)
	kernel.Axpby(long, d.sign, long, -d.sign, d.tall)
	kernel.Multiply(long, long, d.inverse)
}
