package duality

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// A bilinearProver proves bounds in any game that is not a tree.
type bilinearProver struct {
	game        *games.Game
	matrix      games.Matrix // nil if the payoffs are known only by their products
	entries     games.Range
	row, column reply
	atOrigin    float64 // the local gap there; not for a matrix game
}

func (b *bilinearProver) reset(g *games.Game, known *games.Range) (err error) {
	b.game, b.entries, b.atOrigin = g, games.Range{}, 0
	b.matrix, _ = g.Payoffs.(games.Matrix)
	switch {
	case b.matrix == nil:
		err = games.CheckProducts(g.Payoffs)
	case known == nil:
		b.entries, err = games.RangeOf(b.matrix)
	default:
		b.entries = *known
	}
	if err != nil {
		return err
	}
	b.row.reset(&g.Row, &g.Column, -g.Sign())
	b.column.reset(&g.Column, &g.Row, g.Sign())
	if _, isMatrix := g.Matrix(); isMatrix {
		return nil
	}

	// The origin, which no candidate and no idle bound can move, gives the scale of the game.
	origin := g.Center()
	games.Origin(g.Row.Set, origin.Row)
	games.Origin(g.Column.Set, origin.Column)
	if b.row.wide || b.column.wide {
		lengths := b.lineLengths()
		b.row.setScales(lengths.Row, &g.Row, &g.Column, origin.Column)
		b.column.setScales(lengths.Column, &g.Column, &g.Row, origin.Row)
	}
	c := b.prove(context.Background(), origin, &games.Profile{}).orNothing()
	b.atOrigin = min(c.Local.Gap, c.Residual)
	if math.IsInf(b.atOrigin, 1) {
		return errors.New("the payoff is not finite where play starts: it overflows, or a product is NaN")
	}
	return nil
}

// hasTerms reports whether either player has costs or constraints.
func (b *bilinearProver) hasTerms() bool { return b.row.player != nil || b.column.player != nil }

func (b *bilinearProver) certify(ctx context.Context, p games.Profile) Certificate {
	return b.certifyAt(ctx, p, nil)
}

func (b *bilinearProver) certifyAt(ctx context.Context, p games.Profile, prices *games.Profile) Certificate {
	c := b.prove(ctx, p, prices)
	ofRow, ofColumn := b.game.Row.Constraints(), b.game.Column.Constraints()
	if ofRow == nil && ofColumn == nil {
		return c
	}
	if games.Broken(ofRow, p.Row) != nil || games.Broken(ofColumn, p.Column) != nil {
		c.Residual = math.Inf(1)
	}
	// Multipliers that are huge and cancel round badly, but others need not, so that is no excuse.
	const usual = 1e3 * kernel.Epsilon
	c.Local.Rounding = min(c.Local.Rounding, usual*(b.row.unpricedSize+b.row.costSize+b.column.unpricedSize+b.column.costSize))
	c.Prices = &games.Profile{Row: b.row.convert(b.row.multipliers), Column: b.column.convert(b.column.multipliers)}
	return c
}

// convert turns prices, which are in the units of the value, into the multipliers of the player's loss, and back.
func (r *reply) convert(prices []float64) []float64 {
	multipliers := slices.Clone(prices)
	kernel.Affine(multipliers, -r.sign, multipliers, 0)
	return multipliers
}

