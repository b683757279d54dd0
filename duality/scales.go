package duality

import (
	"cmp"
	"math"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// A scale is what a game's own numbers say about one coordinate of a wide set.
type scale struct {
	unit float64 // a move that matters: 1, or less if that would match the rival's linear term, as a fit does
	// The terms of its slope count as being of a size between these. A rival who plays next to nothing, as in an
	// exact fit, leaves noise that no terms cancel. One who plays huge numbers makes any slope look cancelled.
	least, most float64
}

// setScales takes the lengths of the player's lines of payoffs, and the rival's origin.
func (s *side) setScales(lengths []float64, player, rival *games.Player, origin []float64) {
	if !s.wide {
		return
	}
	linear := make([]float64, len(lengths))
	var asked []float64
	for i, c := range player.Linear {
		linear[i] = math.Abs(c)
		if c != 0 && lengths[i] > 0 {
			asked = append(asked, linear[i]/lengths[i])
		}
	}
	usual := max(1, kernel.Norm(origin)) // of the rival's numbers: what its set asks, or what would cancel the linear terms
	slices.Sort(asked)
	if len(asked) > 0 {
		usual = max(usual, asked[(len(asked)-1)/2])
	}
	data, extent := cmp.Or(kernel.Norm(rival.Linear), math.Inf(1)), min(1, rival.Set.Radius())
	s.scales = make([]scale, len(lengths))
	for i, length := range lengths {
		s.scales[i] = scale{unit: min(1, data/length), least: cmp.Or(linear[i], extent*length), most: WideRadius * max(linear[i], usual*length)}
	}
}

// lineLengths returns about the Euclidean length of each row and each column.
func (b *bilinearProver) lineLengths() games.Profile {
	m, n := b.game.Payoffs.Dims()
	lengths := games.Profile{Row: make([]float64, m), Column: make([]float64, n)}
	if b.matrix == nil {
		sampleLengths(lengths.Row, b.game.Payoffs.MulVec, n)
		sampleLengths(lengths.Column, b.game.Payoffs.MulVecTrans, m)
		return lengths
	}
	perUnit := 1 / max(b.entries.Magnitude(), 0x1p-1000)
	for i := range m {
		for j, v := range games.Entries(b.matrix, i) {
			square := (v * perUnit) * (v * perUnit)
			lengths.Row[i] += square
			lengths.Column[j] += square
		}
	}
	for _, squares := range [...][]float64{lengths.Row, lengths.Column} {
		for k, square := range squares {
			squares[k] = math.Sqrt(square) / perUnit
		}
	}
	return lengths
}

// sampleLengths sets dst to about the length of each line of a product with n coordinates. A line of zeros gets 0.
func sampleLengths(dst []float64, multiply product, n int) {
	const samples = 3 // the noise has a variance of a third
	product := make([]float64, len(dst))
	for noise := range slices.Chunk(kernel.Noise(make([]float64, samples*n)), n) {
		multiply(product, noise)
		for i, v := range product {
			dst[i] = math.Hypot(dst[i], v)
		}
	}
}

// sampleSizes sets dst to about the size of the terms of each sum in a product with v.
// Noise keeps the terms from cancelling, and a share of the mean makes up for where they still do.
func sampleSizes(dst []float64, multiply product, v []float64) {
	noisy := kernel.Noise(make([]float64, len(v)))
	kernel.Multiply(noisy, noisy, v)
	multiply(dst, noisy)
	kernel.AbsDiff(dst, dst, 0)
	kernel.Affine(dst, 2, dst, kernel.Sum(dst)/float64(8*len(dst)))
}
