package compare

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/dynamics"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve"
)

// play plays a run and fills it in.
func (c *Comparison) play(ctx context.Context, r *Run) error {
	r.Status, r.Checkpoints, r.Slope = done, []Checkpoint{}, report.Optional(math.NaN())
	if r.plan != nil {
		c.learn(ctx, r)
	} else if err := c.solve(ctx, r); err != nil {
		return err
	}
	r.Step, r.Last, r.Average = r.final().Step, c.written(r.last), c.written(r.average)
	if slope, ok := dynamics.Slope(r.decades); ok && r.SolvedRound == 0 && r.Status != diverged {
		r.Slope = report.Optional(slope)
		r.lastSlope, _ = dynamics.Slope(r.decades[len(r.decades)-2:])
	}
	if c.Show == Last {
		r.Curve = r.samples
	}
	return nil
}

// learn plays a textbook method.
func (c *Comparison) learn(ctx context.Context, r *Run) {
	const roundsPerReport = 16
	total := c.opts.Rounds
	watch := func(play *dynamics.Run) {
		if play.Round()%roundsPerReport == 0 {
			r.round.Store(int64(play.Round()))
		}
		if r.Path != nil {
			r.Path.add(play.Round(), play.Last())
		}
	}
	// Where the step depends on the number of rounds, each earlier point is a run of its own.
	afresh := r.plan.NeedsHorizon() && c.opts.Every == 0 && c.Show != Last
	if afresh {
		for _, round := range c.fewRounds {
			if round == total || !c.opts.Plot && !c.isDecade(round) || ctx.Err() != nil {
				continue
			}
			if play := r.plan.Run(round); play.PlayTo(ctx, round, watch) {
				c.record(ctx, r, r.plan, r.plan.Checkpoint(play), play.Last(), play.Average)
			}
		}
	}
	plan := r.plan.For(total)
	play := plan.Run(total)
	for round := range c.stops {
		if round > 1 && ctx.Err() != nil || !play.PlayTo(ctx, round, watch) {
			r.Status = stopped
			if play.Diverged() {
				r.Status, r.DivergedRound = diverged, play.Round()+1
			}
			return
		}
		at := plan.Checkpoint(play)
		c.sample(r, at, play.Last())
		if !afresh || round == total || len(r.Checkpoints) == 0 {
			c.record(ctx, r, plan, at, play.Last(), play.Average)
		}
	}
}

// solve plays the default solver, until it is done. Its last round and its average are both its best profile so far.
func (c *Comparison) solve(ctx context.Context, r *Run) error {
	var latest solve.Progress
	state := func(round int, gap float64) dynamics.Checkpoint {
		none := math.Inf(1)
		return dynamics.Checkpoint{Round: round, GapAverage: gap, GapLast: gap, RegretRow: none, RegretColumn: none, Bound: none}
	}
	result, err := solve.Game(ctx, c.Game, solve.Options{Rounds: c.opts.Rounds, Start: c.opts.Start, Progress: func(p solve.Progress) {
		r.round.Store(int64(p.Round))
		for round := latest.Round; 0 < round && round < p.Round; round++ {
			at := state(round, latest.Gap)
			c.sample(r, at, games.Profile{})
			c.record(ctx, r, nil, at, games.Profile{}, nil)
		}
		latest = p
	}})
	if err != nil {
		return err
	}
	end := state(max(1, result.Rounds), result.Residual)
	switch result.Status {
	case solve.Solved:
		r.SolvedRound = end.Round
	case solve.RoundLimit:
	case solve.Interrupted, solve.TimeLimit:
		r.Status = stopped
	default:
		r.ending = fmt.Sprintf("%s ended in round %d (%s)", r.Name, end.Round, result.Status)
	}
	at := c.checkpoint(end, result.Profile)
	r.decades, r.Curve, r.samples = append(r.decades, end), append(r.Curve, at), append(r.samples, at)
	c.keep(r, at, result.Profile, result.Profile)
	return nil
}

// sample notes a round if it is one of those that follow the last round's gap.
func (c *Comparison) sample(r *Run, state dynamics.Checkpoint, last games.Profile) {
	if has(c.sampleRounds, state.Round) {
		r.samples = append(r.samples, c.checkpoint(state, last))
	}
}

// record notes a round wherever it is wanted: for the slope, the picture or the table.
func (c *Comparison) record(ctx context.Context, r *Run, plan *dynamics.Plan, state dynamics.Checkpoint, last games.Profile, average func() games.Profile) {
	at := c.checkpoint(state, last)
	if c.isDecade(at.Round) {
		r.decades = append(r.decades, state)
	}
	if has(c.curveRounds, at.Round) {
		r.Curve = append(r.Curve, at)
	}
	if !c.isCheckpoint(at.Round) {
		return
	}
	if c.opts.Audit && r.Method.Auditable() && c.isDecade(at.Round) { // an audit plays from round 1
		if row, column, err := plan.Audit(ctx, at.Round); err == nil {
			at.Audit = &Audit{sides(row), sides(column)}
		} else { // this far was played before, so the context has ended
			r.Status = stopped
		}
	}
	var mean games.Profile
	if average != nil {
		mean = average()
	}
	c.keep(r, at, last, mean)
}

// keep makes at the run's latest checkpoint. In a stream, the one before is then sent on and forgotten.
func (c *Comparison) keep(r *Run, at Checkpoint, last, average games.Profile) {
	if c.opts.Strategies && last.Row != nil {
		at.Last, at.Average = new(c.written(last)), new(c.written(average))
	}
	r.last.Set(last)
	r.average.Set(average)
	if r.stream != nil && len(r.Checkpoints) > 0 {
		r.stream <- r.Checkpoints[0]
		r.Checkpoints = r.Checkpoints[:0]
	}
	r.Checkpoints = append(r.Checkpoints, at)
}

func (c *Comparison) checkpoint(s dynamics.Checkpoint, last games.Profile) Checkpoint {
	distance := math.NaN()
	if e := c.equilibrium; e != nil && last.Row != nil {
		distance = math.Hypot(floats.Distance(last.Row, e.Row, 2), floats.Distance(last.Column, e.Column, 2))
	}
	return Checkpoint{
		Round: s.Round, GapAverage: report.Float(s.GapAverage), GapLast: report.Float(s.GapLast), Distance: report.Optional(distance), Step: s.Step,
		Bound: report.Optional(s.Bound), RegretRow: report.Optional(s.RegretRow), RegretColumn: report.Optional(s.RegretColumn),
	}
}

// written returns a copy of p, as people give strategies.
func (c *Comparison) written(p games.Profile) Profile {
	own := func(set games.Set, x []float64) []float64 {
		x = slices.Clone(x)
		if tree, ok := set.(*games.Treeplex); ok && len(x) > 0 {
			tree.Behavior(x, x)
			return x[1:]
		}
		return x
	}
	return Profile{own(c.Game.Row.Set, p.Row), own(c.Game.Column.Set, p.Column)}
}
