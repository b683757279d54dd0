package games

import (
	"errors"

	"github.com/saddle/saddle/internal/kernel"
)

// A Smooth game pays f(x, y), which the row player maximises and the column
// player minimises. f must be concave in x and convex in y, with a Lipschitz
// gradient, or one that grows as a logarithm toward the edges of a Simplex, as that of entropy does.
type Smooth struct {
	Row, Column Set

	// Gradient sets dx and dy to the gradients of f in x and in y. It must not keep or change x and y.
	Gradient func(dx, dy, x, y []float64)
	// Value, if not nil, returns f(x, y). It is asked once, for the result.
	Value func(x, y []float64) float64
}

// Losses sets dst to both players' loss gradients at p.
func (g *Smooth) Losses(dst, p Profile) {
	g.Gradient(dst.Row, dst.Column, p.Row, p.Column)
	kernel.Affine(dst.Row, -1, dst.Row, 0)
}

// Validate reports a part of g that is missing, or a set that cannot be played on.
func (g *Smooth) Validate() error {
	if g == nil || g.Row == nil || g.Column == nil || g.Gradient == nil {
		return errors.New("a smooth game needs two sets and a gradient")
	}
	return playersError(validateSet(g.Row), validateSet(g.Column))
}
