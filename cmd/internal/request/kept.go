package request

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/games/gamefile"
	"github.com/saddle/saddle/internal/indices"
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

// ReadPayoffs checks a request to solve, and reads its game for a front that keeps the payoffs and changes them.
// The options' constraints and entropy are left for its later requests. The caller closes the file.
func (r Request) ReadPayoffs(ctx context.Context) (*gamefile.File, error) {
	if err := cmp.Or(r.Game.check(), r.Solve.prepare(&r)); err != nil {
		return nil, err
	}
	source := r.Game
	source.Stacks, source.Map = false, false
	source.ConstrainRow, source.ConstrainColumn, source.Entropy = nil, nil, 0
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
	}
	if file.Matches == nil {
		return nil
	}
	table, err := counts.New(g, file.Sample, o.Options)
	if err != nil {
		return err
	}
	labels := slices.Concat(g.Row.AllLabels(), g.Column.AllLabels())
	provisional := slices.Concat(table.Row.Provisional, table.Column.Provisional)
	names := indices.Pick(labels, indices.Where(len(labels), func(i int) bool { return provisional[i] }))
	slices.Sort(names)
	if len(names) > 0 {
		return fmt.Errorf("a Solver keeps no counts of games, so it cannot leave out what solve would as provisional: %.40q; "+
			"give those to --drop, or let them play with --min-games 0", slices.Compact(names))
	}
	return nil
}
