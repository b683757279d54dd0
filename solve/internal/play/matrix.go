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

	scaled *games.Game
	pdhg   *pdhg
	played games.Profile
}

func (p *Matrix) begin(m *termination.Monitor) {
	scale := p.Game.Scaling()
	payoffs := newScaledPayoffs(m.Ctx, p.Game.A, scale)
	if rows, columns := payoffs.Dims(); !p.Game.Warm && (m.Estimate > 100*m.Tol || p.Game.A.Stored() < rows*columns) { // there is far to go
		payoffs.makeCopy()
	}
	p.scaled = &games.Game{
		Payoffs: payoffs,
		Row:     games.Player{Set: newScaledSimplex(scale.Row)},
		Column:  games.Player{Set: newScaledSimplex(scale.Column)},
	}
	p.played = p.scaled.Center()
	if p.Game.Warm {
		kernel.Quotients(p.played.Row, p.Game.Start.Row, scale.Row, 0)
		kernel.Quotients(p.played.Column, p.Game.Start.Column, scale.Column, 0)
	}
	p.pdhg = newEuclideanPDHG(p.scaled, p.played)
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
	scale, played := p.Game.Scaling(), p.pdhg.played()
	kernel.Multiply(p.played.Row, played.Row, scale.Row)
	kernel.Multiply(p.played.Column, played.Column, scale.Column)
	gap := duality.Estimate(p.scaled, played, p.pdhg.losses()).Gap() / math.Abs(scale.Unit)
	m.Offer(p.played, gap)
	return gap
}

// Played returns the last profile looked at.
func (p *Matrix) Played() games.Profile { return p.played }
