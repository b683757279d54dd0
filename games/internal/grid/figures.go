package grid

import (
	"math"
	"slices"

	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/number"
	"github.com/saddle/saddle/internal/parallel"
)

// figures are the numbers in the kept cells of a layout, as far as they show before
// the notation is known, with NaN for any other cell. They are read as they are needed.
type figures struct {
	*layout
	lines map[[2]int][]float64 // by axis and place, until all are read
	all   []float64            // row by row
	plain []bool               // that a row of all has only plain payoffs
}

// line returns row or column k. The caller must not change it.
func (f *figures) line(axis, k int) []float64 {
	line, width := f.lines[[2]int{axis, k}], len(f.kept[1])
	if line != nil {
		return line
	} else if f.all != nil && axis == 0 {
		return f.all[k*width:][:width]
	}
	line = make([]float64, len(f.kept[1-axis]))
	var cells []string
	for n, at := range f.kept[1-axis] {
		if f.all != nil {
			line[n] = f.all[n*width+k]
			continue
		} else if axis == 1 {
			cells, at = f.leading(cells, f.Rows[at], f.kept[1][k]+1), f.kept[1][k]
		} else if n == 0 {
			cells = f.Cells(nil, f.kept[0][k])
		}
		line[n] = number.Estimate(cellAt(cells, at), f.GivenMark())
	}
	if f.all == nil {
		f.lines[[2]int{axis, k}] = line
	}
	return line
}

// cell returns the text where line k of an axis crosses line n of the other.
func (f *figures) cell(axis, k, n int) string {
	if axis == 1 {
		k, n = n, k
	}
	return cellAt(f.leading(nil, f.Rows[f.kept[0][k]], f.kept[1][n]+1), f.kept[1][n])
}

// readAll reads every row, on all cores.
func (f *figures) readAll() {
	if f.all != nil {
		return
	}
	rows, width, mark := len(f.kept[0]), len(f.kept[1]), f.GivenMark()
	f.all, f.plain = kernel.Make[float64](rows*width, rows*width), make([]bool, rows)
	buffers := make([][]string, parallel.Blocks(len(f.all), 1<<13))
	parallel.Each(rows, len(buffers), func(b, i int) {
		cells := f.Cells(buffers[b], f.kept[0][i])
		plain := len(cellsFrom(cells, 0)) == f.right && mark != number.Comma
		for j, c := range f.kept[1] {
			v, ok := number.Float(cellAt(cells, c))
			if !ok || !plain || !format.Usable(v) {
				v, plain = number.Estimate(cellAt(cells, c), mark), false
			}
			f.all[i*width+j] = v
		}
		buffers[b], f.plain[i] = cells, plain
	})
}

// takeFloats is readAll for a table whose payoffs all came as floats. It does nothing for any other.
func (f *figures) takeFloats() {
	isText := func(r int) bool { return f.Rows[r].Cells != nil || 1+len(f.Rows[r].Floats) != f.right }
	if f.left == 0 || f.GivenMark() == number.Comma || slices.ContainsFunc(f.kept[0], isText) {
		return
	}
	f.all, f.plain = kernel.Make[float64](0, len(f.kept[0])*len(f.kept[1])), slices.Repeat([]bool{true}, len(f.kept[0]))
	for _, r := range f.kept[0] {
		for _, c := range f.kept[1] {
			f.all = append(f.all, f.Rows[r].Floats[c-1])
		}
	}
}

// payoffs returns the rows and columns that stay, and uses up the figures. It returns nil unless all were read and are plain.
func (f *figures) payoffs(stay [2][]int) []float64 {
	if f.all == nil || slices.ContainsFunc(stay[0], func(i int) bool { return !f.plain[i] }) {
		return nil
	}
	payoffs := f.all[:0]
	for _, i := range stay[0] {
		row := f.line(0, i)
		for _, j := range stay[1] {
			payoffs = append(payoffs, row[j])
		}
	}
	return payoffs
}

// numbersIn returns the numbers that the cells show.
func numbersIn(cells []string) (numbers []float64) {
	for _, cell := range cells {
		if v := number.Estimate(cell, 0); !math.IsNaN(v) {
			numbers = append(numbers, v)
		}
	}
	return numbers
}

func isWhole(v float64) bool    { return v == math.Trunc(v) }
func isFraction(v float64) bool { return !isWhole(v) }
func isNatural(v float64) bool  { return v >= 0 && isWhole(v) }

// share returns the share of some numbers that have a trait.
func share(numbers []float64, has func(float64) bool) float64 {
	n := 0
	for _, v := range numbers {
		if has(v) {
			n++
		}
	}
	return float64(n) / float64(len(numbers))
}

// Differs reports whether all of a line have a trait, while too few of the rest do for that to be chance.
func Differs(line, rest []float64, has func(float64) bool) bool {
	const chance = 0.02
	return len(line) > 2 && share(line, has) == 1 && math.Pow(share(rest, has), float64(len(line))) < chance
}

// standsOut reports whether the numbers of a line are whole among fractions or the reverse, or lie beyond the rest by so many times its range.
func standsOut(line, rest []float64, ranges float64) bool {
	if len(line) < 2 || len(rest) < 2*min(len(line), 3) {
		return false
	}
	least, most := slices.Min(rest), slices.Max(rest)
	if len(line) == 2 {
		return share(line, isNatural) == 1 && slices.Min(line) > 5*max(most, -least, 1)
	}
	gap := ranges * (most - least)
	return slices.Min(line) > most+gap || slices.Max(line) < least-gap || Differs(line, rest, isWhole) || Differs(line, rest, isFraction)
}
