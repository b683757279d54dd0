package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
)

// Stack solves every game of a stack, on all cores. Each gets the result that [Game]
// would give it, with its own status and bounds, also if ctx ends before its turn.
// An error is that of the first game that cannot be used.
func Stack(ctx context.Context, stack games.Stack, opts Options) ([]Result, error) {
	if opts.Progress != nil {
		return nil, errors.New("the games of a stack are solved side by side, and report no progress")
	}
	if err := cmp.Or(opts.validate(), stack.Validate()); err != nil {
		return nil, err
	}
	const payoffsABatch = 1 << 10
	weights := stack.Count * (stack.Rows + stack.Columns)
	j := &stackJob{
		stack: stack, opts: opts, batch: max(1, payoffsABatch/(stack.Rows*stack.Columns)),
		results: kernel.Make[Result](stack.Count, stack.Count), weights: kernel.Make[float64](weights, weights),
	}
	cores := min(runtime.GOMAXPROCS(0), (stack.Count+j.batch-1)/j.batch)
	faults, panics := make([]*stackFault, cores), make([]*parallel.Panic, cores)
	var all sync.WaitGroup
	for core := range cores {
		all.Go(func() { panics[core] = parallel.Catch(func() { faults[core] = j.work(ctx) }) })
	}
	all.Wait()
	if p := cmp.Or(panics...); p != nil {
		panic(p) // on the caller's goroutine, which may be watching a mapped file
	}

	var first *stackFault
	for _, f := range faults {
		if f != nil && (first == nil || f.game < first.game) {
			first = f
		}
	}
	if first != nil {
		return nil, fmt.Errorf("game %d: %w", first.game+1, first.err)
	}
	return j.results, nil
}

// A stackJob hands out the games of a stack in order, a batch at a time.
type stackJob struct {
	stack   games.Stack
	opts    Options
	batch   int
	next    atomic.Int64 // the first game that no core has taken
	results []Result
	weights []float64 // the memory of their strategies
}

type stackFault struct {
	game int
	err  error
}

// work solves batches on one Solver until none is left.
func (j *stackJob) work(ctx context.Context) *stackFault {
	m, n, count := j.stack.Rows, j.stack.Columns, j.stack.Count
	s, payoffs := new(Solver), games.NewDense(m, n, j.stack.At(0))
	g := &games.Game{Payoffs: payoffs, Row: j.stack.Row, Column: j.stack.Column, Minimize: j.stack.Minimize}
	if g.Row.Set == nil {
		g.Row.Set = games.Simplex(m)
	}
	if g.Column.Set == nil {
		g.Column.Set = games.Simplex(n)
	}
	for {
		end := int(j.next.Add(int64(j.batch)))
		if end-j.batch >= count {
			return nil
		}
		for k := end - j.batch; k < min(end, count); k++ {
			payoffs.Share(m, n, n, j.stack.At(k))
			var r *Result
			err := s.init(g, j.opts)
			if err == nil {
				r, err = s.Solve(ctx)
			}
			if err != nil {
				j.next.Store(int64(count))
				return &stackFault{k, err}
			}
			own := j.weights[k*(m+n):]
			j.results[k] = *r
			j.results[k].Profile = games.Profile{Row: append(own[:0:m], r.Row...), Column: append(own[m:m:m+n], r.Column...)}
		}
	}
}
