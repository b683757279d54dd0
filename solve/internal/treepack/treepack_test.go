package treepack

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/catalog"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/treetest"
)

// eachTree packs some trees, at random plans. Their payoffs have both signs, and so keep their centre of 0.
func eachTree[T kernel.Float](t *testing.T, check func(*rand.Rand, *games.Game, *Game[T], games.Profile)) {
	rng := rand.New(rand.NewPCG(1, 1))
	leduc, err := catalog.Leduc(5)
	if err != nil {
		t.Fatal(err)
	}
	all := []*games.Game{leduc}
	for trial := range 30 {
		g := treetest.Random(rng, 4+trial%4, float64(trial%3)/2, rng.NormFloat64)
		g.Minimize = trial%2 == 1
		all = append(all, g)
	}
	for _, g := range all {
		tree, _ := g.Tree()
		row, column := tree.Sets()
		p, packed := games.Profile{Row: randomPlan(rng, row), Column: randomPlan(rng, column)}, New[T](tree, g.Sign())
		packed.Row.Pack(p.Row)
		packed.Column.Pack(p.Column)
		if packed.center == 0 {
			check(rng, g, packed, p)
		}
	}
}

func randomPlan(rng *rand.Rand, set *games.Treeplex) []float64 {
	x := make([]float64, set.Dim())
	for k := range x {
		x[k] = float64(rng.IntN(3)) * rng.Float64()
	}
	set.Normalize(x)
	return x
}

// checkLosses compares the gradients slot by slot, and the best replies.
func checkLosses[T kernel.Float](t *testing.T, g *games.Game, packed *Game[T], p games.Profile, tol float64) {
	t.Helper()
	loss := p.Clone()
	g.Losses(loss, p)
	check := func(s *Side[T], set games.Set, loss []float64) {
		s.Observe()
		want := make([]float64, s.Size)
		for k, slot := range s.Slots {
			want[slot] += loss[k]
		}
		for slot, v := range s.Loss {
			if got := float64(v) * packed.Unit; !(math.Abs(got-want[slot]) <= tol) {
				t.Fatalf("slot %d loses %v; want %v", slot, got, want[slot])
			}
		}
		if got, want := s.LeastLoss()*packed.Unit, set.BestReply(nil, loss); !(math.Abs(got-want) <= tol) {
			t.Fatalf("a best reply loses %v; want %v", got, want)
		}
	}
	check(packed.Row, g.Row.Set, loss.Row)
	check(packed.Column, g.Column.Set, loss.Column)
}

func TestLossesAreThoseOfThePlainTree(t *testing.T) {
	eachTree(t, func(_ *rand.Rand, g *games.Game, packed *Game[float64], p games.Profile) {
		checkLosses(t, g, packed, p, 1e-13)
	})
	eachTree(t, func(_ *rand.Rand, g *games.Game, packed *Game[float32], p games.Profile) {
		checkLosses(t, g, packed, p, 1e-5)
		wide := Widen(packed)
		wide.Row.Unpack(p.Row, wide.Row.Plan)
		wide.Column.Unpack(p.Column, wide.Column.Plan)
		checkLosses(t, g, wide, p, 1e-13)
	})
}

func TestProjectionIsThatOfThePlainTree(t *testing.T) {
	eachTree(t, func(rng *rand.Rand, g *games.Game, packed *Game[float64], p games.Profile) {
		s, v := packed.Row, p.Row
		cost := s.Vector()
		for k, slot := range s.Slots { // a forced move shares its parent's slot
			v[k] += rng.NormFloat64() / 4
			s.Weights[slot]++
			cost[slot] -= v[k]
		}
		for slot, weight := range s.Weights {
			s.Weights[slot] = max(weight, 1)
		}
		s.Project(cost, 0, 30)
		got, want := slices.Clone(v), slices.Clone(v)
		s.Unpack(got, s.Plan)
		g.Row.Set.Project(want, v)
		if !floats.EqualApprox(got, want, 1e-10) {
			t.Fatalf("the projections are %v apart", floats.Distance(got, want, 2))
		}
	})
}

func TestPreconditionerKeepsTheNormBelowOne(t *testing.T) {
	eachTree(t, func(rng *rand.Rand, _ *games.Game, packed *Game[float64], _ games.Profile) {
		packed.Precondition(1e-3, Style{Exploration: 0.05, Outlier: 10})
		for slot := range packed.Column.Plan {
			packed.Column.Plan[slot] = rng.NormFloat64()
		}
		var square float64
		for turn := range 40 { // the power method
			s := [...]*Side[float64]{packed.Row, packed.Column}[turn%2]
			s.Observe()
			floats.DivTo(s.Plan, s.Loss, s.Weights)
			square = floats.Dot(s.Plan, s.Loss)
			floats.Scale(1/math.Sqrt(square), s.Plan)
		}
		if !(square > 0.01 && square <= 1+1e-12) {
			t.Fatalf("the norm is %v", math.Sqrt(square))
		}
	})
}
