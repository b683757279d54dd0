package players

import (
	"math"
	"reflect"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/treelayout"
)

// RegretMatching plays each action in proportion to its regret, if that is
// positive, and needs no step. With a hint it is predictive. While no action has
// any regret, play stays where it is.
type RegretMatching struct {
	// Discount may be changed before play. It is Plus at first.
	Discount Discount

	hint             Hint
	round            int
	x, guess         []float64 // guess is nil without a hint
	behavior, regret []float64 // by slot. A simplex plays the behavior itself
	tree             *slotted  // nil on a simplex
}

// slotted is a tree whose information sets lie side by side.
type slotted struct {
	treelayout.Layout
	plan, loss, guess []float64 // by slot
	repeats           bool      // the hint is Previous, which needs no second scattering
}

// A Discount gives the shares of the positive and of the negative regrets that are kept after round t.
type Discount func(t int) (positive, negative float64)

// Plus forgets negative regrets at once: regret matching+.
func Plus(int) (positive, negative float64) { return 1, 0 }

// Undiscounted keeps every regret: the regret matching of Hart and Mas-Colell.
func Undiscounted(int) (positive, negative float64) { return 1, 1 }

// Discounted keeps t^α/(t^α + 1) of the positive regrets and t^β/(t^β + 1) of the negative, as discounted CFR does.
func Discounted(alpha, beta float64) Discount {
	return func(t int) (positive, negative float64) {
		return 1 / (1 + math.Pow(float64(t), -alpha)), 1 / (1 + math.Pow(float64(t), -beta))
	}
}

// NewRegretMatching returns a learner on a simplex that plays the mixture start in its first round.
func NewRegretMatching(start []float64, hint Hint) *RegretMatching {
	p := newMatching(start, len(start), hint)
	p.behavior = p.x
	return p
}

// NewCounterfactual returns a learner that matches regrets at every information set,
// which is CFR, and plays the plan start in its first round. An action's loss is
// its own plus what the player loses at the sets that it leads to.
func NewCounterfactual(set *games.Treeplex, start []float64, hint Hint) *RegretMatching {
	t := &slotted{Layout: treelayout.Arrange(set, treelayout.Cousins(set), treelayout.KeepForced)}
	bySlot := func() []float64 { return kernel.Zeros[float64](t.Size) }
	t.plan, t.loss = bySlot(), bySlot()
	if hint != nil {
		t.guess, t.repeats = bySlot(), reflect.ValueOf(hint).Pointer() == reflect.ValueOf(Previous).Pointer()
	}
	p, behavior := newMatching(start, t.Size, hint), make([]float64, len(start))
	p.tree, p.behavior = t, bySlot()
	set.Behavior(behavior, start)
	kernel.Scatter(p.behavior, behavior, t.Slots)
	return p
}

func newMatching(start []float64, slots int, hint Hint) *RegretMatching {
	p := &RegretMatching{Discount: Plus, hint: hint, x: slices.Clone(start), regret: kernel.Zeros[float64](slots)}
	if hint != nil {
		p.guess = make([]float64, len(start))
	}
	return p
}

// Play returns this round's mixture, or plan.
func (p *RegretMatching) Play() []float64 { return p.x }

// Observe takes this round's loss of each pure strategy, or sequence.
func (p *RegretMatching) Observe(loss []float64) {
	p.round++
	positive, negative := p.Discount(p.round)
	t := p.tree
	if t == nil {
		if p.hint != nil {
			p.hint(p.guess, loss)
		}
		kernel.MatchRegrets(p.behavior, p.regret, loss, p.guess, positive, negative)
		return
	}
	kernel.Scatter(t.loss, loss, t.Slots)
	if t.repeats {
		copy(t.guess, t.loss)
	} else if p.hint != nil {
		p.hint(p.guess, loss)
		kernel.Scatter(t.guess, p.guess, t.Slots)
	}
	t.Forest.MatchRegrets(p.behavior, p.regret, t.loss, t.guess, positive, negative)
	t.Forest.Plan(t.plan, p.behavior)
	kernel.Gather(p.x, t.plan, t.Slots)
}
