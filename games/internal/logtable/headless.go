package logtable

import (
	"slices"
	"strings"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/heading"
)

// findHeadless looks for two columns of names with no header, and beside them nothing, who won, or the scores.
func (r *reader) findHeadless() error {
	const widest = 8
	if len(r.Rows) == 0 {
		return ErrNotALog
	}
	first := r.Cells(nil, 0)
	if r.headless = true; len(first) == 3 && isMatch(first) && isMatch(r.Cells(nil, min(1, len(r.Rows)-1))) {
		if r.setHeader(first, 1); !isNumeric(first[2]) && r.mostly(2, grid.Numeric) && !r.recurs([]int{0, 1}) {
			return ask.Which(r.Place(0, 0), "the line looks like a header, but not one that says how the matches went",
				ask.By("the first name won, unless the third column marks a tie", "--columns", "1,2", "--labels", "columns"),
				ask.By("the third column has the result", "--columns", "1,2,3", "--labels", "columns"),
				ask.By("the line is a match", "--columns", "1,2,3", "--labels", "none"))
		}
		return r.tryHeader([]string{"left", "right", "result"}, 0)
	} else if len(first) > widest || len(first) == 0 {
		return ErrNotALog
	}
	r.setHeader(make([]string, len(first)), 0)
	var names, numbers, scores []int
	for c, cell := range first {
		switch kind := grid.KindOf(cell); {
		case !r.mostly(c, kind):
			return ErrNotALog
		case kind == grid.Word:
			names = append(names, c)
		case kind == grid.Numeric:
			numbers = append(numbers, c)
		case scoresOf(cell) != nil:
			scores = append(scores, c)
		}
	}
	if len(names) != 2 || !r.shareNames(names[0], names[1], false) {
		return ErrNotALog
	}
	const doubt = "the lines look like matches, but no header says how they went"
	flag := func(columns ...int) []string { return r.columnsFlag(slices.Concat(names, columns)) }
	switch {
	case len(first) == 2:
		return ask.Which("", doubt, ask.By("the first name won", flag()...), ask.By("the second name won", "--columns", "2,1"))
	case len(scores) == 1:
		return ask.Which("", doubt, ask.By("the higher score won", flag(scores[0])...))
	case len(numbers) == 2 && numbers[0] > names[0] || len(numbers) == 3 && numbers[0] < names[0] && numbers[1] > names[0]: // after the number of the line
		both := flag(numbers[len(numbers)-2:]...)
		return ask.Which("", doubt, ask.By("the higher score won", both...), ask.By("the numbers count wins", append(both, "--wins")...))
	}
	return ErrNotALog
}

func isMatch(cells []string) bool {
	return len(cells) > 1 && grid.KindOf(cells[0]) == grid.Word && grid.KindOf(cells[1]) == grid.Word &&
		(len(cells) == 2 || len(cells) == 3 && (slices.Contains(cells[:2], cells[2]) ||
			isTie(heading.Parse(cells[2])) || scoresOf(cells[2]) != nil || heading.Is(strings.ToLower(cells[2]), "left right win loss w l w1 w2 1 0 0.5")))
}
