package pivot

import (
	"cmp"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// invert builds the tableau in which those columns are basic against those
// rows, by Gauss-Jordan elimination. It leaves out the last ones of the longer
// list, and a column whose best pivot is no larger than dependent.
func (s *Solver) invert(rows, columns []int, dependent float64) bool {
	g := &s.Game
	m, n := g.Payoffs.Rows, g.Payoffs.Cols
	s.longest, s.hurried = 0, false
	clear(s.primal.edge)
	clear(s.dual.edge)
	s.Factorisations++
	if !s.loadTableau() {
		return false
	}
	for _, d := range [...]*side{&s.primal, &s.dual} {
		for k := range d.holder {
			d.holder[k] = d.rivalFirst + strategy(k)
		}
		d.holder[len(d.holder)-1] = theValue
	}

	s.primal.fixed, s.dual.fixed = rows[0], columns[0]
	for _, at := range [...][2]int{{m, columns[0]}, {rows[0], n}} {
		s.tableau.Row(s.dual.line, at[0])
		s.tableau.Column(s.primal.line, at[1])
		s.exchange(at[0], at[1])
	}

	x, column := s.Game.Row.Strategy, s.primal.line
	favour := s.primal.scratch // likelier rows win among pivots of a similar size
	for _, i := range rows {
		favour[i] = 0.03 + math.Sqrt(max(0, x[i]/x[rows[0]]))
	}
	rows = rows[1:]
	for _, j := range columns[1:] {
		if len(rows) == 0 {
			break
		}
		if !s.limit.Allows() {
			return false
		}
		s.tableau.Column(column, j)
		best, most := 0, 0.0
		for k, i := range rows {
			if size := math.Abs(column[i]) * favour[i]; size > most {
				best, most = k, size
			}
		}
		if i := rows[best]; math.Abs(column[i]) > dependent {
			s.tableau.Row(s.dual.line, i)
			s.exchange(i, j)
			rows = slices.Delete(rows, best, best+1)
		}
	}
	s.setTolerances(g.Tolerance)
	return true
}

// reinvert builds the tableau afresh, which sheds the rounding errors of the
// exchanges, and refines the variables with it.
func (s *Solver) reinvert() bool {
	type variable struct{ value, perturbed float64 }
	sides := [...]*side{&s.primal, &s.dual}
	var saved [len(sides)]map[strategy]variable
	for n, d := range sides {
		saved[n] = make(map[strategy]variable, len(d.holder))
		for k := range d.holder {
			saved[n][d.holder[k]] = variable{d.values[k], d.perturbed[k]}
		}
	}
	rows, columns := s.dual.basic(), s.primal.basic()
	if len(rows) == 0 || len(columns) == 0 {
		s.left = 0 // rounding has left a player with no strategy at all
		return true
	}
	if !s.invert(rows, columns, 0) {
		return false
	}
	for n, d := range sides {
		for k := range d.holder {
			v := saved[n][d.holder[k]]
			d.values[k], d.perturbed[k] = v.value, max(v.perturbed, d.tolerance[k])
		}
	}
	s.refine()
	return true
}

// basic returns the player's strategies whose probabilities are basic, the likeliest first.
func (d *side) basic() []int {
	strategies := d.order[:0]
	for k := range d.holder {
		if index, own := d.plays(k); own && k != d.fixed {
			strategies = append(strategies, index)
		}
	}
	d.order = strategies
	return byProbability(strategies, d.probabilities(math.Inf(-1)))
}

// guessed returns the strategies that the player's guess plays, the likeliest first.
func (d *side) guessed() []int {
	d.order = kernel.Resize(d.order, len(d.own.Strategy))[:0]
	for i, p := range d.own.Strategy {
		if p > 0 {
			d.order = append(d.order, i)
		}
	}
	return byProbability(d.order, d.own.Strategy)
}

func byProbability(strategies []int, x []float64) []int {
	slices.SortFunc(strategies, func(i, j int) int { return cmp.Or(cmp.Compare(x[j], x[i]), i-j) })
	return strategies
}
