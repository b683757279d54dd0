package gamefile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/logtable"
	"github.com/saddle/saddle/games/internal/pgn"
	"github.com/saddle/saddle/games/internal/scoretable"
	"github.com/saddle/saddle/games/internal/tuples"
)

var errPairSum = fmt.Errorf("--pair-sum %w: it is a match log, whose results give both cells of each pair", ErrDoesNotApply)

// readLog reads a grid as a match log. Its error is logtable.ErrNotALog if the
// grid or the options show that it is something else.
func (s *source) readLog(g *grid.Grid) (*format.Result, error) {
	isLog := s.Columns != nil || s.Count != "" || s.Codes != nil && drawsAt(s.Codes) == 0 && winner(s.Codes) == ""
	if !isLog && (s.Labels != "" || s.From == "records" || g.HasLabelledCorner()) {
		return nil, logtable.ErrNotALog
	}
	opts := logtable.Options{Codes: s.Codes, Count: s.Count, Drop: s.Drop, Wins: s.Wins, Labels: grid.Labels(s.Labels), Mark: s.forGrid().GivenMark()}
	g = withRowNames(g.Unmerged())
	spread, halves := tuples.Spread(g)
	if spread != nil {
		g = spread
	}
	for _, name := range s.Columns {
		if opts.Columns = append(opts.Columns, halves[name]...); halves[name] == nil {
			opts.Columns = append(opts.Columns, name)
		}
	}
	result := new(format.Result)
	log, err := logtable.Read(g, opts, result)
	switch {
	case err == logtable.ErrNotALog && isLog:
		return nil, ask.Advise(errors.New("--codes and --count are for a match log, and the header shows none; name its columns with --columns LEFT,RIGHT,RESULT"), ask.ByColumns)
	case err != nil:
		return nil, err
	case s.PairSum != "":
		return nil, errPairSum
	}
	var unmet *float64
	if blank, given := format.Number(s.Blank); given {
		unmet = &blank
	}
	if s.file.Log, err = log.Table(unmet); err != nil {
		return nil, err
	}
	result.Game, result.Notes = s.file.Log.Game, append(result.Notes, s.file.Log.Notes...)
	if n := s.file.Log.Unmet; n > 0 {
		result.Filled = append(result.Filled, format.Count(n, "pair")+" that never met")
	}
	return result, nil
}

// drawsAt returns the place of the draws, if the codes can be the order of a record such as 5-2-3, or else 0.
func drawsAt(codes []string) int {
	return 1 + slices.Index([]string{"W,D,L", "W,L,D"}, strings.ToUpper(strings.Join(codes, ",")))
}

// winner returns the code that says which of two scores wins, or "".
func winner(codes []string) string {
	if len(codes) == 1 && codes[0] != "payoff" {
		return codes[0]
	}
	return ""
}

// withRowNames puts a blank before a header that is one cell short, as R writes it above the names of the rows.
func withRowNames(g *grid.Grid) *grid.Grid {
	const fewest, sample = 2, 20
	if len(g.Rows) <= fewest || g.Source == grid.Sheet {
		return g
	}
	header, seen := g.Cells(nil, 0), map[string]bool{}
	for r := 1; r < min(len(g.Rows), sample); r++ {
		cells := g.Cells(nil, r)
		isName := strings.HasPrefix(g.Rows[0].Text, `"`) || len(cells) > 0 && cells[0] == strconv.Itoa(r)
		if len(header) < fewest || len(cells) != len(header)+1 || !isName || seen[cells[0]] || cells[len(header)] == "" {
			return g
		}
		seen[cells[0]] = true
	}
	named := *g
	named.Rows = slices.Clone(g.Rows)
	named.Rows[0].Cells = slices.Insert(header, 0, "")
	return &named
}

func readPGN(s *source) (*format.Result, error) {
	g, unknown, err := pgn.Read(s.text)
	if err != nil {
		return nil, err
	}
	if s.Columns == nil {
		s.Columns = g.Cells(nil, 0)
	}
	result, err := s.readLog(g)
	if err != nil {
		return nil, err
	}
	if unknown > 0 {
		result.PassOver(format.Count(unknown, "game")+" with the result * or the player ?", "")
	}
	return result, nil
}

// readScores reads a grid of agents' scores on tasks.
func (s *source) readScores(g *grid.Grid) (*format.Result, error) {
	g = scoretable.WithOneHeader(withRowNames(g))
	scores, err := scoretable.Pivot(g.Unmerged(), s.Drop, s.Tasks == "rows")
	if err != nil {
		return nil, err
	} else if scores == nil {
		scores = scoretable.Of(g, s.Drop, s.Labels == string(grid.BothLabels))
	}
	s.Drop = scores.Drop
	result, err := s.readTable(scores.Grid)
	if err != nil {
		return nil, err
	}
	result.Notes, result.LeftOut = slices.Concat(scores.Notes, result.Notes), slices.Concat(scores.LeftOut, result.LeftOut)
	if s.Labels != string(grid.BothLabels) {
		err = scores.CheckTasks(result.Game, s.Tasks == "rows")
	}
	return result, err
}
