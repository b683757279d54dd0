package pivot

import (
	"math"

	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
)

// refine corrects the variables by one step of iterative refinement. It reports whether that leaves an equilibrium.
func (s *Solver) refine() (solved bool) {
	primal, dual := &s.primal, &s.dual
	s.measureErrors(!s.hurried)
	copy(primal.saved, primal.values)
	copy(dual.saved, dual.values)
	if s.correct(); primal.nearlyPositive() && dual.nearlyPositive() {
		return true
	}
	// Where the basis is ill-conditioned, making up for an error within the
	// tolerance can do great harm, so only the excess is.
	copy(primal.values, primal.saved)
	copy(dual.values, dual.saved)
	primal.forgive(dual, dual.line)
	dual.forgive(primal, primal.line)
	s.correct()
	return primal.nearlyPositive() && dual.nearlyPositive()
}

// measureErrors works out from the payoffs, in twice the precision if accurate is true, what every
// variable comes to under the present probabilities and value. The nonbasic ones should come
// to 0. What they are off by is left in the lines, and the tableau says how to make up for it.
func (s *Solver) measureErrors(accurate bool) {
	primal, dual, r := &s.primal, &s.dual, &s.regrets
	x, y := dual.probabilities(math.Inf(-1)), primal.probabilities(math.Inf(-1))
	if upper, lower := primal.values[primal.fixed], dual.values[dual.fixed]; accurate {
		r.compute(&s.Game, upper, lower)
	} else {
		r.estimate(&s.Game, upper, lower)
	}

	// The lines are free between exchanges, and each is as long as the other side's errors.
	primal.measure(dual, dual.line, r.ofRows, y)
	dual.measure(primal, primal.line, r.ofColumns, x)
	primal.line[primal.fixed] *= -1 // the dual variables are −Tᵀ times the others, and the mass's counts as −1
}

// regrets are what each strategy loses beside the value, worked out in twice the precision.
type regrets struct {
	ofRows, ofColumns []float64

	game         *Game
	upper, lower float64
	sums         []kernel.Accumulators // for each block of columns
}

// compute takes the strategies from g, and the value as the column player and the row player have it.
func (r *regrets) compute(g *Game, upper, lower float64) {
	const entriesWorthACore, leastColumns = 1 << 12, 64
	a := &g.Payoffs
	blocks := min(parallel.Blocks(a.Rows*a.Cols, entriesWorthACore), parallel.Blocks(a.Cols, leastColumns))
	r.game, r.upper, r.lower = g, upper, lower
	r.ofRows, r.ofColumns, r.sums = kernel.Resize(r.ofRows, a.Rows), kernel.Resize(r.ofColumns, a.Cols), kernel.Resize(r.sums, blocks)
	parallel.Run(r, blocks)
}

// estimate is compute in plain float64.
func (r *regrets) estimate(g *Game, upper, lower float64) {
	r.ofRows, r.ofColumns = kernel.Resize(r.ofRows, g.Payoffs.Rows), kernel.Resize(r.ofColumns, g.Payoffs.Cols)
	g.Payoffs.Products(r.ofRows, r.ofColumns, g.Row.Strategy, g.Column.Strategy)
	kernel.Axpby(r.ofRows, upper, g.Row.Weights, -1, r.ofRows)
	kernel.Axpby(r.ofColumns, 1, r.ofColumns, -lower, g.Column.Weights)
}

// Block does block b of the rows and of the columns.
func (r *regrets) Block(b int) {
	g, a := r.game, &r.game.Payoffs
	for i, end := parallel.Span(a.Rows, len(r.sums), b, 1); i < end; i++ {
		sum := kernel.AccurateDot(a.Row(i), g.Column.Strategy)
		sum.Add(-r.upper, g.Row.Weights[i])
		r.ofRows[i] = -sum.Value()
	}
	from, to := parallel.Span(a.Cols, len(r.sums), b, 8)
	sums := r.sums[b].Reset(to - from)
	for i, p := range g.Row.Strategy {
		if p != 0 {
			sums.AddScaled(p, a.Row(i)[from:to])
		}
	}
	sums.AddScaled(-r.lower, g.Column.Weights[from:to])
	for j := from; j < to; j++ {
		r.ofColumns[j] = sums.At(j - from).Value()
	}
	r.sums[b] = sums
}

// correct makes up for the errors in the lines, and leaves the corrections in scratch.
func (s *Solver) correct() {
	primal, dual := &s.primal, &s.dual
	s.tableau.products(primal.scratch, dual.scratch, primal.line, dual.line)
	kernel.Axpby(primal.values, 1, primal.values, -1, primal.scratch)
	kernel.Axpby(dual.values, 1, dual.values, 1, dual.scratch)
}

// forgive takes from each error of measure as much as is harmless.
func (d *side) forgive(other *side, errors []float64) {
	const tolerances = 4
	for k, off := range errors {
		if index, tight := other.plays(k); tight || k == other.fixed {
			harmless := tolerances * d.least
			if k != other.fixed {
				harmless *= d.rival.Weights[index]
			}
			errors[k] -= max(-harmless, min(off, harmless))
		}
	}
}

// measure sets the basic regrets to their true values, and
// errors to what the nonbasic variables, in the other side's places, are off by.
func (d *side) measure(other *side, errors, regrets, x []float64) {
	for k := range d.values {
		if index, own := d.plays(k); !own && k != d.fixed {
			d.values[k] = regrets[index]
		}
	}
	for k := range errors {
		errors[k] = 0
		if index, tight := other.plays(k); tight && k != other.fixed {
			errors[k] = regrets[index]
		}
	}
	mass := kernel.AccurateDot(d.own.Weights, x)
	mass.Add(-1, 1)
	errors[other.fixed] = mass.Value()
}
