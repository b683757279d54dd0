package play

import (
	"math"

	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/treepack"
)

// A treePDHG makes the moves of a pdhg in the form of Peaceman and Rachford.
//
// A step needs the Halpern point only for the linear cost of its projection,
// η·gradient − weights·point, and that is affine in the point. So each player
// reflects and anchors the one cost in place of a strategy and a gradient. A
// tree has few payoffs for each sequence, so such passes are most of a round.
type treePDHG[T kernel.Float] struct {
	row, column treePlayer[T]
	mostNorm    float64 // that the preconditioner allows
	pacing
}

type treePlayer[T kernel.Float] struct {
	*treepack.Side[T]
	cost, anchor []T
	from         []T // the Halpern point less the anchor's terms, which cancel in the odd rounds of an epoch
}

// steadyPace suits a preconditioner whose every fit keeps the norm about the same.
var steadyPace = pace{room: 1.05, drop: 0.1, longestEpoch: 0.2}

const (
	firstNorm    = 0.7 // the preconditioner keeps the norm below 1, and moves seldom come near that
	measureEvery = 4   // rounds, once an epoch is under way; it must be even
)

func newTreePDHG[T kernel.Float](g *treepack.Game[T]) *treePDHG[T] {
	player := func(s *treepack.Side[T]) treePlayer[T] { return treePlayer[T]{s, s.Vector(), s.Vector(), s.Vector()} }
	s := &treePDHG[T]{row: player(g.Row), column: player(g.Column), mostNorm: 1}
	if !g.HasLeaves() {
		s.mostNorm = math.Inf(1)
	}
	return s
}

// begin forgets all but the players' plans. A restart must follow.
func (s *treePDHG[T]) begin() {
	s.row.Observe()
	s.column.Observe()
	s.pacing = pacing{pace: steadyPace, norm: firstNorm}
}

// round plays one round, and reports whether the epoch should end.
func (s *treePDHG[T]) round() (ended bool) {
	w := float64(s.age+1) / float64(s.age+2)
	if s.age == 0 {
		w = 0
	}
	s.step(&s.row, 2*w/s.norm, w)
	s.column.Observe()
	s.step(&s.column, 2/s.norm, w)
	s.row.Observe()
	s.rounds++
	s.age++
	due := s.age <= 3 || s.age%measureEvery == 1 || s.old()
	return due && s.age%2 == 1 && s.record(s.measure())
}

func (s *treePDHG[T]) step(p *treePlayer[T], eta, w float64) {
	kernel.Reflect(p.cost, p.from, p.anchor, p.Weights, p.Plan, p.Loss, eta, w)
	if s.age == 0 {
		copy(p.from, p.Plan)
	}
	// A projection that errs by as much as play moves would keep play from settling, as happens among
	// payoffs of very different sizes. One Newton step mostly does, and at first any is good enough.
	const slack, mostSteps = 0.1, 6
	p.Project(p.cost, slack*s.last*s.last, min(mostSteps, 1+s.rounds/8))
}

// measure is that of a pdhg. The column player's cost tells how the row player's move changed its loss.
func (s *treePDHG[T]) measure() (length, norm float64) {
	x, y := &s.row, &s.column
	dx, _ := kernel.MeasureMove(x.cost, x.from, x.Weights, x.Plan, x.Loss, 0)
	dy, coupling := kernel.MeasureMove(y.cost, y.from, y.Weights, y.Plan, y.Loss, 1/s.norm)
	if dx+dy == 0 {
		return 0, 0
	}
	return math.Sqrt(max(0, dx+dy+2*coupling)), min(s.mostNorm, 2*math.Abs(coupling)*s.norm/(dx+dy))
}

// restart anchors an epoch at the players' plans, under their present weights.
func (s *treePDHG[T]) restart() {
	if s.age > 0 {
		s.endEpoch()
	}
	s.row.setAnchor(1 / s.norm)
	s.column.setAnchor(-1 / s.norm)
}

func (p *treePlayer[T]) setAnchor(eta float64) {
	kernel.AnchorCost(p.anchor, p.Weights, p.Plan, p.Loss, eta)
}
