package finish

import (
	"context"
	"slices"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/termination"
)

// Orthogonal gives a free player a basis in which its lines of payoffs are orthonormal: with A = QR it
// finds z in the game of Q, and plays R⁻¹z. That game has a closed form if it is a least-squares fit or an
// exact one. Otherwise it is worth solving if the lines are nearly collinear, as in a fit to years or
// timestamps, which no scaling mends. Bounds far from binding count as none.
type Orthogonal struct {
	game        *games.Game
	solve       Nested
	a           *games.Dense
	free, rival *games.Player
	eager       bool // a sample of the payoffs is collinear, or fits exactly
}

// Sines of a line's angle to those before it.
const (
	collinear = 1e-3
	dependent = 1e-13 // only rounding sets it apart
)

// NewOrthogonal returns nil unless the payoffs are dense, and the player with fewer coordinates is as good as free.
func NewOrthogonal(g *games.Game, solve Nested) *Orthogonal {
	const mostCost, fewLines = 1e9, 32
	a, dense := g.Payoffs.(*games.Dense)
	s := &Orthogonal{game: g, solve: solve, a: a, free: &g.Column, rival: &g.Row}
	if s.rival.Set.Dim() < s.free.Set.Dim() {
		s.free, s.rival = s.rival, s.free
	}
	if !dense || s.free.HasTerms() || !duality.Wide(s.free.Set) || s.cost() > mostCost {
		return nil
	}
	if n := s.free.Set.Dim(); n <= fewLines {
		sample := s.factorize(context.Background(), min(s.rival.Set.Dim(), 4*n))
		s.eager = sample.sine < collinear || sample.exact() && sample.q.Cols > n
	}
	return s
}

// Name is "orthogonal basis".
func (*Orthogonal) Name() string { return "orthogonal basis" }

func (s *Orthogonal) cost() float64 {
	return float64(s.a.Stored()) * (4 + float64(s.free.Set.Dim())/2)
}

// Bid waits for another stage's defeat, unless the sample foretells it or there is a closed form.
func (s *Orthogonal) Bid(_ *termination.Monitor, o *Outlook) Bid {
	if s.eager || o.Defeated || o.Stalled {
		return Bid{}
	}
	if _, round := s.rival.Set.(games.Ball); round && !s.rival.HasTerms() {
		return Bid{Cost: s.cost(), Wait: s.cost() / 8}
	}
	return never
}

// Run takes no notice of the budget.
func (s *Orthogonal) Run(m *termination.Monitor, _ *Outlook, _ float64) (float64, Outcome) {
	b := s.factorize(m.Ctx, s.rival.Set.Dim())
	m.Work.Factorisations++
	if !m.Running() {
		return 0, Done
	}
	// There the free player picks the row, and counts from the least-squares fit.
	inBasis := games.Game{Row: games.Player{Set: games.Free(b.q.Rows), Linear: b.linearTerm(s.free.Linear)}, Column: *s.rival}
	inBasis.Minimize = s.game.Minimize == (s.free == &s.game.Row)
	p, found := b.closedForm(&inBasis)
	if !found && b.sine < collinear {
		payoffs := new(games.Dense)
		payoffs.Share(b.q.Rows, b.q.Cols, b.q.Stride, b.q.Data)
		inBasis.Payoffs, inBasis.Column.Linear = payoffs, make([]float64, b.q.Cols)
		kernel.Affine(inBasis.Column.Linear, b.off, b.across, 0)
		if nested, err := s.solve(&inBasis, termination.Criteria{MaxRounds: 2000}); err == nil && nested.Status == termination.Solved {
			p, found = nested.Best(), true
		}
	}
	if !found {
		return 0, Done
	}
	kernel.Axpby(p.Row, 1, p.Row, -1, b.along)
	b.divide(p.Row)
	inside := make([]float64, len(p.Row))
	s.free.Set.Project(inside, p.Row)
	if !slices.Equal(inside, p.Row) || !(kernel.Norm(p.Row) <= games.MaxPayoff) {
		return 0, Done
	}
	if s.free != &s.game.Row {
		p.Row, p.Column = p.Column, p.Row
	}
	m.Examine(p)
	if m.EndRound() && b.exact() && m.WithinRounding() {
		return 0, Exhausted
	}
	return 0, Done
}
