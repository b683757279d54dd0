package play

import (
	"context"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
	"github.com/saddle/saddle/solve/internal/precondition"
)

// scaledPayoffs are a game's payoffs under a scaling, as play multiplies them.
//
// A product is bound by the speed of memory, and play moves in small steps. So a
// dense matrix is copied to half precision and a sparse one to single, and each
// product is the last one plus the copy times the step. The copy's error is then
// in proportion to the way gone since the last exact product, and another exact
// one is taken whenever the steps have become small beside that way.
type scaledPayoffs struct {
	games.Operator
	*precondition.Scaling
	ctx      context.Context // cuts the copying short
	uncopied games.Matrix    // nil once there is a copy, or if there will be none
	products int

	dense             *liveCopy // nil for none
	byRows, byColumns runningProduct
	in, out           []float32
	scratch           []float64
}

// A runningProduct is Ãỹ or Ãᵀx̃ for the latest vector.
type runningProduct struct {
	stepper         // nil if there is no copy
	vector, product []float64
	exactAt         []float64 // the vector of the last exact product
	due             bool      // the next product is to be exact
	count           int
}

// A stepper multiplies the copy by one player's steps.
type stepper interface {
	// multiply sets dst to what the product gains. It may change step, and hold some of the gain back for a later call.
	multiply(dst, step []float32)
	// settle forgets what has been held back.
	settle()
}

type bandStepper struct{ *kernel.Bands }

func (b bandStepper) multiply(dst, step []float32) { b.MulVec(dst, step) }
func (bandStepper) settle()                        {}

const (
	// largestCopy is in bytes. A larger matrix is read where it lies, which may be a file.
	largestCopy = 2 << 30
	// Below smallestCopy entries the matrix is in the cache anyway.
	smallestCopy = 1 << 15
	// productsBeforeCopy cost about as much as the copy, which an easy game never needs.
	productsBeforeCopy = 6
	// smallStep is a step, as a share of the way gone, whose effect is ten times the copy's error.
	smallStep = 2e-3
)

func newScaledPayoffs(ctx context.Context, a games.Operator, s *precondition.Scaling) *scaledPayoffs {
	m, n := a.Dims()
	p := &scaledPayoffs{ctx: ctx, Operator: a, Scaling: s, scratch: make([]float64, max(m, n))}
	if stored, ok := a.(games.Matrix); ok && stored.Stored() >= smallestCopy {
		p.uncopied = stored
	}
	return p
}

func (p *scaledPayoffs) MulVec(dst, y []float64) {
	if !p.advance(&p.byColumns, dst, y) {
		p.exactly(dst, p.Row, p.Operator.MulVec, y, p.Column)
		p.byColumns.reset(y, dst)
	}
}

func (p *scaledPayoffs) MulVecTrans(dst, x []float64) {
	if !p.advance(&p.byRows, dst, x) {
		p.exactly(dst, p.Column, p.Operator.MulVecTrans, x, p.Row)
		p.byRows.reset(x, dst)
	}
}

// exactly scales the vectors around a product with the payoffs as they are.
// Taking out the centre needs v to stand for a mixture.
func (p *scaledPayoffs) exactly(dst, dstWeights []float64, multiply func(dst, v []float64), v, weights []float64) {
	unscaled := p.scratch[:len(v)]
	kernel.Multiply(unscaled, v, weights)
	multiply(dst, unscaled)
	kernel.Affine(dst, p.Unit, dst, -p.Unit*p.Center)
	kernel.Multiply(dst, dst, dstWeights)
}

// makeCopy makes the copy, if there is to be one. The running products begin at 0.
func (p *scaledPayoffs) makeCopy() {
	const bytesPerHalf, mostBytesPerSingle = 2, 32
	a := p.uncopied
	m, n := p.Dims()
	p.uncopied = nil
	switch {
	case a == nil:
	case a.Stored() == m*n && m*n <= largestCopy/bytesPerHalf:
		p.copyDense(a)
	case a.Stored() < m*n && a.Stored() <= largestCopy/mostBytesPerSingle:
		p.copySparse(a)
	}
	if p.byRows.stepper != nil {
		p.in, p.out = make([]float32, max(m, n)), make([]float32, max(m, n)+kernel.BandHeight)
	}
}

func (p *scaledPayoffs) copyDense(a games.Matrix) {
	m, n := a.Dims()
	halves := kernel.Halves{}.Reshape(m, n)
	parallel.Each(m, parallel.Blocks(m*n, precondition.EntriesWorthACore), func(_, i int) {
		if _, values := a.Row(i); p.ctx.Err() == nil {
			kernel.SetHalves(halves, i, values, p.Center, p.Unit*p.Row[i], p.Column)
		}
	})
	if p.ctx.Err() == nil {
		outliers, _ := precondition.Outliers(a, *p.Scaling)
		p.dense = newLiveCopy(halves, len(outliers) > 0)
		p.byRows.begin(m, n, &p.dense.rows)
		p.byColumns.begin(n, m, &p.dense.columns)
	}
}

// copySparse counts on a centre of 0.
func (p *scaledPayoffs) copySparse(a games.Matrix) {
	m, n := a.Dims()
	rowWeights := p.scratch[:m]
	kernel.Affine(rowWeights, p.Unit, p.Row, 0)
	byColumn := kernel.NewBands(a.T().(games.Matrix).Row, p.Column, rowWeights)
	if byColumn == nil || p.ctx.Err() != nil {
		return
	}
	if byRow := kernel.NewBands(a.Row, rowWeights, p.Column); byRow != nil {
		p.byRows.begin(m, n, bandStepper{byColumn})
		p.byColumns.begin(n, m, bandStepper{byRow})
	}
}

func (r *runningProduct) begin(in, out int, s stepper) {
	*r = runningProduct{stepper: s, vector: make([]float64, in), product: make([]float64, out), exactAt: make([]float64, in)}
}

func (r *runningProduct) reset(v, product []float64) {
	copy(r.vector, v)
	copy(r.exactAt, v)
	copy(r.product, product)
	r.due = false
	if r.stepper != nil {
		r.settle()
	}
}

// advance moves r to v and sets dst to its product. It returns false if that has to be an exact one.
func (p *scaledPayoffs) advance(r *runningProduct, dst, v []float64) bool {
	p.products++
	if p.uncopied != nil && p.products > productsBeforeCopy {
		p.makeCopy()
		p.byRows.due, p.byColumns.due = true, true
	}
	if r.stepper == nil || r.due {
		return false
	}
	step, way := p.in[:len(v)], p.scratch[:len(v)]
	length := kernel.NarrowStep(step, r.vector, v)
	r.count++
	if r.count%4 == 0 {
		kernel.Axpby(way, 1, v, -1, r.exactAt)
		r.due = length < smallStep*kernel.Norm(way)
	}
	r.multiply(p.out, step)
	kernel.AddWidened(r.product, p.out)
	copy(dst, r.product)
	return true
}
