package grid

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/chart"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/number"
	"github.com/saddle/saddle/internal/parallel"
)

// A reading is one pass over the cells of the payoffs.
type reading struct {
	*table
	notation
	values  []float64 // row by row; NaN for a blank
	written []string  // the plain numbers, if they are kept
	findings
}

// findings are what a block of rows turns up.
type findings struct {
	err    error
	blanks int
	evens  []int // the blanks that say the pair is even
	traits number.Traits
	large  int // 1 + the index of the first payoff beyond ±1 that is not a percentage
	sums   format.Sums
}

var errComma = errors.New("a cell has a comma, whose meaning is not known yet")

func (t *table) readPayoffs() error {
	r := &reading{table: t, values: t.known}
	if t.known == nil {
		if err := t.checkSize(t.rows, t.columns); err != nil {
			return err
		}
		r.values = kernel.Make[float64](t.rows*t.columns, t.rows*t.columns)
	}
	if t.known == nil || t.Exact || t.DrawsAt != 0 || t.Winner != "" {
		if err := r.readCells(); err != nil {
			return err
		}
	} else if err := r.checkPoints(); err != nil {
		return err
	}
	c := chart.Table{
		Options: t.Options.Options, Read: &t.Result, RowLabels: t.rowLabels, ColumnLabels: t.columnLabels,
		Matrix:    format.Matrix{Rows: t.rows, Columns: t.columns, Values: r.values, Written: r.written},
		HasBlanks: r.blanks > 0, Percent: r.traits&number.Percent != 0, Total: r.total, Evens: r.evens,
		Place: t.describe, Doubt: t.doubtChart, Spell: func() []string { r.pass(true); return r.written },
	}
	if err := c.Complete(); err != nil {
		return err
	}
	if t.rowLabels, t.columnLabels = c.RowLabels, c.ColumnLabels; !t.Exact {
		c.Written = nil
	}
	t.finish(c.Result())
	return nil
}

// doubtChart asks about a chart whose cells may not be its payoffs.
func (t *table) doubtChart(doubt string, strong bool, others ...ask.Reading) error {
	if t.Labels == "" && t.Blank == "" && (t.League || t.mayAsk(strong)) {
		return ask.Which(t.payoffPlace(0, 0), doubt, append(others, ask.By("the cells are the payoffs", "--labels", "both"))...)
	} else if t.Labels == "" && others != nil {
		t.Notef("took the cells for payoffs, though %s; if so, say %s", doubt, ask.Command(others[0].Flags))
	}
	return nil
}

// readCells finds the notation and reads every cell in it. Plain numbers take one pass.
func (r *reading) readCells() error {
	if r.areOutcomes() {
		r.style, r.total = outcomes, 1
	} else if err := r.findScores(); err != nil {
		return err
	}
	if (r.DrawsAt != 0 || r.Winner != "") && r.style != records {
		return fmt.Errorf("--codes %w: it has no header of a match log, and no records or scores such as 5-2-3 or 2-1", format.ErrDoesNotApply)
	} else if r.style != plainNumbers {
		r.mark = number.Point
	} else if r.GivenMark() == number.Comma { // then even a table without commas is read otherwise
		if err := r.findCommas(); err != nil {
			return err
		}
	}
	if r.pass(r.Exact); r.err == errComma {
		if err := r.findCommas(); err != nil {
			return err
		}
		r.pass(r.Exact)
	}
	if r.err != nil {
		return r.err
	}
	if r.style >= scores && r.total != 10 && r.total != 100 || r.traits&number.Margin != 0 { // 6-4 is a rating, and no count
		r.countGames()
	}
	return cmp.Or(r.sums.Check(&r.Result, r.payoffPlace), r.findMatches(), r.checkFindings(), r.checkPoints())
}

// checkSize finds, before memory is taken for a matrix, one that is too large or that the file's rows cannot fill.
func (t *table) checkSize(rows, columns int) error {
	if err := format.CheckDense(rows, columns); err != nil {
		return err
	} else if t.Source == Sheet && rows*columns > format.MaxSheetCells {
		return fmt.Errorf("the table is %d×%d; the limit in a spreadsheet is %d cells", rows, columns, format.MaxSheetCells)
	}
	size := 0
	for _, row := range t.Rows {
		size += len(row.Text) + len(row.Cells) + len(row.Floats) + 1
	}
	for i := 0; i < rows && rows*columns > max(4*size, 1<<16); i++ {
		if _, err := t.payoffCells(nil, i); err != nil {
			return err
		}
	}
	return nil
}

