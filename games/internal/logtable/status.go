package logtable

import (
	"slices"
	"strings"

	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/internal/label"
)

// A status is what a remark beside a result says of the match.
type status int

const (
	played   status = iota
	unusual         // the remark stands only beside 0-0, while all lines with a score have another
	unplayed        // its words say so
	dropped         // by the caller
)

const unplayedWords = "postponed ppd cancelled canceled abandoned suspended scheduled upcoming pending unplayed notplayed notstarted"

// A remarks is a column of a few texts, with the status of those that have been met.
type remarks struct {
	column int
	usual  map[string]bool // beside a score
	known  map[string]status
}

// findStatuses returns the columns that could say whether a match was played.
func (r *reader) findStatuses() (all []remarks) {
	const fewTexts = 10
	for c, topic := range r.topics {
		if topic == "dropped" || r.header[c] == "" || r.isResult(c) || slices.Contains(r.names.columns[:], c) {
			continue
		}
		usual := map[string]bool{}
		if scored := r.count(func(cells []string) bool {
			if r.isScoreless(cells) {
				return false
			}
			usual[cells[c]] = true
			return true
		}); len(usual) <= fewTexts && !r.mostly(c, grid.Numeric) {
			if scored < 5 { // too few to show what is usual
				clear(usual)
			}
			all = append(all, remarks{c, usual, map[string]status{}})
		}
	}
	return all
}

// statusOf returns the status of a line, and the column that gives it.
func (r *reader) statusOf(cells []string, all []remarks, names *roster) (worst status, column int) {
	for _, m := range all {
		cell := cells[m.column]
		s, known := m.known[cell]
		if !known {
			switch e := names.byKey[label.Key(cell)]; {
			case e != nil && e.dropped && r.isRemark(cell):
				s, e.name = dropped, cell
			case heading.Is(strings.Join(heading.Parse(cell).Without("match game"), ""), unplayedWords):
				s = unplayed
			case len(m.usual) == 1 && !m.usual[cell] && grid.KindOf(cell) == grid.Word:
				s = unusual
			}
			m.known[cell] = s
		}
		if s > worst && (s != unusual || r.isScoreless(cells)) {
			worst, column = s, m.column
		}
	}
	return worst, column
}

// isRemark reports whether a text is no one's name, as that of a host or a referee may be.
func (r *reader) isRemark(text string) bool {
	return !r.some(func(cells []string) bool {
		return cells[r.names.columns[0]] == text || cells[r.names.columns[1]] == text
	})
}

// awaitsResult reports whether a line has neither side's score, or the * of chess, and no other result.
func (r *reader) awaitsResult(cells []string) bool {
	res := r.results[0]
	if len(res.columns) == 1 {
		return cells[res.columns[0]] == "*"
	}
	isGiven := func(c int) bool {
		return grid.KindOf(cells[c]) > grid.Dash && !grid.IsMissing(cells[c])
	}
	return len(res.columns) == 2 && !res.summed && !slices.ContainsFunc(r.results, func(other *result) bool { return slices.ContainsFunc(other.columns, isGiven) })
}

// isScoreless reports whether the result of a line is 0-0 or is missing.
func (r *reader) isScoreless(cells []string) bool {
	columns := r.results[0].columns
	return columns != nil && !slices.ContainsFunc(columns, func(c int) bool {
		if v, ok := r.readNumber(cells[c]); ok {
			return v != 0 || len(columns) == 1 // alone, 0 is a result
		}
		return strings.Trim(cells[c], "0-–: ") != ""
	})
}
