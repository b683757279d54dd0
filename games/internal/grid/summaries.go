package grid

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/internal/decimal"
	"github.com/saddle/saddle/internal/label"
)

// A summary is one thing that a cell may be of the others in its line.
type summary struct {
	kind   suggestion
	words  string // that name it
	of     func(others []float64) float64
	errors int  // how much of the others' rounding it has: 0 for none, 1 for their mean and 2 for their sum
	rivals bool // it leaves out the mirror match
}

var summaries = []summary{
	{aMean, meanWords, floats.Sum, 2, false},
	{aMean, meanWords, mean, 1, false},
	{aMean, meanWords, mean, 1, true},
	{anExtreme, extremeWords, floats.Min, 0, false},
	{anExtreme, extremeWords, floats.Max, 0, false},
	{aStatistic, "median", median, 0, false},
	{aStatistic, "count", func(x []float64) float64 { return float64(len(x)) }, 0, false},
	{aStatistic, "geomean gmean geometric", func(x []float64) float64 { return stat.GeometricMean(x, nil) }, 0, false},
	{aStatistic, "range spread", func(x []float64) float64 { return floats.Max(x) - floats.Min(x) }, 0, false},
	{aStatistic, varianceWords, func(x []float64) float64 { return variance(x, 0) }, 0, false},
	{aStatistic, varianceWords, func(x []float64) float64 { return variance(x, 1) }, 0, false},
	{aStatistic, deviationWords, func(x []float64) float64 { return math.Sqrt(variance(x, 0)) }, 0, false},
	{aStatistic, deviationWords, func(x []float64) float64 { return math.Sqrt(variance(x, 1)) }, 0, false},
	{aStatistic, "sem se stderr error", func(x []float64) float64 { return math.Sqrt(variance(x, 1) / float64(len(x))) }, 0, false},
}

// summariesIn returns those that any word of a label, such as rowSums or "Worst case", names.
func summariesIn(label string) (named []summary) {
	words := heading.Parse(label)
	for _, s := range summaries {
		if words.Has(s.words) {
			named = append(named, s)
		}
	}
	return named
}

func mean(x []float64) float64 { return floats.Sum(x) / float64(len(x)) }

func median(x []float64) float64 {
	sorted := slices.Sorted(slices.Values(x))
	return mean(sorted[(len(x)-1)/2 : len(x)/2+1])
}

// variance is that of a population, or with 1 degree of freedom less that of a sample.
func variance(x []float64, less int) (sum float64) {
	center := mean(x)
	for _, v := range x {
		sum += (v - center) * (v - center)
	}
	return sum / float64(len(x)-less)
}

// rounding returns how far v may be from the number that it was rounded from. A small whole number is exact, unless it is known to be rounded.
func rounding(v float64, rounded bool) float64 {
	if !rounded && isWhole(v) && math.Abs(v) < 20 {
		return 0
	}
	digits, exponent := decimal.Digits(v)
	return 0.5 * math.Pow10(min(0, exponent-digits+1))
}

// holds reports whether v is the summary of the others, to the rounding of both. That of v is at least slack.
func (s summary) holds(v float64, others []float64, rounded bool, slack float64) bool {
	const enough = 20
	if len(others) == 0 {
		return false
	}
	off := math.Abs(v-s.of(others)) - 1e-12*floats.Norm(others, 1)
	if off <= 0 || s.kind == anExtreme {
		return off <= 0
	}
	sample := others[:min(len(others), enough)]
	for _, other := range sample {
		off -= rounding(other, false) / float64(len(sample)) * [...]float64{0, 1, float64(len(others))}[s.errors]
	}
	return off <= max(slack, rounding(v, rounded && s.kind == aMean))
}

