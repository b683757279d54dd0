package chart

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/number"
	"github.com/saddle/saddle/internal/strength"
)

// Options say what a table's cells mean, and how to fill its blanks.
type Options struct {
	Blank   string // the number for blank cells that nothing else fills
	PairSum string // the table is a chart whose opposite cells add up to this
	Wins    bool   // the table is a chart that counts wins

	LeaveBlanks bool // without Blank, such cells get 0 and no note
	League      bool // the table is of agents against each other, so what looks like counts of wins is that
}

// Validate reports an option whose value is not among those allowed.
func (o Options) Validate() error {
	for _, given := range [][2]string{{"the value for blank cells", o.Blank}, {"the sum of opposite cells", o.PairSum}} {
		if _, ok := format.Number(given[1]); given[1] != "" && !ok {
			return fmt.Errorf("%s, %s, is not a number such as 0.5, 50%% or 1/2", given[0], format.Quote(given[1]))
		}
	}
	if o.Wins && o.PairSum != "" {
		return errors.New("counts of wins have no one sum; give --wins or --pair-sum, and not both")
	}
	return nil
}

// A Table is a matrix that has been read, with NaN for each blank. It may be a chart.
type Table struct {
	Options
	format.Matrix
	Read                    *format.Result // takes the notes, the blanks and the counts of games
	RowLabels, ColumnLabels []string
	HasBlanks, Percent      bool
	Total                   float64 // of the two sides, if each cell gives both, as 6-4 does; otherwise 0
	Evens                   []int   // the blanks among Values that stand for half the sum of opposite cells

	Place func(i, j int) string // names a cell
	Spell func() []string       // returns Written, where that is nil
	// Doubt is called if the cells may not be the payoffs, and nothing says so. The evidence is strong if few games would show it.
	Doubt func(doubt string, strong bool, others ...ask.Reading) error
}

// Of returns a copy of a matrix game as a Table.
func Of(read *format.Result, opts Options) *Table {
	a, _ := read.Game.Matrix()
	t := &Table{Options: opts, Read: read, RowLabels: read.Game.Row.Labels, ColumnLabels: read.Game.Column.Labels, Doubt: func(string, bool, ...ask.Reading) error { return nil }}
	t.Rows, t.Columns = a.Dims()
	t.Place = func(i, j int) string { return fmt.Sprintf("row %d, column %d", i+1, j+1) }
	buffer := make([]float64, t.Columns)
	for i := range t.Rows {
		t.Values = append(t.Values, format.FullRow(buffer, a, i)...)
	}
	t.Spell = func() []string {
		written := make([]string, len(t.Values))
		for k, v := range t.Values {
			if a.HasExact() {
				written[k] = number.Decimal(a.Exact(k/t.Columns, k%t.Columns))
			} else if format.Usable(v) {
				written[k] = number.Shortest(v)
			} else {
				t.Values[k] = math.NaN()
			}
		}
		return written
	}
	return t
}

// Complete turns counts of wins into shares, fills the cells that follow from
// the rest of a chart, and gives the others Options.Blank.
func (t *Table) Complete() (err error) {
	c := Chart{Column: label.Counterparts(t.RowLabels, t.ColumnLabels), Values: t.Values}
	if c.Column == nil && (t.League || t.Wins || t.PairSum != "" || t.isAbbreviatedChart()) {
		c.Column = label.InOrder(t.RowLabels, t.ColumnLabels, t.Rows, t.Columns)
	}
	wins, zeros := t.Wins, c.placeholders()
	if !wins && t.PairSum == "" && c.Column != nil && t.Total == 0 && t.Read.Matches == nil {
		if wins, err = t.inferWins(c, zeros != nil); err != nil {
			return err
		}
	}
	if t.League && !wins {
		if err := t.checkUnits(c); err != nil {
			return err
		}
	}
	where := "one side of the diagonal"
	if zeros == nil && !wins {
		var sums Sums
		where = "the diagonal"
		if zeros, sums = c.zeroMirrors(); zeros != nil && t.PairSum == "" && !t.League {
			if err := t.Doubt("the zeros on the diagonal could stand for blanks", true, byPairSum(number.Shortest(sums.Constant))); err != nil {
				return err
			}
		}
	}
	if !t.HasBlanks && !wins && t.PairSum == "" {
		return nil
	}
	if t.Written == nil {
		t.Written = t.Spell()
	}
	if c.Written = t.Written; c.Column == nil && (wins || t.PairSum != "") {
		if c, err = t.square(); err != nil {
			return err
		}
	}
	if t.PairSum != "" && zeros != nil {
		t.Read.Notef("%s has only zeros, so took them for blanks", where)
		for _, pair := range zeros {
			c.set(pair[0], pair[1], "")
		}
	}
	var sums Sums
	if t.Wins = wins; wins {
		err = t.shareWins(c)
	} else {
		sums = c.Sums()
		err = t.fillChart(c, sums)
	}
	if err != nil {
		return err
	}
	if wins {
		sums = c.Sums()
	}
	t.estimateUnmet(c, sums)
	return t.fillRest(c, sums)
}

