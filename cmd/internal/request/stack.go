package request

import (
	"context"
	"reflect"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/internal/prose"
	"github.com/saddle/saddle/solve"
)

func (o *Solve) runStack(ctx context.Context, j *job) (report.Document, error) {
	opts, err := o.solverOptions(&j.Request)
	if err != nil {
		return nil, err
	}
	stack := *j.file.Stack
	stack.Row, stack.Column, stack.Minimize = j.file.Game.Row, j.file.Game.Column, j.file.Game.Minimize
	ctx, cancel := j.search(ctx)
	defer cancel()
	defer j.Progress(func() string { return "solving " + prose.Count(stack.Count, "game", "games") })()
	results, err := solve.Stack(ctx, stack, opts)
	if err != nil {
		return nil, j.blame(err)
	}
	s := &answer.Stack{Results: results}
	if count, first := s.Unsolved(); count > 0 {
		err = Inaccurate.Errorf("not solved: %d of %s, of which the first is game %d (%s)", count, prose.Count(stack.Count, "game", "games"), first+1, results[first].Status)
	}
	return s, err
}

// solverOptions returns them, unless the request needs more than the solver.
func (o *Solve) solverOptions(r *Request) (solve.Options, error) {
	rest := *o
	rest.Tol, rest.Rounds, rest.Method = 0, 0, ""
	if r.Plot || !reflect.ValueOf(rest).IsZero() {
		return solve.Options{}, Usage.Errorf("a stack of games takes only --tol, --rounds, --method, --time-limit, --minimize, --entropy and constraints; for more, solve its games one by one")
	}
	return solve.Options{Tol: o.Tol, Rounds: o.Rounds, Method: o.Method}, nil
}
