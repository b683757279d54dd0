package pivot

import (
	"math"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// After Solve, the game can change while the basis stays, at the cost of a pass
// over the tableau. Resume then finds the new equilibrium.

// AddRow gives the row player a strategy with those payoffs and that weight.
func (s *Solver) AddRow(payoffs []float64, weight float64) {
	a := &s.Game.Payoffs
	*a = a.Grow(a.Rows+1, a.Cols)
	copy(a.Row(a.Rows-1), payoffs)
	s.dual.addStrategy(&s.primal, payoffs, weight)

	// Its regret is weight·v − payoffs·y, in which each basic variable stands for its row of the tableau.
	basic, row := s.primal.coefficients(&s.dual, payoffs, weight), s.dual.line
	s.tableau.products(nil, s.dual.scratch, basic, nil)
	kernel.Axpby(row, 1, row, 1, s.dual.scratch)
	s.tableau.appendRow(row)
	s.primal.addPlace()
}

// AddColumn is AddRow for the column player, whose variables are those of −Tᵀ.
func (s *Solver) AddColumn(payoffs []float64, weight float64) {
	a := &s.Game.Payoffs
	*a = a.Grow(a.Rows, a.Cols+1)
	a.SetColumn(a.Cols-1, payoffs)
	s.primal.addStrategy(&s.dual, payoffs, weight)

	basic, column := s.dual.coefficients(&s.primal, payoffs, weight), s.primal.line
	s.tableau.products(s.primal.scratch, nil, nil, basic)
	kernel.Axpby(column, 1, column, -1, s.primal.scratch)
	s.tableau.appendColumn(column)
	s.dual.addPlace()
}

func (d *side) addStrategy(other *side, payoffs []float64, weight float64) {
	p := d.own
	p.Weights, p.Strategy, p.Regret = append(p.Weights, weight), append(p.Strategy, 0), append(p.Regret, 0)
	d.influence = append(d.influence, weight)
	d.noteInfluence(other.influence, len(p.Weights)-1, payoffs, d.line, d.scratch)
}

// coefficients spreads weight·value − payoffs·strategy over the player's variables.
// It returns those of the basic ones, and leaves those of the nonbasic ones in the other side's line.
func (d *side) coefficients(other *side, payoffs []float64, weight float64) []float64 {
	for _, e := range [...]*side{d, other} {
		for k := range e.line {
			e.line[k] = 0
			if index, own := e.plays(k); own == (e == d) && k != e.fixed {
				e.line[k] = -payoffs[index]
			}
		}
	}
	d.line[d.fixed] = weight
	return d.line
}

// addPlace makes a place for the regret of the rival's newest strategy.
func (d *side) addPlace() {
	d.holder = append(d.holder, d.rivalFirst+strategy(len(d.rival.Weights)-1))
	for _, v := range d.vectors() {
		*v = append(*v, 0)
	}
}

// Set changes one payoff, by the formula of Sherman and Morrison. It returns
// false if the basis is then too near to singular, and Solve must start afresh.
func (s *Solver) Set(i, j int, payoff float64) bool {
	const leastPivot = 1e-3
	primal, dual, row := &s.primal, &s.dual, s.Game.Payoffs.Row(i)
	change := payoff - row[j]
	row[j] = payoff
	dual.noteInfluence(primal.influence, i, row, dual.line, dual.scratch)

	// primal.line is how the basic variables follow a unit added to the regret of row i, and dual.line is y[j].
	if k := dual.place(strategy(i)); k >= 0 {
		s.tableau.Column(primal.line, k)
		kernel.Affine(primal.line, -1, primal.line, 0)
	} else {
		clear(primal.line)
		primal.line[primal.place(strategy(i))] = 1
	}
	pivot := 1.0
	if k := primal.place(firstColumn + strategy(j)); k >= 0 {
		s.tableau.Row(dual.line, k)
		pivot += change * primal.line[k]
	} else {
		clear(dual.line)
		dual.line[dual.place(firstColumn+strategy(j))] = 1
	}
	s.tableau.AddOuter(-change/pivot, primal.line, dual.line)
	return math.Abs(pivot) > leastPivot
}

// place returns where the variable of that strategy stands, or −1.
func (d *side) place(of strategy) int { return slices.Index(d.holder, of) }
