package figure

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/cmd/internal/report"
)

// A Shading colours payoffs: blue where the row player does better than the
// value, orange where the column player does.
type Shading struct {
	value float64
	reach float64 // the step from the value to the deepest blue; negative if the row player minimises

	least, most float64 // of the payoffs, or the value if none lies on that side of it
}

// NewShading returns the shading for some rows and columns of a.
func NewShading(a mat.Matrix, rows, columns []int, value float64, minimize bool) Shading {
	s := Shading{value, 1, value, value}
	distances := make([]float64, 0, len(rows)*len(columns))
	for _, i := range rows {
		for _, j := range columns {
			const rounding = 1e-14
			if v := a.At(i, j); math.Abs(v-value) > rounding*math.Abs(value) {
				distances = append(distances, math.Abs(v-value))
				s.least, s.most = min(s.least, v), max(s.most, v)
			}
		}
	}
	if n := len(distances); n > 0 {
		// A few huge entries must not wash out the rest, and in a large table one edit should not change every shade.
		const outlier, few = 6, 40 // times the median; one in so many
		slices.Sort(distances)
		s.reach = min(distances[n-1-n/few], outlier*distances[n/2])
	}
	if minimize {
		s.reach = -s.reach
	}
	return s
}

// Depth runs from −1, the best for the column player, to 1.
func (s Shading) Depth(payoff float64) float64 { return min(max((payoff-s.value)/s.reach, -1), 1) }

// A Shade is an entry of the key.
type Shade struct {
	Words  string
	Payoff float64
}

// Key returns the value, between the best payoff for the column player and the best for the row player, if any is better than it.
func (s Shading) Key() []Shade {
	key := []Shade{{"best for column", s.least}, {"value", s.value}, {"best for row", s.most}}
	if s.reach < 0 {
		key[0].Payoff, key[2].Payoff = s.most, s.least
	}
	return slices.DeleteFunc(key, func(shade Shade) bool { return shade.Payoff == s.value && shade.Words != "value" })
}

// Number writes a payoff in full if that is short, and else with the digits that tell its shade from the next.
func (s Shading) Number(payoff float64) string {
	const short, mostDigits = 6, 15
	for _, full := range []string{report.Full(payoff), strconv.FormatFloat(payoff, 'e', -1, 64)} {
		if len(full) <= short {
			return full
		}
	}
	return report.Within(payoff, math.Abs(s.reach)/1000, mostDigits).String()
}
