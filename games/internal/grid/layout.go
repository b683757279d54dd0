package grid

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/internal/label"
)

// A layout is where a matrix lies in its grid. It starts as the whole grid, and
// each step takes something off its edges.
type layout struct {
	*table
	dropper     *label.Dropper
	top, bottom int      // the payoffs lie within Rows[top:bottom]
	left, right int      // and within the cells [left:right] of each
	kept        [2][]int // once the labels are off: the row and the cell of each strategy

	head     []string // the table's first row, which may be a header
	headLine int
	headed   bool     // it is the header
	side     []string // the cell in column left of each row below head
	proven   []string // the labels of the lines that were shown to be no strategies
}

func (t *table) readMatrix() error {
	l := &layout{table: t, bottom: len(t.Rows), dropper: label.NewDropper(t.Drop)}
	if err := l.skipTitle(); err != nil {
		return err
	}
	l.skipFooter()
	l.skipRepeatedLabels()
	l.findEdges()
	l.takeCommentAsHead()
	if err := l.takeLabels(); err != nil {
		return err
	}
	if len(l.kept[0]) == 0 || len(l.kept[1]) == 0 {
		return fmt.Errorf("%s: the table has labels but no payoffs", t.at(l.headLine, l.left))
	}
	t.payoffCells, t.payoffPlace, t.hint = l.cells, l.place, l.hintAt
	if err := l.skipMargins(); err != nil {
		return err
	}
	t.rows, t.columns = len(l.kept[0]), len(l.kept[1])
	corner := ""
	if l.headed && l.rowLabels != nil {
		corner = strings.Join(l.head[:l.left], " ")
	}
	t.atHome = heading.Parse(corner).Has("home") && heading.Parse(corner).Has("away road visitor")
	if err := t.readPayoffs(); err != nil {
		return err
	}
	if words := l.wordsForLosses(corner); words != "" && !l.Losses && l.Labels == "" && !l.isWritten() {
		return askOwner(l.at(l.headLine, 0), words, l.asItStands()...)
	}
	return nil
}

// sample returns the tallies of the first rows from r on: enough to get past a
// title, and few if they are long.
func (g *Grid) sample(r, end int) (tallies []tally) {
	const mostRows, mostCells = 60, 1 << 12
	var buffer []string
	for cells := 0; r < end && len(tallies) < mostRows && (cells < mostCells || len(tallies) < 3); r++ {
		buffer = g.Cells(buffer, r)
		t := tallyOf(buffer)
		tallies, cells = append(tallies, t), cells+t.numbers
	}
	return tallies
}

// findEdges sets left and right from the rows below the first, and reads head and side.
func (l *layout) findEdges() {
	l.head, l.headLine = l.Cells(nil, l.top), l.Rows[l.top].Line
	if l.Source != Sheet && l.Labels != NoLabels && cellAt(l.head, 0) != "" && cellAt(l.leading(nil, l.Rows[l.bottom-1], len(l.head)+1), len(l.head)) != "" &&
		l.bottom-l.top > 2 && isCount(l.belowHead(0)) && tallyOf(l.belowHead(1)).words == l.bottom-l.top-1 {
		l.head = slices.Insert(l.head, 0, "") // above the numbers that pandas and R print before a column of names
	}
	l.nameNumberedRivals()
	head := tallyOf(l.head)
	tallies := append([]tally{head}, l.sample(l.top+1, l.bottom)...)
	l.right = commonWidth(tallies)

	// Any row may have something in the margin, so all are asked for their first cells.
	start := slices.MinFunc(tallies, func(a, b tally) int { return a.first - b.first }).first
	var buffer []string
	l.left = start
	for r := l.top + 1; r < l.bottom && l.left > 0; r++ {
		buffer = l.leading(buffer, l.Rows[r], l.left)
		if t := tallyOf(buffer); t.last >= 0 {
			l.left = t.first
		}
	}
	margin := l.left
	l.side = l.belowHead(l.left)
	if side := tallyOf(l.side); head.first == l.left+2 && side.words == 1 && side.filled() == 1 && isCount(l.belowHead(l.left+1)) { // a player's name beside numbered strategies
		l.left++
		l.side = l.belowHead(l.left)
	}
	for ; head.isLabels() && len(l.side) > 1; l.left++ {
		side, next := tallyOf(l.side), l.belowHead(l.left+1)
		names := tallyOf(next)
		isIndex := isCount(l.side) || cellAt(l.head, l.left) == "" && side.numbers == len(l.side) && areNames(l.side) && !label.HasRepeats(next) // perhaps sorted or filtered
		isMargin := side.numbers == 0 && side.filled() < len(l.side) || isIndex || !slices.Contains(label.Match(next, l.head), -1)
		if names.words < 2 || !names.isLabels() || names.filled() < len(next) || l.left > margin+3 || !l.dropper.Drops(cellAt(l.head, l.left)) && !isMargin {
			break
		}
		l.side = next
	}
	if l.left > margin {
		l.PassOver("what stands to the left of the labels", " at "+l.Place(l.top+1, l.left))
	}
}

// nameNumberedRivals gives the rows' names to the columns of a crosstable, which
// are numbered from 1, one for each row, and whose diagonal is crossed out.
func (l *layout) nameNumberedRivals() {
	first, n := slices.Index(l.head, "1"), l.bottom-l.top-1
	if first < 1 || n < 3 || first+n > len(l.head) || !isCount(l.head[first:first+n]) || l.Labels != "" && l.Labels != BothLabels {
		return
	}
	names := first - 1
	for cells := l.Cells(nil, l.top+1); names > 0 && KindOf(cellAt(cells, names)) == Numeric; { // a rating may stand between
		names--
	}
	for i, row := range l.Rows[l.top+1 : l.bottom] {
		if cells := l.leading(nil, row, first+i+1); KindOf(cellAt(cells, names)) != Word || KindOf(cellAt(cells, first+i)) == Numeric {
			return
		}
	}
	copy(l.head[first:], l.belowHead(names))
	l.Notef("took the numbers above the columns for those of the rows")
}

