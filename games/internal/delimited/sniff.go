package delimited

import (
	"slices"
	"strings"

	"github.com/saddle/saddle/games/internal/grid"
)

// dialects are tried in this order, and the first of the best wins.
var dialects = []dialect{
	{delimiter: '\t'},
	{delimiter: ';'},
	{delimiter: ','},
	{delimiter: ',', bracketed: true},
	{delimiter: '|'},
	{spaces: 1},
	{spaces: 2},
	{spaces: 1, bracketed: true},
}

// sniff returns the dialect that suits the start of the text best.
func sniff(text string) dialect {
	lines := sampleLines(text)
	header := headerOf(lines)
	best, bestScore := dialect{spaces: 1}, 0.0
	for _, d := range dialects {
		if rest, ok := strings.CutPrefix(text, grid.Corner); ok && rest != "" && d.cellLength(rest) == 0 {
			return d
		}
		if d.bracketed && !allBracketed(lines) {
			continue
		}
		if score := d.score(lines, header); score > bestScore {
			best, bestScore = d, score
		}
	}
	return best
}

// headerOf returns how many lines of words stand above the numbers. A number in them is part of a label, as in "Bet 1".
func headerOf(lines []string) int {
	const mostBytes = 1 << 8
	isNumeric := func(line string) bool {
		cells := strings.FieldsFunc(line[:min(len(line), mostBytes)], func(r rune) bool { return strings.ContainsRune(" \t,;|", r) })
		_, words := count(cells)
		return 2*words < len(cells) || len(cells) > 0 && grid.KindOf(cells[0]) == grid.Numeric
	}
	if len(lines) == 0 || !isNumeric(lines[len(lines)-1]) {
		return 0
	}
	return slices.IndexFunc(lines, isNumeric)
}

// score is mainly the share of numbers among the cells. A list of names has few
// in any dialect, and names hold spaces, so a delimiter that is in most lines
// counts for nearly a half anyway.
func (d dialect) score(lines []string, header int) float64 {
	const floor, edge = 0.45, 0.01
	score, split := d.try(lines, header)
	if d.spaces == 0 && split > 0 && 2*split >= len(lines) {
		score = edge + max(score, floor+edge*(float64(split)/float64(len(lines))+score))
	}
	if d.bracketed && split > 0 {
		score += edge
	}
	return score
}

func sampleLines(text string) (lines []string) {
	const mostLines = 40
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && line[0] != '`' && !(dialect{}).isEmpty(line) {
			if lines = append(lines, line); len(lines) == mostLines {
				break
			}
		}
	}
	return lines
}

// try returns the share of numbers among the first cells of the lines below the header that have
// digits, and how many of all the lines the dialect splits.
func (d dialect) try(lines []string, header int) (numeric float64, split int) {
	const mostCells, mostBytes = 16, 1 << 10
	var cells []string
	numbers, all, width, previous := 0, 0, 0, ""
	for k, line := range lines {
		line = line[:min(len(line), mostBytes)]
		cells = d.split(cells[:0], line, mostCells)
		n, words := 0, 1
		if len(cells) > 1 {
			split++
			n, words = count(cells)
			if scores := len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !grid.IsScore(cell) })); scores > 1 {
				n, words = n+scores, words-scores
			}
			if d.spaces == 1 && (strings.Contains(line, "\t") || strings.Contains(line, "  ")) { // wider gaps would keep 6 - 4 whole
				words += 3 * looseDashes(line)
			}
		}
		if d.spaces > 0 && len(cells) > 1 { // Agent 1 and Agent 2 must not become one label twice
			if cells[0] == previous && grid.KindOf(previous) == grid.Word {
				words += 2
			}
			previous = cells[0]
		}
		for _, cell := range cells { // more cells may hide in one, as in a;b;0 of a;b;0,5
			hidden := strings.Count(cell, ";") + strings.Count(cell, "\t")
			if d.spaces > 0 { // one comma may be a pair's
				hidden += max(0, strings.Count(cell, ",")-1)
			}
			if hidden > 0 && !strings.Contains(line, `"`) && grid.KindOf(cell) != grid.Numeric {
				words += hidden
			}
		}
		if k >= header && strings.ContainsAny(line, "0123456789") {
			numbers, all = numbers+n, all+n+words
		}
		if k == header && d.spaces == 1 && width > len(cells) && strings.Contains(lines[k-1], "  ") { // wider gaps may part its labels
			all++
		}
		width = len(cells)
	}
	return float64(numbers) / float64(max(all, 1)), split
}

// looseDashes counts the dashes that one space parts from a digit.
func looseDashes(line string) (n int) {
	for _, after := range strings.Split(line, "- ")[1:] {
		if strings.IndexAny(after, "0123456789") == 0 {
			n++
		}
	}
	return n
}

// allBracketed reports whether each line is one tuple or list, as Python prints
// them, and not a row of pairs such as (1, -1), (2, -2).
func allBracketed(lines []string) bool {
	for _, line := range lines {
		inner := unbracket(line)
		if inner == line || !strings.ContainsAny(inner, `'"`) && strings.ContainsAny(inner, "()[]") {
			return false
		}
	}
	return true
}

// findThousands looks for numbers such as 1 200 between wider gaps, in a grid that is split at every
// space. It takes them so if only that makes the rows one length, and otherwise leaves a choice.
func findThousands(g *grid.Grid) {
	const mostLines, mostCells = 40, 1 << 10
	wide := dialect{spaces: 2}
	isSeveral := func(cell string) bool { return strings.Contains(cell, " ") && grid.KindOf(cell) != grid.Numeric }
	var lines []string
	widths, wideWidths, differ := map[int]bool{}, map[int]bool{}, false
	for _, row := range g.Rows[:min(len(g.Rows), mostLines)] {
		if !strings.Contains(row.Text, "  ") && len(lines) > 0 {
			return
		}
		cells, wideCells := g.Split(nil, row.Text, mostCells), wide.split(nil, row.Text, mostCells)
		numbers, words := count(cells)
		wideNumbers, _ := count(wideCells)
		if len(lines) == 0 && (numbers <= words && wideNumbers == 0 || words > 1) { // a title or a header
			continue
		} else if len(wideCells) < 2 || slices.ContainsFunc(wideCells, isSeveral) {
			return
		}
		lines, differ = append(lines, row.Text), differ || wideNumbers < numbers
		widths[len(cells)], wideWidths[len(wideCells)] = true, true
	}
	switch {
	case !differ || len(wideWidths) > 1:
	case len(widths) > 1:
		g.Split = wide.split
	case !isPrinted(lines):
		g.Regrouped = wide.split
	}
}

// isPrinted reports whether lines are aligned on the right as programs print a matrix:
// in columns of one width, or each as narrow as its cells allow.
func isPrinted(lines []string) bool {
	var ends []int
	tight := map[int]bool{0: true}
	for _, line := range lines {
		var these []int
		for i, runes := 0, []rune(line+"  "); i < len(runes)-2; i++ {
			if runes[i] != ' ' && runes[i+1] == ' ' {
				these = append(these, i)
				tight[len(these)] = tight[len(these)] || runes[i+2] != ' '
			}
		}
		if ends != nil && !slices.Equal(ends, these) {
			return false
		}
		ends = these
	}
	even, narrow := true, true
	for k := 1; k < len(ends); k++ {
		even, narrow = even && ends[k]-ends[k-1] == ends[1]-ends[0], narrow && tight[k]
	}
	return even || narrow
}
