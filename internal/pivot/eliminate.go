package pivot

import (
	"context"
	"math"
	"slices"
)

// Eliminate is Gauss–Jordan elimination with threshold pivoting, for a tableau in any arithmetic. It exchanges
// each of the rows with the column where it is largest, just after it has asked for that row, and returns the columns that are left.
//
// A row that is nearly dependent waits, so that its small pivot spoils no others: the bar starts at first and
// falls step by step. A row with no entry above least is dependent, and is left out.
func Eliminate(ctx context.Context, rows, columns []int, first, least float64, row func(i int) []float64, exchange func(i, j int)) []int {
	const fall = 10
	for bar := first; len(rows) > 0; bar /= fall {
		rows = slices.DeleteFunc(rows, func(i int) bool {
			if len(columns) == 0 || ctx.Err() != nil {
				return true
			}
			best, largest, entries := 0, 0.0, row(i)
			for k, j := range columns {
				if size := math.Abs(entries[j]); size > largest {
					best, largest = k, size
				}
			}
			if largest <= max(bar, least) {
				return largest <= least
			}
			exchange(i, columns[best])
			columns = slices.Delete(columns, best, best+1)
			return true
		})
	}
	return columns
}
