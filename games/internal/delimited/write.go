package delimited

import (
	"bufio"
	"cmp"
	"io"
	"strings"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/internal/escape"
)

// Write writes g, whose payoffs are a, with the given delimiter.
func Write(w io.Writer, g *games.Game, a games.Matrix, delimiter string) error {
	return grid.Write(w, g, a, grid.Style{
		Between: delimiter, AfterRow: "\n",
		Label: func(dst []byte, label string) []byte { return appendLabel(dst, label, delimiter) },
	})
}

// WriteRecords writes a line for each payoff: its row, its column and its value.
func WriteRecords(out io.Writer, g *games.Game, a games.Matrix) error {
	w := bufio.NewWriter(out)
	w.WriteString("row,column,payoff\n")
	rows, columns := a.Dims()
	buffer := make([]float64, columns)
	for i := range rows {
		for j, v := range format.FullRow(buffer, a, i) {
			line := append(appendLabel(w.AvailableBuffer(), g.Row.Label(i), ","), ',')
			line = append(appendLabel(line, g.Column.Label(j), ","), ',')
			w.Write(append(format.AppendPayoff(line, g, i, j, v), '\n'))
		}
	}
	return w.Flush()
}

// appendLabel quotes a label if it needs that, and keeps a spreadsheet from computing it.
func appendLabel(dst []byte, label, delimiter string) []byte {
	label = escape.Formula(label)
	if strings.ContainsAny(label, delimiter+",;|\t\r\n\"") || strings.IndexAny(label, "#(`[") == 0 || label == "" && delimiter == " " {
		return append(append(append(dst, '"'), strings.ReplaceAll(label, `"`, `""`)...), '"')
	}
	return append(dst, label...)
}

// isWritten reports whether the first payoffs of a table stand as Write puts them, with nothing but one comma, tab or space between.
func (d dialect) isWritten(g *grid.Grid) bool {
	delimiter := string(rune(cmp.Or(d.delimiter, ' ')))
	if len(g.Rows) < 2 || !strings.Contains(",\t ", delimiter) {
		return false
	}
	cells := g.Split(nil, g.Rows[1].Text, 3)
	return len(cells) == 3 && strings.Contains(g.Rows[1].Text, delimiter+cells[1]+delimiter+cells[2])
}
