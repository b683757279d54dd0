package solve_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/gametest"
	"github.com/saddle/saddle/solve"
)

func normalGame(r *rand.Rand, m, n int) *games.Game {
	return games.New(games.NewDense(m, n, gametest.Vector(r, m*n, 1)))
}

func solved(t *testing.T, what any, g *games.Game) *solve.Result {
	t.Helper()
	r, err := solve.Game(t.Context(), g, solve.Options{})
	if err != nil || r.Status != solve.Solved {
		t.Fatalf("%v: %+v, %v", what, r, err)
	}
	return r
}

func sixDigits(a, b float64) bool { return math.Abs(a-b) <= 1e-6*max(math.Abs(b), 1e-4) }

// Any reply at all must do no better than the bounds say, and verify must find bounds as tight without the solver's prices.
func TestTermsAreSolvedAndTheirBoundsHold(t *testing.T) {
	for seed := range 300 {
		r := rand.New(rand.NewPCG(uint64(seed), 15))
		g := normalGame(r, 1+r.IntN(8), 1+r.IntN(8))
		gametest.AddTerms(r, &g.Row)
		gametest.AddTerms(r, &g.Column)
		g.Minimize = r.IntN(2) == 0
		got := solved(t, seed, g)
		v, err := duality.Verify(g, got.Profile)
		if err != nil || !sixDigits(v.Value, got.Value) || v.Residual > 1e-6 || got.Residual > 1e-6 {
			t.Fatalf("seed %d: solve gives %+v, and verify %+v, %v", seed, got.Certificate, v, err)
		}
		other := games.Profile{Row: pointOf(r, g.Row.Set), Column: pointOf(r, g.Column.Set)}
		poor := must(duality.Verify(g, other))
		if poor.Lower > got.Value+1e-7 || poor.Upper < got.Value-1e-7 {
			t.Fatalf("seed %d: the value %v is outside %+v", seed, got.Value, poor.Bounds)
		}
		if reply := poor.Row.BestReply; reply != nil && duality.Bounded(g) && !sixDigits(payoff(g, reply, other.Column), poor.Column.Guarantee) {
			t.Fatalf("seed %d: the best reply gets %v, and the guarantee is %v", seed, payoff(g, reply, other.Column), poor.Column.Guarantee)
		}
		if s := g.Sign(); s*payoff(g, other.Row, got.Column) > s*got.Value+1e-7 || s*payoff(g, got.Row, other.Column) < s*got.Value-1e-7 {
			t.Fatalf("seed %d: a random reply beats the answer", seed)
		}
	}
}

func pointOf(r *rand.Rand, set games.Set) []float64 {
	x := make([]float64, set.Dim())
	set.Project(x, gametest.Vector(r, len(x), 1))
	return x
}

// payoff is the definition, term by term.
func payoff(g *games.Game, x, y []float64) (sum float64) {
	a := g.Payoffs.(games.Matrix)
	for i := range x {
		for j := range y {
			sum += x[i] * a.At(i, j) * y[j]
		}
	}
	for side, p := range []games.Player{g.Row, g.Column} {
		u, sign := [][]float64{x, y}[side], g.Sign()*float64(2*side-1)
		for i := range u {
			if p.Linear != nil {
				sum += p.Linear[i] * u[i]
			}
			for _, cost := range p.Costs {
				if q, ok := cost.(*games.Quadratic); ok {
					for j := range u {
						sum += sign * u[i] * q.Matrix().At(i, j) * u[j] / 2
					}
				} else if u[i] > 0 {
					sum += sign * float64(cost.(games.Entropy)) * u[i] * math.Log(u[i])
				}
			}
		}
	}
	return sum
}

