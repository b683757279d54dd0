package equilibria

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// Within returns the range of every strategy over the mixtures that guarantee the value to within eps.
// Unique still says whether there is only one equilibrium.
func (s *Set) Within(ctx context.Context, eps float64) (*Ranges, error) {
	if !(eps >= 0) {
		return nil, fmt.Errorf("a player cannot give up %v", eps)
	}
	ranges, err := s.Ranges(ctx)
	if err != nil || eps == 0 {
		return ranges, err
	}
	a, _ := s.game.Matrix()
	m, n := a.Dims()
	if err := checkSize(m, n); err != nil {
		return nil, err
	}
	sign, value := s.game.Sign(), s.solved.Value
	if err := widen(ctx, ranges.Row, a, sign, value, eps, s.solved.Row); err != nil {
		return nil, err
	}
	if symmetric(a) {
		copy(ranges.Column, ranges.Row)
	} else if err := widen(ctx, ranges.Column, a.T(), -sign, value, eps, s.solved.Column); err != nil {
		return nil, err
	}
	return ranges, nil
}

// widen extends the ranges of the rows to the mixtures that get the value of sign·a to within eps, of which x is optimal.
func widen(ctx context.Context, ranges []Range, a mat.Matrix, sign, value, eps float64, x []float64) error {
	var gains mat.Dense
	gains.Scale(sign, a)
	floor := max(sign*value-eps, mat.Min(&gains))
	wider, err := rangesAbove(ctx, &gains, floor, eps, x)
	if errors.Is(err, errIllConditioned) {
		wider, err = rangesOfCapped(ctx, &gains, floor, x)
	}
	if err != nil {
		return err
	}
	const noise = 256 * kernel.Epsilon // that the rounding of the floor leaves in a weight
	for i, r := range wider {
		if r.Least < noise {
			r.Least = 0
		}
		if r.Most > 1-noise {
			r.Most = 1
		}
		ranges[i] = Range{min(r.Least, ranges[i].Least), max(r.Most, ranges[i].Most)}
	}
	return nil
}

// rangesAbove works in float64. If x is far above the floor against every column, no tie has to be judged.
func rangesAbove(ctx context.Context, gains *mat.Dense, floor, eps float64, x []float64) (_ []Range, err error) {
	m, n := gains.Dims()
	f := &floatFace{rounding: rounding, anchor: slices.Concat(x, make([]float64, n)), pinned: make([]bool, m+n)}
	for i := range m {
		f.surpluses = append(f.surpluses, make([]float64, n))
		kernel.Affine(f.surpluses[i], 1, gains.RawRowView(i), -floor)
	}
	f.takeForInfinite(eps)
	slacks := f.anchor[m:]
	for i, surpluses := range f.surpluses {
		kernel.Axpby(slacks, 1, slacks, f.anchor[i], surpluses)
	}
	largest, threatens := f.reach()
	for j, slack := range slacks {
		if threatens[j] && !(slack > 10*clearly*largest[j]) {
			return nil, errIllConditioned
		}
	}
	if f.space, err = f.newNullSpace(ctx); err != nil {
		return nil, err
	}
	return f.ranges(ctx)
}

// takeForInfinite treats huge surpluses of one sign as infinite, if they are so large that
// this moves no range within eps. A huge loss then bars its row, and a huge gain lifts its column's limit.
func (f *floatFace) takeForInfinite(eps float64) {
	all := slices.Concat(f.surpluses...)
	least, most := kernel.Extremes(all)
	huge := max(-least, most) / 10
	ordinary := eps
	for _, v := range all {
		if size := math.Abs(v); size < huge {
			ordinary = max(ordinary, size)
		}
	}
	if min(-least, most) >= huge || ordinary/huge > min(tolerance, clearly*eps/ordinary) {
		return
	}
	for at, v := range all {
		i, j := at/len(f.surpluses[0]), at%len(f.surpluses[0])
		if v <= -huge {
			f.pinned[i], f.anchor[i] = true, 0
		} else if v >= huge {
			for _, surpluses := range f.surpluses {
				surpluses[j] = 0
			}
		}
	}
}

// rangesOfCapped surveys the game in which the rival has one more column, which pays just the floor.
// The mixtures that get the floor are the optimal ones there.
func rangesOfCapped(ctx context.Context, gains *mat.Dense, floor float64, x []float64) ([]Range, error) {
	m, n := gains.Dims()
	var capped mat.Dense
	capped.Augment(gains, mat.NewDense(m, 1, slices.Repeat([]float64{floor}, m)))
	all, err := Of(ctx, games.FromMatrix(&capped), &games.Profile{Row: x, Column: append(make([]float64, n), 1)})
	if err != nil {
		return nil, err
	}
	ranges, err := all.Ranges(ctx)
	if err != nil {
		return nil, err
	}
	return ranges.Row, nil
}
