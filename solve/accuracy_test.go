package solve_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/dynamics"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/gametest"
	"github.com/saddle/saddle/internal/treetest"
	"github.com/saddle/saddle/solve"
)

func agree(got, want, share float64) bool { return math.Abs(got-want) <= share*math.Abs(want)+1e-11 }

func TestPayoffsThatCancelDoNotLoosenTheAccuracy(t *testing.T) {
	for _, stake := range []float64{1e3, 1e10, 1e12, 1e17, 1e100} {
		for _, safe := range []float64{5, 5e-9} {
			for _, odds := range []float64{1, 1.7} {
				r := solveFully(t, gametest.Of([]float64{stake, -odds * stake}, []float64{-stake, odds * stake}, []float64{safe, safe}), solve.Options{})
				if (stake < safe*1e14 || odds == 1) && (!agree(r.Value, safe, 1e-9) || r.Gap() > 1e-7*safe) {
					t.Errorf("%v at odds of %v beside %v: got %+v", stake, odds, safe, r)
				}
			}
		}
	}
}

// withGamble gives each player two more strategies, which bet on a fair coin
// against each other and do worse than any other against the rest.
func withGamble(r *rand.Rand, a games.Matrix, stake float64) *games.Game {
	m, n := a.Dims()
	return gametest.Fill(m+2, n+2, func(i, j int) float64 {
		switch {
		case i < 2 && j < 2:
			return stake*float64(1-2*(i^j)) + float64(r.IntN(9)-4)
		case i < 2:
			return 25 + 10*r.Float64()
		case j < 2:
			return -25 - 10*r.Float64()
		}
		return a.At(i-2, j-2)
	})
}

func TestAFairGambleLeavesAMatrixGameItsValue(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 1))
	for trial := range 400 {
		m, n := 1+r.IntN(8), 1+r.IntN(8)
		if trial%50 == 0 {
			m, n = 150+r.IntN(30), 150+r.IntN(30)
		}
		a, _ := gametest.Fill(m, n, func(_, _ int) float64 { return []float64{r.NormFloat64(), float64(r.IntN(5) - 2)}[trial/50%2] }).Matrix()
		want, stake := solveFully(t, games.New(a), solve.Options{}).Value, math.Pow(10, 6+6*r.Float64())

		// The rows that gamble lose against the old columns, and the columns against the old rows.
		negative, _ := gametest.Map(games.New(a), func(v float64) float64 { return -v }).Matrix()
		g := gametest.Map(withGamble(r, negative, stake), func(v float64) float64 { return -v })
		if got := solveFully(t, g, solve.Options{}); !agree(got.Value, want, 1e-6) || got.Gap() > 1e-6*math.Abs(want)+1e-11 {
			t.Errorf("trial %d, ±%.0e: got %+v; want %v", trial, stake, got.Certificate, want)
		}
	}
}

// besides completes a tree whose first move has begun with the game of g.
func besides(b *games.TreeBuilder, g *games.Game) *games.Game {
	t, _ := g.Tree()
	for n := range t.Nodes() {
		switch n.Mover {
		case games.Nobody:
			b.Leaf(n.Payoff)
		case games.Chance:
			b.Chance(n.Actions, n.Probabilities)
		default:
			b.NumberedMove(n.Mover, n.Infoset.Number+10, "", n.Actions)
		}
	}
	return must(b.Game())
}

// withPennies lets the first player match pennies in place of the tree of g.
func withPennies(g *games.Game, stake float64) *games.Game {
	var b games.TreeBuilder
	b.NumberedMove(games.FirstPlayer, 1, "", []string{"heads", "tails", "the game"})
	for _, sign := range []float64{1, -1} {
		b.NumberedMove(games.SecondPlayer, 1, "", []string{"heads", "tails"})
		b.Leaf(sign * stake)
		b.Leaf(-sign * stake)
	}
	return besides(&b, g)
}

func withLottery(g *games.Game, stake float64) *games.Game {
	var b games.TreeBuilder
	b.NumberedMove(games.FirstPlayer, 1, "", []string{"lottery", "the game"})
	b.Chance(nil, []float64{0.5, 0.5})
	b.Leaf(stake)
	b.Leaf(-stake)
	return besides(&b, g)
}

