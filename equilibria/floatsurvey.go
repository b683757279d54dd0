package equilibria

import (
	"context"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve"
)

// surveyInFloats returns the faces of the players, or errIllConditioned.
func surveyInFloats(ctx context.Context, g *games.Game, solved *solve.Result) ([]face, error) {
	faces, err := surveyFrom(ctx, g, solved.Profile, solved.Value)
	if err != nil {
		return nil, err
	}
	// A mixture that plays all it can shows that the strategies which lose hugely to it are no best replies.
	mixtures, admitted := [...][]float64{solved.Row, solved.Column}, 0
	for player, f := range faces {
		if inside := f.inside(); f.polytope.(*floatFace).admits(inside) {
			mixtures[player] = f.mixture(inside)
			admitted++
		}
	}
	if 0 < admitted && admitted < len(faces) {
		return surveyFrom(ctx, g, games.Profile{Row: mixtures[0], Column: mixtures[1]}, solved.Value)
	}
	return faces, nil
}

// surveyFrom returns the faces around an equilibrium.
func surveyFrom(ctx context.Context, g *games.Game, p games.Profile, value float64) ([]face, error) {
	a, err := anchorAt(ctx, g, p, value)
	if err != nil {
		return nil, err
	}
	players := 2
	if symmetric(a.matrix) {
		players = 1
	}
	faces, all := make([]*floatFace, players), make([]face, players)
	if err := inParallel(players, func(player int) error {
		f, err := newFloatFace(ctx, a, player)
		if err == nil {
			faces[player], all[player] = f, face{f, len(a.mixtures[player]), f.candidates, f.classes}
		}
		return err
	}); err != nil {
		return nil, err
	}
	plain := !slices.ContainsFunc(faces, func(f *floatFace) bool { return !f.isPlain() })
	if !plain {
		if err := inParallel(players, func(player int) error { return faces[player].relax(ctx, a.unit) }); err != nil {
			return nil, err
		}
	}
	if !isClear(a, faces, plain) {
		return nil, errIllConditioned
	}
	return all, inParallel(players, func(player int) error { return faces[player].tighten(ctx) })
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
