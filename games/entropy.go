package games

import (
	"errors"
	"fmt"
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// Entropy is τ in the cost τ·Σ u·ln u, on a simplex with any caps and constraints.
// If both players of a matrix game pay it, the saddle point is the logit quantal response equilibrium.
type Entropy float64

// Value returns τ·Σ u·ln u.
func (e Entropy) Value(u []float64) (cost, size float64) {
	var sum kernel.Accumulator
	for _, p := range u {
		if p > 0 {
			sum.Add(p, math.Log(p))
		}
	}
	return float64(e) * sum.Value(), float64(e) * (3*sum.Size() + kernel.Sum(u))
}

// Tangent touches at the logit reply to the slope so far. For any s, u·ln u ≥ (s + 1)·u − eˢ.
func (e Entropy) Tangent(t *Tangent, at []float64) {
	tau := float64(e)
	var mass kernel.Accumulator
	for i, s := range e.logit(make([]float64, len(at)), t.Slope, t.Over) {
		u := math.Exp(s)
		mass.Add(u, 1)
		t.tilt(i, tau*(s+1), tau*(math.Abs(s)+1))
		t.Drift += tau * math.Abs(u-at[i])
	}
	t.lift(-tau*mass.Value(), 3*tau*mass.Value())
}

// Reply sets dst to the logit reply.
func (e Entropy) Reply(dst, loss []float64, set Set) bool {
	for i, s := range e.logit(dst, loss, set) {
		dst[i] = math.Exp(s)
		if s == leastLog {
			dst[i] = 0
		}
	}
	Normalize(set, dst)
	return true
}

const leastLog = -700.0 // of a weight

// logit sets dst to the logarithms of the best reply: −loss/τ − θ, held to the caps.
func (e Entropy) logit(dst, loss []float64, set Set) []float64 {
	tau := float64(e)
	caps, total, _ := capsOf(set)
	least, most := kernel.Extremes(loss)
	if caps == nil {
		var mass float64
		for _, g := range loss {
			mass += math.Exp((least - g) / tau)
		}
		theta := math.Log(mass)
		for i, g := range loss {
			dst[i] = max((least-g)/tau-theta, leastLog)
		}
		return dst
	}
	// Measure from where the caps run out, or a small τ would leave no digits there.
	margin := CappedSimplex{caps, total}.marginalLoss(loss)
	low := (margin-most)/tau - math.Log(total)
	high := min((margin-least)/tau, -leastLog) - math.Log(total/float64(len(loss)))
	theta := findLevel(0, low, high, total, func(theta float64) (mass, slope float64) {
		for i, g := range loss {
			u := math.Exp((margin-g)/tau - theta)
			if u < caps[i] {
				slope += u
			}
			mass += min(u, caps[i])
		}
		return mass, slope
	})
	for i, g := range loss {
		dst[i] = max(min((margin-g)/tau-theta, math.Log(min(caps[i], total))), leastLog)
	}
	return dst
}

// Prox solves u + a·ln u = v − θ in each coordinate, with a = step·τ, by Newton's method from the last step's solution.
func (e Entropy) Prox(set Set) Prox {
	caps, total, _ := capsOf(set)
	logs := make([]float64, set.Dim()) // of u/a
	var level float64                  // θ
	return func(dst, v []float64, step float64) {
		a := max(step*float64(e), 1e-100*total)
		least, most := kernel.Extremes(v)
		all, even := total/a, total/a/float64(len(v))
		low, high := least-a*(all+math.Log(all)), most-a*(even+math.Log(even))
		level = findLevel(level, low, high, total, func(theta float64) (mass, slope float64) {
			wrightOmega(dst, logs, v, theta, a)
			for i, w := range dst {
				dst[i] = a * w
				if caps != nil && dst[i] >= caps[i] {
					dst[i] = caps[i]
				} else {
					slope += w / (1 + w)
				}
				mass += dst[i]
			}
			return mass, slope
		})
		Normalize(set, dst)
	}
}

// wrightOmega solves w + ln w = (v − θ)/a. logs holds ln w, and on entry a guess.
func wrightOmega(w, logs, v []float64, theta, a float64) {
	const negligible = -200 // a smaller weight is 0, which keeps products clear of subnormal numbers
	for i, s := range logs {
		z := (v[i] - theta) / a
		w[i] = 0
		if z < negligible {
			continue
		}
		for round, move := 0, 1.0; math.Abs(move) > 1e-8 && round < 50; round++ {
			e := math.Exp(s)
			move = (z - s - e) / (1 + e)
			w[i] = e * (1 + move)
			s += move
			if math.Abs(move) > 0.5 { // from above, and not too far, Newton's method is quick
				s = min(s, z, math.Log(max(z, 1)))
			}
		}
		logs[i] = s
	}
}

// Describe sets the description's τ.
func (e Entropy) Describe(d *Description) { d.Entropy = float64(e) }

// Validate reports a τ that is not positive, or a set that is no simplex.
func (e Entropy) Validate(set Set) error {
	if !(e > 0 && e <= MaxPayoff) {
		return fmt.Errorf("entropy is %v; it must be a positive number up to %g", float64(e), MaxPayoff)
	}
	if _, _, ok := capsOf(Relaxed(set)); !ok {
		return errors.New("entropy needs a simplex")
	}
	return nil
}

// capsOf returns the caps of a simplex, if it has any, and its total.
func capsOf(set Set) (caps []float64, total float64, ok bool) {
	if s, ok := set.(CappedSimplex); ok {
		return s.Upper, s.Total, true
	}
	_, ok = set.(Simplex)
	return nil, 1, ok
}
