package pivot

import (
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// restore exchanges until no variable of infeasible is negative. If noisy is true it
// keeps the variables of feasible positive in the perturbed game. Otherwise it keeps
// them above their tolerances in the true one (Harris's ratio test). It returns
// false if the limit stops it.
func (s *Solver) restore(infeasible, feasible *side, noisy bool) bool {
	for first := true; s.left > 0; first, s.left = false, s.left-1 {
		leaving := infeasible.steepest()
		if leaving >= 0 && (first && !s.hurried || !first && s.tableau.settled()) {
			if !s.refreshEdges(infeasible) {
				return false
			}
			leaving = infeasible.steepest()
		}
		if leaving < 0 || s.left == 0 {
			break
		}
		if !s.limit.Allows() {
			return false
		}
		s.loadLine(feasible, leaving)
		if !noisy {
			kernel.Axpby(feasible.perturbed, 1, feasible.values, 0.5, feasible.tolerance)
		}
		entering := feasible.firstToZero()
		for s.Rough && entering >= 0 && feasible.couldBeRounding(entering) {
			feasible.line[entering] = 0
			entering = feasible.firstToZero()
		}
		if entering < 0 {
			// A game always has an exchange that mends a variable, unless it is negative by rounding alone.
			infeasible.values[leaving] = 0
			continue
		}
		if v := &feasible.values[entering]; !noisy && *v < 0 && *v >= -2*feasible.tolerance[entering] {
			*v = 0 // a change to the game within the tolerance, which a small pivot would otherwise blow up
		}
		s.loadLine(infeasible, entering)
		s.pivot(infeasible, feasible, leaving, entering)
	}
	return true
}

// pivot makes the exchange between those places, whose lines the sides must hold.
func (s *Solver) pivot(infeasible, feasible *side, leaving, entering int) {
	i, j := leaving, entering
	if infeasible == &s.dual {
		i, j = j, i
	}
	pivot := s.dual.line[j]
	s.exchange(i, j)
	s.Pivots++

	infeasible.exchange(infeasible.values, leaving, pivot)
	infeasible.setTolerance(leaving)
	infeasible.lengthenEdges(leaving, pivot)
	feasible.exchange(feasible.values, entering, pivot)
	feasible.exchange(feasible.perturbed, entering, pivot)
	feasible.setTolerance(entering)
}

// refreshEdges measures d's edges. If the tableau has been through a far worse
// basis than this one, it carries that one's errors and is built afresh.
func (s *Solver) refreshEdges(d *side) bool {
	const illConditioned, farWorse = 1e7, 1e3
	longest := s.measureEdges(d)
	if s.longest = max(s.longest, longest); s.Rough && !(longest < roughEdge) {
		s.left = 0 // which calls for float64
	} else if s.longest > max(illConditioned, farWorse*longest) {
		if !s.reinvert() {
			return false
		}
		s.longest = s.measureEdges(d)
	}
	return true
}

// loadLine sets d's line to the tableau's line at that place of the other side.
func (s *Solver) loadLine(d *side, place int) {
	if d == &s.primal {
		s.tableau.Column(d.line, place)
	} else {
		s.tableau.Row(d.line, place)
	}
}

// exchange pivots on row i and column j, which the sides' lines must hold.
func (s *Solver) exchange(i, j int) {
	s.tableau.Exchange(i, j, s.dual.line, s.primal.line)
	s.primal.holder[i], s.dual.holder[j] = s.dual.holder[j], s.primal.holder[i]
}

// measureEdges replaces the estimates of d's edges with their true lengths. In
// an ill-conditioned game that saves nine exchanges in ten.
func (s *Solver) measureEdges(d *side) (longest float64) {
	if d == &s.primal {
		s.tableau.SquaredLengths(d.edge, s.dual.scratch)
	} else {
		s.tableau.SquaredLengths(s.primal.scratch, d.edge)
	}
	for k, squares := range d.edge {
		d.edge[k] = math.Sqrt(1 + squares)
	}
	_, longest = kernel.Extremes(d.edge)
	return longest
}