func TestAFairGambleLeavesATreeItsValue(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 2))
	for trial := range 120 {
		old := treetest.Random(r, 3+trial%3, 0.4, func() float64 { return float64(3 + r.IntN(9)) })
		want, stake := solveTree(t, old, solve.Options{}, solve.Solved).Value, math.Pow10(5+r.IntN(8))
		g := [...]func(*games.Game, float64) *games.Game{withPennies, withLottery}[trial%2](old, stake)
		if got := solveTree(t, g, solve.Options{}, solve.Solved); !agree(got.Value, want, 1e-4) || stake < 1e12 && got.Gap() > 1e-4*want {
			t.Errorf("trial %d, ±%.0e: got %+v; want %v", trial, stake, got.Certificate, want)
		}
	}
}

// idleFits return games in which no bound of that size binds.
var idleFits = map[string]func(a games.Operator, b []float64, bound float64) *games.Game{
	"least squares in a box": func(a games.Operator, b []float64, bound float64) *games.Game {
		return fit(a, games.NewBall(len(b), 1), b, func(n int) games.Set { return games.NewBox(n, -bound, bound) })
	},
	"least squares in a ball": func(a games.Operator, b []float64, bound float64) *games.Game {
		return fit(a, games.NewBall(len(b), 1), b, func(n int) games.Set { return games.NewBall(n, bound) })
	},
	"non-negative least squares": func(a games.Operator, b []float64, bound float64) *games.Game {
		return fit(a, games.NewBall(len(b), 1), b, func(n int) games.Set { return games.NewBox(n, 0, bound) })
	},
	"least deviations in an l1 ball": func(a games.Operator, b []float64, bound float64) *games.Game {
		return fit(a, games.NewBox(len(b), -1, 1), b, func(n int) games.Set { return games.NewL1Ball(n, bound) })
	},
	"by its products": func(a games.Operator, b []float64, bound float64) *games.Game {
		return fit(struct{ games.Operator }{a}, games.NewBox(len(b), -1, 1), b, func(n int) games.Set { return games.NewBox(n, 0, bound) })
	},
}

func fit(a games.Operator, residuals games.Set, b []float64, coefficients func(n int) games.Set) *games.Game {
	_, n := a.Dims()
	return &games.Game{Payoffs: a, Row: games.Player{Set: residuals, Linear: b}, Column: games.Player{Set: coefficients(n)}}
}

func TestAnIdleBoundLeavesTheValue(t *testing.T) {
	for name, build := range idleFits {
		t.Run(name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(11, 3))
			for trial := range 40 {
				n := 1 + r.IntN(4)
				m := n + r.IntN(6) + trial%2 // every other one may fit exactly
				a, b := games.NewDense(m, n, gametest.Vector(r, m*n, 1)), gametest.Vector(r, m, 3)
				var want float64
				for k, bound := range []float64{999, 1e6, 1e9, 1e12, 1e15} {
					got, err := solve.Game(t.Context(), build(a, b, bound), solve.Options{Rounds: 10 * plenty})
					if k == 0 && err == nil {
						if want = got.Value; floats.Norm(got.Column, 1) > 900 {
							break
						}
					}
					if err != nil || got.Status != solve.Solved || math.Abs(got.Value-want) > 1e-6*want+1e-9 || got.Lower > want*(1+1e-6)+1e-9 {
						t.Fatalf("trial %d, bound %v: got %+v, %v; want %v", trial, bound, got, err, want)
					}
				}
			}
		})
	}
}

func TestPlayDoesNotDependOnAnIdleBound(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 4))
	a, b := games.NewDense(9, 3, gametest.Vector(r, 27, 1)), gametest.Vector(r, 9, 3)
	var first []float64
	for _, bound := range []float64{1e4, 1e15} {
		got, err := solve.Game(t.Context(), idleFits["by its products"](a, b, bound), solve.Options{Rounds: 30})
		if first == nil {
			first = got.Column
		}
		if err != nil || !slices.Equal(got.Column, first) {
			t.Errorf("bound %v: got %v, %v; want %v", bound, got.Column, err, first)
		}
	}
}

