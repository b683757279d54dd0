package duality

import (
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
)

// accurateSums works out chosen coordinates of a product in twice the precision, on every core.
type accurateSums struct {
	all []kernel.Accumulator

	a         games.Matrix
	narrow    *games.Dense // a, if it has many short rows
	byColumns bool         // of a dense matrix
	lines     []int
	against   []float64
	played    []int     // where against is not 0, if that is in few places
	weights   []float64 // against, in those places
	blocks    int
	scratch   kernel.Dense // a row for each block
}

// of returns (Av)[lines[k]] for each k, or (Aᵀv)[lines[k]] if byColumns, good until the next call.
func (s *accurateSums) of(a games.Matrix, byColumns bool, lines []int, v []float64) []kernel.Accumulator {
	m, n := a.Dims()
	dense := a.Stored() == m*n
	if byColumns && !dense {
		a, byColumns = a.T().(games.Matrix), false
	}
	s.a, s.byColumns, s.lines, s.against = a, byColumns, lines, v
	s.narrow = nil
	if n < shortLine && m > 16*shortLine {
		s.narrow, _ = a.(*games.Dense)
	}
	s.all = kernel.Resize(s.all, len(lines))
	s.played, s.weights = s.played[:0], s.weights[:0]
	terms := kernel.Nonzeros(v)
	if terms == 0 {
		clear(s.all)
		return s.all
	}
	if dense && !byColumns && 4*terms < len(v) {
		for j, weight := range v {
			if weight != 0 {
				s.played, s.weights = append(s.played, j), append(s.weights, weight)
			}
		}
	}
	const termsWorthACore = 1 << 14
	if !dense {
		terms = 4 * a.Stored() / min(m, n)
	}
	s.blocks = min(parallel.Blocks(terms*len(lines), termsWorthACore), parallel.Blocks(len(lines), 64))
	room := max(len(s.played), 5*(len(lines)/s.blocks+8))
	if s.narrow != nil {
		room = max(room, len(v))
	}
	s.scratch = s.scratch.Reshape(s.blocks, room)
	parallel.Run(s, s.blocks)
	s.a, s.narrow, s.against = nil, nil, nil
	return s.all
}

// shortLine is the length below which a call of a kernel for each line would cost more than its terms.
const shortLine = 16

// Block does block b of the lines.
func (s *accurateSums) Block(b int) {
	from, to := parallel.Span(len(s.lines), s.blocks, b, 8)
	sums, lines, scratch := s.all[from:to], s.lines[from:to], s.scratch.Row(b)
	switch {
	case len(lines) == 0:
	case s.byColumns == (s.narrow == nil): // the lines are the short way of a narrow matrix, or the columns of any other
		s.addAcross(sums, lines, scratch)
	default:
		for k, i := range lines {
			sums[k] = s.along(i, scratch)
		}
	}
}

// addAcross adds a term at a time to the sums of all the lines.
func (s *accurateSums) addAcross(sums []kernel.Accumulator, lines []int, scratch []float64) {
	picked, all := scratch[:len(lines)], kernel.Accumulators(scratch[len(lines):]).Reset(len(lines))
	for term, weight := range s.against {
		if weight == 0 {
			continue
		}
		if s.byColumns {
			_, values := s.a.Row(term)
			kernel.Pick(picked, values, lines)
		} else {
			for k, i := range lines {
				picked[k] = s.narrow.At(i, term)
			}
		}
		all.AddScaled(weight, picked)
	}
	for k := range sums {
		sums[k] = all.At(k)
	}
}

// along returns the sum of one line.
func (s *accurateSums) along(line int, scratch []float64) (sum kernel.Accumulator) {
	if s.byColumns {
		for i := range s.against {
			scratch[i] = s.narrow.At(i, line)
		}
		return kernel.AccurateDot(s.against, scratch[:len(s.against)])
	}
	switch columns, values := s.a.Row(line); {
	case len(s.played) > 0:
		return kernel.AccurateDot(kernel.Pick(scratch[:len(s.played)], values, s.played), s.weights)
	case len(values) == len(s.against):
		return kernel.AccurateDot(values, s.against)
	case len(values) >= shortLine && len(values) <= len(scratch):
		kernel.Gather(scratch[:len(values)], s.against, columns)
		return kernel.AccurateDot(values, scratch[:len(values)])
	default:
		for at, j := range columns {
			sum.Add(values[at], s.against[j])
		}
		return sum
	}
}
