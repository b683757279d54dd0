package duality

import (
	"context"

	"github.com/saddle/saddle/games"
)

// A Judge proves bounds for profiles of one game. The game must not change
// while it is in use, and it serves one goroutine at a time.
type Judge struct {
	prover    prover
	accuracy  Accuracy
	termError float64

	// bilinear is kept from game to game, with its memory. Whichever the prover is,
	// it holds the payoffs' range, the gap at the origin and the players' sides.
	bilinear bilinearProver
}

// A prover knows one kind of game.
type prover interface {
	certify(ctx context.Context, p games.Profile) Certificate
	// stakes measures what is at stake around p, whose payoff is value. It may stop at enough.
	stakes(p games.Profile, value, enough float64) float64
	// finestPayoff is the least magnitude of a payoff other than 0, or 0 if payoffs are not at hand.
	finestPayoff() float64
}

// NewJudge checks g, every stored payoff included, and returns its judge.
func NewJudge(g *games.Game) (*Judge, error) {
	j := new(Judge)
	if err := j.Reset(g, nil); err != nil {
		return nil, err
	}
	return j, nil
}

// Reset is NewJudge in the memory of j. A caller who knows the range of the
// stored payoffs can give it, and they are then not read.
func (j *Judge) Reset(g *games.Game, known *games.Range) error {
	if err := g.Validate(); err != nil {
		return err
	}
	if t, ok := g.Tree(); ok {
		prover := newTreeProver(t, g.Sign())
		row, column := prover.termErrors()
		*j = Judge{prover: prover, accuracy: treeAccuracy, termError: max(row, column)}
		j.bilinear.entries.Least, j.bilinear.entries.Most = t.Range()
		return nil
	}
	j.prover, j.accuracy, j.termError = &j.bilinear, FullAccuracy, 0
	if g.IsSequenceForm() {
		j.accuracy = treeAccuracy
	}
	return j.bilinear.reset(g, known)
}

// Range returns the range of the payoffs, or zeros if they are not stored.
func (j *Judge) Range() games.Range { return j.bilinear.entries }

// GapAtOrigin returns the Local gap at the sets' origins, in a game that is neither a matrix game nor a tree.
func (j *Judge) GapAtOrigin() float64 { return j.bilinear.atOrigin }

// TermError bounds the share of each payoff's term that the bounds of a tree allow for rounding.
func (j *Judge) TermError() float64 { return j.termError }

// Certify returns what p proves. Each strategy must lie in its player's set,
// up to rounding. Payoffs known only by their products are taken at their word.
// If a sum overflows or is NaN, nothing is proven: the bounds and the residual are infinite.
// So it is if a strategy misses a constraint by more than rounding. A player with costs or constraints may take a small solve.
func (j *Judge) Certify(p games.Profile) Certificate {
	return j.CertifyContext(context.Background(), p)
}

// CertifyContext is Certify, whose small solves end with ctx. The bounds are then wider, and still true.
func (j *Judge) CertifyContext(ctx context.Context, p games.Profile) Certificate {
	return j.prover.certify(ctx, p).orNothing()
}

// CertifyAt is Certify with no solve: it takes the costs' tangents at p, and those Prices for the constraints.
// Any prices give true bounds, and near a saddle point its own give tight ones.
func (j *Judge) CertifyAt(p, prices games.Profile) Certificate {
	if b := &j.bilinear; b.hasTerms() {
		return b.certifyAt(context.Background(), p, new(prices)).orNothing()
	}
	return j.Certify(p)
}

// EstimateLocal returns about the Local gap of p, given its loss gradients times unit. It makes no product.
// Those of a player with constraints and no costs must include the constraints' prices.
func (j *Judge) EstimateLocal(p, loss games.Profile, unit float64) float64 {
	return j.bilinear.row.localGain(p.Row, loss.Row, unit) + j.bilinear.column.localGain(p.Column, loss.Column, unit)
}
