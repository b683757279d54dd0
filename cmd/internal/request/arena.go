package request

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/equilibria"
	"github.com/saddle/saddle/field"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/strategyfile"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/prose"
	"github.com/saddle/saddle/solve"
)

// An arena is the game that is solved or verified: the file's, less
// its provisional strategies or its locked moves, and against any field.
type arena struct {
	whole, game   *games.Game
	table         *counts.Table // nil without counts of games
	rows, columns []int         // those of the whole that are kept; nil for all

	locked *games.Locked // nil for none

	field []float64 // nil for none
	trust float64
	hedge *field.Hedge
}

// arena leaves out the provisional strategies.
func (j *job) arena(opts counts.Options) (a *arena, err error) {
	a = &arena{whole: j.file.Game, game: j.file.Game}
	bare := withoutTerms(a.whole)
	if _, isMatrix := bare.Matrix(); j.file.Matches == nil || !isMatrix {
		j.noteNoCounts(opts)
		if j.file.Matches != nil {
			j.Note("with these sets or costs the counts of games are not used: no strategy is left out as provisional, and nothing is resampled")
		}
		return a, nil
	}
	if a.table, err = counts.New(bare, j.file.Sample, opts); err != nil {
		return nil, j.blame(err)
	}
	return a, a.keepEstablished()
}

func (a *arena) keepEstablished() (err error) {
	a.rows, a.columns = a.table.Row.Established(), a.table.Column.Established()
	a.game = a.whole
	if len(a.rows) == a.whole.Row.Set.Dim() && len(a.columns) == a.whole.Column.Set.Dim() {
		return nil
	}
	a.game = counts.Subgame(withoutTerms(a.whole), a.rows, a.columns)
	if err := cmp.Or(passTerms(&a.game.Row, &a.whole.Row, a.rows), passTerms(&a.game.Column, &a.whole.Column, a.columns)); err != nil {
		return fmt.Errorf("without the provisional strategies, which --min-games 0 lets in, %w", err)
	}
	return nil
}

func (j *job) noteNoCounts(opts counts.Options) {
	if j.file.Matches == nil && (opts.MinGames != nil && *opts.MinGames > 0 || opts.Resamples != nil && *opts.Resamples > 0 || opts.Seed != 0) {
		j.Note("the input has no counts of games, so nobody is provisional and nothing is resampled")
	}
}

// lock fixes information sets of a tree.
func (a *arena) lock(j *job, source strategyfile.Source) error {
	if _, isTree := a.whole.Tree(); !isTree {
		return Usage.Errorf("--lock is only for a game tree; in a table, --constrain-row 'Name = 30%%' fixes a strategy's weight")
	}
	locked, notes, err := strategyfile.Lock(a.whole, source)
	j.notes(notes)
	if err == nil {
		a.locked, a.game = locked, locked.Game
	}
	return err
}

// face makes the column player a field, which may hold provisional strategies.
func (a *arena) face(j *job, source strategyfile.Source, trust float64) error {
	shares, notes, err := strategyfile.Field(a.whole, source)
	j.notes(notes)
	if err != nil {
		return err
	}
	if a.hedge, err = field.Against(a.whole, shares, trust); err != nil {
		return j.blame(err)
	}
	a.field, a.trust, a.game = shares, trust, a.hedge.Game
	if a.table != nil {
		if trust == 1 {
			a.columns = []int{0}
		}
		a.game = counts.Subgame(a.game, a.rows, a.columns)
	}
	return nil
}

// admit lets in the provisional strategies that a profile plays, since it could not be judged without them.
func (a *arena) admit(j *job, p games.Profile) error {
	if a.game == a.whole || a.locked != nil {
		return nil
	}
	var names []string
	letIn := func(x []float64, provisional []bool, own games.Player) {
		for _, i := range indices.Positive(x) {
			if provisional[i] {
				provisional[i] = false
				names = append(names, own.Label(i))
			}
		}
		row, column := a.table.Row.Provisional, a.table.Column.Provisional
		for i, c := range j.file.Mirror { // an agent comes in on both sides
			row[i] = row[i] && column[c]
			column[c] = row[i]
		}
	}
	letIn(p.Row, a.table.Row.Provisional, a.whole.Row)
	letIn(p.Column, a.table.Column.Provisional, a.whole.Column)
	if names != nil {
		j.Note(fmt.Sprintf("let in %s, such as %q, because the given strategies play there; with so few games, trust the result little (--min-games sets who is provisional)",
			prose.Count(len(names), "provisional strategy", "provisional strategies"), names[0]))
	}
	return a.keepEstablished()
}

// narrow returns what a profile of the whole game gives to the arena's strategies.
func (a *arena) narrow(p games.Profile) games.Profile {
	if a.locked != nil {
		return a.locked.Narrow(p)
	}
	pick := func(x []float64, places []int) []float64 {
		if x == nil || places == nil {
			return x
		}
		return indices.Pick(x, places)
	}
	return games.Profile{Row: pick(p.Row, a.rows), Column: pick(p.Column, a.columns)}
}

// start reads where a search begins. What it gives to provisional strategies is shared among the others.
func (a *arena) start(j *job, source strategyfile.Source) (*games.Profile, error) {
	start, notes, err := strategyfile.Start(a.whole, source)
	j.notes(notes)
	if start == nil || a.game == a.whole {
		return start, err
	}
	*start = a.narrow(*start)
	if a.locked != nil {
		return start, nil
	}
	a.game.Row.Set.Project(start.Row, slices.Clone(start.Row))
	a.game.Column.Set.Project(start.Column, slices.Clone(start.Column))
	return start, nil
}

// setResult gives s the result of the arena's game and any ranges, as an answer to the whole game.
func (a *arena) setResult(s *answer.Solution, r *solve.Result, ranges *equilibria.Ranges) {
	if a.hedge != nil {
		r.Certificate = a.hedge.Widen(r.Certificate)
	}
	if a.locked != nil {
		s.Game, s.Locked = a.whole, a.locked
	}
	s.Set(r)
	if ranges != nil {
		s.SetRanges(ranges)
	}
	if a.hedge == nil {
		s.Widen(a.whole, a.rows, a.columns)
		return
	}
	s.Widen(a.hedge.Game, a.rows, a.columns)
	s.SetField(a.whole, a.field, a.hedge.Payoffs, a.trust)
}

// choose is the arena's counts.Chooser.
func (a *arena) choose(ctx context.Context, resample *games.Game) (games.Profile, error) {
	if a.hedge != nil {
		h, err := field.Against(resample, a.field, a.trust)
		if err != nil {
			return games.Profile{}, err
		}
		resample = h.Game
	}
	part := *a.game // with any constraints
	part.Payoffs = counts.Subgame(resample, a.rows, a.columns).Payoffs
	return counts.Solve(ctx, resample, &part, a.rows, a.columns)
}
