package grid

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/chart"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/strength"
)

// nouns names the lines along each axis of a table.
var nouns = [2]string{"row", "column"}

// mostMargins limits the lines at the end of an axis that may be no strategies. So many are in pandas' describe.
const mostMargins = 8

// A verdict is what the evidence makes of a row or a column.
type verdict int

const (
	strategy verdict = iota
	suspect          // its label speaks against it
	doubtful         // its numbers or its place do
	margin           // both do
)

// margins finds the rows and columns that tell of the strategies and are none themselves.
type margins struct {
	figures
	labels    [2][]string
	verdicts  [2][]verdict
	mirrors   [2][]int // the line of the other axis that has each line's label, or −1
	suggested [2]int   // where the last few lines begin whose labels suggest statistics
}

// skipMargins takes off what Options.Drop names and, without Options.Labels, what
// the numbers show to be no strategy. It asks about a line that is in doubt.
func (l *layout) skipMargins() error {
	m := &margins{figures: figures{layout: l, lines: map[[2]int][]float64{}}, labels: [2][]string{l.rowLabels, l.columnLabels}}
	m.takeFloats()
	m.remove(func(axis, k int) bool { return l.dropper.Drops(m.labels[axis][k]) })
	if err := cmp.Or(l.dropper.Check(), format.CheckShape(len(l.kept[0]), len(l.kept[1]))); err != nil || l.Labels != "" {
		return err
	} else if err := l.checkSize(len(l.kept[0]), len(l.kept[1])); err != nil {
		return err
	}
	for axis, labels := range m.labels {
		m.mirrors[axis], m.verdicts[axis] = label.Match(labels, m.labels[1-axis]), make([]verdict, len(labels))
		k := len(m.kept[axis])
		for labels != nil && k > max(1, len(labels)-mostMargins) && suggestionOf(labels[k-1]) >= aStatistic {
			k--
		}
		m.suggested[axis] = k
	}
	for axis := range m.labels {
		m.findSummaries(axis)
		m.findApart(axis)
		m.findMixture(axis)
	}
	m.findAroundChart()
	m.findRivalsPayoffs()
	if err := m.report(); err != nil {
		return err
	}
	m.remove(func(axis, k int) bool { return m.verdicts[axis][k] == margin })
	return nil
}

// report notes each verdict, or asks about the lines that are in doubt.
func (m *margins) report() error {
	const mostDoubts = 1000 // in one question
	var doubts []string
	var place, first string
	for _, axis := range [2]int{1, 0} {
		for k, v := range m.verdicts[axis] {
			hidden := m.isHidden(axis, k)
			if v == strategy && !hidden {
				continue
			}
			name := m.labels[axis][k]
			line := nouns[axis] + " " + format.Quote(name)
			if hidden {
				line = "hidden " + line
			}
			switch line = "the " + line; {
			case v == margin:
				m.proven = append(m.proven, name)
				m.PassOver(line, ", which is not a strategy")
			case !hidden && !m.mayAsk(v == doubtful):
				m.Notef("took %s for a strategy; if it is none, say %s", line, ask.Command(label.DropFlags(name)))
			case doubts == nil && axis == 1:
				doubts, first, place = []string{name}, line, m.at(m.headLine, m.kept[1][k])
			case doubts == nil:
				doubts, first, place = []string{name}, line, m.Place(m.kept[0][k], max(0, m.left-1))
			case len(doubts) < mostDoubts && !slices.Contains(doubts, name):
				doubts = append(doubts, name)
			}
		}
	}
	if doubts == nil {
		return nil
	}
	names := strings.Trim(fmt.Sprintf("%.40q", doubts), "[]")
	return ask.Which(place, first+" could be a strategy, or a figure about the others",
		ask.By("the game without "+names, label.DropFlags(doubts...)...), ask.By("the game with "+names, m.asItStands()...))
}

// asItStands returns the flags that read the table as it has been laid out, with no more questions.
func (l *layout) asItStands() []string {
	flags := []string{"--labels", string(l.sides())}
	if l.proven != nil {
		flags = append(flags, label.DropFlags(l.proven...)...)
	}
	return flags
}

