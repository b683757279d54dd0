package equilibria

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/gametest"
	"github.com/saddle/saddle/internal/kernel"
)

var rough = flag.Int("rough", 25, "seeded games in each family, for the survey in float64")

// Whatever the survey in float64 does not leave to exact arithmetic, it must get right.
func TestFloatsAreRightOrDoubt(t *testing.T) {
	var r *rand.Rand
	sometimes := func(odds int, changes ...float64) func(float64) float64 {
		return func(v float64) float64 {
			if r.IntN(odds) == 0 {
				return v + changes[r.IntN(len(changes))]
			}
			return v
		}
	}
	for name, family := range map[string]struct {
		payoff     func(float64) float64
		mostDoubts float64
	}{
		"integers":    {func(v float64) float64 { return v }, 0.1},
		"tenths":      {func(v float64) float64 { return (50 + v) / 10 }, 0.2},
		"large":       {sometimes(15, 100, -100, 1000), 1},
		"huge":        {sometimes(40, -1e9, 1e6, 1e12), 1},
		"near ties":   {sometimes(15, 0x1p-7, 0x1p-10), 1},
		"nearer ties": {sometimes(40, 1e-5, 1e-8, 1e-11), 1},
	} {
		t.Run(name, func(t *testing.T) {
			doubts := 0
			for seed := range uint64(*rough) {
				r = rand.New(rand.NewPCG(seed, 5))
				unit := [...]float64{1, math.Pi}[seed%2] // the second gives long numbers, as a computation leaves them
				if isDoubted(t, gametest.Map(gametest.Degenerate(r, 24), family.payoff), unit) {
					doubts++
				}
			}
			if t.Log(doubts, "doubts"); float64(doubts) > family.mostDoubts*float64(*rough) {
				t.Error("that is too many")
			}
		})
	}
}

// One huge payoff, wherever it stands in Colonel Blotto, is mostly surveyed in float64.
func TestAHugePayoffSeldomNeedsExactArithmetic(t *testing.T) {
	var plans [][3]float64
	for k := range 8 * 8 {
		if a, b := float64(k/8), float64(k%8); a+b <= 7 {
			plans = append(plans, [3]float64{a, b, 7 - a - b})
		}
	}
	r, doubts := rand.New(rand.NewPCG(3, 5)), 0
	for range *rough {
		cell := [2]int{r.IntN(len(plans)), r.IntN(len(plans))}
		g := gametest.Fill(len(plans), len(plans), func(i, j int) (won float64) {
			if cell == [2]int{i, j} {
				return -1e15
			}
			for field := range 3 {
				won += float64(cmp.Compare(plans[i][field], plans[j][field]))
			}
			return won
		})
		if isDoubted(t, g, 1) {
			doubts++
		}
	}
	if t.Log(doubts, "doubts"); doubts > *rough/2 {
		t.Error("that is too many")
	}
}

// isDoubted surveys g times a unit in float64, and holds that against the exact survey of g unless it is left to that.
func isDoubted(t *testing.T, g *games.Game, unit float64) bool {
	a, _ := g.Matrix()
	solved, err := solveSharply(t.Context(), g, a, nil)
	if err != nil {
		t.Fatal(err)
	}
	want, err := surveyExactly(t.Context(), g, solved.Profile)
	if err != nil {
		t.Fatal(err)
	}
	solved.Value *= unit
	got, err := surveyInFloats(t.Context(), gametest.Map(g, func(v float64) float64 { return v * unit }), solved)
	for player := 0; player < len(got) && err == nil; player++ {
		err = compare(t, got[player], want[player])
	}
	if err != nil && !errors.Is(err, errIllConditioned) {
		t.Error(err, g.Payoffs)
	}
	return err != nil
}

