package logtable

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/internal/label"
)

// takeColumns finds the columns that the caller named, under the first row that has their headings or else the widest.
func (r *reader) takeColumns() error {
	var columns []int
	var widest []string
	top := 0
	for row, named := 0, false; row < min(len(r.Rows), mostTitleRows) && !named; row++ {
		r.header = r.Cells(nil, row)
		if named = !slices.ContainsFunc(r.Columns, func(name string) bool { return isWhole(name) || r.columnNamed(name) < 0 }); named || len(r.header) > len(widest) {
			widest, top = r.header, row
		}
	}
	if r.header = widest; widest == nil {
		return errors.New("the log has no matches")
	}
	for _, name := range r.Columns {
		c := r.columnNamed(name)
		if c < 0 {
			return fmt.Errorf("--columns: there is no column %s; give headings or numbers from 1 to %d (the first is %s)", format.Quote(name), len(widest), format.Quote(widest[0]))
		} else if slices.Contains(columns, c) {
			return errors.New("--columns names one column twice")
		}
		columns = append(columns, c)
	}
	r.setHeader(widest, top+1)
	r.names = pair{columns: [2]int(columns)}
	for _, p := range r.pairs() {
		if p.columns == r.names.columns {
			r.names = p
		} else if p.columns == [2]int{columns[1], columns[0]} {
			r.names.marking = marking{p.marking[1], p.marking[0]}
		}
	}
	if headed, err := r.isHeaded(columns); err != nil {
		return err
	} else if r.headless = !headed; r.headless {
		r.names.marking = marking{}
		r.setHeader(make([]string, len(widest)), 0)
	}
	return r.takeResults(columns[2:])
}

// isHeaded reports whether the row that is taken for the header is one, and not a match.
func (r *reader) isHeaded(columns []int) (bool, error) {
	left, right := r.header[columns[0]], r.header[columns[1]]
	switch {
	case slices.ContainsFunc(r.Columns, func(name string) bool { return !isWhole(name) }):
		return true, nil
	case r.Labels != "":
		return r.Labels == grid.ColumnLabels || r.Labels == grid.BothLabels, nil
	case r.recurs(columns[:2]) || len(r.sample) == 0:
		return false, nil
	case slices.ContainsFunc(columns, func(c int) bool { return isNumeric(r.header[c]) != r.mostly(c, grid.Numeric) }):
		return true, nil
	case len(columns) > 2:
		cell := r.header[columns[2]]
		_, understood := r.vocabulary(columns[2], false)(cell)
		return !understood && !isNumeric(cell) && cell != left && cell != right, nil
	case isNumeric(left) || r.names.marking != marking{}:
		return !isNumeric(left), nil
	}
	return false, ask.Which(r.Place(r.first-1, columns[0]), fmt.Sprintf("%s and %s are on no other line", format.Quote(left), format.Quote(right)),
		ask.By("the line is a header", "--labels", "columns"), ask.By("the line is a match", "--labels", "none"))
}

// takeResults reads the result from the columns that the caller named. The header may show that they are totals or rates.
func (r *reader) takeResults(columns []int) error {
	suggested := r.suggested()
	for _, n := range [...]int{len(columns), 2} { // a column of wins brings that of the losses
		for _, res := range suggested {
			if len(columns) > 0 && len(res.columns) == n && slices.Equal(res.columns[:len(columns)], columns) &&
				(len(columns) == 1 || r.Wins || res.flags == nil) && r.bearsOut(res) && (n == 1 || r.results == nil) {
				r.results = append(r.results, res)
			}
		}
	}
	switch {
	case r.results != nil:
	case r.Wins && len(columns) != 2 || r.Codes != nil && len(columns) != 1:
		return errors.New("--wins goes with --columns LEFT,RIGHT,LEFT_WINS,RIGHT_WINS, and --codes with --columns LEFT,RIGHT,RESULT")
	case len(columns) == 0:
		r.results = []*result{r.leftWins()}
	case len(columns) == 1:
		r.results = r.verdicts(columns[0], false, false)
	case r.Wins:
		r.results = []*result{r.totals([2]int(columns), false)}
	case slices.Contains(r.sided(placeTopics), [2]int(columns)):
		r.results = []*result{r.scores([2]int(columns), "lower")}
	case r.better == "" && r.countsAgainst(columns[0]) && r.countsAgainst(columns[1]):
		return ask.Which(r.Place(r.first-1, columns[0]), fmt.Sprintf("%s could be a figure in which lower is better", r.quote(columns[0])),
			ask.By("the lower wins", "--codes", "lower"), ask.By("the higher wins", "--codes", "higher"))
	default:
		r.results = []*result{r.scores([2]int(columns), "higher")}
	}
	return nil
}

// countsAgainst reports whether a heading suggests a time or a count of faults, and no score.
func (r *reader) countsAgainst(c int) bool {
	return r.headings[c].Has(faultWords) && !r.headings[c].Has(scoreTopics+" full")
}

// columnNamed returns the column that has a heading, or a number from 1, or else −1.
func (r *reader) columnNamed(name string) int {
	if n, err := strconv.Atoi(name); err == nil && n >= 0 && n <= len(r.header) {
		return n - 1
	}
	return label.Match([]string{name}, r.header)[0]
}

// columnsFlag returns the arguments that name some columns.
func (r *reader) columnsFlag(columns []int) []string {
	var names []string
	for _, c := range columns {
		names = append(names, r.flagName(c))
	}
	return []string{"--columns", strings.Join(names, ",")}
}

// flagName returns what a flag can call column c.
func (r *reader) flagName(c int) string {
	if text := r.header[c]; !r.headless && text != "" && r.columnNamed(text) == c && !strings.ContainsAny(text, `,"`) && format.Quote(text) == `"`+text+`"` {
		return text
	}
	return strconv.Itoa(c + 1)
}
