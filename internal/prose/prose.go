// Package prose puts lists and counts into words.
package prose

import (
	"slices"
	"strconv"
	"strings"
)

// Either joins words as "a, b or c".
func Either[T ~string](words []T) string { return join(words, " or ") }

// All joins words as "a, b and c".
func All[T ~string](words []T) string { return join(words, " and ") }

func join[T ~string](words []T, conjunction string) string {
	var text strings.Builder
	for i, word := range words {
		if i > 0 && i == len(words)-1 {
			text.WriteString(conjunction)
		} else if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(string(word))
	}
	return text.String()
}

// AtMost shortens a list by ending it with a count of the rest, as in a, b, "7 more".
func AtMost(most int, words []string) []string {
	if len(words) <= most {
		return words
	}
	return append(slices.Clone(words[:most-1]), strconv.Itoa(len(words)-most+1)+" more")
}

// Count returns n with the noun that fits it, as in "1 strategy" and "2 strategies".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}