// commonWidth returns the width of a table whose rows may disagree: the widest
// if each could end in blanks, and otherwise the commonest.
func commonWidth(tallies []tally) int {
	widest, shortest, commonest := 0, math.MaxInt, 0
	count := map[int]int{}
	for _, t := range tallies {
		width := t.last + 1
		widest, shortest = max(widest, width), min(shortest, t.length)
		if count[width]++; count[width] > count[commonest] {
			commonest = width
		}
	}
	if shortest >= widest {
		return widest
	}
	return commonest
}

// belowHead returns cell c of each row below the first.
func (l *layout) belowHead(c int) []string { return l.column(l.top+1, l.bottom, c) }

// column returns cell c of each of Rows[from:to].
func (g *Grid) column(from, to, c int) []string {
	cells := make([]string, 0, to-from)
	var buffer []string
	for _, row := range g.Rows[from:to] {
		buffer = g.leading(buffer, row, c+1)
		cells = append(cells, cellAt(buffer, c))
	}
	return cells
}

// cellsFrom returns the cells from c on, less the blanks at their end.
func cellsFrom(cells []string, c int) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells[min(c, len(cells)):]
}

func cellAt(cells []string, c int) string {
	if c < len(cells) {
		return cells[c]
	}
	return ""
}

// cells returns the cells of the payoffs in row i.
func (l *layout) cells(buffer []string, i int) ([]string, error) {
	r := l.kept[0][i]
	cells := l.leading(buffer, l.Rows[r], math.MaxInt)
	for c := l.right; c < len(cells); c++ {
		if cells[c] != "" {
			return nil, fmt.Errorf("%s: %s lies beyond %s; remove it, or mend the row if a stray cell has shifted it",
				l.Place(r, c), format.Quote(cells[c]), l.extent())
		}
	}
	if len(cells) < l.right && l.Source != Sheet && !l.stopsAtDiagonal(len(cells), r-l.top) {
		remedy := "add what is missing"
		if l.Source == Spaced && tallyOf(cells).numbers == 0 {
			remedy += " or, if a wide table was printed a few columns at a time, save it as CSV"
		}
		return nil, fmt.Errorf("%s: the row ends after %s, short of %s; %s", l.Place(r, len(cells)), format.Count(len(cells), "field"), l.extent(), remedy)
	}
	for len(cells) < l.right {
		cells = append(cells, "")
	}
	if fields := l.kept[1]; len(fields) > 0 && fields[len(fields)-1]-fields[0] == len(fields)-1 { // with no gaps
		return append(cells[:0], cells[fields[0]:][:len(fields)]...), nil
	}
	for j, c := range l.kept[1] {
		cells[j] = cells[c]
	}
	return cells[:len(l.kept[1])], nil
}

// stopsAtDiagonal reports whether row i, of the given length, belongs to a chart
// that is typed only below the diagonal, or lacks only the last of a blank diagonal.
func (l *layout) stopsAtDiagonal(length, i int) bool {
	if !l.headed || l.rowLabels == nil || l.bottom-l.top < 3 {
		return false
	}
	first := l.leading(nil, l.Rows[l.top], l.left+2)
	return len(first) <= l.left+1 && length == len(first)+i ||
		cellAt(first, l.left) == "" && i == l.bottom-l.top-1 && length == l.left+i
}

func (l *layout) extent() string {
	if l.headed {
		return fmt.Sprintf("the header, which ends at %s", l.at(l.headLine, l.right-1))
	}
	return fmt.Sprintf("the %s of the other rows", format.Count(l.right, "field"))
}

func (l *layout) place(i, j int) string { return l.Place(l.kept[0][i], l.kept[1][j]) }

func (l *layout) hintAt(i, j int) (string, []ask.Reading) {
	without := func(name string) ask.Reading {
		return ask.By("leave out "+format.Quote(name), label.DropFlags(name)...)
	}
	switch {
	case j == 0 && l.headed && label.HasRepeats(l.rowLabels):
		return ", or if each line is about one pair, head its columns row, column and payoff, or name them with --columns", []ask.Reading{ask.ByColumns}
	case j == 0 && l.rowLabels != nil && l.headed && l.left > 0 && l.head[l.left-1] != "" && tallyOf(l.column(l.top, l.bottom, l.left)).words == l.bottom-l.top:
		first, second := without(l.head[l.left-1]), without(l.columnLabels[0])
		return fmt.Sprintf(", or give %s if this column names the rows, and %s if the first does", ask.Command(first.Flags), ask.Command(second.Flags)), []ask.Reading{first, second}
	case l.headed && tallyOf(l.column(l.top, l.bottom, l.kept[1][j])).numbers == 0 && tallyOf(l.Cells(nil, l.kept[0][i])).numbers > 0:
		column := without(l.columnLabels[j])
		return ", or leave the column out with " + ask.Command(column.Flags), []ask.Reading{column}
	case l.Labels == "" && (i == 0 && !l.headed || j == 0 && l.rowLabels == nil):
		return ", or if it is a label say so with --labels rows, columns or both", nil
	}
	return "", nil
}
