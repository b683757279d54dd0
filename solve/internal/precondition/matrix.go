// Package precondition holds what the stages of a matrix game share: the game
// in the form that they work on, and the scaling that makes it well conditioned.
package precondition

import (
	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
)

// A Matrix is a matrix game made ready for the stages.
type Matrix struct {
	Game   *games.Game
	A      games.Matrix
	Start  Position
	Warm   bool // Start is an earlier answer; otherwise it is uniform
	Survey Survey

	scaling  Scaling
	scaled   bool
	surveyed bool
}

// Reset takes a matrix game, prices the start, and returns its gap.
func (p *Matrix) Reset(g *games.Game, a games.Matrix, start games.Profile, warm bool) (gap float64) {
	p.Game, p.A, p.Warm, p.scaled = g, a, warm, false
	p.Start.Set(start)
	if p.surveyed = !warm && p.Survey.a == a; !p.surveyed {
		return p.Start.Price(g)
	}
	p.Survey.priceUniformPlay(p.Start.Loss, g.Sign())
	p.Survey.a = nil
	return duality.Estimate(g, p.Start.Profile, p.Start.Loss).Gap()
}

// Range returns the range of the payoffs.
func (p *Matrix) Range() games.Range {
	if p.surveyed {
		return p.Survey.entries
	}
	entries, _ := games.RangeOf(p.A)
	return entries
}

// Scaling returns the scaling of the whole game, which the first call makes in one pass.
func (p *Matrix) Scaling() *Scaling {
	if !p.scaled {
		sign := p.Game.Sign()
		value := p.Start.Value(sign)
		if !p.Warm { // the mean of the payoffs follows the largest rows, which are seldom played
			value = -sign * median(p.Start.Loss.Row)
		}
		p.scaling.Fit(p.A, centerOf(p.A, value), sign)
		p.scaled = true
	}
	return &p.scaling
}

// ScalingSoFar returns the scaling if it has been made, and otherwise one with no weights.
func (p *Matrix) ScalingSoFar() Scaling {
	if p.scaled {
		return p.scaling
	}
	return Scaling{}
}
