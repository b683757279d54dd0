package solve_test

import (
	"math"
	"slices"
	"testing"

	"github.com/saddle/saddle/games"
)

// The values are those of dsp-cvxpy 0.4.2 with Clarabel, on the problems as its paper states them.
func TestExamplesOfDisciplinedSaddleProgramming(t *testing.T) {
	matrix := games.New(games.NewDense(2, 2, []float64{1, 2, 3, 1}))
	matrix.Minimize = true

	// Weights w get (μ + δ)·w − wᵀΣw, for the worst |δ| ≤ ρ.
	markowitz := games.New(games.NewDense(4, 4, []float64{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}))
	twiceSigma := games.NewDense(4, 4, []float64{.08, .012, .06, 0, .012, .02, .008, .002, .06, .008, .18, -.004, 0, .002, -.004, .005})
	markowitz.Row.Linear, markowitz.Row.Costs = []float64{.08, .05, .11, .03}, []games.Cost{must(games.NewQuadratic(t.Context(), twiceSigma))}
	markowitz.Column.Set = games.Box{Lower: []float64{-.02, -.01, -.04, -.005}, Upper: []float64{.02, .01, .04, .005}}

	// A hinge loss with a ridge of 0.1, under the worst weights of at most 1/4 that give the first four points 60%.
	// Each weight is split in two: what counts its point's loss, and what counts 0.
	points := [][3]float64{{1, 2, 1}, {2, .5, 1}, {-1, -1, -1}, {.5, -2, -1}, {-2, 1, -1}, {1.5, 1, -1}, {-.5, .4, 1}, {.2, -.3, 1}}
	payoffs, linear := make([]float64, 16*3), make([]float64, 16)
	weights := []games.Constraint{games.NewConstraint("", slices.Repeat([]float64{1, 1, 1, 1, 0, 0, 0, 0}, 2), 0.6, math.Inf(1))}
	for i, p := range points {
		copy(payoffs[3*i:], []float64{-p[2] * p[0], -p[2] * p[1], -p[2]})
		linear[i], weights = 1, append(weights, games.Constraint{Coordinates: []int32{int32(i), int32(8 + i)}, Factors: []float64{1, 1}, Upper: 0.25})
	}
	fit := &games.Game{
		Payoffs: games.NewDense(16, 3, payoffs),
		Row:     games.Player{Set: must(games.Constrain(t.Context(), games.Simplex(16), weights...)), Linear: linear},
		Column:  games.Player{Set: games.Free(3), Costs: []games.Cost{must(games.NewDiagonalQuadratic([]float64{0.2, 0.2, 0}))}},
	}

	for g, want := range map[*games.Game]float64{matrix: 1.6666666666674697, markowitz: 0.036615254619206325, fit: 0.7424036281180894} {
		if got := solved(t, want, g).Value; math.Abs(got-want) > 1e-8*want {
			t.Errorf("got %v; want %v", got, want)
		}
	}
}
