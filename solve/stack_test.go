package solve_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/gametest"
	"github.com/saddle/saddle/solve"
)

func ExampleStack() {
	stack := games.Stack{Count: 2, Rows: 2, Columns: 2, Payoffs: []float64{
		4, 1, 1, 2,
		3, 2, 1, 0,
	}}
	results, err := solve.Stack(context.Background(), stack, solve.Options{})
	if err != nil {
		panic(err)
	}
	for _, r := range results {
		fmt.Printf("%s %.2f %.2f\n", r.Status, r.Value, r.Row)
	}
	// Output:
	// solved 1.75 [0.25 0.75]
	// solved 2.00 [1.00 0.00]
}

func randomStack(count, m, n int) games.Stack {
	return games.Stack{Count: count, Rows: m, Columns: n, Payoffs: gametest.Vector(rand.New(rand.NewPCG(1, 2)), count*m*n, 1)}
}

// No result may depend on what its core solved before, so every other game has ties and many equilibria.
func TestStackGivesEachGameItsOwnResult(t *testing.T) {
	for _, shape := range [][3]int{{0, 2, 2}, {1, 1, 1}, {700, 3, 3}, {200, 4, 9}, {20, 40, 30}, {4, 150, 150}} {
		stack := randomStack(shape[0], shape[1], shape[2])
		stack.Minimize = shape[1] == 4
		for k := 0; k < stack.Count; k += 2 {
			for i, v := range stack.At(k) {
				stack.At(k)[i] = math.Round(v)
			}
		}
		results := must(solve.Stack(t.Context(), stack, solve.Options{}))
		if len(results) != stack.Count {
			t.Fatalf("%v: %d results", shape, len(results))
		}
		for k, got := range results {
			g := games.New(games.NewDense(stack.Rows, stack.Columns, stack.At(k)))
			g.Minimize = stack.Minimize
			if want := must(must(solve.New(g, solve.Options{})).Solve(t.Context())); got.Status != solve.Solved || !reflect.DeepEqual(got, *want) {
				t.Fatalf("%v, game %d: got %+v, and alone %+v", shape, k, got, *want)
			}
		}
	}
}

func TestStackThatIsStoppedKeepsTrueBounds(t *testing.T) {
	stack := randomStack(50, 20, 20)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	solved := must(solve.Stack(t.Context(), stack, solve.Options{}))
	for k, r := range must(solve.Stack(ctx, stack, solve.Options{})) {
		if r.Status != solve.Interrupted || !(r.Lower <= solved[k].Value && solved[k].Value <= r.Upper) {
			t.Fatalf("game %d has the value %v, and got %+v", k, solved[k].Value, r)
		}
	}
}

func TestStackNamesItsFirstFault(t *testing.T) {
	faulty := randomStack(1000, 3, 3)
	for k := 225; k < faulty.Count; k++ {
		faulty.At(k)[5] = math.NaN()
	}
	for want, stack := range map[string]games.Stack{
		"game 226: row 2, column 3": faulty,
		"do not make 2 games":       {Count: 2, Rows: 2, Columns: 2, Payoffs: make([]float64, 4)},
		"needs a strategy":          {Count: 2, Columns: 2},
	} {
		if _, err := solve.Stack(t.Context(), stack, solve.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheGamesOfAStackShareTheirPlayers(t *testing.T) {
	capped := must(games.Constrain(t.Context(), games.Simplex(12), games.NewConstraint("cap", append(make([]float64, 10), 1, 1), 0.3, 0.4)))
	for _, row := range []games.Player{{Set: games.Simplex(12), Costs: []games.Cost{games.Entropy(0.5)}}, {Set: capped}} {
		stack := randomStack(40, 12, 9)
		stack.Row = row
		for k, got := range must(solve.Stack(t.Context(), stack, solve.Options{})) {
			g := games.New(games.NewDense(12, 9, stack.At(k)))
			g.Row = row
			if want := must(must(solve.New(g, solve.Options{})).Solve(t.Context())); got.Status != solve.Solved || !reflect.DeepEqual(got, *want) {
				t.Fatalf("game %d: got %+v, and alone %+v", k, got, *want)
			}
		}
	}
}

func BenchmarkStack(b *testing.B) {
	for _, n := range []int{3, 10, 30} {
		stack := randomStack(100_000/(n*n), n, n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				must(solve.Stack(b.Context(), stack, solve.Options{}))
			}
			b.ReportMetric(float64(b.N*stack.Count)/b.Elapsed().Seconds(), "solves/s")
		})
	}
}

func TestAPureStrategyHasAWeightOfExactly1(t *testing.T) {
	for k, r := range must(solve.Stack(t.Context(), randomStack(500, 2, 2), solve.Options{})) {
		for _, x := range [][]float64{r.Row, r.Column} {
			if x[0]*x[1] == 0 && x[0]+x[1] != 1 {
				t.Fatalf("game %d: got %v", k+1, x)
			}
		}
	}
}
