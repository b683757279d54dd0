package report

import (
	"fmt"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"github.com/saddle/saddle/internal/escape"
)

// writeAligned writes a table for a terminal or as Markdown.
func (p *Printer) writeAligned(t Table) {
	lines, rule := make([][]string, 1+len(t.Rows)), "|"
	for c := range t.Header {
		texts, right := p.columnOf(t, c), t.HasNumbers(c)
		if right && p.format != Markdown {
			alignPoints(texts[1:])
		}
		dashes := strings.Repeat("-", pad(texts, right)+1)
		if right {
			rule += dashes + ":|"
		} else {
			rule += ":" + dashes + "|"
		}
		for r, text := range texts {
			lines[r] = append(lines[r], text)
		}
	}
	for r, cells := range lines {
		if p.format != Markdown {
			fmt.Fprintln(p.w, strings.TrimRight(strings.Join(cells, "  "), " "))
			continue
		}
		fmt.Fprintln(p.w, "|", strings.Join(cells, " | "), "|")
		if r == 0 {
			fmt.Fprintln(p.w, rule)
		}
	}
}

// columnOf returns the heading and the cells of column c, as text that stays text.
func (p *Printer) columnOf(t Table, c int) []string {
	texts := make([]string, 1+len(t.Rows))
	texts[0] = t.Header[c]
	for r, row := range t.Rows {
		if c < len(row) {
			texts[1+r] = row[c].shown
		}
	}
	for r, text := range texts {
		texts[r] = Safe(text)
		if p.format == Markdown {
			texts[r] = escape.Markdown(texts[r])
		}
	}
	return texts
}

// pad gives the texts one width on the screen, which it returns.
func pad(texts []string, right bool) (width int) {
	for _, text := range texts {
		width = max(width, displaywidth.String(text))
	}
	for r, text := range texts {
		if spaces := strings.Repeat(" ", width-displaywidth.String(text)); right {
			texts[r] = spaces + text
		} else {
			texts[r] = text + spaces
		}
	}
	return width
}

// alignPoints pads plain decimals so that their points line up.
func alignPoints(numbers []string) {
	tail := func(s string) int { return len(strings.TrimLeft(s, "<>-0123456789")) }
	longest := 0
	for _, s := range numbers {
		if strings.Trim(s, "<>-0123456789.%") != "" {
			return
		}
		longest = max(longest, tail(s))
	}
	for r, s := range numbers {
		numbers[r] += strings.Repeat(" ", longest-tail(s))
	}
}
