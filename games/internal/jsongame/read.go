// Package jsongame reads and writes JSON: a bare matrix, or a bilinear game with
// a set, constraints, a linear term and costs for each player.
//
// encoding/json took 470 ms for a 1200×1200 matrix that this reads in 90 ms of CPU time.
package jsongame

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
)

// Matrices makes games of the forms that payoffs take.
type Matrices struct {
	Inline func(*grid.Grid) (*format.Result, error)
	Frame  func(*grid.Grid) (*format.Result, error) // a table under a header
	Named  func(path string) (*format.Result, error)

	// The same for the matrix of a constraint or a cost, to which no option for the payoffs applies.
	InlineTerm func(*grid.Grid) (*format.Result, error)
	NamedTerm  func(path string) (*format.Result, error)
	// Limit gives the context of each solve that checks a player's constraints or cost.
	Limit func() (context.Context, context.CancelFunc)
	// Floats, if not nil, gives the dense array that the "data" of a table names.
	Floats func(name string) (games.Matrix, error)
}

// Is reports whether text begins as an object or a list of objects does, or is one
// list of rows with commas between them, and none of the tuples or comments of Python.
func Is(text string) bool {
	start := value{file: text}.at(0)
	if !start.follows('[') && !start.follows('{') {
		return false
	}
	inner := start.at(start.from + 1)
	if start.follows('{') || inner.follows('{') {
		return start.follows('{') != inner.follows('{')
	}
	row, err := inner.extend()
	if err != nil || !row.is('[') || !start.at(row.to).follows(',') && !start.at(row.to).follows(']') {
		return false
	}
	whole, err := start.extend()
	return strings.Contains(row.text(), `"`) || !strings.ContainsAny(row.text()[1:], "[('") && !strings.Contains(text, "#") && !strings.Contains(text, "(") &&
		(err != nil || whole.at(whole.to).from == len(text))
}

// Read returns the game in a JSON text.
func Read(text string, matrices Matrices) (*format.Result, error) {
	root, err := value{file: text}.at(0).extend()
	if err != nil {
		return nil, err
	}
	if !root.is('[') && !root.is('{') {
		return nil, root.expected(`a matrix, or an object with the key "payoffs"`)
	}
	if rest := root.at(root.to); rest.from < len(text) {
		return nil, rest.expected("the end of the file")
	}
	if root.is('[') {
		return readPayoffs(root, matrices)
	}

	members, err := root.object("payoffs", "row", "column", "title", "minimize")
	if err != nil {
		g, err := frameOf(root, matrices, err)
		if err != nil {
			return nil, err
		}
		return matrices.Frame(g)
	}
	payoffs, ok := members["payoffs"]
	if !ok {
		return nil, root.errorf(`the key "payoffs" is missing; it holds the matrix, or the name of its file`)
	}
	result, err := readPayoffs(payoffs, matrices)
	if err != nil {
		return nil, err
	}
	g := result.Game
	return result, cmp.Or(
		optional(members, "title", &g.Title, "a string"),
		optional(members, "minimize", &g.Minimize, "true or false"),
		readPlayer(members["row"], &g.Row, "row", matrices),
		readPlayer(members["column"], &g.Column, "column", matrices))
}

func optional(members map[string]value, key string, target any, what string) error {
	if v, ok := members[key]; ok {
		return v.decode(target, what)
	}
	return nil
}

func readPayoffs(v value, matrices Matrices) (*format.Result, error) {
	var result *format.Result
	var path string
	if v.is('[') {
		g, err := gridOf(v)
		if err != nil {
			return nil, err
		}
		if result, err = matrices.Inline(g); err != nil && v.key != "" {
			return nil, v.errorf("%w", err)
		}
		return result, err
	}
	err := v.decode(&path, "a list of rows, or the name of a file")
	if err != nil {
		return nil, err
	}
	if result, err = matrices.Named(path); err != nil {
		return nil, v.errorf("%s: %w", format.Quote(path), err)
	}
	return result, nil
}

func gridOf(matrix value) (*grid.Grid, error) {
	rows, err := matrix.items()
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, matrix.errorf("the matrix is empty: each player needs a strategy")
	}
	g := &grid.Grid{Source: grid.List, Split: split, Rows: make([]grid.Row, 0, len(rows)+1)} // with room for a header
	for i, row := range rows {
		if !row.is('[') || !strings.HasSuffix(row.text(), "]") || strings.TrimSpace(row.inside()) == "" {
			return nil, row.expected("a row of payoffs, such as [1, -1]")
		}
		g.Rows = append(g.Rows, grid.Row{Line: i + 1, Text: row.inside()})
	}
	g.Bare = !strings.Contains(g.Rows[0].Text, `"`)
	return g, nil
}

// split cuts a row into its elements. A string loses its quotes and null is blank.
func split(dst []string, row string, limit int) []string {
	for more := true; more && len(dst) < limit; {
		start := 0
		if row = strings.TrimSpace(row); row != "" && structural[row[0]] {
			whole, _ := value{file: row}.extend()
			start = whole.to
		}
		tail, rest, found := strings.Cut(row[start:], ",")
		cell := strings.TrimSpace(row[:start+len(tail)])
		if cell == "null" {
			cell = ""
		} else if start > 0 {
			cell = unquote(cell)
		}
		dst, row, more = append(dst, cell), rest, found
	}
	return dst
}

// unquote leaves anything but a string as it is, for the grid to refuse. A list
// is marked, or the grid would read [1, -1] as two players' payoffs.
func unquote(cell string) string {
	if n := len(cell); n > 1 && cell[0] == '"' && cell[n-1] == '"' && !strings.ContainsFunc(cell[1:n-1], needsDecoding) {
		return cell[1 : n-1] // ten times as quick, which counts in a long log
	}
	var text string
	if json.Unmarshal([]byte(cell), &text) != nil {
		return "the list " + cell
	}
	return text
}

func needsDecoding(r rune) bool { return r < ' ' || r == '"' || r == '\\' }
