package report

import (
	"math"
	"strconv"

	"github.com/saddle/saddle/internal/decimal"
)

// Numbers between these sizes are written without an exponent.
const (
	smallestPlain = 1e-4
	largestPlain  = 1e15
)

// Full returns v with the fewest digits that read back as the same float64.
func Full(v float64) string { return string(appendFull(nil, v)) }

func appendFull(dst []byte, v float64) []byte {
	switch size := math.Abs(v); {
	case size == 0:
		return append(dst, '0')
	case math.IsInf(v, 1):
		return append(dst, "inf"...)
	case math.IsInf(v, -1):
		return append(dst, "-inf"...)
	case size < smallestPlain || size >= largestPlain:
		return strconv.AppendFloat(dst, v, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, v, 'f', -1, 64)
}

// Short returns v rounded to that many significant digits, with no trailing zeros.
func Short(v float64, digits int) string { return Full(decimal.Round(v, digits)) }

// Rounded returns a cell that shows v to that many significant digits.
func Rounded(v float64, digits int) Cell { return Number(v, Short(v, digits)) }

// Percent returns a cell that shows a probability as a percentage, to two
// decimals. Only 0 is shown as 0% and only 1 as 100%.
func Percent(p float64) Cell {
	shown := Full(math.Round(p*1e4)/100) + "%"
	switch {
	case shown == "0%" && p != 0:
		shown = "<0.01%"
	case shown == "100%" && p < 1:
		shown = ">99.99%"
	}
	return Number(p, shown)
}
