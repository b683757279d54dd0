package interior

import (
	"context"

	"github.com/saddle/saddle/internal/kernel"
)

// The model of cost, fitted on two cores with AVX2.
const (
	mostFlopsPerNanosecond = 100
	gramFlopsPerNanosecond = 60
	nanosPerDenseEntry     = 0.15 // in a matrix-vector product
	nanosPerSparseEntry    = 1.5
	nanosPerNode           = 30 // all the sweeps of one step
	bytesPerNode           = 200
)

// New plans the solution of p. It makes no factorisation, and refuses a problem
// that is past the limits with ErrTooLarge before it takes that time or memory.
func New(ctx context.Context, p Problem, limits Limits) (*Solver, error) {
	s, p := new(Solver), p.pooled()
	m, n := p.shape()
	x, y := place(p.X, -1, m, 0), place(p.Y, 1, n, 0)

	// Normal equations eliminate the longer side, which then comes first.
	// Otherwise y does, so that the rows of A lie in the lower triangle.
	long, short := x, y
	if n > m && y.separable() || !x.separable() {
		long, short = y, x
	}
	entries := x.entries() + y.entries()
	stored, dense := p.storedEntries(), p.Sparse == nil
	const sparseShare, fewRows = 0.1, 64
	if dense && float64(stored) > sparseShare*float64(m)*float64(n) && long.separable() && long.end-long.slacks <= short.dim()+fewRows {
		offset := long.end - long.slacks
		s.system.dense = &denseBlock{long: long.dim(), width: offset + short.dim(), offset: offset, sign: long.sign}
	} else {
		long, short = y, x
		entries += stored
	}
	s.sides = [2]*side{long, place(short.Side, short.sign, short.dim(), long.end)}

	nodes := float64(s.sides[1].end)
	s.solveCost = nanosPerNode*nodes/3 + nanosPerSparseEntry*float64(entries)/2
	bytes := bytesPerNode*nodes + 12*float64(entries)
	if d := s.system.dense; d != nil {
		cells, square := float64(d.long)*float64(d.width), float64(d.width)*float64(d.width)
		s.factorCost += cells*float64(d.width+stripHeight)/gramFlopsPerNanosecond + square
		s.solveCost += 3 * nanosPerDenseEntry * cells
		bytes += 8*cells + 14*square
	}
	if limits.exceeded(s.StepCost(), bytes) {
		return nil, ErrTooLarge
	}

	a := p.Sparse
	if dense && s.system.dense == nil {
		a = compress(p.Dense, stored)
	}
	if err := s.system.analyze(ctx, s.sides, a, limits); err != nil {
		return nil, err
	}
	cost := s.system.factor.Cost()
	s.factorCost += cost.FactorizeNanos
	s.solveCost += cost.SolveNanos
	if limits.exceeded(s.StepCost(), bytes+float64(cost.Bytes)) {
		return nil, ErrTooLarge
	}
	s.problem = p
	return s, nil
}

// StepCost returns the nanoseconds that a step takes, by a fixed model.
func (s *Solver) StepCost() float64 {
	return s.factorCost + float64(2+s.correctors())*s.solveCost
}

// correctors returns how many of Gondzio's correctors a factorisation is worth.
func (s *Solver) correctors() int { return min(int(s.factorCost/s.solveCost/1.5), 4) }

func (l Limits) exceeded(nanoseconds, bytes float64) bool {
	return l.Nanoseconds > 0 && nanoseconds > l.Nanoseconds || l.Bytes > 0 && bytes > l.Bytes
}

// storedEntries returns how many entries A has in compressed rows.
func (p *Problem) storedEntries() (count int) {
	if p.Sparse != nil {
		return len(p.Sparse.Values)
	}
	for i := range p.Dense.Rows {
		count += kernel.Nonzeros(p.Dense.Row(i))
	}
	return count
}

func compress(a kernel.Dense, entries int) *kernel.Sparse {
	c := kernel.NewSparse(a.Cols, entries)
	for i := range a.Rows {
		for j, value := range a.Row(i) {
			if value != 0 {
				c.Columns, c.Values = append(c.Columns, int32(j)), append(c.Values, value)
			}
		}
		c.AppendRow(nil, nil) // ends the row
	}
	return c
}
