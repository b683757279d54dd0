// Package games describes two-player zero-sum games: a payoff operator, and
// for each player a convex set of strategies.
//
// [New] makes a matrix game of a [Dense], a [Sparse] or any [Operator], and
// [FromMatrix] of a gonum matrix. Give a player another [Set] or a linear term
// for any other bilinear game, [Constrain] its set, or give it a [Cost]. A [TreeBuilder] makes a game tree, and a
// [Smooth] game is known by its gradient. The subpackages read, write and
// generate games.
package games

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/internal/kernel"
)

// A Game pays xᵀAy + Row.Linear·x + Column.Linear·y when the row player picks
// x and the column player y. The row player maximises that, unless Minimize is set.
// Either way, each player also pays its own Costs to the other.
type Game struct {
	Title       string
	Payoffs     Operator // A
	Row, Column Player

	// Minimize says that the payoffs are the row player's losses.
	Minimize bool
}

// A Player is one side of a game.
type Player struct {
	Name   string    // optional
	Set    Set       // the strategies open to the player
	Linear []float64 // nil for none
	Labels []string  // a name for each coordinate, or nil
	Costs  []Cost    // at most one of each kind
}

// A Profile is a strategy for each player.
type Profile struct {
	Row, Column []float64
}

func newProfile(rows, columns int) Profile {
	return Profile{make([]float64, rows), make([]float64, columns)}
}

// sides returns the strategies by Mover.
func (p Profile) sides() [2][]float64 { return [...][]float64{p.Row, p.Column} }

// Clone returns a copy of p that shares no memory with it.
func (p Profile) Clone() Profile { return Profile{slices.Clone(p.Row), slices.Clone(p.Column)} }

// Set makes p a copy of q, in its own memory if that is large enough.
func (p *Profile) Set(q Profile) {
	p.Row, p.Column = append(p.Row[:0], q.Row...), append(p.Column[:0], q.Column...)
}

// New returns the game in which the players mix over the rows and the columns of a.
func New(a Operator) *Game {
	if a == nil {
		return &Game{}
	}
	m, n := a.Dims()
	return &Game{Payoffs: a, Row: Player{Set: Simplex(m)}, Column: Player{Set: Simplex(n)}}
}

// FromMatrix is New for any gonum matrix. It shares the memory of a *mat.Dense.
func FromMatrix(a mat.Matrix) *Game {
	if op, ok := a.(Operator); ok {
		return New(op)
	}
	return New(DenseOf(a))
}

// Label returns the name of coordinate i, or its number counting from 1 if there are no labels.
func (p Player) Label(i int) string {
	if p.Labels == nil {
		return strconv.Itoa(i + 1)
	}
	return p.Labels[i]
}

// AllLabels returns the Label of every coordinate. The caller must not change them.
func (p Player) AllLabels() []string {
	if p.Labels != nil {
		return p.Labels
	}
	labels := make([]string, p.Set.Dim())
	for i := range labels {
		labels[i] = p.Label(i)
	}
	return labels
}

// Mixes reports whether the player's strategies are all the mixtures of its coordinates.
func (p *Player) Mixes() bool {
	_, ok := p.Set.(Simplex)
	return ok
}

// HasMixtures reports whether each of the player's strategies is a mixture, though caps or constraints may rule some out.
func (p *Player) HasMixtures() bool {
	_, total, ok := capsOf(Relaxed(p.Set))
	return ok && total == 1
}

// IsFree reports whether the player may pick any point at all.
func (p *Player) IsFree() bool {
	_, ok := p.Set.(Free)
	return ok
}

// HasLinear reports whether the player has a linear term other than zeros.
func (p *Player) HasLinear() bool {
	return slices.ContainsFunc(p.Linear, func(v float64) bool { return v != 0 })
}

// Sign is 1 if the row player maximises and −1 if it minimises.
func (g *Game) Sign() float64 {
	if g.Minimize {
		return -1
	}
	return 1
}

// Matrix returns the payoffs if g is a matrix game: stored entries, two
// simplices, and no linear terms or costs.
func (g *Game) Matrix() (a Matrix, ok bool) {
	a, ok = g.Payoffs.(Matrix)
	return a, ok && g.Row.Mixes() && g.Column.Mixes() && g.paysOnlyProduct()
}

// paysOnlyProduct reports whether the payoff is xᵀAy alone.
func (g *Game) paysOnlyProduct() bool {
	return !g.Row.HasLinear() && !g.Column.HasLinear() && !g.HasCosts()
}

// Center returns the profile at the centres of the players' sets.
func (g *Game) Center() Profile {
	p := newProfile(g.Row.Set.Dim(), g.Column.Set.Dim())
	g.Row.Set.Center(p.Row)
	g.Column.Set.Center(p.Column)
	return p
}

// RowLoss sets dst to the gradient of the row player's loss against y. Like ColumnLoss, it leaves out the costs.
func (g *Game) RowLoss(dst, y []float64) {
	g.Payoffs.MulVec(dst, y)
	g.Row.toLoss(dst, -g.Sign())
}

// ColumnLoss sets dst to the gradient of the column player's loss against x.
func (g *Game) ColumnLoss(dst, x []float64) {
	g.Payoffs.MulVecTrans(dst, x)
	g.Column.toLoss(dst, g.Sign())
}

// Losses sets dst to both players' loss gradients at p, in one pass over the
// payoffs if they are a FusedOperator.
func (g *Game) Losses(dst, p Profile) {
	fused, ok := g.Payoffs.(FusedOperator)
	if !ok {
		g.RowLoss(dst.Row, p.Column)
		g.ColumnLoss(dst.Column, p.Row)
		return
	}
	fused.Products(dst.Row, dst.Column, p.Row, p.Column)
	g.Row.toLoss(dst.Row, -g.Sign())
	g.Column.toLoss(dst.Column, g.Sign())
}

func (p *Player) toLoss(product []float64, sign float64) {
	if p.Linear != nil {
		kernel.Axpby(product, sign, product, sign, p.Linear)
	} else if sign < 0 {
		kernel.Affine(product, -1, product, 0)
	}
}

// Validate reports whether the parts of g fit together. It does not read the
// payoffs; RangeOf does.
func (g *Game) Validate() error {
	if g == nil || g.Payoffs == nil {
		return errors.New("the game has no payoffs")
	}
	m, n := g.Payoffs.Dims()
	if m < 1 || n < 1 {
		return fmt.Errorf("the payoffs are %d×%d: each player needs a strategy", m, n)
	}
	return playersError(g.Row.validate(m), g.Column.validate(n))
}

// playersError returns the first of the players' errors, and says whose it is.
func playersError(row, column error) error {
	switch {
	case row != nil:
		return fmt.Errorf("row player: %w", row)
	case column != nil:
		return fmt.Errorf("column player: %w", column)
	}
	return nil
}

func (p *Player) validate(dim int) error {
	switch {
	case p.Set == nil:
		return errors.New("no set of strategies")
	case p.Set.Dim() != dim:
		return fmt.Errorf("the set has %d coordinates and the payoffs have %d", p.Set.Dim(), dim)
	case p.Labels != nil && len(p.Labels) != dim:
		return fmt.Errorf("%d labels for %d strategies", len(p.Labels), dim)
	case p.Linear != nil && len(p.Linear) != dim:
		return fmt.Errorf("the linear term has %d coordinates and the payoffs have %d", len(p.Linear), dim)
	}
	if err := validateCoordinates("the linear term", p.Linear); err != nil {
		return err
	}
	if err := validateSet(p.Set); err != nil {
		return err
	}
	return p.validateCosts()
}
