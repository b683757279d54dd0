package play

import (
	"errors"
	"math"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/players"
	"github.com/saddle/saddle/solve/internal/termination"
)

// MirrorProx is mirror prox in a smooth game, with no constant to know.
// Each round tries a longer step than the last, and halves it until the
// gradient changes little enough along it: η‖g − h‖ ≤ 0.9‖x − z‖. The gap of the
// average, weighted by the steps, then falls as one over their sum. Play
// restarts from the best profile whenever that has got well ahead.
type MirrorProx struct {
	Game *games.Smooth

	entropic    [2]bool // whether each player has that mirror, and not the Euclidean
	row, column *players.TwoStep
	step        float64
	epoch       float64 // the estimate at the last restart

	base, guess, loss games.Profile // z, the loss gradients there, and those at what was played
	average           games.Profile
	weight            float64 // of the average
}

// ErrNotSmooth is the error for a gradient that no step is short enough to follow.
var ErrNotSmooth = errors.New("no step is short enough: the gradient is not finite, or not continuous")

// Round plays a round, and now and then looks at the average too.
func (p *MirrorProx) Round(m *termination.Monitor) float64 {
	const (
		shrunkForRestart = 0.3
		roundsPerAverage = 16
	)
	if p.row == nil {
		start := m.Best()
		p.base, p.guess, p.loss, p.average = start.Clone(), start.Clone(), start.Clone(), start.Clone()
		p.losses(m, p.loss, start)
		p.step = min(max(jointNorm(start), 1)/jointNorm(p.loss), games.MaxPayoff)
		p.epoch = math.Inf(1)
	}
	if m.Estimate <= shrunkForRestart*p.epoch {
		p.restart(m)
	}
	if !p.extragradient(m) {
		return math.Inf(1)
	}
	gap := p.offer(m, p.Played(), p.loss)
	p.weight += p.step
	share := p.step / p.weight
	kernel.Axpby(p.average.Row, 1-share, p.average.Row, share, p.row.Play())
	kernel.Axpby(p.average.Column, 1-share, p.average.Column, share, p.column.Play())
	if m.Rounds%roundsPerAverage == roundsPerAverage-1 {
		p.losses(m, p.guess, p.average)
		gap = min(gap, p.offer(m, p.average, p.guess))
	}
	return gap
}

func (p *MirrorProx) restart(m *termination.Monitor) {
	steps := func(int) float64 { return p.step }
	p.row = players.NewTwoStep(p.mirror(0, p.Game.Row), m.Best().Row, steps, nil)
	p.column = players.NewTwoStep(p.mirror(1, p.Game.Column), m.Best().Column, steps, nil)
	p.epoch, p.weight = m.Estimate, 0
}

func (p *MirrorProx) losses(m *termination.Monitor, dst, at games.Profile) {
	m.Work.Products += 2
	p.Game.Losses(dst, at)
}

func (p *MirrorProx) offer(m *termination.Monitor, at, loss games.Profile) (gap float64) {
	if m.Tol > 0 {
		gap = duality.ResidualOn(p.Game.Row, p.Game.Column, at, loss)
	} else {
		gap = m.Judge.EstimateLocal(at, loss, 1)
	}
	m.Offer(at, gap)
	return gap
}

// extragradient finds a step and plays it, or ends the solve.
func (p *MirrorProx) extragradient(m *termination.Monitor) bool {
	const (
		growth   = 1.2
		caution  = 0.9 // below 1, the last round converges as well as the average
		farthest = 1e150
	)
	if p.weight > 0 {
		p.row.Observe(p.loss.Row)
		p.column.Observe(p.loss.Column)
		p.step = min(growth*p.step, games.MaxPayoff)
	}
	copy(p.base.Row, p.row.Play())
	copy(p.base.Column, p.column.Play())
	if !(jointNorm(p.base) < farthest) {
		m.Status = termination.Diverged
		return false
	}
	p.losses(m, p.guess, p.base)
	for ; p.step > 0 && jointNorm(p.guess) <= math.MaxFloat64; p.step /= 2 {
		p.row.Anticipate(p.guess.Row)
		p.column.Anticipate(p.guess.Column)
		p.losses(m, p.loss, p.Played())
		if p.follows(p.step / caution) {
			return true
		}
	}
	m.Fail(ErrNotSmooth)
	return false
}

// Played returns the last round.
func (p *MirrorProx) Played() games.Profile {
	return games.Profile{Row: p.row.Play(), Column: p.column.Play()}
}

func jointNorm(p games.Profile) float64 { return math.Hypot(kernel.Norm(p.Row), kernel.Norm(p.Column)) }
