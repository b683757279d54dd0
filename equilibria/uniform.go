package equilibria

import (
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// uniformIsOptimal reports whether even mixtures are an equilibrium, as in a cycle: all the rows
// have one sum, and so have all the columns. No mixtures have a greater entropy.
func uniformIsOptimal(a games.Matrix) bool {
	m, n := a.Dims()
	isOff := func(excess kernel.Accumulator) bool {
		lower, upper := excess.Bounds()
		return !(lower <= 0 && 0 <= upper)
	}
	var lessFirstRow, lessFirstColumn kernel.Accumulator
	for _, v := range games.Entries(a, 0) {
		lessFirstRow.Add(-1, v)
	}
	for i := range m {
		lessFirstColumn.Add(-1, a.At(i, 0))
	}
	columns := slices.Repeat([]kernel.Accumulator{lessFirstColumn}, n)
	for i := range m {
		row := lessFirstRow
		for j, v := range games.Entries(a, i) {
			row.Add(1, v)
			columns[j].Add(1, v)
		}
		if isOff(row) {
			return false
		}
	}
	return !slices.ContainsFunc(columns, isOff)
}
