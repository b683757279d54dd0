// Package duality judges strategies. Against a best reply, each player's
// strategy guarantees a payoff; the value of the game lies between the two
// guarantees, and their difference, the duality gap, is 0 only at an
// equilibrium. The package knows no algorithm, so it can judge any.
//
// [Verify] checks a profile from any source. A solver proves many with one
// [Judge], and follows its play more cheaply with [Estimate] or a [Tracker].
package duality

import (
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// Bounds enclose the value of a game, in its own units. A bound is infinite if
// the player who replies can gain without limit.
type Bounds struct {
	Lower float64 // what the maximiser's strategy guarantees
	Upper float64 // what the minimiser's strategy guarantees
}

// Gap returns Upper − Lower, which is never negative.
func (b Bounds) Gap() float64 { return max(0, b.Upper-b.Lower) }

// Estimate returns the bounds of p from its loss gradients, in ordinary
// floating point and with no pass over the payoffs. A Judge proves them.
func Estimate(g *games.Game, p, loss games.Profile) Bounds {
	sign := g.Sign()
	return ordered(sign,
		leastLoss(&g.Column, p.Column, loss.Column)+sign*linear(&g.Row, p.Row)-costOf(&g.Row, p.Row),
		sign*linear(&g.Column, p.Column)+costOf(&g.Column, p.Column)-leastLoss(&g.Row, p.Row, loss.Row))
}

// ordered turns the least and the most that the row player gains into bounds in the game's units.
func ordered(sign, least, most float64) Bounds {
	if sign < 0 {
		least, most = -most, -least
	}
	return Bounds{least + 0, most + 0} // adding 0 turns −0 into 0
}

func linear(p *games.Player, x []float64) float64 {
	if p.Linear == nil {
		return 0
	}
	return kernel.Dot(p.Linear, x)
}

// Bounded reports whether both players of g are, so that every profile has a finite gap.
func Bounded(g *games.Game) bool { return g.Row.Bounded() && g.Column.Bounded() }

// gain returns what a player on a bounded set would gain by a best reply in place of x.
func gain(set games.Set, x, loss []float64) float64 {
	return max(0, kernel.Dot(loss, x)-set.BestReply(nil, loss))
}

// Residual measures how far p is from an equilibrium, given its loss
// gradients. It is the gap if the game is Bounded. Otherwise the gap is
// infinite off the solution, and a player on an unbounded set counts the norm
// of its projected gradient in place of what it could gain.
func Residual(g *games.Game, p, loss games.Profile) float64 {
	if Bounded(g) {
		return Estimate(g, p, loss).Gap()
	}
	if !g.Row.HasTerms() && !g.Column.HasTerms() {
		return ResidualOn(g.Row.Set, g.Column.Set, p, loss)
	}
	slopes := loss.Clone()
	row, rowSlack := slackAt(&g.Row, p.Row, loss.Row, slopes.Row)
	column, columnSlack := slackAt(&g.Column, p.Column, loss.Column, slopes.Column)
	return max(0, rowSlack+columnSlack) + ResidualOn(row.Over, column.Over, p, slopes)
}

// ResidualOn is Residual for any convex losses on those sets.
func ResidualOn(row, column games.Set, p, loss games.Profile) float64 {
	var gains, norm float64
	for _, side := range [...]struct {
		set     games.Set
		x, loss []float64
	}{{row, p.Row, loss.Row}, {column, p.Column, loss.Column}} {
		if math.IsInf(side.set.Radius(), 1) {
			projected := kernel.Borrow(len(side.x))
			gains += ProjectGradient(*projected, side.set, side.x, side.loss)
			norm = math.Hypot(norm, kernel.Norm(*projected))
			kernel.Return(projected)
		} else {
			gains += gain(side.set, side.x, side.loss)
		}
	}
	return gains + norm
}

// ResidualName returns what Residual is called in g: "gap" or "gradient norm".
func ResidualName(g *games.Game) string {
	if Bounded(g) {
		return "gap"
	}
	return "gradient norm"
}
