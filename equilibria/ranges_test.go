package equilibria_test

import (
	"testing"

	"github.com/saddle/saddle/equilibria"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve"
)

func TestCorrectReplacesOnlyAStrayAnswer(t *testing.T) {
	g := games.New(games.NewDense(3, 2, []float64{1, -1, -1, 1, -1e-12, -1e-12}))
	all, err := equilibria.Of(t.Context(), g, nil)
	if err != nil {
		t.Fatal(err)
	}
	ranges, err := all.Ranges(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	stray := &solve.Result{Profile: games.Profile{Row: []float64{0, 0, 1}, Column: []float64{0.5, 0.5}}} // its gap is 1e-12
	right, err := all.Correct(t.Context(), stray, ranges)
	if err != nil || right.Row[2] != 0 {
		t.Fatalf("got %v, %v", right, err)
	}
	if again, _ := all.Correct(t.Context(), right, ranges); again != right {
		t.Error("a true equilibrium was replaced")
	}
}
