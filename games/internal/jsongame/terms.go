package jsongame

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/internal/label"
)

// constrain narrows the player's set to its constraints.
func (p player) constrain(v value, own *games.Player) error {
	if !v.is('[') {
		return v.expected(`a list of constraints, such as ["Aggro + Combo <= 40%"]`)
	}
	items, err := v.items()
	if err != nil || len(items) == 0 {
		return err
	}
	var all []games.Constraint
	parser := NewConstraintParser(own)
	for k, item := range items {
		item.key = fmt.Sprintf("%s[%d]", v.key, k)
		if item.is('{') {
			rows, err := p.rows(item, fmt.Sprint("constraint ", k+1))
			if all = append(all, rows...); err != nil {
				return err
			}
			continue
		}
		text, err := item.unquoted(`a text, or an object with the key "matrix"`)
		if err != nil {
			return err
		}
		c, err := parser.Parse(text)
		if all = append(all, c); err != nil {
			return item.errorf("%w", err)
		}
	}
	ctx, cancel := p.matrices.Limit()
	defer cancel()
	if own.Set, err = games.Constrain(ctx, own.Set, all...); err != nil {
		return v.errorf("%w", err)
	}
	return nil
}

// rows reads lower ≤ matrix·u ≤ upper.
func (p player) rows(v value, name string) ([]games.Constraint, error) {
	members, err := v.object("matrix", "lower", "upper", "names")
	if err != nil {
		return nil, err
	} else if members["matrix"].key == "" {
		return nil, v.errorf(`the key "matrix" is missing`)
	} else if members["lower"].key == "" && members["upper"].key == "" {
		return nil, v.errorf(`a constraint needs the key "lower" or "upper", or both`)
	}
	a, err := p.matrix(members["matrix"])
	if err != nil {
		return nil, err
	}
	count, _ := a.Dims()
	lines := player{members: members, dim: count, has: "the matrix has " + format.Count(count, "row")}
	box, err := lines.limits()
	if err != nil {
		return nil, err
	}
	names, err := lines.strings("names")
	rows := make([]games.Constraint, count)
	for k := range rows {
		c := &rows[k]
		if c.Name, c.Lower, c.Upper = name, box.Lower[k], box.Upper[k]; err == nil && names != nil {
			c.Name = names[k]
		} else if count > 1 {
			c.Name = fmt.Sprintf("%s, row %d", name, k+1)
		}
		for j, factor := range games.Entries(a, k) {
			if factor != 0 {
				c.Coordinates, c.Factors = append(c.Coordinates, int32(j)), append(c.Factors, factor)
			}
		}
	}
	return rows, err
}

// matrix reads one with a column for each of the player's coordinates.
func (p player) matrix(v value) (a games.Matrix, err error) {
	if v.is('{') {
		a, err = sparseOf(v)
	} else if result, failed := readPayoffs(v, p.matrices); failed != nil {
		return nil, failed
	} else if a, _ = result.Game.Matrix(); result.Game.Column.Labels != nil && p.labels != nil {
		a, err = inOrder(v, a, result.Game, p.labels)
	}
	if err != nil {
		return nil, err
	}
	if m, n := a.Dims(); n != p.dim {
		return nil, v.errorf("the matrix is %d×%d, but %s, and it needs a column for each", m, n, p.has)
	} else if _, err := games.RangeOf(a); err != nil {
		return nil, v.errorf("%w", err)
	}
	return a, nil
}

// inOrder puts the named columns of a table in the order of the player's labels, and its rows too if they have the same names.
func inOrder(v value, a games.Matrix, table *games.Game, labels []string) (games.Matrix, error) {
	m, n := a.Dims()
	rows, columns := label.Counterparts(table.Row.Labels, labels), label.Match(table.Column.Labels, labels)
	if unknown := slices.Index(columns, -1); n != len(labels) || slices.Max(columns) < 0 { // other names say nothing of the order
		return a, nil
	} else if unknown >= 0 {
		return nil, v.errorf("its column %s is not among the player's labels", format.Quote(table.Column.Labels[unknown]))
	}
	var entries []games.Entry
	for i := range m {
		to := i
		if rows != nil && strings.HasSuffix(v.key, "quadratic") {
			to = rows[i]
		}
		for j, value := range games.Entries(a, i) {
			entries = append(entries, games.Entry{Row: int32(to), Column: int32(columns[j]), Value: value})
		}
	}
	return games.NewSparse(m, n, entries)
}

// A sparseJSON is a matrix by its entries, each a row, a column and a value. Rows and columns count from 1.
type sparseJSON struct {
	Shape   []int       `json:"shape"`
	Entries [][]float64 `json:"entries"`
}

func sparseOf(v value) (games.Matrix, error) {
	var s sparseJSON
	const what = `a sparse matrix, such as {"shape": [2, 3], "entries": [[1, 3, 0.5]]}`
	if _, err := v.object("shape", "entries"); err != nil {
		return nil, err
	} else if err := v.decode(&s, what); err != nil {
		return nil, err
	} else if len(s.Shape) != 2 || slices.Min(s.Shape) < 1 {
		return nil, v.expected(what)
	} else if slices.Max(s.Shape) > 1<<20+len(s.Entries) {
		return nil, v.errorf("the shape has over a million more rows or columns than there are entries; give the matrix as an .npz or .mtx file")
	}
	entries := make([]games.Entry, len(s.Entries))
	for k, e := range s.Entries {
		within := func(axis int) bool {
			return e[axis] == math.Trunc(e[axis]) && e[axis] >= 1 && e[axis] <= float64(s.Shape[axis])
		}
		if len(e) != 3 || !within(0) || !within(1) || !format.Usable(e[2]) {
			return nil, v.errorf("entry %d is not a row from 1 to %d, a column from 1 to %d and a value", k+1, s.Shape[0], s.Shape[1])
		}
		entries[k] = games.Entry{Row: int32(e[0]) - 1, Column: int32(e[1]) - 1, Value: e[2]}
	}
	return games.NewSparse(s.Shape[0], s.Shape[1], entries)
}

// costs reads the quadratic cost and the entropy.
func (p player) costs(set games.Set) (costs []games.Cost, err error) {
	if v, ok := p.members["quadratic"]; ok {
		q, err := p.quadratic(v)
		if err != nil {
			return nil, err
		} else if q.Matrix().Stored() > 0 {
			costs = append(costs, q)
		}
	}
	if v, ok := p.members["entropy"]; ok {
		tau, err := scalar(v)
		if err != nil || tau == 0 {
			return costs, err
		} else if err := games.Entropy(tau).Validate(set); err != nil {
			return nil, v.errorf("%w", err)
		}
		costs = append(costs, games.Entropy(tau))
	}
	return costs, nil
}

func (p player) quadratic(v value) (q *games.Quadratic, err error) {
	if v.is('"') || v.is('{') || v.is('[') && v.at(v.from+1).follows('[') {
		var a games.Matrix
		if a, err = p.matrix(v); err != nil {
			return nil, err
		}
		ctx, cancel := p.matrices.Limit()
		defer cancel()
		q, err = games.NewQuadratic(ctx, a)
	} else {
		var diagonal []float64
		if diagonal, err = p.broadcast(v, math.NaN()); err != nil {
			return nil, err
		}
		q, err = games.NewDiagonalQuadratic(diagonal)
	}
	if err != nil {
		return nil, v.errorf("%w", err)
	}
	return q, nil
}
