package logtable

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/heading"
)

// A result is one way to read how the matches of a row went.
type result struct {
	columns            []int
	flags              []string // what chooses it, beside --columns
	meaning            string
	payoffs, uncounted bool // as in matchlog.Log
	summed             bool // a row sums up several matches
	read               func(cells []string) outcome
}

// An outcome is the left side's total in the matches of a row.
type outcome struct {
	total, matches float64
	ties           float64 // among the matches, where those are a total
	slack          float64 // by how much another column may differ in their ratio, for ties or rounding
	fault          *cellError
}

// A cellError is a cell that cannot be understood, or has several readings.
type cellError struct {
	column   int
	expected string
	readings []ask.Reading
}

func failure(c int, expected string) outcome {
	return outcome{fault: &cellError{column: c, expected: expected}}
}

// lead is positive where the left side did better, and negative where the right did.
func (o outcome) lead(res *result) float64 {
	if res.payoffs {
		return o.total
	}
	return 2*o.total - o.matches
}

// agree reports whether two results tell the same of a row. Beside who won, a payoff shows only by its sign.
func agree(first, second *result, a, b outcome) bool {
	switch {
	case b.fault != nil || a.matches == 0 || b.matches == 0:
		return true
	case second.payoffs && !first.payoffs && second.flags == nil:
		return a.lead(first)*b.total >= 0
	}
	return math.Abs(a.total/a.matches-b.total/b.matches) <= a.slack+b.slack+1e-9
}

func (r *reader) askWhichResult(row int) error {
	var readings []ask.Reading
	for _, res := range r.results {
		readings = append(readings, r.reading(res, slices.ContainsFunc(r.results, func(other *result) bool {
			return !slices.Equal(other.columns, res.columns) || other.summed != res.summed
		})))
	}
	return ask.Which(r.Place(row, slices.Concat(r.results[0].columns, r.names.columns[:])[0]), "the result of this line can be read in ways that disagree", readings...)
}

// reading describes a result, with the flags that choose it.
func (r *reader) reading(res *result, withColumns bool) ask.Reading {
	if !withColumns {
		return ask.By(res.meaning, res.flags...)
	}
	return ask.By(r.sides()+", "+res.meaning, append(r.columnsFlag(slices.Concat(r.names.columns[:], res.columns)), res.flags...)...)
}

// findResults keeps those that the header suggests and the cells bear out.
func (r *reader) findResults() error {
	suggested := r.suggested()
	if r.names.marking == byOutcome && !r.Wins && r.Codes == nil {
		isOther := func(res *result) bool { return len(res.columns) < 2 || r.topics[res.columns[0]] != "wins" } // the winner's own numbers say nothing more
		suggested = append([]*result{r.leftWins()}, slices.DeleteFunc(suggested, isOther)...)
	}
	r.results = slices.DeleteFunc(slices.Clone(suggested), func(res *result) bool { return !r.bearsOut(res) })
	lower := slices.DeleteFunc(r.sided(placeTopics+" "+faultWords), func(p [2]int) bool { return min(p[0], p[1]) < 0 })
	switch lone := r.column(scoreTopics + " " + placeTopics); {
	case len(r.results) > 0:
		return nil
	case r.mostly(r.names.columns[0], grid.Numeric):
		return ErrNotALog
	case len(suggested) > 0:
		r.results = suggested[:1] // which names the first cell that is wrong
		return nil
	case r.names.marking == marking{} || len(r.header) <= 3 && r.mostly(len(r.header)-1, grid.Numeric) && !r.repeatsPairs():
		return ErrNotALog
	case len(lower) > 0 && !r.Wins:
		res := r.scores(lower[0], "lower")
		res.flags = []string{"--codes", "lower"}
		return ask.Which(r.Place(max(r.first-1, 0), lower[0][0]), "the header shows a match log, but no winner or scores", r.reading(res, true), ask.ByColumns)
	case lone >= 0 && !r.Wins:
		return fmt.Errorf("%s: the header shows a match log of %s, but %s is one side's alone; add the other side's under a heading such as %s or, if it stands for the result, give %s --codes WIN,LOSS,TIE",
			r.Place(max(r.first-1, 0), lone), r.sides(), r.quote(lone), format.Quote("opponent "+r.header[lone]), strings.Join(r.columnsFlag(append(r.names.columns[:], lone)), " "))
	case r.Wins:
		return fmt.Errorf("--wins %w: the header shows a match log of %s, and no counts of wins; leave it out, or name them with --columns", format.ErrDoesNotApply, r.sides())
	}
	return ask.Advise(fmt.Errorf("the header shows a match log of %s, but not its results; name the columns with --columns LEFT,RIGHT,RESULT", r.sides()), ask.ByColumns)
}

