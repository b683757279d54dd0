package delimited

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// This file takes off what programs print around a table. Every line keeps its number.

// uncomment takes off the mark that knitr or reprex puts before every line of what R prints.
func uncomment(text string) string {
	for _, mark := range [...]string{"\n##", "\n#>"} {
		if strings.HasPrefix(text, mark[1:]) && strings.Count(text, mark) == strings.Count(strings.TrimSpace(text), "\n") {
			return strings.ReplaceAll("\n"+text, mark, "\n")[1:]
		}
	}
	return text
}

// unbox redraws with bars and dashes a table that a terminal shows in a box, and takes the tall brackets off a matrix.
func unbox(text string) string {
	if corner, _ := utf8.DecodeRuneInString(strings.TrimSpace(text)); !strings.ContainsRune("┌╭┏╔╒⎛⎡", corner) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("│┃║┆", r) {
			return '|'
		} else if '─' <= r && r <= '╿' {
			return '-'
		} else if '⎛' <= r && r <= '⎦' {
			return ' '
		}
		return r
	}, text)
}

// isTypes reports whether a line gives the types of the columns, as under the header of a tibble.
func isTypes(line string) bool {
	return line[0] == '<' && !slices.ContainsFunc(strings.Fields(line), func(cell string) bool {
		return !slices.Contains([]string{"<chr>", "<char>", "<fct>", "<fctr>", "<dbl>", "<num>", "<int>"}, cell)
	})
}

// unframe empties the lines that give the size and the types of a data frame of pandas, Polars or Julia, or of a table of MATLAB.
func unframe(text string) string {
	const near = 200 // bytes from an end
	if strings.Contains(text[max(0, len(text)-near):], " rows x ") {
		return regexp.MustCompile(`\n\[\d+ rows x \d+ columns\]\s*$`).ReplaceAllString(text, "\n")
	} else if strings.HasPrefix(text, "shape: (") && !strings.Contains(text, "…") {
		return regexp.MustCompile(`^shape: .*(\n┌.*\n.*\n)│ ---.*\n.*`).ReplaceAllString(text, "$1\n")
	} else if !strings.Contains(text[:min(len(text), near)], "×") {
		return text
	}
	banner := regexp.MustCompile(`^\s*(?:(?:julia>|>>).*\s*)?(?:\w+ ?=\s*)?\d+×\d+ (?:DataFrame|table)\s*\n`).FindString(text)
	lines := strings.Split(text[len(banner):], "\n")
	if banner == "" || len(lines) < 2 {
		return text
	}
	for k, line := range lines {
		if _, cells, numbered := strings.Cut(line, "│"); k == 1 && numbered || strings.Trim(line, "─┼_ \r") == "" {
			lines[k] = ""
		} else if numbered {
			lines[k] = cells
		}
	}
	return strings.Repeat("\n", strings.Count(banner, "\n")) + strings.Join(lines, "\n")
}
