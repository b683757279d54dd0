// Package matchlog makes a game of the results of matches. Package gamefile
// reads such logs from files.
package matchlog

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// maxNames limits the names in a log, since its table has a cell for each pair.
const maxNames = 10_000

// A Log adds up results. The zero value is an empty log of wins and losses.
type Log struct {
	// Payoffs says that a result is what the right side pays the left, so that 0
	// is even. Otherwise it is 1 for a win, 0 for a loss and ½ for a tie.
	Payoffs bool
	// Uncounted says that each result is the mean of many matches, whose number is not known.
	Uncounted bool

	names   []string
	numbers map[string]int
	tallies map[pairing]*tally
}

// A pairing is the numbers of the names on the left and on the right.
type pairing struct{ left, right int32 }

// A tally is the left side's results in a pairing.
type tally struct {
	total, matches float64
	squares        float64 // of each result's distance from an even one
}

// Add records matches between two names, and the total of the left side's results in them.
func (l *Log) Add(left, right string, total, matches float64) error {
	if err := l.check(total, matches); err != nil { // before the names are entered
		return err
	}
	i, leftErr := l.Enter(left)
	j, rightErr := l.Enter(right)
	if err := cmp.Or(leftErr, rightErr); err != nil {
		return err
	}
	return l.AddByNumber(i, j, total, matches)
}

// Enter returns the number of a name, from 0 in the order that they were first entered or added.
func (l *Log) Enter(name string) (int, error) {
	if number, known := l.numbers[name]; known {
		return number, nil
	}
	if len(l.names) == maxNames {
		return 0, fmt.Errorf("the log has more than the limit of %d names; keep those who played most", maxNames)
	}
	if l.numbers == nil {
		l.numbers, l.tallies = map[string]int{}, map[pairing]*tally{}
	}
	name = strings.Clone(name)
	l.numbers[name] = len(l.names)
	l.names = append(l.names, name)
	return len(l.names) - 1, nil
}

// AddByNumber is Add for the numbers that Enter gave, which is quicker.
func (l *Log) AddByNumber(left, right int, total, matches float64) error {
	return l.AddWithTies(left, right, total, matches, 0)
}

// AddWithTies also says how many of the matches were ties, which vary less than wins and losses. A single match shows that itself.
func (l *Log) AddWithTies(left, right int, total, matches, ties float64) error {
	if min(left, right) < 0 || max(left, right) >= len(l.names) {
		return fmt.Errorf("the log has %d names, so %d and %d are not the numbers of two", len(l.names), left, right)
	}
	if err := l.check(total, matches); err != nil || matches == 0 {
		return err
	}
	p := pairing{int32(left), int32(right)}
	t := l.tallies[p]
	if t == nil {
		t = new(tally)
		l.tallies[p] = t
	}
	distance := total/matches - l.even()
	squares := matches * distance * distance
	if !l.Payoffs && matches != 1 {
		squares = (matches - ties) / 4
	}
	t.total, t.matches, t.squares = t.total+total, t.matches+matches, t.squares+squares
	return nil
}

func (l *Log) check(total, matches float64) error {
	const largest = 1e150 // so that no sum overflows
	if !(matches >= 0 && matches <= largest && math.Abs(total) <= largest) || !l.Payoffs && (total < 0 || total > matches) {
		return fmt.Errorf("%v matches cannot have results that add up to %v", matches, total)
	}
	return nil
}

// even returns the mean result between equals.
func (l *Log) even() float64 {
	if l.Payoffs {
		return 0
	}
	return 0.5
}
