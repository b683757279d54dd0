package pivot

import (
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
)

// A loader writes the first tableau, and on the way finds each strategy's influence.
type loader struct {
	solver   *Solver
	from, to int // the rows at hand
	blocks   int
	scratch  kernel.Dense // for each block: the columns' influence, and two rows more
}

// loadTableau returns false if the limit stops it.
func (s *Solver) loadTableau() bool {
	const entriesAtATime = 1 << 22
	g, l := &s.Game, &s.loader
	m, n := g.Payoffs.Rows, g.Payoffs.Cols
	if s.tableau = &s.double; s.Rough {
		s.tableau = &s.single
	}
	s.tableau.Reset(m+1, n+1)
	s.tableau.setRow(m, append(append(s.dual.line[:0], g.Column.Weights...), 0))
	l.solver, l.blocks = s, min(parallel.Blocks(m*n, entriesWorthACore), parallel.Blocks(m, 32))
	l.scratch = l.scratch.Reshape(3*l.blocks, n+1)
	for l.from = 0; l.from < m; l.from = l.to {
		if l.from > 0 && !s.limit.Allows() {
			return false
		}
		l.to = min(m, l.from+1+entriesAtATime/n)
		parallel.Run(l, l.blocks)
		for b := range l.blocks {
			kernel.Max(s.primal.influence, s.primal.influence, l.scratch.Row(3*b))
		}
	}
	return true
}

// Block does block b of the rows at hand.
func (l *loader) Block(b int) {
	s, columns := l.solver, l.scratch.Row(3*b)
	clear(columns)
	from, to := parallel.Span(l.to-l.from, l.blocks, b, 1)
	for i := l.from + from; i < l.from+to; i++ {
		payoffs, line := s.Game.Payoffs.Row(i), l.scratch.Row(3*b+1)
		kernel.Affine(line[:len(payoffs)], -1, payoffs, 0)
		line[len(payoffs)] = s.Game.Row.Weights[i]
		s.tableau.setRow(i, line)
		s.dual.noteInfluence(columns[:len(payoffs)], i, payoffs, line, l.scratch.Row(3*b+2))
	}
}
