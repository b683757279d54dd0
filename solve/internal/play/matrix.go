package play

import (
	"math"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/precondition"
	"github.com/saddle/saddle/solve/internal/termination"
)

// Matrix is PDHG on a matrix game, in scaled coordinates.
type Matrix struct {
	Game *precondition.Matrix

	payoffs   *scaledPayoffs
	deflation *precondition.Deflation // nil for none
	simplices games.Game              // the players' sets, without the coordinates that it adds
	pdhg      *pdhg
	played    games.Profile
	loss      games.Profile
}

func (p *Matrix) begin(m *termination.Monitor) {
	scale := p.Game.Scaling()
	p.payoffs = newScaledPayoffs(m.Ctx, p.Game.A, scale)
	rows, columns := p.payoffs.Dims()
	farToGo := m.Estimate > 100*m.Tol || p.Game.A.Stored() < rows*columns
	if farToGo && !p.Game.Warm {
		p.payoffs.makeCopy()
	}
	g := p.scaledGame()
	p.played = g.Center()
	if p.Game.Warm {
		kernel.Quotients(p.played.Row, p.Game.Start.Row, scale.Row, 0)
		kernel.Quotients(p.played.Column, p.Game.Start.Column, scale.Column, 0)
	}
	p.pdhg = newEuclideanPDHG(g, p.played)
}

// scaledGame sets the simplices, and returns the game of the payoffs on them.
func (p *Matrix) scaledGame() *games.Game {
	rows, columns := p.Game.A.Dims()
	p.simplices.Row.Set = newScaledSimplex(p.payoffs.Row[:rows])
	p.simplices.Column.Set = newScaledSimplex(p.payoffs.Column[:columns])
	return &games.Game{Payoffs: p.payoffs, Row: p.simplices.Row, Column: p.simplices.Column}
}

// usualNorm is about that of scaled payoffs in which no direction stands out.
func (p *Matrix) usualNorm() float64 {
	rows, columns := p.Game.A.Dims()
	return 1.3 * (math.Sqrt(float64(rows)) + math.Sqrt(float64(columns)))
}

// CouldDeflate reports whether play's steps are much shorter than usual, in a game that has room for a dense copy.
func (p *Matrix) CouldDeflate() bool {
	const leastSide, mostPayoffs, shorter = 200, 1 << 26, 2.3
	rows, columns := p.Game.A.Dims()
	return min(rows, columns) >= leastSide && rows*columns <= mostPayoffs &&
		p.payoffs.dense != nil && p.pdhg.norm > shorter*p.usualNorm()
}

// Deflate has play go on in the deflated game, if that is of use.
func (p *Matrix) Deflate(m *termination.Monitor) {
	dense := p.payoffs.dense
	d := precondition.Deflate(m.Ctx, p.Game.A, p.payoffs.Scaling, dense.columns.multiplyWhole, dense.rows.multiplyWhole)
	if d == nil {
		return
	}
	p.deflation, p.payoffs = d, newScaledPayoffs(m.Ctx, &d.Payoffs, &d.Scaling)
	p.payoffs.makeCopy()
	p.pdhg = newEuclideanPDHG(p.scaledGame(), d.Lift(p.played))
	p.pdhg.norm = p.usualNorm()
	p.pdhg.setSteps()
}

// Round plays a round. Once play has gone on for a while, a look at every fourth is enough.
func (p *Matrix) Round(m *termination.Monitor) float64 {
	if p.pdhg == nil {
		p.begin(m)
	}
	p.pdhg.round(m)
	if p.pdhg.rounds > 64 && p.pdhg.rounds%4 != 0 {
		return math.Inf(1)
	}
	scale, played, loss := p.payoffs.Scaling, p.pdhg.played(), p.pdhg.losses()
	kernel.Multiply(p.played.Row, played.Row, scale.Row)
	kernel.Multiply(p.played.Column, played.Column, scale.Column)
	if p.deflation != nil {
		p.loss.Set(loss)
		loss = p.deflation.Restore(p.loss)
	}
	gap := duality.Estimate(&p.simplices, played, loss).Gap() / math.Abs(scale.Unit)
	m.Offer(p.played, gap)
	return gap
}

// Played returns the last profile looked at.
func (p *Matrix) Played() games.Profile { return p.played }
