package finish

import (
	"errors"
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/interior"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/termination"
)

// Interior solves a game by a primal-dual interior-point method, which cares
// little for units or conditioning. Its cost is that of a sparse factorisation,
// which only the ordering tells. So it first bids what its size usually costs.
type Interior struct {
	game     *games.Game
	problem  *interior.Problem
	solver   *interior.Solver
	point    games.Profile
	expected float64 // the cost, as far as is known without a solver
	setUp    float64 // the cost of the ordering
	slowdown float64 // once the caches are outgrown, beside play, which streams through a packed tree
	steps    int
}

// Reset begins a solve of g. It returns false unless the payoffs are stored and the sets are Described.
func (s *Interior) Reset(g *games.Game) bool {
	a, stored := g.Payoffs.(games.Stored)
	_, rowDescribed := g.Row.Set.(games.Described)
	_, columnDescribed := g.Column.Set.(games.Described)
	if !stored || !rowDescribed || !columnDescribed {
		return false
	}
	m, n := a.Dims()
	setUp, step := interiorCost(m, n, a.Stored())
	*s = Interior{game: g, setUp: setUp, expected: setUp + usualSteps*step, slowdown: 1}
	if _, isTree := g.Tree(); isTree {
		s.slowdown = min(4, 1+float64(m+n+a.Stored())/1e6)
	}
	return true
}

// interiorCost returns what the method usually takes for payoffs of that size.
func interiorCost(m, n, stored int) (setUp, step float64) {
	nodes, entries := float64(m+n), float64(stored)
	if stored == m*n { // normal equations on the short side
		return 2e4 + 100*nodes + 10*entries, 3e3 + 40*nodes + entries*(1+float64(min(m, n))/40)
	}
	return 2e4 + 400*(nodes+entries), 3e3 + 80*nodes + 20*entries
}

const usualSteps = 14

// mostBytes is what a finish may take: 3 GiB, or some times the game itself.
func mostBytes(a games.Stored) float64 {
	m, n := a.Dims()
	game := 8 * float64(a.Stored())
	if a.Stored() < m*n {
		game = 150 * float64(a.Stored()+m+n) // a factor has its fill, and each node a few dozen vectors
	}
	return max(3<<30, 2*game)
}

// Name is "interior point".
func (*Interior) Name() string { return "interior point" }

// Bid counts the usual number of steps.
func (s *Interior) Bid(_ *termination.Monitor, o *Outlook) Bid {
	if o.Rounded {
		return never
	}
	cost := s.expected
	if s.solver != nil {
		cost = float64(max(usualSteps-s.steps, 4)) * s.solver.StepCost()
	}
	cost *= s.slowdown
	if o.Rounds >= 32 && o.Ahead > 30*cost { // play is going nowhere
		return Bid{Cost: cost, Wait: cost / 40}
	}
	return Bid{Cost: cost, Wait: cost / 8}
}

// Run first only orders the system, and gives that up once it shows a cost above the budget.
func (s *Interior) Run(m *termination.Monitor, o *Outlook, budget float64) (spent float64, _ Outcome) {
	if s.solver == nil {
		return 0, s.analyse(m, o, budget)
	}
	for ; spent < budget || o.Stalled; spent += s.solver.StepCost() {
		if s.solver.Settled() && s.polish(m) {
			return spent, Done
		}
		before := s.solver.Factorizations()
		err := s.solver.Step(m.Ctx)
		s.steps++
		m.Work.Factorisations += s.solver.Factorizations() - before
		m.Work.Products += 2
		if err != nil || s.solver.Gap() <= 4*m.Target {
			s.offerIterate(m, err != nil)
		}
		if err != nil && m.Running() {
			s.polish(m)
			return spent, Beaten
		}
		if !m.EndRound() {
			s.offerIterate(m, true)
			break
		}
	}
	return spent, Paused
}

func (s *Interior) analyse(m *termination.Monitor, o *Outlook, budget float64) Outcome {
	const hopeless = 1e13 // hours: only memory can have been the cause
	if s.problem == nil {
		s.problem = problemOf(s.game)
	}
	limits := interior.Limits{Nanoseconds: budget / usualSteps, Bytes: mostBytes(s.game.Payoffs.(games.Stored))}
	if o.Stalled {
		limits.Nanoseconds = 0
	}
	solver, err := interior.New(m.Ctx, *s.problem, limits)
	if errors.Is(err, interior.ErrTooLarge) && budget < hopeless {
		s.expected = max(4*budget, 10*s.setUp)
		return Paused
	}
	if err != nil {
		return Done
	}
	s.solver, s.point = solver, s.game.Center()
	return Ready
}

// offerIterate has the iterate certified. Its weights on losers are small but not 0,
// so a matrix game at the default accuracy takes it only as a last resort.
func (s *Interior) offerIterate(m *termination.Monitor, lastResort bool) {
	if _, isMatrix := s.game.Matrix(); m.Status == termination.Solved || isMatrix && m.Tol == 0 && !lastResort && s.solver.Gap() > m.Target/1e4 {
		return
	}
	s.solver.Point(s.point.Row, s.point.Column)
	if !math.IsNaN(kernel.Sum(s.point.Row) + kernel.Sum(s.point.Column)) {
		m.ExamineAt(s.point, pricesOf(s.game, s.problem, s.solver))
	}
}

// polish solves the equations of the tight constraints, and reports whether that ended the solve.
func (s *Interior) polish(m *termination.Monitor) bool {
	before := s.solver.Factorizations()
	if s.solver.Polish(m.Ctx, s.point.Row, s.point.Column) {
		m.ExamineAt(s.point, pricesOf(s.game, s.problem, s.solver))
	}
	m.Work.Factorisations += s.solver.Factorizations() - before
	return !m.Running()
}
