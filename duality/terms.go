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
	if *t = (terms{}); p.HasTerms() {
		if t.player = p; wide {
			t.curvature = p.Curvature()
		}
	}
}

// linearize turns the loss gradient into the slope of the tangent. x is the player's own strategy.
func (s *side) linearize(x, loss, sizes []float64) {
	t := &s.tangent
	var stray float64 // how far rounding may send a best reply, though x is 0, as it is in an exact fit
	if _, weighted := s.set.(games.Weighted); !weighted {
		stray = min(1, s.set.Radius())
	}
	s.unpricedSize = 0
	for i, size := range sizes {
		s.unpricedSize += size * (math.Abs(x[i]) + stray)
	}
	if s.player == nil {
		return
	}
	paid := kernel.AccurateDot(loss, x)
	t.Slope, t.Sizes = loss, sizes
	s.player.Tangent(t, s.guess, s.multipliers)
	s.cost, s.costSize = s.player.Cost(x)
	below := kernel.AccurateDot(loss, x)
	s.slack = max(0, paid.Value()+s.cost-below.Value()-t.Height)
	s.slackSize, s.overdraft = paid.Size()+s.costSize+below.Size()+t.Size, 0
	for k, m := range s.multipliers {
		_, violation, _ := s.player.Constraints()[k].At(x)
		s.overdraft += math.Abs(m) * violation
	}
}

// allowForTotal adds to the overdraft what x can gain by missing the total of a simplex with caps or constraints.
func (r *reply) allowForTotal(x []float64) {
	total := 1.0
	if r.player == nil {
		r.overdraft = 0
	}
	if capped, ok := r.set.(games.CappedSimplex); ok {
		total = capped.Total
	} else if _, ok := r.set.(games.Simplex); !ok || r.player == nil || r.player.Mixes() {
		return
	}
	excess, price := kernel.AccurateDot(x, kernel.Ones(len(x))), 0.0
	for i, loss := range r.loss {
		if x[i] > 0 {
			price = max(price, math.Abs(loss))
		}
	}
	excess.Add(total, -1)
	r.overdraft += price * math.Abs(excess.Value())
}

// findReply makes the tangent touch at a best reply, which may take a small solve.
func (s *side) findReply(ctx context.Context, x []float64) {
	if s.guess, s.multipliers = slices.Clone(x), nil; s.player == nil {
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
		if g = math.Abs(g); sizes != nil {
			g, size = g+kernel.Epsilon*(sizes[i]+math.Abs(slope[i])), size+sizes[i]*math.Abs(at[i])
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
	scratch := borrow(3 * n)
	defer vectors.Put(scratch)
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
	t, multipliers := games.Tangent{Slope: dst}, []float64(nil)
	if copy(dst, loss); p.Constraints() != nil {
		x = slices.Clone(x)
		multipliers = p.LocalReply(context.Background(), x, loss, slices.Clone(x))
	}
	p.Tangent(&t, x, multipliers)
	return t
}

func costOf(p *games.Player, x []float64) float64 {
	cost, _ := p.Cost(x)
	return cost
}

// A Binding is a constraint that a strategy meets with nothing to spare.
type Binding struct {
	*games.Constraint
	Level float64 // of its sum
	Price float64 // how fast the value rises with its bound
}

// Bindings returns the constraints of p that bind at x, given their Prices, and the most by which x misses any.
// An answer with that local gap may stop gap/price short of a bound, so one that is near and has a clear price binds too.
func Bindings(p *games.Player, x, prices []float64, gap float64) (binding []Binding, violation float64) {
	const tight, near = 1e-7, 1e-3 // of the terms
	constraints := p.Constraints()
	for k, price := range prices {
		c := &constraints[k]
		level, off, size := c.At(x)
		size, violation = max(size, 1e-3*kernel.Norm(c.Factors)*kernel.Norm(x)), max(violation, off)
		if spare := min(level-c.Lower, c.Upper-level); spare <= tight*size || spare <= near*size && math.Abs(price)*size > 10*gap {
			binding = append(binding, Binding{c, level, price + 0})
		}
	}
	return binding, violation
}