func TestMultipliersWithAWideBound(t *testing.T) {
	for _, bound := range []float64{10, 1e9, 1e15} {
		g := bilinear(games.Player{Set: games.NewBox(2, 0, 1), Linear: []float64{1, 1}},
			games.Player{Set: games.NewBox(2, 0, bound), Linear: []float64{1, 5}}, []float64{-1, -1}, []float64{-2, 0})
		if r := requireSolved(t, g); !agree(r.Value, 1, 1e-7) {
			t.Errorf("bound %v: got %+v", bound, r)
		}
	}
}

func TestASmoothGameInAWideBox(t *testing.T) {
	for _, upper := range []float64{5, 70, 1e4, 1e15} {
		g := &games.Smooth{Row: games.NewBox(1, -10, upper), Column: games.NewBox(1, -upper, upper), Gradient: func(dx, dy, x, y []float64) {
			dx[0], dy[0] = y[0]-math.Exp(x[0]), x[0]+2*(y[0]-2)
		}}
		r, err := solve.Smooth(t.Context(), g, solve.Options{Rounds: 1000})
		if err != nil || r.Status != solve.Solved || math.Abs(r.Column[0]-math.Exp(r.Row[0])) > 1e-10 || math.Abs(r.Row[0]-0.5463) > 1e-4 {
			t.Errorf("up to %v: got %+v, %v", upper, r, err)
		}
	}
}

// orthant is a caller's unbounded set with a boundary: y ≥ 0.
type orthant int

func (o orthant) Dim() int           { return int(o) }
func (orthant) Center(dst []float64) { clear(dst) }
func (orthant) Radius() float64      { return math.Inf(1) }

func (orthant) Project(dst, v []float64) {
	for i := range v {
		dst[i] = max(v[i], 0)
	}
}

func (orthant) BestReply(dst, loss []float64) float64 {
	if clear(dst); slices.Min(loss) < 0 {
		return math.Inf(-1)
	}
	return 0
}

func TestAnUnboundedSetIsJudgedByItsProjectedGradient(t *testing.T) {
	// The most of x₁ + x₂ with x₁ + 2x₂ ≤ 1 and an idle x₁ ≤ 5, whose multiplier stays at 0.
	g := bilinear(games.Player{Set: games.NewBox(2, 0, 1), Linear: []float64{1, 1}},
		games.Player{Set: orthant(2), Linear: []float64{1, 5}}, []float64{-1, -1}, []float64{-2, 0})
	smooth := curved{g, 0, 1}.smooth()
	saddle := games.Profile{Row: []float64{1, 0}, Column: []float64{0.75, 0}}
	for _, opts := range []solve.Options{{}, {Tol: 1e-9}, {Start: &saddle}, {Start: &saddle, Method: dynamics.Optimistic}} {
		if opts.Rounds = 2000; opts.Start != nil {
			opts.Rounds = 2
		}
		if r, err := solve.Game(t.Context(), g, opts); err != nil || r.Status != solve.Solved || !agree(r.Value, 1, 1e-7) {
			t.Errorf("%+v: got %+v, %v", opts, r, err)
		}
		opts.Method = ""
		if r, err := solve.Smooth(t.Context(), smooth, opts); err != nil || r.Status != solve.Solved || math.Abs(r.Row[0]-1) > 1e-8 {
			t.Errorf("smooth, %+v: got %+v, %v", opts, r, err)
		}
	}
}

// forgetful adds to dst where it should set it.
type forgetful struct{ games.Matrix }

func (f forgetful) MulVec(dst, y []float64) {
	for i := range dst {
		for j := range y {
			dst[i] += f.At(i, j) * y[j]
		}
	}
}

// untransposed forgets to transpose.
type untransposed struct{ games.Operator }

func (u untransposed) MulVecTrans(dst, x []float64) { u.MulVec(dst, x) }

// timid is a set whose best reply is not the best.
type timid struct{ games.Set }

func (t timid) BestReply(dst, loss []float64) float64 { return t.Set.BestReply(dst, loss) + 3 }

func TestImpossibleBoundsAreAnError(t *testing.T) {
	a, _ := gametest.Of([]float64{4, 1}, []float64{0, 2}).Matrix()
	withTimidPlayer := games.New(a)
	withTimidPlayer.Row.Set = timid{games.Simplex(2)}
	for want, g := range map[string]*games.Game{
		"must set all of dst":      games.New(struct{ games.Operator }{forgetful{a}}),
		"is not the transpose":     games.New(untransposed{a}),
		"is above the upper bound": withTimidPlayer,
	} {
		for _, method := range []dynamics.Method{solve.Auto, dynamics.Optimistic} {
			if r, err := solve.Game(t.Context(), g, solve.Options{Method: method}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %+v, %v; want %q", method, r, err, want)
			}
		}
	}
}

