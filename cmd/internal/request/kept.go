package request

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/games/gamefile"
	"github.com/saddle/saddle/solve"
)

// SolverOptions checks a request to solve that needs nothing but the solver, and returns the options for it.
// It is for a front that solves in a loop, on a solve.Solver of its own.
func (r Request) SolverOptions() (solve.Options, error) {
	if err := cmp.Or(notNegative("time-limit", r.TimeLimit), r.Solve.prepare(&r)); err != nil {
		return solve.Options{}, err
	}
	return r.Solve.solverOptions(&r)
}

func (o *Solve) solverOptions(r *Request) (solve.Options, error) {
	rest := *o
	rest.Tol, rest.Rounds, rest.Method = 0, 0, ""
	if r.Plot || !reflect.ValueOf(rest).IsZero() {
		return solve.Options{}, Usage.Errorf("a stack of games takes only --tol, --rounds, --method, --time-limit, --minimize, --entropy and constraints; for more, solve its games one by one")
	}
	return solve.Options{Tol: o.Tol, Rounds: o.Rounds, Method: o.Method}, nil
}

// ReadPayoffs checks a request to solve, and reads its game for a front that keeps the payoffs and changes them.
// The options' constraints and entropy are left for its later requests. The caller closes the file.
func (r Request) ReadPayoffs(ctx context.Context) (*gamefile.File, error) {
	if err := cmp.Or(r.Game.check(), r.Solve.prepare(&r)); err != nil {
		return nil, err
	}
	source := r.Game
	source.Stacks, source.Map, source.ConstrainRow, source.ConstrainColumn, source.Entropy = false, false, nil, nil, 0
	file, err := source.open(func() (context.Context, context.CancelFunc) { return r.Limit(ctx) })
	if err != nil {
		return nil, err
	}
	if err := r.Solve.checkKept(file); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// checkKept refuses a game whose payoffs alone would have another answer.
func (o *Solve) checkKept(file *gamefile.File) error {
	g := file.Game
	if _, isMatrix := g.Matrix(); !isMatrix {
		return errors.New("a Solver keeps only a matrix game; give this one to solve")
	} else if file.Matches == nil {
		return nil
	}
	table, err := counts.New(g, file.Sample, o.Options)
	if err != nil {
		return err
	}
	labels, names := slices.Concat(g.Row.AllLabels(), g.Column.AllLabels()), []string(nil)
	for i, provisional := range slices.Concat(table.Row.Provisional, table.Column.Provisional) {
		if provisional {
			names = append(names, labels[i])
		}
	}
	if slices.Sort(names); names != nil {
		return fmt.Errorf("a Solver keeps no counts of games, so it cannot leave out what solve would as provisional: %.40q; "+
			"give those to --drop, or let them play with --min-games 0", slices.Compact(names))
	}
	return nil
}
