package games

import (
	"context"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// Bounded reports whether the player has a best reply to everything: its set is
// bounded, or its cost grows in every direction.
func (p *Player) Bounded() bool {
	if !math.IsInf(p.Set.Radius(), 1) {
		return true
	}
	d := p.Curvature()
	return d != nil && slices.Min(d) > 0
}

// Prox returns the proximal step of the player's set and costs. If it is not cheap, each step is a solve of its own.
func (p *Player) Prox() (prox Prox, cheap bool) {
	switch set := p.Set; {
	case !p.HasTerms():
		prox = func(dst, v []float64, _ float64) { set.Project(dst, v) }
	case p.Constraints() == nil && len(p.Costs) == 1:
		prox = p.Costs[0].Prox(set)
	}
	if prox != nil {
		return prox, true
	}
	return func(dst, v []float64, step float64) {
		d, _ := p.Describe()
		d.minimiseNear(context.Background(), dst, make([]float64, len(v)), v, 1/step)
	}, false
}

// Describe returns the player's set with its costs, if the set is Described.
func (p *Player) Describe() (d Description, ok bool) {
	set, ok := p.Set.(Described)
	if !ok {
		return d, false
	}
	d = set.Describe()
	for _, c := range p.Costs {
		c.Describe(&d)
	}
	return d, true
}

// BestReply sets dst to the strategy with the least ⟨loss, u⟩ + cost(u), and returns the multipliers
// of the Constraints there. With costs or constraints that takes a small solve, which ctx can end. It reports false if it found no least.
func (p *Player) BestReply(ctx context.Context, dst, loss []float64) (multipliers []float64, found bool) {
	if !p.HasTerms() {
		return nil, !math.IsInf(p.Set.BestReply(dst, loss), -1)
	}
	if p.QuickReply(dst, loss) {
		return nil, true
	}
	d, _ := p.Describe()
	multipliers, found = d.minimise(ctx, dst, loss)
	return multipliers[len(multipliers)-len(p.Constraints()):], found
}

// LocalReply is BestReply with a pull toward x, so that there is one even on an unbounded set.
// If x is a best reply, it is its own local reply.
func (p *Player) LocalReply(ctx context.Context, dst, loss, x []float64) (multipliers []float64) {
	d, ok := p.Describe()
	if !ok {
		copy(dst, x)
		return nil
	}
	multipliers = d.minimiseNear(ctx, dst, loss, x, max(kernel.Norm(loss), 0x1p-200)/max(kernel.Norm(x), 1))
	return multipliers[len(multipliers)-len(p.Constraints()):]
}

// QuickReply is BestReply for a player with one cost, if that has a reply in closed form. It reports whether it has.
func (p *Player) QuickReply(dst, loss []float64) bool {
	if len(p.Costs) != 1 || p.Constraints() != nil {
		return false
	}
	c, ok := p.Costs[0].(interface {
		Reply(dst, loss []float64, set Set) bool
	})
	return ok && c.Reply(dst, loss, p.Set)
}

// Directions returns the moves, of at most 1 in each coordinate, that the player can
// repeat without end and at no quadratic cost. It returns nil if there are none, or if the set is not Described.
func (p *Player) Directions(ctx context.Context) Set {
	d, described := p.Describe()
	if !described || p.Bounded() {
		return nil
	}
	toward := func(limit, endless float64) float64 {
		if math.IsInf(limit, 0) {
			return endless
		}
		return 0
	}
	box, inf := d.Bounds(p.Set.Dim()), math.Inf(1)
	for i := range box.Lower {
		box.Lower[i], box.Upper[i] = toward(box.Lower[i], -1), toward(box.Upper[i], 1)
	}
	var rows []Constraint
	for _, c := range d.Rows {
		c.Lower, c.Upper = toward(c.Lower, -inf), toward(c.Upper, inf)
		rows = append(rows, c)
	}
	for i := 0; d.Quadratic != nil && i < box.Dim(); i++ {
		if columns, values := d.Quadratic.Row(i); len(columns) == 1 {
			box.Lower[i], box.Upper[i] = 0, 0
		} else if len(columns) > 1 {
			rows = append(rows, Constraint{Coordinates: columns, Factors: values})
		}
	}
	if rows == nil {
		return box
	}
	cone, err := Constrain(ctx, box, rows...)
	if err != nil {
		return nil
	}
	return cone
}
