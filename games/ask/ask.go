// Package ask holds the error of every reader for a file that it will not guess at, and the flags that would settle it.
package ask

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// A Question is the error for a file that can be read in more than one way.
type Question struct {
	Place    string // such as "line 1, field 2", or "" for the whole file
	Doubt    string // what is unclear there
	Readings []Reading
}

// A Reading is one answer to a Question.
type Reading struct {
	Description string   // one line
	Flags       []string // the arguments that choose it, such as "--labels", "both"
}

// Which returns a Question.
func Which(place, doubt string, readings ...Reading) error {
	return &Question{place, doubt, readings}
}

// By returns the Reading that some arguments choose.
func By(description string, flags ...string) Reading { return Reading{description, flags} }

// The readings whose argument stands for one of the user's.
var (
	ByBlank   = By("every such cell has this payoff", "--blank", "VALUE")
	ByColumns = By("it is a match log with these columns", "--columns", "LEFT,RIGHT,RESULT")
)

// IsOpen reports whether r has the flags of ByBlank or ByColumns, so that the user has yet to give a value.
func (r Reading) IsOpen() bool {
	return slices.Equal(r.Flags, ByBlank.Flags) || slices.Equal(r.Flags, ByColumns.Flags)
}

type advice struct {
	error
	readings []Reading
}

func (a advice) Unwrap() error { return a.error }

// Advise attaches to an error the readings that its message names. It is no Question, because a change to the file is as likely a remedy.
func Advise(err error, readings ...Reading) error { return advice{err, readings} }

// ReadingsOf returns the readings of a Question, or those that another error advises.
func ReadingsOf(err error) []Reading {
	if q, ok := errors.AsType[*Question](err); ok {
		return q.Readings
	}
	a, _ := errors.AsType[advice](err)
	return a.readings
}

// Error gives the doubt, and then a line for each reading with its flags as they would be typed in a shell.
func (q *Question) Error() string {
	var text strings.Builder
	if q.Place != "" {
		text.WriteString(q.Place + ": ")
	}
	text.WriteString(q.Doubt + "; say which is meant:")
	for _, r := range q.Readings {
		text.WriteString("\n  " + Command(r.Flags) + "  " + r.Description)
	}
	return text.String()
}

// Command returns arguments as they would be typed in a shell.
func Command(arguments []string) string {
	words := make([]string, len(arguments))
	for k, argument := range arguments {
		words[k] = shellWord(argument)
	}
	return strings.Join(words, " ")
}

func shellWord(word string) string {
	if word != "" && !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.,/%+=:", r)
	}) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
