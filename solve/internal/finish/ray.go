package finish

import (
	"math"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/termination"
)

// Ray looks for the proof that a game has no saddle point: a direction in which
// a player can go on without end, and which gains against every reply.
type Ray struct {
	Game  *games.Game
	Solve Nested
	Eager bool // it runs before any play
}

// Name is "improving ray".
func (*Ray) Name() string { return "improving ray" }

// Bid waits until play has had a fair try and is going nowhere.
func (r *Ray) Bid(_ *termination.Monitor, o *Outlook) Bid {
	const fairTry = 200             // rounds
	if o.Stalled && o.Rounds == 0 { // there is no play, so every other finish comes first
		return Bid{Cost: math.MaxFloat64 / 1e3}
	}
	if r.Eager || o.Stalled || o.Rounds > fairTry && o.Ahead > 20*o.Spent() {
		return Bid{}
	}
	return never
}

// Run tries each player in turn.
func (r *Ray) Run(m *termination.Monitor, _ *Outlook, _ float64) (float64, Outcome) {
	for side := 0; side < 2 && m.Running(); side++ {
		r.search(m, side)
	}
	return 0, Done
}

// search solves the game of that player's directions, whose value is what the best one gains.
func (r *Ray) search(m *termination.Monitor, side int) {
	directions := *r.Game
	free, rival := &directions.Row, &directions.Column
	sign := directions.Sign()
	origin, loss := directions.Center(), directions.Center()
	games.Origin(free.Set, origin.Row)
	games.Origin(rival.Set, origin.Column)
	directions.Losses(loss, origin)
	gradient := loss.Row
	if side == 1 {
		free, rival = rival, free
		sign, gradient = -sign, loss.Column
	}
	if free.IsFree() && !free.HasTerms() {
		free.Set = games.NewBall(free.Set.Dim(), 1)
	} else {
		free.Set = free.Directions(m.Ctx)
	}
	if free.Set == nil {
		return
	}
	free.Costs, rival.Costs, rival.Linear = nil, nil, nil

	negligible := duality.FullAccuracy.OfStakes * kernel.Norm(gradient) / 2
	if m.Tol > 0 {
		negligible = min(negligible, m.Tol/2) // below this norm, the solve itself can reach its accuracy
	}
	escapes := func(c duality.Certificate) bool {
		if !rival.Bounded() { // it has no finite bound to give, so it is judged as it always is
			return sign*c.Value > 1e3*negligible+c.Local.Rounding && c.Local.Gap < 1e-6*sign*c.Value
		}
		return min(sign*c.Lower, sign*c.Upper) > c.Rounding
	}
	found, err := r.Solve(&directions, termination.Criteria{MaxRounds: m.MaxRounds, Decides: func(c duality.Certificate) bool {
		return escapes(c) || max(sign*c.Lower, sign*c.Upper) <= negligible
	}})
	if err == nil && escapes(*found.Proof()) {
		m.Status = termination.NoSaddlePoint
	}
}
