package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/number"
)

// looksLikeRecords reports whether the rows are two names and a number, or
// stand under a header that calls them so.
func (t *table) looksLikeRecords() bool {
	top := t.firstRecord()
	head := t.Cells(nil, top)
	fields, named := recordFields(head)
	if named {
		return !t.HasLabelledCorner()
	}
	if tallyOf(head).last != fields[2] {
		return false
	}
	end := min(len(t.Rows), top+100)
	if fields[0] > 0 && tallyOf(t.column(top+1, end, 0)).texts() > 0 {
		return false
	} else if fields[0] > 0 || t.isRecordsHeader(top) {
		top++
	}
	first, second, third := t.column(top, end, fields[0]), t.column(top, end, fields[1]), t.column(top, end, fields[2])
	payoffs := tallyOf(third)
	return len(first) > 1 && tallyOf(first).isNames() && tallyOf(second).isNames() && payoffs.numbers > payoffs.texts()
}

// recordFields returns where a record has its row, its column and its payoff:
// where the header names them, or else in that order, after any index that has no heading.
func recordFields(header []string) (fields [3]int, named bool) {
	for k, headings := range [][]string{{"row", "i"}, {"column", "col", "j"}, {"payoff", "value"}} {
		fields[k] = slices.IndexFunc(header, func(cell string) bool { return slices.Contains(headings, strings.ToLower(cell)) })
	}
	if fields[0] == 0 && fields[1] == 1 && tallyOf(header).last == 2 {
		fields[2] = 2
	}
	if slices.Contains(fields[:], -1) {
		if t := tallyOf(header); t.first == 1 && t.last == 3 && t.words == 3 {
			return [3]int{1, 2, 3}, false
		}
		return [3]int{0, 1, 2}, false
	}
	return fields, true
}

// isRecordsHeader reports whether the three cells of row r are headings. Those of pandas may be 0
// after two blanks, or after two names that the records below, which go row by row, do not have.
func (t *table) isRecordsHeader(r int) bool {
	cells := t.Cells(nil, r)
	if cells[2] != "0" || cells[1] == "" {
		return KindOf(cells[2]) == Word || cells[2] == "0"
	}
	rows, columns := t.column(r+1, len(t.Rows), 0), t.column(r+1, len(t.Rows), 1)
	names := slices.Concat(rows, columns)
	return len(rows) > 3 && rows[0] == rows[1] && label.HasRepeats(columns) && !slices.Contains(names, cells[0]) && !slices.Contains(names, cells[1])
}

// firstRecord returns the first row below any title, which is a row of one or two words.
func (t *table) firstRecord() int {
	for r := range min(len(t.Rows), 20) {
		if row := tallyOf(t.Cells(nil, r)); row.filled() > 2 || row.numbers > 0 {
			return r
		}
	}
	return 0
}

// names numbers strategies in the order that they appear.
type names struct {
	list    []string
	indices map[string]int32
	last    int32
}

func (n *names) index(name string) int32 {
	for k := n.last; k < min(n.last+2, int32(len(n.list))); k++ { // a sorted file needs no hashing
		if n.list[k] == name {
			n.last = k
			return k
		}
	}
	k, seen := n.indices[name]
	if !seen {
		k, seen = n.indices[norm.NFC.String(name)]
	}
	if !seen {
		if n.indices == nil {
			n.indices = map[string]int32{}
		}
		k = int32(len(n.list))
		n.list, n.indices[norm.NFC.String(name)] = append(n.list, name), k
	}
	n.last = k
	return k
}

// A record is one payoff, and the row of the grid that gives it.
type record struct {
	column, source int32
	payoff         string
}

// readRecords reads a grid that gives one payoff a row.
func (t *table) readRecords() error {
	byRow, field, err := t.gatherRecords()
	if err != nil {
		return err
	}
	t.isPlain = func() bool { return true }
	if t.isWritten = t.isPlain; t.isSparse() {
		return t.readSparse(byRow, field)
	}
	t.payoffCells = func(buffer []string, i int) ([]string, error) {
		cells := slices.Grow(buffer[:0], t.columns)[:t.columns]
		clear(cells)
		for _, r := range byRow[i] {
			cells[r.column] = r.payoff
		}
		return cells, nil
	}
	t.payoffPlace = func(i, j int) string {
		for _, r := range byRow[i] {
			if int(r.column) == j {
				return t.Place(int(r.source), field)
			}
		}
		return "a missing record"
	}
	if given := len(t.Rows); t.Blank == "" && t.PairSum == "" && t.rows/4*t.columns > given {
		return ask.Advise(fmt.Errorf("%s give too few of the payoffs of a %d×%d game; add the rest, or give them one value with --blank VALUE",
			format.Count(given, "line"), t.rows, t.columns), ask.ByBlank)
	}
	return t.readPayoffs()
}

