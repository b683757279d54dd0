package request

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/equilibria"
	"github.com/saddle/saddle/explain"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/strategyfile"
	"github.com/saddle/saddle/internal/prose"
	"github.com/saddle/saddle/solve"
)

// arena returns the game to solve, if the options suit it.
func (o *Solve) arena(j *job) (*arena, error) {
	tableOnly := o.refinements()
	if o.hasField() {
		tableOnly = append(tableOnly, "--against")
	}
	if _, mixes := withoutTerms(j.file.Game).Matrix(); j.Plot && !mixes {
		return nil, Usage.Errorf("--plot draws only a payoff table whose players both mix; for this game, try 'saddle compare --plot'")
	} else if tableOnly != nil && !mixes {
		return nil, Usage.Errorf("%s is only for a payoff table whose players both mix, not for a game tree, other sets or costs", tableOnly[0])
	} else if _, isPlain := j.file.Game.Matrix(); tableOnly != nil && !isPlain {
		return nil, Usage.Errorf("%s cannot go with constraints or entropy; leave out one or the other", tableOnly[0])
	}
	a, err := j.arena(o.Options)
	if err == nil {
		err = j.checkLinked(a.rows)
	}
	switch {
	case err != nil:
		return nil, err
	case o.Lock != (strategyfile.Source{}):
		return a, a.lock(j, o.Lock)
	case o.hasField():
		return a, a.face(j, o.Against, *cmp.Or(o.Trust, new(1.0)))
	case o.Explain:
		if err := explain.Check(a.game); err != nil {
			return nil, j.blame(err)
		}
	}
	return a, nil
}

func (o *Solve) run(ctx context.Context, j *job) (report.Document, error) {
	if j.file.Stack != nil {
		return o.runStack(ctx, j)
	}
	a, err := o.arena(j)
	if err != nil {
		return nil, err
	}
	start, err := a.start(j, o.Start)
	if err != nil {
		return nil, err
	}
	s := &answer.Solution{Game: a.game, Title: j.title(), Input: j.file.Summary(), Method: cmp.Or(o.Method, solve.Auto)}
	s.Cells = answer.Cells{Matches: j.file.Matches, Estimated: j.file.Estimated}

	ctx, cancel := j.search(ctx)
	defer cancel()
	began := time.Now()
	result, err := o.solve(ctx, j, s, start)
	if err != nil {
		return nil, j.blame(err)
	}
	var ranges *equilibria.Ranges
	solved := result.Status == solve.Solved || result.Status == solve.RoundingLimit
	if o.refinements() != nil && solved {
		stop := j.Progress(func() string { return "solved; working on " + prose.All(o.refinements()) })
		ranges, err = o.refine(ctx, a, s, result)
		stop()
	}
	s.Seconds.Read, s.Seconds.Solve = j.readTime.Seconds(), time.Since(began).Seconds()
	a.setResult(s, result, ranges)
	if ranges != nil {
		s.Within = o.Within
	}
	if err != nil {
		err = unfinished(s, prose.All(o.refinements()), err)
	}
	if a.table != nil {
		failed := o.resample(ctx, j, a, s, solved && err == nil)
		if failed != nil && ctx.Err() == nil {
			return nil, j.blame(failed)
		} else if failed != nil {
			err = unfinished(s, "resampling", failed)
		}
	}
	return s, cmp.Or(err, shortOfAccuracy(s, result, o.Tol > 0))
}

// resample gives s its counts of games and, if it is an answer worth that, their resamples.
func (o *Solve) resample(ctx context.Context, j *job, a *arena, s *answer.Solution, solved bool) (err error) {
	var resamples *counts.Resamples
	if len(a.whole.Row.Costs)+len(a.whole.Column.Costs) > 0 {
		j.Note("entropy gives every strategy weight whatever the results, so the games are not resampled")
	} else if solved {
		stop := j.Progress(func() string { return "solved; resampling the games" })
		resamples, err = a.table.Resample(ctx, a.choose)
		stop()
		if resamples == nil && err == nil && (o.Resamples == nil || *o.Resamples > 0) && j.file.Log == nil {
			j.Note("the payoffs are not win rates from 0 to 1, and nothing tells how one game varies, so they are not resampled")
		}
	}
	s.SetCounts(a.table, resamples, o.Seed)
	return err
}

// solve runs the solver, shows its progress, and gives s any gaps: at rounds 1, 10, 100, … and the proven one at the end.
func (o *Solve) solve(ctx context.Context, j *job, s *answer.Solution, start *games.Profile) (*solve.Result, error) {
	var mu sync.Mutex
	var latest solve.Progress
	defer j.Progress(func() string {
		mu.Lock()
		defer mu.Unlock()
		if latest.Round == 0 {
			return "starting"
		}
		return fmt.Sprintf("round %d, %s about %.1e", latest.Round, duality.ResidualName(s.Game), latest.Gap)
	})()
	method := o.Method
	if _, isTree := s.Game.Tree(); isTree && method != "" && method.HasStep() && !method.Has("step") {
		j.Note(fmt.Sprintf("%s takes the best step of a sweep; %[1]s:step=theory takes the theory's", method))
		method += ":step=best"
	}
	due := 1
	result, err := solve.Game(ctx, s.Game, solve.Options{Tol: o.Tol, Rounds: o.Rounds, Method: method, Start: start, Progress: func(p solve.Progress) {
		if o.Gaps && latest.Round >= due {
			s.AddGap(latest)
			due *= 10
		}
		mu.Lock()
		latest = p
		mu.Unlock()
	}})
	if err == nil && o.Gaps {
		s.AddGap(solve.Progress{Round: result.Rounds, Gap: result.Residual, GapAverage: latest.GapAverage, GapLast: latest.GapLast})
	}
	return result, err
}

// unfinished says what an answer lacks because some work on it failed.
func unfinished(s *answer.Solution, work string, err error) error {
	cause := err.Error()
	if errors.Is(err, context.DeadlineExceeded) {
		s.Status, cause = solve.TimeLimit, string(solve.TimeLimit)
	} else if errors.Is(err, context.Canceled) {
		s.Status, cause = solve.Interrupted, string(solve.Interrupted)
	}
	return Inaccurate.Errorf("%s did not finish (%s); the answer above is an equilibrium with its true bounds", work, cause)
}

// shortOfAccuracy returns nil if r is solved, and otherwise why it is not. asked says that a tolerance was.
func shortOfAccuracy(s *answer.Solution, r *solve.Result, asked bool) error {
	if r.Status == solve.Solved {
		return nil
	}
	reached := fmt.Sprintf("a %s of %s", duality.ResidualName(s.Game), report.Gap(r.Residual))
	switch r.Status {
	case solve.NoSaddlePoint:
		return Inaccurate.Errorf("there is no saddle point: a player on an unbounded set has a direction that gains without limit against every reply, up to the rounding of the payoffs")
	case solve.Diverged:
		return Inaccurate.Errorf("not solved: %s diverged; the best answer before that has %s", s.Method, reached)
	case solve.RoundingLimit:
		if !asked || !duality.Bounded(s.Game) {
			return Inaccurate.Errorf("not solved: rounding allows nothing better than %s", reached)
		}
		return Inaccurate.Errorf("not solved: --tol is below what rounding allows; the answer has %s", reached)
	case solve.RoundLimit:
		reached += "; --rounds sets the limit"
	}
	return Inaccurate.Errorf("not solved (%s): the best answer after %s has %s", r.Status, prose.Count(r.Rounds, "round", "rounds"), reached)
}
