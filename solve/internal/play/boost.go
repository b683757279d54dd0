package play

import (
	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// A pull is a player's projected gradient at the last two looks.
type pull struct {
	now, before []float64
	boost       float64 // of the step, if the pull stays the same
}

// steady takes another look, and reports whether the pull is the same as at the last.
func (p *pull) steady(set games.Set, x, loss []float64) bool {
	if p.now == nil {
		p.now, p.before = make([]float64, len(x)), make([]float64, len(x))
	}
	p.now, p.before = p.before, p.now
	duality.ProjectGradient(p.now, set, x, loss)
	kernel.Axpby(p.before, 1, p.before, -1, p.now)
	return kernel.Norm(p.before) < 0.02*kernel.Norm(p.now)
}

// boostSteps lengthens the step of a player whose pull its moves do not change, by ever
// more each time. It has far to go, and the primal weight alone would never get it there.
func (p *Sets) boostSteps() {
	const first, most = 4, 1e4
	s, boosts := p.pdhg, [...]float64{1, 1}
	p.nextPull = s.rounds + max(12, s.rounds/16)
	for k, steady := range p.look() {
		pull := &p.pulls[k]
		if steady && !playersOf(p.Game)[k].HasTerms() {
			pull.boost = min(max(pull.boost*pull.boost, first), most)
			boosts[k] = pull.boost
		} else {
			pull.boost = 1
		}
	}
	if boosts != [...]float64{1, 1} {
		s.restart()
		s.norm /= min(boosts[0], boosts[1])
		s.primalWeight = s.primalWeight * boosts[0] / boosts[1]
		s.setSteps()
	}
}

// look measures both pulls.
func (p *Sets) look() (steady [2]bool) {
	played, loss := p.pdhg.played(), p.losses()
	return [...]bool{p.pulls[0].steady(p.scaled.Row.Set, played.Row, loss.Row), p.pulls[1].steady(p.scaled.Column.Set, played.Column, loss.Column)}
}
