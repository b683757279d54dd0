// Package interior solves bilinear saddle-point problems on polytopes and balls
// by a primal-dual interior-point method: Mehrotra's predictor and corrector,
// with Gondzio's further correctors where a factorisation is dear.
//
// The unknowns w are both players' coordinates and the multipliers of their
// rows. The Lagrangian's gradient in w is Kw + q, with K symmetric, and the
// method brings it into balance with the duals of the cones (bounds and balls).
// Each cone adds a diagonal to K, so Newton's matrix is
//
//	⎡ Dy  Fᵀ  Aᵀ     ⎤
//	⎢ F   0          ⎥
//	⎢ A      −Dx  Eᵀ ⎥
//	⎣         E   0  ⎦
//
// which a small proximal term makes quasi-definite.
package interior

import (
	"context"
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// A Solver holds the iterate of one Problem.
type Solver struct {
	problem               Problem
	sides                 [2]*side
	system                system
	factorCost, solveCost float64 // in nanoseconds; a solve's includes the sweeps around it

	cones      []cone
	degree     float64 // of all the cones
	ballWeight int     // the degree of a Euclidean ball
	fixed      []int32 // the nodes whose bounds are equal
	shift      float64 // what was taken off every entry of A

	// Vectors with an entry for each node.
	w, constants, gradient []float64 // w, q and Kw + q
	step, saved            []float64 // a direction, and the one before it
	diagonal               []float64 // of Newton's matrix, without its signs
	size, force            []float64 // see scale.go
	work, rhs, residual    []float64
	priced                 []float64 // w, or the point that Polish found

	mu, complementarity float64 // the mean and the sum of s∘z
	infeasibility       float64 // how much the residuals add to the gap
	measured            float64 // μ when the forces were last set
	share               float64 // of the proximal term
	refining            bool    // whether directions need iterative refinement
	trial               trial

	progress
	timid    bool    // whether the start took part of a set to be idle
	boldness float64 // how many times the data's own scale the start took
}

// progress is how the steps since the start have gone.
type progress struct {
	steps       int
	first, best float64 // the gap at the start, and when it last halved
	idle        int     // steps since then
	fall        float64 // the share of s·z that the last step left
	changes     int     // how many guesses of tight constraints it changed
}

// Step takes one step. Only the first allocates.
func (s *Solver) Step(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.prepare()
	s.priced = s.w
	if s.stalled() && !s.restart() {
		return ErrStalled
	}
	reach, ratio, err := s.predictAndCorrect(ctx)
	if err != nil {
		return err
	}
	// The better the predictor did, the nearer to the boundary the step may go.
	length := reach.times(1 - max(ratio/10, 1e-4))
	if !(math.Abs(kernel.Sum(s.step)+length.primal+length.dual) <= math.MaxFloat64) {
		return ErrStalled
	}
	s.advance(length)
	return nil
}

// stalled reports whether the gap has stopped falling, or is as small as rounding lets it be.
func (s *Solver) stalled() bool {
	const patience = 10
	const vanished = 1e-40 // where the solution is 0, the Lagrangian's terms fall with the gap
	return s.idle >= patience || !(s.Gap() > max(kernel.Epsilon*s.scale(), vanished*s.first))
}

// advance takes the step, and judges how it went.
func (s *Solver) advance(a lengths) {
	s.steps++
	s.changes = 0
	for _, c := range s.cones {
		c.advance(s.step, a.of(c.owner()))
		s.changes += c.guess()
	}
	for _, own := range s.sides {
		kernel.Axpby(s.w[own.first:own.multipliers], 1, s.w[own.first:], a.of(own).primal, s.step[own.first:])
		kernel.Axpby(s.w[own.multipliers:own.ball], 1, s.w[own.multipliers:], a.of(own).dual, s.step[own.multipliers:])
	}

	// Exact directions would have cut the residuals by the step's length, if those are linear.
	expected, before := (1-min(a.primal, a.dual))*s.infeasibility, s.complementarity
	found := s.evaluate()
	s.refining = s.refining || found > 4*expected+s.complementarity/10 && !s.entropic()
	s.fall = s.complementarity / before
	switch {
	case s.Gap() < s.best/2:
		s.best, s.idle = s.Gap(), 0
	case s.complementarity < 1e-3*s.infeasibility: // only rounding is left, which steps seldom mend
		s.idle += 4
	default:
		s.idle++
	}
}

// evaluate finds the gradient and the gap of the iterate. It returns the infeasibility in the last iterate's units.
func (s *Solver) evaluate() float64 {
	s.system.multiply(s.gradient, s.w, s.constants)
	s.complementarity = s.gapAfter(lengths{})
	if s.degree > 0 {
		s.mu = s.complementarity / s.degree
	}
	copy(s.work, s.gradient)
	for _, c := range s.cones {
		c.addForce(s.work)
	}
	before := s.weigh(s.work)
	s.measure()
	s.infeasibility = kernel.Dot(s.work, s.size)
	return before
}

// Gap estimates the duality gap of the iterate.
func (s *Solver) Gap() float64 {
	s.prepare()
	return s.complementarity + s.infeasibility
}

// Point copies the iterate to x and y. It is within the bounds and balls, to
// rounding, and comes to meet the rows as the gap falls.
func (s *Solver) Point(x, y []float64) {
	s.prepare()
	s.export(x, y, s.w)
}

func (s *Solver) export(x, y, w []float64) {
	for _, p := range s.sides {
		dst := p.pick(x, y)
		copy(dst, p.coordinates(w))
		if p.Lower != nil {
			kernel.Max(dst, dst, p.Lower)
		}
		for i := 0; p.Upper != nil && i < len(dst); i++ {
			dst[i] = min(dst[i], p.Upper[i])
		}
	}
}

// Prices sets x and y to the multipliers of each side's rows: how fast the value
// rises with a row's bounds. They are the iterate's, or those of a Polish that has just succeeded.
func (s *Solver) Prices(x, y []float64) {
	s.prepare()
	for p, own := range s.sides {
		dst := own.pick(x, y)
		kernel.Affine(dst, -1, s.priced[own.multipliers:], 0)
		if s.shift != 0 {
			dst[0] += s.shift * s.sides[1-p].RowLower[0]
		}
	}
}

// Factorizations counts those of Step and Polish.
func (s *Solver) Factorizations() int { return s.system.factorizations }
