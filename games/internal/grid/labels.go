package grid

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/number"
)

// Corner is a corner cell which says that both sides hold labels, whatever they look like.
const Corner = `row\column`

// HasLabelledCorner reports whether the first cells show a matrix, whatever its
// labels say: the Corner, or a blank above a name.
func (g *Grid) HasLabelledCorner() bool {
	first := g.column(0, min(2, len(g.Rows)), 0)
	return len(first) == 2 && (first[0] == Corner || first[0] == "" && KindOf(first[1]) == Word)
}

// WithNumberedHeader returns the grid with its last comment for the first row, if that is a header whose first heading is #.
func (g *Grid) WithNumberedHeader() *Grid {
	n := len(g.Comments)
	if n == 0 || len(g.Rows) == 0 || strings.IndexAny(g.Comments[n-1].Text, ",;\t") != 0 {
		return g
	}
	headed := *g
	headed.Rows, headed.Comments = slices.Concat(g.Comments[n-1:], g.Rows), nil
	return &headed
}

// takeCommentAsHead puts the comment above a table that has no header in the
// header's place, if it has a word for each column.
func (l *layout) takeCommentAsHead() {
	if len(l.Comments) == 0 || l.top > 0 || l.left > 0 || l.Labels == NoLabels || l.Labels == RowLabels {
		return
	}
	comment := l.Comments[len(l.Comments)-1]
	cells := l.leading(nil, comment, math.MaxInt)
	words, side := tallyOf(cells), append([]string{l.head[0]}, l.side...)
	fits := words.last+1 == l.right || words.last+2 == l.right && tallyOf(side).isLabels()
	if fits && words.numbers == 0 && words.words > 0 && l.right > 1 && l.head[0] != "" && tallyOf(l.head[1:]).texts() == 0 {
		l.head, l.headLine, l.side = cells, comment.Line, side
		l.top-- // to −1: the header is in no row
		l.Notef("took the comment in line %d for the header", comment.Line)
	}
}

// takeLabels decides which sides hold labels, and takes them off the layout.
func (l *layout) takeLabels() (err error) {
	if l.hasLabelsOnRight() {
		l.headed, l.top, l.rowLabels = true, l.top+1, l.belowHead(l.right-1)
		l.Notef("took the last column for the row labels")
		return l.listStrategies(l.right - 1)
	}
	labels := l.Labels
	if l.lacksCorner() {
		if labels == "" && !l.Named && !isCount(l.side) && tallyOf(l.side).texts() == 0 {
			return l.ask("the first line is one cell short", ask.By("it is a header, and the first column names the rows", "--labels", "both"),
				ask.By("it is a title, and every number is a payoff", "--labels", "none"))
		}
		if labels == "" && !l.Headed && l.Delimiter == ',' && l.couldHoldThousands() {
			return l.ask("the rows have a cell more than the header; if commas mark thousands, remove them or put the numbers in quotes",
				ask.By("the header leaves out the corner, as R writes it", "--labels", "both"))
		}
		l.head, labels = slices.Insert(l.head, l.left, ""), BothLabels
	}
	corner := cellAt(l.head, l.left)
	below, inner := l.top+1, l.left+1
	l.isPlain = sync.OnceValue(func() bool { return corner == Corner || corner == "" && l.isFull(below, inner) })
	if corner == Corner && l.Labels == "" {
		l.Labels, labels = BothLabels, BothLabels
	}
	if labels == "" {
		if labels, err = l.inferLabels(corner, cellsFrom(l.head, l.left+1)); err != nil {
			return err
		}
	}

	if l.headed = labels == ColumnLabels || labels == BothLabels; l.headed {
		l.top, l.right = l.top+1, tallyOf(l.head).last+1
	} else {
		l.side = slices.Insert(l.side, 0, corner)
	}
	if labels == RowLabels || labels == BothLabels {
		l.rowLabels, l.left = l.side, l.left+1
	}
	if err := l.listStrategies(l.right); err != nil {
		return err
	}
	if numbers := tallyOf(l.rowLabels).numbers + tallyOf(l.columnLabels).numbers; l.Labels == "" && numbers > 0 {
		l.Notef("took %s at the table's edge for labels; --labels says otherwise", format.Count(numbers, "number"))
	}
	return nil
}

