package duality

import (
	"math"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/cgls"
	"github.com/saddle/saddle/internal/kernel"
)

// A product sets dst to the payoffs, or their transpose, times v.
type product = func(dst, v []float64)

// refine tells a real slope from one that a rival's huge numbers leave by their rounding. It looks for the digits that
// float64 dropped from them: a slight move of the rival's strategy that cancels the slopes. If there is one, it sets
// r.refined to the loss after that move. x is the player's strategy, and multiply gives its payoffs.
func (r *reply) refine(x []float64, rival games.Set, against []float64, multiply, transposed product) {
	r.refined = nil
	if !r.swamped() {
		return
	}
	r.refined = slices.Clone(r.loss)
	if r.player != nil { // its own prices and costs round too, so their rounding is taken on trust
		for i, loss := range r.loss {
			if math.Abs(loss) <= cgls.Rounding*r.sizes[i] {
				r.refined[i] = 0
			}
		}
		return
	}

	// The equations are the slopes that have cancelled and that no wall holds back, each in units of its line.
	slopes := r.scratch
	weights, weighted := make([]float64, len(x)), make([]float64, len(x))
	ProjectGradient(slopes, r.set, x, r.loss)
	for i, loss := range r.loss {
		if math.Abs(loss) <= min(cancelled*r.sizes[i], 1e6*math.Abs(slopes[i])) && r.scales[i].most > 0 {
			weights[i], weighted[i] = 1/r.scales[i].most, r.sign*loss/r.scales[i].most
		}
	}
	const mostSteps = 100
	slack, move := slackOf(rival, against), make([]float64, len(against))
	system := cgls.New(between(weights, multiply, slack), between(slack, transposed, weights), move, weighted, 0)
	for step := 0; step < mostSteps && !system.Solved() && !system.Inconsistent(); step++ {
		system.Step()
	}
	if least, most := kernel.Extremes(move); max(-least, most) <= 1 {
		kernel.Multiply(move, move, slack)
		multiply(slopes, move)
		kernel.Axpby(r.refined, 1, r.refined, r.sign, slopes)
	}
}

// swamped reports whether the terms of some slope dwarf the game's own numbers.
func (s *side) swamped() bool {
	for i, own := range s.scales {
		if s.sizes[i] > own.most {
			return true
		}
	}
	return false
}

// lost returns how much of the payoff at x a caller's product can have dropped from such terms.
func (s *side) lost(x []float64) (payoff float64) {
	for i, own := range s.scales {
		payoff += kernel.Epsilon * max(0, s.sizes[i]-own.most) * math.Abs(x[i])
	}
	return payoff
}

// slackOf returns how far each coordinate of x may move.
func slackOf(set games.Set, x []float64) []float64 {
	box, isBox := set.(games.Box)
	slack := make([]float64, len(x))
	for i, u := range x {
		slack[i] = cancelled * math.Abs(u)
		if isBox {
			slack[i] = min(1+slack[i], u-box.Lower[i], box.Upper[i]-u)
		}
	}
	return slack
}

// between returns the product with a diagonal matrix on each side.
func between(left []float64, multiply product, right []float64) product {
	scaled := make([]float64, len(right))
	return func(dst, v []float64) {
		kernel.Multiply(scaled, right, v)
		multiply(dst, scaled)
		kernel.Multiply(dst, dst, left)
	}
}