func TestRangesWithinAMarginStayInFloats(t *testing.T) {
	const n, eps = 7, 0.05
	for seed := range uint64(*rough) {
		r := rand.New(rand.NewPCG(seed, 9))
		odd := [...]float64{0, 1e15, -1e15}[seed%3]
		g := gametest.Fill(n, n, func(i, j int) float64 {
			if odd != 0 && i == j && i < 2 {
				return odd
			}
			return float64(r.IntN(1e5)) / 1e5
		})
		a, _ := g.Matrix()
		solved, err := solveSharply(t.Context(), g, a, nil)
		if err != nil {
			t.Fatal(err)
		}
		gains, floor := mat.DenseCopyOf(a), math.Round((solved.Value-eps)*1e5)/1e5 // short, so that the twin is exact
		got, gotErr := rangesAbove(t.Context(), gains, floor, eps, solved.Row)
		want, wantErr := rangesOfCapped(t.Context(), gains, floor, solved.Row)
		if errors.Join(gotErr, wantErr) != nil || !slices.EqualFunc(got, want, func(a, b Range) bool { return math.Abs(a.Least-b.Least)+math.Abs(a.Most-b.Most) < 1e-11 }) {
			t.Errorf("seed %d: got %v and %v, want %v and %v", seed, got, gotErr, want, wantErr)
		}
	}
}

func TestEvenMixturesNeedNoSurvey(t *testing.T) {
	const n = 40
	for nudge, isEven := range map[float64]bool{0: true, 1e-15: false} {
		g := gametest.Fill(n, n, func(i, j int) float64 {
			if i+j == 0 {
				return nudge
			}
			return math.Sin(float64((i - j + n) % n))
		})
		s, err := Of(t.Context(), g, nil)
		if err != nil {
			t.Fatal(err)
		}
		even, err := s.MaxEntropy(t.Context())
		if err != nil || (s.faces == nil) != isEven || math.Abs(even.Row[3]-1.0/n) > 1e-9 {
			t.Errorf("a nudge of %v gives %v and %v, with %d faces", nudge, even, err, len(s.faces))
		}
	}
}

// Once the other columns are pinned, the last row limits two of them, though it loses to both.
func TestLimitSetByPinnedWeights(t *testing.T) {
	g := gametest.Of(
		[]float64{0, -8, 0, -8, 1, -8, 0},
		[]float64{-8, 0, -8, 2, -8, 0, -8},
		[]float64{0, -8, 0, -8, 0, -8, 1},
		[]float64{-8, 0, -6, 0, -8, 0, -8},
		[]float64{1, -8, 0, -8, 0, -8, 0},
		[]float64{0, -7, 0, -8, 0, -8, 0})
	a, _ := g.Matrix()
	solved, err := solveSharply(t.Context(), g, a, nil)
	if err != nil {
		t.Fatal(err)
	}
	faces, err := surveyInFloats(t.Context(), g, solved)
	if err != nil {
		t.Fatal(err)
	}
	if ranges, err := faces[1].ranges(t.Context()); err != nil || math.Abs(faces[1].spread(ranges)[1].Most-8.0/49) > 1e-12 {
		t.Errorf("got %v and %v, want at most 8/49 on the second column", ranges, err)
	}
}

// Exact arithmetic would hide a broken stage in float64, so a clear game must never get there.
func TestClearGamesStayInFloats(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 6))
	for _, size := range [][2]int{{60, 20}, {40, 40}} {
		// Each row adds up to 0, and so does each pair of rows: the rows have many optimal mixtures.
		a := make([][]float64, size[0])
		for i := 0; i < len(a); i += 2 {
			for range size[1] / 2 {
				v := float64(r.IntN(5) - 2)
				a[i], a[i+1] = append(a[i], v, -v), append(a[i+1], -v, v)
			}
		}
		s, err := Of(t.Context(), gametest.Of(a...), nil)
		if err != nil {
			t.Fatal(err)
		}
		ranges, rangesErr := s.Ranges(t.Context())
		even, _, evenErr := forBoth(t.Context(), s, polytope.maxEntropy, face.mixture)
		if err := errors.Join(rangesErr, evenErr); err != nil {
			t.Fatal(err)
		}
		if s.isExact() || ranges.Unique || ranges.Row[0].Most < 0.5-1e-12 || math.Abs(even[0]-1/float64(len(a))) > 1e-12 {
			t.Errorf("%v: exact is %v, and the first row has %v in %v", size, s.isExact(), even[0], ranges.Row[0])
		}
	}
}

