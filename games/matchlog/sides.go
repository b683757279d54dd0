package matchlog

import (
	"fmt"
	"math"

	"github.com/saddle/saddle/games/ask"
)

// twoSides returns what shows that a name on the left is not the same strategy
// as on the right, or "" if nothing does.
func (l *Log) twoSides() string {
	const (
		far      = 0.2 // of the spread: 60% against oneself
		unlikely = 3.5 // standard errors, so that chance seldom does it among hundreds of names
	)
	spread := 0.5 // of one result
	if l.Payoffs {
		spread = 0
		for _, t := range l.tallies {
			spread = max(spread, math.Abs(t.total/t.matches))
		}
	}
	evidence, worst := "", 0.0
	for k, name := range l.names {
		t := l.tallies[pairing{int32(k), int32(k)}]
		if t == nil {
			continue
		}
		lead := math.Abs(t.total/t.matches-l.even()) / spread
		if lead > worst && lead > far-1e-9 && (l.Uncounted || lead*math.Sqrt(t.matches) >= unlikely) {
			evidence, worst = fmt.Sprintf("%q has a mean result of %.3g against itself", name, t.total/t.matches), lead
		}
	}
	left, right := l.onEachSide()
	if m, n := len(left.names), len(right.names); evidence == "" && min(m, n) > 1 && m+n == len(l.names) && m*n == len(l.tallies) {
		for k := range l.names {
			if left.places[k] >= 0 && right.places[k] >= 0 {
				return ""
			}
		}
		return "every name on the left meets every name on the right, and none is on both sides"
	}
	return evidence
}

// A side is the names that played on it.
type side struct {
	names  []string
	places []int // in names, of each name in the log, or −1
}

func (l *Log) onEachSide() (left, right side) {
	played := [2][]bool{make([]bool, len(l.names)), make([]bool, len(l.names))}
	for p := range l.tallies {
		played[0][p.left], played[1][p.right] = true, true
	}
	for k, s := range [...]*side{&left, &right} {
		for number, name := range l.names {
			s.places = append(s.places, -1)
			if played[k][number] {
				s.places[number], s.names = len(s.names), append(s.names, name)
			}
		}
	}
	return left, right
}

func (l *Log) sidesTable(evidence string, unmet *float64) (*Table, error) {
	left, right := l.onEachSide()
	s := newSums(len(left.names), len(right.names))
	for p, t := range l.tallies {
		s.add(left.places[p.left], right.places[p.right], *t)
	}
	first := ""
	t := l.table(s, left.names, right.names, func(i, j int) float64 {
		if first == "" {
			first = fmt.Sprintf("%q on the left and %q on the right", left.names[i], right.names[j])
		}
		if unmet == nil {
			return 0
		}
		return *unmet
	})
	t.TwoSides = evidence
	t.Notes = append(t.Notes, evidence+", so the log is a game of two different sides: the left names are its rows and the right names its columns")
	if first != "" {
		all := len(left.names) * len(right.names)
		t.Unmet = all - len(l.tallies)
		gaps := fmt.Sprintf("%d of the %d pairs never met, such as %s", t.Unmet, all, first)
		if unmet == nil {
			return nil, ask.Advise(fmt.Errorf("%s; %s: give them a result with --blank VALUE", t.Notes[0], gaps), ask.ByBlank)
		}
		t.Notes = append(t.Notes, fmt.Sprintf("%s: each has the result %v", gaps, *unmet))
	}
	return t, nil
}