// finish takes the game, and gives it copies of the labels, which outlive the file's text.
func (t *table) finish(payoffs *format.Result) {
	t.Result.Game, t.Rounded, t.Spelled = payoffs.Game, payoffs.Rounded, payoffs.Spelled
	for _, labels := range [][]string{t.rowLabels, t.columnLabels} {
		for k, name := range labels {
			labels[k] = strings.Clone(name)
		}
	}
	t.Result.Game.Row.Labels, t.Result.Game.Column.Labels = t.rowLabels, t.columnLabels
}

// pass reads every cell, on all cores.
func (r *reading) pass(keepText bool) {
	if keepText && r.written == nil {
		r.written = make([]string, len(r.values))
	}
	found := make([]findings, parallel.Blocks(len(r.values), 1<<13))
	parallel.Run(parallel.Func(func(b int) {
		var f findings
		cells := make([]string, 0, r.columns+1)
		from, to := parallel.Span(r.rows, len(found), b, 1)
		for i := from; i < to && f.err == nil; i++ {
			if cells, f.err = r.payoffCells(cells, i); f.err == nil {
				f.err = r.readRow(&f, cells, i)
			}
		}
		found[b] = f
	}), len(found))

	r.findings = findings{}
	for _, f := range found {
		r.err, r.large = cmp.Or(r.err, f.err), cmp.Or(r.large, f.large)
		r.blanks, r.traits = r.blanks+f.blanks, r.traits|f.traits
		r.evens = append(r.evens, f.evens...)
		r.sums.Merge(&f.sums)
	}
}

func (r *reading) readRow(f *findings, cells []string, i int) (err error) {
	plainAsWritten := r.style == plainNumbers && (r.mark != number.Comma || r.Points)
	values := r.values[i*r.columns:][:len(cells)]
	for j, cell := range cells {
		v, ok := number.Float(cell)
		var traits number.Traits
		if !ok || !plainAsWritten || !format.Usable(v) {
			if cell, traits, err = r.spell(f, cell, i, j); err != nil {
				return err
			}
			f.traits |= traits
			if v, ok = number.Float(cell); !ok {
				v = math.NaN()
				f.blanks++
			}
		}
		if f.large == 0 && math.Abs(v) > 1 && traits&number.Percent == 0 {
			f.large = 1 + i*r.columns + j
		}
		values[j] = v
		if r.written != nil {
			r.written[i*r.columns+j] = cell
		}
	}
	return nil
}

// spell returns the row player's payoff in a cell as a plain number, or "" for a blank.
func (r *reading) spell(f *findings, cell string, i, j int) (plain string, traits number.Traits, err error) {
	if r.isBlank(cell, i, j) {
		if isEven(cell) {
			f.evens = append(f.evens, i*r.columns+j)
		}
		return "", 0, nil
	}
	if cell = number.CutFootnote(cell); r.style == outcomes {
		return outcomeShares[strings.ToLower(cell)], 0, nil
	} else if r.mark == 0 && strings.ContainsAny(cell, ",;") {
		return "", 0, errComma
	}
	if record, ok := r.record(cell); ok && !r.isDate(cell) {
		return record.Share(), 0, nil
	}
	if r.style == plainNumbers || r.isDate(cell) || r.style == records && strings.Contains(cell, "%") {
		return r.spellNumber(cell, cell, i, j)
	}
	cut, example := number.CutPair, "(4, -4)"
	if r.style != pairs {
		cut, example = number.CutScore, "6-4"
	}
	first, second, ok := cut(cell)
	if !ok || r.style == records {
		return "", 0, fmt.Errorf("%s: %s is not a pair of payoffs, as other cells are; write it as in %s", r.describe(i, j), format.Quote(cell), example)
	}
	plain, traits, err = r.spellNumber(first, cell, i, j)
	other, _, otherErr := r.spellNumber(second, cell, i, j)
	a, _ := number.Float(plain)
	b, _ := number.Float(other)
	f.sums.Add(a, b, i, j)
	return plain, traits, cmp.Or(err, otherErr)
}

