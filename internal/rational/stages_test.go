package rational

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/gametest"
	"github.com/saddle/saddle/internal/kernel"
)

// Each stage is tested without the later ones, which would make up for it.

func normal(r *rand.Rand, n int) *games.Game {
	return gametest.Fill(n, n, func(_, _ int) float64 { return r.NormFloat64() })
}

// isSolved reports whether the basis of s is an equilibrium of g as it stands.
func isSolved(t *testing.T, g *games.Game, s *search) bool {
	t.Helper()
	if err := s.locate(t.Context()); err != nil {
		t.Fatal(err)
	}
	e, err := s.solution(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return gametest.IsEquilibrium(g, e.Value, e.Row, e.Column)
}

func begun(t *testing.T, g *games.Game, guess Pair) (s *search, played [2][]int) {
	t.Helper()
	s, played = &search{Problem: problem(g)}, [2][]int{heaviest(guess.Row), heaviest(guess.Column)}
	if err := s.begin(t.Context(), played, [2][]float64{guess.Row, guess.Column}); err != nil {
		t.Fatal(err)
	}
	return s, played
}

func TestLiftingAloneFinishesAGoodGuess(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for range 10 {
		g := normal(r, 12)
		if s, _ := begun(t, g, mustSolve(t, g, g.Center()).Rounded()); !isSolved(t, g, s) {
			t.Errorf("the support's equations do not solve %v", g.Payoffs)
		}
	}
}

func TestTiesCompleteADegenerateBasis(t *testing.T) {
	g := gametest.Of([]float64{0, 1, -1}, []float64{0, -2, 2})
	if s, _ := begun(t, g, Pair{[]float64{2.0 / 3, 1.0 / 3}, []float64{1, 0, 0}}); !isSolved(t, g, s) {
		t.Errorf("the basis %v is no equilibrium", s.basic())
	}
}

func TestDoubleDoubleAloneMendsABadGuess(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for range 10 {
		g := normal(r, 12)
		s, played := begun(t, g, wildGuess(r, g))
		if _, err := s.rebase(t.Context(), played, [2][]int{}); err != nil || !isSolved(t, g, s) {
			t.Errorf("the basis %v is no equilibrium of %v: %v", s.basic(), g.Payoffs, err)
		}
	}
}

func TestDoubleDoubleStartsAtTheGuess(t *testing.T) {
	gains := [][]kernel.DoubleDouble{{{High: 4}, {High: 1}}, {{High: 1}, {High: 2}}}
	tab := newTableau(gains)
	tab.enter(t.Context(), [2]int{2, 2}, 1)
	if lines, weights := tab.basis(row); len(lines) != 2 || weights[slices.Index(lines, 0)].High != 0.25 {
		t.Errorf("the rows %v have the weights %v, want 1/4 and 3/4", lines, weights)
	}
}

func TestExactSimplexAlone(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 500 {
		g := gametest.Degenerate(r, 9)
		s := &search{Problem: problem(g)}
		err := s.startFrom(t.Context(), s.all(), [2][]int{})
		if err == nil {
			err = s.locate(t.Context())
		}
		if err == nil {
			_, err = s.basis.optimise(t.Context(), s.points)
		}
		if err != nil || !isSolved(t, g, s) {
			t.Fatalf("the basis %v is no equilibrium of %v: %v", s.basic(), g.Payoffs, err)
		}
	}
}

func TestFaceReachesEachVertex(t *testing.T) {
	// The rows' optimal mixtures run from the first two evenly to the third alone.
	g := gametest.Of([]float64{1, -1}, []float64{-1, 1}, []float64{0, 0})
	faces, err := Faces(t.Context(), problem(g), g.Center())
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range [][]float64{{0.5, 0.5, 0}, {0, 0, 1}, {0.5, 0.5, 0}} {
		if err := faces[row].Maximise(t.Context(), want, func() {}); err != nil || !slices.Equal(faces[row].Mixture(), want) {
			t.Errorf("got %v and %v, want %v", faces[row].Mixture(), err, want)
		}
	}
}
