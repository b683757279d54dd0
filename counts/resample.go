package counts

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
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

// Resample draws games that the counts could have come from, and sees what choose plays in each.
// With a nil Chooser it finds only the intervals of Elo. The same seed gives the same result on any number of threads.
//
// It returns nil if the options ask for none, or if nothing tells how results vary: they are
// not win rates, and have no Variances. If the context ends first, it returns the context's error.
func (t *Table) Resample(ctx context.Context, choose Chooser) (*Resamples, error) {
	m := len(t.Row.Games)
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
	var strengths *mat.Dense // a column a resample
	if t.win > 0 && t.sample.Mirror != nil && count > 1 {
		strengths = mat.NewDense(m, count, nil)
	}
	played, err := t.newPosterior().drawAll(ctx, count, choose, strengths)
	if err != nil {
		return nil, err
	}
	r := &Resamples{Count: count, Played: played}
	if strengths != nil {
		r.Elo = t.eloIntervals(strengths)
	}
	return r, nil
}

// drawAll draws that many resamples on all cores, and returns the share in which choose plays each strategy.
// It sets a column of strengths for each, unless that is nil.
func (p *posterior) drawAll(ctx context.Context, count int, choose Chooser, strengths *mat.Dense) (games.Profile, error) {
	played := games.Profile{Row: make([]float64, len(p.Row.Games)), Column: make([]float64, len(p.Column.Games))}
	var tallying sync.Mutex
	var next atomic.Int64
	workers, going := errgroup.WithContext(ctx)
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() error {
			d := p.newDraw()
			for ctx.Err() == nil && going.Err() == nil {
				k := int(next.Add(1)) - 1
				if k >= count {
					break
				}
				d.seed(p.opts.Seed, k)
				if strengths != nil || p.estimates {
					d.drawStrengths()
				}
				if strengths != nil {
					strengths.SetCol(k, d.strengths)
				}
				if choose == nil {
					continue
				}
				chosen, err := choose(ctx, d.drawGame())
				if err != nil {
					return err
				}
				tallying.Lock()
				tally(played.Row, chosen.Row)
				tally(played.Column, chosen.Column)
				tallying.Unlock()
			}
			return ctx.Err()
		})
	}
	err := workers.Wait()
	for _, times := range [...][]float64{played.Row, played.Column} {
		for i := range times {
			times[i] /= float64(count)
		}
	}
	return played, err
}

// unplayed is the most weight that counts as none.
const unplayed = 1e-9

func tally(played, weights []float64) {
	for i, weight := range weights {
		if weight > unplayed {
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
