package logtable

import (
	"fmt"
	"slices"
	"strings"

	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/internal/label"
)

// joinEntrants returns a log that has a line for each side of a match as one that has a line a match, or else nil.
// A column in which the sides ever differ becomes two, as "team 1" and "team 2", and the second halves come last.
func joinEntrants(g *grid.Grid, drop []string) (*grid.Grid, error) {
	const matchWords = "match game race round bout fight duel battle fixture episode"
	const resultTopics = winnerTopics + " " + outcomeTopics + " " + scoreTopics + " " + placeTopics + " " + payoffTopics
	top := g.HeaderRow()
	if top < 0 || len(g.Rows) < top+5 {
		return nil, nil
	}
	header, below := g.Cells(nil, top), *g
	below.Rows, g = g.Rows[top:], &below
	if len(header) > widestLog || !slices.ContainsFunc(header, func(text string) bool { return heading.Is(topicOf(wordsOf(text)), resultTopics) }) {
		return nil, nil
	}
	isID := func(text string) bool {
		h := wordsOf(text)
		return len(h) > 0 && len(h.Without(matchWords+" id no number")) == 0
	}
	names := slices.IndexFunc(header, func(text string) bool { h := wordsOf(text); return len(h) > 0 && topicOf(h) == "" && !isID(text) })
	for id, text := range header {
		if names >= 0 && isID(text) {
			if matches := matchesBy(g, id, names); matches != nil {
				return join(g, matches, id, label.Match(drop, header))
			}
		}
	}
	return nil, nil
}

// matchesBy returns the rows that share each cell of a column, if that is nearly always two with different names.
// Two names on the lines of tasks such as Go and Hex are a table, and no matches.
func matchesBy(g *grid.Grid, id, names int) (matches [][]grid.Row) {
	places, seen, numbered := map[string]int{}, map[string]bool{}, false
	for r := 1; r < len(g.Rows); r++ {
		cells := g.Cells(nil, r)
		if len(cells) <= max(id, names) {
			return nil
		} else if places[cells[id]] == 0 {
			matches = append(matches, nil)
			places[cells[id]] = len(matches)
		}
		match := &matches[places[cells[id]]-1]
		*match = append(*match, grid.Row{Line: g.Rows[r].Line, Cells: cells})
		seen[cells[names]], numbered = true, numbered || strings.ContainsAny(cells[id], "0123456789")
	}
	pairs := 0
	for _, lines := range matches {
		pairs += int(one(len(lines) == 2 && lines[0].Cells[names] != lines[1].Cells[names]))
	}
	if 4*pairs < 3*len(matches) || len(seen) == 2 && !numbered {
		return nil
	}
	return matches
}

func join(g *grid.Grid, matches [][]grid.Row, id int, dropped []int) (*grid.Grid, error) {
	header := g.Cells(nil, 0)
	for _, lines := range matches {
		if len(lines) != 2 || len(lines[0].Cells) != len(header) || len(lines[1].Cells) != len(header) {
			return nil, fmt.Errorf("line %d: each match needs two lines of %s, one for each side, and %s is not so; mend it or remove it",
				lines[0].Line, format.Count(len(header), "field"), format.Quote(lines[0].Cells[id]))
		}
	}
	for c, text := range header {
		if !slices.Contains(dropped, c) && slices.ContainsFunc(matches, func(lines []grid.Row) bool { return lines[0].Cells[c] != lines[1].Cells[c] }) {
			header = append(header, text+" 2")
			header[c] += " 1"
			for _, lines := range matches {
				lines[0].Cells = append(lines[0].Cells, lines[1].Cells[c])
			}
		}
	}
	joined := *g
	joined.Rows = []grid.Row{{Line: g.Rows[0].Line, Cells: header}}
	for _, lines := range matches {
		joined.Rows = append(joined.Rows, lines[0])
	}
	return &joined, nil
}
