package equilibria

import (
	"context"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// Beside a payoff that is this many ordinary differences from the value, a weight too small to see can decide the ranges.
const wildContrast = 1e6

// relax sets aside the limits that have a wild payoff, as float64 cannot follow a face along those.
// What is best over the face without them is best with them too, provided that it meets them.
func (f *floatFace) relax(ctx context.Context, unit float64) (err error) {
	f.wildSize = wildContrast * unit
	largest, _ := f.reach()
	for j, size := range largest {
		if slack := f.weights() + j; size > f.wildSize && !f.pinned[slack] && j != f.likeliest {
			limit := make([]float64, f.weights())
			for k, surpluses := range f.surpluses {
				limit[k], surpluses[j] = surpluses[j], 0
			}
			f.wild = append(f.wild, limit)
			f.anchor[slack] = 0
		}
	}
	if f.wild == nil {
		return nil
	}
	if f.space, err = f.newNullSpace(ctx); err == nil && !f.admits(f.anchor[:f.weights()]) {
		return errIllConditioned
	}
	return err
}

// mend reports whether the weights meet the limits that are set aside, if need be after a
// tiny step toward the interior. That is enough where the wild payoffs are gains.
func (f *floatFace) mend(weights []float64) bool {
	if f.admits(weights) {
		return true
	}
	inside, step := f.inside(), kernel.Epsilon
	for _, surpluses := range f.wild {
		step = max(step, -kernel.Dot(weights, surpluses)/kernel.Dot(inside, surpluses))
	}
	kernel.Axpby(weights, 1-step, weights, step, inside)
	return f.admits(inside) && step <= 10*tolerance
}

// admits reports whether the weights clearly meet the limits that are set aside.
func (f *floatFace) admits(weights []float64) bool {
	return !slices.ContainsFunc(f.wild, func(surpluses []float64) bool {
		var slack, largest float64
		for k, weight := range weights {
			if weight > 0 {
				slack += weight * surpluses[k]
				largest = max(largest, math.Abs(surpluses[k]))
			}
		}
		isTie := largest <= f.wildSize && math.Abs(slack) <= 10*f.rounding*largest
		return !isTie && !(slack > clearly*largest)
	})
}
