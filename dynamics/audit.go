package dynamics

import (
	"context"
	"errors"
	"fmt"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/players"
)

// ErrDiverged is the error of an audit of more rounds than play lasts before it blows up.
var ErrDiverged = errors.New("play diverged")

// Audit returns each player's side of the regret bound of players.Audit after
// that many rounds of Run(rounds), against its best fixed strategy in hindsight
// (the centre, on an unbounded set). It plays the run twice, first to find that
// strategy, so that it need not remember the rounds.
func (p *Plan) Audit(ctx context.Context, rounds int) (row, column players.Inequality, err error) {
	if p.rule != oneStep || p.theory == nil {
		return row, column, fmt.Errorf("%w: an audit is for %s or %s play with mirrors that know their divergence", ErrUnsuited, Optimistic, Plain)
	}
	if p.game.HasCosts() {
		return row, column, fmt.Errorf("%w: an audit is for a game without costs", ErrUnsuited)
	}
	if rounds < 1 {
		return row, column, fmt.Errorf("an audit needs 1 round or more, not %d", rounds)
	}
	seats := [...]seat{p.row, p.column}
	var recorders [2]recorder
	for i, s := range seats {
		recorders[i] = recorder{p.learner(s, rounds), duality.NewLedger(s.player.Set)}
	}
	if err := p.playOut(ctx, recorders[0], recorders[1], rounds); err != nil {
		return row, column, err
	}
	var audits [2]*players.Audit
	for i, s := range seats {
		best := make([]float64, len(s.start))
		_, loss := recorders[i].ledger.Average()
		s.player.Set.BestReply(best, loss)
		audits[i] = players.NewAudit(s.mirror.(players.Geometry), s.start, p.steps(rounds), p.hint, best)
	}
	err = p.playOut(ctx, audits[0], audits[1], rounds)
	return audits[0].Inequality(), audits[1].Inequality(), err
}

// playOut plays until both learners have observed that many rounds.
func (p *Plan) playOut(ctx context.Context, row, column players.Learner, rounds int) error {
	run := p.meet(row, column)
	run.PlayTo(ctx, rounds, nil)
	switch {
	case run.Diverged():
		return ErrDiverged
	case run.Round() < rounds:
		return ctx.Err()
	}
	run.update()
	return nil
}

// A recorder is a learner with a ledger of what it observed.
type recorder struct {
	players.Learner
	ledger *duality.Ledger
}

func (r recorder) Observe(loss []float64) {
	r.ledger.Add(r.Play(), loss, 1)
	r.Learner.Observe(loss)
}
