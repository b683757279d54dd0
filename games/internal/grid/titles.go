package grid

import (
	"fmt"
	"slices"
	"strings"

	"github.com/saddle/saddle/internal/label"
)

// skipTitle moves top to the header or, if there is none, to the first payoffs.
func (l *layout) skipTitle() error {
	if l.Source == List || l.Headed || cellAt(l.leading(nil, l.Rows[0], 1), 0) == Corner {
		return nil
	}
	tallies := l.sample(0, l.bottom)
	if !slices.ContainsFunc(tallies, func(t tally) bool { return t.numbers > 1 }) {
		for r := range tallies {
			t := &tallies[r]
			t.numbers, t.doubtful = t.numbers+t.scores, t.doubtful-t.scores
		}
	}
	most := slices.MaxFunc(tallies, func(a, b tally) int { return a.numbers - b.numbers }).numbers
	body := slices.IndexFunc(tallies, func(t tally) bool { return 2*t.numbers > most })
	if body < 0 {
		return nil
	}

	header := -1
	for r, t := range tallies[:body] {
		oneShort := t.length == tallies[body].length-1 && l.Labels != NoLabels && l.Labels != RowLabels // as R writes it
		spans := t.filled() >= most || t.filled() > 1 && (t.last >= tallies[body].last || oneShort && t.filled() == tallies[body].last)
		spans = spans || t.filled() > 1 && 2*t.filled() == most && t.first == 1 && t.last == most-1                              // each heading is merged over two columns
		if next := tallies[min(body+1, len(tallies)-1)]; next.numbers > 2 && t.filled() >= next.numbers && t.last == next.last { // a note lengthens the first row
			spans = true
		}
		if l.Source == Spaced {
			spans = t.length == tallies[body].length || oneShort
		}
		if !spans || t.texts() <= t.numbers {
			continue
		}
		// Of two rows of words the later is the header, unless it looks like payoffs that are missing or symbols.
		if header < 0 || t.numbers+t.dashes+t.repeats+t.missing == 0 && t.filled() >= min(tallies[header].filled(), tallies[header].last-tallies[header].first) {
			header = r
		}
	}
	if header > 0 && l.Source != Spaced && most > 1 && l.isRivalHeader(header-1, header) {
		return fmt.Errorf("%s and %s could each be the header; delete the one that does not name the strategies",
			l.lines(header-1, header-1), l.lines(header, header))
	}
	if l.top = header; header < 0 {
		l.top = slices.IndexFunc(tallies, func(t tally) bool {
			if l.Source == Spaced && t.length != tallies[body].length {
				return t.numbers > t.words
			}
			return t.numbers+t.dashes > 0 || t.filled() >= max(2, most)
		})
		if l.top < 0 || l.top > body {
			l.top = body
		}
	}
	if header >= 0 && body == header+2 && len(l.Rows) > body+1 && l.namesTheRows(tallies, header) {
		l.PassOver("the name of the rows", ", in "+l.lines(header+1, header+1))
		without := *l.Grid
		without.Rows = slices.Concat(l.Rows[:header+1], l.Rows[body:])
		l.Grid, l.bottom = &without, l.bottom-1
	}
	l.noteTitle(l.top)
	return nil
}

// namesTheRows reports whether the row below the header is the word that pandas
// puts there when it prints a table, or saves one whose header has several rows.
func (l *layout) namesTheRows(tallies []tally, header int) bool {
	name := tallies[header+1]
	if l.Source == Spaced {
		return name.length == 1 && tallies[header+2].length == tallies[header].length
	}
	head := l.Cells(nil, header)
	return header > 0 && tallies[header-1].first == 1 && name.last == 0 && name.words == 1 && l.Blank == "" && !label.HasRepeats(head) &&
		tallies[header+2].numbers > 1 && label.Match(l.leading(nil, l.Rows[header+1], 1), head)[0] < 1 // or it begins a triangle
}

func (t *table) noteTitle(rows int) {
	if rows > 0 {
		t.PassOver("the text above the table", ", in "+t.lines(0, rows-1))
	}
}

// isRivalHeader reports whether row r gives a different word to each column that the header names.
func (l *layout) isRivalHeader(r, header int) bool {
	cells, names := l.Cells(nil, r), l.Cells(nil, header)
	seen := map[string]bool{"": true}
	span := tallyOf(names)
	for c := span.first + 1; c <= span.last; c++ {
		if seen[cellAt(cells, c)] {
			return false
		}
		seen[cellAt(cells, c)] = true
	}
	return len(seen) > 2 || len(seen) == 2 && KindOf(cellAt(cells, span.last)) == Word
}

// skipFooter drops lines of text below the table that stand apart, or read as sentences or footnotes.
func (l *layout) skipFooter() {
	head := l.Cells(nil, l.top)
	if l.Source == List || tallyOf(head).filled() < 2 {
		return
	}
	for r := l.bottom - 1; r > l.top+1; r-- {
		cells := l.Cells(nil, r)
		t := tallyOf(cells)
		if t.words == 0 || t.numbers > 0 || t.filled() > 1 && l.Source != Spaced || slices.Contains(head, cells[t.first]) {
			break
		}
		if l.Rows[r].Line > l.Rows[r-1].Line+1 || strings.ContainsAny(cells[t.first], ":†‡") || cells[t.first][0] == '*' || strings.Count(cells[t.first], " ") > 2 {
			l.bottom = r
		}
	}
	if l.bottom < len(l.Rows) {
		l.PassOver("the text below the table", ", in "+l.lines(l.bottom, len(l.Rows)-1))
	}
}

// skipRepeatedLabels drops a last row that repeats the header, and a last column that repeats the first.
func (l *layout) skipRepeatedLabels() {
	if l.bottom-l.top < 3 {
		return
	}
	if names := cellsFrom(l.Cells(nil, l.top), 1); tallyOf(names).isLabels() && slices.Equal(names, cellsFrom(l.Cells(nil, l.bottom-1), 1)) {
		l.bottom--
		l.PassOver("the labels below the table", ", in "+l.lines(l.bottom, l.bottom))
	}
	first := tallyOf(l.Cells(nil, l.top+1))
	if first.words < 2 || first.last < first.first+2 {
		return
	}
	trimmed := *l.Grid
	trimmed.Rows = slices.Clone(l.Rows)
	for r := l.top; r < l.bottom; r++ {
		cells := l.Cells(nil, r)
		if len(cellsFrom(cells, first.last+1)) > 0 || r > l.top && cellAt(cells, first.first) != cellAt(cells, first.last) {
			return
		}
		trimmed.Rows[r].Cells = cells[:min(len(cells), first.last)]
	}
	if tallyOf(l.belowHead(first.first)).isLabels() && !slices.Contains(l.Drop, cellAt(l.Cells(nil, l.top), first.last)) {
		l.Grid = &trimmed
		l.PassOver("the labels to the right of the table", "")
	}
}
