// Package markdown reads and writes tables in GitHub's flavour of Markdown.
package markdown

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/internal/escape"
)

// Read returns the table that has the given number or heading, or the only one.
func Read(text, name string) (*grid.Grid, error) {
	tables := findTables(format.UnixLines(text))
	var names []string
	for _, table := range tables {
		names = append(names, table.Name)
	}
	k, err := format.Choose(names, name, "table")
	if err != nil {
		return nil, err
	}
	return tables[k], nil
}

// HasTable reports whether one of the first lines is the rule under a table's header.
func HasTable(text string) bool {
	const enough = 50
	lines := 0
	for line := range strings.Lines(text) {
		if lines++; isRule(line) || lines == enough {
			return isRule(line)
		}
	}
	return false
}

func isRule(line string) bool {
	return strings.Trim(line, "|:- \t\r\n") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}

// findTables returns each run of lines that have bars, if it has a rule under a
// header or its first begins with a bar. It is named by the heading above it.
func findTables(text string) (tables []*grid.Grid) {
	var heading string
	var run *grid.Grid
	line, start, header := 0, 0, 0
	for text := range strings.Lines(text) {
		line++
		text = strings.TrimSpace(strings.TrimLeft(text, "> "))
		switch {
		case strings.HasPrefix(text, "#") && strings.HasPrefix(strings.TrimLeft(text, "#"), " ") && !strings.HasPrefix(text, "# |"):
			heading, run = strings.Trim(text, "# "), nil
			continue
		case !strings.Contains(text, "|"):
			run = nil
			continue
		case run == nil:
			run, start = &grid.Grid{Name: cmp.Or(heading, fmt.Sprintf("line %d", line)), Split: split}, line
		}
		isListed := len(tables) > 0 && tables[len(tables)-1] == run
		ruled := isRule(text) && (line == start+1 || len(run.Rows) == 0 || !isListed && !slices.ContainsFunc(run.Rows[:len(run.Rows)-1], hasNumber))
		if ruled && len(run.Rows) > 0 { // any lines above the header are prose
			run.Rows = run.Rows[len(run.Rows)-1:]
			header, run.Writable = run.Rows[0].Line, strings.HasPrefix(text, "| --- | --- |")
		}
		if !isListed && (ruled || line == start && text[0] == '|') {
			tables = append(tables, run)
		}
		if !ruled && strings.Trim(text, "| \t") != "" {
			run.Rows = append(run.Rows, grid.Row{Line: line, Text: text})
			if len(run.Rows) == 2 && run.Rows[0].Line == header { // unless it is a title, which has gaps or stands over more words
				cells := run.Cells(nil, 0)
				run.Headed = len(cells) > 0 && !slices.Contains(cells[1:], "") && hasNumber(run.Rows[1])
			}
		}
	}
	return tables
}

func hasNumber(row grid.Row) bool {
	return slices.ContainsFunc(split(nil, row.Text, math.MaxInt), func(cell string) bool { return grid.KindOf(cell) == grid.Numeric })
}

func split(dst []string, row string, limit int) []string {
	for row = strings.TrimPrefix(row, "|"); row != "" && len(dst) < limit; {
		end, plain := 0, true
		for ; end < len(row) && row[end] != '|'; end++ {
			if markup[row[end]] {
				if plain = false; row[end] == '\\' && end+1 < len(row) {
					end++
				}
			}
		}
		cell := strings.TrimSpace(row[:end])
		if !plain {
			cell = plainText(cell)
		}
		dst, row = append(dst, cell), row[min(end+1, len(row)):]
	}
	return dst
}

var markup = [256]bool{'\\': true, '*': true, '_': true, '`': true, '[': true, '&': true, '$': true}

const punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// plainText takes off the emphasis or the link around a cell, and undoes its escapes.
func plainText(cell string) string {
	if pair := strings.ReplaceAll(cell, "**", ""); grid.KindOf(pair) == grid.Numeric { // as in **3**, -3
		return pair
	}
	for len(cell) > 2 && cell[0] == cell[len(cell)-1] && strings.ContainsRune("*_`$", rune(cell[0])) {
		cell = cell[1 : len(cell)-1]
	}
	if text, _, ok := strings.Cut(cell, "]("); ok && cell[0] == '[' && strings.HasSuffix(cell, ")") {
		cell = text[1:]
	}
	var text strings.Builder
	for {
		before, after, found := strings.Cut(cell, `\`)
		text.WriteString(html.UnescapeString(before))
		switch {
		case !found:
			return strings.TrimSpace(text.String())
		case after != "" && strings.IndexByte(punctuation, after[0]) >= 0:
			text.WriteByte(after[0])
			cell = after[1:]
		default:
			text.WriteByte('\\')
			cell = after
		}
	}
}

// Write writes g, whose payoffs are a, as a table.
func Write(w io.Writer, g *games.Game, a games.Matrix) error {
	return grid.Write(w, g, a, grid.Style{
		BeforeRow: "| ", Between: " | ", AfterRow: " |\n", Rule: "---",
		Label: appendLabel,
	})
}

// appendLabel escapes whatever Markdown or a terminal would act on.
func appendLabel(dst []byte, label string) []byte {
	for _, r := range escape.Markdown(label) {
		if unicode.IsControl(r) {
			dst = fmt.Appendf(dst, "&#%d;", r)
		} else {
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst
}
