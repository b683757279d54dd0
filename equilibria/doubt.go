package equilibria

import (
	"errors"
	"maps"
	"math"
	"slices"
)

// A survey in float64 must tell 0 from small. It goes on only while every such
// call is clear, and otherwise leaves the game to exact arithmetic. These sizes
// are relative to the spread of the payoffs in question.
const (
	rounding  = 1e-13 // what is 0 may be this large
	tolerance = 1e-10 // the line between the two, for what many pivots have rounded
	clearly   = 1e-7  // what is not 0 must be this large
)

var errIllConditioned = errors.New("the game is too ill-conditioned for float64")

// isPlain reports whether the face is one point, at which every best reply is played.
func (f *floatFace) isPlain() bool {
	return f.isPoint() && !slices.Contains(f.anchor[:f.weights()], 0)
}

// isClear reports whether the first null spaces can be trusted. Every weight and
// slack must be far above what the anchor can be off. That is enough where the
// equilibrium is plainly unique. Elsewhere ties must hold to within rounding,
// and the payoffs must be coarse.
func isClear(a *anchor, faces []*floatFace, plain bool) bool {
	const safety = 100
	for player, f := range faces {
		errorBound := f.space.condition * max(a.residual, rounding/100)
		if !(errorBound < clearly) {
			return false
		}
		least := safety * errorBound
		largest, _ := f.reach()
		if !plain {
			least = max(least, clearly)
			if a.residual > a.rounding || !f.isCoarse(a, player) {
				return false
			}
		}
		for v, value := range f.anchor {
			unit := 1.0
			if v >= f.weights() {
				unit = largest[v-f.weights()]
			}
			if value > 0 && !(value > least*unit) {
				return false
			}
		}
	}
	return true
}

// isCoarse reports whether the payoffs of the best replies are all of a size, but for the wild
// ones that are set aside, and no two nearly tie. Near ties among long numbers are left to the other tests.
func (f *floatFace) isCoarse(a *anchor, player int) bool {
	const contrast = 1e4
	if largest, _ := f.reach(); slices.Max(largest) > f.wildSize {
		return false
	}
	distinct := map[float64]bool{}
	for _, first := range f.classes.First {
		for j := range a.mixtures[1-player] {
			if v := a.payoff(player, f.candidates[first], j); !distinct[v] && math.Abs(v-a.level) <= f.wildSize {
				if shortDecimal(v) == nil && fraction(v) == nil {
					return true
				}
				distinct[v] = true
			}
		}
	}
	payoffs := slices.Sorted(maps.Keys(distinct))
	for k := 1; k < len(payoffs); k++ {
		if step := payoffs[k] - payoffs[k-1]; step > a.noise && contrast*step < payoffs[len(payoffs)-1]-payoffs[0] {
			return false
		}
	}
	return true
}
