package finish

import (
	"context"
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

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
		i := k * all / count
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
	b := &basis{sine: 1}
	shares, part := make([]float64, n), make([]float64, count)
	for j := 0; j <= n && ctx.Err() == nil; j++ {
		line, before, factors := q.Row(j), q.Slice(0, j, 0, count), r.Row(j)
		whole := kernel.Norm(line)
		for pass := 0; pass < 2 && j > 0; pass++ {
			before.Products(shares[:j], nil, nil, line)
			before.Products(nil, part, shares[:j], nil)
			kernel.Axpby(line, 1, line, -1, part)
			kernel.Add(factors[:j], shares)
		}
		left := kernel.Norm(line)
		if !(left > max(dependent*whole, 0x1p-1000)) {
			clear(line)
			continue
		}
		kernel.Affine(line, 1/left, line, 0)
		factors[j] = left
		if j < n {
			b.sine = min(b.sine, left/whole)
		}
	}
	b.q, b.r = q.Slice(0, n, 0, count), r
	b.along, b.across, b.off = r.Row(n)[:n], q.Row(n), r.Row(n)[n]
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
	kernel.Add(gradient, g.Row.Linear)
	used := kernel.Norm(gradient)
	left := math.Sqrt(ball.R-used) * math.Sqrt(ball.R+used)
	b.q.Products(nil, p.Column, gradient, nil)
	kernel.Mix3(p.Column, 1, ball.C, -1, p.Column, -g.Sign()*left, b.across)
	kernel.Affine(p.Row, g.Sign()*b.off/left, gradient, 0)
	return p, left > 0
}
