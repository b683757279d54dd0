package grid

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/internal/label"
)

// inferLabels goes by the syntax, and then by the corner, the cells to its right and those below it.
func (l *layout) inferLabels(corner string, top []string) (Labels, error) {
	across, down, kind := tallyOf(top), tallyOf(l.side), KindOf(corner)
	same := len(top) > 1 && label.Counterparts(l.side, top) != nil
	headed, named := l.Headed || l.top < 0 || across.isLabels(), l.Named || down.isLabels()
	const enough = 4 // words, to outweigh a number in the corner
	if kind == Numeric && !l.Headed && l.top >= 0 || kind == Dash && !headed {
		headed, named = headed && across.words >= enough, l.Named || named && down.words >= enough
		if !headed && !named {
			return l.checkBare()
		}
	}
	switch {
	case headed && (named || kind <= Dash), kind == Word && strings.Contains(corner, `\`), same && across.words > 0:
		return BothLabels, nil
	case kind == Blank && (named || l.isPlain() && l.Blank == "" && (same || areNames(top) && areNames(l.side)) || same && len(top) > 2 && isCount(top) || isSorted(top) && isSorted(cellsFrom(l.side, 0)) && KindOf(l.cellOff(1, 1)) > Dash):
		return BothLabels, nil
	case kind == Blank:
		return l.askLabels("the corner is blank, so the first row and column could be labels, or payoffs with one missing", BothLabels, NoLabels)
	case kind == Word && across.words > 0 && down.words > 0 && across.repeats+down.repeats == 0:
		return l.askLabels("an edge has words among numbers; unless they are typos, all are labels", BothLabels)
	case headed && kind != Numeric && (same || l.couldBeLabels(0, l.side, corner, top)):
		return l.askLabels(fmt.Sprintf("the numbers below %s could be labels or payoffs", format.Quote(corner)), BothLabels, ColumnLabels)
	case headed:
		return ColumnLabels, nil
	case !named && (down.texts()-down.missing <= down.numbers || down.repeats > 0):
		if across.texts()+down.missing+down.repeats > 0 || isNotANumber(corner) {
			return NoLabels, nil // and the cell is refused as a payoff
		}
		return l.askLabels(format.Quote(corner)+" is not a number; unless it is a typo, it is a label among numbers", BothLabels, RowLabels, ColumnLabels)
	case kind != Numeric && l.couldBeLabels(1, top, corner, l.side):
		return l.askLabels(fmt.Sprintf("the numbers beside %s could be labels or payoffs", format.Quote(corner)), BothLabels, RowLabels)
	}
	return RowLabels, nil
}

// areNames reports whether numbers in any order could name strategies: none is negative, fractional or repeated.
func areNames(cells []string) bool {
	isPayoff := func(cell string) bool { return KindOf(cell) == Numeric && strings.ContainsAny(cell, "-./") }
	return isSorted(cells) || !slices.ContainsFunc(cells, isPayoff) && !label.HasRepeats(cells)
}

// cellOff returns the cell so many rows below the corner and so many to its right.
func (l *layout) cellOff(down, right int) string {
	if l.top+down >= l.bottom {
		return ""
	}
	return cellAt(l.leading(nil, l.Rows[l.top+down], l.left+right+1), l.left+right)
}

// couldBeLabels reports whether the numbers along the left edge (0) or the top (1) could be labels, where the other edge has words.
// They could if they are in order, if the corner suggests it or is unlike those words, if they stand out from the inner cells,
// or if they are different counts that would leave a square.
func (l *layout) couldBeLabels(axis int, edge []string, corner string, words []string) bool {
	const enough = 40
	if steps(edge) == nil || label.HasRepeats(edge) || len(words) == 0 {
		return false
	}
	var inner []string
	for _, row := range l.Rows[l.top+1 : min(l.bottom, l.top+enough)] {
		inner = append(inner, cellsFrom(l.leading(nil, row, l.left+enough), l.left+1)...)
	}
	numbers, rest, h := numbersIn(edge), numbersIn(inner), heading.Parse(corner)
	isDiagonal := len(edge) == 3 && len(words) == 2 && edge[0] == l.cellOff(2-axis, 1+axis) // a chart of three begins with it
	switch {
	case isOrdered(numbers, len(words)) && !isDiagonal, len(h) > 0 && len(h.Without(edgeWords)) == 0:
		return true
	case slices.Min(numbers) < 0:
		return false
	case standsOut(numbers, rest, 0) || Differs(numbers, rest, isNatural):
		return true
	case haveOneShape(words):
		return shapeOf(corner) != shapeOf(words[0])
	}
	return len(edge) > 2 && len(edge) == len(words) && share(numbers, isNatural) == 1
}

// isOrdered reports whether different numbers are in an order that payoffs seldom fall into, beside so many others.
func isOrdered(x []float64, others int) bool {
	step, sorted := x[1]-x[0], slices.IsSorted(x) || slices.IsSortedFunc(x, func(a, b float64) int { return cmp.Compare(b, a) })
	switch len(x) {
	case 2: // any two are in order, so they must look like 1 and 2, 10 and 20, or years
		isRound := math.Mod(x[0], 5) == 0 && math.Mod(step, 5) == 0
		return others > 1 && x[0] >= 0 && step > 0 && (x[0] <= 1 && step == 1 || isRound || x[0] > 100*step)
	case 3:
		return sorted && (math.Abs(x[2]-x[1]-step) < 1e-9*math.Abs(step) || x[0] >= 0 && step > 0 || x[2] >= 5 && step < 0)
	}
	return sorted
}
