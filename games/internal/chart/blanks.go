package chart

import (
	"cmp"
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
