package interior

import (
	"context"
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// lengths are how far to go along ds and along dz.
//
// The problem is a pair of programs, each the other's dual. One has y and the
// multipliers and duals of x's set, and the other the reverse. Each takes a step
// of its own length, and the solver calls y's primal.
type lengths struct{ primal, dual float64 }

// of turns the solver's lengths into those of a side, and back.
func (a lengths) of(p *side) lengths {
	if p.sign < 0 {
		return lengths{a.dual, a.primal}
	}
	return a
}

// times returns that share of each length, or 1 if that is less.
func (a lengths) times(share float64) lengths {
	return lengths{min(share*a.primal, 1), min(share*a.dual, 1)}
}

// predictAndCorrect finds a direction. It returns how far that can be followed,
// and the share of s·z that the predictor alone would leave.
func (s *Solver) predictAndCorrect(ctx context.Context) (reach lengths, ratio float64, err error) {
	s.regularize(s.diagonal, s.share)
	for _, c := range s.cones {
		c.linearize(s.diagonal)
	}
	if err := s.factorize(ctx); err != nil {
		return reach, 0, err
	}

	// The predictor aims at μ = 0, and how far it gets sets the corrector's aim.
	s.direction(false)
	affine := s.follow().times(1)
	if s.degree > 0 {
		ratio = min(s.gapAfter(affine)/s.complementarity, 1)
	}
	target := ratio * ratio * ratio * s.mu
	// The second-order term of a predictor that is soon blocked is mostly wrong.
	trust := min(3*math.Sqrt(affine.primal*affine.dual), 1)
	for _, c := range s.cones {
		c.aim(target, trust)
	}
	lost := s.system.pivoted == nil && s.system.factor.Regularized() > 0
	s.refining = s.refining || lost
	if off := s.direction(s.refining); !(off < s.Gap()/10) && s.steady(lost, off) {
		return s.predictAndCorrect(ctx)
	}
	return s.recenter(s.follow(), target), ratio, nil
}

// steady turns to a surer factorisation after a direction that was that far off, and
// reports whether there is one: first a greater proximal term, and then, for the last digits, pivoting.
func (s *Solver) steady(lostPivots bool, off float64) bool {
	switch {
	case s.system.pivoted != nil:
		return false
	case lostPivots && s.share < safeShare:
		s.share = safeShare
	case s.gotFar() && !(off < 16*kernel.Epsilon*s.scale()) && s.system.pivot():
		s.share = smallShare
	default:
		return false
	}
	return true
}

// direction solves Newton's equations for the cones' targets. If asked, it refines
// the solution without the proximal term, and returns how much error is left.
func (s *Solver) direction(refine bool) (off float64) {
	kernel.Affine(s.step, -1, s.gradient, 0)
	for _, c := range s.cones {
		c.addTarget(s.step)
	}
	if refine {
		kernel.Affine(s.rhs, -1, s.step, 0)
	}
	s.system.solve(s.step)
	last := math.Inf(1)
	for round := 0; refine && round < 3; round++ {
		s.system.multiply(s.residual, s.step, s.rhs)
		s.regularize(s.work, s.share)
		kernel.Axpby(s.work, 1, s.diagonal, -1, s.work)
		kernel.Multiply(s.work, s.work, s.system.signs)
		kernel.Multiply(s.work, s.work, s.step)
		kernel.Add(s.residual, s.work)
		off = s.weigh(s.residual)
		if !(off > 1e-3*s.complementarity && off < last/2) {
			break
		}
		s.system.solve(s.residual)
		kernel.Axpby(s.step, 1, s.step, -1, s.residual)
		last = off
	}
	s.dropFixed(s.step)
	return off
}

// follow hands the direction to the cones, and returns how far they let it go.
func (s *Solver) follow() lengths {
	reach := lengths{math.Inf(1), math.Inf(1)}
	for _, c := range s.cones {
		own := c.follow(s.step).of(c.owner())
		reach = lengths{min(reach.primal, own.primal), min(reach.dual, own.dual)}
	}
	if s.sides[0].curved() || s.sides[1].curved() { // the programs then share unknowns
		both := min(reach.primal, reach.dual)
		return lengths{both, both}
	}
	return reach
}

// recenter tries Gondzio's correctors, for as long as they lengthen the step.
func (s *Solver) recenter(reach lengths, mu float64) lengths {
	const longEnough, stretch, leastGain = 0.9, 0.3, 0.03
	for range s.correctors() {
		now := reach.times(1)
		if min(now.primal, now.dual) > longEnough {
			break
		}
		hope := lengths{now.primal + stretch, now.dual + stretch}.times(1)
		for _, c := range s.cones {
			c.recenter(hope.of(c.owner()), mu)
		}
		s.step, s.saved = s.saved, s.step
		s.direction(s.refining)
		reach = s.follow()
		then := reach.times(1)
		gain := then.primal + then.dual - now.primal - now.dual
		if !(gain > 0) {
			s.step, s.saved = s.saved, s.step
			for _, c := range s.cones {
				c.retract()
			}
			return s.follow()
		}
		if gain < leastGain {
			break
		}
	}
	return reach
}

func (s *Solver) gapAfter(a lengths) (gap float64) {
	for _, c := range s.cones {
		gap += c.gapAfter(a.of(c.owner()))
	}
	return gap
}
