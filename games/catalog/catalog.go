// Package catalog makes textbook games, game trees and seeded random games.
package catalog

import (
	"slices"
	"strconv"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/internal/parallel"
)

// tabulate returns the game whose rows fill computes, on all cores.
func tabulate(rows, columns int, fill func(i int, row []float64)) (*games.Game, error) {
	if err := format.CheckDense(rows, columns); err != nil {
		return nil, err
	}
	values := make([]float64, rows*columns)
	parallel.Each(rows, parallel.Blocks(len(values), 1<<14), func(_, i int) { fill(i, values[i*columns:][:columns]) })
	return games.New(games.NewDense(rows, columns, values)), nil
}

// symmetric returns the game in which both players have the same n strategies.
// If label is nil, they are known by their numbers.
func symmetric(n int, label func(i int) string, payoff func(i, j int) float64) (*games.Game, error) {
	g, err := tabulate(n, n, func(i int, row []float64) {
		for j := range row {
			row[j] = payoff(i, j)
		}
	})
	if err != nil || label == nil {
		return g, err
	}
	for i := range n {
		g.Row.Labels = append(g.Row.Labels, label(i))
	}
	g.Column.Labels = slices.Clone(g.Row.Labels)
	return g, nil
}

func numbered(prefix string) func(int) string {
	return func(i int) string { return prefix + strconv.Itoa(i+1) }
}
