package chart

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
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
		plain, _ := number.Alone(given[1])
		if v, ok := number.Float(plain); given[1] != "" && !(ok && format.Usable(v)) {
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
	if c.Column == nil && (t.League || t.Wins || t.PairSum != "") {
		c.Column = label.InOrder(t.RowLabels, t.ColumnLabels, t.Rows, t.Columns)
	}
	wins, zeros := t.Wins, c.placeholders()
	if !wins && t.PairSum == "" && c.Column != nil && t.Total == 0 && t.Read.Matches == nil {
		if wins, err = t.inferWins(c, zeros != nil); err != nil {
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

// fillChart fills blanks from the sum of opposite cells. A sum that is only
// likely gives way to Options.Blank, unless that has other cells to fill.
func (t *Table) fillChart(c Chart, sums Sums) error {
	total := number.Shortest(sums.Constant)
	switch unmet := t.Rows*(t.Rows-1)/2 - sums.Pairs - sums.Lone; {
	case t.PairSum != "":
		total, _ = number.Alone(t.PairSum)
		if err := t.checkPercent("--pair-sum", t.PairSum, 2); err != nil {
			return err
		} else if v, _ := number.Float(total); sums.Contradict(v) {
			return fmt.Errorf("--pair-sum is %s, but opposite cells add up to %s", t.PairSum, t.describeSum(c, sums.Most))
		}
	case t.Total != 0 && c.Column != nil:
		total = number.Shortest(t.Total)
	case !sums.Proven() && !((sums.Usual() || sums.Agree && t.League) && (t.Blank == "" || unmet > 0)):
		return nil
	}
	sum := number.Rat(total)
	if half := new(big.Rat).Mul(sum, big.NewRat(1, 2)); t.Evens != nil {
		v, _ := half.Float64()
		for _, k := range t.Evens {
			t.Values[k], t.Written[k] = v, number.Decimal(half)
		}
		t.Read.Notef("opposite cells add up to %s, so an even pair has %s", number.Decimal(sum), number.Decimal(half))
	}
	mirrors, opposites := c.fill(sum)
	if total = number.Decimal(sum); mirrors > 0 {
		t.Read.Filled = append(t.Read.Filled, format.Count(mirrors, "blank")+" on the diagonal")
		t.Read.Notef("opposite cells add up to %s, so filled %s with %s", total, t.Read.Filled[len(t.Read.Filled)-1], number.Decimal(sum.Mul(sum, number.Rat("0.5"))))
	}
	if opposites > 0 {
		t.Read.Filled = append(t.Read.Filled, format.Count(opposites, "blank")+" from the opposite cells")
		t.Read.Notef("opposite cells add up to %s, so filled %s", total, t.Read.Filled[len(t.Read.Filled)-1])
	}
	if t.Read.Matches != nil {
		c.mirrorCounts(t.Read.Matches)
	}
	return nil
}

// checkPercent refuses a flag's value that is beyond a limit for want of the % sign that the cells have.
func (t *Table) checkPercent(flag, value string, limit float64) error {
	plain, traits := number.Alone(value)
	if v, _ := number.Float(plain); t.Percent && traits&number.Percent == 0 && math.Abs(v) > limit {
		return fmt.Errorf("the table holds percentages, and 55%% is read as 0.55; write %s %s%%", flag, value)
	}
	return nil
}

// fillRest gives Options.Blank to the blanks that are left.
func (t *Table) fillRest(c Chart, sums Sums) error {
	plain, _ := number.Alone(cmp.Or(t.Blank, "0"))
	v, _ := number.Float(plain)
	for k := range t.Values {
		if math.IsNaN(t.Values[k]) {
			t.Read.Blanks = append(t.Read.Blanks, [2]int{k / t.Columns, k % t.Columns})
		}
	}
	if t.Read.Blanks == nil && t.Blank != "" && t.Read.Filled != nil {
		t.Read.Notef("the chart determines every blank, so --blank has none to fill")
	}
	switch once := t.PairSum == "" && t.Read.Filled == nil && (c.Column == nil || sums.Lone > 0) && t.givesPairsOnce(); {
	case t.Read.Blanks == nil:
		return nil
	case t.Blank == "" && (once || !t.LeaveBlanks):
		return t.askBlanks(c, sums, once)
	case t.Blank != "":
		t.Read.Filled = append(t.Read.Filled, format.Count(len(t.Read.Blanks), "blank cell")+" with "+number.Shortest(v))
		t.Read.Notef("filled %s", t.Read.Filled[len(t.Read.Filled)-1])
	}
	for _, at := range t.Read.Blanks {
		t.Values[at[0]*t.Columns+at[1]], t.Written[at[0]*t.Columns+at[1]] = v, plain
	}
	return t.checkPercent("--blank", t.Blank, 1)
}

// givesPairsOnce reports whether some strategies are on both sides, and no payoff has its opposite.
func (t *Table) givesPairsOnce() bool {
	column := label.Match(t.RowLabels, t.ColumnLabels)
	shared := slices.ContainsFunc(column, func(j int) bool { return j >= 0 })
	for a, j := range column {
		for b := 0; b < a && j >= 0; b++ {
			if column[b] >= 0 && !math.IsNaN(t.Values[a*t.Columns+column[b]]+t.Values[b*t.Columns+j]) {
				return false
			}
		}
	}
	return shared && !t.Wins
}

// askBlanks names the first blank, off the diagonal if there is one.
func (t *Table) askBlanks(c Chart, sums Sums, once bool) error {
	isOff := func(at [2]int) bool { return c.Column == nil || c.Column[at[0]] != at[1] }
	at := t.Read.Blanks[max(0, slices.IndexFunc(t.Read.Blanks, isOff))]
	count := format.Count(len(t.Read.Blanks), "blank cell")
	if off := len(slices.DeleteFunc(slices.Clone(t.Read.Blanks), func(at [2]int) bool { return !isOff(at) })); 0 < off && off < len(t.Read.Blanks) {
		count = fmt.Sprintf("%s off the diagonal and %d on it", format.Count(off, "blank cell"), len(t.Read.Blanks)-off)
	}
	doubt := "no payoff; the table has " + count + " that the rest does not determine"
	readings := []ask.Reading{ask.ByBlank}
	if !once && (t.Read.Filled != nil || sums.Pairs == 0 || sums.Proven() || t.PairSum != "") {
		return ask.Advise(fmt.Errorf("%s: %s; fill them in, or give them one value with --blank VALUE", t.Place(at[0], at[1]), doubt), readings...)
	}
	if !sums.Agree && sums.Pairs > 0 {
		doubt += fmt.Sprintf(" (opposite cells add up to %s but to %s)", t.describeSum(c, sums.Least), t.describeSum(c, sums.Most))
	}
	if total := likelySum(t.Values, sums); c.Column != nil && strength.CountsWins(c.Values, c.Column) {
		readings = slices.Insert(readings, 0, byWins)
	} else {
		readings = slices.Insert(readings, 0, byPairSum(total))
	}
	return ask.Which(t.Place(at[0], at[1]), doubt, readings...)
}

func (t *Table) describeSum(c Chart, pair [2]int) string {
	if t.RowLabels == nil {
		return fmt.Sprintf("%s for rows %d and %d", c.Sum(pair), pair[0]+1, pair[1]+1)
	}
	return fmt.Sprintf("%s for %s and %s", c.Sum(pair), format.Quote(t.RowLabels[pair[0]]), format.Quote(t.RowLabels[pair[1]]))
}
