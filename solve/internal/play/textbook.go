package play

import (
	"cmp"
	"errors"
	"math"

	"github.com/saddle/saddle/dynamics"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve/internal/termination"
)

// Textbook plays a method as its paper has it, and offers the better of each
// round's last and average profiles.
type Textbook struct {
	plan    *dynamics.Plan
	run     *dynamics.Run
	horizon int
}

// NewTextbook sets up the method from the monitor's start, and gives the monitor a
// round limit if it has no limit. It may end the solve, and then returns nil.
func NewTextbook(m *termination.Monitor, g *games.Game, method dynamics.Method) *Textbook {
	plan, err := dynamics.NewPlan(m.Ctx, g, dynamics.Settings{Method: method, Rounds: m.MaxRounds, Start: new(m.Best())})
	if err != nil {
		if !errors.Is(err, m.Ctx.Err()) {
			m.Fail(err)
		}
		return nil
	}
	// Plain play sets its step for a number of rounds. Unless that is known, it
	// starts afresh with ten times as many, again and again.
	_, timed := m.Ctx.Deadline()
	openEnded := m.MaxRounds == 0 && (timed || m.Tol > 0)
	if !timed {
		m.MaxRounds = cmp.Or(m.MaxRounds, defaultRounds(g, m.Tol))
	}
	horizon := cmp.Or(m.MaxRounds, math.MaxInt)
	if openEnded && plan.NeedsHorizon() {
		horizon = 10
	}
	m.Patient = true
	return &Textbook{plan, plan.Run(horizon), horizon}
}

// Round plays a round.
func (t *Textbook) Round(m *termination.Monitor) float64 {
	if t.run.Round() == t.horizon {
		t.horizon *= 10
		t.run = t.plan.Run(t.horizon)
	}
	m.Work.Products += 2
	if !t.run.Next() {
		m.Status = termination.Diverged
		if t.run.Err() != nil {
			m.Fail(t.run.Err())
		}
		return math.Inf(1)
	}
	m.GapLast, m.GapAverage = t.run.GapLast(), t.run.GapAverage()
	if m.GapAverage < m.GapLast {
		m.Offer(t.run.Average(), m.GapAverage)
	} else {
		m.Offer(t.run.Last(), m.GapLast)
	}
	return min(m.GapLast, m.GapAverage)
}

// Played returns the last round.
func (t *Textbook) Played() games.Profile { return t.run.Last() }

// defaultRounds is the limit of a textbook method that was given none, since
// it could need 1e18 rounds for full accuracy. It is the power of ten that is a
// few seconds' work, and a hundred times that if a tolerance was asked for.
func defaultRounds(g *games.Game, tol float64) int {
	const (
		budget      = 2e10 // in payoffs multiplied
		perStrategy = 50   // what the update of one coordinate costs, in that unit
		perLeaf     = 10
		perRound    = 4000
	)
	m, n := g.Payoffs.Dims()
	work := float64(terms(g))
	if _, isTree := g.Tree(); isTree {
		work *= perLeaf
	}
	rounds := math.Pow10(max(2, int(math.Log10(budget/(work+perStrategy*float64(m+n)+perRound)))))
	if tol > 0 {
		rounds *= 100
	}
	return int(rounds)
}
