package play

import (
	"math"
	"slices"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/precondition"
	"github.com/saddle/saddle/solve/internal/termination"
)

// Sets is PDHG on any bilinear game.
type Sets struct {
	Game *games.Game

	scaled     *games.Game   // with stored payoffs brought to about 1, and prices in place of constraints
	projectors [2]*projector // nil for a player with no constraints
	priced     games.Profile // the losses
	unit       float64
	pdhg       *pdhg
	pulls      [2]pull
	nextPull   int // the round of the next look at them
}

// losses returns the last round's gradients, with the prices of any constraints.
func (p *Sets) losses() games.Profile {
	if p.projectors == [2]*projector{} {
		return p.pdhg.losses()
	}
	p.priced.Set(p.pdhg.losses())
	for k, loss := range sidesOf(p.priced) {
		if p.projectors[k] != nil {
			p.projectors[k].addPrices(loss)
		}
	}
	return p.priced
}

func (p *Sets) begin(m *termination.Monitor) {
	scaled := *p.Game
	p.scaled, p.unit = &scaled, 1
	if magnitude := m.Judge.Range().Magnitude(); magnitude > 0 {
		rows, columns := scaled.Payoffs.Dims()
		p.unit = precondition.PowerOfTwo(min(64/magnitude, 0x1p980))
		scaled.Payoffs = newScaledPayoffs(m.Ctx, scaled.Payoffs, &precondition.Scaling{Unit: p.unit, Row: kernel.Ones(rows), Column: kernel.Ones(columns)})
		for _, player := range playersOf(&scaled) {
			player.Linear = slices.Clone(player.Linear)
			kernel.Affine(player.Linear, p.unit, player.Linear, 0)
		}
	}
	p.pdhg = newEuclideanPDHG(p.scaled, m.Best())
	p.pdhg.unit = p.unit
	for k, own := range playersOf(&scaled) {
		if projectedRows(own) > 0 {
			d, _ := own.Describe()
			p.projectors[k] = newProjector(d, own.Set.Dim())
			own.Set = games.Relaxed(own.Set)
			[...]*player{&p.pdhg.row, &p.pdhg.column}[k].prox = p.projectors[k].project
		}
	}
	p.nextPull = 12
	p.pdhg.wary = max(scaled.Row.Set.Radius(), scaled.Column.Set.Radius()) > duality.WideRadius
	p.fitSteps()
}

// fitSteps sets the first steps so that neither the players' units nor a bound
// that never binds matters. Each is taken to have as far to go as would cancel
// its rival's gradient, or as its set allows.
func (p *Sets) fitSteps() {
	p.look()
	g, s := p.scaled, p.pdhg
	loss := games.Profile{Row: p.pulls[0].now, Column: p.pulls[1].now}
	rowPull, columnPull := kernel.Norm(loss.Row), kernel.Norm(loss.Column)
	norm := max(stretchOf(g.Payoffs.MulVecTrans, loss.Row, len(loss.Column)), stretchOf(g.Payoffs.MulVec, loss.Column, len(loss.Row)))
	rowLength := min(firstUsable(columnPull/norm), firstUsable(g.Row.Set.Radius(), math.MaxFloat64))
	columnLength := min(firstUsable(rowPull/norm), firstUsable(g.Column.Set.Radius(), math.MaxFloat64))
	s.norm = firstUsable(norm, max(rowPull/columnLength, columnPull/rowLength))
	s.primalWeight = firstUsable(rowLength / columnLength)
	s.setSteps()
}

// Round plays a round.
func (p *Sets) Round(m *termination.Monitor) (gap float64) {
	if p.pdhg == nil {
		p.begin(m)
	}
	p.pdhg.round(m)
	if p.pdhg.rounds >= p.nextPull {
		p.boostSteps()
	}
	gap = p.estimate(m)
	m.Offer(p.Played(), gap)
	m.Overflowed = !(gap <= math.MaxFloat64)
	return gap
}

// estimate returns about the gap of the last round, as the monitor measures it.
func (p *Sets) estimate(m *termination.Monitor) float64 {
	switch g, loss := p.scaled, p.losses(); {
	case m.Tol > 0 && !g.HasCosts():
		return duality.ResidualOn(g.Row.Set, g.Column.Set, p.Played(), loss) / p.unit
	case m.Tol > 0 && p.projectors == [2]*projector{}:
		loss = loss.Clone()
		kernel.Affine(loss.Row, 1/p.unit, loss.Row, 0)
		kernel.Affine(loss.Column, 1/p.unit, loss.Column, 0)
		return duality.Residual(p.Game, p.Played(), loss)
	default:
		return m.Judge.EstimateLocal(p.Played(), loss, p.unit)
	}
}

// Played returns the last round.
func (p *Sets) Played() games.Profile { return p.pdhg.played() }

// firstUsable returns the first of the sizes that is positive and finite, or else 1.
func firstUsable(sizes ...float64) float64 {
	for _, size := range sizes {
		if size > 0 && size <= math.MaxFloat64 {
			return size
		}
	}
	return 1
}

// stretchOf returns how much a product with n coordinates lengthens v, or 0 if v is 0.
func stretchOf(multiply func(dst, v []float64), v []float64, n int) float64 {
	length := kernel.Norm(v)
	if length < 0x1p-1022 {
		return 0
	}
	unit, image := make([]float64, len(v)), make([]float64, n)
	kernel.Affine(unit, 1/length, v, 0)
	multiply(image, unit)
	return kernel.Norm(image)
}
