package precondition

import (
	"math"
	"slices"

	"github.com/saddle/saddle/games"
)

// An outlier is a payoff that dwarfs the rest of its row, such as a forbidden cell.

// centerOf returns the centre for a scaling of a: the guess at its value, unless
// outliers have pulled that far from nearly all of a sample of the payoffs.
func centerOf(a games.Matrix, value float64) float64 {
	m, n := a.Dims()
	if a.Stored() < m*n {
		return 0 // the entries that are not stored stay 0
	}
	sample := sample(a)
	median, spread := sample[len(sample)/2], sample[len(sample)-3]-sample[2]
	if spread > 0 && math.Abs(value-median) > spread {
		return median
	}
	return value
}

// median returns about that of v, from a few hundred of its entries.
func median(v []float64) float64 {
	var room [256]float64
	some := room[:min(len(v), len(room))]
	for k := range some {
		some[k] = v[k*len(v)/len(some)]
	}
	slices.Sort(some)
	return some[len(some)/2]
}

// Outliers returns the rows and the columns that have one, in rising order. An
// outlier rules out its row by a probability far too small for play to find, so
// crossover needs both its row and its column from the start.
func Outliers(a games.Matrix, scale Scaling) (rows, columns []int) {
	const light, large = 1.0 / 1024, 16 // the weight of a row that may have one, and its scaled size
	for i, weight := range scale.Row {
		if weight >= light {
			continue
		}
		before := len(columns)
		for j, payoff := range games.Entries(a, i) {
			if math.Abs((payoff-scale.Center)*scale.Unit*weight*scale.Column[j]) > large {
				columns = append(columns, j)
			}
		}
		if len(columns) > before {
			rows = append(rows, i)
		}
	}
	slices.Sort(columns)
	return rows, slices.Compact(columns)
}
