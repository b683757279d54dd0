package players

import (
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// FTRL is optimistic follow the regularised leader:
//
//	x[t+1] = argmin ⟨g[1] + … + g[t] + h[t+1], x⟩ + B(x; x[1]) / η[t]
type FTRL struct {
	mirror Mirror
	step   Step
	hint   Hint

	round         int
	x             []float64
	origin, state []float64 // the states of x[1] and x[t]
	total, guess  []float64 // the sum of the gradients, and h[t]
	direction     []float64
}

// NewFTRL returns a learner that plays start in its first round.
func NewFTRL(mirror Mirror, start []float64, step Step, hint Hint) *FTRL {
	n := len(start)
	p := &FTRL{
		mirror: mirror, step: step, hint: hint, round: 1,
		x: slices.Clone(start), origin: make([]float64, n), state: make([]float64, n),
		total: make([]float64, n), guess: make([]float64, n), direction: make([]float64, n),
	}
	mirror.Lift(p.origin, start)
	return p
}

// Play returns x[t].
func (p *FTRL) Play() []float64 { return p.x }

// Observe takes g[t] and moves to x[t+1].
func (p *FTRL) Observe(loss []float64) {
	if p.hint != nil {
		p.hint(p.guess, loss)
	}
	kernel.Add(p.total, loss)
	kernel.Axpby(p.direction, 1, p.total, 1, p.guess)
	copy(p.state, p.origin)
	p.mirror.Step(p.x, p.state, p.direction, p.step(p.round))
	p.round++
}
