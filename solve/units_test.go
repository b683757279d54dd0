package solve_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/gametest"
	"github.com/saddle/saddle/solve"
)

// inUnits restates rows of factors, in place, for coordinates that count in other units.
func inUnits(factors, units []float64) []float64 {
	for k := range factors {
		factors[k] /= units[k%len(units)]
	}
	return factors
}

func randomUnits(r *rand.Rand, n int) []float64 {
	units := make([]float64, n)
	for j := range units {
		units[j] = math.Pow10(r.IntN(6))
	}
	return units
}

func TestAConstrainedValueIsTheSameInAnyUnits(t *testing.T) {
	const m, n = 9, 8
	for seed := range uint64(60) {
		value := func(units []float64) float64 {
			r := rand.New(rand.NewPCG(seed, 1))
			g := games.New(games.NewDense(m, n, inUnits(gametest.Vector(r, m*n, 1), units)))
			box, budget, other := games.NewBox(n, 0, math.Inf(1)), []float64{1, 2, 1, 3, 1, 2, 2, 1}, gametest.Vector(r, n, 1)
			if seed%2 == 0 {
				floats.ScaleTo(box.Lower, -1, units)
				floats.ScaleTo(box.Upper, 2, units)
			}
			limit := floats.Sum(other) / floats.Sum(budget)
			g.Column.Set = must(games.Constrain(t.Context(), box,
				games.NewConstraint("", inUnits(budget, units), 1, 1), games.NewConstraint("", inUnits(other, units), math.Inf(-1), limit)))
			return solved(t, seed, g).Value
		}
		if got, want := value(randomUnits(rand.New(rand.NewPCG(seed, 2)), n)), value([]float64{1, 1, 1, 1, 1, 1, 1, 1}); !sixDigits(got, want) {
			t.Errorf("seed %d: the value is %v, and %v in like units", seed, got, want)
		}
	}
}

// These are the Lagrangians of linear programs whose first two rows contradict each other. Play on them can overflow.
func TestNoSaddlePointInRawUnits(t *testing.T) {
	const m, n = 9, 8
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 3))
		units, a, b := randomUnits(r, n), gametest.Vector(r, m*n, 1), gametest.Vector(r, m, 1e6)
		floats.ScaleTo(a[:n], -1, a[n:2*n])
		b[0] = 1e5 - b[1]
		g := &games.Game{
			Payoffs: games.NewDense(m, n, inUnits(a, units)),
			Row:     games.Player{Set: games.NewBox(m, 0, math.Inf(1)), Linear: b},
			Column:  games.Player{Set: games.NewBox(n, 0, math.Inf(1)), Linear: inUnits([]float64{1, 2, 1, 3, 1, 2, 2, 1}, units)},
		}
		if r := must(solve.Game(t.Context(), g, solve.Options{})); r.Status != solve.NoSaddlePoint {
			t.Errorf("seed %d: %s", seed, r.Status)
		}
	}
}

func TestSmallSolvesEndWithTheirContext(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	capped := games.NewConstraint("", []float64{1}, 0, 0.4)
	if _, err := games.Constrain(ended, games.Simplex(2), capped); !errors.Is(err, context.Canceled) {
		t.Errorf("Constrain: %v", err)
	}

	if _, err := games.NewQuadratic(ended, games.NewDense(2, 2, []float64{2, 1, 1, 2})); !errors.Is(err, context.Canceled) {
		t.Errorf("NewQuadratic: %v", err)
	}

	// The value is −1.4, but only the price of the cap proves less than 1.
	g := games.New(games.NewDense(2, 2, []float64{1, -2, -3, 4}))
	g.Row.Set = must(games.Constrain(t.Context(), g.Row.Set, capped))
	judge, p := must(duality.NewJudge(g)), games.Profile{Row: []float64{0.4, 0.6}, Column: []float64{1, 0}}
	if priced, cut := judge.Certify(p), judge.CertifyContext(ended, p); !sixDigits(priced.Upper, -1.4) || !sixDigits(cut.Upper, 1) || !sixDigits(cut.Lower, -1.4) {
		t.Errorf("the bounds are %v, and %v when cut short", priced.Bounds, cut.Bounds)
	}
	if _, err := duality.VerifyContext(ended, g, p); !errors.Is(err, context.Canceled) {
		t.Errorf("VerifyContext: %v", err)
	}
	whole, cut := make([]float64, 2), make([]float64, 2)
	g.Row.Set.Project(whole, []float64{1, 0})
	if games.Until(ended, g.Row.Set).Project(cut, []float64{1, 0}); !sixDigits(whole[0], 0.4) || sixDigits(cut[0], 0.4) {
		t.Errorf("the projection is %v, and %v when cut short", whole, cut)
	}
}

func TestABallCutToOnePoint(t *testing.T) {
	for _, point := range [][]float64{{1, 0, 0}, {0.6, 0.8, 0}, {1 / math.Sqrt2, 0, -1 / math.Sqrt2}} {
		g := gametest.Of([]float64{1, 2}, []float64{3, -1}, []float64{-2, 5})
		g.Row.Set = must(games.Constrain(t.Context(), games.NewBall(3, 1), games.NewConstraint("", point, 1, math.Inf(1))))
		payoffs := make([]float64, 2)
		g.Payoffs.MulVecTrans(payoffs, point)
		if got := solved(t, point, g); !agree(got.Value, floats.Min(payoffs), 1e-12) || !floats.EqualApprox(got.Row, point, 1e-14) {
			t.Errorf("at %v: got %+v", point, got)
		}
	}
}
