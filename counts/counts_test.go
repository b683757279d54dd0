package counts_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/matchlog"
)

type line struct {
	left, right    string
	total, matches float64
}

var luckyWin = []line{{"Aggro", "Combo", 580, 1000}, {"Combo", "Control", 610, 1000}, {"Control", "Aggro", 560, 1000}, {"Brew", "Aggro", 1, 1}}

func must[T any](v T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return v
}

func tableOf(l *matchlog.Log, opts counts.Options, lines ...line) *counts.Table {
	for _, m := range lines {
		must(0, l.Add(m.left, m.right, m.total, m.matches))
	}
	read := must(l.Table(nil))
	return must(counts.New(read.Game, read.Sample, opts))
}

func Example() {
	var matches matchlog.Log
	for _, m := range luckyWin {
		if err := matches.Add(m.left, m.right, m.total, m.matches); err != nil {
			log.Fatal(err)
		}
	}
	read, err := matches.Table(nil)
	if err != nil {
		log.Fatal(err)
	}
	table, err := counts.New(read.Game, read.Sample, counts.Options{})
	if err != nil {
		log.Fatal(err)
	}
	resamples, err := table.Resample(context.Background(), table.Equilibrium)
	if err != nil {
		log.Fatal(err)
	}
	for i, elo := range table.Elo() {
		fmt.Printf("%-7s %4.0f games, Elo %4.0f, provisional %-5t played %.1f\n", read.Game.Row.Label(i), table.Row.Games[i], elo, table.Row.Provisional[i], resamples.Played.Row[i])
	}
	// Output:
	// Aggro   2001 games, Elo  956, provisional false played 1.0
	// Combo   2000 games, Elo  958, provisional false played 1.0
	// Control 2000 games, Elo  940, provisional false played 1.0
	// Brew       1 games, Elo 1147, provisional true  played 0.0
}

// A season is a kind of simulated league.
type season struct {
	agents, matches int
	spread          float64 // of the true Elo
	skew            float64 // the deviation of the logarithm of how much an agent plays
	ties            float64 // the share of matches between equals
}

// play returns a log, and the true Elo of its agents.
func (s season) play(r *rand.Rand) (*matchlog.Log, []float64) {
	l, elo, keenness := new(matchlog.Log), make([]float64, s.agents), make([]float64, s.agents)
	for i := range elo {
		must(l.Enter(strconv.Itoa(i)))
		elo[i], keenness[i] = s.spread*r.NormFloat64(), math.Exp(s.skew*r.NormFloat64())
	}
	pick := distuv.NewCategorical(keenness, r)
	for k := range s.matches {
		i, j := k%s.agents, (k+1)%s.agents // a ring links them all
		for first := k >= s.agents; first || i == j; first = false {
			i, j = int(pick.Rand()), int(pick.Rand())
		}
		p, result := 1/(1+math.Pow(10, (elo[j]-elo[i])/400)), 0.0
		if u, half := r.Float64(), s.ties*min(p, 1-p); u < p-half {
			result = 1
		} else if u < p+half {
			result = 0.5
		}
		must(0, l.AddByNumber(i, j, result, 1))
	}
	mean := stat.Mean(elo, nil)
	for i := range elo {
		elo[i] += counts.MeanElo - mean
	}
	return l, elo
}

func TestIntervalsHoldTheTrueElo(t *testing.T) {
	for _, c := range []struct {
		season
		resamples int
	}{
		{season{agents: 12, matches: 3000, spread: 150}, 200},
		{season{agents: 12, matches: 3000, spread: 150}, 10},
		{season{agents: 12, matches: 1000, spread: 100, ties: 0.6}, 200},
		{season{agents: 4, matches: 60, spread: 100}, 200},
		{season{agents: 30, matches: 1500, spread: 150, skew: 1}, 200},
		{season{agents: 20, matches: 1000, spread: 400}, 200},
		{season{agents: 60, matches: 600, spread: 200}, 200},
		{season{agents: 40, matches: 200, spread: 150}, 200},
		{season{agents: 40, matches: 120, spread: 150}, 200},
	} {
		r, held, all := rand.New(rand.NewPCG(1, uint64(c.matches))), 0.0, 0.0
		for seed := 0; all < 1000; seed++ {
			l, truth := c.play(r)
			table := tableOf(l, counts.Options{Resamples: &c.resamples, Seed: seed})
			for i, in := range must(table.Resample(t.Context(), nil)).Elo {
				if all++; in[0] <= truth[i] && truth[i] <= in[1] {
					held++
				}
			}
		}
		if t.Logf("%+v: %.3f", c, held/all); held < 0.9*all || held > 0.99*all {
			t.Errorf("%+v: %v of %v intervals hold the true Elo", c, held, all)
		}
	}
}