// isHidden reports whether a sheet does not show line k of an axis.
func (l *layout) isHidden(axis, k int) bool {
	at := l.kept[axis][k] + 1
	if axis == 0 {
		at = l.Rows[at-1].Line
	}
	runs := l.Hidden[axis]
	n, _ := slices.BinarySearchFunc(runs, at, func(run [2]int, at int) int { return run[1] - at })
	return n < len(runs) && runs[n][0] <= at
}

// sides returns the sides that have labels.
func (l *layout) sides() Labels {
	if l.rowLabels == nil && !l.headed {
		return NoLabels
	} else if l.rowLabels == nil {
		return ColumnLabels
	} else if !l.headed {
		return RowLabels
	}
	return BothLabels
}

// remove takes labelled lines out of the layout.
func (m *margins) remove(goes func(axis, k int) bool) {
	var stay [2][]int
	for axis, lines := range m.kept {
		for k := range lines {
			if m.labels[axis] == nil || !goes(axis, k) {
				stay[axis] = append(stay[axis], k)
			}
		}
	}
	m.known = m.payoffs(stay)
	for axis, places := range stay {
		m.labels[axis], m.kept[axis] = pick(m.labels[axis], places), pick(m.kept[axis], places)
	}
	m.rowLabels, m.columnLabels = m.labels[0], m.labels[1]
}

// pick keeps the items at some rising places.
func pick[T any](items []T, places []int) []T {
	if len(places) >= len(items) {
		return items
	}
	for n, k := range places {
		items[n] = items[k]
	}
	return items[:len(places)]
}

func (m *margins) raise(axis, k int, v verdict) { m.verdicts[axis][k] = max(m.verdicts[axis][k], v) }

// doubtFrom doubts line k, and all after it that nothing else explains.
func (m *margins) doubtFrom(axis, k int) {
	for ; k < len(m.labels[axis]); k++ {
		m.raise(axis, k, doubtful)
	}
}

// suspect marks a line whose label speaks against it, and doubts it if its numbers stand out from the strategies' too.
func (m *margins) suspect(axis, k int) {
	const enough = 40
	var own, rest []float64
	for n := range min(m.suggested[1-axis], enough) {
		for other, v := range m.line(1-axis, n) {
			if other == k && !math.IsNaN(v) {
				own = append(own, v)
			} else if other < min(m.suggested[axis], enough) && !math.IsNaN(v) {
				rest = append(rest, v)
			}
		}
	}
	if m.raise(axis, k, suspect); standsOut(own, rest, 1) {
		m.raise(axis, k, doubtful)
	}
}

// findApart doubts the last few lines of an axis if the only empty line stands before them, as it does before working.
func (m *margins) findApart(axis int) {
	var gaps []int
	for k := 1; k < len(m.labels[axis]); k++ {
		at := m.kept[axis][k]
		if axis == 1 && cellAt(m.head, at-1) == "" || axis == 0 && m.Rows[at].Line > m.Rows[at-1].Line+1+strings.Count(m.Rows[at-1].Text, "\n") {
			gaps = append(gaps, k)
		}
	}
	if n := len(m.labels[axis]); len(gaps) == 1 && n-gaps[0] < min(gaps[0], mostMargins) && m.mirrors[axis][gaps[0]] < 0 && KindOf(m.cell(axis, gaps[0], 0)) == Numeric {
		m.doubtFrom(axis, gaps[0])
	}
}

// findMixture doubts a last line that is labelled as probabilities and adds up to 1, as an answer beside the payoffs does.
func (m *margins) findMixture(axis int) {
	k := len(m.labels[axis]) - 1
	if k < 2 || m.mirrors[axis][k] >= 0 || !heading.Parse(m.labels[axis][k]).Has("p q prob probs probabilities mix mixture") || haveOneShape(m.labels[axis]) {
		return
	}
	shares := slices.DeleteFunc(slices.Clone(m.line(axis, k)), math.IsNaN)
	if slices.ContainsFunc(shares, isFraction) && slices.Min(shares) >= 0 && math.Abs(floats.Sum(shares)-1) < 0.015 {
		m.doubtFrom(axis, k)
	}
}

