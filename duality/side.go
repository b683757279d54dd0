package duality

import (
	"math"
	"sync"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// A side is one player's loss gradient, with what is needed to judge it on any set.
type side struct {
	set   games.Set
	loss  []float64
	sizes []float64 // of the terms that make up each coordinate of loss

	// A wide set may have bounds that are far from binding. In a bilinear game, faint is
	// the size that each coordinate's terms count as having even where the rival plays nothing.
	wide    bool
	faint   []float64
	lengths []float64 // of the player's lines of payoffs
	linear  []float64 // nil for none
	data    float64   // the length of the rival's linear term, which a fit matches; +Inf for none

	least, doubt float64 // the set's least loss, and what that can be off by
	scratch      []float64

	terms
}

// WideRadius is the radius beyond which a set is judged locally as well.
const WideRadius = 1e3

// Wide reports whether set may have bounds that are far from binding, or none.
func Wide(set games.Set) bool {
	_, weighted := set.(games.Weighted)
	return !weighted && set.Radius() > WideRadius
}

func (s *side) reset(p *games.Player) {
	set := games.Relaxed(p.Set)
	n := set.Dim()
	s.set, s.wide = set, Wide(set)
	s.terms.reset(p, s.wide)
	s.loss, s.sizes, s.scratch, s.faint = kernel.Resize(s.loss, n), kernel.Resize(s.sizes, n), kernel.Resize(s.scratch, n), nil
}

// replyOnAnySet takes the set's own best reply, and bounds what rounding can do to it.
func (s *side) replyOnAnySet() {
	s.least, s.doubt = s.set.BestReply(nil, s.loss), 0
	kernel.Affine(s.scratch, kernel.Epsilon, s.sizes, 0)
	if set, ok := s.set.(games.Sensitive); ok {
		s.doubt = set.ReplyError(s.loss, s.scratch)
	} else if radius := s.set.Radius(); !math.IsInf(radius, 1) {
		errors := kernel.Norm(s.scratch) + float64(len(s.loss))*kernel.Epsilon*kernel.Norm(s.loss)
		s.set.Center(s.scratch)
		s.doubt = errors * (kernel.Norm(s.scratch) + radius)
	} else if s.player != nil && kernel.Nonzeros(s.sizes) > 0 {
		s.doubt = math.Inf(1)
	}
	if math.IsInf(s.doubt, 1) || math.IsInf(s.least, -1) { // rounding alone could open a way without end
		s.least, s.doubt = math.Inf(-1), 0
	}
	if s.curvature != nil {
		if least, size := curvedReply(s.set, s.curvature, s.guess, s.loss, s.sizes, s.scratch); least-kernel.Epsilon*size > s.least-s.doubt {
			s.least, s.doubt = least, kernel.Epsilon*size
		}
	}
}

// roundings is how many a strategy's effect goes through: its own, its sum's, the product's, and one to spare.
const roundings = 4

// localize sets c.Local and, in a game that is not Bounded, the residual.
func (c *Certificate) localize(row, column *side, p games.Profile) {
	var local Local
	var norm, noise float64
	anyIdle, unbounded := false, false
	for k, s := range [...]*side{row, column} {
		x := [...][]float64{p.Row, p.Column}[k]
		gain, rounding := max(0, kernel.Dot(s.loss, x)-s.least)+s.doubt, roundings*s.doubt
		rest := gain // what the projected gradient does not stand for
		if s.wide {
			atWalls := ProjectGradient(s.scratch, s.set, x, s.loss)
			free := math.IsInf(s.set.Radius(), 1) && (s.player == nil || !s.player.Bounded())
			// A curved cost is flat where it is least, so its gap alone would leave the strategy half its digits.
			if near, blur := s.withinReach(x, s.scratch, s.sizes, 1); atWalls+near < gain || free || s.curvature != nil {
				gain, rounding, rest = atWalls+near, blur, atWalls
				norm, noise = math.Hypot(norm, kernel.Norm(s.scratch)), noise+roundings*kernel.Epsilon*kernel.Norm(s.sizes)
				anyIdle, unbounded = true, unbounded || free
			}
		}
		if s.player != nil {
			extra := s.slack + s.overdraft
			gain, rest, rounding, anyIdle = gain+extra+s.tangent.Drift, rest+extra, rounding+roundings*kernel.Epsilon*s.slackSize, true
		}
		local.Gap, local.Rounding, local.Gradient = local.Gap+gain, local.Rounding+rounding, local.Gradient+rest
	}
	if local.Gradient += norm; anyIdle {
		c.Local = local
	}
	if unbounded {
		c.Residual, c.Rounding = local.Gradient, c.Rounding+noise
	}
}

// withinReach returns the most that a local reply to x gains along the projected gradient g,
// and how much of that is rounding. No coordinate's rounding excuses another. g is in that unit.
//
// Where a coordinate's terms cancel nearly to rounding, the reply moves it by its own size, plus 1
// or what would match the data. The less they cancel, the farther it goes, and soon all the way to a bound.
// A rival who plays huge numbers makes any slope look like cancellation. If the slope
// stands out from rounding, or leaves a hundredth of a linear term, the reply goes as far as those numbers.
func (s *side) withinReach(x, g, sizes []float64, unit float64) (gain, rounding float64) {
	const cancelled = 1e-11 // of the terms
	across := 2 * s.set.Radius()
	for i, slope := range g {
		slope = math.Abs(slope) / unit
		near, noise := math.Abs(x[i])+1, roundings*kernel.Epsilon*sizes[i]
		reach := near
		if s.faint != nil {
			near = math.Abs(x[i]) + min(1, s.data/s.lengths[i])
			reach = near
			genuine := slope > 16*noise || s.linear != nil && s.linear[i] != 0 && slope > s.faint[i]/100
			if rival := sizes[i] / s.lengths[i]; genuine && rival > WideRadius && s.lengths[i] > 0 {
				reach = max(reach, rival)
			}
			if excess := slope / (cancelled * max(sizes[i], s.faint[i])); excess > 1e5 && across <= math.MaxFloat64 {
				reach = across
			} else if excess > 1 {
				reach *= min(excess*excess, 1e24)
			}
		}
		if s.curvature != nil && slope > 0 {
			reach = min(reach, math.Abs(x[i])+1+slope/s.curvature[i])
		}
		reach = min(reach, across)
		gain, rounding = gain+slope*reach, rounding+min(slope, noise)*min(reach, near)
	}
	return min(gain, games.MaxPayoff), rounding
}

// localGain estimates the player's part of the local gap, from a loss in that unit.
func (s *side) localGain(x, loss []float64, unit float64) float64 {
	if s.player == nil || len(s.player.Costs) == 0 {
		return s.linearGain(x, loss, unit)
	}
	kernel.Affine(s.loss, 1/unit, loss, 0)
	paid := kernel.Dot(s.loss, x) + costOf(s.player, x)
	t := tangentAt(s.player, x, s.loss, s.loss)
	return s.linearGain(x, t.Slope, 1) + max(0, paid-kernel.Dot(t.Slope, x)-t.Height) + t.Drift
}

func (s *side) linearGain(x, loss []float64, unit float64) float64 {
	whole := gain(s.set, x, loss) / unit
	if !s.wide {
		return whole
	}
	atWalls := ProjectGradient(s.scratch, s.set, x, loss) / unit
	near, _ := s.withinReach(x, s.scratch, s.sizes, unit)
	if math.IsInf(s.set.Radius(), 1) || s.curvature != nil {
		return atWalls + near
	}
	return min(atWalls+near, whole)
}

// vectors lends scratch memory to functions that must not allocate.
var vectors = sync.Pool{New: func() any { return new([]float64) }}

func borrow(n int) *[]float64 {
	v := vectors.Get().(*[]float64)
	*v = kernel.Resize(*v, n)
	return v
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
	borrowed := borrow(len(x))
	defer vectors.Put(borrowed)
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
