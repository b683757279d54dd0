// Package paste reads matrices as people paste them from a program or a paper:
// the literals of Python, MATLAB, Julia and Mathematica (literal.go), what those
// print, and LaTeX (latex.go). Two matrices may be the two players' (players.go).
//
//	text     = { matrix | other line }
//	matrix   = [prompt] [name "="] { function "(" } list closing | heading { row } | LaTeX environment
//	list     = open { list | cell | "," | ";" | line break } close
package paste

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
)

// pattern compiles on first use, which keeps it out of the start of every command.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

const (
	prompt     = `^[ \t]*(?:(?:>>>?|julia>|(?:In|Out) ?\[\d+\](?::=|:|=))[ \t]*)?`
	assignment = `(?:([\pL_][\pL\w. ]*?)[ \t]*(?::?=|<-|:)\s*)?`
)

var (
	// beforeList leaves out functions, such as transpose, that could change the matrix.
	beforeList = pattern(prompt + assignment + `((?i:(?:\w+\.)*(?:(?:as)?array|(?:as)?matrix|mat|tensor|game|MatrixForm)[(\[]\s*)*)[\[{(]`)
	afterList  = pattern(`^(?:,\s*(?:dtype\s*=\s*)?[A-Za-z][\w.]*)?[\s)\]]*?[ \t)\]]*[,;]?[ \t]*(?://[ \t]*MatrixForm|[#%].*)?\r?(?:\n|$)`)
	heading    = pattern(prompt + `(?:([\pL_][\pL\w.]*)[ \t]*=|[A-Z]:|\d+[×x]\d+ \w+\{.*\}:)[ \t\r]*(?:\n|$)`)
	numeric    = pattern(`^[\[{(\s]*(?:[-+−.\d'"#%]|[\w.]+\(|None)`)
	expression = pattern(prompt + `[\pL_][\w.]*[ \t]*=[^,;"]*\[\s*\[|^[^,;"]*\b(?:matrix|[rc]bind)\(c\(|^\w+\[\{\{`)
	printedRow = pattern(`^\s*(?:Columns? \d|[-+\d.e/* \t]+\r?(?:\n|$))`)
	echo       = pattern(`^(?:>>>?|julia>|(?:In|Out) ?\[\d+\]:)\s*\w*$|^(?:import|from|using) `)
	scale      = pattern(`^1\.0+(e[-+]\d+)\s+\*$`)
)

// A text's first lines show what it is.
const mostLines, mostBytes = 20, 1 << 12

// isLaTeX reports whether a matrix's environment begins early, and not in a cell of a table.
func isLaTeX(start string) bool {
	at := environment().FindStringIndex(start)
	first, _, _ := strings.Cut(start, "\n")
	return at != nil && !strings.Contains(start[:at[0]], `"`) && (at[0] < len(first) || strings.Count(first, ",") == strings.Count(first, ", ") && !strings.Contains(first, "\t"))
}

// isCode reports whether a text holds a literal or a print-out, and not a table whose cells or titles have brackets.
func isCode(start string) bool {
	for range mostLines {
		line, rest, _ := strings.Cut(start, "\n")
		if at := beforeList().FindStringSubmatchIndex(start); at != nil && numeric().MatchString(start[at[1]:]) {
			first, after, _ := strings.Cut(start[at[1]:], "]")
			isNested, isCalled := isOpening(strings.TrimSpace(start[at[1]:])[0]), at[2] >= 0 || at[5] > at[4]
			if isNested || start[at[1]-1] == '[' && (strings.ContainsAny(first, ";\n") && (isCalled || !strings.Contains(after, ",")) || isCalled && len(after) < 4) {
				return true
			}
		} else if printed := heading().FindString(start); printed != "" {
			return printedRow().MatchString(start[len(printed):])
		} else if expression().MatchString(line) {
			return true // and it is refused
		}
		if start = rest; !isComment(line) && !echo().MatchString(strings.TrimSpace(line)) && strings.ContainsAny(line, "0123456789,;\t") {
			break
		}
	}
	return false
}

func isComment(line string) bool { return strings.IndexAny(strings.TrimSpace(line), "#%`") == 0 }