// sumsUp returns the different numbers of line k if, all along it, it is one and the same summary of the
// lines in [from, to). If named, it must be one that its label names.
func (m *margins) sumsUp(axis, k, from, to int, named bool) (numbers []float64) {
	length := m.suggested[1-axis]
	if m.labels[1-axis] != nil && m.cell(axis, k, length-1) == "" || length > 2 && label.Key(cellAt(m.labels[1-axis], length-1)) == label.Key(m.labels[axis][k]) {
		length-- // the other margin crosses this one
	}
	if length < 2 || to-from < 2 {
		return nil
	}
	rounded := length > 3 && (!named || suggestionOf(m.labels[axis][k]) >= anExtreme) // to a whole number, which proves little
	fits, slack := slices.Clone(summaries), 0.0
	if named {
		fits, slack = summariesIn(m.labels[axis][k]), m.finestRounding(axis, k, length)
	}
	var others []float64
	for n := range length {
		if n == 3 { // the first places rule out most lines
			m.readAll()
		}
		line := m.line(1-axis, n)
		fits = slices.DeleteFunc(fits, func(s summary) bool {
			others = others[:0]
			for other, v := range line[from:to] {
				if !math.IsNaN(v) && !(s.rivals && m.mirrors[axis][from+other] == n) {
					others = append(others, v)
				}
			}
			return !named && s.kind == aStatistic && len(others) < 3 || !s.holds(line[k], others, rounded, slack)
		})
		if numbers = append(numbers, line[k]); len(fits) == 0 {
			return nil
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// finestRounding returns the least rounding among the first fractions of line k, or 0. It is that of a 5 beside 4.7.
func (m *margins) finestRounding(axis, k, length int) (finest float64) {
	const enough = 10
	for n := range min(length, enough) {
		if v := m.line(1-axis, n)[k]; !math.IsNaN(v) && isFraction(v) && (finest == 0 || rounding(v, false) < finest) {
			finest = rounding(v, false)
		}
	}
	return finest
}

// findSummaries judges the last lines of an axis, and the first, by whether they sum up the rest.
func (m *margins) findSummaries(axis int) {
	labels, end := m.labels[axis], m.suggested[axis]
	for k := max(1, len(labels)-mostMargins); k < len(labels); k++ {
		if k >= m.suggested[axis] {
			m.judgeSuggested(axis, k, 0, m.suggested[axis], k)
		}
		if k < m.suggested[axis] || end < m.suggested[axis] {
			if v, to := m.judgeByNumbers(axis, k, min(k, end)); v != strategy {
				end = min(to, end)
				m.doubtFrom(axis, min(to, k))
				m.raise(axis, k, v)
			}
		}
	}
	if len(labels) > 2 && m.suggested[axis] > 1 && suggestionOf(labels[0]) != anExtreme {
		m.judgeSuggested(axis, 0, 1, m.suggested[axis], m.suggested[axis]+axis-1) // a first row is never passed over
	}
}

// judgeSuggested tests what the label of line k suggests on the lines from one up to any of some ends.
func (m *margins) judgeSuggested(axis, k, from, leastEnd, mostEnd int) {
	s := suggestionOf(m.labels[axis][k])
	for to := leastEnd; to <= mostEnd && s >= aStatistic; to++ {
		if m.sumsUp(axis, k, from, to, true) != nil {
			m.raise(axis, k, margin)
			return
		}
	}
	if s == aMean && len(m.labels[axis]) > 2 || (s == aMean || s == aStatistic) && m.mirrors[axis][k] < 0 {
		m.suspect(axis, k)
	}
}

// judgeByNumbers doubts a line that sums up those before an end in too many different numbers for chance,
// and passes it over if a word of its label names that summary. The more the label says, the fewer it takes.
// It also returns where the doubts begin: at k, or at any lines before it that it leaves out.
func (m *margins) judgeByNumbers(axis, k, end int) (verdict, int) {
	labels, mirror, last := m.labels[axis], m.mirrors[axis][k], len(m.kept[1-axis])-1
	if k < 2 || mirror >= 0 && k < len(labels)-1 || AreSeries([]string{labels[0], labels[k-1], labels[k]}) {
		return strategy, k
	}
	hint, endsBoth := hintOf(labels[k]), mirror == last
	if endsBoth && hint == aStrategy && m.endsCrossedDiagonal(axis, k) {
		return strategy, k
	}
	if endsBoth && label.Key(labels[k]) == "all" && m.liesAmong(axis, k) && m.liesAmong(1-axis, last) && !m.isWritten() {
		return margin, k // a pivot table's means, whose weights do not show
	}
	toDoubt, toProve := 3, 3
	if hint != aStrategy || m.cell(axis, k, last) == "" || endsBoth && m.mirrors[axis][0] != 0 {
		toDoubt = 2
	}
	if hint == aMean && (heading.Parse(labels[k]).Has("row col column"+suggestions[aMean]) || endsBoth && m.mirrors[axis][0] < 0) || m.cell(axis, k, last) == "" {
		toProve = 2
	} else if hint == aMean && endsBoth && slices.ContainsFunc(m.sumsUp(1-axis, last, 0, last, true), func(v float64) bool { return v != 0 }) && !m.isWritten() {
		toProve = 1 // as its twin is one too
	}
	for to := k; hint != aStrategy && (to >= end || to >= len(labels)-mostMargins && to > 1 && !m.isWritten()); to-- {
		numbers := m.sumsUp(axis, k, 0, to, true)
		if len(numbers) >= toProve || hint == aStatistic && len(numbers) == 2 && slices.ContainsFunc(numbers, isFraction) {
			return margin, to
		}
	}
	if len(m.sumsUp(axis, k, 0, end, false)) >= toDoubt {
		return doubtful, k
	}
	return strategy, k
}

// endsCrossedDiagonal reports whether line k meets its mirror in the same mark, such as *, as the first line does.
func (m *margins) endsCrossedDiagonal(axis, k int) bool {
	mark, first := m.cell(axis, k, m.mirrors[axis][k]), m.mirrors[axis][0]
	return first >= 0 && mark != "" && KindOf(mark) != Numeric && mark == m.cell(axis, 0, first)
}

// liesAmong reports whether, all along it, line k lies within the range of the lines before it, and somewhere strictly so.
func (m *margins) liesAmong(axis, k int) (strictly bool) {
	m.readAll()
	for n := range m.kept[1-axis] {
		line := m.line(1-axis, n)
		others := slices.DeleteFunc(slices.Clone(line[:k]), math.IsNaN)
		if len(others) == 0 {
			continue
		}
		least, most := slices.Min(others), slices.Max(others)
		if slack := 1e-12 * max(-least, most); !(least-slack <= line[k] && line[k] <= most+slack) {
			return false
		}
		strictly = strictly || least < line[k] && line[k] < most
	}
	return strictly
}
