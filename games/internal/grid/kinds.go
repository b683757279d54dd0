package grid

import (
	"slices"
	"strings"
	"time"

	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/internal/number"
)

// A Kind is what a cell looks like.
type Kind int

// The kinds of cell.
const (
	Blank    Kind = iota
	Dash          // a blank that someone typed
	Numeric       // a number, or a pair of them
	Doubtful      // text that may be a number gone wrong, such as 8o or NaN
	Word
)

// KindOf returns what a cell looks like.
func KindOf(cell string) Kind {
	switch _, plain := number.Float(cell); {
	case plain:
		return Numeric
	case cell == "":
		return Blank
	case isDash(cell):
		return Dash
	case !beginsAsWord(cell) && (isNumber(cell) || isPair(cell)):
		return Numeric
	case strings.IndexAny(cell, "0123456789+-.½") == 0 || isNotANumber(cell):
		return Doubtful
	}
	return Word
}

// beginsAsWord spares most labels the parsing: only a currency, as in US$5, puts a letter before a number.
func beginsAsWord(cell string) bool {
	return cell[0]|0x20-'a' < 26 && !strings.Contains(cell, "$")
}

func isDash(cell string) bool { return cell != "" && strings.Trim(cell, "-‐–—−_") == "" }

func isEven(cell string) bool { return cell == "=" || strings.EqualFold(cell, "even") }

func isNotANumber(cell string) bool {
	return slices.Contains([]string{"nan", "inf", "infinity", "na", "n/a"}, strings.ToLower(strings.TrimLeft(cell, "+-"))) ||
		strings.HasPrefix(cell, "=") // a formula that has no result
}

func isNumber(cell string) bool {
	_, isNumber := number.MarkOf(cell)
	return isNumber
}

func isPair(cell string) bool {
	first, second, ok := number.CutPair(cell)
	return ok && isNumber(first) && isNumber(second)
}

// isDate reports whether a cell is a date or, on a sheet, a time.
func (g *Grid) isDate(cell string) bool {
	if len(cell) < len("15:04") || cell[4] != '-' && (cell[2] != ':' || g.Source != Sheet) {
		return false
	}
	_, notDate := time.Parse(time.DateOnly, cell[:min(len(cell), len(time.DateOnly))])
	_, notTime := time.Parse("15:04", cell[:len("15:04")])
	return notDate == nil || notTime == nil
}

// IsScore reports whether a cell is like 6-4, 6:4 or 12-8-1.
func IsScore(cell string) bool {
	if _, plain := number.Float(cell); plain || cell == "" || beginsAsWord(cell) {
		return false
	}
	_, _, ok := number.CutScore(cell)
	_, isRecord := number.ParseRecord(cell)
	return ok && !strings.Contains(cell, "/") || isRecord
}

// IsMissing reports whether a cell says that it has no value, as NA and null do.
func IsMissing(cell string) bool {
	return slices.Contains([]string{"na", "n/a", "#n/a", "nan", "null"}, strings.ToLower(cell))
}

// Filled counts the cells that are not empty.
func Filled(cells []string) (n int) {
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// A tally counts the kinds of cell in a row or a column.
type tally struct {
	numbers, dashes, words, doubtful int
	missing, repeats                 int // texts such as NaN, and those that equal the cell before them
	scores                           int // doubtful cells such as 6-4, which may be labels or payoffs
	first, last                      int // the cells that are not blank lie between these; last is −1 if none
	length                           int
}

func tallyOf(cells []string) tally {
	t := tally{last: -1, length: len(cells)}
	for c, cell := range cells {
		kind := KindOf(cell)
		switch kind {
		case Blank:
			continue
		case Dash:
			t.dashes++
		case Numeric:
			t.numbers++
		case Doubtful:
			t.doubtful++
			if isNotANumber(cell) {
				t.missing++
			} else if IsScore(cell) {
				t.scores++
			}
		case Word:
			t.words++
		}
		if kind >= Doubtful && c > 0 && cell == cells[c-1] {
			t.repeats++
		}
		if t.last < 0 {
			t.first = c
		}
		t.last = c
	}
	return t
}

func (t tally) texts() int  { return t.words + t.doubtful }
func (t tally) filled() int { return t.texts() + t.numbers + t.dashes }

// isNames reports whether the cells are names, and not numbers with a typo or two.
func (t tally) isNames() bool {
	return t.words >= 2 && t.texts() > t.numbers || t.numbers == 0 && (t.words == 1 || t.texts()-t.missing >= 2)
}

// isLabels is isNames for the edge of a table, where one text all along, such as TBD, stands for missing payoffs.
func (t tally) isLabels() bool { return t.isNames() && (t.repeats == 0 || t.repeats < t.texts()-1) }

// steps returns the differences between neighbouring cells, or nil unless all are numbers.
func steps(cells []string) (differences []float64) {
	previous := 0.0
	for k, cell := range cells {
		v, ok := format.Number(cell)
		if !ok {
			return nil
		} else if k > 0 {
			differences = append(differences, v-previous)
		}
		previous = v
	}
	return differences
}

// isSorted reports whether the cells are numbers that only rise or only fall.
func isSorted(cells []string) bool {
	d := steps(cells)
	return d != nil && (slices.Min(d) > 0 || slices.Max(d) < 0)
}

// isCount reports whether the cells count up from 0 or 1.
func isCount(cells []string) bool {
	d := steps(cells)
	return d != nil && slices.Min(d) == 1 && slices.Max(d) == 1 && (cells[0] == "0" || cells[0] == "1")
}
