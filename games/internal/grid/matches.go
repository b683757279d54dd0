package grid

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/chart"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/number"
)

// findMatches settles whether cells such as 2-1, which have been read as records, are the scores of single matches.
// In a chart of records opposite cells are the same games, or at least tell much the same of many.
func (r *reading) findMatches() error {
	const mostGoals = 15
	if r.style != records || r.DrawsAt != 0 {
		return nil
	}
	c := chart.Chart{Column: label.Counterparts(r.rowLabels, r.columnLabels), Values: r.values}
	if c.Column == nil && (r.League || math.IsNaN(r.values[0])) {
		c.Column = label.InOrder(r.rowLabels, r.columnLabels, r.rows, r.columns)
	}
	areScores := c.Column != nil
	for at, cell := range r.filled() {
		if areScores = areScores && isMatchScore(cell) && c.Column[at[0]] != at[1]; !areScores {
			break
		}
	}
	sums := c.Sums()
	mirrored := sums.Pairs > 0 && sums.Agree && sums.Constant == 1
	switch {
	case !areScores && r.Winner != "":
		return errors.New("--codes " + r.Winner + " needs a match log, or a cross table with a score such as 2-1 for each match and none on the diagonal")
	case r.Winner != "" || areScores && r.atHome && !mirrored:
		r.poolMatches(c.Column, mirrored)
	case areScores && sums.Pairs > 0 && !mirrored && (r.Matches != nil && slices.Max(r.Matches) <= mostGoals || !c.IsBalanced()):
		return ask.Which(r.payoffPlace(0, 0), "opposite cells do not mirror each other, so they may be the scores of single matches",
			ask.By("each is a match, which the higher score won", "--codes", "higher"), ask.By("the cells are records of wins and losses", "--codes", "W,L,D"))
	}
	return nil
}

// isMatchScore reports whether a cell is two whole numbers, with no letter to call them wins and losses.
func isMatchScore(cell string) bool {
	_, _, isTwo := number.CutScore(cell)
	_, isWhole := number.ParseRecord(cell)
	return isTwo && isWhole && cell[len(cell)-1] != 'L'
}

// poolMatches gives each pair its record over the matches in both its cells. In a mirrored chart those are one match.
func (r *reading) poolMatches(column []int, mirrored bool) {
	row := make([]int, len(column))
	for a, j := range column {
		row[j] = a
	}
	pooled := make([]number.Record, len(r.values))
	for at, cell := range r.filled() {
		score, _ := number.ParseRecord(cell)
		lead := cmp.Compare(score[0], score[1])
		if r.Winner == "lower" {
			lead = -lead
		}
		places := [...]int{1, 2, 0} // in a record, of a loss, a draw and a win
		if pooled[at[0]*r.columns+at[1]][places[1+lead]]++; !mirrored {
			pooled[row[at[1]]*r.columns+column[at[0]]][places[1-lead]]++
		}
	}
	r.style, r.written, r.Matches = matches, make([]string, len(pooled)), make([]float64, len(pooled))
	for k, record := range pooled {
		r.written[k], r.Matches[k] = record.Share(), float64(record.Games())
		if r.values[k], _ = number.Float(r.written[k]); record.Games() == 0 {
			r.values[k] = math.NaN()
		}
	}
}
