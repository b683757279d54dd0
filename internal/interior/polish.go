package interior

import (
	"context"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// faceTolerance is the relative error that a point of a face may have.
const faceTolerance = 1e-11

// A trial is a solution of a face's equations.
type trial struct {
	w, residual []float64
	size, force []float64
}

// Settled reports whether Polish, which costs about a step, is worth trying: the
// guess of the tight constraints has come to rest. Before the first step the
// guess is that none is tight, which is worth a try if that leaves the players
// equally many degrees of freedom, as in hide and seek, and steps are cheap.
func (s *Solver) Settled() bool {
	if s.entropic() {
		return false
	}
	if s.steps == 0 {
		x, y := s.sides[0], s.sides[1]
		return x.rowCount() > 0 && x.dim()-x.rowCount() == y.dim()-y.rowCount() && s.correctors() == 0
	}
	// A few guesses among thousands may change and yet be right, and ties keep changing to the end.
	return float64(s.changes) <= s.degree/2000 && s.fall < 0.05 || s.Gap() < faceTolerance*s.scale()
}

// Polish guesses which constraints are tight, makes them exactly so, and solves
// the equations that remain to the last digits. It reports whether that gave a
// saddle point, and only then sets x and y. The iterate stays as it is.
//
// It takes proximal steps from the iterate, so the singular equations of a
// degenerate problem get a solution near it. With an entropy term, where no
// weight is 0, it does nothing, and the steps themselves reach the last digits.
func (s *Solver) Polish(ctx context.Context, x, y []float64) bool {
	if s.entropic() {
		return false
	}
	s.prepare()
	t := &s.trial
	*t = trial{w: s.rhs, residual: s.residual, size: s.size, force: s.saved}
	copy(t.w, s.w)
	s.priced = s.w
	share := s.share
	if s.system.pivoted == nil {
		share = max(share, faceShare)
	}
	s.regularize(s.diagonal, share)
	for _, c := range s.cones {
		c.hold(t.w, s.diagonal)
	}
	if s.factorize(ctx) != nil {
		return false
	}
	s.measureFace(t)
	accepted := func(tolerance float64) bool {
		return !slices.ContainsFunc(s.cones, func(c cone) bool { return !c.accepts(t, tolerance) })
	}
	worst := s.faceResidual(t)
	const leastRounds, mostRounds = 2, 12
	last := math.Inf(1)
	for round := 0; round < mostRounds && worst > 4*kernel.Epsilon && (worst < last/4 || round < leastRounds); round++ {
		s.system.solve(s.step)
		for i, diagonal := range s.diagonal {
			if diagonal < pinned {
				t.w[i] -= s.step[i]
			}
		}
		last, worst = worst, s.faceResidual(t)
		// A bad guess shows after one solve.
		if ctx.Err() != nil || round == 0 && !accepted(0.1) {
			return false
		}
	}
	if !(worst < faceTolerance) || !accepted(faceTolerance) {
		return false
	}
	s.export(x, y, t.w)
	s.priced = t.w
	return true
}

// measureFace sets the trial's forces, in which pinned nodes count as they are held.
func (s *Solver) measureFace(t *trial) {
	for i, diagonal := range s.diagonal {
		s.work[i] = math.Abs(t.w[i])
		if diagonal < pinned {
			s.work[i] += s.size[i] / 100
		}
	}
	s.system.magnify(t.force, s.work, s.constants)
	for i, diagonal := range s.diagonal {
		if diagonal < pinned {
			t.force[i] += diagonal * s.work[i] // a ball's own force
		}
	}
	for _, own := range s.sides {
		if own.Ball != nil {
			t.force[own.ball] = own.Ball.Radius + kernel.Norm(own.Ball.Center)
		}
	}
}

// faceResidual sets the trial's residual, and s.step to that of the nodes that
// are not pinned. It returns the greatest of those over its force.
func (s *Solver) faceResidual(t *trial) (worst float64) {
	var changes [2]float64 // of the balls' nodes, which K must not see
	for p, own := range s.sides {
		if own.Ball != nil {
			changes[p], t.w[own.ball] = t.w[own.ball], 0
		}
	}
	s.system.multiply(t.residual, t.w, s.constants)
	for _, c := range s.cones {
		c.addHeldForce(t, changes[min(c.owner().first, 1)])
	}
	for i, residual := range t.residual {
		if s.diagonal[i] >= pinned {
			residual = 0
		}
		s.step[i] = residual
		if !(math.Abs(residual) <= worst*t.force[i]) {
			worst = max(worst, math.Abs(residual)/t.force[i])
		}
	}
	return worst
}
