// Package grid makes a game of a table of cells, whichever format it came in.
//
// It finds the payoffs among titles (layout.go, titles.go), decides which sides hold labels
// (labels.go, edges.go) and which lines are no strategies (margins.go, summaries.go), or else
// gathers (row, column, payoff) records (records.go). Then it reads the cells
// (cells.go, notation.go, matches.go), and package chart fills the blanks. Words may put in doubt whose payoffs they are (owner.go).
//
// Syntax decides first, and then the numbers. A word only ever suggests a reading,
// and where two readings are likely the error is an ask.Question,
// unless Write could have made the table (written.go).
package grid

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
)

// A Grid is a table as its file has it, less the empty rows.
type Grid struct {
	Name     string // of the sheet or table, if the file can hold several
	Source   Source
	Rows     []Row
	Comments []Row // the comment lines above the first row, without their mark
	Spans    []Span
	Hidden   [2][][2]int // the first and last line of each run of a sheet's hidden rows, and likewise its columns

	// Headed and Named say that the syntax marks the first row as headings, and the first column as names.
	// Bare says that it leaves no room for either.
	Headed, Named, Bare bool
	// Points says that numbers have a decimal point whatever the user's mark, as a spreadsheet stores them.
	Points bool
	// Writable says that the syntax is one that Write makes.
	Writable bool
	// Delimiter is the character between the cells of a line of text, or 0. It hints at the decimal mark.
	Delimiter byte

	// Split appends the first cells of a row's Text, up to a limit. Text is
	// split only on demand, so a large file is never held as cells.
	Split func(dst []string, text string, limit int) []string
	// Regrouped, if not nil, is a Split that fits as well, and takes single spaces to mark thousands.
	Regrouped func(dst []string, text string, limit int) []string
}

// A Source is a kind of file, as far as it bears on how a grid is read.
type Source int

// The sources.
const (
	Delimited Source = iota // every cell has its delimiter, so a short row is a fault
	Spaced                  // as Delimited, but a title too falls into several cells
	Sheet                   // cells have names such as D3, and a short row ends in blanks
	List                    // lists within a list, with no room for a title; a Line is a row's number
)

// A Row has its Cells, or else a Text for the grid to split.
type Row struct {
	Line  int // counting from 1
	Cells []string
	Text  string
	// Floats follow a Text of one cell, in a table that came as numbers. They are written out only on demand.
	Floats []float64
}

// A Span is a cell of a sheet that is merged with those below it, from one line to another.
type Span struct{ Column, First, Last int }

// Unmerged returns the grid with each Span's text in all its rows, as a list with one item a line means it.
func (g *Grid) Unmerged() *Grid {
	if g.Spans == nil {
		return g
	}
	filled := *g
	filled.Rows, filled.Spans = slices.Clone(g.Rows), nil
	copied := make([]bool, len(g.Rows))
	for _, span := range g.Spans {
		top, found := slices.BinarySearchFunc(g.Rows, span.First, func(row Row, line int) int { return row.Line - line })
		if !found || cellAt(g.Rows[top].Cells, span.Column) == "" {
			continue
		}
		for r := top + 1; r < len(g.Rows) && g.Rows[r].Line <= span.Last; r++ {
			row := &filled.Rows[r]
			if span.Column >= len(row.Cells) || row.Cells[span.Column] != "" {
				break
			} else if !copied[r] {
				row.Cells, copied[r] = slices.Clone(row.Cells), true
			}
			row.Cells[span.Column] = g.Rows[top].Cells[span.Column]
		}
	}
	return &filled
}

// Cells returns the cells of row r, without quotes or the space around them.
// It reuses the memory of buffer.
func (g *Grid) Cells(buffer []string, r int) []string {
	return g.leading(buffer, g.Rows[r], math.MaxInt)
}

func (g *Grid) leading(buffer []string, row Row, limit int) []string {
	if row.Cells != nil {
		return append(buffer[:0], row.Cells[:min(limit, len(row.Cells))]...)
	}
	cells := g.Split(buffer[:0], row.Text, limit)
	for _, v := range row.Floats[:max(0, min(limit-1, len(row.Floats)))] {
		form := byte('g')
		if isWhole(v) && math.Abs(v) < 1<<53 { // it may be a name
			form = 'f'
		}
		cells = append(cells, strconv.FormatFloat(v, form, -1, 64))
	}
	return cells
}