// isBlank reports whether a cell is empty, is a dash, calls a pair even, or crosses out a strategy's
// game against itself. A NaN does so only if the next strategy has one too.
func (r *reading) isBlank(cell string, i, j int) bool {
	if cell != "" && cell[len(cell)-1] == '%' {
		return false
	} else if cell == "" || isDash(cell) || isEven(cell) && !r.Wins {
		return true
	}
	crossed := strings.Trim(cell, `xX×*\/■█•· `) == "" || slices.Contains([]string{"n/a", "N/A", "NA", "#N/A", "#DIV/0!", "mirror", "Mirror"}, cell)
	if !crossed && !strings.EqualFold(cell, "nan") {
		return false
	} else if r.PairSum != "" || r.Wins {
		return true
	} else if !r.isMirror(i, j) {
		return false
	}
	if crossed {
		return true
	}
	next, _ := r.payoffCells(nil, (i+1)%r.rows)
	return r.rows > 1 && cellAt(next, (j+1)%r.columns) == cell
}

// isMirror reports whether row i and column j name one strategy.
func (t *table) isMirror(i, j int) bool {
	return t.rowLabels != nil && t.columnLabels != nil && label.Same(t.rowLabels[i], t.columnLabels[j])
}

// spellNumber returns the plain spelling of text, which is all or half of a cell.
func (r *reading) spellNumber(text, cell string, i, j int) (plain string, traits number.Traits, err error) {
	plain, traits, ok := number.NormalizePayoff(number.CutFootnote(text), cmp.Or(r.mark, number.Point))
	v, _ := number.Float(plain)
	var fault string
	var readings []ask.Reading
	switch guessedComma := r.mark == number.Comma && r.GivenMark() == 0; {
	case ok && guessedComma && strings.Count(text, ".") == 1 && !strings.Contains(text, ","):
		fault = "has a point where other cells have a decimal comma; if it separates thousands, say --decimal comma"
		readings = append(readings, ask.By("the point marks thousands", "--decimal", "comma"))
	case ok && format.Usable(v):
		return plain, traits, nil
	case ok:
		fault = fmt.Sprintf("is too large; payoffs must lie within ±%g", games.MaxPayoff)
	case isNumber(text):
		fault = fmt.Sprintf("does not have the decimal mark %q of the rest of the table; write all numbers one way", rune(cmp.Or(r.mark, number.Point)))
	case r.Source == Sheet && strings.HasPrefix(text, "="):
		fault = "is a formula that was never computed; open the file in a spreadsheet program, recalculate it and save it"
	case isNotANumber(text):
		fault = "is not a finite number; replace it with a payoff, or empty the cell and give --blank VALUE"
	case r.isDate(text):
		fault = "is a date or a time, which is what a spreadsheet makes of 1/2 or 6:4; type the payoff as a decimal or as =1/2"
	case strings.HasPrefix(text, "(") && isNumber(strings.Trim(text, "()")):
		fault = "is in brackets, which could mark a loss or a saddle point; write it with a minus sign, or without them"
	case slices.Contains([]string{"...", "…", "⋯", "⋮"}, text):
		fault = "stands for payoffs that were not printed; print the table in full, or save it as CSV"
	case strings.Contains(text, "½") && strings.Trim(text, "01½") == "":
		fault = "could be the results of several games; put a space between them, as in 1 ½, in every cell"
	case IsScore(text):
		fault = "is a score, while other cells are not; write the row player's part of it"
	default:
		fault, readings = r.hint(i, j)
		fault = "is not a number; replace it with a payoff" + fault
	}
	return "", 0, ask.Advise(fmt.Errorf("%s: %s %s", r.describe(i, j), format.Quote(cell), fault), readings...)
}

func (r *reading) checkFindings() error {
	if r.traits&number.Percent != 0 && r.large > 0 {
		k := r.large - 1
		return fmt.Errorf("%s: %s has no %% sign, while other cells have, and 55%% is read as 0.55; write the sign in all cells or in none",
			r.describe(k/r.columns, k%r.columns), number.Shortest(r.values[k]))
	}
	if r.traits&number.Scaled != 0 {
		r.Notef("took k for thousands, and any M for millions")
	}
	switch {
	case r.style == outcomes:
		r.Notef("took a win for 1, a draw for 0.5 and a loss for 0")
	case r.style == matches:
		r.Notef("each cell is a match, which the %s score won; each payoff is the share of wins in the pair's matches, with a draw as half a win", cmp.Or(r.Winner, "higher"))
	case r.style == records:
		r.Notef("the cells are records of %s; each payoff is the share of wins, with a draw as half a win", recordOrders[r.drawsAt])
	case r.traits&number.Margin != 0:
		r.Notef("in cells such as 5±1, 5 (1) or 60%% (12-8), the first number is the payoff")
	}
	return nil
}
