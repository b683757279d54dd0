package play

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// CanPlay reports whether both players' steps are cheap enough for play. Otherwise each would be a solve of its own.
func CanPlay(g *games.Game) bool {
	const leastPayoffs = 1 << 12 // the interior-point method is quicker on fewer
	for _, p := range playersOf(g) {
		if _, cheap := p.Prox(); cheap {
			continue
		}
		if rows := projectedRows(p); rows == 0 || terms(g) < max(leastPayoffs, 2*rows*p.Set.Dim()) {
			return false
		}
	}
	return true
}

// projectedRows returns how many rows the player's projector would have, or 0 if it can have none.
func projectedRows(p *games.Player) int {
	const most = 64
	polytope, ok := p.Set.(*games.Polytope)
	if !ok || len(p.Costs) > 0 || len(p.Constraints()) > most {
		return 0
	}
	switch polytope.Base().(type) {
	case games.Simplex, games.CappedSimplex:
		return len(p.Constraints()) + 1
	case games.Box, games.Free:
		return len(p.Constraints())
	}
	return 0
}

// A projector finds nearest points in a box that is cut by a few rows, lower ≤ Mu ≤ upper.
// For multipliers μ that point is v − Mᵀμ, held to the box. Newton's method finds the μ at which
// it meets the rows, and from those of the last round that mostly takes one step.
type projector struct {
	box          games.Box
	rows         kernel.Dense // M, with rows of length 1
	lower, upper []float64
	multipliers  []float64 // positive at an upper bound and negative at a lower one
	step         float64   // of the last projection: the multipliers are in proportion to it

	excess, move  []float64 // for each row: the dual's gradient, and Newton's step
	hessian, work []float64
	working       []int     // the rows that Newton's step may change
	aim, way      []float64 // for each coordinate: v − Mᵀμ, and Mᵀ·move
	loose, masked []float64 // 1 where the box does not hold the aim back, and a vector times that
}

func newProjector(d games.Description, n int) *projector {
	k := len(d.Rows)
	vector := func(n int) []float64 { return make([]float64, n) }
	p := &projector{
		box: d.Bounds(n), rows: kernel.NewDense(k, n), step: 1,
		lower: vector(k), upper: vector(k), multipliers: vector(k), excess: vector(k), move: vector(k), hessian: vector(k * k), work: vector(k),
		aim: vector(n), way: vector(n), loose: vector(n), masked: vector(n),
	}
	for r, c := range d.Rows {
		length := firstUsable(kernel.Norm(c.Factors))
		for e, i := range c.Coordinates {
			p.rows.Row(r)[i] = c.Factors[e] / length
		}
		p.lower[r], p.upper[r] = c.Lower/length, c.Upper/length
	}
	return p
}

// project is a games.Prox. Should it fall short, the judge will see that dst misses a row.
func (p *projector) project(dst, v []float64, step float64) {
	const mostSteps = 50
	kernel.Affine(p.multipliers, step/p.step, p.multipliers, 0)
	p.step = step
	p.rows.Products(nil, p.way, p.multipliers, nil)
	kernel.Axpby(p.aim, 1, v, -1, p.way)
	p.hold(dst, 0)
	rounding := 16 * kernel.Epsilon * (kernel.Norm(v) + kernel.Norm(dst))
	for range mostSteps {
		if !(p.measureExcess(dst) > rounding) || !p.findMove() {
			return
		}
		p.advance(dst)
	}
}

// addPrices adds to loss the force of the rows, as the last projection found it.
func (p *projector) addPrices(loss []float64) {
	p.rows.Products(nil, p.way, p.multipliers, nil)
	kernel.Axpby(loss, 1, loss, 1/p.step, p.way)
}

// hold sets dst to the point of the box nearest to aim − t·way, and marks the loose coordinates.
func (p *projector) hold(dst []float64, t float64) {
	kernel.Axpby(dst, 1, p.aim, -t, p.way)
	lower, upper, loose := p.box.Lower[:len(dst)], p.box.Upper[:len(dst)], p.loose[:len(dst)]
	for i, u := range dst {
		loose[i] = 0
		switch {
		case u <= lower[i]:
			dst[i] = lower[i]
		case u >= upper[i]:
			dst[i] = upper[i]
		default:
			loose[i] = 1
		}
	}
}