// wideProgram returns a small game of whole numbers on boxes and simplices. Its
// bounds are near or far, whether they bind or not, and one coordinate may be out of the question.
func wideProgram(r *rand.Rand) *games.Game {
	whole := func() float64 { return float64(r.IntN(11) - 5) }
	g, far := gametest.Fill(1+r.IntN(4), 1+r.IntN(4), func(_, _ int) float64 { return whole() }), math.Pow10(3*r.IntN(6))
	for _, p := range []*games.Player{&g.Row, &g.Column} {
		box := games.NewBox(p.Set.Dim(), 0, 0)
		for i := range box.Lower {
			box.Lower[i], box.Upper[i] = []float64{-far, -1, 0}[r.IntN(3)], []float64{far, 2}[r.IntN(2)]
			p.Linear = append(p.Linear, whole())
		}
		if r.IntN(4) > 0 {
			p.Set = box
		}
		if p == &g.Column && box.Lower[0] == 0 && r.IntN(2) == 0 {
			p.Linear[0] = 1e10
		}
	}
	return g
}

func TestPlayAloneAgreesWithTheFinishOnWidePrograms(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 5))
	for trial := range 1500 {
		g := wideProgram(r)
		byProducts := *g
		byProducts.Payoffs = struct{ games.Operator }{g.Payoffs}
		want, got := must(solve.Game(t.Context(), g, solve.Options{})), must(solve.Game(t.Context(), &byProducts, solve.Options{}))
		blurred := math.Abs(want.Value) > 1e14 // strategies that large round off a part of each linear term
		if (want.Status != solve.Solved || got.Status != solve.Solved) && !blurred || math.Abs(got.Value-want.Value) > 1e-6*max(1, math.Abs(want.Value)) {
			t.Errorf("trial %d: %s with %v by %s, and %s with %v after %d rounds of play, in %+v with %+v",
				trial, want.Status, want.Value, want.Work.EndedIn, got.Status, got.Value, got.Rounds, g, g.Payoffs)
		}
	}
}

func TestATinySlopePaysAllTheWayToABound(t *testing.T) {
	g := bilinear(games.Player{Set: games.NewBox(1, -1e15, 1e15), Linear: []float64{-3}},
		games.Player{Set: games.NewBox(2, -1e15, 1e15), Linear: []float64{-6, 1e-14}}, []float64{3, 0})
	if r := must(solve.Game(t.Context(), g, solve.Options{})); r.Status != solve.Solved || !agree(r.Value, -16, 1e-7) {
		t.Errorf("got %+v", r)
	}
	g.Payoffs = struct{ games.Operator }{g.Payoffs}
	if r := must(solve.Game(t.Context(), g, solve.Options{Rounds: 1000})); r.Status == solve.Solved && !agree(r.Value, -16, 1e-7) {
		t.Errorf("by its products: got %+v", r)
	}
}

// The row player's terms of 1e12 cancel, which must not make the column player's slopes of 2 and 1 look like rounding.
func TestAWideBoundThatBindsIsNotTakenForIdle(t *testing.T) {
	for _, bound := range []float64{1e6, 1e9, 1e12, 1e15} {
		g := bilinear(games.Player{Set: games.NewBox(2, 0, bound), Linear: []float64{5, 5}},
			games.Player{Set: games.NewBox(2, -bound, bound), Linear: []float64{2, 1}}, []float64{1, 1}, []float64{-1, -1})
		r := must(solve.Game(t.Context(), g, solve.Options{Rounds: 3000}))
		if solved := r.Status == solve.Solved; solved && !agree(r.Value, 9*bound-5, 1e-7) || !solved && bound <= 1e9 {
			t.Errorf("with bounds of %g: got %+v", bound, r)
		}
	}
}

