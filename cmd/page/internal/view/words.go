package view

import (
	"regexp"
	"strings"
)

var (
	asDownloads = strings.NewReplacer("; --format csv ", "; the CSV download ", "; --format json or csv ", "; either download ", "; --format json ", "; the JSON download ")
	// commandOnly is advice, at the end of a sentence, on a flag that has no control.
	commandOnly = regexp.MustCompile(`; --(start|lock) [^;]*$`)
)

// forPage fits a sentence of the command's to what the page has.
func forPage(sentence string) string {
	return commandOnly.ReplaceAllString(asDownloads.Replace(sentence), "")
}
