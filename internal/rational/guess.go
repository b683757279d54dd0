package rational

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/copies"
	"github.com/saddle/saddle/internal/indices"
)

// begin sets up the subgame and the basis that a guess points to.
func (s *search) begin(ctx context.Context, played [2][]int, guess [2][]float64) error {
	if err := s.startFrom(ctx, played, [2][]int{}); err != nil {
		return err
	}
	if len(s.basis.lines[row]) > max(len(played[row]), len(played[column])) { // it has them all, and the border
		return nil
	}
	// In a degenerate game, the basis also has lines that tie without being played.
	var tied [2][]int
	for player := range tied {
		tied[player] = s.distinct(ctx, player, s.ties(1-player, guess[1-player]))
	}
	return s.startFrom(ctx, played, tied)
}

// startFrom makes a subgame of the played strategies and some others, with as many as it can of the former in its basis.
func (s *search) startFrom(ctx context.Context, played, others [2][]int) error {
	s.members = [2][]int{slices.Clone(played[row]), slices.Clone(played[column])}
	if err := s.admit(ctx, others); err != nil {
		return err
	}
	lines := [2][]int{indices.All(s.basis.size[row]), indices.All(s.basis.size[column])}
	return s.basis.pick(ctx, firstPrime(), lines, [2]int{len(played[row]) + 1, len(played[column]) + 1})
}

// rebase starts again from the basis that double-double finds. It searches the whole
// game if that is small enough, and otherwise the subgame and the better replies.
// It reports whether double-double has done all that it can.
func (s *search) rebase(ctx context.Context, played, better [2][]int) (exhausted bool, err error) {
	whole := s.strategies(row) <= maxTableau/s.strategies(column)
	among := s.all()
	if !whole {
		among = [2][]int{slices.Concat(s.members[row], better[row]), slices.Concat(s.members[column], better[column])}
	}
	found := s.approximate(ctx, played, among)
	if found == nil {
		return true, s.widen(ctx, better)
	}
	var others [2][]int
	if !whole {
		others = [2][]int{without(among[row], found.basic[row]), without(among[column], found.basic[column])}
	}
	return whole, s.startFrom(ctx, found.basic, others)
}

// distinct returns a player's strategies less those that look like copies of earlier ones.
func (s *search) distinct(ctx context.Context, player int, strategies []int) []int {
	gain := func(k, j int) float64 { return s.roundedGain(player, strategies[k], j) }
	return indices.Pick(strategies, copies.Rows(ctx, len(strategies), s.strategies(1-player), gain).First)
}

// heaviest returns the strategies that x plays, and at least one, most likely first.
func heaviest(x []float64) []int {
	order := indices.All(len(x))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(x[j], x[i]) })
	played := 1
	for played < len(x) && x[order[played]] > 0 {
		played++
	}
	return order[:played]
}

// ties returns the rival's strategies outside the subgame that seem to do as
// well against a player's guess as the rival's most likely one, best first.
func (s *search) ties(player int, guess []float64) []int {
	const closeness = 1e-10 // of the terms that make up the difference
	rival := 1 - player
	slacks := make([]float64, s.strategies(rival))
	tied := slices.DeleteFunc(s.outsiders(rival), func(j int) bool {
		var size float64
		for _, i := range s.members[player] {
			term := guess[i] * (s.roundedGain(player, i, j) - s.roundedGain(player, i, s.members[rival][0]))
			slacks[j] += float64(rival-player) * term
			size += math.Abs(term)
		}
		return slacks[j] > closeness*size
	})
	slices.SortStableFunc(tied, func(i, j int) int { return cmp.Compare(slacks[i], slacks[j]) })
	return tied
}