// The values are from the simplex method in fractions. In each game one player's numbers dwarf the other's slopes.
func TestBoundsThatBindFarOut(t *testing.T) {
	box := func(lower, upper []float64, linear ...float64) games.Player {
		return games.Player{Set: games.Box{Lower: lower, Upper: upper}, Linear: linear}
	}
	type v = []float64
	for name, c := range map[string]struct {
		game     *games.Game
		value    float64
		mayStall bool
	}{
		"slopes that only rounding leaves": {bilinear(box(v{0, -1e15}, v{1e15, 1e15}, 1, 6), box(v{0, 0, 0, -1e15}, v{1e15, 3, 3, 1e15}, -6, 0, -4, -1),
			v{-4, 4, 2, -4}, v{1, 2, -3, -3}), -19e15 / 3, false},
		"a payoff whose terms cancel": {bilinear(box(v{0, -1e12, -1e12, 0}, v{3, 2, 2, 1e12}, 4, -4, 2, 6), box(v{-1e12, -1e12}, v{1e12, 1e12}, 4, 1e-14),
			v{2, 0}, v{0, 0}, v{0, 0}, v{1, 0}), 3.99, false},
		"a slope that looks like rounding": {bilinear(box(v{-1, 0, -1e15, -1e15}, v{1, 3, 2, 1e15}, 2, -5, -6, 0), box(v{0, 0, -1e15, 0}, v{3, 1e15, 2, 1e15}, 5, -6, 4, -3),
			v{3, 3, 0, 0}, v{0, -4, 0, 0}, v{0, -4, 0, 4}, v{0, -3, 0, 3}), -5.5e15, true},
		"a far bound's rounding": {bilinear(box(v{-1e9, -1e9}, v{1e9, 1e9}, 0, 4), box(v{0, -1e9, -1e9}, v{3, 1e9, 1e9}, 1, -1, -3),
			v{-2, 2, 2}, v{2, -2, -2}), 2e9 - 2, true},
	} {
		r := must(solve.Game(t.Context(), c.game, solve.Options{Rounds: 20000}))
		if solved := r.Status == solve.Solved; solved && !agree(r.Value, c.value, 1e-7) || !solved && !c.mayStall {
			t.Errorf("%s: got %+v; want %v", name, r, c.value)
		}
	}
}

// These games are symmetric, so the value is 0, and no digits can be had beside payoffs of that size.
func TestAValueOfZeroInLargeUnits(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 7))
	for trial := range 150 {
		n, unit := 2+r.IntN(8), math.Pow10(4+r.IntN(6))
		entries, center := gametest.Vector(r, n*n, 1), gametest.Vector(r, n, unit)
		g := gametest.Fill(n, n, func(i, j int) float64 { return entries[i*n+j] - entries[j*n+i] })
		g.Row.Set = []games.Set{games.NewBox(n, unit/10, unit), games.Ball{C: center, R: unit}, games.L1Ball{C: center, R: unit}}[trial%3]
		g.Column.Set = g.Row.Set
		if got := must(solve.Game(t.Context(), g, solve.Options{})); got.Status != solve.Solved || math.Abs(got.Value) > 1e-13*unit*unit {
			t.Errorf("trial %d: %s at %v with %+v", trial, got.Status, got.Value, got.Local)
		}
	}
}

// The closed form must allow for a ball off the origin, a linear term, either sign, and a column that repeats.
func TestLeastSquaresInClosedForm(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 6))
	for trial := range 40 {
		m, n := 30+r.IntN(30), 2+r.IntN(4)
		entries, linear := gametest.Vector(r, m*n, 1), gametest.Vector(r, n, 1)
		if trial%4 == 0 {
			for i := range m {
				entries[i*n+1], linear[1] = entries[i*n], linear[0]
			}
		}
		g := fit(games.NewDense(m, n, entries), games.Ball{C: gametest.Vector(r, m, 0.2), R: 3}, gametest.Vector(r, m, 3), func(n int) games.Set { return games.Free(n) })
		g.Column.Linear, g.Minimize = linear, trial%3 == 0
		if trial%2 == 1 {
			g = &games.Game{Payoffs: games.DenseOf(g.Payoffs.(*games.Dense).T()), Row: g.Column, Column: g.Row, Minimize: g.Minimize}
		}
		byProducts := *g
		byProducts.Payoffs = struct{ games.Operator }{g.Payoffs}
		if got, want := requireSolved(t, g), requireSolved(t, &byProducts); got.Work.EndedIn != "orthogonal basis" || !agree(got.Value, want.Value, 1e-6) {
			t.Errorf("trial %d: got %+v; want %v", trial, got, want.Value)
		}
	}
}

