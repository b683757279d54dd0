package solve_test

import (
	"context"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/catalog"
	"github.com/saddle/saddle/internal/gametest"
	"github.com/saddle/saddle/internal/treetest"
	"github.com/saddle/saddle/solve"
)

func banded(r *rand.Rand, n int) *games.Game {
	var entries []games.Entry
	for i := range n {
		for j := max(0, i-2); j < min(n, i+3); j++ {
			entries = append(entries, games.Entry{Row: int32(i), Column: int32(j), Value: r.Float64()})
		}
	}
	return games.New(must(games.NewSparse(n, n, entries)))
}

// inspection is Dresher's game with one inspection. Its value is −(days − 1)/(days + 1).
func inspection(days int) *games.Game {
	var b games.TreeBuilder
	for day := range days {
		b.Move(games.FirstPlayer, strconv.Itoa(day), "inspect", "wait")
		b.Move(games.SecondPlayer, strconv.Itoa(day), "violate", "comply")
		b.Leaf(1)
		b.Leaf(-float64(min(1, days-1-day)))
		b.Move(games.SecondPlayer, strconv.Itoa(day), "violate", "comply")
		b.Leaf(-1)
	}
	b.Leaf(0)
	return must(b.Game())
}

// asTree has the players of a matrix game move in turn, unseen.
func asTree(g *games.Game) *games.Game {
	a, _ := g.Matrix()
	m, n := a.Dims()
	var b games.TreeBuilder
	b.Move(games.FirstPlayer, "", make([]string, m)...)
	for i := range m {
		b.Move(games.SecondPlayer, "", make([]string, n)...)
		for j := range n {
			b.Leaf(a.At(i, j))
		}
	}
	return must(b.Game())
}

// trend fits a line to the years from 2000, with errors of ±1 in turn at both ends.
func trend(residuals games.Set) *games.Game {
	n := residuals.Dim()
	a, observed := gametest.Fill(n, 2, func(i, j int) float64 { return math.Pow(float64(2000+i), float64(j)) }).Payoffs, make([]float64, n)
	for i := range observed {
		observed[i] = -(100 + 3*float64(i))
	}
	observed[0], observed[1], observed[n-2], observed[n-1] = observed[0]+1, observed[1]-1, observed[n-2]-1, observed[n-1]+1
	return fit(a, residuals, observed, func(n int) games.Set { return games.Free(n) })
}

// withBudget has the row player spend less than a uniform mixture would.
func withBudget(g *games.Game) *games.Game {
	costs := floats.Span(make([]float64, g.Row.Set.Dim()), 0, 1000)
	g.Row.Set = must(games.Constrain(context.Background(), g.Row.Set, games.NewConstraint("", costs, math.Inf(-1), 400)))
	return g
}

