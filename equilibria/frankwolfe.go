package equilibria

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
)

var errUnproven = errors.New("the greatest entropy could not be proven")

// maxEntropy is the fully corrective Frank–Wolfe method. It mixes the vertices met so
// far as evenly as they allow, and asks the face for the vertex that would add the most, until
// none adds anything. A mixture of vertices is optimal however far apart the payoffs' sizes are.
func (f *exactFace) maxEntropy(ctx context.Context) ([]float64, error) {
	if len(f.vertices) == 1 {
		return f.vertices[0], ctx.Err()
	}
	const mostRounds = 10_000
	spanning, random := len(f.vertices), rand.New(rand.NewPCG(1, 2))
	for range mostRounds {
		x, aim, shares, err := f.bestMixture(ctx)
		if err != nil {
			return nil, err
		}
		goal := surprises(aim, f.copies)
		// By Gibbs' inequality, no mixture's entropy is above its mean surprise under aim.
		level := kernel.Dot(surprises(x, f.copies), x) - math.Log(kernel.Sum(aim))
		before := len(f.vertices)
		visit := func() {
			if vertex := f.Mixture(); kernel.Dot(goal, vertex)-level > entropyTolerance/1000 {
				f.keep(vertex)
			}
		}
		if err := f.Maximise(ctx, goal, visit); err != nil {
			return nil, err
		}
		visit()
		shortfall := kernel.Dot(goal, f.Mixture()) - level
		if len(f.vertices) == before || shortfall <= entropyTolerance/1000 {
			if shortfall > entropyTolerance {
				break
			}
			return x, nil
		}
		// A round is dear, so it also gathers the best vertices for some goals nearby.
		for range len(goal) / 10 {
			nearby := slices.Clone(goal)
			for k := range nearby {
				nearby[k] += shortfall * random.NormFloat64()
			}
			if err := f.Maximise(ctx, nearby, func() {}); err != nil {
				return nil, err
			}
			visit()
		}
		f.vertices = indices.Pick(f.vertices, indices.Where(len(f.vertices), func(v int) bool { return v < spanning || v >= before || shares[v] > 1e-20 }))
	}
	return nil, errUnproven
}

func (f *exactFace) inside() []float64 {
	mean := make([]float64, len(f.spans))
	for _, vertex := range f.vertices {
		kernel.Axpby(mean, 1, mean, 1/float64(len(f.vertices)), vertex)
	}
	return mean
}

// bestMixture returns the mixture of the vertices that has the greatest entropy,
// twice: as the sum of their shares, and as the method has it, with its tiny weights in balance.
//
// In its null space each weight is a part of its most, and each vertex's share follows as a slack.
func (f *exactFace) bestMixture(ctx context.Context) (x, aim, shares []float64, err error) {
	weights, count := len(f.spans), len(f.vertices)
	played := indices.Where(weights, func(k int) bool { return f.spans[k].Most > 0 })
	c := &nullSpace{
		basic: append(played, weights), slopes: kernel.NewDense(len(played)+1, count-1),
		origin: make([]float64, weights+count),
	}
	for v := range count {
		c.origin[weights+v] = 1 / float64(count)
		if v > 0 { // the first vertex has the share that the others leave
			c.nonbasic = append(c.nonbasic, weights+v)
			c.slopes.Row(len(played))[v-1] = -1
		}
	}
	scales := make([]float64, weights)
	for r, k := range played {
		scales[k] = f.spans[k].Most
		for v, vertex := range f.vertices {
			c.origin[k] += vertex[k] / scales[k] / float64(count)
			if v > 0 {
				c.slopes.Row(r)[v-1] = (vertex[k] - f.vertices[0][k]) / scales[k]
			}
		}
	}
	top, err := maximiseEntropy(ctx, c, c.origin, scales, f.copies)
	if err != nil {
		return nil, nil, nil, err
	}
	x, aim = make([]float64, weights), make([]float64, weights)
	shares = top[weights:]
	total := kernel.Sum(shares)
	for v, vertex := range f.vertices {
		kernel.Axpby(x, 1, x, shares[v]/total, vertex)
	}
	kernel.Multiply(aim, top[:weights], scales)
	return x, aim, shares, nil
}
