package play

import (
	"math"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/termination"
)

// A pdhg is restarted Halpern PDHG, the primal-dual hybrid gradient method. That is optimistic
// play: two Euclidean OMD players take turns, and the second has its previous gradient as the hint.
// Each round starts from a reflected Halpern point, which is drawn toward an
// anchor. An epoch ends by moving the anchor and fitting the steps to the game.
type pdhg struct {
	game        *games.Game
	row, column player
	pacing
	primalWeight float64 // the square root of the row player's step over the column player's
	unit         float64 // what the payoffs have been multiplied by, and the costs have not

	// wary is for wide sets, where steps that are too long send play far away. It takes the safest norm after an overshoot.
	wary bool
}

// A player is one player of a pdhg.
type player struct {
	prox   games.Prox // the projection on its set, if it has no costs
	step   float64
	anchor point     // where the epoch began
	from   point     // where the round begins
	to     point     // what the round played
	move   []float64 // scratch
}

// A point is a strategy, and the loss gradient that it gives the other player.
// The gradient is affine in the strategy, so mixing points costs no product.
type point struct{ x, inflicts []float64 }

func (p point) clone() point { return point{slices.Clone(p.x), slices.Clone(p.inflicts)} }

func (p point) set(q point) {
	copy(p.x, q.x)
	copy(p.inflicts, q.inflicts)
}

// boldPace lets the steps grow fast at first, since where few strategies are
// played the norm that is seen is a small part of the whole matrix's.
var boldPace = pace{room: 1.15, drop: 0.6, longestEpoch: 0.36}

const (
	weightShift = 0.3 // how far the primal weight moves, in logarithms, toward the ratio of the distances travelled
	widestShift = 2.0 // a player who is pinned to a corner for now must not lose its step
)

// newEuclideanPDHG begins at start, with the Euclidean mirror on the sets of g and a guess of the norm.
func newEuclideanPDHG(g *games.Game, start games.Profile) *pdhg {
	s := &pdhg{game: g, primalWeight: 1, unit: 1, pacing: pacing{pace: boldPace}}
	loss := start.Clone()
	g.Losses(loss, start)
	s.row.init(s.proxOf(&g.Row), point{start.Row, loss.Column})
	s.column.init(s.proxOf(&g.Column), point{start.Column, loss.Row})
	s.norm = max(s.column.stretch(start.Row, loss.Column), s.row.stretch(start.Column, loss.Row), 1e-300)
	s.setSteps()
	return s
}

func (s *pdhg) proxOf(p *games.Player) games.Prox {
	if len(p.Costs) == 0 {
		return func(dst, v []float64, _ float64) { p.Set.Project(dst, v) }
	}
	prox, _ := p.Prox()
	return func(dst, v []float64, step float64) { prox(dst, v, step*s.unit) }
}

func (s *player) init(prox games.Prox, start point) {
	s.prox = prox
	s.anchor, s.from = start.clone(), start.clone()
	s.to = point{slices.Clone(start.x), start.inflicts}
	s.move = make([]float64, len(start.x))
}

// stretch is a first guess at the norm: the spread of the loss that x inflicts on s, over the length of x.
func (s *player) stretch(x, inflicts []float64) float64 {
	spread := s.move
	kernel.AbsDiff(spread, inflicts, kernel.Sum(inflicts)/float64(len(spread)))
	if length := kernel.Norm(x); length > 0 {
		return kernel.Norm(spread) / length
	}
	return kernel.Norm(inflicts)
}

func (s *pdhg) setSteps() {
	s.row.step, s.column.step = s.primalWeight/s.norm, 1/(s.primalWeight*s.norm)
}

// played returns the profile of the last round, and losses its gradients.
func (s *pdhg) played() games.Profile {
	return games.Profile{Row: s.row.to.x, Column: s.column.to.x}
}

func (s *pdhg) losses() games.Profile {
	return games.Profile{Row: s.column.to.inflicts, Column: s.row.to.inflicts}
}

// round plays one round, at the cost of two products.
func (s *pdhg) round(m *termination.Monitor) {
	m.Work.Products += 2
	row, column := &s.row, &s.column
	kernel.Axpby(row.move, 1, row.from.x, -row.step, column.from.inflicts)
	row.prox(row.to.x, row.move, row.step)
	s.game.ColumnLoss(row.to.inflicts, row.to.x)
	kernel.Mix3(column.move, -2*column.step, row.to.inflicts, column.step, row.from.inflicts, 1, column.from.x)
	column.prox(column.to.x, column.move, column.step)
	s.game.RowLoss(column.to.inflicts, column.to.x)
	s.rounds++
	s.age++

	length, norm := s.measure()
	switch ended := s.record(length, norm); {
	case s.wary && (norm > s.norm || length > 2*s.first):
		s.seen = max(s.seen, s.row.lastStretch(&s.column), s.column.lastStretch(&s.row))
		s.restart()
	case ended:
		s.restart()
	default:
		row.reflect(s.age)
		column.reflect(s.age)
	}
}

// measure returns the length of the round's move in the metric in which play
// contracts, and the least norm of the payoffs that explains the move.
func (s *pdhg) measure() (length, norm float64) {
	dx, dy := s.row.distance(s.row.from), s.column.distance(s.column.from)
	coupling := kernel.Dot(s.column.move, s.row.to.inflicts) - kernel.Dot(s.column.move, s.row.from.inflicts)
	plain := dx*dx/s.primalWeight + dy*dy*s.primalWeight
	if plain == 0 {
		return 0, 0
	}
	return math.Sqrt(max(0, plain+2*coupling/s.norm)), 2 * math.Abs(coupling) / plain
}

// lastStretch returns how much the payoffs lengthened the player's last move. It uses the rival's scratch.
func (s *player) lastStretch(rival *player) float64 {
	kernel.Axpby(rival.move, 1, s.to.inflicts, -1, s.from.inflicts)
	if length := s.distance(s.from); length > 1e-12*kernel.Norm(s.to.x) {
		return kernel.Norm(rival.move) / length
	}
	return 0
}

// distance sets move to the way from p to what was played, and returns its length.
func (s *player) distance(p point) float64 {
	kernel.Axpby(s.move, 1, s.to.x, -1, p.x)
	return kernel.Norm(s.move)
}

// travelled returns the length of the way from the anchor, and at least what rounding could cause.
func (s *player) travelled() float64 {
	const noise = 1e-10
	return s.distance(s.anchor) + noise*kernel.Norm(s.to.x)
}

// reflect moves the start of the next round to w·(2·to − from) + (1 − w)·anchor.
func (s *player) reflect(age int) {
	w := float64(age+1) / float64(age+2)
	kernel.Mix3(s.from.x, 2*w, s.to.x, -w, s.from.x, 1-w, s.anchor.x)
	kernel.Mix3(s.from.inflicts, 2*w, s.to.inflicts, -w, s.from.inflicts, 1-w, s.anchor.inflicts)
}

// restart begins an epoch at what was last played.
func (s *pdhg) restart() {
	if dx, dy := s.row.travelled(), s.column.travelled(); dx > 0 && dy > 0 && s.age > 2 {
		s.primalWeight *= min(max(math.Pow(dx/dy/s.primalWeight, weightShift), 1/widestShift), widestShift)
	}
	s.endEpoch()
	s.setSteps()
	for _, player := range [...]*player{&s.row, &s.column} {
		player.anchor.set(player.to)
		player.from.set(player.to)
	}
}
