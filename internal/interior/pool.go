package interior

import (
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// pooled returns p with each set of equal lines of a sparse A kept once, for a new coordinate that an equation
// makes the sum of theirs. Many edges of a flow have the same payoffs, and each would fill Newton's matrix alike.
// The new coordinates and rows come last.
func (p Problem) pooled() Problem {
	const longLine = 8
	if a := p.Sparse; a != nil && len(a.Values) >= longLine*(a.Rows+a.Cols) {
		a, p.X = p.X.pool(a)
		a, p.Y = p.Y.pool(a.Transpose())
		if len(a.Values) < len(p.Sparse.Values) {
			p.Sparse = a.Transpose()
		}
	}
	return p
}

// pool takes a row of a for each of the side's coordinates. It changes nothing unless that saves half of the entries.
func (s Side) pool(a *kernel.Sparse) (*kernel.Sparse, Side) {
	if s.Ball != nil || s.Quadratic != nil || s.Entropy > 0 {
		return a, s
	}
	pools, saved := equalRows(a), 0
	for _, pool := range pools {
		columns, _ := a.Row(int(pool[0]))
		saved += (len(pool) - 1) * (len(columns) - 1)
	}
	if 2*saved < len(a.Values) {
		return a, s
	}

	dim, inf := a.Rows+len(pools), math.Inf(1)
	rows := kernel.NewSparse(dim, 0)
	for k := 0; s.Rows != nil && k < s.Rows.Rows; k++ {
		rows.AppendRow(s.Rows.Row(k))
	}
	s.RowLower = extend(s.RowLower, rows.Rows, -inf, len(pools), 0)
	s.RowUpper = extend(s.RowUpper, rows.Rows, inf, len(pools), 0)
	s.Lower = extend(s.Lower, a.Rows, -inf, len(pools), -inf)
	s.Upper = extend(s.Upper, a.Rows, inf, len(pools), inf)
	s.Linear = extend(s.Linear, a.Rows, 0, len(pools), 0)
	s.Rows, s.pools = rows, len(pools)
	if s.Start != nil {
		s.Start = extend(s.Start, a.Rows, 0, len(pools), 0)
	}
	lines, pooled := kernel.NewSparse(a.Cols, 0), make([]bool, a.Rows)
	for k, pool := range pools {
		rows.AppendRow(append(pool, int32(a.Rows+k)), append(slices.Clone(kernel.Ones(len(pool))), -1))
		for _, i := range pool {
			pooled[i] = true
		}
	}
	for i, gone := range pooled {
		if gone {
			lines.AppendRow(nil, nil)
		} else {
			lines.AppendRow(a.Row(i))
		}
	}
	for _, pool := range pools {
		lines.AppendRow(a.Row(int(pool[0])))
	}
	return lines, s
}

// fillPools sets each pool's coordinate in v to the sum of its members'.
func (p *side) fillPools(v []float64) {
	u := p.coordinates(v)
	for k := p.rowCount() - p.pools; k < p.rowCount(); k++ {
		members, _ := p.Rows.Row(k)
		sum := &u[members[len(members)-1]]
		*sum = 0
		for _, i := range members[:len(members)-1] {
			*sum += u[i]
		}
	}
}

// equalRows returns each set of two or more equal rows that have entries.
func equalRows(a *kernel.Sparse) (sets [][]int32) {
	setOf := map[uint64]int{}
	for i := range a.Rows {
		columns, values := a.Row(i)
		var hash uint64
		for e, j := range columns {
			hash = (hash>>29^hash^uint64(j))*0x9e3779b97f4a7c15 + math.Float64bits(values[e])
		}
		if k, seen := setOf[hash]; !seen && len(columns) > 0 {
			setOf[hash] = len(sets)
			sets = append(sets, []int32{int32(i)})
		} else if seen {
			if c, v := a.Row(int(sets[k][0])); slices.Equal(c, columns) && slices.Equal(v, values) {
				sets[k] = append(sets[k], int32(i))
			}
		}
	}
	return slices.DeleteFunc(sets, func(set []int32) bool { return len(set) < 2 })
}

// extend returns a copy of v, or n times its default if it was left out, and then count times more.
func extend(v []float64, n int, otherwise float64, count int, more float64) []float64 {
	longer := slices.Repeat([]float64{more}, n+count)
	for i := range n {
		longer[i] = entry(v, i, otherwise)
	}
	return longer
}
