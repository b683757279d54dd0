package jsongame

import (
	"slices"
	"strings"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
)

// Objects returns a list of objects, or several objects one after another as in
// JSON Lines, as a grid under a header of all their keys. The grid is nil
// if the text is neither.
func Objects(text string) (*grid.Grid, error) {
	next := value{file: text}.at(0)
	listed := next.follows('[')
	if listed {
		next = next.at(next.from + 1)
	}
	first, err := next.extend()
	if err != nil || !first.is('{') || !listed && !first.at(first.to).follows('{') {
		return nil, nil
	}
	keys := &keys{columns: map[string]int{}}
	g := &grid.Grid{Rows: []grid.Row{{Line: 1}}, Headed: true, Split: keys.split}
	for line := 1 + strings.Count(text[:next.from], "\n"); next.follows('{'); {
		object, err := next.extend()
		if err == nil {
			err = keys.add(object)
		}
		if err != nil {
			return nil, err
		}
		g.Rows = append(g.Rows, grid.Row{Line: line, Text: object.text()})
		if next = next.at(object.to); listed && next.follows(',') {
			next = next.at(next.from + 1)
		}
		line += strings.Count(text[object.from:next.from], "\n")
	}
	if listed {
		if !next.follows(']') {
			return nil, next.expected("an object or ]")
		}
		next = next.at(next.from + 1)
	}
	if next.from < len(text) {
		return nil, next.expected("an object or the end of the file")
	}
	g.Rows[0].Cells = append([]string{}, keys.names...)
	return g, nil
}

// Nested returns an object of objects as a grid with its outer keys on one side: the columns, as pandas
// writes them, or the rows, as people do. The grid is nil if the text is anything else, such as a game.
func Nested(text string, outer grid.Labels) (*grid.Grid, error) {
	root := value{file: text}.at(0)
	if !root.follows('{') {
		return nil, nil
	} else if key, err := root.at(root.from + 1).extend(); err != nil || !key.at(key.to).follows(':') || !key.at(key.at(key.to).from+1).follows('{') {
		return nil, nil
	}
	root, err := root.extend()
	if err != nil {
		return nil, err
	}
	members, err := root.items()
	isOther := func(v value) bool { return !v.is('{') || v.key == "payoffs" }
	if err != nil || len(members) == 0 || slices.ContainsFunc(members, isOther) || root.at(root.to).from < len(text) ||
		!slices.ContainsFunc(members, func(v value) bool { return v.key != "row" && v.key != "column" }) {
		return nil, nil
	}
	inner, first := &keys{columns: map[string]int{}}, members[0].key
	for _, member := range members {
		member.key = "" // or it would come before each of its own
		if err := inner.add(member); err != nil {
			return nil, err
		}
	}
	if len(inner.names) == 0 {
		return nil, root.errorf("the objects are empty: each player needs a strategy")
	} else if err := format.CheckDense(len(members), len(inner.names)); err != nil {
		return nil, err
	} else if len(members)*len(inner.names) > max(4*len(text), 1<<16) {
		return nil, root.errorf("the objects have too few keys in common; a table needs much the same keys in each")
	}
	lines, hasWords := [][]string{append([]string{""}, inner.names...)}, false
	for _, member := range members {
		cells := inner.split(nil, member.text(), len(inner.names))
		hasWords = hasWords || slices.ContainsFunc(cells, func(cell string) bool { return grid.KindOf(cell) == grid.Word })
		lines = append(lines, append([]string{member.key}, cells...))
	}
	isGiven := outer == grid.RowLabels || outer == grid.ColumnLabels
	isList := hasWords && (first == "0") != (inner.names[0] == "0") // as of matches, whose lines pandas numbers
	if !isGiven && !isList {
		return nil, ask.Which("", "an object of objects does not show which keys are its rows",
			ask.By("the outer keys, such as "+format.Quote(first)+", are the columns, as pandas writes them", "--labels", "columns"),
			ask.By("they are the rows, whose player gets the payoffs", "--labels", "rows"))
	} else if outer == grid.ColumnLabels || !isGiven && first != "0" {
		lines = transposed(lines)
	}
	g := &grid.Grid{Source: grid.List, Headed: true, Named: true}
	for i, cells := range lines {
		g.Rows = append(g.Rows, grid.Row{Line: i, Cells: cells})
	}
	return g, nil
}

func transposed(rows [][]string) [][]string {
	columns := make([][]string, len(rows[0]))
	for _, row := range rows {
		for j, cell := range row {
			columns[j] = append(columns[j], cell)
		}
	}
	return columns
}

// keys are those of all the objects, in the order that they appear.
type keys struct {
	names   []string
	columns map[string]int
}

// column returns the place of a key, or −1. Objects mostly have theirs in one order, so it is likely the nth.
func (k *keys) column(key string, n int) int {
	if n < len(k.names) && k.names[n] == key {
		return n
	} else if c, known := k.columns[key]; known {
		return c
	}
	return -1
}

func (k *keys) add(object value) error {
	const mostLate = 1 << 12 // each makes every row longer
	n := 0
	err := object.each(func(member value) {
		if k.column(member.key, n) < 0 {
			k.columns[member.key], k.names = len(k.names), append(k.names, member.key)
		}
		n++
	})
	if err == nil && len(k.names) > n+mostLate {
		return object.errorf("the object lacks more than %d of the keys that others have; a table needs much the same keys in each", mostLate)
	}
	return err
}

// split is a grid's Split for objects. A cell is blank if its key is missing or null.
func (k *keys) split(dst []string, object string, limit int) []string {
	cells := slices.Grow(dst, len(k.names))[:len(k.names)]
	clear(cells)
	n := 0
	value{file: object, to: len(object)}.each(func(member value) { // add has seen that it is sound
		switch c := k.column(member.key, n); {
		case member.text() == "null":
		case member.is('"'):
			cells[c], _ = member.unquoted("a string")
		default:
			cells[c] = member.text()
		}
		n++
	})
	return cells[:min(limit, len(cells))]
}