// findRivalsPayoffs doubts every second column if it always adds up to one constant with the one before.
func (m *margins) findRivalsPayoffs() {
	rows, columns := len(m.kept[0]), len(m.labels[1])
	if rows < 2 || columns < 4 || columns%2 != 0 || slices.Max(m.mirrors[1]) >= 0 {
		return
	}
	var sums format.Sums
	firsts := map[float64]bool{}
	for i := range rows {
		for j, row := 0, m.line(0, i); j < columns; j += 2 {
			own, rival := row[j], row[j+1]
			if sums.Add(own, rival, i, j); math.IsNaN(own+rival) || !sums.Agree() {
				return
			}
			firsts[own] = true
		}
	}
	for j := 1; j < columns && len(firsts) > 2; j += 2 {
		m.verdicts[1][j] = doubtful
	}
}

// findAroundChart judges the lines that lie outside a square with the same labels on both sides.
// Labels may be abbreviated, so without such a square it looks at the first, whose lines must prove a constant sum.
func (m *margins) findAroundChart() {
	const mostOutside, enough = 20, 100
	var inside, outside [2][]int
	for i, j := range m.mirrors[0] {
		if j >= 0 && m.verdicts[0][i] != margin && m.verdicts[1][j] != margin {
			inside[0], inside[1] = append(inside[0], i), append(inside[1], j)
		}
	}
	named := len(inside[0]) > 1
	if n := min(len(m.labels[0]), len(m.labels[1])); !named && n > 2 {
		inside[0] = label.InOrder(nil, nil, n, n)
		inside[1] = inside[0]
	}
	suggested, unexplained := false, [2]int{}
	for axis, lines := range inside {
		if len(lines) < 2 || len(m.labels[axis]) > len(lines)+mostOutside {
			return
		}
		sorted := slices.Sorted(slices.Values(lines))
		for k, name := range m.labels[axis] {
			if _, in := slices.BinarySearch(sorted, k); !in && m.verdicts[axis][k] != margin {
				if outside[axis] = append(outside[axis], k); suggestionOf(name) == aStrategy {
					unexplained[axis]++
				} else {
					suggested = true
				}
			}
		}
	}
	if outside[0] == nil && outside[1] == nil {
		return
	}
	square := chart.Chart{Column: label.InOrder(nil, nil, min(enough, len(inside[0])), min(enough, len(inside[0])))}
	for _, i := range inside[0][:len(square.Column)] {
		row := m.line(0, i)
		for _, j := range inside[1][:len(square.Column)] {
			square.Values = append(square.Values, row[j])
		}
	}
	if !named {
		for axis, lines := range outside {
			if sums := square.Sums(); lines != nil && sums.Proven() && sums.Pairs > 2 && slices.Min(square.Values) != slices.Max(square.Values) {
				m.doubtFrom(axis, lines[0])
			}
		}
		return
	}
	balanced := square.IsBalanced() || m.PairSum != "" || m.Wins || strength.CountsWins(square.Values, square.Column)
	few := len(outside[0])+len(outside[1]) <= len(inside[0]) && m.PairSum == ""
	for axis, lines := range outside {
		for _, k := range lines {
			line := m.line(axis, k)
			hasNumbers := slices.ContainsFunc(inside[1-axis], func(n int) bool { return !math.IsNaN(line[n]) })
			atEdge := k < slices.Min(inside[axis]) || k > slices.Max(inside[axis])
			switch s := suggestionOf(m.labels[axis][k]); {
			case balanced && (s != aStrategy || m.isStanding(axis, k)), !hasNumbers && (s != aStrategy || axis == 1 && len(m.labels[1]) > len(inside[0])+len(outside[0])):
				m.verdicts[axis][k] = margin
			case s != aStrategy:
				m.suspect(axis, k)
			case balanced && atEdge && (suggested || few) && unexplained[1-axis] == 0:
				m.verdicts[axis][k] = doubtful
			}
		}
	}
}

// isStanding reports whether line k, outside a chart, is labelled as a crosstable's points or places, or as an expected value, which it can be.
func (m *margins) isStanding(axis, k int) bool {
	words := heading.Parse(m.labels[axis][k])
	return len(words) == 1 && (words.Has("pts rtg place pos rk sb") && !m.isWritten() || words.Has("ev") && m.liesAmong(axis, k))
}
