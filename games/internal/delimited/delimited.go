// Package delimited reads and writes tables as lines of text whose cells are
// separated by commas, semicolons, tabs or spaces.
//
// encoding/csv has no runs of spaces or bracketed pairs, and works on one core.
// With strconv it took 180 ms for a 1200×1200 table that this reads in 65 ms of CPU time.
package delimited

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
)

// Read cuts text into rows, with the delimiter that suits it best.
func Read(text string) (*grid.Grid, error) {
	text = doubleEscapedQuotes(unbox(unframe(uncomment(format.UnixLines(text)))))
	line := 1
	d, rest, declared := cutDeclaration(text)
	if declared {
		text, line = rest, 2
	} else {
		d = sniff(text)
	}
	g := &grid.Grid{Split: d.split, Rows: make([]grid.Row, 0, 1+min(strings.Count(text, "\n"), len(text)/8))}
	if d.spaces > 0 {
		g.Source = grid.Spaced
	}
	for ; text != ""; line++ {
		record, rest, err := d.cutRecord(text)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		if len(record) > format.MaxLine {
			return nil, fmt.Errorf("line %d is longer than the limit of %d bytes", line, format.MaxLine)
		}
		row := grid.Row{Line: line, Text: strings.TrimRight(record, "\r")}
		switch trimmed := strings.TrimSpace(record); {
		case d.isEmpty(trimmed) || strings.HasPrefix(trimmed, "```"):
		case len(g.Rows) == 1 && d.spaces > 0 && isTypes(trimmed):
			if strings.Contains(text, " more row") || strings.Contains(text, " more variable") || strings.Contains(text, "---") {
				return nil, fmt.Errorf("line %d: R has printed only part of the table; save it with write.csv", line)
			}
			g.Rows[0].Text = `""  ` + g.Rows[0].Text // above the numbers of the rows
		case !d.isComment(trimmed):
			g.Rows = append(g.Rows, row)
		case len(g.Rows) == 0:
			row.Text = strings.TrimLeft(trimmed, "#")
			g.Comments = append(g.Comments, row)
		}
		text, line = rest, line+strings.Count(record, "\n")
	}
	g.Delimiter = d.delimiter
	if d == (dialect{spaces: 1}) {
		findThousands(g)
	}
	markQuotedLabels(g)
	g.Writable = !declared && !g.Headed && !g.Named && d.isWritten(g)
	return g, nil
}

// doubleEscapedQuotes rewrites the \" of R as "", if one stands where no cell of ordinary CSV could have it.
func doubleEscapedQuotes(text string) string {
	for rest, found := text, true; found; {
		if _, rest, found = strings.Cut(rest, `\"`); rest != "" && !strings.Contains("\",;| \t\r\n", rest[:1]) {
			return strings.ReplaceAll(text, `\"`, `""`)
		}
	}
	return text
}

// markQuotedLabels finds the first row or column in quotes that it has no need
// of, beside numbers that have none. That is how R and pandas mark labels.
func markQuotedLabels(g *grid.Grid) {
	const enough = 40
	begins := func(r int) bool { return strings.HasPrefix(strings.TrimSpace(g.Rows[r].Text), `"`) }
	ends := func(r int) bool { return strings.HasSuffix(strings.TrimSpace(g.Rows[r].Text), `"`) }
	isNeeded := func(cell string) bool { return strings.ContainsAny(cell, ",; ") }
	g.Named = len(g.Rows) > 1
	for r := 1; r < min(len(g.Rows), enough) && g.Named; r++ {
		first := g.Split(nil, g.Rows[r].Text, 1)
		g.Named = begins(r) && !ends(r) && len(first) == 1 && !isNeeded(first[0])
	}
	if len(g.Rows) > 1 && begins(0) && ends(0) && !ends(1) {
		head, below := g.Cells(nil, 0), g.Cells(nil, 1)
		numbers, words := count(below)
		g.Headed = len(head) > 1 && len(head) >= len(below)-1 && numbers > words && !slices.ContainsFunc(head, isNeeded) && !slices.Contains(head[1:], "")
	}
}

// cutDeclaration takes off a first line such as "sep=;", which Excel obeys.
func cutDeclaration(text string) (d dialect, rest string, ok bool) {
	first, rest, _ := strings.Cut(text, "\n")
	delimiter, ok := strings.CutPrefix(strings.Trim(first, "\"\r"), "sep=")
	if !ok || len(delimiter) != 1 {
		return dialect{}, text, false
	}
	return dialect{delimiter: delimiter[0]}, rest, true
}

// isEmpty reports whether a line has only delimiters, or is R's prompt or a rule drawn across the table.
func (d dialect) isEmpty(line string) bool {
	switch {
	case line == "" || line == ">" || isRule(line):
		return true
	case line[0] == d.delimiter || line[0] == '"':
		return strings.Trim(line, " \t\""+string(rune(d.delimiter))) == ""
	}
	return false
}

func isRule(line string) bool {
	return strings.IndexByte("-+=|", line[0]) >= 0 && strings.Trim(line, "-+=| ") == "" &&
		(strings.Contains(line, "--") || strings.Contains(line, "=="))
}

// isComment reports whether a line begins with # and is not a row of payoffs
// with a label such as "#1 seed", or a spreadsheet's error.
func (d dialect) isComment(line string) bool {
	if !strings.HasPrefix(line, "#") {
		return false
	}
	cells := d.split(nil, line, math.MaxInt)
	if cells[0] == "#" && d.spaces == 0 && slices.Index(cells, "1") > 1 && slices.Contains(cells, "2") && grid.KindOf(cells[1]) == grid.Word { // heads a crosstable
		return false
	} else if label := cells[0]; strings.HasPrefix(label, "# ") && grid.KindOf(label[2:]) == grid.Numeric || strings.Trim(label, "#") == "" {
		return true
	}
	if slices.Contains([]string{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"}, cells[0]) {
		return false
	}
	numbers, words := count(cells[1:])
	return numbers <= words && (words > 0 || len(cells) == 1 || grid.KindOf(cells[0][1:]) != grid.Numeric)
}

func count(cells []string) (numbers, words int) {
	for _, cell := range cells {
		switch grid.KindOf(cell) {
		case grid.Numeric:
			numbers++
		case grid.Word, grid.Doubtful:
			words++
		}
	}
	return numbers, words
}
