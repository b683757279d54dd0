package games

import (
	"fmt"
	"math"

	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
)

// MaxPayoff is the largest magnitude of a payoff. It leaves room to add up a
// row without overflow.
const MaxPayoff = 1e300

// A Range holds every entry of a matrix.
type Range struct {
	Least, Most float64
}

// Magnitude returns the largest absolute value in r.
func (r Range) Magnitude() float64 { return max(-r.Least, r.Most) }

// With returns r widened to hold the values. A NaN spoils both ends.
func (r Range) With(values ...float64) Range {
	least, most := kernel.Extremes(values)
	return Range{min(r.Least, least), max(r.Most, most)}
}

// A PayoffError is an entry that is NaN, infinite or beyond MaxPayoff.
type PayoffError struct {
	Row, Column int // counting from 0
	Value       float64
}

// Error names the entry, counting from 1.
func (e *PayoffError) Error() string {
	return fmt.Sprintf("row %d, column %d: the payoff is %v; it must be a number within ±%g",
		e.Row+1, e.Column+1, e.Value, MaxPayoff)
}

// RangeOf reads every entry of a once. Its error is a *PayoffError.
func RangeOf(a Matrix) (Range, error) {
	const entriesWorthACore = 1 << 16
	m, _ := a.Dims()
	var r Range
	if blocks := min(m, parallel.Blocks(a.Stored(), entriesWorthACore)); blocks <= 1 {
		r = rangeOfRows(a, 0, m)
	} else {
		ends := make([]float64, 2*blocks)
		parallel.Run(parallel.Func(func(b int) {
			from, to := parallel.Span(m, blocks, b, 1)
			part := rangeOfRows(a, from, to)
			ends[2*b], ends[2*b+1] = part.Least, part.Most
		}), blocks)
		r.Least, r.Most = kernel.Extremes(ends)
	}
	if !(r.Magnitude() <= MaxPayoff) {
		return r, firstBadPayoff(a)
	}
	return r, nil
}

func rangeOfRows(a Matrix, from, to int) Range {
	if m, n := a.Dims(); a.Stored() < m*n {
		rows := &a.(*Sparse).byRow
		return Range{}.With(rows.Values[rows.Starts[from]:rows.Starts[to]]...)
	}
	r := Range{math.Inf(1), math.Inf(-1)}
	for i := from; i < to; i++ {
		_, values := a.Row(i)
		r = r.With(values...)
	}
	return r
}

func firstBadPayoff(a Matrix) error {
	for i := 0; ; i++ {
		for j, v := range Entries(a, i) {
			if !(math.Abs(v) <= MaxPayoff) {
				return &PayoffError{i, j, v}
			}
		}
	}
}
