// Package equilibria describes all the equilibria of a matrix game: how much
// weight each strategy can get, and the one equilibrium of greatest entropy.
//
// Any optimal strategy of one player makes an equilibrium with any of the
// other's, so the set is a pair of polytopes, and each is studied alone.
// That is done in float64 where it is clear what ties, and otherwise exactly.
//
// Payoffs count as the short decimals and simple fractions that they stand for,
// so 0.1 + 0.2 ties with 0.3. Longer numbers tie if it is clear that they differ
// only by rounding, and otherwise count with all the digits that the game has.
package equilibria

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve"
)

// A Set is all the equilibria of a game. It serves one goroutine at a time.
// Where a context ends before the work does, the error is the context's.
type Set struct {
	game   *games.Game
	solved *solve.Result
	faces  []face // the row player's, then the column player's unless they are known to be the same; nil until they are needed
}

// Of solves the matrix game g, from start unless that is nil, and returns its equilibria.
func Of(ctx context.Context, g *games.Game, start *games.Profile) (*Set, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	a, ok := g.Matrix()
	if !ok {
		return nil, errors.New("only the equilibria of a matrix game can be surveyed")
	}
	solved, err := solveSharply(ctx, g, a, start)
	if err != nil {
		return nil, err
	}
	return &Set{game: g, solved: solved}, ctx.Err()
}

// survey finds the faces, unless that has been done.
func (s *Set) survey(ctx context.Context) error {
	if s.faces != nil {
		return nil
	}
	const small = 32 * 32 // payoffs that exact arithmetic surveys in milliseconds
	a, _ := s.game.Matrix()
	if m, n := a.Dims(); m <= small/n && asWritten(ctx, a) != nil {
		return s.turnExact(ctx)
	}
	faces, err := surveyInFloats(ctx, s.game, s.solved)
	if errors.Is(err, errIllConditioned) {
		return s.turnExact(ctx)
	}
	if err == nil {
		s.faces = faces
	}
	return err
}

// solveSharply goes on past full accuracy, which is too coarse to show what ties.
func solveSharply(ctx context.Context, g *games.Game, a games.Matrix, start *games.Profile) (*solve.Result, error) {
	solved, err := solve.Game(ctx, g, solve.Options{Start: start})
	if err != nil {
		return nil, err
	}
	sharp := rounding * duality.Deviation(a, solved.Profile, solved.Value)
	if solved.Residual <= max(sharp, solved.Rounding) {
		return solved, nil
	}
	sharper, err := solve.Game(ctx, g, solve.Options{Start: &solved.Profile, Tol: sharp, Rounds: 1000 + 2*solved.Rounds})
	if err != nil || sharper.Residual > solved.Residual {
		return solved, err
	}
	sharper.Rounds += solved.Rounds
	return sharper, nil
}

// inParallel works for all the players at once.
func inParallel(players int, work func(player int) error) error {
	var group errgroup.Group
	for player := range players {
		group.Go(func() error { return work(player) })
	}
	return group.Wait()
}

// forBoth returns what study finds for the row player and for the column
// player. If float64 proves too rough for that, the set turns exact.
func forBoth[T any](ctx context.Context, s *Set, study func(polytope, context.Context) ([]T, error), expand func(face, []T) []T) (row, column []T, err error) {
	if err := s.survey(ctx); err != nil {
		return nil, nil, err
	}
	found := make([][]T, len(s.faces))
	err = inParallel(len(s.faces), func(player int) error {
		byClass, err := study(s.faces[player].polytope, ctx)
		if err == nil {
			found[player] = expand(s.faces[player], byClass)
		}
		return err
	})
	if errors.Is(err, errIllConditioned) {
		if err := s.turnExact(ctx); err != nil {
			return nil, nil, err
		}
		return forBoth(ctx, s, study, expand)
	}
	return found[0], slices.Clone(found[len(found)-1]), err
}

func (s *Set) isExact() bool {
	_, exact := s.faces[0].polytope.(*exactFace)
	return exact
}

func (s *Set) turnExact(ctx context.Context) error {
	faces, err := surveyExactly(ctx, s.game, s.solved.Profile)
	if err == nil {
		s.faces = faces
	}
	return err
}

// maxEntries limits the payoffs that are copied: those of each player's best replies.
const maxEntries = 1 << 27

func checkSize(lines, length int) error {
	if lines > maxEntries/length {
		return fmt.Errorf("%d strategies are best replies, with %d payoffs each; a survey of the equilibria is limited to %d such payoffs", lines, length, maxEntries)
	}
	return nil
}