// Zermelo's iteration is the slow and obvious way to the same maximum.
func TestEloHasTheGreatestLikelihood(t *testing.T) {
	l, _ := season{agents: 15, matches: 900, spread: 150, skew: 0.5, ties: 0.2}.play(rand.New(rand.NewPCG(2, 3)))
	read := must(l.Table(nil))
	rates, _ := read.Game.Matrix()
	odds := slices.Repeat([]float64{1}, 15)
	for range 5000 {
		for i := range odds {
			var wins, exposure float64
			for j := range odds {
				wins, exposure = wins+read.Matches.At(i, j)*rates.At(i, j), exposure+read.Matches.At(i, j)/(odds[i]+odds[j])
			}
			odds[i] = wins / exposure
		}
	}
	for i, elo := range tableOf(l, counts.Options{}).Elo() {
		if want := counts.MeanElo + 400*math.Log10(odds[i]/stat.GeometricMean(odds, nil)); !(math.Abs(elo-want) < 1e-6) {
			t.Errorf("agent %d has %v, want %v", i, elo, want)
		}
	}
}

func TestSweepsAreFiniteAndUncertain(t *testing.T) {
	// Half a win for each side makes 1–0 odds of 3 to 1. The posterior is Beta(3/2, 1/2), above ½ with the chance ½ + 1/π.
	table := tableOf(new(matchlog.Log), counts.Options{Resamples: new(20_000)}, line{"a", "b", 1, 1})
	elo, r := table.Elo(), must(table.Resample(t.Context(), table.Equilibrium))
	low := distuv.Beta{Alpha: 1.5, Beta: 0.5}.Quantile(0.025)
	if math.Abs(elo[0]-elo[1]-400*math.Log10(3)) > 1e-6 || math.Abs(r.Played.Row[0]-0.5-1/math.Pi) > 0.01 ||
		math.Abs(r.Elo[0][0]-counts.MeanElo-200*math.Log10(low/(1-low))) > 10 {
		t.Errorf("got %v and %+v", elo, r)
	}
	// No agent is unbeaten, but one pair of them is against the other.
	elo = tableOf(new(matchlog.Log), counts.Options{}, line{"a", "b", 50, 100}, line{"c", "d", 50, 100}, line{"b", "c", 4, 4}).Elo()
	if math.Abs(elo[0]-elo[3]-400*math.Log10(9)) > 1e-6 {
		t.Errorf("got %v", elo)
	}
}

func TestWhoIsProvisional(t *testing.T) {
	few := []line{{"a", "b", 1, 2}, {"b", "c", 1, 2}, {"c", "d", 1, 1}}
	for _, c := range []struct {
		lines    []line
		minGames *int
		want     []int
	}{
		{luckyWin, nil, []int{0, 1, 2}},
		{luckyWin, new(0), []int{0, 1, 2, 3}},
		{luckyWin, new(2001), []int{0}},
		{append(luckyWin[:3:3], line{"Brew", "Aggro", 20, 30}), nil, []int{0, 1, 2, 3}},
		{few, nil, []int{0, 1, 2, 3}},
	} {
		table := tableOf(new(matchlog.Log), counts.Options{MinGames: c.minGames}, c.lines...)
		if !slices.Equal(table.Row.Established(), c.want) || !slices.Equal(table.Column.Established(), c.want) {
			t.Errorf("%v: got %+v, want %v", c.lines, table.Row, c.want)
		}
	}
}

func TestPayoffsAreResampledByTheirSpread(t *testing.T) {
	played := func(spread float64) float64 {
		table := tableOf(&matchlog.Log{Payoffs: true}, counts.Options{}, line{"a", "b", 50 * (1 + spread), 50}, line{"b", "a", -50 * (1 - spread), 50})
		if table.Elo() != nil {
			t.Error("payoffs have Elo")
		}
		return must(table.Resample(t.Context(), table.Equilibrium)).Played.Row[0]
	}
	if steady, wild := played(0.1), played(10); steady != 1 || math.Abs(wild-0.84) > 0.04 { // a lead of one standard error
		t.Errorf("the leader is played in %v and %v of the resamples", steady, wild)
	}
}

