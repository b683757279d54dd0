package players

import (
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// OMD is optimistic online mirror descent with one update a round:
//
//	x[t+1] = argmin ⟨g[t] − h[t] + h[t+1], x⟩ + B(x; x[t]) / η[t],   h[1] = 0.
//
// With a nil hint it is plain mirror descent.
type OMD struct {
	mirror Mirror
	step   Step
	hint   Hint

	round     int
	x, state  []float64
	guess     []float64 // h[t]
	direction []float64
}

// NewOMD returns a learner that plays start in its first round.
func NewOMD(mirror Mirror, start []float64, step Step, hint Hint) *OMD {
	n := len(start)
	p := &OMD{
		mirror: mirror, step: step, hint: hint, round: 1,
		x: slices.Clone(start), state: make([]float64, n), guess: make([]float64, n), direction: make([]float64, n),
	}
	mirror.Lift(p.state, start)
	return p
}

// Play returns x[t].
func (p *OMD) Play() []float64 { return p.x }

// Observe takes g[t] and moves to x[t+1].
func (p *OMD) Observe(loss []float64) {
	direction := loss
	if p.hint != nil {
		direction = p.direction
		kernel.Axpby(direction, 1, loss, -1, p.guess)
		p.hint(p.guess, loss)
		kernel.Add(direction, p.guess)
	}
	p.mirror.Step(p.x, p.state, direction, p.step(p.round))
	p.round++
}
