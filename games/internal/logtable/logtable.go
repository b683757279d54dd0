// Package logtable reads a grid that has one match, or one pairing, a row.
//
// The header (header.go) and the words of its headings (headings.go) suggest who
// played (names.go) and each way to read the result (results.go): from one cell
// (verdicts.go) or from several numbers (tallies.go). A way counts if the cells
// bear it out. Where two of those differ on any line, the caller gets a question.
// The caller may name the columns instead (columns.go), and few need no header (headless.go).
//
// A remark may show that a match was never played (status.go), and a number how often
// it was (count.go). A log with a line for each side of a match is joined first (entrants.go).
package logtable

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/games/matchlog"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/number"
)

// ErrNotALog says that a grid does not look like a match log.
var ErrNotALog = errors.New("not a match log")

// Options are those of gamefile that bear on a log.
type Options struct {
	Columns, Codes, Drop []string
	Count                string
	Wins                 bool
	Labels               grid.Labels // whether there is a header, where Columns are numbers
	Mark                 number.Mark
}

// A reader is a grid on its way to becoming a log.
type reader struct {
	*grid.Grid
	Options
	first    int // the first row of matches
	header   []string
	headless bool // the header is made up
	headings []heading.Words
	topics   []string          // of the headings
	byMark   map[[2]string]int // the column, from 1, for a topic and one more word
	sample   [][]string        // rows from all over the log, as wide as the header

	better  string // "higher" or "lower", if the caller says which score wins
	names   pair
	results []*result // the first is used, and the others must agree with it
}

// Read returns the log in g, and tells in read how it was read. Without opts.Columns
// the header has to show that g is a log, or else the error is ErrNotALog.
func Read(g *grid.Grid, opts Options, read *format.Result) (*matchlog.Log, error) {
	r, err := newReader(g, opts)
	if _, asked := errors.AsType[*ask.Question](err); err != nil && !asked {
		if joined, joinErr := joinEntrants(g, opts.Drop); joinErr != nil {
			return nil, joinErr
		} else if joined != nil {
			read.Notef("joined the two lines of each match")
			r, err = newReader(joined, opts)
		}
	}
	if err != nil {
		return nil, err
	}
	times, err := r.findCount()
	if err != nil {
		return nil, err
	}
	return r.addUp(times, read)
}

// newReader finds the columns of the names and of the results.
func newReader(g *grid.Grid, opts Options) (*reader, error) {
	r := &reader{Grid: g, Options: opts}
	if slices.Equal(r.Codes, []string{"higher"}) || slices.Equal(r.Codes, []string{"lower"}) {
		r.better, r.Codes = r.Codes[0], nil
	}
	find := r.findColumns
	if r.Columns != nil {
		find = r.takeColumns
	}
	if err := find(); err != nil {
		return nil, err
	} else if r.better != "" && !slices.ContainsFunc(r.results, func(res *result) bool { return len(res.columns) == 2 && !res.summed }) {
		return nil, fmt.Errorf("--codes %s goes with a score for each side, as in --columns LEFT,RIGHT,LEFT_SCORE,RIGHT_SCORE", r.better)
	}
	return r, nil
}

// addUp reads every row, as often as the column times says unless that is −1.
func (r *reader) addUp(times int, read *format.Result) (*matchlog.Log, error) {
	res, names := r.results[0], r.newRoster()
	log := &matchlog.Log{Payoffs: res.payoffs, Uncounted: res.uncounted && times < 0}
	var cells []string
	statuses := r.findStatuses()
	lines, passed := 0, map[string]int{}
	for row := r.first; row < len(r.Rows); row++ {
		if cells = r.cells(cells, row); r.first > 0 && slices.Equal(cells, r.header) {
			continue // logs joined end to end
		}
		left, right := names.entry(cells[r.names.columns[0]]), names.entry(cells[r.names.columns[1]])
		o := res.read(cells)
		status, c := r.statusOf(cells, statuses, names)
		switch extra := slices.IndexFunc(cells[len(r.header):], func(cell string) bool { return cell != "" }); {
		case extra >= 0:
			o = failure(len(r.header)+extra, "the line to end after "+format.Count(len(r.header), "field"))
		case left.dropped || right.dropped || status == dropped:
			passed["dropped line"]++
			continue
		case status == unplayed && r.isScoreless(cells) || o.fault != nil && !left.absent && !right.absent && r.awaitsResult(cells):
			passed["unplayed fixture"]++
			continue
		case status != played:
			o.fault = &cellError{c, "could mean that the match does not count",
				[]ask.Reading{ask.By("such lines are left out", label.DropFlags(cells[c])...), ask.By("every line counts", "--drop", r.flagName(c))}}
		case left.absent != right.absent && isBye(res, o, cells, left, right):
			passed["bye"]++
			continue
		case left.absent || right.absent:
			o = failure(r.names.columns[int(one(!left.absent))], "a name")
		case o.fault == nil && slices.ContainsFunc(r.results[1:], func(other *result) bool { return !agree(res, other, o, other.read(cells)) }):
			return nil, r.askWhichResult(row)
		case times >= 0:
			n := r.readCount(cells, times, &o.fault)
			if !log.Payoffs && o.matches == 1 && o.total == 0.5 {
				o.ties = 1
			}
			o.total, o.matches, o.ties = n*o.total, n*o.matches, n*o.ties
		}
		if o.fault != nil {
			return nil, r.explain(row, cells[o.fault.column], o.fault)
		}
		err := cmp.Or(left.enter(log), right.enter(log))
		if err = cmp.Or(err, log.AddWithTies(left.number, right.number, o.total, o.matches, o.ties)); err != nil {
			return nil, fmt.Errorf("%s: %w", r.Place(row, r.names.columns[0]), err)
		}
		lines++
	}
	for _, name := range r.Drop {
		if names.byKey[label.Key(name)].name == "" && r.columnNamed(name) < 0 {
			return nil, fmt.Errorf("--drop: the log has no name or column %s", format.Quote(name))
		}
	}
	if times >= 0 {
		res.meaning += ", each as often as " + r.quote(times) + " says"
	}
	read.Notef("read %s of a match log: %s, %s", format.Count(lines, "line"), r.sides(), res.meaning)
	for _, noun := range slices.Sorted(maps.Keys(passed)) {
		read.PassOver(format.Count(passed[noun], noun), "")
	}
	if names.example != "" {
		read.Notef("took names that differ only in case, spacing or a final stop as one, such as %s", names.example)
	}
	return log, nil
}

// isBye reports whether a row in which one side is absent gives that side nothing. If its name says so, it may draw.
func isBye(res *result, o outcome, cells []string, left, right *entry) bool {
	if left.absent {
		right, o.total, o.matches = left, -o.total, -o.matches
	}
	return o.lead(res) > 0 || o.lead(res) == 0 && (right.name != "" || o.matches == 0 && (o.fault == nil || grid.KindOf(cells[o.fault.column]) <= grid.Dash))
}

func (r *reader) explain(row int, cell string, fault *cellError) error {
	if fault.readings != nil {
		return ask.Which(r.Place(row, fault.column), format.Quote(cell)+" "+fault.expected, fault.readings...)
	}
	found := strings.Replace(format.Quote(cell), `""`, "nothing", 1)
	return fmt.Errorf("%s: found %s where the match log needs %s; mend the line or remove it", r.Place(row, fault.column), found, fault.expected)
}
