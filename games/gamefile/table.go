package gamefile

import (
	"errors"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/chart"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/paste"
	"github.com/saddle/saddle/internal/prose"
)

// readGrid is where every format that holds a table becomes a game.
func (s *source) readGrid(c *codec) (*format.Result, error) {
	if s.isDelimited = c.isDelimited(); s.isDelimited && s.From != "records" {
		if result, err := s.readPasted(); result != nil || err != nil {
			return result, err
		}
	}
	g, err := c.grid(s)
	if err != nil {
		return nil, err
	}
	if !(s.isDelimited && s.Sheet != "" || s.PairSum != "" && s.Columns == nil) {
		return s.readLogOrTable(g)
	}
	result, err := s.readTable(g)
	if _, asked := errors.AsType[*ask.Question](err); err != nil && !asked && s.PairSum != "" {
		if _, logErr := s.readLog(g); logErr == errPairSum {
			err = logErr
		}
	}
	return result, err
}

// readPasted returns nil and no error if the text is not a pasted matrix.
func (s *source) readPasted() (*format.Result, error) {
	matrices, notes, err := paste.Find(s.text, s.Decimal)
	if matrices == nil {
		return nil, err
	}
	var result *format.Result
	if len(matrices) == 1 && s.Sheet == "" {
		result, err = s.readLogOrTable(matrices[0])
	} else {
		result, err = paste.Game(matrices, s.Sheet, s.forGrid())
	}
	if err == nil {
		result.Notes = append(notes, result.Notes...)
	}
	return result, err
}

func (s *source) readTable(g *grid.Grid) (*format.Result, error) {
	if s.isDelimited {
		return paste.Table(g, s.Sheet, s.forGrid())
	}
	return g.Game(s.forGrid())
}

// checkOptions refuses an option that a format has no use for.
func (s *source) checkOptions(c *codec) error {
	isTable := c.grid != nil || c.name == "json" || c.write == nil
	for _, o := range []struct {
		flag          string
		given, serves bool
	}{
		{"labels", s.Labels != "", isTable}, {"decimal", s.Decimal != "", isTable}, {"blank", s.Blank != "", isTable},
		{"drop", s.Drop != nil, isTable}, {"columns", s.Columns != nil, isTable},
		{"codes", s.Codes != nil, isTable}, {"count", s.Count != "", isTable},
		{"pair-sum", s.PairSum != "", c.holds&trees == 0}, {"wins", s.Wins, c.holds&trees == 0},
		{"from", s.From == "records", c.grid != nil},
		{"encoding", s.Encoding != "", c.holds&notText == 0 || s.isNeighbour},
		{"sheet", s.Sheet != "", c.grid != nil || c.name == "npz" || c.name == "json"},
	} {
		if o.given && !o.serves {
			return fmt.Errorf("--%s %w, whose format is %s", o.flag, ErrDoesNotApply, c.name)
		}
	}
	return nil
}

// completeChart treats a matrix from a format that has no cells as it would a table.
func (s *source) completeChart(result *format.Result) (*format.Result, error) {
	a, isMatrix := result.Game.Matrix()
	if !s.Wins && s.PairSum == "" && !s.League || !isMatrix {
		return result, nil
	}
	if err := format.CheckDense(a.Dims()); err != nil {
		return nil, err
	}
	t := chart.Of(result, s.forGrid().Options)
	if err := t.Complete(); err != nil || t.Written == nil {
		return result, err
	}
	completed := t.Matrix.Result()
	g := result.Game
	completed.Game.Row.Labels, completed.Game.Column.Labels = t.RowLabels, t.ColumnLabels
	completed.Game.Title, completed.Game.Minimize, completed.Game.Row.Name, completed.Game.Column.Name = g.Title, g.Minimize, g.Row.Name, g.Column.Name
	result.Game, result.Rounded, result.Spelled = completed.Game, completed.Rounded, completed.Spelled
	return result, nil
}

// take fills in the file from what was read.
func (f *File) take(result *format.Result) {
	f.Game, f.Stack, f.Notes, f.Blanks, f.read = result.Game, result.Stack, result.Notes, result.Blanks, result
	if f.Log != nil {
		f.Sample = f.Log.Sample
	} else if result.Matches != nil {
		matches := mat.NewDense(f.Game.Row.Set.Dim(), f.Game.Column.Set.Dim(), result.Matches)
		f.Matches, f.Mirror = matches, chart.Mirror(result)
		if result.Estimated {
			f.Estimated = func(i, j int) bool { return j != f.Mirror[i] && matches.At(i, j) == 0 }
		}
	}
}

// Summary says in one line what was read: the shape, and what was left out or
// filled in. It is empty for a game tree.
func (f *File) Summary() string {
	if _, isMatrix := f.Game.Payoffs.(games.Matrix); !isMatrix {
		return ""
	}
	summary := fmt.Sprintf("Read a %d×%d table", f.Game.Row.Set.Dim(), f.Game.Column.Set.Dim())
	if f.Log != nil {
		summary += " from a match log"
	} else if f.Matches != nil {
		summary += " with counts of games"
	}
	list := func(verb string, parts []string) {
		if len(parts) > 0 {
			summary += "; " + verb + " " + prose.All(prose.AtMost(4, parts))
		}
	}
	if f.read != nil {
		list("left out", f.read.LeftOut)
		list("filled", f.read.Filled)
	}
	return summary + "."
}
