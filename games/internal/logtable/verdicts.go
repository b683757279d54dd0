package logtable

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/internal/label"
)

// A code is one way in which a single cell can give the left side's result.
type code struct {
	flag, meaning string // the value of --codes that chooses it, if any does
	read          func(cell, left, right string) (result float64, ok bool)
}

// listed returns the code that has a cell for a win of the left side, one for a loss, and any others for a tie.
func listed(cells ...string) code {
	meaning := fmt.Sprintf("%s for a win of the first name and %s for a loss", cells[0], cells[1])
	return code{strings.Join(cells, ","), meaning, func(cell, _, _ string) (float64, bool) {
		k := slices.IndexFunc(cells, func(text string) bool { return strings.EqualFold(text, cell) })
		if k < 0 {
			v, isNumber := format.Number(cell)
			k = slices.IndexFunc(cells, func(text string) bool { w, ok := format.Number(text); return ok && isNumber && v == w })
		}
		return [...]float64{0, 1, 0, 0.5}[min(k+1, 3)], k >= 0
	}}
}

func byName(cell, left, right string) (float64, bool) {
	isLeft, isRight := strings.EqualFold(cell, left), strings.EqualFold(cell, right)
	return (1 + one(isLeft) - one(isRight)) / 2, isLeft || isRight
}

