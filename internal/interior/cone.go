package interior

import "github.com/saddle/saddle/internal/kernel"

// A cone keeps some of a player's nodes inside a set. It owns a slack s, which
// follows the nodes, and a dual z, and steers s∘z to a target. Its arguments
// are vectors of all the nodes.
type cone interface {
	owner() *side
	degree() int // how many times μ its gap is on the central path

	start(w []float64, mu float64) // takes s from w, and centres z
	addForce(residual []float64)   // adds what z contributes to the Lagrangian's gradient

	linearize(diagonal []float64)      // adds its curvature to Newton's matrix, and clears the target
	aim(mu, trust float64)             // targets μ, less that share of the last direction's second-order term
	recenter(a lengths, mu float64)    // moves the target to mend products that would be far from μ after that step
	retract()                          // undoes recenter
	addTarget(rhs []float64)           // adds the target's part of the right-hand side
	follow(step []float64) (l lengths) // finds ds and dz, and how far each can go
	gapAfter(a lengths) float64        // s·z after a step
	advance(step []float64, a lengths) // takes the step

	// For Polish.
	guess() (changes int)                     // guesses from the last step which constraints end tight
	hold(w, diagonal []float64)               // makes equations of those, by pinning nodes or through a ball's node
	addHeldForce(t *trial, change float64)    // adds the change of a ball's node to its price, and the price to the residual
	accepts(t *trial, tolerance float64) bool // whether the trial is inside, and the tight constraints push the right way
}

// A rankOne is the term vvᵀ/Δ of a ball's curvature, kept out of the matrix as
// one more node, with the row v and the diagonal Δ.
type rankOne struct {
	*side
	row []float64
}

// pairs are the slacks and duals of linear inequalities. Directions and targets
// are relative, so Newton's equation for each pair is ds + dz = target − 1.
type pairs struct {
	s, z, product []float64
	ds, dz        []float64
	target, saved []float64
	work          []float64
	active        []bool // Polish's guess of the slacks that end at 0
}

func newPairs(n int) pairs {
	var c pairs
	carve(n, &c.s, &c.z, &c.product, &c.ds, &c.dz, &c.target, &c.work, &c.saved)
	c.active = make([]bool, n)
	return c
}

// carve makes vectors of length n out of one allocation.
func carve(n int, vectors ...*[]float64) {
	stride := (n + 7) &^ 7
	all := kernel.Zeros[float64](stride * len(vectors))
	for k, v := range vectors {
		*v = all[k*stride:][:n:n]
	}
}

func (c *pairs) degree() int { return len(c.s) }

func (c *pairs) center(mu float64) {
	for k, s := range c.s {
		c.z[k], c.product[k] = mu/s, mu
	}
}

func (c *pairs) aim(mu, trust float64) {
	kernel.Affine(c.target, 0, c.ds, mu)
	kernel.Quotients(c.target, c.target, c.product, 0)
	kernel.Multiply(c.work, c.ds, c.dz)
	kernel.Axpby(c.target, 1, c.target, -trust, c.work)
}

// recenter is Gondzio's corrector.
func (c *pairs) recenter(a lengths, mu float64) {
	const spread = 10
	low, high := mu/spread, mu*spread
	c.target, c.saved = c.saved, c.target
	for k, product := range c.product {
		c.target[k] = c.saved[k]
		if after := product * (1 + a.primal*c.ds[k]) * (1 + a.dual*c.dz[k]); after < low {
			c.target[k] += (low - after) / product
		} else if after > high {
			c.target[k] += max(high-after, -high) / product
		}
	}
}

func (c *pairs) retract() { c.target, c.saved = c.saved, c.target }

// complete finds dz from ds.
func (c *pairs) complete() lengths {
	kernel.Mix3(c.dz, 1, c.target, -1, c.ds, -1, kernel.Ones(len(c.dz)))
	ds, _ := kernel.Extremes(c.ds)
	dz, _ := kernel.Extremes(c.dz)
	return lengths{1 / max(-ds, 0), 1 / max(-dz, 0)}
}

func (c *pairs) gapAfter(a lengths) float64 {
	if a == (lengths{}) {
		return kernel.Sum(c.product)
	}
	kernel.Affine(c.work, a.primal, c.ds, 1)
	kernel.Multiply(c.work, c.work, c.product)
	return kernel.Sum(c.work) + a.dual*kernel.Dot(c.work, c.dz)
}

// advanceDual moves z, once s has moved.
func (c *pairs) advanceDual(length float64) {
	kernel.Affine(c.work, length, c.dz, 1)
	kernel.Multiply(c.z, c.z, c.work)
	kernel.Multiply(c.product, c.s, c.z)
}

// guess uses Tapia's indicator, which knows no units: of a slack and its dual,
// the one that the last step shrank more is on its way to 0.
func (c *pairs) guess() (changes int) {
	for k, ds := range c.ds {
		if active := ds < c.dz[k]; active != c.active[k] {
			c.active[k] = active
			changes++
		}
	}
	return changes
}
