package solve_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/catalog"
	"github.com/saddle/saddle/internal/treetest"
	"github.com/saddle/saddle/solve"
)

func TestTreeplexesWithAnOperatorGetTheTunedPlay(t *testing.T) {
	for _, g := range []*games.Game{must(catalog.Kuhn()), must(catalog.Leduc(3)), must(catalog.Leduc(5))} {
		want, opts := solved(t, "the tree", g), solve.Options{Tol: 1e-4}
		tuned := must(solve.Game(t.Context(), g, opts))
		g.Payoffs = struct{ games.Operator }{g.Payoffs}
		got, rough := solved(t, "the operator", g), must(solve.Game(t.Context(), g, opts))
		if math.Abs(got.Value-want.Value) > 1e-5 || rough.Rounds > 3*tuned.Rounds+100 {
			t.Errorf("got %v, and 1e-4 in %d rounds; want %v and about %d", got.Value, rough.Rounds, want.Value, tuned.Rounds)
		}
	}
}

func TestAnOperatorOnTreeplexesMayHaveAnyUnits(t *testing.T) {
	var value float64
	for _, unit := range []float64{1, 1e-200, 1e290} {
		rng := rand.New(rand.NewPCG(1, 1))
		g := treetest.Random(rng, 5, 0.3, func() float64 { return unit * rng.NormFloat64() })
		g.Payoffs = struct{ games.Operator }{g.Payoffs}
		r := must(solve.Game(t.Context(), g, solve.Options{Rounds: 5000}))
		if unit == 1 {
			value = r.Value
		}
		if r.Status != solve.Solved || math.Abs(r.Value/unit-value) > 1e-5 {
			t.Errorf("in units of %g: %s with the value %v; want %v", unit, r.Status, r.Value/unit, value)
		}
	}
}

// A lock is also a linear constraint on the plan, which the interior-point method solves.
func TestLocksMatchConstraintsOnThePlan(t *testing.T) {
	for seed := range 30 {
		r, g := rand.New(rand.NewPCG(uint64(seed), 21)), must(catalog.Kuhn())
		tree, _ := g.Tree()
		constrained := *g
		var locks []games.Lock
		for player, p := range []*games.Player{&constrained.Row, &constrained.Column} {
			var rows []games.Constraint
			for _, s := range p.Set.(*games.Treeplex).Infosets() {
				if share := float64(r.IntN(5)) / 4; r.IntN(3) == 0 {
					locks = append(locks, games.Lock{Player: games.Mover(player), Number: s.Number, Probabilities: []float64{share, 1 - share}})
					rows = append(rows, games.Constraint{Coordinates: []int32{int32(s.Parent), int32(s.First)}, Factors: []float64{-share, 1}})
				}
			}
			p.Set = must(games.Constrain(t.Context(), p.Set, rows...))
		}
		locked := must(g.Lock(locks...))
		got, want := solved(t, seed, locked.Game), solved(t, seed, &constrained).Value
		behavior := locked.Behavior(got.Profile)
		if mean, _ := tree.Moments(tree.Plans(behavior)); math.Abs(got.Value-want) > 1e-5 || math.Abs(mean-want) > 1e-5 {
			t.Errorf("seed %d: the value is %v, and %v in the whole tree; want %v", seed, got.Value, mean, want)
		}
		// Where a player is free, it plays only the actions of the best value.
		values := tree.ActionValues(behavior)
		for _, s := range g.Row.Set.(*games.Treeplex).Infosets() {
			for a, v := range s.Of(values.Row) {
				if !locked.Has(games.FirstPlayer, s.Number) && s.Parent == 0 && s.Of(behavior.Row)[a] > 0.01 && v < slices.Max(s.Of(values.Row))-1e-3 {
					t.Errorf("seed %d: set %d plays %v for the values %v", seed, s.Number, s.Of(behavior.Row), s.Of(values.Row))
				}
			}
		}
	}
}
