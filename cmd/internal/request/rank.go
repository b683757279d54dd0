package request

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/rank"
	"github.com/saddle/saddle/solve"
)

// Rank asks for ratings by Nash averaging.
type Rank struct {
	Logit bool      `json:"logit,omitempty"`
	Tasks rank.Axis `json:"tasks,omitempty"`
	counts.Options
}

func (o *Rank) prepare(r *Request) error {
	if o.Logit && o.Tasks != "" {
		return Usage.Errorf("--logit is for win rates, and --tasks for scores; give only one of them")
	}
	r.Game.Tasks, r.Game.League = string(o.Tasks), o.Tasks == ""
	r.Game.LeaveBlanks = r.Game.Blank == ""
	return cmp.Or(oneOf("tasks", []rank.Axis{rank.Rows, rank.Columns}, o.Tasks), checkCounts(o.Options))
}

func (o *Rank) run(ctx context.Context, j *job) (report.Document, error) {
	ctx, cancel := j.search(ctx)
	defer cancel()
	ranking, err := o.rank(ctx, j)
	switch {
	case errors.Is(err, rank.ErrNotOnePopulation):
		return nil, j.blame(ask.Advise(fmt.Errorf("%w; if it scores agents on tasks, say where those are with --tasks rows or --tasks columns; "+
			"if it is a match log, give --columns LEFT,RIGHT,RESULT", err),
			ask.By("the tasks are its rows", "--tasks", "rows"), ask.By("the tasks are its columns", "--tasks", "columns"), ask.ByColumns))
	case err != nil && ctx.Err() != nil:
		return nil, Inaccurate.Errorf("stopped before the ranking was ready")
	case err != nil:
		return nil, j.blame(err)
	}
	j.notes(ranking.Notes)
	a := answer.NewRanking(ranking, o.Seed)
	a.Title = j.title()
	if !ranking.Counted {
		j.noteNoCounts(o.Options)
	}
	a.Notes, a.Logit, a.Input = slices.Concat(j.file.Notes, ranking.Notes), o.Logit, j.file.Summary()
	if a.Status == solve.TimeLimit || a.Status == solve.Interrupted {
		err = Inaccurate.Errorf("the ranking above was stopped (%s), and has no resamples", a.Status)
	} else if a.Status != solve.Solved {
		err = Inaccurate.Errorf("results that nearly tie leave the weights with a gap of %s", report.Gap(a.Gap))
	}
	return a, err
}

func (o *Rank) rank(ctx context.Context, j *job) (*rank.Ranking, error) {
	defer j.Progress(func() string { return "ranking" })()
	f, missing := j.file, j.file.Blanks
	if !j.Game.LeaveBlanks {
		missing = nil
	}
	if o.Tasks != "" {
		return rank.OnTasks(ctx, f.Game, o.Tasks, missing...)
	}
	if log := j.file.Log; log != nil && log.TwoSides != "" {
		return nil, errors.New("the log is a game of two different sides, so there is no one field of agents to rank; 'saddle solve' solves it")
	}
	return rank.Agents(ctx, f.Game, rank.Options{Logit: o.Logit, Unmet: missing, Counts: o.Options,
		Matches: f.Matches, Variances: f.Variances, Estimated: f.Estimated, Payoffs: f.Payoffs})
}
