// Package copies finds the lines of a table that are identical.
package copies

import (
	"context"
	"math"
	"math/bits"
	"slices"
)

// Classes sorts lines into classes of identical ones, numbered by first appearance.
type Classes struct {
	Of    []int // each line's class
	First []int // each class's first line
	Size  []int // each class's number of lines
}

// Among classifies n lines of numbers, none of them NaN.
func Among(n int, line func(i int) []float64) Classes {
	c := Classes{Of: make([]int, n)}
	byHash := make(map[uint64][]int, n)
	for i := range n {
		numbers := line(i)
		key := hash(numbers)
		alike := byHash[key]
		class := len(c.First)
		if k := slices.IndexFunc(alike, func(class int) bool { return slices.Equal(numbers, line(c.First[class])) }); k >= 0 {
			class = alike[k]
		} else {
			byHash[key] = append(alike, class)
			c.First, c.Size = append(c.First, i), append(c.Size, 0)
		}
		c.Of[i] = class
		c.Size[class]++
	}
	return c
}

// Rows classifies the rows of an m×n matrix. If the context ends first, the classes mean nothing.
func Rows(ctx context.Context, m, n int, at func(i, j int) float64) Classes {
	return Among(m, func(i int) []float64 {
		if ctx.Err() != nil {
			return nil
		}
		row := make([]float64, n)
		for j := range row {
			row[j] = at(i, j)
		}
		return row
	})
}

// Share returns each line's equal part of its class's weight.
func (c Classes) Share(weights []float64) []float64 {
	shares := make([]float64, len(c.Of))
	for i, class := range c.Of {
		shares[i] = weights[class] / float64(c.Size[class])
	}
	return shares
}

// Gather returns each class's sum of its lines' weights.
func (c Classes) Gather(shares []float64) []float64 {
	weights := make([]float64, len(c.First))
	for i, class := range c.Of {
		weights[class] += shares[i]
	}
	return weights
}

func hash(numbers []float64) (h uint64) {
	const odd = 0x9e3779b97f4a7c15
	for _, v := range numbers {
		h = bits.RotateLeft64((h+1)^math.Float64bits(v+0), 29) * odd // adding 0 turns −0 into 0
	}
	return h
}