func one(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// verdicts returns the likely ways to read one match a row from column c, which may be the right side's.
func (r *reader) verdicts(c int, ofRight, isPayoff bool) (results []*result) {
	words := r.vocabulary(c, ofRight)
	codes := r.codes(c, words, isPayoff)
	for _, main := range codes {
		res := &result{columns: []int{c}, payoffs: main.flag == "payoff", meaning: fmt.Sprintf("with %s in %s", main.meaning, r.quote(c))}
		if len(codes) > 1 {
			res.flags = []string{"--codes", main.flag}
		}
		flip := ofRight && main.flag != "" && !res.payoffs && r.Codes == nil && len(codes) == 1
		if flip {
			res.meaning += ", for the second name"
		}
		namesLoser := r.topics[c] == loserTopic && r.Codes == nil && len(codes) == 1
		if namesLoser {
			res.meaning = "lost by the one in " + r.quote(c)
		}
		res.uncounted = main.flag == "1,0,0.5" && 2*r.having(c, func(v float64) bool { return v != 0 && v != 0.5 && v != 1 }) > len(r.sample)
		expected := fmt.Sprintf("a result (%s; --codes WIN,LOSS,TIE names other codes, as they are for %s)", main.meaning, r.quote(r.names.columns[0]))
		res.read = func(cells []string) outcome {
			cell, left, right := cells[c], cells[r.names.columns[0]], cells[r.names.columns[1]]
			share, ok := main.read(cell, left, right)
			if ok && flip {
				share = 1 - share
			} else if !ok && !res.payoffs { // logs typed by hand mix names and words
				if share, ok = words(cell); !ok && !isNumeric(cell) {
					share, ok = byName(label.Key(cell), label.Key(left), label.Key(right))
				}
			}
			if !ok {
				return failure(c, expected)
			} else if namesLoser {
				share = 1 - share
			}
			return outcome{total: share, matches: 1}
		}
		r.addTies(res, ofRight)
		results = append(results, res)
	}
	return results
}

// addTies lets a column that marks ties complete one that says only whether a side won. No tie may stand beside such a win.
func (r *reader) addTies(res *result, ofRight bool) {
	ties, read := r.column(tieTopics), res.read
	if ties < 0 || res.payoffs || !r.speaksOf(res.columns[0], winTopics+" iswin") && !r.mostly(res.columns[0], grid.Numeric) {
		return
	}
	isTied := r.tieFlag()
	marked := func(cells []string) bool { return isTied(cells, new(*cellError)) }
	if r.some(func(cells []string) bool {
		o := read(cells)
		return marked(cells) && o.fault == nil && o.total == one(!ofRight)
	}) {
		return
	}
	res.meaning += ", and ties in " + r.quote(ties)
	res.read = func(cells []string) outcome {
		if marked(cells) {
			return outcome{total: 0.5, matches: 1}
		}
		return read(cells)
	}
}

// codes returns the likely ones that explain most of column c.
func (r *reader) codes(c int, words func(string) (float64, bool), isPayoff bool) (best []code) {
	gain := code{"payoff", "a payoff to the first name", func(cell, _, _ string) (float64, bool) { return r.readNumber(cell) }}
	if len(r.Codes) > 1 {
		return []code{listed(r.Codes...)}
	} else if r.Codes != nil || isPayoff || r.speaksOf(c, payoffTopics+" "+marginTopics) {
		return []code{gain}
	}
	having := func(value float64) int { return r.having(c, func(v float64) bool { return v == value }) }
	left, right := r.names.columns[0], r.names.columns[1]
	const stray = 10 // a number that is this much rarer than 0 is a typo
	zero, two, m := having(0) > 0, stray*having(2) > having(0), r.names.marking
	picks := heading.Is(r.topics[c], winnerTopics+" "+choiceTopics+" "+loserTopic) // the column points at a side, and does not score the left
	tie := "2"                                                                     // beside 0 and 1 as the winner's index
	if having(0.5) > 0 {
		tie = "0.5"
	} else if having(-1) > 0 {
		tie = "-1"
	}
	open := picks && zero && (m != byNumber || !two) && r.Columns == nil
	names, shares, most := code{"", "the winner's name", byName}, listed("1", "0", "0.5"), -1
	shares.read = func(cell, _, _ string) (float64, bool) {
		v, ok := format.Number(cell)
		return v, ok && v >= 0 && v <= 1
	}
	for _, candidate := range []struct {
		code
		likely, rival bool // a rival stands beside an earlier code that fits as well
	}{
		{names, picks || !r.mostly(c, grid.Numeric), false},
		{code{"", "a side, a score or a tie", func(cell, _, _ string) (float64, bool) { return words(cell) }}, true, false},
		{listed("0", "1", "0.5", "-1"), picks && m == byIndex, false},
		{shares, true, false},
		{listed("1", "-1", "0"), true, false},
		{listed("1", "2", "0"), two, false},
		{listed("1", "2", "1.5"), two && picks, false},
		{listed("0", "1", tie), open && m != byIndex, true},
		{listed("2", "0", "1"), two && zero && !picks, true},
		{listed("3", "0", "1"), stray*having(3) > having(0) && !picks, false},
		{names, true, false},
	} {
		if !candidate.likely || most == len(r.sample) && !candidate.rival {
			continue
		}
		fits := r.count(func(cells []string) bool { _, ok := candidate.read(cells[c], cells[left], cells[right]); return ok })
		if fits > most {
			best, most = []code{candidate.code}, fits
		} else if candidate.rival && fits == most && best[0].flag != "" {
			best = append(best, candidate.code)
		}
	}
	if !picks && 3*most < 2*r.having(c, func(float64) bool { return true }) {
		return []code{gain}
	} else if !picks && (len(best) > 1 || best[0].flag == "3,0,1") {
		return append(best, gain)
	}
	return best
}

// vocabulary returns what reads the left side's share from a cell of column c, in words or as a score.
func (r *reader) vocabulary(c int, ofRight bool) func(cell string) (share float64, ok bool) {
	has := func(word string) bool {
		return r.some(func(cells []string) bool { return strings.EqualFold(cells[c], word) })
	}
	m := r.names.marking
	first := int(one(m != marking{} && !slices.Contains(markings, m))) // the caller may put the names in the other order
	sides, win := m, one(!ofRight)
	allow := func(side int, marks string) { // that the headings do not have, unless one is somebody's name
		for mark := range strings.FieldsSeq(marks) {
			if !r.some(func(cells []string) bool {
				return strings.EqualFold(cells[r.names.columns[0]], mark) || strings.EqualFold(cells[r.names.columns[1]], mark)
			}) {
				sides[side] += " " + mark
			}
		}
	}
	if m == (marking{}) || m == byOwnership {
		allow(0, "a home h white")
		allow(1, "b away black")
	} else if m[first] == byNumber[0] {
		allow(first, "a")
		allow(1-first, "b")
	}
	if m != byIndex {
		allow(first, "left first 1 x")
		allow(1-first, "right second 2 y")
	}
	lIsLeft := heading.Is("l", sides[0]+" "+sides[1]) && !has("w") && (heading.Is(r.topics[c], winnerTopics) || has("r"))
	xIsTie := !heading.Is("x", m[0]+" "+m[1]) && !has("y")
	colour := func(cell string) string { // of W or B, or of B+R as in Go
		initial, _, _ := strings.Cut(cell, "+")
		return map[string]string{"W": "white", "B": "black"}[strings.ToUpper(initial)]
	}
	byColour := m[first] == "white" && r.some(func(cells []string) bool { return colour(cells[c]) == "black" })
	work := func(cell string) (float64, bool) {
		if byColour {
			cell = cmp.Or(colour(cell), cell)
		}
		if word, score, _ := strings.Cut(cell, " "); len(word) == 1 && !isNumeric(word) && scoresOf(score) != nil { // W 3-1
			cell = word
		}
		if better, _, compared := strings.Cut(cell, ">"); compared { // A>B, as judges of models write it
			cell = better
		} else if strings.Trim(cell, "[]") == "A=B" {
			cell = "="
		}
		h := heading.Parse(cell)
		text, rest := strings.Join(h, ""), h.Without(competitors+" w win wins won winner is better preferred vote")
		switch scores := scoresOf(cell); {
		case scores != nil:
			return shareOfHigher(scores[first], scores[1-first]), true
		case len(h) == 0 || text == "x" && xIsTie:
			return 0.5, cell == "=" || text == "x"
		case heading.Is(text, "w win won wins victory true yes"):
			return win, true
		case heading.Is(text, "loss lose lost loses defeat false no"), text == "l" && !lIsLeft:
			return 1 - win, true
		}
		for side, marks := range sides {
			if slices.Equal(h, r.headings[r.names.columns[side]]) || len(rest) == 1 && heading.Is(rest[0], marks) {
				return float64(1 - side), true
			}
		}
		return 0.5, isTie(rest)
	}
	known := map[string]float64{}
	return func(cell string) (share float64, ok bool) {
		if share, ok = known[cell]; !ok && !isNumeric(cell) {
			if share, ok = work(cell); ok {
				known[cell] = share
			}
		}
		return share, ok
	}
}

// scoresOf returns the two numbers in a cell such as 2-1, 0:3 or ½-½, or nil.
func scoresOf(cell string) []float64 {
	first, second, _ := strings.Cut(strings.Replace(strings.Replace(cell, "–", "-", 1), ":", "-", 1), "-")
	left, leftOK := format.Number(strings.TrimSpace(first))
	if right, rightOK := format.Number(strings.TrimSpace(second)); leftOK && rightOK {
		return []float64{left, right}
	}
	return nil
}

func isTie(h heading.Words) bool {
	return len(h) > 0 && heading.Is(h[0], "tie tied draw drawn drew equal same even both bothbad tievote neither stalemate") || len(h) == 1 && heading.Is(h[0], "d t x")
}