// Find returns the matrices in a text and notes on them, or nil if it is not
// pasted. The decimal mark is "point", "comma" or "".
func Find(text, decimal string) (matrices []*grid.Grid, notes []string, err error) {
	if start := strings.TrimSpace(text[:min(len(text), mostBytes)]); strings.Contains(start, "c(") && rMatrix().MatchString(start) {
		text = withoutR(text)
	} else if first, _, _ := strings.Cut(start, "\n"); strings.Contains(first, "*") && scale().MatchString(strings.TrimSpace(first)) {
		text = "ans =\n" + text // MATLAB's print-out, copied from below its heading
	}
	if first, _, _ := strings.Cut(text[:min(len(text), mostBytes)], "bordermatrix"); strings.HasSuffix(strings.TrimSuffix(first, "k"), `\`) && !strings.ContainsAny(first, "\",\t") {
		text = bordered().ReplaceAllString(text, `\begin{matrix}$1\end{matrix}`)
	}
	if start := text[:min(len(text), mostBytes)]; strings.ContainsAny(start, `[{(=:`) && !strings.HasPrefix(start, grid.Corner) {
		if strings.Contains(start, `\begin{`) && isLaTeX(start) {
			matrices, err = readLaTeX(format.UnixLines(text))
			return matrices, nil, err
		} else if isCode(format.UnixLines(start)) {
			return readCode(format.UnixLines(text))
		}
	}
	g, err := oneLine(text, decimal)
	if g == nil {
		return nil, nil, err
	}
	return []*grid.Grid{g}, nil, nil
}

// readCode returns each literal and each print-out.
func readCode(text string) (matrices []*grid.Grid, notes []string, err error) {
	names := map[string]bool{}
	for line := 1; text != ""; {
		var found []*grid.Grid
		first, rest, _ := strings.Cut(text, "\n")
		name := ""
		if at := beforeList().FindStringSubmatch(text); at != nil && numeric().MatchString(text[len(at[0]):]) {
			name = at[1]
			found, rest, err = readLiteral(text[len(at[0])-1:])
		} else if at := heading().FindStringSubmatch(text); at != nil {
			name, found = at[1], []*grid.Grid{{Source: grid.List, Bare: true}}
			rest = readPrinted(found[0], text[len(at[0]):])
		} else if first = strings.TrimSpace(first); first != "" && !isComment(first) && !echo().MatchString(first) {
			// A statement may stand beside the matrices, unless it could add to one or change it.
			if target := first[:strings.IndexAny(first+" ", " =[(.*+")]; names[target] || strings.ContainsAny(first, "[{") || strings.Contains(first, "(c(") || grid.KindOf(target) != grid.Word {
				err = fmt.Errorf("%s is not part of a plain matrix, and saddle runs no code; paste the matrix as it prints", format.Quote(first))
			}
			if len(notes) == 0 {
				notes = append(notes, fmt.Sprintf("passed over what is not a matrix, from line %d", line))
			}
		}
		if err != nil {
			return nil, nil, fmt.Errorf("line %d: %w", line, err)
		}
		for _, g := range found {
			g.Name, names[name] = cmp.Or(name, fmt.Sprintf("line %d", line)), true
			matrices = append(matrices, g)
		}
		text, line = rest, line+strings.Count(text[:len(text)-len(rest)], "\n")
	}
	if matrices == nil {
		return nil, nil, errors.New("there is no matrix")
	}
	return matrices, notes, nil
}

// readPrinted reads the rows under a heading. MATLAB may put a common factor
// first, and prints a wide matrix a few columns at a time.
func readPrinted(g *grid.Grid, text string) (rest string) {
	exponent, next := "", 0
	for ; text != "" && !heading().MatchString(text); text = rest {
		var line string
		line, rest, _ = strings.Cut(text, "\n")
		cells := splitCells(strings.TrimSpace(line))
		if factor := scale().FindStringSubmatch(strings.TrimSpace(line)); factor != nil {
			exponent = factor[1]
			continue
		}
		switch {
		case len(cells) == 0:
			continue
		case cells[0] == "Columns" || cells[0] == "Column":
			next = 0
			continue
		case cells[0] == ">>" || cells[0] == "julia>" || strings.ContainsAny(line, "=[") || isComment(line):
			return text
		case next == len(g.Rows):
			g.Rows = append(g.Rows, grid.Row{Line: next + 1})
		}
		for _, cell := range cells {
			g.Rows[next].Cells = append(g.Rows[next].Cells, cell+exponent)
		}
		next++
	}
	return text
}

// oneLine returns the matrix in a line such as 4 1; 1 2, or nil if the text is
// no such line. With bare commas, as in 4,1;1,2, it could be one row of
// decimals, so the decimal mark must be given.
func oneLine(text, decimal string) (*grid.Grid, error) {
	if text = strings.TrimSpace(text); decimal == "comma" || strings.Contains(text, "\n") || strings.ContainsAny(text, "\r([\"") || !strings.Contains(text, ";") {
		return nil, nil
	}
	g, couldBeRow := &grid.Grid{Source: grid.List, Bare: true}, true
	for row := range strings.SplitSeq(strings.TrimSuffix(text, ";"), ";") {
		row = strings.TrimSpace(row)
		cells := splitCells(row)
		_, isNumber := format.Number(row)
		if len(cells) < 2 || len(g.Rows) > 0 && len(cells) != len(g.Rows[0].Cells) || !isNumber && grid.KindOf(row) == grid.Numeric && thousands().MatchString(row) {
			return nil, nil
		}
		g.Rows, couldBeRow = append(g.Rows, grid.Row{Line: len(g.Rows) + 1, Cells: cells}), couldBeRow && isNumber
	}
	if n := len(g.Rows); couldBeRow && decimal == "" {
		return nil, ask.Which("line 1", "the commas could separate payoffs or mark decimals",
			ask.By(fmt.Sprintf("a %d×%d game with semicolons between its rows", n, len(g.Rows[0].Cells)), "--decimal", "point"),
			ask.By(fmt.Sprintf("a 1×%d game with decimal commas", n), "--decimal", "comma"))
	}
	return g, nil
}

var thousands = pattern(`^[-+]?\d{1,3}(,\d{3})+(\.\d*)?$`)
