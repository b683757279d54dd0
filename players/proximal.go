package players

import (
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// proximal is the Euclidean mirror of a player who pays a cost: proximal gradient steps.
// The gradients that it is given leave the cost out.
type proximal struct {
	Euclidean
	prox games.Prox
}

// Step takes the proximal step from state − η·g.
func (p proximal) Step(x, state, g []float64, eta float64) {
	kernel.Axpby(state, 1, state, -eta, g)
	p.prox(x, state, eta)
	copy(state, x)
}

// logit is the entropic mirror of a player who pays the cost games.Entropy(tau): multiplicative
// weights that forget. The gradients that it is given leave the cost out.
type logit struct {
	Entropy
	tau float64
}

// Step multiplies each weight by exp(−η·g), and raises it to the power 1/(1 + η·τ).
func (l logit) Step(x, state, g []float64, eta float64) {
	kept := 1 / (1 + eta*l.tau)
	kernel.Affine(state, kept, state, 0)
	l.Entropy.Step(x, state, g, eta*kept)
}
