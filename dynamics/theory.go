package dynamics

import (
	"context"
	"fmt"
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/players"
)

// A theory holds the constants of a game under two mirrors. Each player's norm
// is scaled so that its mirror is 1-strongly convex. docs/methods.md derives the bounds.
type theory struct {
	coupling    float64 // L: how far a gradient moves when the other player moves by 1
	row, column constants
}

// constants are one player's part of a theory. On an unbounded set they are infinite.
type constants struct {
	reach    float64 // R: the largest divergence from the start
	diameter float64 // Ω: the largest divergence between two points
	gradient float64 // G: the largest norm of a loss gradient
}

// newTheory reads every stored payoff. The theory is nil unless both mirrors are geometries.
func newTheory(ctx context.Context, g *games.Game, row, column seat) (*theory, error) {
	var summary *games.Range
	if a, stored := g.Payoffs.(games.Matrix); stored {
		entries, err := games.RangeOf(a)
		if err != nil {
			return nil, err
		}
		summary = &entries
	} else if err := games.CheckProducts(g.Payoffs); err != nil {
		return nil, err
	}
	x, knowsRow := metricOf(row)
	y, knowsColumn := metricOf(column)
	if !knowsRow || !knowsColumn {
		return nil, nil
	}
	norm, err := operatorNorm(ctx, g.Payoffs, summary, x, y)
	if err != nil {
		return nil, fmt.Errorf("stopped while measuring the payoffs for the step: %w", err)
	}
	t := &theory{coupling: norm / (x.scale * y.scale), row: x.constants, column: y.constants}

	loss := g.Center()
	g.Losses(loss, games.Profile{Row: row.start, Column: column.start})
	t.row.gradient = x.dual(loss.Row) + t.gradientShift(y)
	t.column.gradient = y.dual(loss.Column) + t.gradientShift(x)
	if _, isMatrix := g.Matrix(); isMatrix && x.norm == players.L1 && y.norm == players.L1 {
		// A gradient is a mixture of entries, which lie within L of their midpoint.
		t.row.gradient, t.column.gradient = t.coupling*y.scale, t.coupling*x.scale
	}
	return t, nil
}

// gradientShift bounds how far a player can move its rival's gradient from where the start puts it.
func (t *theory) gradientShift(player metric) float64 {
	if t.coupling == 0 {
		return 0
	}
	distance := math.Sqrt(2 * player.reach)
	if player.mixes {
		distance = min(distance, 2*player.scale)
	}
	return t.coupling * distance
}

// A metric is how one player measures moves and gradients.
type metric struct {
	constants
	norm  players.Norm
	scale float64 // √λ
	mixes bool    // on a simplex moves add up to 0, so a constant added to a gradient does not count
}

func metricOf(s seat) (metric, bool) {
	geometry, ok := s.mirror.(players.Geometry)
	if !ok {
		return metric{}, false
	}
	state := make([]float64, len(s.start))
	geometry.Lift(state, s.start)
	norm, lambda := geometry.Convexity()
	return metric{constants{reach: geometry.Reach(state), diameter: geometry.Diameter()}, norm, math.Sqrt(lambda), s.player.Mixes()}, true
}

// dual returns the norm of the gradient g, which it may change.
func (p metric) dual(g []float64) float64 {
	if least, most := kernel.Extremes(g); p.mixes && p.norm == players.L1 {
		return (most - least) / 2 / p.scale
	}
	p.flatten(g)
	return p.norm.Dual(g) / p.scale
}

// flatten takes from v the part along which the player cannot move.
func (p metric) flatten(v []float64) {
	if p.mixes {
		kernel.Affine(v, 1, v, -kernel.Sum(v)/float64(len(v)))
	}
}

// Step returns the first step of a run that is meant to last for horizon
// rounds, or 0 if the method has none.
func (p *Plan) Step(horizon int) float64 {
	if p.settings.Step > 0 && p.hasStep() {
		return p.settings.Step
	}
	return p.stretch * p.TheoryStep(horizon)
}

// TheoryStep returns what Step would with neither a step nor a sweep, or 0 if there is no theory.
func (p *Plan) TheoryStep(horizon int) float64 {
	if p.theory == nil {
		return 0
	}
	t, root := p.theory, 1.0
	if p.stepDivisor == 0 && !p.settings.Decay {
		root = math.Sqrt(float64(max(1, horizon)))
	}
	divisor := p.stepDivisor
	if p.lookahead {
		divisor *= math.Sqrt2 // at 1/L the average still converges, but the last round can circle for ever
	}
	// The first choice is infinite if the players do not affect each other, and
	// the second has no meaning on an unbounded set.
	for _, step := range [...]float64{
		1 / (divisor * t.coupling),
		math.Sqrt(2*max(t.row.reach, t.column.reach)) / max(t.row.gradient, t.column.gradient) / root,
		1 / t.coupling / root,
	} {
		if step > 0 && !math.IsInf(step, 1) {
			return step
		}
	}
	return 1
}

// Bound returns the theory's promise for GapAverage after that many rounds of
// Run(rounds). There is none for a method with no step, for players who alternate, for
// a weighted average, with costs, for too long an optimistic step, or where a constant is infinite.
func (p *Plan) Bound(rounds int) (bound float64, ok bool) {
	t := p.theory
	eta, T := p.Step(rounds), float64(rounds)
	if t == nil || p.game.HasCosts() || p.schedule == Alternating || p.weights != 0 || eta*p.stepDivisor*t.coupling > 1+1e-12 {
		return 0, false
	}
	distance, unforeseen := (t.row.reach+t.column.reach)/eta, T/2
	if p.settings.Decay {
		distance, unforeseen = (t.row.diameter+t.column.diameter)*math.Sqrt(T)/eta, math.Sqrt(T)
	}
	if p.stepDivisor > 0 {
		unforeseen = p.stepDivisor / 2 // only the first gradient comes unforeseen
	}
	gradient := math.Hypot(t.row.gradient, t.column.gradient)
	bound = distance/T + eta*gradient*gradient*(unforeseen/T)
	return bound, bound <= math.MaxFloat64
}
