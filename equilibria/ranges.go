package equilibria

import (
	"context"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve"
)

// A Range is the least and the most weight that a strategy gets in any
// equilibrium. It is always played if Least is above 0, and never if Most is 0.
type Range struct {
	Least, Most float64
}

// Ranges say how far the equilibria of a game differ.
type Ranges struct {
	Unique      bool // there is only one
	Row, Column []Range
}

// Ranges returns the range of every strategy.
func (s *Set) Ranges(ctx context.Context) (*Ranges, error) {
	row, column, err := forBoth(ctx, s, polytope.ranges, face.spread)
	if err != nil {
		return nil, err
	}
	unique := s.isPoint() && !slices.ContainsFunc(slices.Concat(row, column), func(r Range) bool { return r.Least < r.Most })
	return &Ranges{unique, row, column}, nil
}

// isPoint reports whether each player has one optimal mixture, but for how copies share their weight.
func (s *Set) isPoint() bool {
	return !slices.ContainsFunc(s.faces, func(f face) bool { return !f.isPoint() })
}

// Only returns the game's one equilibrium, or nil if it has many.
func (s *Set) Only(ctx context.Context) (*games.Profile, error) {
	if err := s.survey(ctx); err != nil || !s.isPoint() {
		return nil, err
	}
	all, err := s.Ranges(ctx)
	if err != nil || !all.Unique {
		return nil, err
	}
	weights := func(ranges []Range) (x []float64) {
		for _, r := range ranges {
			x = append(x, r.Most)
		}
		return x
	}
	return &games.Profile{Row: weights(all.Row), Column: weights(all.Column)}, nil
}

// Correct returns r if it agrees with the ranges, and otherwise an equilibrium that does.
// In an ill-conditioned game, an answer with a tiny gap can be far from every true equilibrium.
func (s *Set) Correct(ctx context.Context, r *solve.Result, all *Ranges) (*solve.Result, error) {
	if inRanges(r.Row, all.Row) && inRanges(r.Column, all.Column) {
		return r, nil
	}
	return s.MaxEntropy(ctx)
}

func inRanges(x []float64, ranges []Range) bool {
	const slack = 1e-9
	for i, r := range ranges {
		if x[i] < r.Least-slack || x[i] > r.Most+slack || x[i] == 0 && r.Least > 0 || x[i] > 0 && r.Most == 0 {
			return false
		}
	}
	return true
}
