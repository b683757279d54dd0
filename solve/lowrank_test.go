package solve_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/gametest"
	"github.com/saddle/saddle/solve"
)

// nearlyLowRank returns a game whose payoffs are of rank 5, but for that much noise.
func nearlyLowRank(r *rand.Rand, m, n int, noise float64) *games.Game {
	var a mat.Dense
	a.Mul(mat.NewDense(m, 5, gametest.Vector(r, 5*m, 1)), mat.NewDense(5, n, gametest.Vector(r, 5*n, 1)))
	a.Add(&a, mat.NewDense(m, n, gametest.Vector(r, m*n, noise)))
	return games.FromMatrix(&a)
}

// The noise decides such a game, and normal equations lose it.
func TestCapsOnPayoffsOfNearlyLowRank(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 0))
		m, n := 60+r.IntN(90), 60+r.IntN(90)
		if seed == 0 {
			m = 3000 // too many to pivot on them all
		}
		g := nearlyLowRank(r, m, n, 1e-5)
		g.Row.Set, g.Column.Set = games.NewCappedSimplex(m, 4/float64(m), 1), games.NewCappedSimplex(n, 4/float64(n), 1)
		got, err := solve.Game(t.Context(), g, solve.Options{Rounds: 2000})
		if err != nil {
			t.Fatal(err)
		}
		if got.Status != solve.Solved || got.Gap() > 1e-12 {
			t.Errorf("seed %d: %s with a gap of %g", seed, got.Status, got.Gap())
		}
	}
}

// The row player's answer is 0, so only the column player can cancel its slopes.
func TestACurvedPlayerWhoEndsAtZero(t *testing.T) {
	for seed := range uint64(12) {
		const m, n = 15, 90
		g := nearlyLowRank(rand.New(rand.NewPCG(seed, 0)), m, n, 1e-5)
		cost, err := games.NewDiagonalQuadratic(slices.Repeat([]float64{1}, m))
		if err != nil {
			t.Fatal(err)
		}
		g.Row.Set, g.Row.Costs, g.Column.Set = games.NewBox(m, -1e6, 1e6), []games.Cost{cost}, games.NewCappedSimplex(n, 2.0/n, 1)
		got, err := solve.Game(t.Context(), g, solve.Options{Rounds: 2000})
		if err != nil {
			t.Fatal(err)
		}
		if got.Status != solve.Solved || got.Gap() > 1e-15 {
			t.Errorf("seed %d: %s with a gap of %g", seed, got.Status, got.Gap())
		}
	}
}
