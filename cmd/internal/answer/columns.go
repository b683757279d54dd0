package answer

import (
	"fmt"

	"github.com/saddle/saddle/cmd/internal/report"
)

// A column is one thing to say about each of a player's strategies.
type column struct {
	name string // in lower case
	cell func(i int) report.Cell
}

// line returns a name and the cells of entry i.
func line(name string, i int, columns []column) []report.Cell {
	cells := []report.Cell{report.Text(name)}
	for _, c := range columns {
		cells = append(cells, c.cell(i))
	}
	return cells
}

// tableOf lists some entries by their labels, under a title.
func tableOf(title string, labels []string, entries []int, columns []column) report.Table {
	t := report.Table{Header: []string{title}}
	for _, c := range columns {
		t.Header = append(t.Header, capitalised(c.name))
	}
	for _, i := range entries {
		t.Add(line(labels[i], i, columns)...)
	}
	return t
}

// share shows a share of the resamples, which is not known to a finer digit than 1%.
func share(p float64) report.Cell {
	shown := fmt.Sprintf("%.0f%%", 100*p)
	if shown == "0%" && p > 0 {
		shown = "<1%"
	} else if shown == "100%" && p < 1 {
		shown = ">99%"
	}
	return report.Number(p, shown)
}

func gamesCell(n float64) report.Cell { return report.Rounded(n, 12) }

func flag(is bool) report.Cell { return report.Text(fmt.Sprint(is)) }
