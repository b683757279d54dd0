package games

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
)

// A Cost is a convex function of a player's own strategy, which that player
// pays to the other. A *Quadratic and an Entropy are costs.
//
// Wherever a number comes with a size, it is off by at most that size times 2⁻⁵².
type Cost interface {
	// Value returns the cost of u.
	Value(u []float64) (cost, size float64)
	// Tangent adds to t a plane that lies below the cost. It should touch where the
	// player's loss is least, for which at is a guess.
	Tangent(t *Tangent, at []float64)
	// Prox returns the cost's proximal step on set, or nil if it has no cheap one.
	Prox(set Set) Prox
	// Describe adds the cost to the description of a set.
	Describe(d *Description)
	// Validate reports whether the cost can be paid on set.
	Validate(set Set) error
}

// A Prox sets dst to the point u of a set with the least step·cost(u) + ½‖u − v‖².
// dst is never v. It serves one goroutine at a time.
type Prox func(dst, v []float64, step float64)

// A Tangent is the plane ⟨Slope, u⟩ + Height. It lies below a player's whole loss
// wherever u is allowed, so its least value Over a simple set bounds the best reply.
type Tangent struct {
	Over         Set
	Slope, Sizes []float64 // Sizes may be nil
	Height, Size float64
	// Drift measures how far the guess is from where the plane touches. Unlike the
	// loss, which is flat there, it falls only as fast as the distance.
	Drift float64
}

func (t *Tangent) tilt(i int, slope, size float64) {
	t.Slope[i] += slope
	if t.Sizes != nil && size > 0 {
		t.Sizes[i] += size + math.Abs(t.Slope[i])
	}
}

func (t *Tangent) lift(height, size float64) {
	t.Height += height
	t.Size += size + math.Abs(t.Height)
}

// HasTerms reports whether the player has costs or constraints, so that its set's best reply is not the whole story.
func (p *Player) HasTerms() bool { return len(p.Costs) > 0 || p.Constraints() != nil }

// HasCosts reports whether either player has any.
func (g *Game) HasCosts() bool { return len(g.Row.Costs)+len(g.Column.Costs) > 0 }

// Cost returns the sum of the player's costs at u.
func (p *Player) Cost(u []float64) (cost, size float64) {
	for _, c := range p.Costs {
		v, s := c.Value(u)
		cost, size = cost+v, size+s+math.Abs(cost+v)
	}
	return cost, size
}

// Tangent moves the player's costs and constraints into t, whose Slope must be its
// loss gradient. Any guess at the best reply and any multipliers give a true
// bound, and the right ones a tight one. The multipliers may be nil.
func (p *Player) Tangent(t *Tangent, at, multipliers []float64) {
	t.Over, t.Height, t.Size, t.Drift = Relaxed(p.Set), 0, 0, 0
	t.price(p.Constraints(), multipliers)
	for _, last := range [...]bool{false, true} { // entropy replies to all the rest
		for _, c := range p.Costs {
			if _, replies := c.(Entropy); replies == last {
				c.Tangent(t, at)
			}
		}
	}
}

// Curvature returns a d, or nil for zeros, such that the player's loss lies ½Σ d·(u − at)² above its Tangent.
func (p *Player) Curvature() []float64 {
	for _, c := range p.Costs {
		if c, ok := c.(interface{ Curvature() []float64 }); ok {
			return c.Curvature()
		}
	}
	return nil
}

func (p *Player) validateCosts() error {
	for k, c := range p.Costs {
		if c == nil {
			return errors.New("a cost is nil")
		}
		if slices.ContainsFunc(p.Costs[:k], func(d Cost) bool { return reflect.TypeOf(c) == reflect.TypeOf(d) }) {
			return fmt.Errorf("two costs are a %T; add them up", c)
		}
		if err := c.Validate(p.Set); err != nil {
			return err
		}
	}
	if _, described := p.Set.(Described); !described && len(p.Costs) > 0 {
		if _, cheap := p.Prox(); !cheap {
			return errors.New("on a set that is not Described, the only cost is a multiple of ‖u‖²")
		}
	}
	return nil
}
