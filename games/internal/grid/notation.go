package grid

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/number"
)

// A notation is how a table spells its payoffs.
type notation struct {
	mark    number.Mark // 0 until a cell with a comma makes it matter
	style   style
	drawsAt int     // the place of the draws in a record
	total   float64 // of the two sides of a score or a record
}

type style int

const (
	plainNumbers style = iota
	outcomes           // W, D and L
	pairs              // (4, -4)
	scores             // 6-4, with one total throughout
	records            // 12-8 or 12-8-1
	matches            // 2-1, the score of one
)

// outcomeShares are the payoffs in a table of outcomes.
var outcomeShares = map[string]string{
	"w": "1", "win": "1", "won": "1", "d": "0.5", "draw": "0.5", "t": "0.5", "tie": "0.5", "l": "0", "loss": "0", "lose": "0", "lost": "0",
}

var recordOrders = [...]string{1: "wins, draws and losses", 2: "wins, losses and any draws"}

// filled yields the row and column of each cell that is not blank, and its text. A pass reports a faulty row.
func (r *reading) filled() iter.Seq2[[2]int, string] {
	return func(yield func([2]int, string) bool) {
		var cells []string
		for i := range r.rows {
			cells, _ = r.payoffCells(cells, i)
			for j, cell := range cells {
				if !r.isBlank(cell, i, j) && !yield([2]int{i, j}, number.CutFootnote(cell)) {
					return
				}
			}
		}
	}
}

// areOutcomes reports whether every cell is a win, a draw or a loss, and the table has wins.
func (r *reading) areOutcomes() (hasWins bool) {
	for _, cell := range r.filled() {
		share := outcomeShares[strings.ToLower(cell)]
		if share == "" {
			return false
		}
		hasWins = hasWins || share == "1"
	}
	return hasWins
}

// findScores sets the style if the payoffs begin as scores or records. With a
// slash they could be fractions, so then all must add up to 10 or to 100, and either
// some is not in lowest terms or they fill a matchup chart whose diagonal is even.
func (r *reading) findScores() error {
	seen, total, even, slashed := 0, 0.0, true, false
	unreduced, unevenMirror := false, false
	triples := map[[2]int]number.Record{}
	for at, cell := range r.filled() {
		first, second, isTwo := number.CutScore(cell)
		a, _ := number.Float(first)
		b, _ := number.Float(second)
		if record, ok := number.ParseRecord(cell); ok && !isTwo {
			triples[at], even = record, false
		} else if !isTwo && strings.HasSuffix(cell, "%") && r.isMirror(at[0], at[1]) {
			even = false
			continue
		} else if !isTwo {
			break
		}
		total, slashed = cmp.Or(total, a+b), slashed || !IsScore(cell)
		if even = even && a+b == total && !strings.HasSuffix(cell, "L"); slashed && (!even || total != 10 && total != 100) {
			return nil
		}
		unreduced = unreduced || math.Mod(a, 2) == 0 || math.Mod(a, 5) == 0 // the total has no other factor
		unevenMirror = unevenMirror || slashed && a != b && r.isMirror(at[0], at[1])
		seen++
	}
	switch {
	case seen < 2 && r.PairSum == "" || seen == 0 || slashed && seen+r.rows < r.rows*r.columns/2:
	case slashed && (!unreduced || seen < max(4, r.rows*r.columns)) && (unevenMirror || label.Counterparts(r.rowLabels, r.columnLabels) == nil):
	case even && (slashed || r.Winner == ""):
		r.style, r.total = scores, total
	default:
		r.style, r.total = records, 1
		return r.findDraws(triples)
	}
	return nil
}

// findDraws finds the place of the draws in records of three numbers. The opposite cell has
// the same record with the wins and the losses swapped, and nothing else shows it.
func (r *reading) findDraws(triples map[[2]int]number.Record) error {
	if r.drawsAt = 2; len(triples) == 0 {
		return nil
	} else if r.DrawsAt != 0 {
		r.drawsAt = r.DrawsAt
		return nil
	}
	column := label.InOrder(r.rowLabels, r.columnLabels, r.rows, r.columns)
	if matched := label.Match(r.rowLabels, r.columnLabels); slices.ContainsFunc(matched, func(j int) bool { return j >= 0 }) {
		column = matched
	}
	votes := 0
	for a, j := range column {
		for b, k := range column[:a] {
			u, v := triples[[2]int{a, k}], triples[[2]int{b, j}]
			if v == (number.Record{u[1], u[0], u[2]}) {
				votes--
			}
			if v == (number.Record{u[2], u[1], u[0]}) {
				votes++
			}
		}
	}
	if votes > 0 {
		r.drawsAt = 1
	}
	for at, cell := range r.filled() {
		if record := triples[at]; votes == 0 && record[1] != record[2] {
			return ask.Which(r.describe(at[0], at[1]), "no opposite cells show where the draws stand in "+format.Quote(cell),
				ask.By(recordOrders[1], "--codes", "W,D,L"), ask.By(recordOrders[2], "--codes", "W,L,D"))
		}
	}
	return nil
}

// record reads a cell of a table of records.
func (r *reading) record(cell string) (record number.Record, ok bool) {
	if r.style == records {
		record, ok = number.ParseRecord(cell)
		if _, _, isTwo := number.CutScore(cell); !isTwo {
			record[r.drawsAt], record[2] = record[2], record[r.drawsAt]
		}
	}
	return record, ok
}