// HeaderRow returns the first row that is more than a title and has one below it, or −1.
func (g *Grid) HeaderRow() int {
	const mostTitleRows = 20
	for r := range min(len(g.Rows)-1, mostTitleRows) {
		if cells := g.Cells(nil, r); Filled(cells) > 1 && len(cells) >= len(g.Cells(nil, r+1)) {
			return r
		}
	}
	return -1
}

// Place names cell c of row r for a message.
func (g *Grid) Place(r, c int) string { return g.at(g.Rows[r].Line, c) }

func (g *Grid) at(line, c int) string {
	switch g.Source {
	case Sheet:
		return fmt.Sprintf("sheet %s, cell %s%d", format.Quote(g.Name), columnName(c), line)
	case List:
		return fmt.Sprintf("row %d, entry %d", line, c+1)
	}
	return fmt.Sprintf("line %d, field %d", line, c+1)
}

// lines names the rows from first to last for a message.
func (g *Grid) lines(first, last int) string {
	noun := "line"
	if g.Source == Sheet || g.Source == List {
		noun = "row"
	}
	if first == last {
		return fmt.Sprintf("%s %d", noun, g.Rows[first].Line)
	}
	return fmt.Sprintf("%ss %d to %d", noun, g.Rows[first].Line, g.Rows[last].Line)
}

// columnName returns a spreadsheet's name for column c, which counts from 0.
func columnName(c int) string {
	if c < 26 {
		return string(rune('A' + c))
	}
	return columnName(c/26-1) + columnName(c%26)
}

// Game returns the game that the grid holds.
func (g *Grid) Game(opts Options) (*format.Result, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	if len(g.Rows) == 0 {
		return nil, errors.New("there is no table: the input is empty, or holds only comments")
	}
	if g.Regrouped != nil && !opts.AnySpace {
		if opts.Decimal == "" {
			return nil, g.askSpaces()
		}
		regrouped := *g
		regrouped.Split, g = g.Regrouped, &regrouped
	}
	if first := g.leading(nil, g.Rows[0], 2); cellAt(first, 0) == "1" && KindOf(cellAt(first, 1)) == Word {
		g = g.WithNumberedHeader()
	}
	t := &table{Grid: g, Options: opts, hint: func(int, int) (string, []ask.Reading) { return "", nil }}
	t.isPlain, t.isWritten = func() bool { return false }, sync.OnceValue(g.CouldBeWritten)
	if g.Bare || g.Source == List && !g.Headed && tallyOf(g.Cells(nil, 0)).words == 0 {
		t.Labels = cmp.Or(t.Labels, NoLabels)
	}
	read := t.readMatrix
	if t.Grid = g.Unmerged(); opts.Records || t.Labels == "" && t.looksLikeRecords() {
		read = t.readRecords
	} else {
		t.Grid = g
	}
	for _, name := range opts.Drop {
		t.LeftOut = append(t.LeftOut, format.Quote(name))
	}
	if err := read(); err != nil {
		return nil, err
	}
	return &t.Result, nil
}

// A table is a grid on its way to becoming a game.
type table struct {
	*Grid
	Options
	format.Result

	rows, columns           int
	rowLabels, columnLabels []string

	// payoffCells returns the cells of the payoffs in row i, using buffer.
	payoffCells func(buffer []string, i int) ([]string, error)
	// payoffPlace names the cell of a payoff.
	payoffPlace func(i, j int) string
	// hint says what else might be behind a cell that cannot be read.
	hint func(i, j int) (string, []ask.Reading)
	// isPlain reports whether the table is all plain numbers under a blank corner, and isWritten whether Write could have made it.
	isPlain, isWritten func() bool
	// known are the payoffs, if they have been read already and are all plain numbers.
	known []float64
	// atHome says that the corner tells of matches at home and away.
	atHome bool
}

// mayAsk reports whether a doubt is put to the user, or only noted. What Write could have made must open
// as it is, and to doubt any other plain table it takes strong evidence.
func (t *table) mayAsk(strong bool) bool { return !t.isPlain() || strong && !t.isWritten() }

// describe names a payoff's cell, and its strategies if they have names.
func (t *table) describe(i, j int) string {
	if t.rowLabels == nil || t.columnLabels == nil {
		return t.payoffPlace(i, j)
	}
	return fmt.Sprintf("%s (%s against %s)", t.payoffPlace(i, j), format.Quote(t.rowLabels[i]), format.Quote(t.columnLabels[j]))
}
