package equilibria

import (
	"context"

	"github.com/saddle/saddle/games"
)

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
