package strength

import (
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// Newton is Newton's method on the likelihood, with the memory that it reuses.
// The Hessian is a Laplacian of the pairs, so conjugate gradients find each step.
type Newton struct {
	differences, curvature                             []float64 // of each pair
	gradient, diagonal, step, scaled, direction, image []float64
}

// Improve moves strengths to the best fit, until a step changes no pair's difference by the tolerance.
func (w *Newton) Improve(l League, strengths []float64, tolerance float64) {
	const mostSteps = 200
	w.differences = kernel.Resize(w.differences, len(l.Pairs))
	w.curvature = kernel.Resize(w.curvature, len(l.Pairs))
	for _, v := range [...]*[]float64{&w.gradient, &w.diagonal, &w.step, &w.scaled, &w.direction, &w.image} {
		*v = kernel.Resize(*v, l.Agents)
	}
	accuracy := max(tolerance/10, 1e-3) // a step need be no more exact than the next one is short
	for range mostSteps {
		w.differentiate(l, strengths)
		w.solve(l.Pairs, accuracy)
		change := 0.0
		for _, p := range l.Pairs {
			if d := math.Abs(w.step[p.I] - w.step[p.J]); d > change {
				change = d
			}
		}
		length := 1.0
		if !l.Linear && change > 0 { // curvature grows by at most e^change, so this length always gains
			length = math.Log1p(change) / change
		}
		kernel.Axpby(strengths, 1, strengths, length, w.step)
		if change <= tolerance {
			return
		}
		accuracy = max(tolerance/10, min(accuracy, change))
	}
}

func (w *Newton) differentiate(l League, strengths []float64) {
	clear(w.gradient)
	kernel.Affine(w.diagonal, 0, w.gradient, 0x1p-1000) // an agent may have no games
	for k, p := range l.Pairs {
		w.differences[k] = strengths[p.I] - strengths[p.J]
	}
	leads := w.curvature // each is used before it is replaced
	l.Leads(leads, w.differences)
	for k, p := range l.Pairs {
		lead, curvature := leads[k], p.Games
		if !l.Linear {
			curvature *= 0.25 - lead*lead + kernel.Epsilon
		}
		surprise := p.Games * (p.Lead - lead)
		w.gradient[p.I] += surprise
		w.gradient[p.J] -= surprise
		w.diagonal[p.I] += curvature
		w.diagonal[p.J] += curvature
		w.curvature[k] = curvature
	}
}

// solve sets the step by conjugate gradients with a diagonal preconditioner. It uses up the gradient.
func (w *Newton) solve(pairs []Pair, accuracy float64) {
	const ridge = 1e-12 // of the diagonal: the Laplacian alone is singular
	residual := w.gradient
	clear(w.step)
	kernel.Quotients(w.direction, residual, w.diagonal, 0)
	square := kernel.Dot(residual, w.direction)
	enough := accuracy * accuracy * square
	for steps := 0; square > enough && steps < 20+2*len(residual); steps++ {
		for i, v := range w.direction {
			w.image[i] = ridge * w.diagonal[i] * v
		}
		for k, p := range pairs {
			flow := w.curvature[k] * (w.direction[p.I] - w.direction[p.J])
			w.image[p.I] += flow
			w.image[p.J] -= flow
		}
		length := square / kernel.Dot(w.direction, w.image)
		if !(length > 0) || math.IsInf(length, 0) {
			return
		}
		kernel.Axpby(w.step, 1, w.step, length, w.direction)
		kernel.Axpby(residual, 1, residual, -length, w.image)
		kernel.Quotients(w.scaled, residual, w.diagonal, 0)
		before := square
		square = kernel.Dot(residual, w.scaled)
		kernel.Axpby(w.direction, 1, w.scaled, square/before, w.direction)
	}
}
