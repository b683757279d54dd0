package ldl

import (
	"cmp"
	"slices"

	"github.com/saddle/saddle/internal/parallel"
)

// The model of time, in nanoseconds on one core, fitted to BenchmarkFactorize and BenchmarkSolve.
const (
	flopNanos    = 0.025 // in a product of panels
	scatterNanos = 0.4   // an entry of such a product
	panelNanos   = 200.0 // a panel, or an update
	zeroNanos    = 1.5   // an entry of a panel, with its share of the solves
	targetNanos  = 0.55  // a product in a thin column
	columnNanos  = 6.0   // a column
	worthACore   = 10_000
)

// A stage is panels that do not update one another. Its blocks are sets of
// panels or, if it has only one, ranges of that panel's width.
type stage struct {
	panels []int32
	blocks int
}

// plan puts the panels in stages, and models the time.
func (f *Factor) plan() {
	thinEntries := float64(f.thin.Starts[len(f.thin.Starts)-1])
	factorize := columnNanos*float64(len(f.order)) + targetNanos*float64(len(f.thin.Targets)+len(f.places)) + 0.2*float64(f.length)
	f.cost.SolveNanos = 5*float64(len(f.order)) + thinEntries + 0.4*(float64(f.length)-thinEntries) + 60*float64(len(f.panels))

	byLevel := ints(len(f.panels))
	for t := range f.panels {
		p := &f.panels[t]
		byLevel[t], p.nanos = int32(t), panelNanos+float64(p.head*p.width())*(1+float64(p.head)*flopNanos)
		for _, u := range p.updates {
			source := &f.panels[u.source]
			entries := float64(u.count) * (float64(len(u.places)) - float64(u.count)/2)
			p.nanos += panelNanos/4 + entries*(scatterNanos+2*float64(source.columns)*flopNanos)
			p.level = max(p.level, source.level+1)
		}
	}
	slices.SortStableFunc(byLevel, func(s, t int32) int { return cmp.Compare(f.panels[s].level, f.panels[t].level) })
	add := func(panels []int32, nanos float64, mostBlocks int) {
		blocks := min(mostBlocks, parallel.Blocks(int(nanos), worthACore))
		f.stages = append(f.stages, stage{panels, blocks})
		if blocks > 1 {
			nanos *= 0.6
		}
		factorize += nanos
	}
	for len(byLevel) > 0 {
		count, total, most := 0, 0.0, 0.0
		for ; count < len(byLevel) && f.panels[byLevel[count]].level == f.panels[byLevel[0]].level; count++ {
			nanos := f.panels[byLevel[count]].nanos
			total += nanos
			most = max(most, nanos)
		}
		if 3*most < 2*total {
			add(byLevel[:count], total, count)
		} else {
			for k, t := range byLevel[:count] {
				add(byLevel[k:k+1], f.panels[t].nanos, rangesOf(f.panels[t].width()))
			}
		}
		byLevel = byLevel[count:]
	}
	f.cost.FactorizeNanos = factorize
}

// rangesOf returns the most ranges to cut a panel into. Each repeats the
// weighing of its sources, so none should be narrow.
func rangesOf(width int) int { return min(parallel.Blocks(width, 48), 2*parallel.Blocks(width, 256)) }
