package equilibria

import (
	"context"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/copies"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
)

// A floatFace is one player's optimal strategies: the mixtures of its best replies
// that concede no more than the value to any strategy of the rival's.
//
// Its variables, none of which may be negative, are first a weight for each
// class of identical best replies, and then a slack for each rival strategy.
type floatFace struct {
	candidates []int // the strategies that tie against the anchor
	classes    copies.Classes
	surpluses  [][]float64 // of each class, against each rival strategy
	rounding   float64     // that of the anchor

	anchor    []float64 // the variables there, with slacks in payoff units
	pinned    []bool    // the variables that are the same all over the face
	likeliest int       // the rival's strategy

	wild     [][]float64 // the surpluses, by class, against each rival strategy that is set aside
	wildSize float64     // which some of them pass

	space    *nullSpace
	interior []float64 // a point of the null space where all that moves is above 0
}

// newFloatFace returns a player's face with a first null space, which may have dimensions to spare.
func newFloatFace(ctx context.Context, a *anchor, player int) (f *floatFace, err error) {
	x, y := a.mixtures[player], a.mixtures[1-player]
	f = &floatFace{candidates: a.replies(player), rounding: a.rounding}
	if err := checkSize(len(f.candidates), len(y)); err != nil {
		return nil, err
	}
	surpluses := make([][]float64, len(f.candidates))
	for k, i := range f.candidates {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		surpluses[k] = make([]float64, len(y))
		for j := range y {
			surpluses[k][j] = a.surplus(player, i, j)
		}
	}
	f.classes = copies.Among(len(surpluses), func(k int) []float64 { return surpluses[k] })
	f.surpluses = indices.Pick(surpluses, f.classes.First)
	f.anchor = slices.Concat(f.classes.Gather(indices.Pick(x, f.candidates)), a.slacks[1-player])

	f.pinned = make([]bool, len(f.anchor))
	// Whatever the rival plays in one equilibrium ties in all. The tie of its most
	// likely strategy follows from the others, so pinning it would only add rounding.
	f.likeliest = slices.Index(y, slices.Max(y))
	for j, weight := range y {
		f.pinned[f.weights()+j] = j != f.likeliest && weight > 0
	}
	f.space, err = f.newNullSpace(ctx)
	return f, err
}

// tighten pins what cannot move, until the null space has no dimension to spare.
func (f *floatFace) tighten(ctx context.Context) error {
	for !f.isPoint() {
		stuck, err := f.explore(ctx)
		if err != nil || len(stuck) == 0 {
			return err
		}
		f.pin(stuck)
		if f.space, err = f.newNullSpace(ctx); err != nil {
			return err
		}
	}
	return nil
}

// weights returns how many of the variables are weights.
func (f *floatFace) weights() int { return len(f.surpluses) }

// loose returns the weights that are not pinned.
func (f *floatFace) loose() []int {
	return indices.Where(f.weights(), func(k int) bool { return !f.pinned[k] })
}

// moving returns the weights that are in the null space.
func (f *floatFace) moving() []int {
	return slices.DeleteFunc(f.space.variables(), func(v int) bool { return v >= f.weights() })
}

// reach returns, for each rival strategy, the largest absolute surplus of any
// loose weight, and whether any weight at all has one below 0.
func (f *floatFace) reach() (largest []float64, threatens []bool) {
	n := len(f.anchor) - f.weights()
	largest, threatens = make([]float64, n), make([]bool, n)
	for k, surpluses := range f.surpluses {
		for j, v := range surpluses {
			threatens[j] = threatens[j] || v < 0
			v = math.Abs(v)
			if v > largest[j] && !f.pinned[k] {
				largest[j] = v
			}
		}
	}
	return largest, threatens
}

// explore goes over the face to find a point of its interior. It returns the
// variables of the null space that cannot leave 0, in which case there is none.
func (f *floatFace) explore(ctx context.Context) (stuck []int, err error) {
	s, stuck := newPrimalSimplex(f), f.space.variables()
	f.interior = make([]float64, len(f.anchor))
	points := 0.0
	visit := func() {
		before, point := len(stuck), s.point()
		stuck = slices.DeleteFunc(stuck, func(v int) bool { return point[v] > clearly })
		if len(stuck) < before {
			points++
			kernel.Axpby(f.interior, 1-1/points, f.interior, 1/points, point)
		}
	}
	visit()
	for fresh := true; len(stuck) > 0; {
		before, goal := len(stuck), make([]float64, len(f.anchor))
		for _, v := range stuck {
			goal[v] = 1
		}
		if err := s.Maximise(ctx, goal, visit); err != nil {
			return nil, err
		}
		switch {
		case len(stuck) < before:
			fresh = false
		case slices.Max(indices.Pick(s.point(), stuck)) <= s.noise:
			return stuck, nil
		case fresh:
			return nil, errIllConditioned
		default: // what is left may be the rounding of the earlier goals' pivots
			s.restart()
			fresh = true
		}
	}
	return nil, nil
}

// pin holds the stuck variables, and the weights outside the null space, where the anchor has them.
func (f *floatFace) pin(stuck []int) {
	for k := range f.weights() {
		f.pinned[k] = true
	}
	for _, v := range f.space.variables() {
		f.pinned[v] = false
	}
	for _, v := range stuck {
		f.pinned[v] = true
	}
}

func (f *floatFace) isPoint() bool { return len(f.space.nonbasic) == 0 }

func (f *floatFace) inside() []float64 { return f.weightsAt(f.interior) }

// weightsAt returns the weights at a point of the null space, scaled to add up to 1.
func (f *floatFace) weightsAt(point []float64) []float64 {
	weights := slices.Clone(f.anchor[:f.weights()])
	for _, k := range f.moving() {
		weights[k] = point[k]
	}
	kernel.Affine(weights, 1/kernel.Sum(weights), weights, 0)
	return weights
}
