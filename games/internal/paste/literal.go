package paste

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
)

// A list is what stands between two brackets: lists, or else rows of cells.
type list struct {
	isTuple bool
	lists   []list
	rows    []string
}

func isOpening(c byte) bool { return c == '[' || c == '{' || c == '(' }

// readLiteral reads the list that text begins with, and the rest of its statement.
func readLiteral(text string) (matrices []*grid.Grid, rest string, err error) {
	p := &parser{text: text}
	l, err := p.list(0)
	if err != nil {
		return nil, "", err
	}
	closing := afterList().FindString(p.text)
	if line, _, _ := strings.Cut(p.text, "\n"); closing == "" && p.text != "" {
		return nil, "", fmt.Errorf("%s follows the matrix, and saddle runs no code; paste the matrix as it prints", format.Quote(line))
	}
	parts := []list{l}
	if l.isStack() {
		parts = l.lists
	}
	for _, part := range parts {
		matrices = append(matrices, &grid.Grid{Source: grid.List, Bare: !p.hasStrings, Rows: part.matrix(), Split: split})
	}
	return matrices, p.text[len(closing):], nil
}

// joined returns the rows of a list as one, since NumPy breaks a long row across lines.
func (l list) joined() string {
	if len(l.rows) > 0 && strings.Contains(l.rows[0], ",") {
		return strings.Join(l.rows, ",")
	}
	return strings.Join(l.rows, " ")
}

// matrix returns the rows in a list. A list in a cell's place is a pair of payoffs.
func (l list) matrix() (rows []grid.Row) {
	for i, text := range l.rows {
		rows = append(rows, grid.Row{Line: i + 1, Text: text})
	}
	for i, inner := range l.lists {
		row := grid.Row{Line: i + 1, Text: inner.joined()}
		for _, pair := range inner.lists {
			row.Cells = append(row.Cells, "("+strings.Join(splitCells(pair.joined()), "; ")+")")
		}
		rows = append(rows, row)
	}
	return rows
}

// isStack reports whether a list three deep is two matrices, and not one of
// pairs. Where its shape allows both, pairs are tuples or have one sum.
func (l list) isStack() bool {
	if len(l.lists) != 2 || len(l.lists[0].lists) == 0 {
		return false
	}
	sums := map[float32]bool{}
	for _, row := range l.lists {
		for _, pair := range row.lists {
			cells := splitCells(pair.joined())
			if len(cells) != 2 {
				return true
			}
			a, _ := format.Number(cells[0])
			b, _ := format.Number(cells[1])
			sums[float32(a+b)] = true
		}
	}
	return len(sums) > 1 && !l.lists[0].lists[0].isTuple
}

type parser struct {
	text       string // that is left
	hasStrings bool
}

// call is a number as NumPy, SymPy or the fractions module spells it.
var call = pattern(`^(?:\w+\.)?(?:Fraction|Rational|u?int\d*|float\d*)\(\s*([^(),]+?)\s*(?:,\s*(\d+)\s*)?\)`)

var isOrdinary = [256]bool{' ': true, ',': true, '-': true, '0': true, true, true, true, true, true, true, true, true, true}

// list reads from an opening bracket to the one that closes it.
func (p *parser) list(depth int) (l list, err error) {
	const deepest = 3
	if depth == deepest {
		return l, errors.New("the lists are nested too deep for a matrix of payoffs, or of pairs of them")
	}
	closing := "]})"[strings.IndexByte("[{(", p.text[0])]
	l.isTuple, p.text = closing == ')', p.text[1:]
	var row strings.Builder
	for p.text != "" {
		c, length := p.text[0], 1
		switch {
		case isOpening(c):
			inner, err := p.list(depth + 1)
			if err != nil {
				return l, err
			}
			l.lists, length = append(l.lists, inner), 0
		case c == closing || c == ';' || c == '\n':
			if text := strings.Trim(row.String(), ", \t\r"); text != "" {
				l.rows = append(l.rows, text)
			}
			if row.Reset(); c == closing && l.lists != nil && l.rows != nil {
				return l, fmt.Errorf("%s stands among lists; if the print-out was cut short, print it in full", format.Quote(l.rows[0]))
			} else if c == closing {
				p.text = p.text[1:]
				return l, nil
			}
		case c == '#' || c == '%' && (row.Len() == 0 || strings.IndexAny(row.String()[row.Len()-1:], " \t,") == 0):
			comment, _, _ := strings.Cut(p.text, "\n")
			length = len(comment)
		case strings.HasPrefix(p.text, "...\n") && depth == 0 && l.lists == nil: // MATLAB goes on with the row
			length = len("...\n")
		case c == '"' || c == '\'':
			length, p.hasStrings = 2+strings.IndexByte(p.text[1:], c), true
			row.WriteString(p.text[:length])
		case c >= 'A' && call().MatchString(p.text):
			parts := call().FindStringSubmatch(p.text)
			row.WriteString(strings.TrimSuffix(parts[1]+"/"+parts[2], "/"))
			length = len(parts[0])
		default:
			for length < len(p.text) && isOrdinary[p.text[length]] {
				length++
			}
			row.WriteString(p.text[:length])
		}
		p.text = p.text[length:]
	}
	return l, fmt.Errorf("a bracket is never closed by %c; the text may have been cut off", closing)
}

func splitCells(row string) []string { return split(nil, row, math.MaxInt) }

// split appends the first cells of a row, cut at its commas or, if it has none, at its spaces.
func split(cells []string, row string, limit int) []string {
	separator, isPlain := byte(' '), !strings.Contains(row, "/") && !strings.Contains(row, "*")
	if row = strings.TrimSpace(strings.ReplaceAll(row, "\t", " ")); strings.Contains(row, ",") {
		separator = ','
	}
	for row != "" && len(cells) < limit {
		if row[0] == ' ' {
			row = row[1:]
			continue
		}
		quoted := 0
		if row[0] == '"' || row[0] == '\'' {
			quoted = 2 + strings.IndexByte(row[1:], row[0])
		}
		end := quoted
		for end < len(row) && row[end] != separator {
			end++
		}
		cell := row[:end]
		if separator == ',' {
			cell = strings.TrimSpace(cell)
		}
		switch {
		case quoted > 1 && quoted == len(cell):
			cell = cell[1 : quoted-1]
		case cell == "None" || cell == "null":
			cell = ""
		case !isPlain:
			cell = slashes.Replace(cell)
		}
		cells, row = append(cells, cell), row[min(end+1, len(row)):]
	}
	return cells
}

var slashes = strings.NewReplacer("//", "/", " / ", "/", "*^", "e") // Julia's fractions, and Mathematica's exponents
