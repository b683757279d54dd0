package games_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/treetest"
)

func normalVector(rng *rand.Rand, n int, scale float64) []float64 {
	v := make([]float64, n)
	for i := range v {
		v[i] = scale * rng.NormFloat64()
	}
	return v
}

func expectPlan(t *testing.T, set *games.Treeplex, x []float64) {
	t.Helper()
	for _, s := range set.Infosets() {
		if math.Abs(floats.Sum(s.Of(x))-x[s.Parent]) > 1e-14 || floats.Min(x) < 0 || x[0] != 1 {
			t.Fatalf("%v is not a plan at information set %d", x, s.Number)
		}
	}
}

// leastLoss is BestReply by recursion.
func leastLoss(set *games.Treeplex, loss []float64, sequence int) float64 {
	total := loss[sequence]
	for _, s := range set.Infosets() {
		if s.Parent == sequence {
			least := math.Inf(1)
			for a := range s.Actions {
				least = min(least, leastLoss(set, loss, s.First+a))
			}
			total += least
		}
	}
	return total
}

func TestTreeplexRepliesAndProjects(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 100 {
		g := treetest.Random(rng, 6, 0.5, rng.NormFloat64)
		set, center := g.Row.Set.(*games.Treeplex), g.Center().Row
		v, x := normalVector(rng, set.Dim(), math.Pow10(trial%4-1)), make([]float64, set.Dim())
		least := set.BestReply(x, v)
		expectPlan(t, set, x)
		if want := leastLoss(set, v, 0); math.Abs(least-want) > 1e-10 || math.Abs(floats.Dot(x, v)-want) > 1e-10 {
			t.Fatalf("the best reply loses %v and claims %v; want %v", floats.Dot(x, v), least, want)
		}
		if distance := floats.Distance(x, center, 2); distance > set.Radius()+1e-12 {
			t.Fatalf("a plan lies %v from the centre, and the radius is %v", distance, set.Radius())
		}

		set.Project(x, v)
		expectPlan(t, set, x)
		floats.SubTo(v, x, v) // the gradient of the distance, along which no plan may be lower
		if gain := floats.Dot(x, v) - set.BestReply(nil, v); gain > 1e-10 {
			t.Fatalf("the projection is %v short of optimal", gain)
		}
	}
}

func TestTreeBuilderFaults(t *testing.T) {
	const first, second = games.FirstPlayer, games.SecondPlayer
	for want, build := range map[string]func(*games.TreeBuilder){
		"unfinished": func(*games.TreeBuilder) {},
		`missing after action "b" of player 2, information set 1 ("x")`: func(b *games.TreeBuilder) {
			b.Move(second, "x", "a", "b")
			b.Leaf(0)
		},
		"follows the end":  func(b *games.TreeBuilder) { b.Leaf(1); b.Leaf(2) },
		"imperfect recall": func(b *games.TreeBuilder) { b.Move(first, "", "a", "b"); b.Move(first, "", "a", "b") },
		"no actions":       func(b *games.TreeBuilder) { b.Move(first, "") },
		"not to mover 2":   func(b *games.TreeBuilder) { b.Move(games.Chance, "", "a") },
		"add up to 0.9,":   func(b *games.TreeBuilder) { b.Chance(nil, []float64{0.5, 0.4}) },
		"add up to 0,":     func(b *games.TreeBuilder) { b.Chance(nil, nil) },
		"is -0.5":          func(b *games.TreeBuilder) { b.Chance(nil, []float64{-0.5, 1.5}) },
		"1 actions and 2":  func(b *games.TreeBuilder) { b.Chance([]string{"a"}, []float64{0.5, 0.5}) },
		"are NaN":          func(b *games.TreeBuilder) { b.Leaf(math.NaN()) },
		"not constant-sum": func(b *games.TreeBuilder) { // a huge first leaf must not hide the difference
			b.Move(first, "", "a", "b", "c")
			b.Leaf(1e19)
			b.Leaf(1)
			b.Pay(1, 0)
			b.Leaf(0)
		},
	} {
		var b games.TreeBuilder
		build(&b)
		if _, err := b.Game(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

func ExampleTreeBuilder() {
	// One player hides a coin, and the other guesses without seeing it.
	var b games.TreeBuilder
	b.Move(games.FirstPlayer, "hides", "heads", "tails")
	for _, payoffs := range [][2]float64{{-2, 1}, {1, -1}} {
		b.Move(games.SecondPlayer, "guesses", "heads", "tails")
		b.Leaf(payoffs[0])
		b.Leaf(payoffs[1])
	}
	g, err := b.Game()
	if err != nil {
		panic(err)
	}
	tree, _ := g.Tree()
	mean, _ := tree.Moments(g.Center())
	fmt.Println(len(tree.Leaves()), "leaves; uniform play pays", mean)
	// Output: 4 leaves; uniform play pays -0.25
}

// In a tree of perfect information, any pure plans are completed to a subgame
// perfect strategy wherever neither player comes.
func TestBehaviorOffThePathOfPlay(t *testing.T) {
	var b games.TreeBuilder
	b.Move(games.FirstPlayer, "start", "out", "in")
	b.Leaf(4)
	b.Move(games.SecondPlayer, "answer", "fight", "yield")
	b.Move(games.FirstPlayer, "fought", "blunder", "gain")
	b.Leaf(-50)
	b.Leaf(2)
	b.Move(games.FirstPlayer, "yielded to", "blunder", "gain")
	b.Leaf(-50)
	b.Leaf(3)
	g, err := b.Game()
	if err != nil {
		t.Fatal(err)
	}
	plans := games.Profile{Row: []float64{1, 1, 0, 0, 0, 0, 0}, Column: []float64{1, 1, 0}}
	if got := g.Behavior(plans).Row; !slices.Equal(got, []float64{1, 1, 0, 0, 1, 0, 1}) {
		t.Errorf("got %v", got)
	}
	g.Minimize = true
	if got := g.Behavior(plans).Row; !slices.Equal(got, []float64{1, 1, 0, 1, 0, 1, 0}) {
		t.Errorf("minimising: got %v", got)
	}
}

// A lock is a move of chance, whose probabilities are divided by their sum.
func TestALockPlaysWhatWasSolved(t *testing.T) {
	var b games.TreeBuilder
	b.Move(games.FirstPlayer, "start", "low", "middle", "high")
	for _, payoff := range []float64{0, 3, 6} {
		b.Leaf(payoff)
	}
	g, err := b.Game()
	if err != nil {
		t.Fatal(err)
	}
	locked, err := g.Lock(games.Lock{Player: games.FirstPlayer, Number: 1, Probabilities: []float64{0.333, 0.333, 0.333}})
	if err != nil {
		t.Fatal(err)
	}
	tree, _ := g.Tree()
	plans := tree.Plans(locked.Behavior(locked.Game.Center()))
	if want := []float64{1, 1. / 3, 1. / 3, 1. / 3}; !floats.EqualApprox(plans.Row, want, 1e-15) {
		t.Errorf("the plan is %v; want %v", plans.Row, want)
	}
}
