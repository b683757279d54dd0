package games_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/gametest"
)

// The slow twin of each closed form is the interior-point method, which a constraint that says nothing calls in.
func TestClosedFormsMatchASolve(t *testing.T) {
	for seed := range 400 {
		r := rand.New(rand.NewPCG(uint64(seed), 2))
		n := 1 + r.IntN(12)
		p := games.Player{Set: games.Simplex(n)}
		gametest.AddTerms(r, &p)
		prox, cheap := p.Prox()
		if !cheap {
			continue
		}
		set, err := games.Constrain(t.Context(), p.Set, games.Constraint{Lower: -1, Upper: 1})
		if err != nil {
			t.Fatal(err)
		}
		twin := games.Player{Set: set, Costs: p.Costs}
		slow, _ := twin.Prox()
		got, want := make([]float64, n), make([]float64, n)
		for _, step := range []float64{1, 1e-3, 30} {
			v := gametest.Vector(r, n, 2)
			prox(got, v, step)
			if slow(want, v, step); !floats.EqualApprox(got, want, 1e-6) {
				t.Fatalf("seed %d: the step gives %v; want %v", seed, got, want)
			}
			p.BestReply(t.Context(), got, v)
			if twin.BestReply(t.Context(), want, v); !floats.EqualApprox(got, want, 1e-6) {
				t.Fatalf("seed %d: the reply is %v; want %v", seed, got, want)
			}
		}
	}
}

func TestAnyTangentLiesBelowTheLoss(t *testing.T) {
	for seed := range 300 {
		r := rand.New(rand.NewPCG(uint64(seed), 3))
		n := 1 + r.IntN(6)
		p := games.Player{Set: games.Simplex(n)}
		gametest.AddTerms(r, &p)
		loss, at, u, inHull := gametest.Vector(r, n, 1), gametest.Vector(r, n, 1), make([]float64, n), make([]float64, n)
		plane := games.Tangent{Slope: append([]float64{}, loss...)}
		p.Tangent(&plane, at, gametest.Vector(r, len(p.Constraints()), 1))
		p.Set.Project(u, gametest.Vector(r, n, 3))
		below := floats.Dot(plane.Slope, u) + plane.Height
		for i, d := range p.Curvature() {
			below += d * (u[i] - at[i]) * (u[i] - at[i]) / 2
		}
		plane.Over.Project(inHull, u)
		if cost, _ := p.Cost(u); below > floats.Dot(loss, u)+cost+1e-9 || games.Broken(p.Constraints(), u) != nil || !floats.EqualApprox(inHull, u, 1e-12) {
			t.Fatalf("seed %d: at %v the tangent is %v and the loss %v", seed, u, below, floats.Dot(loss, u)+cost)
		}
	}
}

func TestCapsSurviveHugeNumbers(t *testing.T) {
	set, x := games.CappedSimplex{Upper: []float64{0.5, 0, math.Inf(1), 0.25}, Total: 1}, make([]float64, 4)
	if set.Project(x, []float64{3e20, 4e20, -1e20, 2e20}); !floats.Equal(x, []float64{0.5, 0, 0.25, 0.25}) {
		t.Errorf("got %v", x)
	}
}

// Every 2×2 minor of this matrix is positive.
func TestQuadraticMustBeConvex(t *testing.T) {
	if _, err := games.NewQuadratic(t.Context(), games.NewDense(3, 3, []float64{1, -.6, -.6, -.6, 1, -.6, -.6, -.6, 1})); !strings.Contains(fmt.Sprint(err), "negative eigenvalue") {
		t.Errorf("got %v", err)
	}
}
