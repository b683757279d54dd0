package counts

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve"
)

// Resamples say how much of an answer is chance.
type Resamples struct {
	Count int
	// Played has the share of them in which each strategy has weight.
	Played games.Profile
	// Elo has a 95% interval for each rating of Table.Elo, given two resamples or more. The established
	// agents' mean is held fixed, so that the doubt about a provisional one widens only its own.
	// That of an agent with no games is infinite.
	Elo [][2]float64
}

// A Chooser returns the weights of all the strategies in a resample of the game, which it may change.
// It is called from several goroutines at once.
type Chooser func(ctx context.Context, resample *games.Game) (games.Profile, error)

// Equilibrium is the Chooser that solves the game of the established strategies.
func (t *Table) Equilibrium(ctx context.Context, g *games.Game) (games.Profile, error) {
	return Solve(ctx, g, t.Row.Established(), t.Column.Established())
}

// Solve returns an equilibrium of a Subgame, as a profile of g.
func Solve(ctx context.Context, g *games.Game, rows, columns []int) (games.Profile, error) {
	return SolvePart(ctx, g, Subgame(g, rows, columns), rows, columns)
}

// SolvePart is Solve for a Subgame that has since been given constraints.
func SolvePart(ctx context.Context, g, part *games.Game, rows, columns []int) (games.Profile, error) {
	p := games.Profile{Row: make([]float64, g.Row.Set.Dim()), Column: make([]float64, g.Column.Set.Dim())}
	r, err := solve.Game(ctx, part, solve.Options{})
	if err != nil {
		return p, err
	}
	for k, i := range rows {
		p.Row[i] = r.Row[k]
	}
	for k, j := range columns {
		p.Column[j] = r.Column[k]
	}
	return p, ctx.Err()
}

// Resample draws games that the counts could have come from, and sees what choose plays in each.
// With a nil Chooser it finds only the intervals of Elo. The same seed gives the same result on any number of threads.
//
// It returns nil if the options ask for none, or if nothing tells how results vary: they are
// not win rates, and have no Variances. If the context ends first, it returns the context's error.
func (t *Table) Resample(ctx context.Context, choose Chooser) (*Resamples, error) {
	m, n := len(t.Row.Games), len(t.Column.Games)
	count := t.affordable()
	if t.opts.Resamples != nil {
		count = *t.opts.Resamples
	}
	if most := min(1_000_000, 1<<27/m); count < 0 || count > most {
		return nil, fmt.Errorf("this table can have from 0 to %d resamples, not %d", most, count)
	}
	if count == 0 || len(t.results.Pairs) == 0 || t.win == 0 && t.sample.Variances == nil {
		return nil, nil
	}
	source := t.newPosterior()
	var strengths *mat.Dense // a column a resample
	if t.win > 0 && t.sample.Mirror != nil && count > 1 {
		strengths = mat.NewDense(m, count, nil)
	}
	played := make([][]float64, min(count, runtime.GOMAXPROCS(0))) // by each worker: the rows and then the columns
	var next atomic.Int64
	workers, going := errgroup.WithContext(ctx)
	for w := range played {
		played[w] = make([]float64, m+n)
		workers.Go(func() error {
			d := source.newDraw()
			for k := int(next.Add(1)) - 1; k < count && ctx.Err() == nil && going.Err() == nil; k = int(next.Add(1)) - 1 {
				d.seed(t.opts.Seed, k)
				if strengths != nil || source.estimates {
					d.drawStrengths()
				}
				if strengths != nil {
					strengths.SetCol(k, d.strengths)
				}
				if choose != nil {
					p, err := choose(ctx, d.drawGame())
					if err != nil {
						return err
					}
					tally(played[w][:m], p.Row)
					tally(played[w][m:], p.Column)
				}
			}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	for _, more := range played[1:] {
		floats.Add(played[0], more)
	}
	for i := range played[0] {
		played[0][i] /= float64(count)
	}
	r := &Resamples{Count: count, Played: games.Profile{Row: played[0][:m:m], Column: played[0][m:]}}
	for i := 0; i < m && strengths != nil; i++ {
		ends := interval(strengths.RawRowView(i))
		if t.Row.Games[i] == 0 {
			ends = [2]float64{math.Inf(-1), math.Inf(1)}
		}
		a, b, fitted := t.points(ends[0]), t.points(ends[1]), t.points(source.fitted[i])
		r.Elo = append(r.Elo, [2]float64{min(a, b, fitted), max(a, b, fitted)})
	}
	return r, nil
}

func tally(played, weights []float64) {
	const noise = 1e-9
	for i, weight := range weights {
		if weight > noise {
			played[i]++
		}
	}
}

// affordable returns the resamples that take about half a second of one core, to two digits.
func (t *Table) affordable() int {
	const budget, fewest, most = 5e8, 10, 1000 // the work is in nanoseconds, roughly
	m, n, pairs := float64(len(t.Row.Games)), float64(len(t.Column.Games)), float64(len(t.results.Pairs))
	count := int(min(max(budget/(200*pairs+m*n*(40+min(m, n)/4)), fewest), most))
	step := int(math.Pow10(int(math.Log10(float64(count))) - 1))
	return count / step * step
}