// With k guards, the corners of the capped simplex are the pure strategies of a matrix game.
func TestCapsAndConstraintsMatchTheGameOfCorners(t *testing.T) {
	for seed := range 60 {
		r := rand.New(rand.NewPCG(uint64(seed), 16))
		m, n := 2+r.IntN(5), 3+r.IntN(5)
		g, guards := normalGame(r, m, n), 1+r.IntN(n-1)
		var corners []float64
		for pick := range 1 << n {
			corner, column := make([]float64, n), make([]float64, m)
			for j := range corner {
				corner[j] = float64(pick >> j & 1)
			}
			if g.Payoffs.MulVec(column, corner); floats.Sum(corner) == float64(guards) {
				corners = append(corners, column...)
			}
		}
		want := solved(t, seed, games.FromMatrix(games.NewDense(len(corners)/m, m, corners).T())).Value
		sum := games.NewConstraint("", slices.Repeat([]float64{1}, n), float64(guards), float64(guards))
		limits := []games.Constraint{sum}
		for j := range n {
			limits = append(limits, games.Constraint{Coordinates: []int32{int32(j)}, Factors: []float64{3}, Upper: 3})
		}
		for name, set := range map[string]games.Set{
			"caps":     games.NewCappedSimplex(n, 1, float64(guards)),
			"box":      must(games.Constrain(t.Context(), games.NewBox(n, 0, 1), sum)),
			"half box": must(games.Constrain(t.Context(), games.NewBox(n, 0, math.Inf(1)), limits...)),
			"idle box": must(games.Constrain(t.Context(), games.NewBox(n, -1e15, 1e15), limits...)),
			"free":     must(games.Constrain(t.Context(), games.Free(n), limits...)),
		} {
			g.Column.Set = set
			if got := solved(t, fmt.Sprint(seed, name), g); !sixDigits(got.Value, want) || got.Lower > want+1e-13 || got.Upper < want-1e-13 || got.Gap() > 1e-7 {
				t.Errorf("seed %d, %s: got %+v; want %v", seed, name, got.Certificate, want)
			}
		}
	}
}

func TestPricesAreTheSlopesOfTheValue(t *testing.T) {
	for seed := range 40 {
		r := rand.New(rand.NewPCG(uint64(seed), 17))
		g, side := normalGame(r, 5, 5), seed%2
		g.Minimize = seed%4 < 2
		at := func(bound float64) *solve.Result {
			[]*games.Player{&g.Row, &g.Column}[side].Set = must(games.Constrain(t.Context(), games.Simplex(5), games.NewConstraint("", []float64{1, 1, 1}, math.Inf(-1), bound)))
			return solved(t, seed, g)
		}
		prices := at(0.2).Prices
		if price, slope := slices.Concat(prices.Row, prices.Column)[0], (at(0.2001).Value-at(0.1999).Value)/0.0002; math.Abs(price-slope) > 1e-4 {
			t.Errorf("seed %d: the price is %v and the slope %v", seed, price, slope)
		}
	}
}

// An interior point that is good enough has not quite reached its bounds.
func TestAConstraintBindsAtAnyTolerance(t *testing.T) {
	for seed := range uint64(20) {
		g := normalGame(rand.New(rand.NewPCG(seed, 19)), 30, 30)
		g.Row.Set = must(games.Constrain(t.Context(), g.Row.Set,
			games.NewConstraint("binds", []float64{1, 1}, 0.6, math.Inf(1)), games.NewConstraint("idle", []float64{1, 1}, 0, 0.61)))
		for _, tol := range []float64{0, 1e-6, 1e-3} {
			r := must(solve.Game(t.Context(), g, solve.Options{Tol: tol}))
			if binding, _ := duality.Bindings(&g.Row, r.Row, r.Prices.Row, r.Local.Gap); len(binding) != 1 || binding[0].Name != "binds" {
				t.Errorf("seed %d, tolerance %g: %v", seed, tol, binding)
			}
		}
	}
}

func softmax(g []float64, scale float64) []float64 {
	p := slices.Clone(g)
	floats.Scale(scale, p)
	total := floats.LogSumExp(p)
	for i := range p {
		p[i] = math.Exp(p[i] - total)
	}
	return p
}

func TestEntropyGivesTheLogitEquilibrium(t *testing.T) {
	for seed := range 40 {
		r := rand.New(rand.NewPCG(uint64(seed), 18))
		m, n, tau := 2+r.IntN(40), 2+r.IntN(40), 6*math.Pow10(-seed%5)
		g := normalGame(r, m, n)
		g.Row.Costs, g.Column.Costs = []games.Cost{games.Entropy(tau)}, []games.Cost{games.Entropy(tau)}
		got, loss := solved(t, seed, g), g.Center()
		g.Losses(loss, got.Profile)
		if !floats.EqualApprox(got.Row, softmax(loss.Row, -1/tau), 1e-5) || !floats.EqualApprox(got.Column, softmax(loss.Column, -1/tau), 1e-5) {
			t.Errorf("seed %d: the strategies are not each other's logit replies", seed)
		}
		if seed >= 10 {
			continue
		}
		smooth, err := solve.Smooth(t.Context(), &games.Smooth{
			Row: games.Simplex(m), Column: games.Simplex(n), Value: func(x, y []float64) float64 { return payoff(g, x, y) },
			Gradient: func(dx, dy, x, y []float64) {
				g.Payoffs.MulVec(dx, y)
				g.Payoffs.MulVecTrans(dy, x)
				for i := range x {
					dx[i] -= tau * (math.Log(x[i]) + 1)
				}
				for j := range y {
					dy[j] += tau * (math.Log(y[j]) + 1)
				}
			},
		}, solve.Options{Rounds: 500_000})
		if err != nil || smooth.Status != solve.Solved || !sixDigits(smooth.Value, got.Value) {
			t.Errorf("seed %d: Smooth gives %+v, %v; want %v", seed, smooth, err, got.Value)
		}
	}
}

