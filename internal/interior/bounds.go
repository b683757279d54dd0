package interior

import (
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// bounds are a side's lower bounds, or its upper ones. The slack is the node
// less its bound, so for upper bounds both s and z are negative.
type bounds struct {
	*side
	pairs
	inward float64 // +1 for lower bounds, −1 for upper
	nodes  []int32
	limits []float64
}

// add bounds a node, unless the limit is infinite. Nodes come in order.
func (c *bounds) add(node int, limit float64) {
	if math.IsInf(limit, 0) {
		return
	}
	if c.nodes == nil {
		c.nodes, c.limits = make([]int32, 0, c.multipliers-node), make([]float64, 0, c.multipliers-node)
	}
	c.nodes, c.limits = append(c.nodes, int32(node)), append(c.limits, limit)
}

// run returns the bounded nodes' part of v if they are consecutive, as they mostly are.
func (c *bounds) run(v []float64) []float64 {
	if run := v[c.nodes[0] : c.nodes[len(c.nodes)-1]+1]; len(run) == len(c.nodes) {
		return run
	}
	return nil
}

// gather returns the bounded nodes' part of v, which may be in c.work.
func (c *bounds) gather(v []float64) []float64 {
	if run := c.run(v); run != nil {
		return run
	}
	kernel.Gather(c.work, v, c.nodes)
	return c.work
}

// scatter adds a·x to the bounded nodes' part of v.
func (c *bounds) scatter(v []float64, a float64, x []float64) {
	if run := c.run(v); run != nil {
		kernel.Axpby(run, 1, run, a, x)
		return
	}
	for k, i := range c.nodes {
		v[i] += a * x[k]
	}
}

func (c *bounds) start(w []float64, mu float64) {
	kernel.Axpby(c.s, 1, c.gather(w), -1, c.limits)
	c.center(mu)
}

func (c *bounds) addForce(residual []float64) { c.scatter(residual, -c.sign, c.z) }

func (c *bounds) linearize(diagonal []float64) {
	kernel.Quotients(c.work, c.z, c.s, 0)
	c.scatter(diagonal, 1, c.work)
	clear(c.target)
}

func (c *bounds) addTarget(rhs []float64) {
	kernel.Multiply(c.work, c.z, c.target)
	c.scatter(rhs, c.sign, c.work)
}

func (c *bounds) follow(step []float64) lengths {
	kernel.Quotients(c.ds, c.gather(step), c.s, 0)
	return c.complete()
}

// advance rounds s just as the nodes are rounded, so a bound of 0 is met exactly.
func (c *bounds) advance(step []float64, a lengths) {
	kernel.Axpby(c.s, 1, c.s, a.primal, c.gather(step))
	c.advanceDual(a.dual)
}

func (c *bounds) hold(w, diagonal []float64) {
	for k, i := range c.nodes {
		if c.active[k] {
			w[i], diagonal[i] = c.limits[k], pinned
		}
	}
}

// addHeldForce makes a coordinate lose by a hair if its equation has terms far
// greater than the others'. Their rounding could make it win, which would be the whole gap.
func (c *bounds) addHeldForce(t *trial, _ float64) {
	const outlying, hair = 1e4, 16 * kernel.Epsilon
	size := c.coordinates(t.size)
	usual := kernel.Dot(size, c.coordinates(t.force)) / kernel.Sum(size)
	for k, i := range c.nodes {
		if t.force[i] > outlying*usual && !c.active[k] {
			t.residual[i] -= c.sign * c.inward * hair * t.force[i]
		}
	}
}

func (c *bounds) accepts(t *trial, tolerance float64) bool {
	for k, i := range c.nodes {
		outside := c.inward*(t.w[i]-c.limits[k]) < -tolerance*t.size[i]
		if outside || c.active[k] && c.inward*c.sign*t.residual[i] < -tolerance*t.force[i] {
			return false
		}
	}
	return true
}
