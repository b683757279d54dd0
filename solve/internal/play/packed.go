package play

import (
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/termination"
	"github.com/saddle/saddle/solve/internal/treepack"
)

// A packedPlay is PDHG on a packed game tree, in one precision. Between epochs
// it fits a diagonal preconditioner to how the players then play.
type packedPlay[T kernel.Float] struct {
	monitor     *termination.Monitor
	packed      *treepack.Game[T]
	pdhg        *treePDHG[T]
	row, column bestSoFar[T]

	polishing bool // play goes on though the solve has ended
	progress
}

// progress is how play on a tree stands.
type progress struct {
	// In packed units:
	gap    float64 // at the last look
	stakes float64 // the mean absolute loss at the last fit
	offset float64 // the mean loss then, if it dwarfed the rest of the stakes

	nextLook, nextFit int // in rounds of pdhg

	deadline int     // the round by which the estimate should have fallen
	goal     float64 // to this
	stalls   int
}

// A bestSoFar is the strategy of one player that has guaranteed the most. The two
// players' need not come from one round.
type bestSoFar[T kernel.Float] struct {
	x         []T
	guarantee float64 // the rival's least loss against it
}

func (b *bestSoFar[T]) offer(x []T, guarantee float64) {
	if guarantee > b.guarantee {
		b.x = append(b.x[:0], x...)
		b.guarantee = guarantee
	}
}

// treeStyles are taken in turn when play stalls. The first is the quickest on
// most trees. The others get past payoffs of very different sizes.
var treeStyles = [...]treepack.Style{
	{Exploration: 0.05, Outlier: 10, Adaptive: true},
	{Exploration: 0.02, Outlier: 2},
	{Exploration: 1e-5, Outlier: 100, Adaptive: true},
	{Exploration: 0.3, Outlier: 0.3},
}

const (
	lookSpacing = 6    // the most rounds from one look at the gap to the next; each costs a tenth of a round
	fitSpacing  = 1.15 // fits get rarer by this factor: a metric that changes all the time can lead play in a circle
	patience    = 200  // the gap should halve within this many rounds, plus half of those so far
	nearlyExact = 1e-13
)

func newPackedPlay[T kernel.Float](g *treepack.Game[T], m *termination.Monitor) *packedPlay[T] {
	t := &packedPlay[T]{monitor: m, packed: g, pdhg: newTreePDHG(g)}
	t.goal = math.Inf(1)
	t.row, t.column = bestSoFar[T]{g.Row.Vector(), math.Inf(-1)}, bestSoFar[T]{g.Column.Vector(), math.Inf(-1)}
	return t
}

// widen returns the same play in float64, at the start of an epoch.
func widen(t *packedPlay[float32]) *packedPlay[float64] {
	t.monitor.Proof() // an estimate in float32 may be too low
	wide := newPackedPlay(treepack.Widen(t.packed), t.monitor)
	wide.pdhg.begin()
	wide.pdhg.pacing, wide.progress = t.pdhg.pacing, t.progress
	wide.pdhg.restart()
	return wide
}

// resume starts PDHG at the monitor's best profile.
func (t *packedPlay[T]) resume() {
	best := t.monitor.Best()
	t.packed.Row.Pack(best.Row)
	t.packed.Column.Pack(best.Column)
	t.begin()
}

// begin starts PDHG at the packed game's plans.
func (t *packedPlay[T]) begin() {
	t.pdhg.begin()
	t.forgetBest()
	t.nextFit = 0
	t.look()
	t.restart()
}

func (t *packedPlay[T]) forgetBest() {
	t.row.guarantee, t.column.guarantee = math.Inf(-1), math.Inf(-1)
}

// restart begins an epoch, with a new preconditioner if one is due.
func (t *packedPlay[T]) restart() {
	if t.pdhg.rounds >= t.nextFit {
		t.refit()
	}
	t.pdhg.restart()
}

func (t *packedPlay[T]) refit() {
	g := t.packed
	t.nextFit = int(fitSpacing * float64(t.pdhg.rounds))
	t.stakes = g.Precondition(min(t.gap, 10*t.monitor.Estimate/g.Unit), treeStyles[t.stalls%len(treeStyles)])
	t.offset = kernel.Inner(g.Column.Plan, g.Column.Loss)
	if math.Abs(t.offset) <= max(0.9*t.stakes, 10*t.gap) || !g.HasLeaves() {
		t.offset = 0
	}
}

// advance plays a round, and answers an offset, rounding or a stall. It returns what round does.
func (t *packedPlay[T]) advance() float64 {
	m := t.monitor
	gap := t.round()
	switch {
	case m.Status != "":
	case t.offset != 0:
		t.packed.Recenter(t.offset)
		t.begin()
	case t.packed.Optimism == 0 && m.Tol == 0 && m.NearRounding() && t.packed.HasLeaves():
		// Play has left huge payoffs in the balance, and rounding tips it. A player
		// who overrates them by more than that makes its rival keep clear.
		t.packed.Optimism = 2 * m.Judge.TermError()
		t.packed.Recenter(0)
		t.resume()
	case m.Estimate <= t.goal:
		t.expect()
	case m.Rounds > t.deadline:
		t.changeStyle()
	}
	return gap
}

// round returns the gap of the best strategies so far, or +Inf if it did not look.
func (t *packedPlay[T]) round() float64 {
	t.monitor.Work.Products += 2
	gap, ended := math.Inf(1), t.pdhg.round()
	if t.pdhg.rounds >= t.nextLook {
		gap = t.look()
	}
	if ended && (t.monitor.Status == "" || t.polishing) {
		t.restart()
	}
	return gap
}

// expect sets the next test of progress.
func (t *packedPlay[T]) expect() {
	m := t.monitor
	t.goal, t.deadline = m.Estimate/2, m.Rounds+m.Rounds/2+patience
	if lopsided := t.stakes < 0.01; !lopsided { // the largest payoff does not dwarf those in play
		t.deadline += 5 * patience // a plateau is then seldom a stall
	}
}

// changeStyle answers a stall.
func (t *packedPlay[T]) changeStyle() {
	t.monitor.Proof()
	t.stalls++
	t.nextFit = 0
	t.restart()
	t.expect()
}

// look offers the last round's strategies, and returns the gap of the best so far.
func (t *packedPlay[T]) look() float64 {
	m, row, column := t.monitor, t.packed.Row, t.packed.Column
	least, most := column.LeastLoss(), -row.LeastLoss()
	t.row.offer(row.Plan, least)
	t.column.offer(column.Plan, -most)
	t.gap = max(0, most-least)
	t.nextLook = t.pdhg.rounds + min(lookSpacing, 2+t.pdhg.rounds/8)
	estimate := max(0, -t.column.guarantee-t.row.guarantee) * t.packed.Unit
	if m.Status != "" || estimate >= m.Estimate {
		return estimate
	}
	m.OfferFrom(t, estimate)
	if estimate <= nearlyExact*t.stakes*t.packed.Unit {
		m.Proof()
	}
	if m.Estimate > estimate { // rounding had flattered them
		t.forgetBest()
	}
	return m.Estimate
}

// Write sets dst to the best strategies so far.
func (t *packedPlay[T]) Write(dst games.Profile) {
	t.packed.Row.Unpack(dst.Row, t.row.x)
	t.packed.Column.Unpack(dst.Column, t.column.x)
}
