package play

import (
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
	"github.com/saddle/saddle/solve/internal/precondition"
)

// A liveCopy multiplies a dense matrix by the steps of play. Many strategies soon
// rest at 0, so most products take only the part among the live ones, which have moved lately.
// The losses of the others catch up every few rounds, and any that then move join the part.
type liveCopy struct {
	whole, part   kernel.Halves // part has no rows until it is worth having
	rows, columns liveSide
	in, out       []float32 // for the part
	restless      bool
}

// A liveSide is one player's strategies, and the stepper for its steps.
type liveSide struct {
	*liveCopy
	rival *liveSide
	live  []int
	moved []float32 // the sum of each strategy's squared steps since the last review
	owed  []float32 // the steps that the rival's resting strategies have yet to feel
	paid  []float32 // what its live ones have felt of them
	steps int
}

const roundsPerCatchUp = 8

// newLiveCopy takes whether the matrix has outliers. A resting strategy's loss can then change all at once, so none may rest.
func newLiveCopy(whole kernel.Halves, outliers bool) *liveCopy {
	m, n := whole.Rows, whole.Cols
	c := &liveCopy{whole: whole, restless: outliers, in: make([]float32, max(m, n)), out: make([]float32, max(m, n))}
	c.rows = liveSide{liveCopy: c, rival: &c.columns, moved: make([]float32, m), owed: make([]float32, m), paid: make([]float32, n)}
	c.columns = liveSide{liveCopy: c, rival: &c.rows, moved: make([]float32, n), owed: make([]float32, n), paid: make([]float32, m)}
	return c
}

func (s *liveSide) settle() {
	clear(s.owed)
	clear(s.paid)
}

func (s *liveSide) multiply(dst, step []float32) {
	dst = dst[:len(s.paid)]
	kernel.AddSquares(s.moved, step)
	kernel.Add(s.owed, step)
	s.steps++
	if s.part.Rows > 0 && s.steps%roundsPerCatchUp != 0 {
		s.multiplyPart(dst, step)
		return
	}
	s.product(&s.whole, dst, s.owed)
	for j, paid := range s.paid {
		dst[j] -= paid
	}
	s.settle()
	if s == &s.columns && s.steps%roundsPerCatchUp == 0 {
		s.review()
	}
}

func (s *liveSide) multiplyPart(dst, step []float32) {
	in, out := s.in[:len(s.live)], s.out[:len(s.rival.live)]
	for k, i := range s.live {
		in[k], step[i] = step[i], 0
	}
	if kernel.Inner(step, step) > 0 {
		for i, v := range step {
			if v != 0 {
				s.admit(i)
				in = append(in, v)
			}
		}
	}
	s.product(&s.part, out, in)
	clear(dst)
	for k, j := range s.rival.live {
		dst[j] = out[k]
	}
	kernel.Add(s.paid, dst)
}

// multiplyWhole is a product with the whole copy, which is no step of play.
func (s *liveSide) multiplyWhole(dst, v []float64) {
	in, out := s.in[:len(v)], s.out[:len(dst)]
	kernel.Narrow(in, 1, v)
	s.product(&s.whole, out, in)
	kernel.Widen(dst, out)
}

func (s *liveSide) product(a *kernel.Halves, dst, v []float32) {
	if s == &s.rows {
		a.Products(nil, dst, v, nil)
	} else {
		a.Products(dst, nil, nil, v)
	}
}

// admit adds strategy i to the part.
func (s *liveSide) admit(i int) {
	s.live = append(s.live, i)
	s.part = s.part.Grow(len(s.rows.live), len(s.columns.live))
	if s == &s.rows {
		s.copyRow(s.part.Rows - 1)
		return
	}
	for k, row := range s.rows.live {
		s.part.Row(k)[s.part.Cols-1] = s.whole.Row(row)[i]
	}
}

func (c *liveCopy) copyRow(k int) {
	dst, row := c.part.Row(k), c.whole.Row(c.rows.live[k])
	for at, j := range c.columns.live[:len(dst)] {
		dst[at] = row[j]
	}
}

// review makes the part afresh, if that would be enough smaller.
func (c *liveCopy) review() {
	const ofWhole, ofPart = 0.6, 0.8
	m, n := kernel.Nonzeros(c.rows.moved), kernel.Nonzeros(c.columns.moved)
	most := ofWhole * float64(c.whole.Rows*c.whole.Cols)
	if c.part.Rows > 0 {
		most = min(most, ofPart*float64(c.part.Rows*c.part.Cols))
	}
	if !c.restless && 0 < m*n && float64(m*n) < most {
		c.rows.keepMoved()
		c.columns.keepMoved()
		c.part = c.part.ReshapeWithRoom(m, n)
		parallel.Each(m, parallel.Blocks(m*n, precondition.EntriesWorthACore), func(_, k int) { c.copyRow(k) })
	}
	clear(c.rows.moved)
	clear(c.columns.moved)
}

func (s *liveSide) keepMoved() {
	s.live = s.live[:0]
	for i, moved := range s.moved {
		if moved != 0 {
			s.live = append(s.live, i)
		}
	}
}
