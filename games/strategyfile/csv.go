package strategyfile

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/saddle/saddle/internal/escape"
	"github.com/saddle/saddle/internal/label"
)

// recordsOf returns the lines of text as CSV, or nil if they are not.
func recordsOf(text string) [][]string {
	r := csv.NewReader(strings.NewReader(text))
	if first, _, _ := strings.Cut(text, "\n"); strings.Contains(first, "\t") {
		r.Comma = '\t'
	} else if strings.Contains(first, ";") {
		r.Comma = ';'
	}
	r.FieldsPerRecord, r.TrimLeadingSpace = -1, r.Comma != '\t'
	records, _ := r.ReadAll()
	return slices.DeleteFunc(records, func(record []string) bool { return strings.TrimSpace(strings.Join(record, "")) == "" })
}

// solveColumns returns where the header of text has what matters in the CSV of solve: for a tree,
// or else for a mixture, a point or both. It returns nil for any other text.
func solveColumns(text string) (forms [][]int) {
	first, _, _ := strings.Cut(text, "\n")
	header := slices.Concat(recordsOf(first)...)
	for _, names := range [...][]string{{"player", "action", "probability", "infoset"}, {"player", "strategy", "probability"}, {"player", "coordinate", "position"}} {
		if columns := label.Match(names, header); !slices.Contains(columns, -1) {
			forms = append(forms, columns)
		}
	}
	return forms
}

func parseSolveCSV(text string) (claims [2]*claim, err error) {
	records, forms := recordsOf(text), solveColumns(text)
	if records == nil || slices.ContainsFunc(records, func(record []string) bool { return len(record) != len(records[0]) }) {
		return claims, errors.New("its lines do not all have the fields of its header")
	}
	for k, record := range records[1:] {
		columns := forms[max(0, slices.IndexFunc(forms, func(form []int) bool { return record[form[2]] != "" }))]
		player := record[columns[0]]
		name, probability := escape.UndoFormula(record[columns[1]]), strings.TrimSpace(record[columns[2]])
		side := slices.Index(sides[:], label.Key(player))
		if side < 0 {
			return claims, fmt.Errorf("record %d: the player is %.40q, not row or column", k+1, player)
		}
		claims[side] = cmp.Or(claims[side], new(claim))
		if len(columns) > 3 {
			err = claims[side].addAction(record[columns[3]], name, probability)
		} else {
			err = claims[side].add(name, probability)
		}
		if err != nil {
			return claims, fmt.Errorf("record %d: %w", k+1, err)
		}
	}
	return claims, nil
}

// parseNamedColumn reads a name and a number a line, under any header that names no strategy.
// It returns nil and no error if text is not of that form.
func parseNamedColumn(text string, strategies []string) (c *claim, err error) {
	records := recordsOf(text)
	if slices.ContainsFunc(records, func(record []string) bool { return len(record) < 2 || strings.Join(record[2:], "") != "" }) {
		return nil, nil
	}
	for k, record := range records {
		isStrategy := func() bool { return label.Match(record[:1], strategies)[0] >= 0 }
		if k == 0 && !strings.ContainsFunc(record[1], unicode.IsNumber) && !isStrategy() {
			continue
		}
		c = cmp.Or(c, new(claim))
		if err := c.add(record[0], record[1]); err != nil && isStrategy() {
			return nil, fmt.Errorf("%.40q: %w", record[0], err)
		} else if err != nil {
			return nil, nil
		}
	}
	return c, nil
}
