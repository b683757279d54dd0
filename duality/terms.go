package duality

import (
	"context"
	"math"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// terms are a player's costs and constraints, which have no best reply in closed form.
// A games.Tangent turns them into a linear loss on a simple set, which has.
type terms struct {
	player    *games.Player // nil if it has none
	curvature []float64     // nil unless the set is wide
	tangent   games.Tangent

	guess, multipliers []float64 // what the tangent is made from
	cost, costSize     float64   // of the player's own strategy
	slack, slackSize   float64   // how far that strategy's loss lies above the tangent
	unpricedSize       float64   // of the terms of its loss, without the multipliers'
	overdraft          float64   // what it gains, at the multipliers, by missing its constraints
}

func (t *terms) reset(p *games.Player, wide bool) {
	*t = terms{}
	if p.HasTerms() {
		t.player = p
	}
	if wide {
		t.curvature = p.Curvature()
	}
}

// linearize turns the loss gradient into the slope of the tangent. x is the player's own strategy.
func (s *side) linearize(x []float64) {
	var stray float64 // how far rounding may send a best reply, though x is 0, as it is in an exact fit
	if _, weighted := s.set.(games.Weighted); !weighted {
		stray = min(1, s.set.Radius())
	}
	s.unpricedSize = 0
	for i, size := range s.sizes {
		s.unpricedSize += size * (math.Abs(x[i]) + stray)
	}
	if s.player == nil {
		return
	}
	paid := kernel.AccurateDot(s.loss, x)
	t := &s.tangent
	t.Slope, t.Sizes = s.loss, s.sizes
	s.player.Tangent(t, s.guess, s.multipliers)
	s.cost, s.costSize = s.player.Cost(x)
	below := kernel.AccurateDot(s.loss, x)
	s.slack = max(0, paid.Value()+s.cost-below.Value()-t.Height)
	s.slackSize = paid.Size() + s.costSize + below.Size() + t.Size
	s.overdraft = 0
	for k, m := range s.multipliers {
		_, violation, _ := s.player.Constraints()[k].At(x)
		s.overdraft += math.Abs(m) * violation
	}
}

// allowForTotal adds to the overdraft what x can gain by missing the total of a simplex with caps or constraints.
func (r *reply) allowForTotal(x []float64) {
	if r.player == nil { // linearize has not set it
		r.overdraft = 0
	}
	total := 1.0
	if capped, ok := r.set.(games.CappedSimplex); ok {
		total = capped.Total
	} else if _, ok := r.set.(games.Simplex); !ok || r.player == nil || r.player.Mixes() {
		return
	}
	var price float64
	for i, loss := range r.loss {
		if x[i] > 0 {
			price = max(price, math.Abs(loss))
		}
	}
	excess := kernel.AccurateDot(x, kernel.Ones(len(x)))
	excess.Add(total, -1)
	r.overdraft += price * math.Abs(excess.Value())
}

// findReply makes the tangent touch at a best reply, which may take a small solve.
func (s *side) findReply(ctx context.Context, x []float64) {
	s.guess, s.multipliers = slices.Clone(x), nil
	if s.player == nil {
		return
	}
	found := false
	if s.player.Bounded() {
		s.multipliers, found = s.player.BestReply(ctx, s.guess, s.loss)
	}
	if !found {
		s.multipliers = s.player.LocalReply(ctx, s.guess, s.loss, x)
	}
	games.Normalize(s.set, s.guess)
}

// curvedReply bounds the least of ⟨slope, u⟩ + ½Σ curvature·(u − at)² over the set, with
// the size of its terms. Unlike the tangent alone, that is finite on an unbounded set.
func curvedReply(set games.Set, curvature, at, slope, sizes, scratch []float64) (least, size float64) {
	fall := ProjectGradient(scratch, set, at, slope)
	for i, g := range scratch {
		g = math.Abs(g)
		if sizes != nil {
			g += kernel.Epsilon * (sizes[i] + math.Abs(slope[i]))
			size += sizes[i] * math.Abs(at[i])
		}
		if g > 0 {
			fall += g * (g / curvature[i]) / 2
		}
	}
	paid := kernel.AccurateDot(slope, at)
	return paid.Value() - fall, size + 2*paid.Size() + float64(len(at)+4)*fall
}

// leastLoss estimates the player's loss under a best reply, its costs included. x is its own strategy.
func leastLoss(p *games.Player, x, loss []float64) float64 {
	if len(p.Costs) == 0 {
		return p.Set.BestReply(nil, loss)
	}
	n := len(x)
	scratch := kernel.Borrow(3 * n)
	defer kernel.Return(scratch)
	if reply := (*scratch)[2*n:]; p.QuickReply(reply, loss) {
		x = reply
	}
	t := tangentAt(p, x, loss, (*scratch)[:n])
	least := t.Over.BestReply(nil, t.Slope)
	if math.IsInf(least, -1) && p.Bounded() {
		least, _ = curvedReply(t.Over, p.Curvature(), x, t.Slope, nil, (*scratch)[n:2*n])
	}
	return least + t.Height
}

// tangentAt returns the player's tangent at x, whose slope is in dst.
func tangentAt(p *games.Player, x, loss, dst []float64) games.Tangent {
	var multipliers []float64
	if p.Constraints() != nil {
		reply := slices.Clone(x)
		multipliers = p.LocalReply(context.Background(), reply, loss, x)
		x = reply
	}
	copy(dst, loss)
	t := games.Tangent{Slope: dst}
	p.Tangent(&t, x, multipliers)
	return t
}

// slackAt is tangentAt, with how far the player's loss at x lies above the tangent. dst may be loss.
func slackAt(p *games.Player, x, loss, dst []float64) (t games.Tangent, slack float64) {
	paid := kernel.Dot(loss, x) + costOf(p, x)
	t = tangentAt(p, x, loss, dst)
	return t, paid - kernel.Dot(t.Slope, x) - t.Height
}

func costOf(p *games.Player, x []float64) float64 {
	cost, _ := p.Cost(x)
	return cost
}
