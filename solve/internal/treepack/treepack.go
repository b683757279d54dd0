// Package treepack is a game tree rearranged for the default solver: moves
// without a choice are gone, information sets of one shape lie side by side for
// the vector unit, and the payoffs are centred and scaled to about 1.
package treepack

import (
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
	"github.com/saddle/saddle/internal/treelayout"
)

// A Game is a packed tree, and a plan for each player with a coordinate for each slot.
type Game[T kernel.Float] struct {
	Row, Column *Side[T]
	payoffs
}

// payoffs say how those of the tree become losses.
type payoffs struct {
	// Unit is the payoff that a packed loss of 1 stands for.
	Unit float64
	// Optimism is the share by which each player underrates every loss, from the next Recenter on.
	Optimism float64

	tree   *games.Tree // nil for a caller's operator
	leaves int
	sign   float64
	center float64 // the payoff that counts as 0
}

// A Side is one player of a Game.
type Side[T kernel.Float] struct {
	Plan []T
	Loss []T // its gradient, as of the last Observe

	treelayout.Layout
	preconditioner[T]
	rival   *Side[T]
	losses  multiplier[T] // times the rival's plan, they give Loss
	notes   []T           // what the last projection remembers
	scratch []T           // long enough for the rival too
}

// A multiplier is a matrix of losses.
type multiplier[T kernel.Float] interface {
	MulVec(dst, x []T)
	MulVecAbs(dst, x []T)
}

// HasLeaves reports whether the payoffs are at hand. Only then can they be recentred, and are their absolute values sure.
func (p *payoffs) HasLeaves() bool { return p.tree != nil }

// New packs t, whose first player maximises sign times the payoff.
func New[T kernel.Float](t *games.Tree, sign float64) *Game[T] {
	g := newGame[T](payoffs{tree: t, leaves: t.Stored(), sign: sign})
	row, column := t.Sets()
	ofRow, ofColumn := treelayout.Classes(t)
	g.both(func(s *Side[T]) {
		if s == g.Row {
			s.Layout = treelayout.Arrange(row, ofRow, treelayout.JoinForced)
		} else {
			s.Layout = treelayout.Arrange(column, ofColumn, treelayout.JoinForced)
		}
	})
	if least, most := t.Range(); least >= 0 || most <= 0 {
		g.center = (least + most) / 2
	}
	g.setUnit()
	g.both(g.fill)
	return g
}

// Widen returns g in float64, with its plans and its preconditioner.
func Widen(g *Game[float32]) *Game[float64] {
	wide := newGame[float64](g.payoffs)
	wide.Row.Layout, wide.Column.Layout = g.Row.Layout, g.Column.Layout
	wide.both(func(s *Side[float64]) {
		wide.fill(s)
		from := g.Row
		if s == wide.Column {
			from = g.Column
		}
		kernel.Widen(s.Plan, from.Plan)
		kernel.Widen(s.Weights, from.Weights)
		kernel.Widen(s.fitted, from.fitted)
		kernel.Widen(s.moments, from.moments)
		s.sweeps().Remember(s.notes, s.Plan)
	})
	return wide
}

func newGame[T kernel.Float](p payoffs) *Game[T] {
	g := &Game[T]{Row: new(Side[T]), Column: new(Side[T]), payoffs: p}
	g.Row.rival, g.Column.rival = g.Column, g.Row
	return g
}

// fill gives s its vectors and its losses, once both sides have their layouts.
func (g *Game[T]) fill(s *Side[T]) {
	s.allocate()
	g.setLosses(s)
}

func (s *Side[T]) allocate() {
	for _, v := range [...]*[]T{&s.Plan, &s.Loss, &s.sizes, &s.Weights, &s.scales, &s.fitted, &s.moments} {
		*v = s.Vector()
	}
	s.notes, s.scratch = kernel.Zeros[T](s.Forest.Notes()), kernel.Zeros[T](max(s.Size, s.rival.Size))
}

func (s *Side[T]) sweeps() *kernel.Sweeps[T] { return (*kernel.Sweeps[T])(&s.Forest) }

// both calls f for each side, on two cores if the tree is large.
func (g *Game[T]) both(f func(*Side[T])) {
	const leavesWorthACore = 2500
	sides := [...]*Side[T]{g.Row, g.Column}
	parallel.Each(2, min(2, parallel.Blocks(g.leaves, leavesWorthACore)), func(_, k int) { f(sides[k]) })
}

// Recenter measures the column player's loss from mean, a packed loss, from now
// on. That changes no strategy's merit, but an offset would shorten the steps.
func (g *Game[T]) Recenter(mean float64) {
	g.center += g.sign * mean * g.Unit
	g.setUnit()
	g.both(g.setLosses)
}

func (g *Game[T]) setUnit() {
	least, most := g.tree.Range()
	g.Unit = unitAbove(max(most-g.center, g.center-least))
}

// unitAbove returns the power of two above size, or one whose inverse is finite.
func unitAbove(size float64) float64 {
	_, exponent := math.Frexp(size)
	return math.Ldexp(1, max(exponent, -1000))
}

func (g *Game[T]) setLosses(s *Side[T]) {
	scoring := treelayout.Scoring{Center: g.center, Factor: -g.sign / g.Unit, Optimism: g.Optimism}
	if s == g.Column {
		scoring.Factor = -scoring.Factor
	}
	s.losses = treelayout.Losses[T](g.tree, s == g.Column, &s.Layout, &s.rival.Layout, scoring)
	s.measureSizes()
}

func (s *Side[T]) measureSizes() {
	ones := s.scratch[:s.rival.Size]
	for k := range ones {
		ones[k] = 1
	}
	s.losses.MulVecAbs(s.sizes, ones)
}

// Vector returns a zero for each slot.
func (s *Side[T]) Vector() []T { return kernel.Zeros[T](s.Size) }

// Pack sets the Plan of s to a plan of the tree.
func (s *Side[T]) Pack(plan []float64) {
	clear(s.Plan)
	for k, slot := range s.Slots {
		s.Plan[slot] = T(plan[k])
	}
	s.sweeps().Remember(s.notes, s.Plan)
}

// Unpack sets plan to the plan of the tree that x stands for.
func (s *Side[T]) Unpack(plan []float64, x []T) {
	for k, slot := range s.Slots {
		plan[k] = float64(x[slot])
	}
}

// Observe sets Loss to the gradient against the rival's Plan.
func (s *Side[T]) Observe() { s.losses.MulVec(s.Loss, s.rival.Plan) }

// LeastLoss returns what a best reply to Loss loses.
func (s *Side[T]) LeastLoss() float64 {
	copy(s.scratch, s.Loss)
	return s.sweeps().Least(s.scratch[:s.Size])
}

// Project sets Plan to the one that minimises Σ Weights·x²/2 + cost·x, to within about
// slack of that sum, by Newton's method from the last. It borrows the rival's scratch.
func (s *Side[T]) Project(cost []T, slack float64, mostSteps int) {
	for range mostSteps {
		copy(s.scratch, s.Weights)
		copy(s.rival.scratch, cost)
		if s.sweeps().Project(s.Plan, s.scratch, s.rival.scratch, s.notes) <= slack {
			return
		}
	}
}
