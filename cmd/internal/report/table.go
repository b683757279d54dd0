package report

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/saddle/saddle/internal/escape"
)

// A Table is a header and rows of cells. A row shorter than the header ends in blanks.
type Table struct {
	Header []string
	Rows   [][]Cell
}

// Add appends a row.
func (t *Table) Add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// HasNumbers reports whether column c holds any, and so is aligned to the right.
func (t *Table) HasNumbers(c int) bool {
	return slices.ContainsFunc(t.Rows, func(row []Cell) bool { return c < len(row) && row[c].kind != textCell })
}

// A Cell is text or a number. The zero Cell is blank.
type Cell struct {
	shown  string
	kind   cellKind
	number float64
}

type cellKind uint8

const (
	textCell cellKind = iota
	numberCell
	numeralCell
)

// Text returns a cell that shows s, which may come from the user.
func Text(s string) Cell { return Cell{shown: s} }

// Number returns a cell that a person sees as shown, and that has every digit of v in CSV.
func Number(v float64, shown string) Cell { return Cell{shown, numberCell, v} }

// Field returns a cell of CSV with every digit of v, or a blank for NaN.
func Field[T ~float64](v T) Cell { return Number(float64(v), "") }

// Numeral returns a cell for a number that s gives in full, such as -7/4.
func Numeral(s string) Cell { return Cell{shown: s, kind: numeralCell} }

// Int returns a cell for a whole number.
func Int(n int) Cell { return Numeral(strconv.Itoa(n)) }

// String returns what a person sees of c.
func (c Cell) String() string { return c.shown }

// Share returns the probability of a cell made by Percent.
func (c Cell) Share() (p float64, ok bool) {
	return c.number, c.kind == numberCell && strings.HasSuffix(c.shown, "%")
}

// Table prints t for a person.
func (p *Printer) Table(t Table) {
	if p.blocks != nil {
		*p.blocks = append(*p.blocks, Block{Table: &t})
		return
	}
	p.Break()
	p.begin()
	p.writeAligned(t)
	p.Break()
}

// Header begins a table in CSV, which is printed as it is made, so that a large one is never held.
func (p *Printer) Header(names ...string) {
	p.record = make([]string, len(names))
	p.records.Write(names) // Flush reports what Write met
}

// Record prints a line under the Header. A short one ends in blanks.
func (p *Printer) Record(cells ...Cell) {
	clear(p.record)
	for i, cell := range cells {
		p.record[i] = cell.field()
	}
	p.records.Write(p.record)
}

func (c Cell) field() string {
	switch {
	case c.kind == textCell:
		return escape.Formula(Safe(c.shown))
	case c.kind == numeralCell:
		return c.shown
	case math.IsNaN(c.number):
		return ""
	}
	return Full(c.number)
}