// measureExcess finds how far each row's sum at u is past the bound that it should be at, and returns the norm.
func (p *projector) measureExcess(u []float64) float64 {
	p.rows.Products(p.excess, nil, nil, u)
	p.working = p.working[:0]
	for r, sum := range p.excess {
		switch mu := p.multipliers[r]; {
		case mu > 0 || mu == 0 && sum > p.upper[r]:
			p.excess[r] = sum - p.upper[r]
			p.working = append(p.working, r)
		case mu < 0 || sum < p.lower[r] || p.lower[r] == p.upper[r]:
			p.excess[r] = sum - p.lower[r]
			p.working = append(p.working, r)
		default:
			p.excess[r] = 0
		}
	}
	return kernel.Norm(p.excess)
}

// findMove solves Newton's equations. A multiplier at 0 that they would give the wrong sign stays there.
func (p *projector) findMove() bool {
	const damping = 1e-12 // rows may depend on each other, or have no loose coordinate
	for len(p.working) > 0 {
		k := len(p.working)
		for a, r := range p.working {
			kernel.Multiply(p.masked, p.loose, p.rows.Row(r))
			for b, s := range p.working[:a+1] {
				p.hessian[b*k+a] = kernel.Dot(p.masked, p.rows.Row(s))
			}
			p.hessian[a*k+a] += damping
			p.work[a] = p.excess[r]
		}
		factor, ok := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: k, Stride: k, Data: p.hessian})
		if !ok {
			break
		}
		lapack64.Potrs(factor, blas64.General{Rows: k, Cols: 1, Stride: 1, Data: p.work})
		clear(p.move)
		kept := p.working[:0]
		for a, r := range p.working {
			if p.multipliers[r] != 0 || p.lower[r] == p.upper[r] || p.work[a]*p.excess[r] >= 0 {
				p.move[r] = p.work[a]
				kept = append(kept, r)
			}
		}
		p.working = kept
		if len(kept) == k {
			return true
		}
	}
	return false
}

// advance follows the move for as long as the dual rises, which is a concave function of quadratic pieces.
func (p *projector) advance(u []float64) {
	const flatEnough, mostTries = 0.1, 60
	p.rows.Products(nil, p.way, p.move, nil)
	limit := math.Inf(1)
	for _, r := range p.working {
		limit = min(limit, p.untilZero(r))
	}
	first, before := kernel.Dot(p.move, p.excess), kernel.Dot(p.way, u)
	low, high := 0.0, limit
	t := min(1, high)
	for try := 0; ; try++ {
		p.hold(u, t)
		slope := first + kernel.Dot(p.way, u) - before
		if slope >= 0 && t >= min(1, limit) || !(math.Abs(slope) > flatEnough*first) || try == mostTries {
			break
		}
		if slope > 0 {
			low = t
		} else {
			high = t
		}
		kernel.Multiply(p.masked, p.loose, p.way)
		t += slope / kernel.Dot(p.masked, p.way)
		if !(low < t && t < high) {
			t = (low + high) / 2
		}
	}
	kernel.Axpby(p.aim, 1, p.aim, -t, p.way)
	for _, r := range p.working {
		if mu := p.multipliers[r] + t*p.move[r]; t < p.untilZero(r) && mu*p.multipliers[r] >= 0 || p.lower[r] == p.upper[r] {
			p.multipliers[r] = mu
		} else {
			p.multipliers[r] = 0
		}
	}
}

// untilZero returns the length of the move at which an inequality's multiplier comes to 0, which it cannot pass.
func (p *projector) untilZero(r int) float64 {
	if t := -p.multipliers[r] / p.move[r]; t > 0 && p.lower[r] != p.upper[r] {
		return t
	}
	return math.Inf(1)
}