// repeatsPairs reports whether many lines repeat a pair, which records of payoffs never do.
func (r *reader) repeatsPairs() bool {
	return 4*r.distinct(func(cells []string) string { return cells[r.names.columns[0]] + "\n" + cells[r.names.columns[1]] }) <= 3*len(r.sample)
}

func (r *reader) isResult(c int) bool {
	return slices.ContainsFunc(r.results, func(res *result) bool { return slices.Contains(res.columns, c) })
}

func (r *reader) bearsOut(res *result) bool {
	return r.most(func(cells []string) bool {
		fault := res.read(cells).fault
		return fault == nil || fault.readings != nil
	})
}

// suggested returns the results that the headings suggest: who won, the tallies, and last the payoffs.
func (r *reader) suggested() []*result {
	var verdicts, payoffs []*result
	tallies := r.tallies()
	borne := slices.DeleteFunc(slices.Clone(tallies), func(res *result) bool { return !r.bearsOut(res) })
	for _, p := range r.sided(winnerTopics + " " + outcomeTopics + " " + choiceTopics + " " + loserTopic + " score scoreline ft " + payoffTopics + " " + marginTopics) {
		for side, c := range p {
			isPart := func(tally *result) bool { // but a "win" of 1 or 0 beside larger numbers may stand alone
				return slices.Contains(tally.columns, c) && !r.speaksOf(c, payoffTopics) && !(heading.Is(r.topics[c], "win won") && r.isFlag(c) && !r.isFlag(tally.columns[1]))
			}
			if c < 0 || r.Wins || slices.ContainsFunc(borne, isPart) {
				continue
			}
			isTier := r.topics[c] == "score" && len(borne) > 0 && borne[0].summed && r.having(c, func(v float64) bool { return v < 0 || v > 1 }) > 0
			for _, res := range r.verdicts(c, side == 1, isTier) {
				if !res.payoffs {
					verdicts = append(verdicts, res)
				} else if side == 0 {
					payoffs = append(payoffs, res)
				}
			}
		}
	}
	if len(borne) > 0 || slices.ContainsFunc(verdicts, r.bearsOut) { // a margin that is never negative does not say who won
		payoffs = slices.DeleteFunc(payoffs, func(res *result) bool {
			return res.flags == nil && !r.speaksOf(res.columns[0], payoffTopics) && r.having(res.columns[0], func(v float64) bool { return v < 0 }) == 0
		})
	}
	return slices.Concat(verdicts, tallies, payoffs)
}

// speaksOf reports whether the heading of column c, less the mark of a side, is on one of the topics.
func (r *reader) speaksOf(c int, topics string) bool {
	rest, _ := r.headings[c].Cut(r.names.marking[0] + " " + r.names.marking[1])
	return heading.Is(r.topics[c], topics) || heading.Is(topicOf(rest), topics)
}

// isPayoffList reports whether the rows are better read as (row, column,
// payoff) records: three columns that give each cell of a table once.
// Gains and losses of "Player 1" that give each pair of one field only once are a log.
func (r *reader) isPayoffList() bool {
	res, marked := r.results[0], !r.headless && r.names.marking != marking{}
	if r.topics[len(r.topics)-1] == "score" { // 0, 1 and 2 may be codes or payoffs
		res = r.results[len(r.results)-1]
	}
	if len(r.header) != 3 || r.names.columns != [2]int{0, 1} || !r.mostly(2, grid.Numeric) || !res.payoffs && !res.uncounted && !r.headless || r.Codes != nil {
		return false
	}
	rows, columns, given := map[string]bool{}, map[string]bool{}, map[[2]string]bool{}
	var cells []string
	var loses, returns, overlap bool // some payoff is negative, some pair stands in both orders, some name on both sides
	for row := r.first; row < len(r.Rows); row++ {
		if cells = r.cells(cells, row); given[[2]string(cells)] {
			return res.payoffs && !marked
		}
		rows[cells[0]], columns[cells[1]], given[[2]string(cells)] = true, true, true
		loses = loses || strings.HasPrefix(cells[2], "-")
		returns = returns || given[[2]string{cells[1], cells[0]}]
		overlap = overlap || columns[cells[0]] || rows[cells[1]]
	}
	if res.payoffs {
		return !(marked && loses && overlap && !returns)
	}
	return r.headless || len(given) == len(rows)*len(columns)
}
