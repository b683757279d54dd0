package equilibria

import (
	"context"

	"github.com/saddle/saddle/internal/copies"
	"github.com/saddle/saddle/internal/indices"
)

// A face is one player's optimal strategies. Copies share a weight.
type face struct {
	polytope
	strategies int            // how many the player has
	candidates []int          // those that may be played
	classes    copies.Classes // of the candidates
}

// A polytope is a face in some arithmetic, with a weight for each class of copies.
type polytope interface {
	isPoint() bool
	inside() []float64 // a point that lies on no wall that it can leave
	ranges(context.Context) ([]Range, error)
	maxEntropy(context.Context) ([]float64, error)
}

// mixture returns the strategy with the given weights. Copies share theirs equally.
func (f face) mixture(weights []float64) []float64 {
	return indices.Spread(f.strategies, f.classes.Share(weights), f.candidates)
}

// spread returns the ranges of the strategies from those of their classes.
func (f face) spread(byClass []Range) []Range {
	ranges := indices.Pick(byClass, f.classes.Of)
	for k, class := range f.classes.Of {
		if f.classes.Size[class] > 1 {
			ranges[k].Least = 0 // a copy can take all of its weight
		}
	}
	return indices.Spread(f.strategies, ranges, f.candidates)
}
