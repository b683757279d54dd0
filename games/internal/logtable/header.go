package logtable

import (
	"fmt"
	"slices"
	"strings"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/internal/label"
)

const (
	mostTitleRows = 20
	widestLog     = 500 // columns; a wider grid is a matrix
)

// findColumns looks for the header among the first rows.
func (r *reader) findColumns() error {
	for row := range min(len(r.Rows)-1, mostTitleRows) {
		header := r.Cells(nil, row)
		if err := r.tryHeader(header, row+1); err != nil && err != ErrNotALog && isMatch(header) && row == 0 {
			break // names such as A and B are no headings
		} else if err != ErrNotALog || len(header) > widestLog {
			return err
		}
		if len(header) > 2 && !slices.Contains(header[1:], "") && r.Source != grid.Spaced {
			break // a full row is no title
		}
	}
	if n := len(r.Comments); n > 0 && len(r.Rows) > 0 {
		if err := r.tryHeader(r.Split(nil, r.Comments[n-1].Text, widestLog), 0); err != ErrNotALog {
			return err
		}
	}
	return r.findHeadless()
}

// checkSides asks about scores such as 1-0 beside a column that says which side the first name had.
func (r *reader) checkSides() error {
	columns := r.results[0].columns
	if len(columns) != 1 || !r.most(func(cells []string) bool { return scoresOf(cells[columns[0]]) != nil }) {
		return nil
	}
	for c, topic := range r.topics {
		says := func(words string) int {
			return r.count(func(cells []string) bool { return heading.Is(strings.ToLower(cells[c]), words) })
		}
		for _, m := range [...]marking{{"white w", "black b"}, {"home h", "away a"}} {
			side, _, _ := strings.Cut(m[0], " ")
			if second := says(m[1]); second > 0 && 2*(says(m[0])+second) > len(r.sample) && topic != "dropped" && !r.isResult(c) && !slices.Contains(r.names.columns[:], c) && !heading.Is(side, r.names.marking[0]) {
				return ask.Which("", fmt.Sprintf("%s gives the sides, so a score could begin with that of %s; if it does, put that side's name first in every line", r.quote(c), side),
					ask.By("every score begins with the first name's", label.DropFlags(r.header[c])...))
			}
		}
	}
	return nil
}

func (r *reader) tryHeader(header []string, first int) (err error) {
	titles := header
	if n := len(header); n > 3 && header[n-1] == "0" { // pandas' name for the sizes of groups
		titles = header[:n-1]
	}
	if len(header) > widestLog || slices.ContainsFunc(titles, isNumeric) || !slices.ContainsFunc(header, tellsOfMatches) {
		return ErrNotALog
	}
	r.setHeader(header, first)
	if r.names, err = r.findNames(); err != nil {
		return err
	}
	labelsRows := r.some(func(cells []string) bool { return cells[0] != "" && slices.Contains(header[1:], cells[0]) })
	err = r.findResults()
	if labelsRows && !slices.Contains(r.names.columns[:], 0) && (err != nil || !slices.Contains(r.results[0].columns, 0)) || err == nil && r.isPayoffList() {
		return ErrNotALog
	} else if err != nil {
		return err
	}
	return r.checkSides()
}

// setHeader takes the headings apart, but for those that the caller drops, and samples the rows from first on.
func (r *reader) setHeader(header []string, first int) {
	r.header, r.first, r.sample = header, first, nil
	r.headings, r.topics, r.byMark = make([]heading.Words, len(header)), make([]string, len(header)), map[[2]string]int{}
	for c, text := range slices.Backward(header) {
		h := wordsOf(text)
		if slices.ContainsFunc(r.Drop, func(name string) bool { return label.Key(name) == label.Key(text) }) {
			h = heading.Words{"dropped"}
		}
		r.headings[c], r.topics[c] = h, topicOf(h)
		for k, word := range h {
			r.byMark[[2]string{topicOf(slices.Concat(h[:k], h[k+1:])), word}] = c + 1
		}
	}
	const mostRows, mostCells = 2000, 20_000
	rows := len(r.Rows) - first
	n := min(rows, mostRows, 1+mostCells/len(header))
	for k := range n {
		if cells := r.cells(nil, first+int(int64(k)*int64(rows)/int64(n))); first == 0 || !slices.Equal(cells, header) {
			r.sample = append(r.sample, cells)
		}
	}
}

// recurs reports whether the heading of either of two columns is a name in them.
func (r *reader) recurs(names []int) bool {
	return r.some(func(cells []string) bool {
		return slices.ContainsFunc(names, func(c int) bool { return cells[c] == r.header[names[0]] || cells[c] == r.header[names[1]] })
	})
}

// quote names a column for a message.
func (r *reader) quote(c int) string {
	if r.header[c] == "" || r.headless {
		return fmt.Sprintf("column %d", c+1)
	}
	return format.Quote(r.header[c])
}

func (r *reader) sides() string {
	return r.quote(r.names.columns[0]) + " against " + r.quote(r.names.columns[1])
}