// Another stage would solve most of these games too, with more work. So each is held to its stage and to a budget.
func TestEachStageDoesItsShare(t *testing.T) {
	seeded := func() *rand.Rand { return rand.New(rand.NewPCG(13, 5)) }
	r, unknown := seeded(), math.NaN()
	wild, noise := seeded(), seeded()
	lowRank := gametest.Vector(r, 600, 1)
	trillionths, pennies := rand.New(rand.NewPCG(25, 7)), rand.New(rand.NewPCG(301, 7))
	for name, c := range map[string]struct {
		game  *games.Game
		tol   float64
		value float64
		most  solve.Work
	}{
		"a start that is the answer": {must(catalog.Sparse(50, 50, 0, 1)), 0, 0, solve.Work{Products: 4, EndedIn: "start"}},
		"few strategies in play": {gametest.Fill(300, 300, func(i, j int) float64 { return lowRank[i] + lowRank[300+j] + lowRank[i]*lowRank[j]/2 }), 0, unknown,
			solve.Work{Products: 20, Pivots: 20, Factorisations: 5, EndedIn: "crossover"}},
		"a rough answer":       {families["uniform"](seeded()), 1e-3, unknown, solve.Work{Products: 250, Pivots: 200, Factorisations: 6, EndedIn: "play"}},
		"half of them in play": {families["uniform"](seeded()), 0, unknown, solve.Work{Products: 160, Pivots: 160, Factorisations: 5, EndedIn: "crossover"}},
		"lines of every size": {gametest.Fill(200, 200, func(i, j int) float64 { return r.NormFloat64() * math.Exp(2*(lowRank[i]+lowRank[300+j])) }), 0, unknown,
			solve.Work{Products: 400, Pivots: 600, Factorisations: 8, EndedIn: "crossover"}},
		"a factor and noise": {gametest.Fill(300, 300, func(i, j int) float64 { return lowRank[i]*lowRank[300+j] + noise.NormFloat64()/100 }), 0, unknown,
			solve.Work{Products: 900, Pivots: 600, Factorisations: 12, EndedIn: "crossover"}},
		"payoffs of 1e30 and 1e60": {gametest.Fill(20, 20, func(_, _ int) float64 { return distortions["far forbidden"](wild, wild.Float64()) }), 0, unknown,
			solve.Work{Products: 200, Pivots: 2000, Factorisations: 100, EndedIn: "exact arithmetic"}},
		"a band":              {banded(seeded(), 1000), 0, unknown, solve.Work{Products: 250, Pivots: 50, Factorisations: 25, EndedIn: "interior point"}},
		"a band stored dense": {games.New(games.DenseOf(banded(seeded(), 600).Payoffs.(games.Matrix))), 0, unknown, solve.Work{Products: 250, Pivots: 50, Factorisations: 25, EndedIn: "interior point"}},
		"safe strategies":     {must(catalog.Sparse(3000, 3000, 10, 1)), 0, 0, solve.Work{Products: 50, EndedIn: "presolve"}},
		"safe columns alone":  {must(catalog.Sparse(1000, 1000, 10, 1)), 0, 0, solve.Work{Products: 3000, Pivots: 2500, Factorisations: 6, EndedIn: "presolve"}},
		"poker":               {must(catalog.Leduc(5)), 1e-4, unknown, solve.Work{Products: 1200, EndedIn: "play"}},
		"perfect information": {treetest.Random(seeded(), 6, 1, r.Float64), 0, unknown, solve.Work{Products: 2, EndedIn: "backward induction"}},
		"a deep tree":         {inspection(500), 0, -499.0 / 501, solve.Work{Products: 10, Factorisations: 3, EndedIn: "interior point"}},
		"a matrix as a tree":  {asTree(families["duel"](nil)), 0, unknown, solve.Work{Products: 600, Pivots: 400, Factorisations: 20, EndedIn: "normal form"}},
		"odds of a trillion":  {treetest.Random(trillionths, 6, 0.3, treetest.Payoffs(trillionths)["both ways"]), 0, unknown, solve.Work{Products: 1500, Factorisations: 30, EndedIn: "interior point"}},
		"pennies beside a tree": {withPennies(treetest.Random(pennies, 5, 0.4, func() float64 { return float64(3 + pennies.IntN(9)) }), 1e10), 0, unknown,
			solve.Work{Products: 8000, Pivots: 200, Factorisations: 100, EndedIn: "double oracle"}},
		"least squares":         {trend(games.NewBall(25, 1)), 0, 2, solve.Work{Products: 2, Factorisations: 1, EndedIn: "orthogonal basis"}},
		"least deviations":      {trend(games.NewBox(25, -1, 1)), 0, 4, solve.Work{Products: 120, Factorisations: 15, EndedIn: "interior point"}},
		"the least worst error": {trend(games.NewL1Ball(25, 1)), 0, 1, solve.Work{Products: 120, Factorisations: 15, EndedIn: "interior point"}},
		"a budget, roughly":     {withBudget(families["uniform"](seeded())), 1e-3, unknown, solve.Work{Products: 250, EndedIn: "play"}},
		"a budget":              {withBudget(families["uniform"](seeded())), 0, unknown, solve.Work{Products: 250, Factorisations: 25, EndedIn: "working set"}},
		"two free players":      {bilinear(free(2, 1), free(3, 0), []float64{1, 0}, []float64{0, 1e-3}), 0, -6, solve.Work{Products: 10, EndedIn: "linear systems"}},
	} {
		got := must(solve.Game(t.Context(), c.game, solve.Options{Tol: c.tol}))
		if w := got.Work; got.Status != solve.Solved || w.EndedIn != c.most.EndedIn || math.Abs(got.Value-c.value) > 1e-7*math.Abs(c.value) ||
			w.Products > c.most.Products || w.Pivots > c.most.Pivots || w.Factorisations > c.most.Factorisations {
			t.Errorf("%s: %s at %v with %+v; want %v within %+v", name, got.Status, got.Value, w, c.value, c.most)
		}
	}
}