// A gamble that nobody needs must not loosen the default accuracy.
func TestAnIdleGambleLeavesTermsRight(t *testing.T) {
	for seed := range 90 {
		r := rand.New(rand.NewPCG(uint64(seed), 19))
		const m, n = 4, 5
		payoffs := gametest.Vector(r, m*n, 1)
		of := func(extra []float64) *games.Game {
			rows := m + len(extra)/n
			g := games.New(games.NewDense(rows, n, slices.Concat(payoffs, extra)))
			switch seed % 3 {
			case 0:
				g.Row.Set = games.NewCappedSimplex(rows, 0.4, 1)
			case 1:
				g.Row.Set = must(games.Constrain(t.Context(), g.Row.Set, games.NewConstraint("", []float64{1, 1}, 0.3, 0.5)))
			default:
				g.Row.Costs = []games.Cost{games.Entropy(0.1)}
			}
			return g
		}
		want := solved(t, seed, of(nil))
		// It loses a little against the answer, and so leaves the value as it is.
		gamble := gametest.Vector(r, n, math.Pow10(3+seed%10))
		floats.AddConst(-floats.Dot(gamble, want.Column)-100, gamble)
		got, err := solve.Game(t.Context(), of(gamble), solve.Options{Rounds: 20_000})
		if err != nil || got.Status == solve.Solved && !sixDigits(got.Value, want.Value) || got.Lower > want.Upper || got.Upper < want.Lower {
			t.Errorf("seed %d: got %+v, %v; want %v", seed, got, err, want.Value)
		} else if got.Status != solve.Solved && seed%10 < 5 {
			t.Errorf("seed %d: %s", seed, got.Status)
		}
	}
}

func TestNoSaddlePointOnTheNewSets(t *testing.T) {
	orthant := games.NewBox(2, 0, math.Inf(1))
	wedge := must(games.Constrain(t.Context(), games.Free(2), games.NewConstraint("", []float64{1, -1}, 0, 1)))
	flat := must(games.NewQuadratic(t.Context(), games.NewDense(2, 2, []float64{1, -1, -1, 1})))
	for name, players := range map[string][2]games.Player{
		"half-bounded":   {{Set: orthant}, {Set: games.Simplex(2)}},
		"constrained":    {{Set: wedge}, {Set: games.NewCappedSimplex(2, 0.7, 1)}},
		"flat quadratic": {{Set: games.Free(2), Costs: []games.Cost{flat}}, {Set: games.Simplex(2), Costs: []games.Cost{games.Entropy(1)}}},
		"column":         {{Set: games.Simplex(2)}, {Set: orthant, Linear: []float64{-9, 0}}},
		"both unbounded": {{Set: orthant, Linear: []float64{1, 1}}, {Set: orthant}},
	} {
		g := &games.Game{Payoffs: games.NewDense(2, 2, []float64{1, 2, 3, 1}), Row: players[0], Column: players[1]}
		if r, err := solve.Game(t.Context(), g, solve.Options{}); err != nil || r.Status != solve.NoSaddlePoint {
			t.Errorf("%s: %+v, %v", name, r, err)
		}
	}
}

// Without stored payoffs, play must take the proximal steps, and constraints have the payoffs tabulated.
func TestTermsWithACallersOperator(t *testing.T) {
	for seed := range 60 {
		r := rand.New(rand.NewPCG(uint64(seed), 20))
		g := normalGame(r, 1+r.IntN(6), 1+r.IntN(6))
		gametest.AddTerms(r, &g.Row)
		gametest.AddTerms(r, &g.Column)
		want := solved(t, seed, g).Value
		g.Payoffs = struct{ games.Operator }{g.Payoffs}
		if got := solved(t, seed, g); !sixDigits(got.Value, want) {
			t.Errorf("seed %d: got %v; want %v", seed, got.Value, want)
		}
	}
}

