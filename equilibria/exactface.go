package equilibria

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/copies"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/rational"
)

// An exactFace is one player's optimal strategies in exact arithmetic, with a weight for each class of copies.
type exactFace struct {
	*rational.Face
	copies   []int       // in each class
	vertices [][]float64 // those met so far, rounded
	spans    []Range     // of the classes
}

// surveyExactly returns the faces of the players, starting from a rough equilibrium.
func surveyExactly(ctx context.Context, g *games.Game, guess games.Profile) ([]face, error) {
	a, _ := g.Matrix()
	m, n := a.Dims()
	if err := checkSize(m, n); err != nil {
		return nil, err
	}
	a = cmp.Or(asWritten(ctx, a), a)
	rows := copies.Rows(ctx, m, n, a.At)
	columns := copies.Rows(ctx, n, m, a.T().At)
	var merged games.Matrix = games.NewDense(len(rows.First), len(columns.First), indices.Cells(rows.First, columns.First, a.At))
	if a.HasExact() {
		merged = merged.WithExact(func(i, j int) *big.Rat { return a.Exact(rows.First[i], columns.First[j]) })
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	guess = games.Profile{Row: rows.Gather(guess.Row), Column: columns.Gather(guess.Column)}
	both, err := rational.Faces(ctx, rational.Problem{A: merged, Sign: g.Sign()}, guess)
	if err != nil {
		return nil, err
	}
	faces := make([]face, len(both))
	return faces, inParallel(len(faces), func(player int) error {
		classes, first := [...]copies.Classes{rows, columns}[player], both[player].Mixture()
		f := &exactFace{both[player], classes.Size, [][]float64{first}, pointRanges(first)}
		faces[player] = face{f, len(classes.Of), indices.All(len(classes.Of)), classes}
		return stretch(ctx, f, f.spans, f.Varying(), f.keep)
	})
}

// keep adds a vertex to those met, unless it is among them.
func (f *exactFace) keep(x []float64) {
	if !slices.ContainsFunc(f.vertices, func(v []float64) bool { return slices.Equal(v, x) }) {
		f.vertices = append(f.vertices, x)
	}
}

func (f *exactFace) isPoint() bool { return !f.Moved() }

func (f *exactFace) ranges(ctx context.Context) ([]Range, error) { return f.spans, ctx.Err() }
