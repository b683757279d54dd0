package interior

import (
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// A side is a player's place among the unknowns, which are called nodes. It has
// in turn the coordinates, a slack for each row that is not an equation, the
// multiplier of each row, and one node for a ball's term of rank one.
type side struct {
	Side
	sign float64 // +1 for the minimiser, −1 for the maximiser

	first, slacks, multipliers, ball, end int // where each run of nodes begins
}

// place lays out a side of dim coordinates from node first on.
func place(given Side, sign float64, dim, first int) *side {
	p := &side{Side: given, sign: sign, first: first, slacks: first + dim}
	p.multipliers = p.slacks
	for k := range p.rowCount() {
		if !p.isEquation(k) {
			p.multipliers++
		}
	}
	p.ball = p.multipliers + p.rowCount()
	p.end = p.ball
	if p.Ball != nil {
		p.end++
	}
	return p
}

// owner gives each cone, which embeds its side, that method.
func (p *side) owner() *side { return p }

func (p *side) dim() int { return p.slacks - p.first }

func (p *side) rowCount() int {
	if p.Rows == nil {
		return 0
	}
	return p.Rows.Rows
}

func (p *side) rowBounds(k int) (lower, upper float64) {
	return entry(p.RowLower, k, math.Inf(-1)), entry(p.RowUpper, k, math.Inf(1))
}

func (p *side) isEquation(k int) bool {
	lower, upper := p.rowBounds(k)
	return lower == upper
}

func (p *side) bounds(i int) (lower, upper float64) {
	return entry(p.Lower, i, math.Inf(-1)), entry(p.Upper, i, math.Inf(1))
}

// inequalities yields each row that is not an equation, with the node of its slack.
func (p *side) inequalities(yield func(row, slack int) bool) {
	for k, slack := 0, p.slacks; slack < p.multipliers; k++ {
		if !p.isEquation(k) {
			if !yield(k, slack) {
				return
			}
			slack++
		}
	}
}

// pick returns x for the maximiser and y for the minimiser.
func (p *side) pick(x, y []float64) []float64 {
	if p.sign < 0 {
		return x
	}
	return y
}

// coordinates returns the player's own part of a vector of nodes.
func (p *side) coordinates(v []float64) []float64 { return v[p.first:p.slacks] }

// entries counts what the side adds to the lower triangle of Newton's matrix, beside A.
func (p *side) entries() int {
	count := p.end - p.first + p.multipliers - p.slacks + (p.end-p.ball)*p.dim()
	if p.Rows != nil {
		count += len(p.Rows.Values)
	}
	for i := range p.dim() {
		columns, _ := p.quadraticRow(i)
		count += len(columns)
	}
	return count
}

// assemble appends the side's rows to the lower triangle k. If a is not nil, it
// couples the coordinates to those that begin at node 0.
func (p *side) assemble(k *kernel.Sparse, a *kernel.Sparse) {
	put := func(node int, value float64) {
		k.Columns, k.Values = append(k.Columns, int32(node)), append(k.Values, value)
	}
	endRow := func() {
		put(len(k.Starts)-1, 0)
		k.Starts = append(k.Starts, len(k.Values))
	}
	for i := range p.multipliers - p.first {
		if a != nil && i < p.dim() {
			columns, values := a.Row(i)
			k.Columns, k.Values = append(k.Columns, columns...), append(k.Values, values...)
		}
		columns, values := p.quadraticRow(i)
		for e, j := range columns {
			put(p.first+int(j), p.sign*values[e])
		}
		endRow()
	}
	for row, slack := 0, p.slacks; row < p.rowCount(); row++ {
		columns, values := p.Rows.Row(row)
		for e, j := range columns {
			put(p.first+int(j), values[e])
		}
		if !p.isEquation(row) {
			put(slack, -1)
			slack++
		}
		endRow()
	}
	if p.Ball != nil {
		for i := p.first; i < p.slacks; i++ {
			put(i, 0)
		}
		endRow()
	}
}

// constants writes the side's part of q, where the Lagrangian's gradient is Kw + q.
func (p *side) constants(q []float64) {
	copy(p.coordinates(q), p.Linear)
	for k := range p.rowCount() {
		if p.isEquation(k) {
			q[p.multipliers+k] = -p.RowLower[k]
		}
	}
}

// cones returns the side's cones, and appends the nodes of fixed coordinates to fixed.
func (p *side) cones(k *kernel.Sparse, fixed *[]int32) []cone {
	var cones []cone
	if p.Ball != nil {
		_, row := k.Row(p.ball)
		if term := (rankOne{p, row[:p.dim()]}); p.Ball.L1 {
			cones = append(cones, newL1Ball(term))
		} else {
			cones = append(cones, newEuclideanBall(term))
		}
	}
	below, above := &bounds{side: p, inward: 1}, &bounds{side: p, inward: -1}
	add := func(node int, lower, upper float64) {
		if lower == upper {
			*fixed = append(*fixed, int32(node))
			return
		}
		below.add(node, lower)
		above.add(node, upper)
	}
	if p.Lower != nil || p.Upper != nil {
		for i := range p.dim() {
			lower, upper := p.bounds(i)
			add(p.first+i, lower, upper)
		}
	}
	if p.Entropy > 0 && len(below.nodes) > 0 {
		below.pairs = newPairs(len(below.nodes))
		cones = append(cones, newEntropy(below))
		below = &bounds{side: p, inward: 1}
	}
	for row, slack := range p.inequalities {
		lower, upper := p.rowBounds(row)
		add(slack, lower, upper)
	}
	for _, b := range [...]*bounds{below, above} {
		if len(b.nodes) > 0 {
			b.pairs = newPairs(len(b.nodes))
			cones = append(cones, b)
		}
	}
	return cones
}

// hasFixedSum reports whether the first row says what the coordinates add up to.
func (p *side) hasFixedSum() bool {
	if p.rowCount() == 0 || !p.isEquation(0) {
		return false
	}
	_, values := p.Rows.Row(0)
	return slices.Equal(values, kernel.Ones(p.dim()))
}

// isFree reports whether a node is a coordinate with no curvature of its own.
func (p *side) isFree(node int) bool {
	if node >= p.slacks || p.Ball != nil || p.curved() {
		return false
	}
	lower, upper := p.bounds(node - p.first)
	return math.IsInf(lower, 0) && math.IsInf(upper, 0)
}