func TestColumnsInAnotherOrderAndPercentages(t *testing.T) {
	g := games.FromMatrix(mat.NewDense(2, 2, []float64{75, 50, 50, 25}))
	table := must(counts.New(g, counts.Sample{Matches: mat.NewDense(2, 2, []float64{400, 0, 0, 400}), Mirror: []int{1, 0}}, counts.Options{}))
	elo, r := table.Elo(), must(table.Resample(t.Context(), table.Equilibrium))
	if math.Abs(elo[0]-elo[1]-400*math.Log10(3)) > 1e-6 || r.Played.Row[0] != 1 || r.Played.Column[1] != 1 {
		t.Errorf("got %v and %+v", elo, r)
	}
}

// Two cycles that are even with each other can be mixed in any way, and a vertex plays only one of them.
func TestTiedAgentsAreAllPlayed(t *testing.T) {
	const n = 6
	rates, matches := mat.NewDense(n, n, slices.Repeat([]float64{0.5}, n*n)), mat.NewDense(n, n, nil)
	for i := range n {
		j := i/3*3 + (i+1)%3
		rates.Set(i, j, 0.8)
		rates.Set(j, i, 0.2)
		matches.Set(i, j, 500)
		matches.Set(j, i, 500)
	}
	table := must(counts.New(games.FromMatrix(rates), counts.Sample{Matches: matches, Mirror: []int{0, 1, 2, 3, 4, 5}}, counts.Options{}))
	if played := must(table.Resample(t.Context(), table.Equilibrium)).Played; slices.Min(slices.Concat(played.Row, played.Column)) != 1 {
		t.Errorf("got %v, want every agent in every resample", played)
	}
}

func TestOnlyTheSeedMatters(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	l, _ := season{agents: 25, matches: 500, spread: 100, skew: 1}.play(rand.New(rand.NewPCG(4, 5)))
	resample := func(threads, seed int) *counts.Resamples {
		runtime.GOMAXPROCS(threads)
		table := tableOf(l, counts.Options{Resamples: new(100), Seed: seed})
		return must(table.Resample(t.Context(), table.Equilibrium))
	}
	if first := resample(1, 7); !reflect.DeepEqual(first, resample(5, 7)) || reflect.DeepEqual(first, resample(1, 8)) {
		t.Error("the resamples depend on the threads, or not on the seed")
	}
}

func TestRefusals(t *testing.T) {
	g, ones := games.FromMatrix(mat.NewDense(2, 2, nil)), mat.NewDense(2, 2, []float64{1, 1, 1, 1})
	for k, s := range []counts.Sample{{}, {Matches: mat.NewDense(1, 2, nil)}, {Matches: ones, Mirror: []int{1, 1}}, {Matches: mat.NewDense(2, 2, []float64{1, -1, 1, 1})}} {
		if _, err := counts.New(g, s, counts.Options{}); err == nil {
			t.Errorf("sample %d was taken", k)
		}
	}
	if _, err := counts.New(g, counts.Sample{Matches: ones}, counts.Options{MinGames: new(3)}); err == nil {
		t.Error("nobody is left, and there is no error")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := tableOf(new(matchlog.Log), counts.Options{}, luckyWin...).Resample(ctx, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after the context ended", err)
	}
}

func BenchmarkResample(b *testing.B) {
	for _, s := range []season{{agents: 20, matches: 5000}, {agents: 100, matches: 1e6}, {agents: 100, matches: 1000}, {agents: 400, matches: 20_000}} {
		s.spread = 100
		l, _ := s.play(rand.New(rand.NewPCG(6, 7)))
		table := tableOf(l, counts.Options{})
		for name, choose := range map[string]counts.Chooser{"elo": nil, "played": table.Equilibrium} {
			b.Run(fmt.Sprint(s.agents, "/", s.matches, "/", name), func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(float64(must(table.Resample(b.Context(), choose)).Count), "resamples")
				}
			})
		}
	}
}
