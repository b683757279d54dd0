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
	"github.com/saddle/saddle/internal/copies"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve"
)

// A Set is all the equilibria of a game. It serves one goroutine at a time.
// Where a context ends before the work does, the error is the context's.
type Set struct {
	game   *games.Game
	solved *solve.Result
	faces  []face // the row player's, then the column player's unless they are known to be the same; nil until they are needed
}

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
	x := make([]float64, f.strategies)
	for k, share := range f.classes.Share(weights) {
		x[f.candidates[k]] = share
	}
	return x
}

// spread returns the ranges of the strategies from those of their classes.
func (f face) spread(byClass []Range) []Range {
	ranges := make([]Range, f.strategies)
	for k, class := range f.classes.Of {
		if ranges[f.candidates[k]] = byClass[class]; f.classes.Size[class] > 1 {
			ranges[f.candidates[k]].Least = 0 // a copy can take all of its weight
		}
	}
	return ranges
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
	} else if err == nil {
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

// symmetric reports whether the two players are in the same position: opposite
// payoffs add up to one constant.
func symmetric(a games.Matrix) bool {
	m, n := a.Dims()
	if m != n || n*n > maxEntries {
		return false
	}
	level := a.At(0, 0)
	for i := range n {
		for j := range i + 1 {
			if a.At(i, j)-level != level-a.At(j, i) {
				return false
			}
		}
	}
	return true
}

// forBoth returns what study finds for the row player and for the column
// player. If float64 proves too rough for that, the set turns exact.
func forBoth[T any](ctx context.Context, s *Set, study func(polytope, context.Context) ([]T, error), expand func(face, []T) []T) (row, column []T, err error) {
	if err := s.survey(ctx); err != nil {
		return nil, nil, err
	}
	found := make([][]T, len(s.faces))
	err = inParallel(len(s.faces), func(player int) (err error) {
		if found[player], err = study(s.faces[player].polytope, ctx); err == nil {
			found[player] = expand(s.faces[player], found[player])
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

// isPoint reports whether each player has one optimal mixture, but for how copies share their weight.
func (s *Set) isPoint() bool {
	return !slices.ContainsFunc(s.faces, func(f face) bool { return !f.isPoint() })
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

// MaxEntropy returns the equilibrium in which each player's mixture has the
// greatest entropy, with its proof. It plays every strategy that any
// equilibrium does, and treats equal strategies equally.
func (s *Set) MaxEntropy(ctx context.Context) (*solve.Result, error) {
	judge, err := duality.NewJudge(s.game)
	if err != nil {
		return nil, err
	}
	if a, _ := s.game.Matrix(); uniformIsOptimal(a) {
		p := s.game.Center()
		return &solve.Result{Status: solve.Solved, Profile: p, Certificate: judge.Certify(p), Rounds: s.solved.Rounds}, ctx.Err()
	}
	row, column, err := forBoth(ctx, s, polytope.maxEntropy, face.mixture)
	if err != nil {
		return nil, err
	}
	p := games.Profile{Row: row, Column: column}
	result := &solve.Result{Status: solve.RoundingLimit, Profile: p, Rounds: s.solved.Rounds}
	// The top may lie on a wall, and rounding may put it outside. A tiny step inward mends that.
	for _, inward := range [...]float64{0, 1e-14, 1e-12, 1e-10} {
		for player, x := range [...][]float64{row, column} {
			f := s.faces[player%len(s.faces)]
			kernel.Axpby(x, 1-inward, x, inward, f.mixture(f.inside()))
		}
		if result.Certificate = judge.Certify(p); result.Residual <= max(result.Rounding, judge.Tolerance(p, result.Certificate)) {
			result.Status = solve.Solved
			return result, nil
		}
	}
	if s.isExact() {
		return result, nil
	}
	if err := s.turnExact(ctx); err != nil {
		return nil, err
	}
	return s.MaxEntropy(ctx)
}

// maxEntries limits the payoffs that are copied: those of each player's best replies.
const maxEntries = 1 << 27

func checkSize(lines, length int) error {
	if lines > maxEntries/length {
		return fmt.Errorf("%d strategies are best replies, with %d payoffs each; a survey of the equilibria is limited to %d such payoffs", lines, length, maxEntries)
	}
	return nil
}
