package equilibria

import (
	"context"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// An interiorPoint is a primal-dual interior-point method that never leaves the face.
// It minimises Σ w·log(w/copies) over the weights, less barrier·Σ log over all
// variables, and lets the barrier fall to nothing.
type interiorPoint struct {
	newton
	copies  []int // in each weight's class
	scales  []float64
	moving  []int
	barrier float64

	// By variable.
	point, prices, gradient, curvature, move []float64
}

// maximiseEntropy returns the point of a null space that has the greatest entropy, starting from one inside.
// A weight of 1 stands for a probability of its scale, shared among its copies.
func maximiseEntropy(ctx context.Context, on *nullSpace, inside, scales []float64, copies []int) ([]float64, error) {
	n := len(inside)
	c := &interiorPoint{
		copies: copies, scales: scales, moving: on.variables(), point: slices.Clone(inside),
		prices: make([]float64, n), gradient: make([]float64, n), curvature: make([]float64, n), move: make([]float64, n),
	}
	c.reset(on)
	c.barrier = 0.1 / float64(len(c.moving))
	for r, value := range on.basicValues(c.point) {
		c.point[c.basic[r]] = value
	}
	for _, v := range c.moving {
		c.point[v] = max(c.point[v], kernel.Epsilon)
		c.prices[v] = c.barrier / c.point[v]
	}
	return c.point, c.run(ctx)
}

func (c *interiorPoint) run(ctx context.Context) error {
	const (
		mostSteps = 200 // the caller checks where they have led
		// A limit that the answer touches without pressing on it is missed by the barrier's square root.
		leastBarrier = 1e-28
		settled      = 1e-13
	)
	for range mostSteps {
		for _, v := range c.moving {
			c.gradient[v], c.curvature[v] = c.derivative(v, c.point[v]), c.prices[v]/c.point[v]
			if v < len(c.copies) {
				c.curvature[v] += c.scales[v] / c.point[v]
			}
		}
		decrement, err := c.direction(ctx, c.move, c.gradient, c.curvature)
		if err != nil {
			return err
		}
		length := c.length(decrement)
		var pressure float64
		for _, v := range c.moving {
			price := (c.barrier - c.prices[v]*c.move[v]) / c.point[v]
			c.prices[v] = max(price, c.prices[v]/1000)
			c.point[v] += length * c.move[v]
			pressure += c.prices[v] * c.point[v]
		}
		if least, most := kernel.Extremes(c.move); max(-least, most) < settled && c.barrier < 1e-22 {
			return nil
		}
		// The barrier must not fall far below what is still to be gained, or the method sticks to a wall.
		c.barrier = max(leastBarrier, min(c.barrier, max(pressure, decrement)/float64(len(c.moving))/30))
	}
	return nil
}

// derivative returns that of the objective by variable v, where v is u.
func (c *interiorPoint) derivative(v int, u float64) float64 {
	if v < len(c.copies) {
		return c.scales[v]*(math.Log(c.scales[v])+math.Log(u/float64(c.copies[v]))) - c.barrier/u
	}
	return -c.barrier / u
}

// length returns how much of the move to make: short of every wall, and not far
// past the least objective, which falls at the rate decrement where the move starts.
func (c *interiorPoint) length(decrement float64) float64 {
	length := 1.0
	for _, v := range c.moving {
		if c.move[v] < 0 {
			length = min(length, -0.995*c.point[v]/c.move[v])
		}
	}
	for ; ; length *= 0.7 {
		var rise float64 // of the objective's slope along the move
		for _, v := range c.moving {
			rise += c.move[v] * (c.derivative(v, c.point[v]+length*c.move[v]) - c.gradient[v])
		}
		if !(rise > 2*decrement) {
			return length
		}
	}
}