// A game this large is played, and ends on a working set. A cost of 0 on each side leaves only the interior-point method.
func TestPlayWithConstraintsAgreesWithTheInteriorPointMethod(t *testing.T) {
	ended := map[string]int{}
	for seed := range uint64(24) {
		r := rand.New(rand.NewPCG(seed, 16))
		g := normalGame(r, 130+r.IntN(200), 130+r.IntN(100))
		g.Minimize = r.IntN(2) == 0
		direct := *g
		for _, p := range [...][2]*games.Player{{&g.Row, &direct.Row}, {&g.Column, &direct.Column}} {
			n := p[0].Set.Dim()
			base := []games.Set{games.Simplex(n), games.NewCappedSimplex(n, 6/float64(n), 2), games.NewBox(n, 0, 3/float64(n))}[r.IntN(3)]
			p[0].Set = must(games.Constrain(t.Context(), base,
				games.NewConstraint("", gametest.Vector(r, n, 1e3), 50, math.Inf(1)), games.NewConstraint("", []float64{1, 1, 1}, 0.02, 0.02)))
			p[0].Linear = gametest.Vector(r, n, 0.1)
			*p[1] = *p[0]
			p[1].Costs = []games.Cost{must(games.NewDiagonalQuadratic(make([]float64, n)))}
		}
		want, got, rough := solved(t, seed, &direct), solved(t, seed, g), must(solve.Game(t.Context(), g, solve.Options{Tol: 1e-2}))
		if !sixDigits(got.Value, want.Value) || !floats.EqualApprox(got.Prices.Row, want.Prices.Row, 1e-4) {
			t.Errorf("seed %d: got %v at %v; want %v at %v", seed, got.Value, got.Prices, want.Value, want.Prices)
		}
		if rough.Status != solve.Solved || rough.Lower > want.Upper || rough.Upper < want.Lower || rough.Gap() > 1e-2 {
			t.Errorf("seed %d: roughly, %s with %+v; want %v", seed, rough.Status, rough.Bounds, want.Value)
		}
		ended[got.Work.EndedIn]++
		ended["roughly, "+rough.Work.EndedIn]++
	}
	if ended["working set"] < 18 || ended["roughly, play"] < 18 {
		t.Errorf("they ended in %v", ended)
	}
}

// A strategy meets its total only to rounding, which must not push a bound past the value, 0.
func TestTheBoundsOfASymmetricGameWithCapsHoldZero(t *testing.T) {
	r := rand.New(rand.NewPCG(15, 17))
	for trial := range 400 {
		n := 3 + r.IntN(6)
		entries := gametest.Vector(r, n*n, 1e6)
		g := gametest.Fill(n, n, func(i, j int) float64 { return entries[i*n+j] - entries[j*n+i] })
		g.Row.Set = games.NewCappedSimplex(n, 2/float64(n), 1)
		g.Column.Set = g.Row.Set
		if got := solved(t, trial, g); got.Lower > 0 || got.Upper < 0 {
			t.Errorf("trial %d: %+v", trial, got.Bounds)
		}
	}
}

// The budget, and not the box, says how far each coordinate can go.
func TestABudgetInsideAVastBoxSetsTheStart(t *testing.T) {
	const m, n, budget = 12, 16, 190 // factorisations in all
	var factorisations int
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 1))
		payoffs, prices := make([]float64, m*n), make([]float64, n)
		for k := range payoffs {
			payoffs[k] = rng.NormFloat64()
		}
		for j := range prices {
			prices[j] = 0.1 + rng.Float64()
		}
		g := games.New(games.NewDense(m, n, payoffs))
		g.Row.Set, g.Row.Linear = games.NewBall(m, 1), payoffs[:m]
		g.Column.Set = must(games.Constrain(t.Context(), games.NewBox(n, 0, 1e4), games.NewConstraint("", prices, math.Inf(-1), 1)))
		r := must(solve.Game(t.Context(), g, solve.Options{}))
		if r.Status != solve.Solved {
			t.Errorf("seed %d: %s", seed, r.Status)
		}
		factorisations += r.Work.Factorisations
	}
	if factorisations > budget {
		t.Errorf("%d factorisations, over the budget of %d", factorisations, budget)
	}
}
