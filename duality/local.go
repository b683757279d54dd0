package duality

import (
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// WideRadius is the radius beyond which a set is judged locally as well.
const WideRadius = 1e3

// Wide reports whether set may have bounds that are far from binding, or none.
func Wide(set games.Set) bool {
	_, weighted := set.(games.Weighted)
	return !weighted && set.Radius() > WideRadius
}

const (
	// roundings is how many a strategy's effect goes through: its own, its sum's, the product's, and one to spare.
	roundings = 4
	// cancelled is the share of its terms that a slope may keep, and still count as 0.
	cancelled = 1e-11
)

// withinReach returns the most that a local reply to x gains along the projected gradient g,
// which is in that unit, and how much of that is rounding. No coordinate's rounding excuses another.
//
// The reply moves a coordinate whose slope has cancelled by its own size and a unit. The less it has
// cancelled, the farther, and soon as far as the set or a curved cost allows.
func (s *side) withinReach(x, g []float64, unit float64) (gain, rounding float64) {
	across := 2 * s.set.Radius()
	for i, slope := range g {
		slope = math.Abs(slope) / unit
		own := scale{1, math.Inf(1), math.Inf(1)} // gradients alone tell no more
		if s.scales != nil {
			own = s.scales[i]
		}
		terms := min(s.sizes[i], own.most)
		near, excess := math.Abs(x[i])+own.unit, slope/(cancelled*max(terms, own.least))
		reach := near
		if excess > 1e5 && across <= math.MaxFloat64 {
			reach = across
		} else if excess > 1 {
			reach *= min(excess*excess, 1e24)
		}
		if s.curvature != nil && slope > 0 {
			reach = min(reach, math.Abs(x[i])+1+slope/s.curvature[i])
		}
		// Even a slope of 0 is only known to twice the precision.
		noise := min(slope, roundings*kernel.Epsilon*terms) + roundings*kernel.Epsilon*kernel.Epsilon*s.sizes[i]
		gain += slope * min(reach, across)
		rounding += noise * min(near, across)
	}
	return min(gain, games.MaxPayoff), rounding
}

// localize sets c.Local and, in a game that is not Bounded, the residual.
func (c *Certificate) localize(row, column *side, p games.Profile) {
	x, y := row.judgeLocally(p.Row), column.judgeLocally(p.Column)
	local := Local{Gap: x.gain + y.gain, Rounding: x.rounding + y.rounding, Gradient: x.rest + y.rest + math.Hypot(x.gradient, y.gradient)}
	if row.wide || column.wide || row.player != nil || column.player != nil {
		c.Local = local
	}
	if x.free || y.free {
		c.Residual = local.Gradient
		c.Rounding += x.noise + y.noise
	}
}

// A localPart is one player's part of a Local.
type localPart struct {
	gain, rounding  float64
	gradient, noise float64 // the length of its projected gradient and the rounding in that, if it is judged by them
	rest            float64 // the part of the gain that the gradient does not stand for
	free            bool    // it can gain without limit
}

// judgeLocally takes the player's strategy x, whose loss and least loss s must hold.
func (s *side) judgeLocally(x []float64) localPart {
	whole := max(0, kernel.Dot(s.loss, x)-s.least) + s.doubt
	part := localPart{gain: whole, rest: whole, rounding: roundings * s.doubt}
	if s.wide {
		atWalls := ProjectGradient(s.scratch, s.set, x, s.loss)
		length := kernel.Norm(s.scratch)
		if s.refined != nil {
			atWalls = ProjectGradient(s.scratch, s.set, x, s.refined)
		}
		part.free = math.IsInf(s.set.Radius(), 1) && (s.player == nil || !s.player.Bounded())
		near, blur := s.withinReach(x, s.scratch, 1)
		if _, exact := s.set.(games.Box); !exact && !part.free { // x is on any other wall only to rounding
			off := kernel.Epsilon * kernel.AccurateDot(s.loss, x).Size()
			near += off
			blur += roundings * off
		}
		if s.isNoise() {
			blur += atWalls
		}
		part.rounding = 2 * blur // and not the doubt, which a far bound would inflate
		// A curved cost is flat where it is least, so its gap alone would leave the strategy half its digits.
		if atWalls+near < whole || part.free || s.curvature != nil {
			part.gain, part.rest = atWalls+near, atWalls
			part.gradient, part.noise = length, roundings*kernel.Epsilon*kernel.Norm(s.sizes)
		}
	}
	if s.player != nil {
		extra := s.slack + s.overdraft
		part.gain = part.gain + extra + s.tangent.Drift
		part.rest += extra
		part.rounding += roundings * kernel.Epsilon * s.slackSize
	}
	return part
}

// isNoise reports whether every slope is no more than the rounding of its own terms.
func (s *side) isNoise() bool {
	for i, own := range s.scales {
		if math.Abs(s.loss[i]) > roundings*kernel.Epsilon*min(s.sizes[i], own.most) {
			return false
		}
	}
	return s.scales != nil
}

// localGain estimates the player's part of the local gap, from a loss in that unit.
func (s *side) localGain(x, loss []float64, unit float64) float64 {
	if s.player == nil || len(s.player.Costs) == 0 {
		return s.linearGain(x, loss, unit)
	}
	kernel.Affine(s.loss, 1/unit, loss, 0)
	t, slack := slackAt(s.player, x, s.loss, s.loss)
	return s.linearGain(x, t.Slope, 1) + max(0, slack) + t.Drift
}

func (s *side) linearGain(x, loss []float64, unit float64) float64 {
	whole := gain(s.set, x, loss) / unit
	if !s.wide {
		return whole
	}
	atWalls := ProjectGradient(s.scratch, s.set, x, loss) / unit
	near, _ := s.withinReach(x, s.scratch, unit)
	if math.IsInf(s.set.Radius(), 1) || s.curvature != nil {
		return atWalls + near
	}
	return min(atWalls+near, whole)
}

// ProjectGradient sets dst to the part of loss that the walls of the set near x
// do not hold back, and returns what x would gain by going up to those walls.
// No reply u gains more than that plus ⟨dst, x − u⟩.
func ProjectGradient(dst []float64, set games.Set, x, loss []float64) (atWalls float64) {
	step := max(kernel.Norm(x), 1) / kernel.Norm(loss)
	if !(step <= math.MaxFloat64) {
		copy(dst, loss)
		return 0
	}
	borrowed := kernel.Borrow(len(x))
	defer kernel.Return(borrowed)
	aim := *borrowed
	kernel.Axpby(aim, 1, x, -step, loss)
	set.Project(dst, aim)
	for i, held := range dst {
		dst[i] = loss[i]
		if held != aim[i] {
			dst[i] = (x[i] - held) / step
			atWalls += (loss[i] - dst[i]) * (x[i] - held)
		}
	}
	return max(0, atWalls)
}
