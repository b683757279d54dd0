package logtable

import (
	"fmt"
	"slices"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/heading"
)

// A pair is two columns that say the same of the left side and of the right.
type pair struct {
	columns [2]int
	marking marking
	rest    heading.Words // what their headings share
}

// pairs returns all those of the header.
func (r *reader) pairs() (pairs []pair) {
	const owners = "player team name"
	for _, m := range markings {
		for right, h := range r.headings {
			rest, found := h.Cut(m[1])
			for left := 0; found && left < len(r.headings); left++ {
				own, marked := r.headings[left].Cut(m[0])
				if m != byOwnership && marked && left != right && slices.Equal(own, rest) || m == byOwnership && r.headings[left] != nil && !own.Has(m[1]) &&
					(slices.Equal(own.Without(owners), rest.Without(owners)) || len(rest) == 0 && topicOf(own) == "") {
					pairs = append(pairs, pair{[2]int{left, right}, m, own})
				}
			}
		}
	}
	return pairs
}

// findNames returns the two columns that say who played.
func (r *reader) findNames() (pair, error) {
	r.names = pair{columns: [2]int{-1, -1}}
	var best []pair
	top, pairs := 0, r.pairs()
	if len(pairs) > len(r.header) { // labels such as "A 1", "A 2", "B 1" and "B 2"
		return pair{}, ErrNotALog
	}
	for _, p := range pairs {
		switch merit := r.merit(p); {
		case merit > top:
			best, top = []pair{p}, merit
		case merit == top && top > 0 && !slices.ContainsFunc(best, func(q pair) bool { return q.columns == p.columns }):
			best = append(best, p)
		}
	}
	const wordsMerit = 16
	switch p, ok := r.onlyTwoOfWords(); {
	case ok && top < wordsMerit:
		return p, nil
	case len(best) == 0:
		return pair{}, r.explainNoNames(pairs)
	case len(best) == 1:
		return best[0], nil
	}
	var readings []ask.Reading
	for _, r.names = range best {
		if r.findResults() == nil {
			readings = append(readings, r.reading(r.results[0], true))
		}
	}
	if readings == nil {
		return best[0], nil
	}
	return pair{}, ask.Which("", "more than one pair of columns could say who played", readings...)
}

// explainNoNames returns ErrNotALog unless the header has a result, and the names of a side are empty or missing.
func (r *reader) explainNoNames(pairs []pair) error {
	verdict := r.column(winnerTopics + " " + outcomeTopics)
	if verdict < 0 && !slices.ContainsFunc(r.sided(scoreTopics), func(p [2]int) bool { return min(p[0], p[1]) >= 0 }) || r.first == 0 {
		return ErrNotALog
	}
	for _, p := range pairs {
		for side, c := range p.columns {
			if topicOf(p.rest) == "" && r.mostly(c, grid.Blank) && !r.mostly(p.columns[1-side], grid.Numeric) {
				return ask.Advise(fmt.Errorf("%s: the header shows a match log, but most lines have no name under %s; fill them in, or name other columns with --columns LEFT,RIGHT,RESULT", r.Place(r.first-1, c), r.quote(c)), ask.ByColumns)
			}
		}
	}
	for c, h := range r.headings {
		for _, m := range markings {
			h = h.Without(m[0] + " " + m[1])
		}
		if r.header[c] == "" || c == verdict || topicOf(h) != "" || !r.mostly(c, grid.Word) {
			continue
		}
		repeats := r.distinct(func(cells []string) string { return cells[c] }) < len(r.sample)
		if repeats && r.most(func(cells []string) bool { return len(cells) == len(r.header) }) || verdict >= 0 && r.mostly(verdict, grid.Word) && len(r.header) <= 3 {
			return ask.Advise(fmt.Errorf("%s: the header shows a match log, but no rivals for the names under %s; add them, name them with --columns LEFT,RIGHT,RESULT or, if this is a table of payoffs, say --labels both", r.Place(r.first-1, c), r.quote(c)), ask.ByColumns, ask.By("it is a table of payoffs", "--labels", "both"))
		}
	}
	return ErrNotALog
}

// merit says how well a pair would do as the names, from 0 for not at all.
func (r *reader) merit(p pair) (merit int) {
	left, right := p.columns[0], p.columns[1]
	named := topicOf(p.rest) == ""
	winner := r.column(winnerTopics)
	namesWinner := winner >= 0 && winner != left && r.most(func(cells []string) bool { return cells[winner] == cells[left] || cells[winner] == cells[right] })
	words := !r.mostly(left, grid.Numeric) && !r.mostly(right, grid.Numeric) && r.shareNames(left, right, named)
	if !words && (!named && !namesWinner || !r.holdNumberedNames(p)) {
		return 0
	}
	for _, sign := range [...]bool{words, namesWinner, named, p.marking != byOutcome, !slices.Contains(p.rest, "id")} {
		if merit *= 2; sign {
			merit++
		}
	}
	return max(merit, 1)
}

// shareNames reports whether two columns are filled, and have a name in common unless their headings vouch for them.
func (r *reader) shareNames(left, right int, vouched bool) bool {
	seen := map[string]bool{}
	filled := r.most(func(cells []string) bool {
		seen[cells[left]] = cells[left] != ""
		return cells[left] != "" && cells[right] != ""
	})
	return filled && (vouched || r.some(func(cells []string) bool { return seen[cells[right]] }))
}

// holdNumberedNames reports whether a pair holds whole numbers that could be
// names, and not the payoffs of strategies that are called A and B, say.
func (r *reader) holdNumberedNames(p pair) bool {
	whole := r.most(func(cells []string) bool { return isWhole(cells[p.columns[0]]) && isWhole(cells[p.columns[1]]) })
	labelled := r.mostly(0, grid.Word) && r.distinct(func(cells []string) string { return cells[0] }) == len(r.sample)
	initials := p.marking == byOutcome && len(r.header[p.columns[0]]) == 1
	return whole && !labelled && !initials
}

// onlyTwoOfWords returns the columns of words, other than a result, if there are just two.
func (r *reader) onlyTwoOfWords() (p pair, ok bool) {
	var columns []int
	for c, topic := range r.topics {
		if r.mostly(c, grid.Word) && !heading.Is(topic, winnerTopics+" "+choiceTopics+" "+outcomeTopics+" score date timestamp") {
			columns = append(columns, c)
		}
	}
	if len(columns) != 2 || !r.shareNames(columns[0], columns[1], false) {
		return p, false
	}
	return pair{columns: [2]int(columns)}, true
}
