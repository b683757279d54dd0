// Package sheet reads and writes the cells of .xlsx and .ods spreadsheets.
//
// Both are zipped XML, and a game needs only the cells' values. Linking excelize
// v2.11.1 added 4 to 7 ms to every start of the command, and it reads no .ods.
package sheet

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/internal/number"
)

// The size of a sheet in Excel and in LibreOffice.
const (
	maxRows    = 1 << 20
	maxColumns = 1 << 14
)

var errTooLarge = fmt.Errorf("a sheet is past the limit of %d rows, %d columns or %d cells", maxRows, maxColumns, format.MaxSheetCells)

// choose returns the sheet that has the given name or number. With no name, it
// is the only one that has numbers on it and is not hidden.
func choose(names []string, hidden []bool, name string, read func(k int) (*page, error)) (*grid.Grid, error) {
	var shown, candidates []*page
	for k := 0; name == "" && k < len(names) && len(candidates) < 2; k++ {
		if hidden[k] {
			continue
		}
		p, err := read(k)
		if err != nil {
			return nil, err
		}
		if shown = append(shown, p); p.hasNumbers() {
			candidates = append(candidates, p)
		}
	}
	if len(candidates) == 1 {
		return candidates[0].spread(), nil
	} else if len(names) == 1 && len(shown) == 1 {
		return shown[0].spread(), nil
	}
	k, err := format.Choose(names, name, "sheet")
	if err != nil {
		return nil, err
	}
	p, err := read(k)
	if err != nil {
		return nil, err
	}
	return p.spread(), nil
}

// A builder gathers the cells of a workbook's sheets. It keeps them as compactly
// as the file does, so a small file that is past the limit takes little memory.
type builder struct {
	*page
	row   []run
	width int // of the current row
	cells int // in all sheets so far
}

// A page is a sheet whose runs are not yet spread out.
type page struct {
	name        string
	bands       []band
	spans       []grid.Span
	concealed   [2][][2]int // as a grid's Hidden
	typedPoints bool        // some text, such as 1.200, could have a point for its thousands
}

// A band is a row that stands on several lines, and a run a text that stands in several columns.
type (
	band struct {
		line, count, width int
		runs               []run
	}
	run struct {
		column, count int32
		text          string
	}
)

func (b *builder) beginSheet(name string) { b.page, b.row, b.width = &page{name: name}, nil, 0 }

// set puts text in a run of cells of the current row.
func (b *builder) set(column, count int, text string) error {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	if column < 0 || column+count > maxColumns || len(b.row) == maxColumns {
		return errTooLarge
	}
	b.row, b.width = append(b.row, run{int32(column), int32(count), text}), max(b.width, column+count)
	return nil
}

// setText is set for a cell that the file holds as text.
func (b *builder) setText(column, count int, text string) error {
	if _, plain := number.Float(strings.TrimSpace(text)); plain && strings.Contains(text, ".") {
		mark, _ := number.MarkOf(text)
		b.typedPoints = b.typedPoints || mark == 0
	}
	return b.set(column, count, text)
}

// merge records that the cell in a column and a line reaches down to the last line.
func (b *builder) merge(column, line, last int) {
	if last > line && column >= 0 && len(b.spans) < maxRows {
		b.spans = append(b.spans, grid.Span{Column: column, First: line, Last: last})
	}
}

// hide records a run of hidden rows or columns, which count from 1.
func (b *builder) hide(axis, first, last int) {
	if len(b.concealed[axis]) < maxRows {
		b.concealed[axis] = append(b.concealed[axis], [2]int{first, last})
	}
}

// endRow stores the current row as a band that begins at the given line.
func (b *builder) endRow(line, count int) error {
	if b.width == 0 {
		return nil
	}
	if line+count-1 > maxRows || count > (format.MaxSheetCells-b.cells)/b.width {
		return errTooLarge
	}
	b.bands = append(b.bands, band{line, count, b.width, slices.Clone(b.row)})
	b.cells, b.row, b.width = b.cells+count*b.width, b.row[:0], 0
	return nil
}

func (p *page) hasNumbers() bool {
	return slices.ContainsFunc(p.bands, func(b band) bool {
		return slices.ContainsFunc(b.runs, func(r run) bool {
			return grid.KindOf(r.text) == grid.Numeric || grid.IsScore(r.text) || r.text[0] == '='
		})
	})
}

// spread turns the page into a grid, and uses it up.
func (p *page) spread() *grid.Grid {
	g := &grid.Grid{Name: p.name, Source: grid.Sheet, Spans: p.spans, Hidden: p.concealed, Points: !p.typedPoints, Writable: p.name == writtenName}
	for k, b := range p.bands {
		cells := make([]string, b.width)
		for _, r := range b.runs {
			for c := range r.count {
				cells[r.column+c] = r.text
			}
		}
		for line := range b.count {
			g.Rows = append(g.Rows, grid.Row{Line: b.line + line, Cells: cells})
		}
		p.bands[k].runs = nil
	}
	return g
}

// stored returns a stored number as a person typed it. A spreadsheet holds
// float64, and may save 0.55 as 0.55000000000000004.
func stored(value string, percent bool) string {
	v, ok := number.Float(value)
	if !ok || !format.Usable(v) {
		return value
	}
	if len(value) > 15 {
		value = number.Shortest(v)
	}
	if percent {
		r := number.Rat(value)
		return number.Decimal(r.Mul(r, big.NewRat(100, 1))) + "%"
	}
	return value
}