func TestAnExactFitNeedsNoPlay(t *testing.T) {
	const m = 50
	a := gametest.Fill(m, 3, func(i, j int) float64 { return [...]float64{1, float64(500 + i*i), float64(1950 + 7*i%70)}[j] }).Payoffs
	observed := make([]float64, m)
	a.MulVec(observed, []float64{50000, -120.1, -35})
	for _, residuals := range []games.Set{games.NewBall(m, 1), games.NewBox(m, -1, 1), games.NewL1Ball(m, 1)} {
		r := requireSolved(t, fit(a, residuals, observed, func(n int) games.Set { return games.Free(n) }))
		if r.Rounds > 1 || !floats.EqualApprox(r.Column, []float64{-50000, 120.1, 35}, 1e-9) {
			t.Errorf("%T: got %+v", residuals, r)
		}
	}
}

// The residuals' weights are 0 there, and only the rounding of the shares is left.
func TestAnExactFitWithConstrainedShares(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 8))
	for trial := range 60 {
		m, shares := 6+r.IntN(40), []float64{0.2, 0.3 + r.Float64()/10, 0}
		shares[2] = 1 - shares[0] - shares[1]
		a, observed := games.NewDense(m, 3, gametest.Vector(r, 3*m, 1e6)), make([]float64, m)
		a.MulVec(observed, shares)
		floats.Scale(-1, observed)
		g := fit(a, []games.Set{games.NewBall(m, 1), games.NewBox(m, -1, 1), games.NewL1Ball(m, 1)}[trial%3], observed, func(n int) games.Set {
			return must(games.Constrain(t.Context(), []games.Set{games.Free(n), games.NewBox(n, 0, 1)}[trial%2], games.NewConstraint("", []float64{1, 1, 1}, 1, 1)))
		})
		if got := must(solve.Game(t.Context(), g, solve.Options{})); got.Status != solve.Solved || !floats.EqualApprox(got.Column, shares, 1e-12) {
			t.Errorf("trial %d: %s at %v", trial, got.Status, got.Column)
		}
	}
}

// Fourth differences are orthogonal to every cubic, so the best fit leaves just those: 1, −4, 6, −4, 1.
func TestACubicInRawYearsOrTimestamps(t *testing.T) {
	errs := []float64{1, -4, 6, -4, 1, 0, 0, 0}
	for _, c := range []struct {
		first, step float64
		terms       int
	}{{1990, 3, 4}, {1.7e9, 60, 2}} {
		a := gametest.Fill(len(errs), c.terms, func(i, j int) float64 { return math.Pow(c.first+c.step*float64(i), float64(j)) }).Payoffs
		observed := make([]float64, len(errs))
		for i, e := range errs {
			observed[i] = -(300 + 2*float64(i) + e)
		}
		g := fit(a, games.NewBall(len(errs), 1), observed, func(n int) games.Set { return games.Free(n) })
		mirrored := &games.Game{Payoffs: games.DenseOf(a.(*games.Dense).T()), Row: g.Column, Column: g.Row, Minimize: true}
		for _, g := range []*games.Game{g, mirrored} {
			if r := must(solve.Game(t.Context(), g, solve.Options{})); r.Status != solve.Solved || r.Work.EndedIn != "orthogonal basis" || !agree(r.Value, math.Sqrt(70), 1e-7) {
				t.Errorf("from %g: got %+v", c.first, r)
			}
		}
	}
}

// Both players need the gamble, so the last bits of their weights are worth about 1e-7, and no stage can do better.
func TestAGambleInPlayIsHeldOnlyByRounding(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 9))
	for trial := range 400 {
		g := gametest.Fill(3+r.IntN(12), 3+r.IntN(12), func(i, j int) float64 {
			if i < 2 && j < 2 {
				return 1e10 * float64(1-2*(i^j))
			}
			return math.Round(10*r.NormFloat64()) / 10
		})
		if got := must(solve.Game(t.Context(), g, solve.Options{})); got.Status != solve.Solved || got.Gap() > 5e-6 {
			t.Errorf("trial %d: got %s with %+v", trial, got.Status, got.Certificate)
		}
	}
}
