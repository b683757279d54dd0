package finish

import (
	"github.com/saddle/saddle/solve/internal/play"
	"github.com/saddle/saddle/solve/internal/termination"
)

// Deflation ends no solve. Where a few directions dwarf the rest of a dense game, it has play go on
// without them, which soon finds the strategies in play and so saves crossover most of its pivots.
type Deflation struct {
	Play      *play.Matrix
	Crossover *Crossover // which must bid first
}

// Name is "deflation".
func (*Deflation) Name() string { return "deflation" }

// Bid is for at once, if play and crossover both look dearer than the rounds that would follow.
func (d *Deflation) Bid(_ *termination.Monitor, o *Outlook) Bid {
	const roundsBefore, roundsAfter = 48, 300
	if o.Rounds < roundsBefore || min(o.Ahead, d.Crossover.mending) < roundsAfter*o.RoundCost || !d.Play.CouldDeflate() {
		return never
	}
	return Bid{}
}

// Run takes no notice of the budget.
func (d *Deflation) Run(m *termination.Monitor, _ *Outlook, _ float64) (float64, Outcome) {
	d.Play.Deflate(m)
	return 0, Done
}
