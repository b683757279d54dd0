package pivot

import (
	"math/rand/v2"

	"github.com/saddle/saddle/internal/kernel"
)

// A Game is a matrix game in scaled coordinates, with a guess at its
// equilibrium. The row player maximises.
type Game struct {
	Payoffs     kernel.Dense
	Row, Column Player
	// Tolerance is the gain from deviating, in units of the value, that counts as none.
	Tolerance float64
}

// A Player's strategies are the x ≥ 0 with ⟨Weights, x⟩ = 1.
type Player struct {
	Weights  []float64
	Strategy []float64 // the guess, which Solve replaces with the answer
	Regret   []float64 // what each strategy loses beside the guess; negative if it beats it
}

// A Solver finds a vertex equilibrium by the simplex method. It makes the
// guess's support basic, and then mends the negative variables of one player
// after the other, while those of the other stay positive in a perturbed game:
// the dual simplex method with shifted costs, and then the primal one. The
// better the guess, the fewer the exchanges. The zero Solver is ready, and keeps
// its memory from one game to the next.
//
// With m rows and n columns, the tableau starts as
//
//	regret[i] = Row.Weights[i]·v − (Ay)[i]   for i < m
//	mass      = ⟨Column.Weights, y⟩
//
// Two exchanges make v basic and the mass, which is 1, nonbasic. From then on
// the mass's column holds the column player's solution, the primal side, and v's
// row holds the row player's, the dual side.
type Solver struct {
	// Game is for the caller to fill in after Reset.
	Game Game
	// Pivots counts the steps of the simplex method, and Factorisations the tableaus built.
	Pivots, Factorisations int

	// Rough has the tableau kept in float32, which halves the cost of a large one. Refinement
	// still gives every digit. A solve turns it off if the game is too ill-conditioned for that.
	Rough bool

	tableau      tableau // single or double
	single       Tableau[float32]
	double       Tableau[float64]
	primal, dual side
	noise        rand.PCG
	left         int // pivots before rounding is taken to have led the method astray
	limit        Limit
	longest      float64 // of the edges since the last inversion, to which the rounding errors are in proportion
	regrets      regrets
	hurried      bool // few exchanges are due in a large tableau, beside which a pass over it is dear
	loader       loader
}

// A Limit is asked before each exchange, and can stop a solve.
type Limit interface{ Allows() bool }

const (
	// In making the guess's support basic, a small pivot (among payoffs scaled to
	// about 1) is left to the simplex method. But a square support is likely an
	// earlier vertex, which needs all of its own.
	smallPivot, smallVertexPivot = 1e-2, 1e-5
	// The noise of the two long turns, as a share of the mean variable.
	firstNoise, secondNoise = 1e-4, 1e-7
)

// Reset makes room in s.Game for m rows and n columns.
func (s *Solver) Reset(m, n int) {
	s.Game.Payoffs = s.Game.Payoffs.ReshapeWithRoom(m, n)
	s.Game.Row.resize(m)
	s.Game.Column.resize(n)
}

func (p *Player) resize(n int) {
	p.Weights, p.Strategy, p.Regret = kernel.Resize(p.Weights, n), kernel.Resize(p.Strategy, n), kernel.Resize(p.Regret, n)
}

// Solve replaces the guesses in s.Game with an equilibrium. It returns false if
// the limit stops it. Where rounding defeats it, the answer is the nearest it came.
func (s *Solver) Solve(limit Limit) bool {
	g, primal, dual := &s.Game, &s.primal, &s.dual
	primal.setUp(&g.Column, &g.Row, firstColumn, 0, 1)
	dual.setUp(&g.Row, &g.Column, 0, firstColumn, -1)
	rows, columns, dependent := dual.guessed(), primal.guessed(), smallPivot
	if len(rows) == len(columns) {
		dependent = smallVertexPivot
	}
	if s.limit = limit; !s.invert(rows, columns, dependent) {
		return false
	}
	s.readVariables()
	dual.startAtGuess()
	return s.optimise()
}

// Resume is Solve from the basis in hand, after changes to the game or its tolerance.
func (s *Solver) Resume(limit Limit) bool {
	const large = 1 << 13 // payoffs
	s.limit, s.hurried = limit, s.Game.Payoffs.Rows*s.Game.Payoffs.Cols >= large
	s.readVariables()
	kernel.AbsDiff(s.dual.perturbed, s.dual.values, 0)
	return s.optimise()
}

func (s *Solver) setTolerances(least float64) {
	for _, d := range [...]*side{&s.primal, &s.dual} {
		d.least = least
		for k := range d.tolerance {
			d.setTolerance(k)
			d.edge[k] = max(d.edge[k], 1)
		}
	}
}

func (s *Solver) readVariables() {
	s.tableau.Column(s.primal.values, s.dual.fixed)
	s.tableau.Row(s.dual.values, s.primal.fixed)
}

// optimise pivots to an equilibrium, from a basis whose perturbed dual variables are set.
func (s *Solver) optimise() bool {
	primal, dual := &s.primal, &s.dual
	s.left = 100 + 20*(len(primal.holder)+len(dual.holder))
	s.noise.Seed(1, 1)
	tolerance := s.Game.Tolerance
	if s.Rough {
		tolerance = max(tolerance, roughTolerance)
	}
	s.setTolerances(tolerance)

	// The first two turns are the long ones. Noise keeps them from stalling.
	dual.perturb(firstNoise, &s.noise)
	if !s.restore(primal, dual, true) {
		return false
	}
	copy(primal.perturbed, primal.values)
	primal.perturb(secondNoise, &s.noise)
	if !s.restore(dual, primal, true) {
		return false
	}

	// What the noise left is mended without any. Exchanges also pile up rounding
	// errors, and refining may bring to light a few more to make.
	primal.floor, dual.floor = 0, 0
	const attempts = 12
	for attempt := 1; attempt <= attempts; attempt++ {
		if !s.restore(primal, dual, false) || !s.restore(dual, primal, false) {
			return false
		}
		if s.Rough && (s.left <= 0 || attempt > roughAttempts || !s.sharpen()) {
			return s.widen()
		}
		if s.refine() {
			break
		}
		if s.hurried = false; attempt%2 == 0 && !s.Rough && !s.reinvert() {
			return false
		}
	}
	primal.probabilities(1)
	dual.probabilities(1)
	return true
}
