// Package scoretable finds the scores in a leaderboard, which has text and ranks among them.
package scoretable

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/internal/label"
)

// A Table is a grid with one column of names, and then only numbers.
type Table struct {
	Grid    *grid.Grid
	Drop    []string // what is still to be left out
	Notes   []string
	LeftOut []string // as in format.Result

	leading []string // the headings of numbers that stood before the names
}

// Of empties the columns of g that have no number at all, but for one with a
// different name in each row, which it moves to the front. Unless it is to keep all, it empties the agents' places before that one too.
func Of(g *grid.Grid, drop []string, keepAll bool) *Table {
	t := &Table{Grid: g, Drop: drop}
	g = g.WithNumberedHeader()
	top := g.HeaderRow()
	if top < 0 {
		return t
	}
	g = withBlanks(g, top)
	t.Grid = g
	header := g.Cells(nil, top)
	texts := textColumns(g, top, len(header))
	dropped := label.Match(drop, header)
	canName := func(c int) bool { return !slices.Contains(dropped, c) && isDistinct(g, top, c) }
	names := slices.IndexFunc(texts, func(c int) bool { return heading.Parse(header[c]).Has("model agent name task") && canName(c) })
	if names < 0 {
		names = slices.IndexFunc(texts, canName)
	}
	if names < 0 && len(texts) > 0 && texts[0] == 0 {
		names = 0
	}
	if len(texts) == 0 || len(texts) == 1 && texts[0] == 0 {
		return t
	}
	front, empty := 0, texts
	if names >= 0 {
		front, empty = texts[names], slices.Concat(texts[:names], texts[names+1:])
	}
	var passed []string
	for _, c := range empty {
		passed = append(passed, format.Quote(header[c]))
		t.LeftOut = append(t.LeftOut, "the column "+format.Quote(header[c]))
	}
	if passed != nil {
		t.Notes = append(t.Notes, fmt.Sprintf("passed over %s with no numbers: %s", format.Count(len(passed), "column"), strings.Join(passed, ", ")))
	}
	scoresFollow := len(header)-front > len(texts)-slices.Index(texts, front)
	for c, title := range header[:front] {
		if title == "" { // the numbers of the rows, as R and pandas write them
			empty = append(empty, c)
		} else if !keepAll && suggestsPlaces(title) && countsRows(g, top, c) {
			empty, t.LeftOut = append(empty, c), append(t.LeftOut, "the column "+format.Quote(title))
			t.Notes = append(t.Notes, fmt.Sprintf("passed over the column %s, which numbers the rows", format.Quote(title)))
		} else if !slices.Contains(empty, c) && scoresFollow {
			t.leading = append(t.leading, title)
		}
	}
	t.Drop = slices.DeleteFunc(slices.Clone(drop), func(name string) bool { return slices.Contains(empty, label.Match([]string{name}, header)[0]) })

	copied := *g
	t.Grid, copied.Rows = &copied, slices.Clone(g.Rows)
	for r := top; r < len(g.Rows); r++ {
		if cells := g.Cells(nil, r); len(cells) > front && grid.Filled(cells) > 1 {
			for _, c := range empty {
				if c < len(cells) {
					cells[c] = ""
				}
			}
			cells[0], cells[front] = cells[front], cells[0]
			copied.Rows[r].Cells = cells
		}
	}
	return t
}

// WithOneHeader joins a header of two rows, as of benchmarks and their settings. A heading in the first
// may span the blanks after it, and is then only a title if the second tells the columns apart.
func WithOneHeader(g *grid.Grid) *grid.Grid {
	top := g.HeaderRow()
	if top < 0 || top+2 >= len(g.Rows) {
		return g
	}
	upper, lower := g.Cells(nil, top), g.Cells(nil, top+1)
	hasNumber := func(cells []string) bool {
		return slices.ContainsFunc(cells, func(cell string) bool { return grid.KindOf(cell) == grid.Numeric })
	}
	body := top + 2
	if next := g.Cells(nil, body); upper[0] == "" && grid.Filled(next) == 1 && next[0] != "" && body+1 < len(g.Rows) { // pandas' name for the rows
		body++
	}
	spans := slices.Contains(upper[1:], "") || label.HasRepeats(upper)
	suffices := !slices.Contains(lower[1:], "") && !label.HasRepeats(lower)
	if grid.Filled(lower) < 2 || hasNumber(lower) || !hasNumber(g.Cells(nil, body)) || spans && suffices ||
		lower[0] != "" && lower[0] != upper[0] && (upper[0] != "" || !spans) { // a first agent with no scores yet
		return g
	}
	group := ""
	for c, own := range lower {
		if group = cmp.Or(upper[c], group); own != group && grid.KindOf(own) > grid.Dash {
			upper[c] = strings.TrimSpace(group + " " + own)
		}
	}
	joined := *g
	joined.Rows = slices.Delete(slices.Clone(g.Rows), top+1, body)
	joined.Rows[top].Cells, joined.Writable = upper, false
	return &joined
}

// withBlanks empties the cells below the header that say that a score is missing.
func withBlanks(g *grid.Grid, top int) *grid.Grid {
	copied := *g
	copied.Rows = slices.Clone(g.Rows)
	for r := top + 1; r < len(g.Rows); r++ {
		cells := g.Cells(nil, r)
		for c := 1; c < len(cells); c++ {
			if grid.IsMissing(cells[c]) {
				cells[c], copied.Rows[r].Cells = "", cells
			}
		}
	}
	return &copied
}

// textColumns returns those with some text and no number below the header. A model may be named 7, so the first needs only more text than numbers.
func textColumns(g *grid.Grid, top, width int) (columns []int) {
	texts, numbers := make([]int, width), make([]int, width)
	var cells []string
	for r := top + 1; r < len(g.Rows); r++ {
		cells = g.Cells(cells, r)
		for c, cell := range cells[:min(width, len(cells))] {
			if c > 0 && numbers[c] > 0 {
				continue
			}
			if kind := grid.KindOf(strings.TrimRight(cell, "*†‡")); kind == grid.Numeric { // a score with a footnote is no text
				numbers[c]++
			} else if kind > grid.Numeric {
				texts[c]++
			}
		}
	}
	for c := range width {
		if texts[c] > numbers[c] && (c == 0 || numbers[c] == 0) {
			columns = append(columns, c)
		}
	}
	return columns
}

// countsRows reports whether column c runs 1, 2, 3 down the rows, but for ties.
func countsRows(g *grid.Grid, top, c int) bool {
	var cells []string
	for r, previous := top+1, "1"; r < len(g.Rows); r++ {
		if cells = g.Cells(cells, r); c >= len(cells) || cells[c] != strconv.Itoa(r-top) && cells[c] != previous {
			return false
		}
		previous = cells[c]
	}
	return true
}

func isDistinct(g *grid.Grid, top, c int) bool {
	seen := map[string]bool{}
	var cells []string
	for r := top + 1; r < len(g.Rows); r++ {
		if cells = g.Cells(cells, r); c < len(cells) && grid.Filled(cells) > 1 {
			if cells[c] == "" || seen[cells[c]] {
				return false
			}
			seen[cells[c]] = true
		}
	}
	return true
}
