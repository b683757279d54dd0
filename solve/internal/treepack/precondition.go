package treepack

import (
	"github.com/saddle/saddle/internal/kernel"
)

// A preconditioner is one player's half of a diagonal one, after Pock and Chambolle.
//
// For any positive scales z, the weights (|A|·z of the rival) / z keep the norm
// of A at or below 1 (the Cauchy–Schwarz inequality). Here z is the square root
// of a slot's mass in recent play. So a rare line takes short steps, and the
// replies to it, whose gradients are faint, take long ones. A slot that is still
// travelling gets a larger scale, since it is far from where it will settle.
type preconditioner[T kernel.Float] struct {
	Weights []T // the player's norm is √Σ Weights·x²

	scales  []T
	sizes   []T // the sum of the absolute losses of each slot
	fitted  []T // the plan at the last fit
	moments []T // the running mean square of each slot's move between fits, beside the others'
}

// A Style is one way to fit the preconditioner.
type Style struct {
	Exploration float64 // the share of a parent's mass that its actions get on top of their own
	Outlier     float64 // a slot that can lose this many times the stakes is explored less
	Adaptive    bool    // slots that are still travelling get larger scales
}

const damping = 0.2 // all slots together get this much of the gap as weight, so that none has 0

// Precondition fits the Weights to play around the present plans, whose gap is
// about that. It returns the stakes: the mean absolute loss when the plans meet.
func (g *Game[T]) Precondition(gap float64, style Style) (stakes float64) {
	row, column := g.Row, g.Column
	row.losses.MulVecAbs(row.scratch, column.Plan)
	stakes = kernel.Inner(row.scratch[:row.Size], row.Plan)
	tiny := 1e-150 // stands in for a gap of 0
	if kernel.IsSingle[T]() {
		tiny = 1e-18
	}
	usual, floor := max(style.Outlier*(stakes+gap), tiny), max(damping*gap/float64(row.Size+column.Size), tiny)

	var ofRow, ofColumn struct{ allowed, moved float64 } // squared lengths
	g.both(func(s *Side[T]) {
		own := &ofRow
		if s == column {
			own = &ofColumn
		}
		s.sweeps().Scales(s.scales, s.Plan, s.sizes, style.Exploration, usual)
		own.allowed, own.moved = kernel.WeightedSquares(s.Weights, s.scales, s.Plan, s.fitted)
	})
	factor := (ofRow.allowed + ofColumn.allowed) / (ofRow.moved + ofColumn.moved)
	g.both(func(s *Side[T]) {
		const least, most = 1e-4, 1e3                 // times the mean square of a move over its scale
		if style.Adaptive && T(factor) <= T(1/tiny) { // not before the first fit, nor at rest
			kernel.AdaptScales(s.scales, s.moments, s.Plan, s.fitted, factor, least, most)
		}
		copy(s.fitted, s.Plan)
	})
	g.both(func(s *Side[T]) {
		s.losses.MulVecAbs(s.Weights, s.rival.scales)
		kernel.Quotients(s.Weights, s.Weights, s.scales, floor)
	})
	return stakes
}
