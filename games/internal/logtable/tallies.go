package logtable

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/internal/number"
)

// tallies returns the totals, scores and rates that the headings suggest.
func (r *reader) tallies() (all []*result) {
	if r.Codes != nil {
		return nil
	}
	for _, wins := range r.sided(winTopics) {
		switch losses, matches := r.sided(lossTopics), r.column(countTopics); {
		case wins[0] < 0 || r.topics[wins[0]] == "winner":
		case wins[1] >= 0:
			res := r.totals(wins, false)
			all, res.flags = append(all, res), []string{"--wins"}
			if r.isSeries(wins) && !r.Wins {
				all = append(all, r.scores(wins, "higher"))
			}
		case len(losses) > 0 && losses[0][0] >= 0:
			all = append(all, r.totals([2]int{wins[0], losses[0][0]}, false))
		case matches >= 0 && !r.isFlag(wins[0]):
			all = append(all, r.totals([2]int{wins[0], matches}, true))
		}
	}
	for _, p := range r.sided(scoreTopics) {
		if min(p[0], p[1]) >= 0 && !r.Wins {
			all = append(all, r.scores(p, "higher"))
		}
	}
	for _, p := range r.sided(payoffTopics) { // unless one side pays the other, they may be scores
		if min(p[0], p[1]) >= 0 && !r.Wins && r.most(func(cells []string) bool {
			left, _ := r.readNumber(cells[p[0]])
			right, ok := r.readNumber(cells[p[1]])
			return ok && left != -right
		}) {
			all = append(all, r.scores(p, "higher"))
		}
	}
	for _, p := range r.sided(rateTopics) {
		if p[0] >= 0 && !r.Wins {
			all = append(all, r.rates(p))
		}
	}
	return all
}

// isFlag reports whether column c says yes or no of one match, and counts nothing.
func (r *reader) isFlag(c int) bool {
	return !slices.Contains(r.headings[c], "wins") && r.having(c, func(v float64) bool { return v > 1 }) == 0
}

// isSeries reports whether the wins look like those of matches that go to the first to win two, three or four games.
func (r *reader) isSeries(wins [2]int) bool {
	return len(r.sample) > 1 && slices.ContainsFunc([]string{"2", "3", "4"}, func(goal string) bool {
		return r.most(func(cells []string) bool {
			return max(cells[wins[0]], cells[wins[1]]) == goal && len(cells[wins[0]]+cells[wins[1]]) == 2
		})
	})
}

// leftWins reads a log of winners and losers. A tie is marked as one, or has equal scores.
func (r *reader) leftWins() *result {
	names, isTied, verdict := r.names.columns, r.tieFlag(), r.column(outcomeTopics)
	scoreline := r.column("score scoreline ft " + outcomeTopics)
	scores := slices.DeleteFunc(r.sided(scoreTopics), func(p [2]int) bool {
		return min(p[0], p[1]) < 0 || r.mostly(p[0], grid.Word) || r.some(func(cells []string) bool { res := r.scores(p, "higher"); return res.read(cells).lead(res) < 0 }) ||
			!r.most(func(cells []string) bool { return cells[p[0]] != cells[p[1]] })
	})
	return &result{meaning: "won by the first", read: func(cells []string) outcome {
		o := outcome{total: 1, matches: 1}
		if strings.EqualFold(cells[names[0]], cells[names[1]]) || verdict >= 0 && heading.Is(strings.ToLower(cells[verdict]), tieTopics) ||
			len(scores) > 0 && cells[scores[0][0]] != "" && cells[scores[0][0]] == cells[scores[0][1]] ||
			scoreline >= 0 && isLevel(cells[scoreline]) || isTied(cells, &o.fault) {
			o.total = 0.5
		}
		return o
	}}
}

// tieFlag returns what reports whether a column of yes and no, if there is one, marks a row as a tie.
func (r *reader) tieFlag() func(cells []string, fault **cellError) bool {
	c := r.column(tieTopics)
	isFlag := c >= 0 && r.isFlag(c) && r.having(c, func(v float64) bool { return v != 0 && v != 1 }) == 0
	return func(cells []string, fault **cellError) bool {
		return isFlag && cells[c] != "" && r.readCount(cells, c, fault) > 0
	}
}

func isLevel(cell string) bool {
	scores := scoresOf(cell)
	return scores != nil && scores[0] == scores[1]
}

