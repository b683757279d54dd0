package paste

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/saddle/saddle/games/internal/grid"
)

const braced = `\{((?:[^{}]|\{[^{}]*\})*)\}`

var (
	environment = pattern(`\\begin\{(?:(\w*matrix)\}|(\w*matrix\*)\}(?:\[\w\])?|(array|tabular)\}(?:\[\w\])?\s*` + braced + `|game\}\{\d+\}\{\d+\}(?:\[[^\]]*\])*)`)
	bordered    = pattern(`\\k?bordermatrix\s*\{((?:[^{}]|` + braced + `)*)\}`)
	rowEnd      = pattern(`\\\\|\\cr\b`)
	comment     = pattern(`(?m)(^|[^\\])%.*$`)
	rule        = pattern(`\\(?:hline|hdashline|toprule|midrule|bottomrule|(?:cline|cmidrule(?:\(\w*\))?|hhline)\{[^{}]*\})|^\[[\d.]+\w\w\]`)
	spanning    = pattern(`\\multi(column|row)\{(\d{1,3})\}` + braced)
	fraction    = pattern(`\\[dtcs]?frac\s*(?:\{\s*(-?[\d.]+)\s*\}|(\d))\s*(?:\{\s*([\d.]+)\s*\}|(\d))`)
	mixed       = pattern(`\d\s*\\[dtcs]?frac`)
	mixedNumber = pattern(`^[\s$]*(-?)(\d{1,9})\s*\\[dtcs]?frac\s*(?:\{(\d{1,9})\}|(\d))\s*(?:\{(\d{1,9})\}|(\d))[\s$]*$`)
	styling     = pattern(`\\(?:text\w*|math\w+|mbox|emph|boldsymbol|underline|boxed|bf|bm|it|rm|left|right|displaystyle|quad)\b|\\(?:h?phantom|(?:cell)?color)\{[^{}]*\}|\\[,;:! ]|\$`)
	// factor is a sign or a number before a matrix, and power what makes another matrix of it.
	factor = pattern(`(?:[-\d]|\\[dt]?frac` + braced + braced + `|\\cdot|\\times)[ \t]*(?:\\left\s*[(\[])?\s*$`)
	power  = pattern(`^\\end\{[\w*]+\}\s*(?:\\right\s*[)\]])?\s*(?:\^|')`)
)

var symbols = strings.NewReplacer(`{,}`, ",", `\%`, "%", `\_`, "_", `\#`, "#", `\pm`, "±", "\x00", "&", "~", " ")

// readLaTeX returns each matrix, array or table.
func readLaTeX(text string) (matrices []*grid.Grid, err error) {
	text = comment().ReplaceAllString(text, "$1")
	for line := 1; ; {
		at := environment().FindStringIndex(text)
		if at == nil {
			return matrices, nil
		}
		line += strings.Count(text[:at[1]], "\n")
		isGame := strings.HasPrefix(text[at[0]:], `\begin{game}`)
		body, _, closed := strings.Cut(text[at[1]:], `\end{`)
		before := text[strings.LastIndexByte(text[:at[0]], '\n')+1 : at[0]]
		switch text = text[at[1]+len(body):]; {
		case !closed || strings.Contains(body, `\begin{`):
			return nil, fmt.Errorf(`line %d: the matrix has no \end, or holds another; paste one plain matrix or array`, line)
		case factor().MatchString(before) || power().MatchString(text):
			return nil, fmt.Errorf("line %d: the matrix has a factor or a power; write out the matrix that results", line)
		}
		g := &grid.Grid{Name: fmt.Sprintf("line %d", line)}
		if isGame && !strings.Contains(body, "&") { // as package sgamevar parts its cells
			body = strings.ReplaceAll(body, `\>`, "&")
		}
		rows := rowEnd().Split(body, -1)
		midrule := slices.IndexFunc(rows, func(row string) bool { return strings.Contains(row, `\midrule`) })
		for r, row := range rows {
			cells := latexCells(row)
			namesRows := r == midrule-1 && len(g.Rows) > 0 && len(cells) > 1 && grid.KindOf(cells[0]) == grid.Word && grid.Filled(cells) == 1 // as pandas ends a header
			if grid.Filled(cells) > 0 && !namesRows {
				blank := row[:len(row)-len(strings.TrimLeft(row, " \t\r\n"))]
				g.Rows = append(g.Rows, grid.Row{Line: line + strings.Count(blank, "\n"), Cells: cells})
			}
			line += strings.Count(row, "\n")
		}
		matrices = append(matrices, g)
	}
}

// latexCells returns the cells of a row as plain text. One that has any other
// command keeps its braces, so that it cannot pass for a number.
func latexCells(row string) (cells []string) {
	for cell := range strings.SplitSeq(strings.ReplaceAll(rule().ReplaceAllString(row, ""), `\&`, "\x00"), "&") {
		width := 1
		if span := spanning().FindStringSubmatch(cell); span != nil && span[1] == "column" {
			width, _ = strconv.Atoi(span[2])
		}
		if parts := mixedNumber().FindStringSubmatch(cell); parts != nil {
			whole, _ := strconv.Atoi(parts[2])
			above, _ := strconv.Atoi(parts[3] + parts[4])
			if below, _ := strconv.Atoi(parts[5] + parts[6]); above < below {
				cell = fmt.Sprintf("%s%d/%d", parts[1], whole*below+above, below)
			}
		} else if !mixed().MatchString(cell) {
			cell = fraction().ReplaceAllString(cell, "$1$2/$3$4")
		}
		cell = symbols.Replace(styling().ReplaceAllString(spanning().ReplaceAllString(cell, ""), ""))
		if !strings.Contains(cell, `\`) {
			cell = strings.NewReplacer("{", "", "}", "").Replace(cell)
		}
		if cell = strings.Join(strings.Fields(cell), " "); strings.HasPrefix(cell, "- ") {
			cell = "-" + cell[2:]
		}
		cells = append(append(cells, cell), make([]string, max(0, width-1))...)
	}
	return cells
}