func TestAnAccurateStartIsSharpened(t *testing.T) {
	g := gametest.Of([]float64{4, 1}, []float64{1, 2})
	a, _ := g.Matrix()
	for off := 1e-9; off > 1e-14; off /= 3 {
		start := &games.Profile{Row: []float64{0.25 + off, 0.75 - off}, Column: []float64{0.25, 0.75}}
		if solved, err := solveSharply(t.Context(), g, a, start); err != nil || solved.Residual > rounding {
			t.Errorf("a start that is off by %v gives %v and %v", off, solved, err)
		}
	}
}

// Among the mixtures of three weights in which the second is twice the first, t, entropy is greatest where (1−3t)³ = 4t³.
func TestNewtonFindsTheGreatestEntropy(t *testing.T) {
	space := &nullSpace{basic: []int{1, 2}, nonbasic: []int{0}, slopes: kernel.NewDense(2, 1), origin: []float64{0.1, 0.2, 0.7}}
	space.slopes.Row(0)[0], space.slopes.Row(1)[0] = 2, -3
	top, err := maximiseEntropy(t.Context(), space, space.origin, kernel.Ones(3), []int{1, 1, 1})
	if want := 1 / (3 + math.Cbrt(4)); err != nil || math.Abs(top[0]-want) > 1e-14 {
		t.Errorf("got %v and %v, want %v first", top, err, want)
	}
}

func TestPayoffsAsWritten(t *testing.T) {
	const nearThird = 0.33333333333333
	meant := func(_, _ int) *big.Rat { return big.NewRat(33333333333333, 1e14) }
	inFull := func(_, _ int) *big.Rat { return new(big.Rat).SetFloat64(0.1) }
	for _, c := range []struct {
		payoff float64
		exact  func(i, j int) *big.Rat
		want   string
	}{
		{0.1, nil, "1/10"}, {0.1, inFull, "1/10"}, {0.30000000000000004, nil, "3/10"}, {1.0 / 3, nil, "1/3"},
		{nearThird, nil, "1/3"}, {nearThird, meant, "33333333333333/100000000000000"},
	} {
		a := asWritten(t.Context(), games.NewDense(1, 1, []float64{c.payoff}).WithExact(c.exact))
		if a == nil || a.Exact(0, 0).String() != c.want {
			t.Errorf("%v is not read as %s", c.payoff, c.want)
		}
	}
}

func compare(t *testing.T, got, want face) error {
	gotRanges, gotErr := got.ranges(t.Context())
	wantRanges, wantErr := want.ranges(t.Context())
	if err := errors.Join(gotErr, wantErr); err != nil {
		return err
	}
	gotRanges, wantRanges = got.spread(gotRanges), want.spread(wantRanges)
	if got.isPoint() != want.isPoint() || !slices.EqualFunc(gotRanges, wantRanges, func(a, b Range) bool {
		return math.Abs(a.Least-b.Least)+math.Abs(a.Most-b.Most) < 1e-7 && (a.Least > 0) == (b.Least > 0) && (a.Most > 0) == (b.Most > 0)
	}) {
		return fmt.Errorf("got the ranges %v, want %v", gotRanges, wantRanges)
	}
	gotEven, gotErr := got.maxEntropy(t.Context())
	wantEven, wantErr := want.maxEntropy(t.Context())
	if err := errors.Join(gotErr, wantErr); err != nil {
		return err
	}
	if gotEven, wantEven = got.mixture(gotEven), want.mixture(wantEven); !floats.EqualApprox(gotEven, wantEven, 1e-7) {
		return fmt.Errorf("got the mixture %v, want %v", gotEven, wantEven)
	}
	return nil
}

func TestTheGreatestEntropyKeepsItsDigitsBesideHugePayoffs(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 6))
		g := gametest.Fill(30, 30, func(_, _ int) float64 {
			if r.IntN(20) == 0 {
				return math.Copysign(1e14, r.NormFloat64())
			}
			return r.NormFloat64()
		})
		set, err := Of(t.Context(), g, nil)
		if err != nil {
			t.Fatal(err)
		}
		top, err := set.MaxEntropy(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if top.Gap() > max(1e-9, set.solved.Gap()) {
			t.Errorf("seed %d: a gap of %v, where the solver had %v", seed, top.Gap(), set.solved.Gap())
		}
	}
}
