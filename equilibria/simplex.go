package equilibria

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
)

// A primalSimplex is the primal simplex method over a null space, with Devex pricing.
//
// A face's vertices are highly degenerate. So each variable may go a tiny
// random way below 0, which breaks the ties, while its value follows the same
// pivots without that allowance.
type primalSimplex struct {
	dictionary
	space   *nullSpace
	weights int     // how many of the variables are weights
	noise   float64 // what is 0 may be this large
	random  *rand.Rand
	steps   int // since the start

	// The basic variables come first, and then the nonbasic ones.
	values []float64
	rooms  []float64 // how far each may fall, with its allowance

	gains []float64 // of the goal, along each nonbasic variable
	edges []float64 // Devex estimates of the squared length of those moves

	pivotTolerances, ratios []float64 // of the ratio test, in which a slope within its tolerance blocks nothing
}

func newPrimalSimplex(f *floatFace) *primalSimplex {
	basic, nonbasic := len(f.space.basic), len(f.space.nonbasic)
	s := &primalSimplex{
		space: f.space, weights: f.weights(), noise: 10 * f.rounding, random: rand.New(rand.NewPCG(1, 2)),
		edges:           make([]float64, nonbasic),
		pivotTolerances: slices.Repeat([]float64{1000 * tolerance}, basic), ratios: make([]float64, basic),
	}
	s.restart()
	return s
}

// restart goes back to the origin, and so sheds the rounding gathered on the way.
func (s *primalSimplex) restart() {
	s.reset(s.space)
	s.values, s.steps = indices.Pick(s.space.origin, s.space.variables()), 0
	s.rooms = slices.Clone(s.values)
	for r := range s.basic {
		s.rooms[r] += s.allowance()
	}
}

// point returns all the variables.
func (s *primalSimplex) point() []float64 {
	point := slices.Clone(s.space.origin)
	for place, v := range slices.Concat(s.basic, s.nonbasic) {
		point[v] = s.values[place]
	}
	return point
}

// Mixture returns the weights, less what rounding puts where 0 belongs.
func (s *primalSimplex) Mixture() []float64 {
	x := s.point()[:s.weights]
	for k, weight := range x {
		x[k] = min(weight, 1)
		if weight <= s.noise {
			x[k] = 0
		}
	}
	return x
}

func (s *primalSimplex) allowance() float64 { return 10 * tolerance * (1 + s.random.Float64()) }

// Maximise goes to where ⟨goal, variables⟩ is greatest, and calls visit after each step. The goal may leave out the slacks.
func (s *primalSimplex) Maximise(ctx context.Context, goal []float64, visit func()) error {
	if s.steps > 0 {
		if s.ascend(ctx, goal, visit) && s.isOnFace(tolerance/10) {
			return nil
		}
		s.restart()
	}
	if s.ascend(ctx, goal, visit) && s.isOnFace(10*tolerance) {
		return nil
	}
	return cmp.Or(ctx.Err(), errIllConditioned)
}

// ascend reports whether it got to the top.
func (s *primalSimplex) ascend(ctx context.Context, goal []float64, visit func()) bool {
	s.aim(goal)
	for range 1000 + 100*len(s.values) {
		n := s.steepest()
		if n < 0 {
			return true
		}
		if ctx.Err() != nil || !s.step(n) {
			break
		}
		visit()
	}
	return false
}

// isOnFace reports whether rounding has taken the point no further than some
// way off the null space, and no variable is further below 0 than that explains.
func (s *primalSimplex) isOnFace(bearable float64) bool {
	var drift, lowest float64
	point := s.point()
	for r, value := range s.space.basicValues(point) {
		drift, lowest = max(drift, math.Abs(value-point[s.space.basic[r]])), min(lowest, value)
	}
	return drift <= bearable && -lowest <= tolerance/10+10*drift
}

func (s *primalSimplex) aim(goal []float64) {
	goal = slices.Concat(goal, make([]float64, len(s.space.origin)-len(goal)))
	s.gains = indices.Pick(goal, s.nonbasic)
	for r, v := range s.basic {
		if goal[v] != 0 {
			s.slopes.Row(s.row, r)
			kernel.Axpby(s.gains, 1, s.gains, goal[v], s.row)
		}
	}
	kernel.Affine(s.edges, 0, s.gains, 1)
}

// steepest returns the nonbasic variable whose move gains fastest, or −1 if none gains.
func (s *primalSimplex) steepest() int {
	best, fastest := -1, 0.0
	for n, gain := range s.gains {
		if gain*gain > fastest*s.edges[n] && (gain > tolerance || gain < -tolerance && s.rooms[len(s.basic)+n] > 0) {
			best, fastest = n, gain*gain/s.edges[n]
		}
	}
	return best
}

// step moves nonbasic variable n the way that gains until some variable runs
// out of room. It reports whether one did, as one must but for rounding.
func (s *primalSimplex) step(n int) bool {
	s.slopes.Column(s.column, n)
	basics := len(s.basic)
	values, rooms := s.values[:basics], s.rooms[:basics]
	own, way := basics+n, math.Copysign(1, s.gains[n])

	r := kernel.LargestRatio(s.ratios, -way, s.column, s.pivotTolerances, rooms)
	if way < 0 && r >= 0 && s.rooms[own]*s.column[r] <= rooms[r] {
		r = -1 // the variable itself gets to 0 first
	} else if way > 0 && r < 0 {
		return false
	}
	move, allowedMove := -s.values[own], -s.rooms[own]
	if r >= 0 {
		move, allowedMove = -values[r]/s.column[r], -rooms[r]/s.column[r]
	}
	kernel.Axpby(values, 1, values, move, s.column)
	kernel.Axpby(rooms, 1, rooms, allowedMove, s.column)
	if r >= 0 {
		values[r], rooms[r] = s.values[own]+move, s.rooms[own]+allowedMove
		s.exchange(r, n)
		s.reprice(n)
	}
	s.values[own], s.rooms[own] = 0, 0
	if least, _ := kernel.Extremes(rooms); least <= 0 {
		for r, room := range rooms {
			if room <= 0 {
				rooms[r] = s.allowance()
			}
		}
	}
	s.steps++
	return true
}

// reprice brings the gains and the edges up to date with a pivot in column n.
func (s *primalSimplex) reprice(n int) {
	slope := s.row[n]
	gain, edge := s.gains[n]/slope, s.edges[n]/(slope*slope)
	kernel.Axpby(s.gains, 1, s.gains, -gain, s.row)
	for k, v := range s.row {
		if through := v * v * edge; through > s.edges[k] {
			s.edges[k] = through
		}
	}
	s.gains[n], s.edges[n] = gain, max(edge, 1)
}
