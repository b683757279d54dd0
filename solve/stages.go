package solve

import (
	"cmp"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve/internal/finish"
	"github.com/saddle/saddle/solve/internal/play"
	"github.com/saddle/saddle/solve/internal/precondition"
	"github.com/saddle/saddle/solve/internal/termination"
)

// matrixStages stay in the solver, so that a small game needs no new memory.
type matrixStages struct {
	game      precondition.Matrix
	play      play.Matrix
	crossover finish.Crossover
	deflation finish.Deflation
	exact     finish.Exact
}

// chooseStages is the one place that asks what kind of game this is.
func (s *Solver) chooseStages() {
	g, m, schedule := cmp.Or(s.simpler, &s.game), &s.monitor, &s.schedule
	s.polish, m.Work.EndedIn = nil, "start"
	a, isMatrix := g.Matrix()
	tree, isTree := g.Tree()
	switch {
	case s.opts.textbook():
		if s.play = play.NewTextbook(m, &s.game, s.opts.Method); m.Running() && LacksSaddlePoint(m.Ctx, g) {
			m.Status = termination.NoSaddlePoint
		}

	case isMatrix:
		own := &s.matrix
		own.play, own.exact.Game = play.Matrix{Game: &own.game}, &s.game
		own.crossover.Reset(&own.game, s.same)
		s.play = &own.play
		if rows, columns := a.Dims(); a.Stored() < rows*columns {
			schedule.Add(&finish.Presolve{Game: g, Solve: s.nested})
		}
		own.deflation = finish.Deflation{Play: &own.play, Crossover: &own.crossover}
		schedule.Add(&own.crossover)
		schedule.Add(&own.deflation)
		if _, asGiven := s.game.Matrix(); asGiven {
			s.polish = &own.exact
			schedule.Add(&own.exact)
		}
		m.Work.Products += 2
		m.Offer(s.start, own.game.Reset(g, a, s.start, s.warm))
		m.EndRound()

	case isTree:
		const deep = 100 // moves: uniform play never gets to the end, so it is a poor start
		own := &play.Tree{Game: g}
		s.play, s.polish = own, own
		if tree.PerfectInformation() || tree.Depth() > deep && !s.warm {
			schedule.Add(&finish.Induction{Game: g})
		}
		if stage := finish.NewNormalForm(g, s.nested); stage != nil {
			schedule.Add(stage)
		}
		schedule.Add(&finish.DoubleOracle{Game: g, Solve: s.nested})

	case g.IsSequenceForm():
		own := &play.Tree{Game: g}
		s.play, s.polish = own, own

	default:
		if s.play = (&play.Sets{Game: g}); s.judge.GapAtOrigin() == 0 {
			m.Proof() // nothing is at stake there, so no other answer could be good enough
		}
		if stage := finish.NewOrthogonal(g, s.nested); stage != nil {
			schedule.Add(stage)
		}
		if stage := finish.NewFace(g); stage != nil {
			schedule.Add(stage)
		}
		s.addUnboundedStages(false)
	}
	hasTerms := g.Row.HasTerms() || g.Column.HasTerms()
	if !s.opts.textbook() && s.interior.Reset(g) {
		schedule.Add(&s.interior)
		if hasTerms {
			schedule.Stalled = !play.CanPlay(g)
		}
	}
	if s.warm && !isMatrix {
		m.Proof()
	} else if hasTerms { // a cost is often least at the start, which an interior point never reaches
		m.ExamineAt(s.start, games.Profile{Row: make([]float64, len(g.Row.Constraints())), Column: make([]float64, len(g.Column.Constraints()))})
	}
}

// addUnboundedStages adds those that can prove that there is no saddle point.
func (s *Solver) addUnboundedStages(eager bool) {
	if g := &s.game; g.Row.IsFree() && g.Column.IsFree() && !g.HasCosts() {
		s.schedule.Add(&finish.Linear{Game: g})
	} else if !duality.Bounded(g) {
		s.schedule.Add(&finish.Ray{Game: g, Solve: s.nested, Eager: eager})
	}
}

// disprove runs those stages alone, and reports whether they did.
func (s *Solver) disprove() bool {
	s.addUnboundedStages(true)
	s.schedule.RunFinish(&s.monitor)
	return s.monitor.Status == termination.NoSaddlePoint
}

// nested is a finish.Nested.
func (s *Solver) nested(g *games.Game, c termination.Criteria) (*termination.Monitor, error) {
	inner, err := New(g, Options{Tol: c.Tol, Rounds: c.MaxRounds, decides: c.Decides})
	if err != nil {
		return nil, err
	}
	_, err = inner.Solve(s.monitor.Ctx)
	own, work := &s.monitor.Work, inner.monitor.Work
	own.Products, own.Pivots, own.Factorisations = own.Products+work.Products, own.Pivots+work.Pivots, own.Factorisations+work.Factorisations
	return &inner.monitor, err
}
