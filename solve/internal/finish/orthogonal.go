package finish

import (
	"context"
	"math"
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
	} else if _, round := s.rival.Set.(games.Ball); round && !s.rival.HasTerms() {
		return Bid{Cost: s.cost(), Wait: s.cost() / 8}
	}
	return never
}

// Run takes no notice of the budget.
func (s *Orthogonal) Run(m *termination.Monitor, _ *Outlook, _ float64) (float64, Outcome) {
	b := s.factorize(m.Ctx, s.rival.Set.Dim())
	if m.Work.Factorisations++; !m.Running() {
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
	if s.free.Set.Project(inside, p.Row); !slices.Equal(inside, p.Row) || !(kernel.Norm(p.Row) <= games.MaxPayoff) {
		return 0, Done
	}
	if s.free != &s.game.Row {
		p.Row, p.Column = p.Column, p.Row
	}
	if m.Examine(p); m.EndRound() && b.exact() && m.WithinRounding() {
		return 0, Exhausted
	}
	return 0, Done
}

// A basis is the factors of the free player's lines, and the rival's linear term in it.
type basis struct {
	q    kernel.Dense // a row for each line: of length 1, or 0 if it depends on those before it
	r    kernel.Dense // line j is Σ r[j][k]·q[k], over k ≤ j
	sine float64      // the least of the other lines'

	along, across []float64 // the linear term is Σ along[k]·q[k] + off·across, with across of length 1 or 0
	off           float64
}

// factorize is the Gram–Schmidt process, done twice over, on that many of the rival's coordinates, evenly spaced.
func (s *Orthogonal) factorize(ctx context.Context, count int) *basis {
	n, all := s.free.Set.Dim(), s.rival.Set.Dim()
	q, r := kernel.NewDense(n+1, count), kernel.NewDense(n+1, n+1)
	for k := range count {
		i := k
		if count < all {
			i = k * all / count
		}
		if s.rival.Linear != nil {
			q.Data[n*q.Stride+k] = s.rival.Linear[i]
		}
		for j := range n {
			if s.free == &s.game.Row {
				q.Data[j*q.Stride+k] = s.a.At(j, i)
			} else {
				q.Data[j*q.Stride+k] = s.a.At(i, j)
			}
		}
	}
	b, shares, part := &basis{sine: 1}, make([]float64, n), make([]float64, count)
	for j := 0; j <= n && ctx.Err() == nil; j++ {
		line, before, factors := q.Row(j), q.Slice(0, j, 0, count), r.Row(j)
		whole := kernel.Norm(line)
		for pass := 0; pass < 2 && j > 0; pass++ {
			before.Products(shares[:j], nil, nil, line)
			before.Products(nil, part, shares[:j], nil)
			kernel.Axpby(line, 1, line, -1, part)
			kernel.Axpby(factors[:j], 1, factors, 1, shares)
		}
		left := kernel.Norm(line)
		if !(left > max(dependent*whole, 0x1p-1000)) {
			clear(line)
			continue
		}
		kernel.Affine(line, 1/left, line, 0)
		if factors[j] = left; j < n {
			b.sine = min(b.sine, left/whole)
		}
	}
	b.q, b.r, b.along, b.across, b.off = q.Slice(0, n, 0, count), r, r.Row(n)[:n], q.Row(n), r.Row(n)[n]
	return b
}

// exact reports whether the lines can cancel the rival's linear term.
func (b *basis) exact() bool { return b.off == 0 }

// linearTerm returns R⁻ᵀ times the free player's, which may be nil.
func (b *basis) linearTerm(linear []float64) []float64 {
	term := make([]float64, b.q.Rows)
	for j, c := range linear {
		if row := b.r.Row(j); row[j] != 0 {
			term[j] = (c - kernel.Dot(row[:j], term)) / row[j]
		}
	}
	return term
}

// divide sets z to R⁻¹z, with 0 for the lines that depend on others.
func (b *basis) divide(z []float64) {
	for j := len(z) - 1; j >= 0; j-- {
		row := b.r.Row(j)
		if row[j] == 0 {
			z[j] = 0
			continue
		}
		z[j] /= row[j]
		kernel.Axpby(z[:j], 1, z, -z[j], row)
	}
}

// closedForm solves the game g in the basis, whose row player is the free one, if the rival is on a ball or the fit is exact.
// The rival must cancel the free player's gradient, and spends what is left of a ball across the lines.
func (b *basis) closedForm(g *games.Game) (p games.Profile, found bool) {
	ball, round := g.Column.Set.(games.Ball)
	if g.Column.HasTerms() || !round && !b.exact() {
		return p, false
	}
	p = games.Profile{Row: make([]float64, b.q.Rows), Column: make([]float64, b.q.Cols)}
	if !round {
		games.Origin(g.Column.Set, p.Column)
		return p, kernel.Nonzeros(p.Column) == 0 && !g.Row.HasLinear()
	}
	gradient := make([]float64, len(p.Row)) // at the ball's centre
	b.q.Products(gradient, nil, nil, ball.C)
	kernel.Axpby(gradient, 1, gradient, 1, g.Row.Linear)
	used := kernel.Norm(gradient)
	left := math.Sqrt(ball.R-used) * math.Sqrt(ball.R+used)
	b.q.Products(nil, p.Column, gradient, nil)
	kernel.Mix3(p.Column, 1, ball.C, -1, p.Column, -g.Sign()*left, b.across)
	kernel.Affine(p.Row, g.Sign()*b.off/left, gradient, 0)
	return p, left > 0
}
