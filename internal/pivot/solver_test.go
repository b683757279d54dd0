package pivot

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/saddle/saddle/internal/kernel"
)

// exchanges is a Limit that allows that many.
type exchanges int

func (e *exchanges) Allows() bool { *e--; return *e >= 0 }

func plenty() Limit { return new(exchanges(1e6)) }

// load gives a solver the payoffs, with the first strategies as its guess.
func load(payoffs [][]float64) *Solver {
	s := new(Solver)
	s.Reset(len(payoffs), len(payoffs[0]))
	for i, row := range payoffs {
		copy(s.Game.Payoffs.Row(i), row)
	}
	for _, p := range []*Player{&s.Game.Row, &s.Game.Column} {
		copy(p.Weights, kernel.Ones(len(p.Weights)))
		p.Strategy[0] = 1
	}
	s.Game.Tolerance = 1e-13
	return s
}

func solveSmall(payoffs [][]float64, sign float64) (x, y []float64, ok bool) {
	var s Small
	all := slices.Concat(payoffs...)
	x, y = make([]float64, len(payoffs)), make([]float64, len(payoffs[0]))
	s.Reset(len(x), len(y), func(i int) []float64 { return payoffs[i] }, slices.Min(all), slices.Max(all), sign)
	return x, y, s.Solve(x, y)
}

// valueOf fails unless x and y are an equilibrium.
func valueOf(t *testing.T, payoffs [][]float64, x, y []float64) float64 {
	t.Helper()
	upper, columns := math.Inf(-1), make([]float64, len(y))
	for i, row := range payoffs {
		upper = max(upper, kernel.Dot(row, y))
		kernel.Axpby(columns, 1, columns, x[i], row)
	}
	if gap := upper - slices.Min(columns); !(gap+math.Abs(kernel.Sum(x)-1)+math.Abs(kernel.Sum(y)-1) < 1e-11) || min(slices.Min(x), slices.Min(y)) < 0 {
		t.Fatalf("%v and %v leave a gap of %v", x, y, gap)
	}
	return upper
}

func solve(t *testing.T, payoffs [][]float64) (*Solver, float64) {
	t.Helper()
	s := load(payoffs)
	if !s.Solve(plenty()) {
		t.Fatal("the limit stopped it")
	}
	return s, valueOf(t, payoffs, s.Game.Row.Strategy, s.Game.Column.Strategy)
}

func random(m, n int, payoff func() float64) [][]float64 {
	payoffs := make([][]float64, m)
	for i := range payoffs {
		for range n {
			payoffs[i] = append(payoffs[i], payoff())
		}
	}
	return payoffs
}

func TestKnownGames(t *testing.T) {
	for name, c := range map[string]struct {
		payoffs [][]float64
		x, y    []float64
	}{
		"one cell":         {[][]float64{{3}}, []float64{1}, []float64{1}},
		"a saddle point":   {[][]float64{{1, 0}, {3, 2}}, []float64{0, 1}, []float64{0, 1}},
		"odds and evens":   {[][]float64{{-2, 3}, {3, -4}}, []float64{7.0 / 12, 5.0 / 12}, []float64{7.0 / 12, 5.0 / 12}},
		"a weighted cycle": {[][]float64{{0, 1, -2}, {-1, 0, 3}, {2, -3, 0}}, []float64{0.5, 1.0 / 3, 1.0 / 6}, []float64{0.5, 1.0 / 3, 1.0 / 6}},
		"an idle column":   {[][]float64{{4, 1, 5}, {1, 2, 5}}, []float64{0.25, 0.75}, []float64{0.25, 0.75, 0}},
	} {
		want := slices.Concat(c.x, c.y)
		s, _ := solve(t, c.payoffs)
		if got := slices.Concat(s.Game.Row.Strategy, s.Game.Column.Strategy); !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-15 }) {
			t.Errorf("%s: Solver gave %v, want %v", name, got, want)
		}
		for _, sign := range []float64{1, -1} {
			if x, y, ok := solveSmall(c.payoffs, sign); !ok || !slices.Equal(slices.Concat(x, y), want) {
				t.Errorf("%s, sign %v: Small gave %v and %v, want exactly %v", name, sign, x, y, want)
			}
			for _, row := range c.payoffs {
				kernel.Affine(row, -1, row, 0)
			}
		}
	}
}