// countGames keeps the counts of games that the cells give.
func (r *reading) countGames() {
	for at, cell := range r.filled() {
		if games := number.Games(cell); games > 0 {
			if r.Matches == nil {
				r.Matches = make([]float64, len(r.values))
			}
			r.Matches[at[0]*r.columns+at[1]] = float64(games)
		} else if r.Matches == nil && at[0] > 1 {
			return
		}
	}
}

// findCommas settles what commas mean: decimals, thousands or pairs.
func (r *reading) findCommas() error {
	const enough = 1 << 12 // cells that speak for one mark, and none of them a pair
	var doubt error
	readable := true // or else no answer would help
	r.mark = r.GivenMark()
	for at, cell := range r.filled() {
		mark, isNumber := number.MarkOf(cell)
		if first, second, _ := number.CutPair(cell); !isNumber && isPair(cell) {
			if r.style, r.mark = pairs, cmp.Or(r.GivenMark(), number.Point); strings.Contains(first+second, ",") {
				r.mark = cmp.Or(r.GivenMark(), number.Comma)
			}
			return nil
		}
		figure, _ := number.CutInterval(cell)
		hasComma := strings.Contains(figure, ",")
		if readable = readable && isNumber; isNumber && hasComma && r.Delimiter == ',' && strings.IndexAny(strings.TrimLeft(cell, "(+-"), "$£") == 0 {
			mark = cmp.Or(mark, number.Point) // dollars and pounds have no decimal comma
		}
		if (hasComma || !r.Points) && (mark == number.Comma || r.mark == 0) {
			r.mark = cmp.Or(r.GivenMark(), mark)
		}
		if doubt == nil && isNumber && mark == 0 && hasComma {
			doubt = r.askMark(at, cell, "comma")
		}
		if r.mark != 0 && at[0]*r.columns > enough {
			break
		}
	}
	switch guessed := r.mark == number.Comma && r.GivenMark() == 0; {
	case r.mark == 0 && doubt != nil && readable:
		return doubt
	case r.GivenMark() == number.Point && r.couldBePairs():
		r.style = pairs
	case guessed && r.couldBePairs():
		return ask.Which(r.payoffPlace(0, 0), "every cell could be a pair of payoffs or a number with a decimal comma",
			ask.By("3,1 is 3 for the row player and 1 for the other", "--decimal", "point"), ask.By("3,1 is 3.1", "--decimal", "comma"))
	case guessed:
		r.Notef("read commas as decimal marks")
	}
	r.mark = cmp.Or(r.mark, number.Point)
	return nil
}

func (r *reading) askMark(at [2]int, cell, sign string) error {
	with := func(mark number.Mark, name string) ask.Reading {
		plain, _, _ := number.Normalize(cell, mark)
		return ask.By("it is "+number.Decimal(number.Rat(plain)), "--decimal", name)
	}
	return ask.Which(r.describe(at[0], at[1]), fmt.Sprintf("the %s in %s could mark decimals or thousands", sign, format.Quote(cell)),
		with(number.Comma, "comma"), with(number.Point, "point"))
}

func (g *Grid) askSpaces() error {
	r := slices.IndexFunc(g.Rows, func(row Row) bool {
		return tallyOf(g.Regrouped(nil, row.Text, math.MaxInt)).numbers < tallyOf(g.Split(nil, row.Text, math.MaxInt)).numbers
	})
	mark := "point"
	if slices.ContainsFunc(g.Rows, func(row Row) bool { return strings.Contains(row.Text, ",") && !strings.Contains(row.Text, ",]") }) {
		mark = "comma"
	}
	return ask.Which(g.lines(r, r), "a single space could mark thousands, as in 1 200, or part two cells",
		ask.By("it marks thousands", "--decimal", mark), ask.By("every space parts cells", "--from", "text"))
}

// checkPoints asks about 1.200 where points often mark thousands: in sums of money, or
// beside 950. No point may be one that cannot. Except between semicolons, which
// Write never makes, it also takes a final 0, which Write never spells.
func (r *reading) checkPoints() (doubt error) {
	money := r.traits&number.Currency != 0
	hasPoint := func(row Row) bool { return strings.Contains(row.Text, ".") }
	if !money && (r.Delimiter == ',' || r.Source == List || !slices.ContainsFunc(r.Rows, hasPoint)) || r.GivenMark() != 0 || r.mark == number.Comma || r.style != plainNumbers {
		return nil
	}
	whole, padded := false, r.Delimiter == ';'
	for at, cell := range r.filled() {
		if !strings.Contains(cell, ".") {
			whole = true
		} else if mark, isNumber := number.MarkOf(cell); mark != 0 || !isNumber {
			return nil
		} else if padded = padded || strings.HasSuffix(cell, "0"); doubt == nil {
			doubt = r.askMark(at, cell, "point")
		}
	}
	if money || whole && padded {
		return doubt
	}
	return nil
}

// couldBePairs reports whether cells such as 3,1 differ and yet all add up to one
// constant, or are single digits that no spreadsheet has saved, as in a textbook.
func (r *reading) couldBePairs() bool {
	sums, firsts := map[float64]bool{}, map[float64]bool{}
	typed := r.Delimiter != ';' && r.Delimiter != '\t'
	for _, cell := range r.filled() {
		first, second, _ := strings.Cut(cell, ",")
		a, _ := number.Float(first)
		b, ok := number.Float(second)
		typed = typed && len(second) == 1 && math.Abs(a) <= 10
		if sums[a+b], firsts[a] = true, true; !ok || len(sums) > 1 && !typed {
			return false
		}
	}
	return len(firsts) > 1
}