// totals reads the numbers of wins, of any ties, and of losses or else of all matches.
func (r *reader) totals(columns [2]int, ofAll bool) *result {
	res, ties := &result{columns: columns[:], summed: true, meaning: "with wins in " + r.quote(columns[0])}, r.column(tieTopics)
	if ties < 0 && r.topics[columns[0]] == "w" {
		ties = r.column("d t")
	}
	if ties >= 0 {
		res.meaning += ", ties in " + r.quote(ties)
	}
	res.meaning += map[bool]string{false: " and losses in ", true: " out of "}[ofAll] + r.quote(columns[1])
	oneMatch := ties < 0 && r.isFlag(columns[0]) && r.isFlag(columns[1]) // which is tied if neither won
	res.read = func(cells []string) (o outcome) {
		won, tied := r.readCount(cells, columns[0], &o.fault), 0.0
		if o.matches = r.readCount(cells, columns[1], &o.fault); ties >= 0 && cells[ties] != "" {
			tied = r.readCount(cells, ties, &o.fault)
		} else if oneMatch && won+o.matches == 0 {
			tied = 1
		}
		if !ofAll {
			o.matches += won + tied
		} else if o.matches < won+tied {
			return failure(columns[1], "at least as many matches as wins and ties")
		}
		o.total, o.ties, o.slack = won+tied/2, tied, tied/2/o.matches
		return o
	}
	return res
}

// rates reads the left side's win rate, any win rate of the right's, and any number of matches.
func (r *reader) rates(columns [2]int) *result {
	matches := r.column(countTopics)
	res := &result{columns: slices.DeleteFunc(columns[:], func(c int) bool { return c < 0 }), summed: true, uncounted: matches < 0}
	if res.meaning = "with the win rate in " + r.quote(columns[0]); matches >= 0 {
		res.meaning += " over " + r.quote(matches)
	}
	above := func(least float64) int {
		return r.count(func(cells []string) bool { v, _ := r.readWith(cells[columns[0]], number.Comma); return v > least })
	}
	whole := 1.0
	if 2*above(1) > above(0) { // a typo or two must not turn fractions into percentages
		whole, res.meaning = 100, res.meaning+", in percent"
	}
	res.read = func(cells []string) outcome {
		o := outcome{matches: 1, slack: 0.005}
		if matches >= 0 {
			if o.matches = r.readCount(cells, matches, &o.fault); o.matches == 0 {
				return o
			}
		}
		for side, c := range res.columns {
			v, ok := r.readWith(cells[c], number.Comma) // a rate is never in the thousands
			if !strings.Contains(cells[c], "%") {
				v /= whole
			}
			if !ok || v < 0 || v > 1 {
				return failure(c, fmt.Sprintf("a win rate from 0 to %v", whole))
			}
			if side == 1 { // what neither wins is ties
				v = (1 + o.total - v) / 2
			}
			o.total = v
		}
		o.total *= o.matches
		return o
	}
	return res
}

// scores reads one match a row, which the higher score wins unless the lower is better. Another column may break a tie.
func (r *reader) scores(columns [2]int, better string) *result {
	better = cmp.Or(r.better, better)
	meaning := fmt.Sprintf("won by the %s of %s and %s", better, r.quote(columns[0]), r.quote(columns[1]))
	return &result{columns: columns[:], meaning: meaning, read: func(cells []string) outcome {
		var scores [2]float64
		for side, c := range columns {
			var ok bool
			if scores[side], ok = r.readNumber(cells[c]); !ok {
				return failure(c, "a score")
			}
		}
		share := shareOfHigher(scores[0], scores[1])
		if better == "lower" {
			share = 1 - share
		}
		return outcome{total: share, matches: 1, slack: min(share, 1-share)}
	}}
}

func shareOfHigher(left, right float64) float64 { return float64(1+cmp.Compare(left, right)) / 2 }

// readCount returns the number of matches in a cell, where true is one. It keeps the first fault.
func (r *reader) readCount(cells []string, c int, fault **cellError) float64 {
	text := cells[c]
	v, ok := r.readNumber(text)
	switch whole, decimals, _ := strings.Cut(text, "."); {
	case !ok && heading.Is(strings.ToLower(text), "true yes y t"):
		return 1
	case !ok && !heading.Is(strings.ToLower(text), "false no n f") || v < 0:
		*fault = cmp.Or(*fault, failure(c, "a number of matches").fault)
	case len(decimals) == 3 && len(whole) <= 3 && v >= 1 && r.Mark == 0 && !r.Points:
		*fault = cmp.Or(*fault, &cellError{c, "could be in the thousands",
			[]ask.Reading{ask.By("the point marks thousands", "--decimal", "comma"), ask.By("it marks decimals", "--decimal", "point")}})
	}
	return v
}

// readNumber reads a count or a score. Those are seldom fractions, so 1,234 is in the thousands.
func (r *reader) readNumber(cell string) (float64, bool) {
	if len(cell) == 1 && cell[0]-'0' < 10 { // most are, and this keeps a second result cheap
		return float64(cell[0] - '0'), true
	}
	return r.readWith(cell, number.Point)
}

// readWith reads a number whose decimal mark, where neither it nor the caller shows one, is the likely one.
func (r *reader) readWith(cell string, likely number.Mark) (float64, bool) {
	v, ok := format.Number(cell)
	if !ok || r.Mark == number.Comma && !r.Points {
		plain, _, _ := number.Normalize(cell, cmp.Or(r.Mark, likely))
		v, ok = number.Float(plain)
	}
	return v, ok && format.Usable(v)
}
