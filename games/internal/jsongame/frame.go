package jsongame

import (
	"slices"
	"strconv"

	"github.com/saddle/saddle/games/internal/grid"
)

// frameOf returns the table that pandas writes with orient="table" or "split", with its
// columns as the header and any index as the labels. For any other object it
// returns notAGame, the reason why that is no game either.
func frameOf(root value, matrices Matrices, notAGame error) (*grid.Grid, error) {
	if table, _ := root.object("schema", "data"); table["schema"].is('{') && table["data"].is('[') {
		return Objects(table["data"].text())
	}
	members, _ := root.object("columns", "index", "data")
	data, columns, index := members["data"], members["columns"], members["index"]
	isNamed := data.is('"') && index.is('[') && matrices.Floats != nil
	if !data.is('[') && !isNamed || !columns.is('[') {
		return nil, notAGame
	}
	read := gridOf
	if isNamed {
		read = matrices.gridOfFloats
	}
	g, err := read(data)
	if err != nil {
		return nil, err
	}
	header := grid.Row{Text: columns.inside()}
	worded := grid.KindOf(split(nil, header.Text, 1)[0]) == grid.Word
	if index.key == "" && !worded {
		return g, nil
	}
	if index.key != "" {
		if !index.is('[') {
			return nil, index.expected("a list of labels")
		}
		labels, err := index.items()
		if err != nil {
			return nil, err
		}
		if len(labels) != len(g.Rows) {
			return nil, index.errorf("there are %d labels for %d rows", len(labels), len(g.Rows))
		}
		for i, label := range labels {
			if isNamed {
				g.Rows[i].Text = label.text()
			} else {
				g.Rows[i].Text = label.text() + "," + g.Rows[i].Text
			}
		}
		corner := grid.Corner
		if names := split(nil, header.Text, len(header.Text)+1); worded || grid.KindOf(names[len(names)-1]) == grid.Word {
			corner = "" // which leaves the grid free to find totals, or a match log
		}
		header.Text = strconv.Quote(corner) + "," + header.Text
	}
	g.Rows, g.Headed, g.Bare = slices.Insert(g.Rows, 0, header), true, false
	return g, nil
}

// gridOfFloats returns the cells of the array that name stands for, in rows that still lack their labels.
func (m Matrices) gridOfFloats(name value) (*grid.Grid, error) {
	a, err := m.Floats(unquote(name.text()))
	if err != nil {
		return nil, name.errorf("%w", err)
	}
	rows, _ := a.Dims()
	g := &grid.Grid{Source: grid.List, Split: split, Rows: make([]grid.Row, rows)}
	for i := range g.Rows {
		g.Rows[i].Line = i + 1
		_, g.Rows[i].Floats = a.Row(i)
	}
	return g, nil
}
