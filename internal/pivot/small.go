package pivot

import (
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// Small is the textbook simplex method, for a game so small that the guesses,
// the scaling and the refinement of a Solver would cost more than its pivots.
// With payoffs B from 1 to 2, it maximises Σy subject to By ≤ 1, by the steepest edge.
//
// The tableau is kept multiplied by the basis's determinant (Edmonds 1967), so payoffs that are
// small whole numbers meet no rounding before the last division. The zero Small is ready.
type Small struct {
	Pivots int // of the last solve

	t                    kernel.Dense // [B 1] over [−1 0], and zeros up to a whole vector
	m, n                 int
	determinant          float64
	holder               []strategy // of each row and then each column
	row, column, squares []float64
}

const (
	negligible  = 1e-13 // a variable that is taken for 0
	leastUsable = 1e-10 // an entry that limits a step
	leastSafe   = 1e-5  // a pivot
)

// Reset takes an m×n game whose payoffs lie from least to most. The row player maximises them times sign.
func (s *Small) Reset(m, n int, row func(i int) []float64, least, most, sign float64) {
	width := (n + 4) &^ 3
	s.t, s.m, s.n, s.determinant, s.Pivots = s.t.Reshape(m+1, width), m, n, 1, 0
	s.holder, s.row, s.column, s.squares = kernel.Resize(s.holder, m+n), kernel.Resize(s.row, width), kernel.Resize(s.column, m+1), kernel.Resize(s.squares, width)
	clear(s.t.Data)
	_, exponent := math.Frexp(most - least)
	unit, worst := math.Ldexp(sign, -exponent), least
	if sign < 0 {
		worst = most
	}
	// The first step goes to the column whose greatest payoff is least.
	greatest := s.squares[:n]
	clear(greatest)
	for i := range m {
		line := s.t.Row(i)
		for j, payoff := range row(i)[:len(greatest)] {
			entry := (payoff-worst)*unit + 1
			line[j], greatest[j] = entry, math.Float64frombits(max(math.Float64bits(greatest[j]), math.Float64bits(entry))) // quicker than max of floats
		}
		line[n], s.holder[i] = 1, strategy(i)
	}
	for j := range n {
		s.t.Row(m)[j], s.holder[m+j] = -1, firstColumn+strategy(j)
	}
}

// Solve sets x and y to an equilibrium. It returns false if it meets a pivot too small to trust, or circles.
func (s *Small) Solve(x, y []float64) bool {
	for j := s.entering(); j >= 0; j = s.entering() {
		i := s.leaving(j)
		if i < 0 || !(s.column[i] > leastSafe*s.determinant) || s.Pivots > 2*len(s.holder) {
			return false
		}
		s.exchange(i, j)
	}
	clear(x)
	clear(y)
	prices := s.t.Row(s.m)
	total := prices[s.n]
	for k, h := range s.holder {
		if k < s.m && h >= firstColumn && s.t.Row(k)[s.n] > negligible*total {
			y[h-firstColumn] = s.t.Row(k)[s.n] / total
		} else if k >= s.m && h < firstColumn && prices[k-s.m] > negligible*total {
			x[h] = prices[k-s.m] / total
		}
	}
	return total > 0 && total < math.Inf(1)
}

// A leader is the first place of the greatest positive number so far, or −1. It compares
// their bits, which needs no branch: each would be a coin toss, and cost more than the division before it.
type leader struct {
	place int
	bits  int64
}

func (l leader) against(place int, v float64) leader {
	if bits := int64(math.Float64bits(v)); bits > l.bits {
		l = leader{place, bits}
	}
	return l
}

// entering returns the column whose edge is the steepest, or −1 if none gains.
func (s *Small) entering() int {
	steepest, floor, own := leader{place: -1}, -negligible*s.determinant, s.determinant*s.determinant
	prices := s.t.Row(s.m)[:s.n]
	for j, square := range s.squares[:len(prices)] {
		steepest = steepest.against(j, (floor-prices[j])*math.Abs(prices[j])/(square+own))
	}
	return steepest.place
}

// leaving loads column j and is the ratio test. Of equal ratios the larger pivot wins.
func (s *Small) leaving(j int) int {
	fastest, floor, usable := leader{place: -1}, negligible*s.determinant, leastUsable*s.determinant
	entries, levels, stride, column := s.t.Data[j:], s.t.Data[s.n:], s.t.Stride, s.column[:s.m]
	for i := range column {
		column[i] = entries[i*stride]
		fastest = fastest.against(i, (column[i]-usable)/(math.Abs(levels[i*stride])+floor))
	}
	s.column[s.m] = entries[s.m*stride]
	return fastest.place
}

// exchange pivots on row i and column j, which must be loaded.
func (s *Small) exchange(i, j int) {
	pivot, before := s.column[i], s.determinant
	copy(s.row, s.t.Row(i))
	// With these two entries, the rule for the rest also keeps row i and negates column j.
	s.row[j], s.column[i] = pivot+before, pivot-before
	kernel.Eliminate(&s.t, s.column, s.row, s.squares, pivot, before)
	s.t.Row(i)[j], s.determinant = before, pivot
	s.holder[i], s.holder[s.m+j] = s.holder[s.m+j], s.holder[i]
	s.Pivots++
}