// listStrategies fills in kept and the labels, from the columns before end. Given --labels, a missing label is a number.
func (l *layout) listStrategies(end int) error {
	const mostSpacers = 100
	for c := l.left; c < end; c++ {
		switch name := cellAt(l.head, c); {
		case !l.headed && name == "" && l.Blank == "" && l.bottom-l.top > 1 && 2*c == l.left+end-1 && tallyOf(l.column(l.top, l.bottom, c)).filled() == 0:
			return fmt.Errorf("%s: the middle column is empty; delete it or, if it parts two tables, put one below the other with an empty line between", l.at(l.headLine, c))
		case !l.headed:
		case name == "" && c-l.left-len(l.kept[1]) < mostSpacers && tallyOf(l.column(l.top, l.bottom, c)).filled() == 0:
			continue
		case name != "" || l.Labels != "":
			l.columnLabels = append(l.columnLabels, cmp.Or(name, strconv.Itoa(len(l.columnLabels)+1)))
		default:
			return fmt.Errorf("%s: the column has no label; give it one, or delete the column", l.at(l.headLine, c))
		}
		l.kept[1] = append(l.kept[1], c)
	}
	for i := range l.bottom - l.top {
		if l.kept[0] = append(l.kept[0], l.top+i); l.rowLabels == nil || l.rowLabels[i] != "" {
			continue
		}
		if l.rowLabels[i] = strconv.Itoa(i + 1); l.Labels == "" {
			for above := range i { // a fault there is likely the cause
				if _, err := l.cells(nil, above); err != nil {
					return err
				}
			}
			return fmt.Errorf("%s: the row has no label; give it one, or delete the row", l.Place(l.top+i, l.left-1))
		}
	}
	return nil
}

// isFull reports whether every cell from a row and a column on is a plain number.
func (l *layout) isFull(top, left int) bool {
	var cells []string
	isOther := func(cell string) bool { _, plain := number.Float(cell); return !plain }
	for r := top; r < l.bottom; r++ {
		if cells = l.Cells(cells, r); len(cells) < l.right || left >= l.right || slices.ContainsFunc(cells[left:l.right], isOther) {
			return false
		}
	}
	return top < l.bottom
}

// hasLabelsOnRight reports whether, under a header, the last column is all words and the first has none.
func (l *layout) hasLabelsOnRight() bool {
	if l.Labels != "" || len(l.side) < 2 || l.right-l.left < 2 || tallyOf(l.side).texts() > 0 || !tallyOf(l.head).isLabels() || cellAt(l.head, l.left) == "" {
		return false
	}
	last := tallyOf(l.belowHead(l.right - 1))
	return last.words == len(l.side) && last.repeats == 0 && !l.dropper.Drops(cellAt(l.head, l.right-1))
}

// lacksCorner reports whether head names only the columns of payoffs and leaves
// no room above the row labels, as R and pandas print a table.
func (l *layout) lacksCorner() bool {
	head := tallyOf(l.head)
	if l.Source == Sheet || len(l.side) == 0 || head.last < 0 || head.first != l.left || l.Labels != "" && l.Labels != BothLabels {
		return false
	}
	names := l.head[l.left : head.last+1]
	if commonWidth(l.sample(l.top+1, l.bottom)) != head.last+2 || label.Counterparts(l.side, names[1:]) != nil {
		return false
	}
	return l.Labels == BothLabels || l.Headed || head.isLabels() || tallyOf(l.side).isLabels() && isSorted(names) ||
		l.Source == Spaced && isCount(names) && isCount(l.side) && names[0] == "0" && l.side[0] == "0"
}

// couldHoldThousands reports whether each of the first rows has two cells such as 1 and 200.
func (l *layout) couldHoldThousands() bool {
	const enough = 40
	split := regexp.MustCompile(`,[^\d,.]*[1-9]\d{0,2},\d{3}\b`)
	return !slices.ContainsFunc(l.Rows[l.top+1:min(l.bottom, l.top+enough)], func(row Row) bool { return !split.MatchString(row.Text) })
}

func (l *layout) ask(doubt string, readings ...ask.Reading) error {
	return ask.Which(l.at(l.headLine, l.left), doubt, readings...)
}

// askLabels offers the readings that some values of --labels give.
func (l *layout) askLabels(doubt string, choices ...Labels) (Labels, error) {
	var readings []ask.Reading
	for _, choice := range choices {
		rows, columns, sides := len(l.side)+1, l.right-l.left, "no labels"
		switch choice {
		case BothLabels:
			rows, columns, sides = rows-1, columns-1, "labels in the first row and the first column"
		case RowLabels:
			columns, sides = columns-1, "labels in the first column only"
		case ColumnLabels:
			rows, sides = rows-1, "labels in the first row only"
		}
		if min(rows, columns) > 0 {
			readings = append(readings, ask.By(fmt.Sprintf("a %d×%d game with %s", rows, columns, sides), "--labels", string(choice)))
		}
	}
	if readings == nil {
		return "", fmt.Errorf("%s: the table has labels but no payoffs", l.at(l.headLine, l.left))
	}
	return "", l.ask(doubt, readings...)
}
