// Package compare plays several methods on one game and reports them side by side.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/dynamics"
	"github.com/saddle/saddle/equilibria"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
	"github.com/saddle/saddle/internal/prose"
	"github.com/saddle/saddle/solve"
)

// A Comparison is a set of runs on one game.
type Comparison struct {
	Measure string      `json:"measure"` // what the checkpoints' gaps hold
	Summary string      `json:"summary"`
	Notes   []string    `json:"notes,omitempty"` // what was changed or left out, for the user to know
	Runs    []*Run      `json:"runs"`
	Game    *games.Game `json:"-"`

	Show string `json:"-"` // as in the options

	opts Options
	schedule
	judge       *duality.Judge
	equilibrium *games.Profile      // the only one, if distances are wanted
	hasOptions  bool                // some method has options of its own
	latest      atomic.Pointer[Run] // the run that began last
}

// New checks the options against g and sets up the runs.
func New(ctx context.Context, g *games.Game, opts Options) (*Comparison, error) {
	judge, err := duality.NewJudge(g)
	if err != nil {
		return nil, err
	}
	c := &Comparison{Measure: strings.ReplaceAll(duality.ResidualName(g), " ", "_"), Game: g, Show: opts.Show, opts: opts, judge: judge}
	c.schedule = newSchedule(opts.Rounds, opts.Every, g.Row.Set.Dim()+g.Column.Set.Dim())
	if opts.Audit && g.HasCosts() {
		c.opts.Audit = false
		c.notef("nothing is audited: the theorem is about games without costs")
	}
	if opts.Start == nil && settled(judge, g.Center()) {
		if moved := dynamics.OffCenter(g); !settled(judge, moved) {
			c.opts.Start = &moved
			c.notef("the usual start is already an equilibrium, so play starts away from it; --start chooses where")
		}
	}
	if solve.LacksSaddlePoint(ctx, g) {
		c.notef("this problem has no saddle point: a player on an unbounded set can gain without limit, so no method can converge")
	}
	for _, method := range distinct(opts.Methods) {
		steps := []float64{0}
		if method.HasStep() && !method.Has("step") && len(opts.Steps) > 0 {
			steps = distinct(opts.Steps)
		}
		for _, step := range steps {
			c.add(method, step)
		}
	}
	if err := c.each(func(r *Run) (err error) {
		if r.Method != solve.Auto {
			r.plan, err = dynamics.NewPlan(ctx, g, r.settings)
		}
		return err
	}); err != nil {
		return nil, err
	}
	for _, r := range c.Runs {
		if r.plan != nil {
			c.notePlan(r)
		}
	}
	if opts.Show == Last {
		c.findEquilibrium(ctx)
	}
	return c, nil
}

// distinct returns the items without their repeats, in order.
func distinct[T comparable](items []T) []T {
	return indices.Pick(items, indices.Where(len(items), func(k int) bool { return slices.Index(items, items[k]) == k }))
}

// settled reports whether p is an equilibrium, as far as rounding can tell.
func settled(judge *duality.Judge, p games.Profile) bool {
	proof := judge.Certify(p)
	return proof.Residual <= proof.Rounding+kernel.Epsilon*math.Abs(proof.Value)
}

func (c *Comparison) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.Notes, note) {
		c.Notes = append(c.Notes, note)
	}
}

func (c *Comparison) add(method dynamics.Method, step float64) {
	r := &Run{Method: method.Name(), Name: string(method), settings: c.settings(method, step)}
	if len(c.opts.Steps) > 1 && step > 0 {
		r.Name += " " + report.Full(step)
	}
	if c.opts.Plot && hasPaths(c.Game) && method != solve.Auto {
		r.Path = &Path{}
	}
	if c.opts.Stream != nil {
		const ahead = 32 // checkpoints that a run may be ahead of the printer
		r.stream = make(chan Checkpoint, ahead)
	}
	c.Runs = append(c.Runs, r)
	c.hasOptions = c.hasOptions || method != r.Method
}