// prove takes the tangents at p with those prices or, if they are nil, at the best replies.
func (b *bilinearProver) prove(ctx context.Context, p games.Profile, prices *games.Profile) Certificate {
	g, sign := b.game, b.game.Sign()
	g.Losses(games.Profile{Row: b.row.loss, Column: b.column.loss}, p)
	if b.matrix == nil {
		b.row.sample(g.Payoffs.MulVec, p.Column)
		b.column.sample(g.Payoffs.MulVecTrans, p.Row)
	} else {
		b.row.sharpen(p.Column, b.entries.Magnitude(), b.matrix, false)
		b.column.sharpen(p.Row, b.entries.Magnitude(), b.matrix, true)
	}
	value := b.payoff(p)
	if b.hasTerms() {
		if prices == nil {
			b.row.findReply(ctx, p.Row)
			b.column.findReply(ctx, p.Column)
		} else {
			b.row.guess, b.row.multipliers = p.Row, b.row.convert(prices.Row)
			b.column.guess, b.column.multipliers = p.Column, b.column.convert(prices.Column)
		}
		b.row.linearize(p.Row)
		b.column.linearize(p.Column)
		value += sign * (b.column.cost - b.row.cost)
	}
	b.row.allowForTotal(p.Row)
	b.column.allowForTotal(p.Column)
	rowLoss, rowRounding := b.row.leastLoss(p.Row, p.Column, &b.column.terms)
	columnLoss, columnRounding := b.column.leastLoss(p.Column, p.Row, &b.row.terms)
	c := Certificate{Bounds: ordered(sign, columnLoss, -rowLoss), Rounding: rowRounding + columnRounding}
	// A caller's products may be rounded more than ours, and a constraint may be missed by rounding.
	// Bounds that cross by so little prove that much and no more.
	if crossing := c.Lower - c.Upper; crossing > 0 && crossing*kernel.Epsilon <= sloppiest*c.Rounding {
		c.Lower, c.Upper, c.Rounding = c.Upper, c.Lower, max(c.Rounding, crossing)
	}
	c.settle(value)
	if b.row.wide || b.column.wide {
		b.row.refine(p.Row, b.column.set, p.Column, g.Payoffs.MulVec, g.Payoffs.MulVecTrans)
		b.column.refine(p.Column, b.row.set, p.Row, g.Payoffs.MulVecTrans, g.Payoffs.MulVec)
	}
	c.localize(&b.row.side, &b.column.side, p)
	if b.matrix == nil {
		c.Local.Gap += b.row.lost(p.Row) + b.column.lost(p.Column)
	}
	// Terms that vanish together have no rounding to speak of, and the payoff itself has some.
	c.Local.Rounding += kernel.Epsilon * (kernel.Epsilon*b.atOrigin + math.Abs(c.Value))
	return c
}

// payoff returns the bilinear part at p. Where its terms cancel, it takes what rounding dropped from the column player's losses too.
func (b *bilinearProver) payoff(p games.Profile) float64 {
	g, column := b.game, &b.column
	if b.matrix == nil || column.mixes {
		return g.Sign()*kernel.Dot(column.loss, p.Column) + linear(&g.Row, p.Row)
	}
	var sum kernel.Accumulator
	if g.Row.Linear != nil {
		sum = kernel.AccurateDot(g.Row.Linear, p.Row)
	}
	for j, slope := range column.sums.all {
		if y, rounded := p.Column[j], slope.Value(); y != 0 {
			slope.Add(rounded, -1)
			sum.Add(rounded, y)
			sum.Add(slope.Value(), y)
		}
	}
	return sum.Value()
}

// sloppiest is the relative error of a caller's products or best replies that is still taken for rounding.
const sloppiest = 1e-7

// stakes are the deviation of the payoff in a matrix game, and otherwise the gap at the origin.
func (b *bilinearProver) stakes(p games.Profile, value, enough float64) float64 {
	if _, isMatrix := b.game.Matrix(); !isMatrix {
		return b.atOrigin
	}
	return deviation(b.matrix, p, value, enough)
}

func (b *bilinearProver) finestPayoff() float64 {
	a, isMatrix := b.game.Matrix()
	if !isMatrix {
		return 0
	}
	finest := b.entries.Magnitude()
	for i := range b.row.loss {
		_, values := a.Row(i)
		for _, v := range values {
			if v != 0 && math.Abs(v) < finest {
				finest = math.Abs(v)
			}
		}
	}
	return finest
}
