package ldl

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
)

const (
	// A pivot is lost if it is no more than this share of the terms that were subtracted from it.
	lostPivot = 4 * kernel.Epsilon
	// It is then replaced by this share of them, or by this number if there were none.
	newPivot = 1e-14
)

// Factorize factors the matrix that has those values, in the order of the
// analysed pattern. signs has the sign, ±1, of each node's pivot. A pivot that
// has the other sign or is lost to cancellation is replaced (see Regularized),
// so that the factor is that of a matrix with another diagonal. Only the first
// call allocates.
func (f *Factor) Factorize(ctx context.Context, values []float64, signs []int8) error {
	f.job = job{Factor: f, ctx: ctx}
	defer func() { f.job = job{} }()
	f.regularized.Store(0)
	f.notFinite.Store(false)
	if err := f.load(ctx, values); err != nil {
		return err
	}
	for j, v := range f.order {
		f.inverses[j] = math.Copysign(1, float64(signs[v]))
	}
	f.eliminateThin(ctx)
	for _, s := range f.stages {
		f.job.run(s)
	}
	if err := ctx.Err(); err != nil || !f.notFinite.Load() {
		return err
	}
	return ErrNotFinite
}

// load sets the factor's values to the matrix.
func (f *Factor) load(ctx context.Context, values []float64) error {
	if n := len(f.order); f.values == nil {
		f.values = kernel.Zeros[float64](f.length)
		f.thin.Values = f.values
		f.inverses, f.work = make([]float64, n), make([]float64, n)
		f.front = make([]float64, len(f.natural)+kernel.GramSize)
	}
	const chunk = 1 << 20
	for part := range slices.Chunk(f.values, chunk) {
		clear(part)
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	clear(f.work)
	factor := f.values
	for from := 0; from < len(f.places) && ctx.Err() == nil; from += chunk {
		places := f.places[from:min(from+chunk, len(f.places))]
		for k, v := range values[from:][:len(places)] {
			factor[places[k]] += v
		}
	}
	return ctx.Err()
}

// A job is one factorisation.
type job struct {
	*Factor
	ctx    context.Context
	stage  stage
	pulled bool // the stage's one panel has had its updates, and its head is eliminated
}

// pivot returns d, or what must take its place as the pivot of column j.
func (f *Factor) pivot(j int, d float64) float64 {
	sign, size := f.inverses[j], f.work[j]
	if sign*d > lostPivot*size && sign*d <= math.MaxFloat64 {
		return d
	}
	f.regularized.Add(1)
	d = max(math.Abs(d), newPivot*size)
	if d == 0 {
		d = newPivot
	} else if !(d <= math.MaxFloat64) {
		f.notFinite.Store(true)
	}
	return sign * d
}

func (f *Factor) invert(j int, d float64) { f.inverses[j] = 1 / f.pivot(j, d) }

func (f *Factor) eliminateThin(ctx context.Context) {
	const columnsPerCheck = 1 << 14
	thins := len(f.thin.Starts) - 1
	for j, target := 0, 0; j < thins && ctx.Err() == nil && !f.notFinite.Load(); {
		end := min(j+columnsPerCheck, thins)
		j, target = f.thin.Eliminate(j, target, f.inverses[:end], f.work, lostPivot)
		if j < end {
			diagonal := &f.values[f.thin.Starts[j]]
			*diagonal, f.work[j] = f.pivot(j, *diagonal), 0
		}
	}
}

var grams = sync.Pool{New: func() any { return new(kernel.Gram) }}

func (f *job) run(s stage) {
	f.stage, f.pulled = s, false
	parallel.Run(f, s.blocks)
	if len(s.panels) == 1 && s.blocks > 1 && f.ctx.Err() == nil {
		p, g := &f.panels[s.panels[0]], grams.Get().(*kernel.Gram)
		f.eliminate(g, p, 0, p.head)
		grams.Put(g)
		f.pulled = true
		parallel.Run(f, s.blocks)
	}
}

// Block does block b of the stage.
func (f *job) Block(b int) {
	g := grams.Get().(*kernel.Gram)
	defer grams.Put(g)
	const wholeTiles = 24
	switch p := &f.panels[f.stage.panels[0]]; {
	case len(f.stage.panels) > 1 || f.stage.blocks == 1:
		from, to := parallel.Span(len(f.stage.panels), f.stage.blocks, b, 1)
		for _, t := range f.stage.panels[from:to] {
			p := &f.panels[t]
			if !f.pull(g, p, 0, p.width()) {
				return
			}
			f.eliminate(g, p, 0, p.width())
		}
	case !f.pulled:
		from, to := parallel.Span(p.width(), f.stage.blocks, b, wholeTiles)
		f.pull(g, p, from, to)
	default:
		if from, to := parallel.Span(len(p.below), f.stage.blocks, b, wholeTiles); from < to {
			f.eliminate(g, p, p.head+from, p.head+to)
		}
	}
}

// block returns the part of panel p's rows top to bottom−1 that begins at place left.
func (f *Factor) block(p *panel, top, bottom, left int) kernel.Dense {
	return kernel.Dense{Rows: bottom - top, Cols: p.width() - left, Stride: p.stride, Data: f.values[p.at+top*p.stride+left:]}
}

// pull applies p's updates to its places from left up to right. It reports whether to go on.
func (f *job) pull(g *kernel.Gram, p *panel, left, right int) bool {
	target := f.block(p, 0, p.columns, 0)
	for _, u := range p.updates {
		if f.ctx.Err() != nil {
			return false
		}
		from, to := 0, len(u.places)
		if right-left < p.width() {
			from, _ = slices.BinarySearch(u.places, int32(left))
			to, _ = slices.BinarySearch(u.places, int32(right))
		}
		if from == to {
			continue
		}
		source := &f.panels[u.source]
		sizes := g.Set(f.block(source, 0, source.columns, source.head+int(u.from)), f.inverses[source.first:], min(int(u.count), to))
		for k := from; k < len(sizes); k++ {
			f.work[p.first+int(u.places[k])] += sizes[k]
		}
		g.SubtractFrom(target, u.places, from, to)
	}
	return true
}

// eliminate applies p's columns to one another, in its places from left up to
// right. The range that starts at 0 finds the pivots: it holds the whole head,
// and comes first.
func (f *job) eliminate(g *kernel.Gram, p *panel, left, right int) {
	if p.head > 1 {
		f.eliminateRows(g, p, 0, p.columns, left, right)
	} else if left == 0 {
		for q := range p.columns {
			f.invert(p.first+q, f.values[p.at+q*p.stride])
		}
	}
}

// eliminateRows is eliminate for rows top to bottom−1 of a front's panel. It
// halves them, so that nearly all the work is in products.
func (f *job) eliminateRows(g *kernel.Gram, p *panel, top, bottom, left, right int) {
	const fewRows = 4
	all := f.block(p, 0, p.columns, 0)
	inverses, sizes := f.inverses[p.first:], f.work[p.first:]
	if bottom-top > fewRows {
		middle := top + (bottom-top+fewRows)/(2*fewRows)*fewRows
		f.eliminateRows(g, p, top, middle, left, right)
		terms := g.Set(f.block(p, top, middle, middle), inverses[top:], bottom-middle)
		if left == 0 {
			for k, size := range terms {
				sizes[middle+k] += size
			}
		}
		g.SubtractFrom(all, f.natural[middle:], max(left-middle, 0), right-middle)
		f.eliminateRows(g, p, middle, bottom, left, right)
		return
	}
	for q := top; q < bottom; q++ {
		from := max(left, q)
		row := all.Row(q)[from:right]
		for r := top; r < q; r++ {
			above := all.Row(r)
			l := above[q] * inverses[r]
			kernel.Axpby(row, 1, row, -l, above[from:])
			if left == 0 {
				sizes[q] += math.Abs(l * above[q])
			}
		}
		if left == 0 {
			f.invert(p.first+q, row[0])
		}
	}
}
