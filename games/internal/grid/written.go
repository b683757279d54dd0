package grid

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saddle/saddle/games"
)

// corner is blank, as is usual, if no label could be mistaken for something else.
func corner(g *games.Game) string {
	for _, labels := range [][]string{g.Row.AllLabels(), g.Column.AllLabels()} {
		if len(labels) == 1 || slices.ContainsFunc(labels, func(name string) bool { return needsCorner(name) || hintOf(name) != aStrategy }) {
			return Corner
		}
	}
	return ""
}

// needsCorner reports whether a label is one that no release has written under a blank corner.
func needsCorner(label string) bool {
	return suggestionOf(label) != aStrategy || KindOf(label) != Word || strings.ContainsFunc(label, isUnusual)
}

// CouldBeWritten reports whether Write, in this release or an earlier one, could have made a grid with labels.
func (g *Grid) CouldBeWritten() bool {
	head, last := g.Cells(nil, 0), len(g.Rows)-1
	if cellAt(head, 0) == Corner {
		return true
	} else if !g.Writable || g.Comments != nil || len(head) < 3 || last < 2 || g.Rows[last].Line != g.Rows[1].Line+last-1 ||
		head[0] != "" || slices.ContainsFunc(head[1:], needsCorner) {
		return false
	}
	isPadded := func(cell string) bool { // such as +1, .5 or 1.0
		unsigned := strings.TrimPrefix(cell, "-")
		return unsigned == "" || unsigned[0]-'0' > 9 || strings.Contains(cell, ".") && !strings.Contains(cell, "e") && cell[len(cell)-1] <= '0'
	}
	var cells []string
	for r := 1; r <= last; r++ {
		if cells = g.Cells(cells, r); len(cells) != len(head) || needsCorner(cells[0]) || slices.ContainsFunc(cells[1:], isPadded) {
			return false
		}
	}
	return true
}

func isUnusual(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" .-_&'", r)
}
