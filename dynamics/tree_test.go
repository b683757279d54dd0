package dynamics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/dynamics"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/catalog"
	"github.com/saddle/saddle/internal/treetest"
)

var treeMethods = []dynamics.Method{"optimistic", "plain", "two-step", "ftrl", "mirror-prox", "rm+", "prm+", "fictitious-play"}

func playFor(t *testing.T, g *games.Game, s dynamics.Settings, rounds int) (*dynamics.Plan, *dynamics.Run) {
	t.Helper()
	plan, err := dynamics.NewPlan(t.Context(), g, s)
	if err != nil {
		t.Fatal(err)
	}
	run := plan.Run(rounds)
	for range run.Until(rounds) {
	}
	return plan, run
}

func TestATreeOfOneMoveEachPlaysAsItsMatrix(t *testing.T) {
	matrix := games.New(games.NewDense(2, 3, []float64{4, 1, 0, 1, 2, 3}))
	tree := asTree(matrix)
	for _, method := range treeMethods {
		for _, euclidean := range []bool{false, true} {
			s := dynamics.Settings{Method: method, Euclidean: euclidean, Step: 0.1}
			_, got := playFor(t, tree, s, 30)
			_, want := playFor(t, matrix, s, 30)
			if !floats.EqualApprox(got.Last().Column[1:], want.Last().Column, 1e-10) || math.Abs(got.GapAverage()-want.GapAverage()) > 1e-10 {
				t.Errorf("%+v: the tree plays %v and the matrix %v", s, got.Last(), want.Last())
			}
		}
	}
}

func TestBoundsHoldOnTrees(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 20 {
		g := treetest.Random(rng, 5, 0.4, rng.NormFloat64)
		s := dynamics.Settings{Method: treeMethods[trial%5], Euclidean: trial%2 == 0}
		plan, run := playFor(t, g, s, 1000)
		if bound, ok := plan.Bound(1000); !ok || run.GapAverage() > bound {
			t.Errorf("%+v: the gap is %v and the bound %v", s, run.GapAverage(), bound)
		}
	}
}

func TestCounterfactualPlayLearnsKuhnPoker(t *testing.T) {
	g, _ := catalog.Kuhn()
	for method, most := range map[dynamics.Method]float64{"rm+": 1e-3, "prm+": 1e-6} {
		if _, run := playFor(t, g, dynamics.Settings{Method: method}, 1000); run.GapAverage() > most {
			t.Errorf("%s: the gap is %v after 1000 rounds", method, run.GapAverage())
		}
	}
}

func BenchmarkLeducRound(b *testing.B) {
	g, _ := catalog.Leduc(13)
	for _, method := range []dynamics.Method{"cfr", "cfr+", "dcfr", "pcfr+", "omwu", "ogda"} {
		b.Run(string(method), func(b *testing.B) {
			for run := plan(b, g, dynamics.Settings{Method: method}).Run(1); b.Loop(); {
				run.Next()
			}
		})
	}
}

func TestRunsOfOnePlanMayPlayAtOnce(t *testing.T) {
	g, _ := catalog.Leduc(3)
	for _, method := range []dynamics.Method{"omwu", "ogda", "pcfr+"} {
		p := plan(t, g, dynamics.Settings{Method: method})
		var gaps [4]float64
		var all sync.WaitGroup
		for k := range gaps {
			all.Go(func() {
				run := p.Run(200)
				run.PlayTo(t.Context(), 200, nil)
				gaps[k] = run.GapLast()
			})
		}
		if all.Wait(); slices.Min(gaps[:]) != slices.Max(gaps[:]) {
			t.Errorf("%s: the gaps are %v", method, gaps)
		}
	}
}
