package interior

import (
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// An l1Ball is the inequalities t − u ≥ 0, t + u ≥ 0 and radius − Σt ≥ 0, in
// that order, with u measured from the centre. Newton's equations for t are
// solved here, which leaves a diagonal and a term of rank one.
type l1Ball struct {
	rankOne
	pairs
	weights []float64 // z/s
	total   []float64 // the sum of each coordinate's two weights
	pull    []float64 // the right-hand side of the equation for t
	price   float64   // of the radius, in Polish
}

func newL1Ball(term rankOne) *l1Ball {
	n := term.dim()
	c := &l1Ball{rankOne: term, pairs: newPairs(2*n + 1), weights: make([]float64, 2*n+1)}
	carve(n, &c.total, &c.pull)
	return c
}

// split returns the parts of v for t − u, for t + u and for the radius.
func (c *l1Ball) split(v []float64) (minus, plus []float64, radius *float64) {
	n := c.dim()
	return v[:n], v[n : 2*n], &v[2*n]
}

func (c *l1Ball) start(_ []float64, mu float64) {
	kernel.Affine(c.s, 0, kernel.Ones(len(c.s)), 2*c.Ball.Radius/float64(len(c.s)))
	c.s[len(c.s)-1] /= 2
	c.center(mu)
}

func (c *l1Ball) addForce(residual []float64) {
	minus, plus, _ := c.split(c.z)
	own := c.coordinates(residual)
	kernel.Mix3(own, 1, own, c.sign, minus, -c.sign, plus)
}

func (c *l1Ball) linearize(diagonal []float64) {
	kernel.Quotients(c.weights, c.z, c.s, 0)
	minus, plus, radius := c.split(c.weights)
	kernel.Axpby(c.total, 1, minus, 1, plus)
	kernel.Axpby(c.row, 1, minus, -1, plus)
	kernel.Quotients(c.row, c.row, c.total, 0)

	own, work := c.coordinates(diagonal), c.work[:c.dim()]
	kernel.Quotients(work, minus, c.total, 0)
	kernel.Multiply(work, work, plus)
	kernel.Axpby(own, 1, own, 4, work)
	kernel.Quotients(work, kernel.Ones(len(work)), c.total, 0)
	diagonal[c.ball] = 1 / *radius + kernel.Sum(work)
	clear(c.target)
}

// addTarget makes the ball's node the change in the radius's dual.
func (c *l1Ball) addTarget(rhs []float64) {
	kernel.Multiply(c.work, c.z, c.target)
	minus, plus, _ := c.split(c.work)
	last, own := len(c.s)-1, c.coordinates(rhs)
	kernel.Mix3(c.pull, 1, minus, 1, plus, -c.z[last], kernel.Ones(len(own)))
	kernel.Mix3(own, 1, own, -c.sign, minus, c.sign, plus)
	kernel.Multiply(minus, c.row, c.pull)
	kernel.Axpby(own, 1, own, c.sign, minus)

	kernel.Quotients(minus, c.pull, c.total, 0)
	unspent := c.Ball.Radius - (kernel.Sum(c.s)+c.s[last])/2
	rhs[c.ball] = unspent + c.s[last]*(1-c.target[last]) - kernel.Sum(minus)
}

func (c *l1Ball) follow(step []float64) lengths {
	du, change := c.coordinates(step), c.sign*step[c.ball]
	last := len(c.s) - 1
	minus, plus, _ := c.split(c.weights)
	dsMinus, dsPlus, _ := c.split(c.ds)
	slackChange := func(ds []float64, a float64, otherWeight []float64) {
		kernel.Multiply(ds, otherWeight, du)
		kernel.Mix3(ds, a, ds, 1, c.pull, -change, kernel.Ones(len(ds)))
		kernel.Quotients(ds, ds, c.total, 0)
	}
	slackChange(dsMinus, -2, plus)
	slackChange(dsPlus, 2, minus)
	kernel.Quotients(c.ds[:last], c.ds, c.s, 0)
	c.ds[last] = c.target[last] - 1 - change/c.z[last]
	return c.complete()
}

func (c *l1Ball) advance(_ []float64, a lengths) {
	kernel.Affine(c.work, a.primal, c.ds, 1)
	kernel.Multiply(c.s, c.s, c.work)
	c.advanceDual(a.dual)
}

// hold makes the row the signs of the face, and pins the coordinates that have none.
func (c *l1Ball) hold(w, diagonal []float64) {
	n := c.dim()
	clear(c.row)
	c.price = 0
	if !c.active[2*n] {
		diagonal[c.ball] = pinned
		return
	}
	c.price = c.z[2*n]
	for i := range c.row {
		switch minus, plus := c.active[i], c.active[n+i]; {
		case minus && plus:
			w[c.first+i], diagonal[c.first+i] = c.Ball.Center[i], pinned
		case c.s[i] < c.s[n+i]:
			c.row[i] = 1
		default:
			c.row[i] = -1
		}
	}
}

func (c *l1Ball) addHeldForce(t *trial, change float64) {
	c.price += c.sign * change
	own, u := c.coordinates(t.residual), c.work[:c.dim()]
	kernel.Axpby(own, 1, own, c.sign*c.price, c.row)
	kernel.Axpby(u, 1, c.coordinates(t.w), -1, c.Ball.Center)
	t.residual[c.ball] = kernel.Dot(c.row, u) - c.Ball.Radius
}

func (c *l1Ball) accepts(t *trial, tolerance float64) bool {
	norm := 0.0
	for i, sign := range c.row {
		node := c.first + i
		u := t.w[node] - c.Ball.Center[i]
		norm += math.Abs(u)
		if sign*u < -tolerance*t.size[node] || sign == 0 && math.Abs(t.residual[node]) > c.price+tolerance*t.force[node] {
			return false
		}
	}
	return c.price >= 0 && norm <= c.Ball.Radius+tolerance*t.force[c.ball]
}
