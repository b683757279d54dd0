package answer

import (
	"strings"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/prose"
)

func capitalised(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

// A person's table lists at most this many strategies of each kind, and counts the rest.
const (
	mostPlayedListed   = 100
	mostUnplayedListed = 20
	unplayedSample     = 5 // listed when there are more than mostUnplayedListed
)

// notShown says what a table has left out, if anything, and which format has it.
func notShown(out *report.Printer, what string, format report.Format) {
	if what != "" {
		out.Linef("Not shown: %s; --format %s lists them all.", what, format)
	}
}

// more counts what is left out, or is empty.
func more(n int, one, many string) string {
	if n == 0 {
		return ""
	}
	return prose.Count(n, "more "+one, "more "+many)
}

// few joins the first names, and counts the rest.
func few(names []string) string { return prose.All(prose.AtMost(5, names)) }

// inWords keeps a strategy that is only numbered from reading as a number.
func inWords(side int, p games.Player, name string) string {
	if p.Labels == nil {
		return sides[side] + " " + name
	}
	return name
}