func TestLinearTermsOnSimplicesStillGetACrossover(t *testing.T) {
	r := rand.New(rand.NewPCG(13, 6))
	g := families["uniform"](r)
	a, _ := g.Matrix()
	b, c := gametest.Vector(r, 190, 0.02), gametest.Vector(r, 180, 0.02)
	want := solveFully(t, gametest.Fill(190, 180, func(i, j int) float64 { return a.At(i, j) + b[i] + c[j] }), solve.Options{})
	g.Row.Linear, g.Column.Linear = b, c
	if got := must(solve.Game(t.Context(), g, solve.Options{})); got.Status != solve.Solved || got.Work.EndedIn != "crossover" || !agree(got.Value, want.Value, 1e-12) {
		t.Errorf("got %+v with %+v; want %v", got.Certificate, got.Work, want.Value)
	}
}

// blunt is a set whose projection stops short of the answer.
type blunt struct{ games.Set }

func (b blunt) Project(dst, v []float64) {
	b.Set.Project(dst, v)
	dst[0] = max(dst[0], 0.5)
	dst[1] = 1 - dst[0]
}

func TestASolveThatCanGainNoMoreEndsByItself(t *testing.T) {
	g := gametest.Of([]float64{4, 1}, []float64{1, 2})
	g.Row.Set = blunt{g.Row.Set}
	if r := must(solve.Game(t.Context(), g, solve.Options{})); r.Status != solve.Stalled || r.Lower > 1.75 || r.Upper < 1.75 {
		t.Errorf("got %+v", r)
	}
}

// Play stops at five digits, and would print a probability of 1/3 as 33.3329%.
func TestASmallTreeIsPolished(t *testing.T) {
	r, byPlay := rand.New(rand.NewPCG(4, 9)), 0
	for trial := range 200 {
		g := treetest.Random(r, 4, 0.3, r.Float64)
		if trial%10 == 0 {
			g.Payoffs = struct{ games.Operator }{g.Payoffs}
		}
		got := must(solve.Game(t.Context(), g, solve.Options{}))
		if got.Work.EndedIn == "play" {
			if byPlay++; got.Gap() > 1e-12 {
				t.Errorf("trial %d: a gap of %g", trial, got.Gap())
			}
		}
	}
	if byPlay < 5 {
		t.Errorf("only %d trees ended in play", byPlay)
	}
}

func TestAnAnswerIsSharpenedWithoutPlay(t *testing.T) {
	g := gametest.Fill(200, 200, func(i, j int) float64 { return 1 / (1 + float64((i-j)*(i-j))/100) })
	first := must(solve.Game(t.Context(), g, solve.Options{Tol: 1e-7}))
	got := must(solve.Game(t.Context(), g, solve.Options{Tol: 1e-14, Start: &first.Profile}))
	if got.Status != solve.Solved || got.Work.Products > 30 {
		t.Errorf("from a gap of %v: %s with %+v", first.Gap(), got.Status, got.Work)
	}
}

func TestARoughAnswerSkipsTheLastPivots(t *testing.T) {
	style := gametest.Vector(rand.New(rand.NewPCG(3, 3)), 400, 1)
	g := gametest.Fill(200, 200, func(i, j int) float64 { return 1 / (1 + math.Exp(style[i]*style[200+j]-style[200+i]*style[j])) })
	rough, full := must(solve.Game(t.Context(), g, solve.Options{Tol: 1e-6})), must(solve.Game(t.Context(), g, solve.Options{}))
	if rough.Status != solve.Solved || rough.Gap() < 1e-10 || rough.Work.Pivots >= full.Work.Pivots {
		t.Errorf("%s to %v with %+v, beside %+v", rough.Status, rough.Gap(), rough.Work, full.Work)
	}
}