// checkUnits doubts a chart of agents whose cells look like win rates in no one unit, or like a bookmaker's odds.
func (t *Table) checkUnits(c Chart) error {
	var pairs, fractions, percents, odds int
	for a, b := range c.pairs {
		u, v := c.opposites(a, b)
		if a == b || math.IsNaN(u+v) {
			continue
		}
		switch pairs++; {
		case min(u, v) > 0 && math.Abs(u+v-1) < 0.02:
			fractions++
		case min(u, v) > 1 && math.Abs(u+v-100) < 2:
			percents++
		case min(u, v) > 1 && math.Abs(1/u+1/v-1.05) < 0.07:
			odds++
		}
	}
	if fractions > 0 && percents > 0 {
		return t.Doubt("some opposite cells add up to 1 and others to 100; if they are win rates, write them all one way", true)
	} else if odds == pairs && pairs > 2 && !c.Sums().Agree {
		return t.Doubt("the cells look like decimal odds; if so, replace each with 1 over it", true)
	}
	return nil
}

// isAbbreviatedChart reports whether a table whose labels do not match lacks only its diagonal, and the rest proves it a chart.
func (t *Table) isAbbreviatedChart() bool {
	if !t.HasBlanks || t.Blank != "" || t.LeaveBlanks {
		return false
	}
	sums := Chart{Column: label.InOrder(t.RowLabels, t.ColumnLabels, t.Rows, t.Columns), Values: t.Values}.Sums()
	return sums.Proven() && sums.Pairs > 2 && 2*sums.Pairs == t.Rows*(t.Rows-1) && sums.Mirrors == 0 && sums.lead > 0
}

// inferWins reports whether a chart of agents counts wins. It doubts any other that could, and one that is half zeros.
func (t *Table) inferWins(c Chart, halfZeros bool) (bool, error) {
	var others []ask.Reading
	doubt, counts := "the cells could count wins, with more games in some pairs than in others", !t.Percent && strength.CountsWins(c.Values, c.Column)
	if halfZeros {
		doubt, others = "the zeros on one side of the diagonal could stand for blanks", append(others, byPairSum(likelySum(t.Values, Sums{})))
	}
	if counts {
		others = append(others, byWins)
	}
	switch {
	case others == nil || counts && t.League && !halfZeros:
		return counts, nil
	case counts && t.League:
		return false, ask.Which(t.Place(0, 0), doubt, others...)
	}
	return false, t.Doubt(doubt, halfZeros, others...)
}

var byWins = ask.By("the cells count wins, and each payoff is the row's share of its pair's", "--wins")

func byPairSum(total string) ask.Reading {
	return ask.By("a matchup chart whose opposite cells add up to "+total+", or to the sum that you give", "--pair-sum", total)
}

// square gives every strategy of either side a row and a column, and returns that chart.
func (t *Table) square() (c Chart, err error) {
	names, places := label.Union(t.RowLabels, t.ColumnLabels)
	n, columns := len(names), t.Columns
	if n == len(t.RowLabels)+len(t.ColumnLabels) && t.Rows*t.Columns > 1 || t.RowLabels == nil || t.ColumnLabels == nil {
		return c, fmt.Errorf("--wins and --pair-sum need the same strategies in the rows and the columns, but the table is %d×%d and no label is on both sides", t.Rows, t.Columns)
	} else if err := format.CheckDense(n, n); err != nil {
		return c, err
	}
	c = Chart{Column: label.Counterparts(names, names), Values: slices.Repeat([]float64{math.NaN()}, n*n), Written: make([]string, n*n)}
	var matches []float64
	if t.Read.Matches != nil {
		matches = make([]float64, n*n)
	}
	for k, v := range t.Values {
		to := k/columns*n + places[k%columns]
		if c.Values[to], c.Written[to] = v, t.Written[k]; t.Read.Matches != nil {
			matches[to] = t.Read.Matches[k]
		}
	}
	for e, k := range t.Evens {
		t.Evens[e] = k/columns*n + places[k%columns]
	}
	t.Read.Matches, t.Place = matches, func(int, int) string { return "a pair of the chart" }
	t.Rows, t.Columns, t.RowLabels, t.ColumnLabels, t.Values, t.Written = n, n, names, slices.Clone(names), c.Values, c.Written
	return c, nil
}

func (t *Table) shareWins(c Chart) error {
	if k := slices.IndexFunc(t.Values, func(v float64) bool { return v < 0 }); k >= 0 || t.Percent || t.Total != 0 {
		return fmt.Errorf("%s: --wins needs counts, but the table has rates, records or negative numbers", t.Place(max(k, 0)/t.Columns, max(k, 0)%t.Columns))
	}
	t.Read.Matches = c.shareWins()
	t.Read.Notef("the cells count wins, so each payoff is the row's share of the pair's wins")
	return nil
}
