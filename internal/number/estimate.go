package number

import (
	"cmp"
	"math"
	"strings"
)

// Estimate returns the row player's payoff in a cell of any notation, or NaN. The mark may be 0.
func Estimate(cell string, mark Mark) float64 {
	if v, ok := Float(cell); ok && mark != Comma {
		return v
	}
	if figure, aside, found := cutAside(cell); found && !strings.ContainsAny(aside, "0123456789") { // 0 (maximin)
		cell = figure
	}
	cell = CutFootnote(cell)
	plain, _, ok := Normalize(cell, cmp.Or(mark, Point))
	if !ok {
		plain, _ = Alone(cell)
		if first, _, isPair := CutPair(cell); plain == "" && isPair {
			plain, _ = Alone(first)
		} else if record, isRecord := ParseRecord(cell); isRecord {
			plain = record.Share()
		}
	}
	if v, ok := Float(plain); ok {
		return v
	}
	return math.NaN()
}
