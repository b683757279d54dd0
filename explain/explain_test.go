package explain_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/exact"
	"github.com/saddle/saddle/explain"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/gametest"
)

func ExampleGame() {
	// No one row beats the last, but half of each of the others does.
	e, err := explain.Game(context.Background(), games.FromMatrix(mat.NewDense(3, 2, []float64{3, 0, 0, 3, 1, 1})))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(e.Row.Guarantee.RatString(), e.Column.Guarantee.RatString(), e.Saddle, e.Steps)
	// Output: 1 3 false [{false 2 strict [{0 1/2} {1 1/2}]}]
}

func valueOf(t *testing.T, m, n int, minimize bool, at func(i, j int) float64) *big.Rat {
	g := gametest.Fill(m, n, at)
	g.Minimize = minimize
	e, err := exact.Solve(t.Context(), g, nil)
	if err != nil {
		t.Fatal(err)
	}
	return e.Value
}

func TestEveryStepHoldsAndNoneIsMissed(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 2))
		m, n := 1+r.IntN(6), 1+r.IntN(6)
		g := gametest.Fill(m, n, func(int, int) float64 { return float64(r.IntN(3 + int(seed%7))) })
		g.Minimize = seed%2 == 0
		a, _ := g.Matrix()
		e, err := explain.Game(t.Context(), g)
		if err != nil {
			t.Fatal(err)
		}
		gains := map[bool]func(own, rival int) float64{
			false: func(i, j int) float64 { return g.Sign() * a.At(i, j) },
			true:  func(j, i int) float64 { return -g.Sign() * a.At(i, j) },
		}
		left := map[bool][]int{false: r.Perm(m), true: r.Perm(n)}
		for _, step := range e.Steps {
			left[step.Column] = slices.DeleteFunc(left[step.Column], func(i int) bool { return i == step.Strategy })
			var signs []int
			for _, j := range left[!step.Column] {
				margin := new(big.Rat).SetFloat64(-gains[step.Column](step.Strategy, j))
				for _, part := range step.By {
					gain := new(big.Rat).SetFloat64(gains[step.Column](part.Strategy, j))
					if margin.Add(margin, gain.Mul(gain, part.Weight)); !slices.Contains(left[step.Column], part.Strategy) {
						t.Fatalf("seed %d: %v uses a strategy that is gone", seed, step)
					}
				}
				signs = append(signs, margin.Sign())
			}
			if kinds := map[[2]int]explain.Kind{{1, 1}: explain.Strict, {0, 1}: explain.Weak, {0, 0}: explain.Equal}; kinds[[2]int{slices.Min(signs), slices.Max(signs)}] != step.Kind {
				t.Fatalf("seed %d: %v has margins of the signs %v", seed, step, signs)
			}
			seen[fmt.Sprint(step.Kind, len(step.By) > 1)] = true
		}
		for isColumn, own := range left {
			for k, i := range own {
				others, rivals, gain := slices.Concat(own[:k], own[k+1:]), left[!isColumn], gains[isColumn]
				if len(others) > 0 && valueOf(t, len(others), len(rivals), false, func(a, b int) float64 { return gain(others[a], rivals[b]) - gain(i, rivals[b]) }).Sign() >= 0 {
					t.Fatalf("seed %d: strategy %d is still dominated", seed, i)
				}
			}
		}
		value := valueOf(t, m, n, g.Minimize, a.At)
		reduced := valueOf(t, len(e.Row.Left), len(e.Column.Left), g.Minimize, func(i, j int) float64 { return a.At(e.Row.Left[i], e.Column.Left[j]) })
		if sign := int(g.Sign()); reduced.Cmp(value) != 0 || e.Row.Guarantee.Cmp(value) == sign || e.Column.Guarantee.Cmp(value) == -sign ||
			e.Saddle && a.Exact(e.Row.Safest[0], e.Column.Safest[0]).Cmp(value) != 0 {
			t.Fatalf("seed %d: the value is %v, and the explanation %+v", seed, value, e)
		}
	}
	if len(seen) != 6 {
		t.Errorf("the games had only the steps %v", seen)
	}
}

func TestDigitsBeyondFloat64Count(t *testing.T) {
	// The last row is half of each of the others, but for a margin that rounding hides.
	for margin, want := range map[int64][]explain.Kind{-1: {explain.Strict}, 0: {explain.Equal}, 1: nil} {
		g := gametest.Of([]float64{2, 0}, []float64{0, 2}, []float64{1, 1})
		a, _ := g.Matrix()
		g.Payoffs = a.WithExact(func(i, j int) *big.Rat {
			if i == 2 {
				return big.NewRat(1<<60+margin, 1<<60)
			}
			return a.Exact(i, j)
		})
		e, err := explain.Game(t.Context(), g)
		if err != nil || !slices.EqualFunc(e.Steps, want, func(s explain.Step, k explain.Kind) bool { return s.Kind == k && s.Strategy == 2 }) {
			t.Errorf("a margin of %d gives %+v and %v", margin, e, err)
		}
	}
}

func TestOnlyTheCornersOfAPolygonAreLeft(t *testing.T) {
	// Rows on a quarter circle are each a best reply. Those just inside it lose to a mixture of their two neighbours.
	const corners = 150
	g := gametest.Fill(2*corners-1, 2, func(i, j int) float64 {
		sin, cos := math.Sincos(float64(i) / (2*corners - 2) * math.Pi / 2)
		return [...]float64{sin, cos}[j] * (1 - 1e-4*float64(i%2))
	})
	e, err := explain.Game(t.Context(), g)
	if err != nil || len(e.Row.Left) != corners || slices.ContainsFunc(e.Row.Left, func(i int) bool { return i%2 == 1 }) {
		t.Errorf("got %+v and %v", e, err)
	}
}

func TestALargeGameIsRefused(t *testing.T) {
	if _, err := explain.Game(t.Context(), games.FromMatrix(mat.NewDense(1, explain.MaxStrategies+1, nil))); err == nil {
		t.Error("there is no limit")
	}
}
