// Package indices makes lists of places in a slice, and picks and spreads values by them.
package indices

// All returns 0, 1, …, n−1.
func All(n int) []int { return AppendAll(make([]int, 0, n), n) }

// AppendAll appends All(n) to dst.
func AppendAll(dst []int, n int) []int {
	for i := range n {
		dst = append(dst, i)
	}
	return dst
}

// Where returns the numbers below n that pass the test, or nil.
func Where(n int, test func(i int) bool) (passed []int) {
	for i := range n {
		if test(i) {
			passed = append(passed, i)
		}
	}
	return passed
}

// Positive returns the places of the entries above 0: the support of a mixture.
func Positive(x []float64) []int { return Where(len(x), func(i int) bool { return x[i] > 0 }) }

// Pick returns the values at those places.
func Pick[T any](values []T, places []int) []T {
	picked := make([]T, len(places))
	for k, i := range places {
		picked[k] = values[i]
	}
	return picked
}

// Spread undoes Pick: it returns n zeros, but for the values at their places.
func Spread[T any](n int, values []T, places []int) []T {
	all := make([]T, n)
	for k, i := range places {
		all[i] = values[k]
	}
	return all
}

// Cells returns those of a table that are in the given rows and columns, row by row.
func Cells(rows, columns []int, at func(i, j int) float64) []float64 {
	cells := make([]float64, 0, len(rows)*len(columns))
	for _, i := range rows {
		for _, j := range columns {
			cells = append(cells, at(i, j))
		}
	}
	return cells
}
