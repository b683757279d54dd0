package dynamics

import (
	"cmp"
	"context"
	"math"

	"github.com/saddle/saddle/games"
)

// sweep tries the theory's step, twice that, four times and so on, and keeps
// the one with the least gap. If ctx ends, that is the best so far.
func (p *Plan) sweep(ctx context.Context) {
	const (
		budget      = 1e8 // payoffs multiplied in a trial
		least, most = 30, 1000
		doublings   = 30
		patience    = 3 // doublings that bring no gain
	)
	m, n := p.game.Payoffs.Dims()
	work := float64(m) * float64(n)
	if a, ok := p.game.Payoffs.(games.Stored); ok {
		work = float64(a.Stored())
	}
	p.swept = min(cmp.Or(p.settings.Rounds, most), int(max(least, min(most, budget/work))))
	best, bestGap := 0, math.Inf(1)
	for k := 0; k <= min(best+patience, doublings); k++ {
		p.stretch = math.Ldexp(1, k)
		if gap := p.trial(ctx); gap < bestGap {
			best, bestGap = k, gap
		}
	}
	p.stretch = math.Ldexp(1, best)
}

// trial returns the gap that a sweep judges by, or +Inf if play did not get that far.
func (p *Plan) trial(ctx context.Context) (gap float64) {
	run := p.Run(p.swept)
	watch := func(r *Run) {
		if p.settings.ByLast && 4*r.round > 3*p.swept { // one round alone could be a lucky one
			gap = max(gap, r.GapLast())
		}
	}
	switch {
	case !run.PlayTo(ctx, p.swept, watch):
		return math.Inf(1)
	case p.settings.ByLast:
		return gap
	}
	return run.GapAverage()
}

// Swept returns how many times the theory's step a sweep chose, and how many
// rounds it tried each step for. That is 0 if there was no sweep.
func (p *Plan) Swept() (times float64, rounds int) { return p.stretch, p.swept }
