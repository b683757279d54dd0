package grid

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/internal/label"
)

// No number shows whose payoffs a table has. They are the row player's, unless the words around it raise a doubt.
const (
	rivalWords = "vs versus against opponent opponents opp enemy rival loser"
	gainWords  = "win wins won winrate gain gains profit profits payoff payoffs benefit"
)

var givesToColumn = sync.OnceValue(func() *regexp.Regexp {
	const gain, column = `(payoffs?|gains?|wins?|winnings|rates?|scores?)`, `(column( player)?|colin|player (2|b|ii))`
	return regexp.MustCompile(`(?i)\b(` + gain + ` (to|of|for) (the )?` + column + `|` + column + `['’]s (win )?` + gain + `|column (beats|wins|vs|against))\b`)
})

// tellsOfLosses reports whether a title or a corner says that the cells are what the row player loses.
func tellsOfLosses(text string) bool {
	if rows, columns, parted := strings.Cut(strings.Replace(text, `\`, "/", 1), "/"); parted {
		if strings.Contains(rows, "→") || strings.Contains(columns, "↓") {
			rows, columns = columns, rows
		}
		if heading.Parse(rows).Has(rivalWords) && !heading.Parse(columns).Has(rivalWords+" "+gainWords) {
			return true
		}
	}
	words := heading.Parse(text)
	return len(words) > 0 && heading.Is(words[0], "loss losses cost costs") && !words.Has(gainWords) || givesToColumn().MatchString(text)
}

// wordsForLosses returns the text about a matrix that suggests it has the row player's losses, or "".
func (l *layout) wordsForLosses(corner string) string {
	texts := []string{corner}
	for _, row := range slices.Concat(l.Comments, l.Rows[:l.top]) {
		if row.Line < l.headLine {
			texts = append(texts, strings.TrimSpace(strings.Join(l.leading(nil, row, 40), " ")))
		}
	}
	if k := slices.IndexFunc(texts, tellsOfLosses); k >= 0 {
		return texts[k]
	}
	isOwn := func(name string) bool { return !label.IsRival(name) }
	if l.rowLabels != nil && !slices.ContainsFunc(l.rowLabels, isOwn) && !slices.ContainsFunc(l.columnLabels, label.IsRival) {
		return l.rowLabels[0]
	}
	return ""
}

// namesColumnPlayer reports whether the heading of the payoffs in records has a word of the columns' heading, and none of the rows'.
func namesColumnPlayer(row, column, payoff string) bool {
	rows, columns, words := strings.Join(heading.Parse(row), " "), strings.Join(heading.Parse(column), " "), heading.Parse(payoff)
	return words.Without(rows).Has(columns) && !words.Without(columns).Has(rows) && !words.Has("vs versus against loss losses cost")
}

// askOwner asks whose payoffs the cells are. The flags keep them for the row player.
func askOwner(place, words string, flags ...string) error {
	return ask.Which(place, format.Quote(words)+" suggests that the cells are not what the row player gains",
		ask.By("they are the row player's losses, or the column player's gains", "--minimize"), ask.By("they are the row player's gains", flags...))
}
