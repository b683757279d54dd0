// Package label decides when two labels name the same strategy. Every reader
// and every command asks it, so they agree on what a file says.
package label

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Key returns what the spellings of one label have in common, "vs Ryu" and "ryu" among them.
// They may differ in case, spacing and a final stop.
func Key(label string) string {
	name, _ := cutVersus(strings.TrimSuffix(strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(label))), " "), "."))
	return name
}

// IsRival reports whether a label is like "vs Ryu".
func IsRival(label string) bool {
	_, found := cutVersus(strings.ToLower(label))
	return found
}

func cutVersus(lower string) (name string, found bool) {
	for _, prefix := range [...]string{"vs ", "vs. ", "vs_", "vs.", "versus "} {
		if name, found = strings.CutPrefix(lower, prefix); found {
			break
		}
	}
	return name, found
}

// identifier is Key for a name that a program may have respelled, as R makes Mono.Red of Mono-Red.
func identifier(label string) string {
	key := Key(label)
	if first, _ := utf8.DecodeRuneInString(key); !unicode.IsLetter(first) {
		return key
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" .-", r) {
			return '_'
		}
		return r
	}, key)
}

// Same reports whether Match would take two labels for one.
func Same(a, b string) bool { return identifier(a) == identifier(b) }

// Match returns for each row the column that has its label, or −1. No column is
// given twice, and one that is spelled just as the row comes first.
func Match(rows, columns []string) []int {
	matches := make([]int, len(rows))
	if slices.Equal(rows, columns) {
		for i := range matches {
			matches[i] = i
		}
		return matches
	}
	for i := range matches {
		matches[i] = -1
	}
	if len(columns) > len(rows) { // the shorter list is the one to hash
		for j, i := range Match(columns, rows) {
			if i >= 0 {
				matches[i] = j
			}
		}
		return matches
	}
	taken := make([]bool, len(columns))
	for _, spell := range []func(string) string{func(label string) string { return label }, Key, identifier} {
		free := map[string][]int{}
		for j, label := range columns {
			if !taken[j] {
				name := spell(label)
				free[name] = append(free[name], j)
			}
		}
		for i, label := range rows {
			if matches[i] >= 0 || len(free) == 0 {
				continue
			} else if name := spell(label); len(free[name]) > 0 {
				matches[i], free[name] = free[name][0], free[name][1:]
				taken[matches[i]] = true
			}
		}
	}
	return matches
}

// Counterparts is Match where the rows and the columns name the same
// strategies, in any order. Otherwise it returns nil.
func Counterparts(rows, columns []string) []int {
	if len(rows) == 0 || len(rows) != len(columns) {
		return nil
	}
	if matches := Match(rows, columns); !slices.Contains(matches, -1) {
		return matches
	}
	return nil
}

// InOrder is Counterparts for a table that is known to have the same strategies
// on both sides, though its labels may be missing or abbreviated. It returns nil
// unless the table is square and no label is in one place among the rows and in
// another among the columns.
func InOrder(rows, columns []string, m, n int) []int {
	if m != n {
		return nil
	}
	for i, j := range Match(rows, columns) {
		if j >= 0 && j != i {
			return nil
		}
	}
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	return order
}

// Union returns the rows' labels and then those that only the columns have, and the place of each column among them.
func Union(rows, columns []string) (all []string, places []int) {
	all, places = slices.Clone(rows), Match(columns, rows)
	for j, label := range columns {
		if places[j] < 0 {
			all, places[j] = append(all, label), len(all)
		}
	}
	return all, places
}

// HasRepeats reports whether two labels are spelled the same.
func HasRepeats(labels []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(labels)))) < len(labels)
}