func (c *Comparison) notePlan(r *Run) {
	if r.plan.Mixed() {
		c.notef("the start has zeros, which an entropic player never leaves, so %g%% of the uniform start is mixed in", 100*dynamics.CenterShare)
	}
	if times, rounds := r.plan.Swept(); rounds > 0 {
		judged := "average"
		if r.settings.ByLast {
			judged = "last round"
		}
		c.notef("%s takes the best step of a sweep for its %s, in trials of %s: %s times the theory's",
			r.Name, judged, prose.Count(rounds, "round", "rounds"), report.Full(times))
	}
}

// findEquilibrium finds a matrix game's equilibrium if it has only one.
func (c *Comparison) findEquilibrium(ctx context.Context) {
	const largest = 1 << 20 // payoffs
	if _, isMatrix := c.Game.Matrix(); !isMatrix {
		return
	}
	if m, n := c.Game.Payoffs.Dims(); m > largest/n {
		c.notef("no distance to the equilibrium is shown in a game of more than %d payoffs", largest)
		return
	}
	all, err := equilibria.Of(ctx, c.Game, nil)
	if err == nil {
		c.equilibrium, err = all.Only(ctx)
	}
	if err != nil {
		c.notef("no distance to the equilibrium is shown: %v", err)
	} else if c.equilibrium == nil {
		c.notef("the game has many equilibria, so no distance is shown")
	}
}

// HasDistances reports whether the checkpoints have their distance to the equilibrium.
func (c *Comparison) HasDistances() bool { return c.equilibrium != nil }

// each does a job for every run, on all the cores.
func (c *Comparison) each(job func(*Run) error) error {
	const largeGame = 1 << 17 // dense payoffs whose products take every core on their own
	var group errgroup.Group
	a, dense := c.Game.Payoffs.(*games.Dense)
	switch {
	case c.opts.Stream != nil: // no limit, as the runs keep pace with each other
	case dense && a.Stored() >= largeGame:
		group.SetLimit(1)
	default:
		group.SetLimit(runtime.GOMAXPROCS(0))
	}
	failures := make([]error, len(c.Runs))
	for i, r := range c.Runs {
		group.Go(func() error {
			if caught := parallel.Catch(func() { failures[i] = job(r) }); caught != nil {
				failures[i] = caught
			}
			return nil
		})
	}
	return cmp.Or(group.Wait(), cmp.Or(failures...))
}

// Play plays every run. If ctx ends first, each keeps the checkpoints that it reached.
func (c *Comparison) Play(ctx context.Context) error {
	var printer errgroup.Group
	if c.opts.Stream != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithCancel(ctx)
		defer cancel()
		printer.Go(func() error { return c.stream(c.opts.Stream, cancel) })
	}
	err := c.each(func(r *Run) error {
		c.latest.Store(r)
		if r.stream != nil {
			defer close(r.stream)
		}
		return c.play(ctx, r)
	})
	if err = cmp.Or(printer.Wait(), err); err != nil {
		return err
	}
	for _, r := range c.Runs {
		if r.Status == done {
			const slack = 256 // short steps come to rest well above one rounding
			r.Floor = slack * c.judge.Certify(r.last).Rounding
			if r.plan != nil {
				r.LastRound = courseOf(r.samples, r.Floor)
			}
		}
	}
	c.Summary = c.verdict()
	return nil
}

// Progress describes how far Play has got. It may be called from any goroutine.
func (c *Comparison) Progress() string {
	r := cmp.Or(c.latest.Load(), c.Runs[0])
	return fmt.Sprintf("%s, round %d of %d", r.Name, r.round.Load(), c.opts.Rounds)
}

// Complete reports whether every run went on to its end.
func (c *Comparison) Complete() bool {
	return !slices.ContainsFunc(c.Runs, func(r *Run) bool { return r.Status == stopped })
}
