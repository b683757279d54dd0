package equilibria

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// A simplex method goes over a face in some arithmetic, each goal from the vertex where the last one ended.
type simplex interface {
	// Maximise goes to where ⟨goal, weights⟩ is greatest, and calls visit on the way.
	Maximise(ctx context.Context, goal []float64, visit func()) error
	// Mixture returns the weights in hand.
	Mixture() []float64
}

// pointRanges returns the ranges that hold only x.
func pointRanges(x []float64) []Range {
	ranges := make([]Range, len(x))
	for k, weight := range x {
		ranges[k] = Range{weight, weight}
	}
	return ranges
}

// stretch widens the ranges of some weights by one linear program a bound. It hands each optimum to found,
// which may change it. Most lower bounds need none, as an earlier optimum has that weight at 0.
func stretch(ctx context.Context, s simplex, ranges []Range, some []int, found func(x []float64)) error {
	goal := make([]float64, len(ranges))
	for _, way := range [...]float64{1, -1} {
		for _, k := range some {
			if way < 0 && ranges[k].Least == 0 {
				continue
			}
			goal[k] = way
			if err := s.Maximise(ctx, goal, func() {}); err != nil {
				return err
			}
			goal[k] = 0
			x := s.Mixture()
			found(x)
			for _, k := range some {
				ranges[k] = Range{min(ranges[k].Least, x[k]), max(ranges[k].Most, x[k])}
			}
		}
	}
	return nil
}

func (f *floatFace) ranges(ctx context.Context) ([]Range, error) {
	ranges := pointRanges(f.anchor[:f.weights()])
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	const perSimplex = 32
	for some := range slices.Chunk(f.moving(), perSimplex) {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			admitted := true
			err := stretch(ctx, newPrimalSimplex(f), ranges, some, func(x []float64) { admitted = admitted && f.mend(x) })
			isUnclear := func(k int) bool { return 0 < ranges[k].Least && ranges[k].Least < clearly }
			if err == nil && (!admitted || slices.ContainsFunc(some, isUnclear)) {
				return errIllConditioned
			}
			return err
		})
	}
	return ranges, group.Wait()
}