// gatherRecords returns the records of each row, and the field that has their payoffs.
func (t *table) gatherRecords() (byRow [][]record, field int, err error) {
	var rows, columns names
	var cells []string
	top, dropper := t.firstRecord(), label.NewDropper(t.Drop)
	t.noteTitle(top)
	header := cellsFrom(t.Cells(nil, top), 0)
	fields, named := recordFields(header)
	width := max(3, fields[2]+1)
	if field = fields[2]; named && len(header) > 3 {
		width = len(header)
		t.Notef("read only the columns %s, %s and %s", header[fields[0]], header[fields[1]], header[fields[2]])
	}
	if named || fields[0] > 0 || len(header) == 3 && t.isRecordsHeader(top) {
		if payoff := cellAt(header, field); !t.Records && !t.Losses && (namesColumnPlayer(header[fields[0]], header[fields[1]], payoff) || tellsOfLosses(payoff)) {
			return nil, 0, askOwner(t.Place(top, field), payoff, "--from", "records")
		}
		top++
	}
	for r := top; r < len(t.Rows); r++ {
		cells = t.Cells(cells, r)
		row, column := cellAt(cells, fields[0]), cellAt(cells, fields[1])
		if row == "" || column == "" || len(cellsFrom(cells, width)) > 0 || len(cells) <= fields[2] && t.Source != Sheet {
			return nil, 0, fmt.Errorf("%s: expected a row's name, a column's name and a payoff", t.lines(r, r))
		}
		if dropsRow, dropsColumn := dropper.Drops(row), dropper.Drops(column); dropsRow || dropsColumn {
			continue
		}
		i := rows.index(row)
		if int(i) == len(byRow) {
			byRow = append(byRow, nil)
			if i > 0 { // in a sorted file it is as long as the row before
				byRow[i] = make([]record, 0, len(byRow[i-1]))
			}
		}
		byRow[i] = append(byRow[i], record{columns.index(column), int32(r), cellAt(cells, fields[2])})
	}
	t.rows, t.columns, t.rowLabels, t.columnLabels = len(rows.list), len(columns.list), rows.list, columns.list
	if top == len(t.Rows) {
		return nil, 0, fmt.Errorf("%s: the header has no records below it", t.lines(top-1, top-1))
	}
	if err := cmp.Or(dropper.Check(), format.CheckShape(t.rows, t.columns)); err != nil {
		return nil, 0, err
	}
	if !slices.Equal(rows.list, columns.list) {
		t.alignColumns(byRow)
	}
	latest := make([]struct{ row, source int32 }, t.columns) // the last record in each column; rows count from 1
	for i, records := range byRow {
		for _, r := range records {
			if earlier := latest[r.column]; int(earlier.row) == i+1 {
				return nil, 0, fmt.Errorf("%s: a second payoff for %s against %s, after %s; keep one of them", t.Place(int(r.source), field),
					format.Quote(t.rowLabels[i]), format.Quote(t.columnLabels[r.column]), t.lines(int(earlier.source), int(earlier.source)))
			}
			latest[r.column].row, latest[r.column].source = int32(i+1), r.source
		}
	}
	return byRow, field, nil
}

// alignColumns puts the columns in the order of the rows, if both name the same strategies.
func (t *table) alignColumns(byRow [][]record) {
	counterpart := label.Counterparts(t.columnLabels, t.rowLabels)
	if counterpart == nil {
		return
	}
	labels := make([]string, t.columns)
	for j, i := range counterpart {
		labels[i] = t.columnLabels[j]
	}
	t.columnLabels = labels
	for _, records := range byRow {
		for k := range records {
			records[k].column = int32(counterpart[records[k].column])
		}
	}
}

// isSparse reports whether the records leave out many zeros. A chart of a usual
// size is not taken so, as its blanks may follow from their opposite cells.
func (t *table) isSparse() bool {
	const largestChart = 2000
	blank, given := format.Number(t.Blank)
	return given && blank == 0 && t.PairSum == "" && !t.Wins && len(t.Rows) < t.rows/4*t.columns &&
		(t.rows > largestChart || label.Counterparts(t.rowLabels, t.columnLabels) == nil)
}

// readSparse makes a sparse game of records that leave out its zeros.
func (t *table) readSparse(byRow [][]record, field int) error {
	var entries format.Entries
	for i, records := range byRow {
		for _, r := range records {
			plain, _ := number.Alone(cmp.Or(r.payoff, "0"))
			if mark := t.GivenMark(); mark != 0 {
				plain, _, _ = number.Normalize(cmp.Or(r.payoff, "0"), mark)
			}
			v, ok := number.Float(plain)
			if !ok || !format.Usable(v) {
				return fmt.Errorf("%s: %s is not a number; replace it with a payoff", t.Place(int(r.source), field), format.Quote(r.payoff))
			}
			entries.Add(i, int(r.column), v, plain, t.Exact)
		}
	}
	result, err := entries.Result(t.rows, t.columns)
	if err != nil {
		return err
	}
	t.finish(result)
	t.Filled = []string{"the pairs that have no record"}
	t.Notef("the pairs that have no record pay 0")
	return nil
}
