package interior

import (
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// A set's extent is taken to be idle if it is this many times what the data ask for.
const idleRatio = 1e4

// prepare makes all that the steps need, and starts, unless that has been done.
func (s *Solver) prepare() {
	if s.w != nil {
		return
	}
	if d := s.system.dense; d != nil {
		s.shift = s.commonPart()
		d.load(s.problem.Dense, d.sign > 0, s.shift)
	}
	carve(s.sides[1].end, &s.w, &s.constants, &s.gradient, &s.step, &s.saved, &s.diagonal, &s.size, &s.force, &s.work, &s.rhs, &s.residual)
	for _, own := range s.sides {
		own.constants(s.constants)
		s.cones = append(s.cones, own.cones(&s.system.lower, &s.fixed)...)
	}
	// A ball counts for as much as all the linear inequalities, or else they would press the iterate against it.
	s.ballWeight = 1
	for _, c := range s.cones {
		if _, round := c.(*euclideanBall); !round {
			s.ballWeight += c.degree()
		}
	}
	for _, c := range s.cones {
		if ball, round := c.(*euclideanBall); round {
			ball.weight = s.ballWeight
		}
		s.degree += float64(c.degree())
	}
	s.priced, s.boldness = s.w, 1
	s.start()
}

// gotFar reports whether the gap has fallen a millionfold since the start.
func (s *Solver) gotFar() bool { return s.Gap() < 1e-6*s.first }

// restart starts further out, and reports whether it did. Steps that stall
// before they have got far began too near: a vast bound was not idle after all.
func (s *Solver) restart() bool {
	const growth, boldest = 1e3, 1e15
	if !s.timid || s.idle == 0 || s.gotFar() || s.boldness >= boldest {
		return false
	}
	s.boldness *= growth
	s.start()
	return true
}

// commonPart returns what all of a dense A's entries have in common, if each
// player's coordinates have a fixed sum. It changes no strategy, and normal equations would square it.
func (s *Solver) commonPart() float64 {
	if !s.sides[0].hasFixedSum() || !s.sides[1].hasFixedSum() {
		return 0
	}
	a := s.problem.Dense
	least, most := math.Inf(1), math.Inf(-1)
	for i := 0; i < a.Rows && (least > 0 || most < 0); i++ {
		low, high := kernel.Extremes(a.Row(i))
		least, most = min(least, low), max(most, high)
	}
	return min(max(0, least), most)
}

// start puts the iterate at the centre of the sets, or of as much of them as the
// data ask for, with every product of slack and dual equal. It solves nothing.
func (s *Solver) start() {
	clear(s.w)
	clear(s.size)
	for _, own := range s.sides {
		own.origin(s.w)
	}
	s.system.multiply(s.gradient, s.w, s.constants)
	s.timid = false
	for p, own := range s.sides {
		if own.Start != nil {
			kernel.AbsDiff(own.coordinates(s.size), own.Start, 0)
		} else {
			own.extents(s.size, s.step, s.w, s.gradient)
			s.trimIdle(own, s.sides[1-p])
		}
	}
	for _, own := range s.sides {
		own.enter(s.w, s.size)
		own.fillPools(s.w)
		own.fillPools(s.size)
	}

	s.progress = progress{fall: 1}
	s.share, s.refining, s.system.pivoted = smallShare, false, nil
	s.mu, s.measured = s.firstMu(), math.Inf(1)
	for _, c := range s.cones {
		c.start(s.w, s.mu)
	}
	s.resize()
	s.evaluate()
	s.first, s.best = s.Gap(), math.Inf(1)
}

// firstMu returns a μ whose duals are about as great as the gradient. It sets the forces.
func (s *Solver) firstMu() (mu float64) {
	s.system.multiply(s.gradient, s.w, s.constants)
	for _, own := range s.sides {
		work := own.coordinates(s.work)
		kernel.Multiply(work, own.coordinates(s.gradient), own.coordinates(s.size))
		demand := kernel.Norm(work) / math.Sqrt(float64(len(work)))
		if own.Ball != nil && !own.Ball.L1 {
			demand *= float64(len(work)) / float64(s.ballWeight)
		}
		mu = max(mu, demand, own.Entropy*kernel.Sum(own.coordinates(s.size))/float64(len(work)))
	}
	// The gradient may vanish by chance or by symmetry.
	s.system.magnify(s.force, s.size, s.constants)
	mu = max(mu, 1e-3*s.scale()/float64(len(s.size)))
	if mu == 0 {
		mu = 1
	}
	return 0.3 * mu
}

// origin sets the coordinates to Start, or else to the point of the bounds or the ball that is nearest to nothing.
func (p *side) origin(w []float64) {
	switch u := p.coordinates(w); {
	case p.Ball != nil:
		copy(u, p.Ball.Center)
	case p.Start != nil:
		copy(u, p.Start)
	default:
		for i := range u {
			lower, upper := p.bounds(i)
			u[i] = min(max(0, lower), upper)
		}
	}
}

// extents sets how far the set lets each coordinate go from the origin, and how far the rows make it go.
func (p *side) extents(extent, need, w, gradient []float64) {
	extent, need = p.coordinates(extent), p.coordinates(need)
	clear(need)
	for i := range extent {
		lower, upper := p.bounds(i)
		extent[i] = (upper - lower) / 2
	}
	if p.Ball != nil {
		spread := float64(len(extent))
		if !p.Ball.L1 {
			spread = math.Sqrt(spread)
		}
		kernel.Affine(extent, 0, need, p.Ball.Radius/spread)
	}
	for k := range p.rowCount() {
		columns, values := p.Rows.Row(k)
		var at, movers, faint float64
		capped := true // whether the row's upper bound holds each of its coordinates down
		for e, j := range columns {
			if extent[j] > 0 && values[e] != 0 {
				lower, _ := p.bounds(int(j))
				movers++
				capped = capped && values[e] > 0 && w[p.first+int(j)] == lower
			}
			at += values[e] * w[p.first+int(j)]
			faint = max(faint, 1e-6*math.Abs(values[e]))
		}
		// Each coordinate takes an equal share of the row, whatever its unit. But a faint factor may be a rounded 0.
		lower, upper := p.rowBounds(k)
		short, room := max(lower-at, at-upper, 0), upper-at
		for e, j := range columns {
			if weight := movers * math.Abs(values[e]); weight > 0 {
				need[j] = max(need[j], short/max(weight, movers*faint))
				if capped && room > 0 {
					extent[j] = min(extent[j], room/weight)
				}
			}
		}
	}
	// Equations hand a source's size on to coordinates that have none, as in a flow.
	_, source := kernel.Extremes(need)
	for k := range p.rowCount() {
		if columns, _ := p.Rows.Row(k); source > 0 && p.isEquation(k) {
			for _, j := range columns {
				if need[j] == 0 {
					need[j] = source
				}
				if math.IsInf(extent[j], 1) {
					extent[j] = source
				}
			}
		}
	}
}

// trimIdle cuts the extents that are far beyond what the rows need, and beyond
// what it takes to move the rival's gradient by as much as that is.
func (s *Solver) trimIdle(own, rival *side) {
	extent, need := own.coordinates(s.size), own.coordinates(s.step)
	var influence []float64
	var pull float64
	for i := range extent {
		if extent[i] <= idleRatio*need[i] {
			continue
		}
		if influence == nil {
			clear(s.work)
			clear(s.saved)
			copy(rival.coordinates(s.work), kernel.Ones(rival.dim()))
			s.system.magnify(s.force, s.work, s.saved)
			influence = own.coordinates(s.force)
			kernel.AbsDiff(rival.coordinates(s.work), rival.coordinates(s.gradient), 0)
			pull = kernel.Sum(rival.coordinates(s.work))
		}
		asked := need[i]
		if influence[i] > 0 {
			asked = max(asked, pull/influence[i])
		}
		if asked == 0 {
			asked = 1
		}
		asked *= s.boldness
		if extent[i] > idleRatio*asked {
			extent[i], s.timid = asked, true
		}
	}
}

// enter moves the coordinates and the slacks inside their bounds, by their sizes.
func (p *side) enter(w, size []float64) {
	inside := func(node int, lower, upper float64) {
		margin := min(max(size[node], 0x1p-30*math.Abs(w[node])), (upper-lower)/2)
		w[node] = min(max(w[node], lower+margin), upper-margin)
	}
	if p.Start == nil && p.Ball == nil {
		for i := range p.dim() {
			lower, upper := p.bounds(i)
			inside(p.first+i, lower, upper)
		}
	}
	for row, slack := range p.inequalities {
		columns, values := p.Rows.Row(row)
		for e, j := range columns {
			w[slack] += values[e] * w[p.first+int(j)]
			size[slack] += math.Abs(values[e]) * size[p.first+int(j)]
		}
		if size[slack] == 0 {
			size[slack] = 1
		}
		lower, upper := p.rowBounds(row)
		inside(slack, lower, upper)
	}
}
