package grid

import (
	"bufio"
	"io"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/internal/number"
)

// A Style is the markup of a format that holds a table.
type Style struct {
	BeforeRow, Between, AfterRow string

	Label func(dst []byte, label string) []byte // appends a cell
	Rule  string                                // if not empty, a row of these goes under the header, which is then always there

	BeforePayoff, AfterPayoff string
	Floats                    bool // a payoff is a float64, with no further digits
}

// Write writes g, whose payoffs are a, as a table with labels on both sides or on neither.
func Write(out io.Writer, g *games.Game, a games.Matrix, style Style) error {
	w := bufio.NewWriter(out)
	var line []byte
	writeRow := func(cells int, cell func(c int)) {
		line = append(line[:0], style.BeforeRow...)
		for c := range cells {
			if c > 0 {
				line = append(line, style.Between...)
			}
			cell(c)
		}
		line = append(line, style.AfterRow...)
		w.Write(line)
	}

	rows, columns := a.Dims()
	margin := 0 // the number of cells before the payoffs
	header := make([]string, columns)
	if g.Row.Labels != nil || g.Column.Labels != nil {
		margin, header = 1, []string{corner(g)}
		for j := range columns {
			header = append(header, g.Column.Label(j))
		}
	}
	if margin > 0 || style.Rule != "" {
		writeRow(len(header), func(c int) { line = style.Label(line, header[c]) })
	}
	if style.Rule != "" {
		writeRow(len(header), func(int) { line = append(line, style.Rule...) })
	}
	payoff := func(dst []byte, i, j int, v float64) []byte {
		if style.Floats {
			return number.Append(dst, v)
		}
		return format.AppendPayoff(dst, g, i, j, v)
	}
	// Labels are never spelled as 0.0, so a first payoff that is spares the reader its question.
	size := [2]int{rows, columns}
	marked := margin == 0 && bare{size, func(axis, k int) (cells []string) {
		for n := range size[1-axis] {
			at := [2]int{k, n}
			cells = append(cells, string(payoff(nil, at[axis], at[1-axis], a.At(at[axis], at[1-axis]))))
		}
		return cells
	}}.isDoubtful()
	buffer := make([]float64, columns)
	for i := range rows {
		values := format.FullRow(buffer, a, i)
		writeRow(margin+columns, func(c int) {
			if c < margin {
				line = style.Label(line, g.Row.Label(i))
				return
			}
			if line = payoff(append(line, style.BeforePayoff...), i, c-margin, values[c-margin]); marked && i+c == 0 {
				line = append(line, ".0"...)
			}
			line = append(line, style.AfterPayoff...)
		})
	}
	return w.Flush()
}
