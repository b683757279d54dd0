package finish

import (
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/precondition"
)

// mostUneven is the factor by which a change may differ from the payoffs that the subgame was scaled for.
const mostUneven = 1 << 10

// extend adds the strategies that beat p to the subgame and keeps its basis. It returns
// false if building the subgame afresh is better: they are many or, unless it is the
// first try, none; one does not fit the scaling; or the subgame has outgrown that.
func (s *subgame) extend(g *precondition.Matrix, p *precondition.Position, first bool) bool {
	const dear = 400 // strategies: their basis is worth keeping, however few of them are played
	size, played := len(s.rows)+len(s.columns), kernel.Nonzeros(p.Row)+kernel.Nonzeros(p.Column)
	if !s.hasBasis || size > 2*s.builtFor || size > 3*played+4*spare(0) && size < dear {
		return false
	}
	// A line costs a pass over the tableau, or about ten pivots.
	most, oldRows, oldColumns := 4+size/20, len(s.rows), len(s.columns)
	rows, columns := s.beaters(s.rows, p.Row, p.Loss.Row, most), s.beaters(s.columns, p.Column, p.Loss.Column, most)
	if added := len(rows) + len(columns) - size; added > most || added == 0 && !first {
		return false
	}
	sub := &s.simplex.Game
	for _, i := range rows[oldRows:] {
		if !s.add(s.simplex.AddRow, g.A.At, i, s.columns, sub.Column.Weights) {
			return false
		}
	}
	s.rows = rows
	for _, j := range columns[oldColumns:] {
		if !s.add(s.simplex.AddColumn, func(j, i int) float64 { return g.A.At(i, j) }, j, rows, sub.Row.Weights) {
			return false
		}
	}
	s.columns = columns
	return true
}

// beaters appends to set the other strategies that beat x, and stops once they are more than most.
func (s *subgame) beaters(set []int, x, loss []float64, most int) []int {
	s.reserve(len(x))
	others, bar, limit := s.scratch[:len(x)], kernel.Dot(x, loss), len(set)+most
	copy(others, loss)
	for _, i := range set {
		others[i] = bar
	}
	for i, v := range others {
		if v < bar && len(set) <= limit {
			set = append(set, i)
		}
	}
	return set
}

// add scales a strategy's payoffs against the rival's working set to about 1, and hands them
// to the simplex method. It returns false if their weight would be far from the others'.
func (s *subgame) add(take func(line []float64, weight float64), payoff func(own, rival int) float64, own int, rivals []int, across []float64) bool {
	line := s.scratch[:len(rivals)]
	for k, rival := range rivals {
		line[k] = payoff(own, rival)
	}
	s.scale(line, 1, across)
	sizes := s.scratch[len(line):][:len(line)]
	kernel.AbsDiff(sizes, line, 0)
	weight := 1.0
	if kernel.Sum(sizes) > 0 {
		weight = precondition.PowerOfTwo(float64(len(line)) / kernel.Sum(sizes))
	}
	if !(1.0/mostUneven <= weight && weight <= mostUneven) {
		return false
	}
	kernel.Affine(line, weight, line, 0)
	take(line, weight)
	return true
}

// Set tells of a changed payoff.
func (s *subgame) Set(i, j int, payoff float64) {
	row, column := slices.Index(s.rows, i), slices.Index(s.columns, j)
	if !s.hasBasis || row < 0 || column < 0 {
		return
	}
	sub := &s.simplex.Game
	scaled := (payoff - s.scaling.Center) * (s.scaling.Unit * sub.Row.Weights[row]) * sub.Column.Weights[column]
	s.hasBasis = math.Abs(scaled) <= mostUneven && s.simplex.Set(row, column, scaled)
}