func TestRandomAndDegenerateGames(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for trial := range 200 {
		payoffs := random(1+r.IntN(40), 1+r.IntN(40), [...]func() float64{r.NormFloat64, func() float64 { return float64(r.IntN(2)) }}[trial%2])
		_, want := solve(t, payoffs)
		x, y, ok := solveSmall(payoffs, 1)
		if !ok || math.Abs(valueOf(t, payoffs, x, y)-want) > 1e-11 {
			t.Fatalf("trial %d: Small did not find the value %v", trial, want)
		}
	}
}

func TestARoughSolveGivesEveryDigit(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for trial := range 20 {
		payoffs := random(50+r.IntN(100), 50+r.IntN(100), [...]func() float64{r.NormFloat64, func() float64 { return float64(r.IntN(2)) }}[trial%2])
		s := load(payoffs)
		if s.Rough = true; !s.Solve(plenty()) || !s.Rough {
			t.Fatalf("trial %d needed float64", trial)
		}
		valueOf(t, payoffs, s.Game.Row.Strategy, s.Game.Column.Strategy)
	}
}

func TestARoughSolveWidensWhereFloat32CannotTellStrategiesApart(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	payoffs := random(40, 40, func() float64 { return 1 + 1e-8*r.NormFloat64() })
	s := load(payoffs)
	if s.Rough = true; !s.Solve(plenty()) || s.Rough {
		t.Fatal("it did not go on in float64")
	}
	valueOf(t, payoffs, s.Game.Row.Strategy, s.Game.Column.Strategy)
}

func TestSmallLeavesWildPayoffsAlone(t *testing.T) {
	if x, y, ok := solveSmall([][]float64{{4, 1, 1e9}, {1, 2, 0}}, 1); ok {
		t.Errorf("it gave %v and %v, from a tableau that has lost nine digits", x, y)
	}
}

func TestTheLimitStopsASolve(t *testing.T) {
	s := load(random(30, 30, rand.New(rand.NewPCG(3, 3)).NormFloat64))
	if s.Solve(new(exchanges(5))) || s.Pivots != 5 {
		t.Errorf("it made %d pivots of the 5 allowed", s.Pivots)
	}
}

func TestEditsAgreeWithAFreshSolveAndCostLess(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	payoffs := random(70, 70, r.NormFloat64) // it grows past the size at which Resume hurries
	s, _ := solve(t, payoffs)
	freshPivots := 0
	for edit := range 120 {
		m, n := len(payoffs), len(payoffs[0])
		switch line := random(1, max(m, n), r.NormFloat64)[0]; edit % 3 {
		case 0:
			payoffs = append(payoffs, line[:n])
			s.AddRow(line[:n], 1)
		case 1:
			for i := range payoffs {
				payoffs[i] = append(payoffs[i], line[i])
			}
			s.AddColumn(line[:m], 1)
		default:
			i, j := r.IntN(m), r.IntN(n)
			if payoffs[i][j] = line[0]; !s.Set(i, j, line[0]) {
				t.Fatalf("edit %d lost the basis", edit)
			}
		}
		fresh, want := solve(t, payoffs)
		if freshPivots += fresh.Pivots; !s.Resume(plenty()) || math.Abs(valueOf(t, payoffs, s.Game.Row.Strategy, s.Game.Column.Strategy)-want) > 1e-11 {
			t.Fatalf("edit %d: the value is not %v", edit, want)
		}
	}
	if s.Factorisations > 1 || 5*s.Pivots > freshPivots {
		t.Errorf("%d inversions and %d pivots, beside %d pivots from scratch", s.Factorisations, s.Pivots, freshPivots)
	}
}
