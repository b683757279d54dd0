package play

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/players"
)

// NewMirrorProx gives a player on a simplex the entropic mirror if its gradient is steep at the edges,
// where a projection would land. Otherwise projections are far quicker, since they find the zeros.
func NewMirrorProx(g *games.Smooth, origin games.Profile) *MirrorProx {
	p := &MirrorProx{Game: g}
	for side, set := range [...]games.Set{g.Row, g.Column} {
		if n, mixes := set.(games.Simplex); mixes {
			p.entropic[side] = steepToward(g, origin, side, 0) || n > 1 && steepToward(g, origin, side, 1)
		}
	}
	return p
}

// steepToward moves one player toward a corner of its simplex. On that way a Lipschitz gradient settles, and a logarithm does not.
func steepToward(g *games.Smooth, origin games.Profile, side, corner int) bool {
	at, loss := origin.Clone(), origin.Clone()
	x, gradient := sidesOf(at)[side], sidesOf(loss)[side]
	last := make([]float64, len(x))
	var changes [3]float64
	for k, share := range [...]float64{1, 1e-6, 1e-12} {
		kernel.Affine(x, share, sidesOf(origin)[side], 0)
		x[corner] += 1 - share
		g.Losses(loss, at)
		changes[k] = floats.Distance(last, gradient, 2)
		copy(last, gradient)
	}
	return !(changes[2] <= 1e-5*changes[1])
}

// leastLog keeps an entropic player's weights, and their products with payoffs, within the normal numbers.
const leastLog = -500

// LeaveEdges lifts the zeros of a start, for the players whose gradients may be infinite there.
func (p *MirrorProx) LeaveEdges(start games.Profile) {
	for side, x := range sidesOf(start) {
		for i := 0; p.entropic[side] && i < len(x); i++ {
			x[i] = max(x[i], math.Exp(leastLog))
		}
	}
}

func (p *MirrorProx) mirror(side int, set games.Set) players.Mirror {
	if p.entropic[side] {
		return flooredEntropy{}
	}
	return players.Euclidean{Set: set}
}

// flooredEntropy is the entropic mirror, whose weights never fall to 0.
type flooredEntropy struct{ players.Entropy }

func (e flooredEntropy) Step(x, state, g []float64, eta float64) {
	e.Entropy.Step(x, state, g, eta)
	for i, s := range state {
		state[i] = max(s, leastLog)
	}
	kernel.Affine(x, 1/kernel.Exp(x, state), x, 0)
}

// follows reports whether the gradient changed little enough between the base and what was played, for that step.
// An entropic player measures by its weights. Those hide the faint coordinates, so the extremes of their logarithms count too.
func (p *MirrorProx) follows(step float64) bool {
	var move, change, widestMove, widestChange float64
	for side, x := range sidesOf(p.Played()) {
		z, g, h := sidesOf(p.base)[side], sidesOf(p.loss)[side], sidesOf(p.guess)[side]
		if !p.entropic[side] {
			move, change = math.Hypot(move, floats.Distance(x, z, 2)), math.Hypot(change, floats.Distance(g, h, 2))
			continue
		}
		var mean, divergence, variance float64
		for i := range x {
			mean += (x[i] + z[i]) / 2 * (g[i] - h[i])
		}
		for i := range x {
			ratio, off := math.Log(x[i]/z[i]), g[i]-h[i]-mean
			divergence += (x[i] - z[i]) * ratio
			variance += (x[i] + z[i]) / 2 * off * off
			widestMove, widestChange = max(widestMove, math.Abs(ratio)), max(widestChange, math.Abs(off))
		}
		move, change = math.Hypot(move, math.Sqrt(divergence)), math.Hypot(change, math.Sqrt(variance))
	}
	return step*change <= move && step*widestChange <= 2*max(widestMove, move)
}
