// Package dynamics lets two learners meet in a game, round after round.
//
// A Plan sets up a named Method with the step that its theory gives it, and
// Meet pairs any two learners. Either gives a Run, which the caller advances
// and may stop at any round.
package dynamics

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/players"
)

// A Schedule says who sees what before the next round.
type Schedule int

// The zero Schedule is the method's own, and Simultaneous where there is no method.
const (
	// Simultaneous players each observe the round that was played.
	Simultaneous Schedule = iota + 1
	// Alternating players take turns: the column player observes the row player's new strategy.
	Alternating
)

// A Run is play in progress. Its rounds allocate nothing, and the profiles that
// it returns are its own memory, good until the next round.
type Run struct {
	game        *games.Game
	losses      lossFinder
	row, column players.Learner
	schedule    Schedule
	lookahead   bool    // the learners are TwoSteps that anticipate the gradient at their base points
	weights     float64 // round t has the weight t to this power in the average

	bounded  bool
	round    int
	loss     games.Profile // at the last round's profile
	tracker  *duality.Tracker
	ceiling  float64 // a residual above this has diverged; 0 in a bounded game
	diverged bool
	sawZero  bool // a gap has been 0
	err      error
}

// growthLimit is how many times its first size the residual may grow before a run has diverged.
const growthLimit = 1e9

// Meet returns the run of two learners in g, which must be valid. Its average is the plain mean.
// Each learner must stay in its player's set, or the run ends with an error.
func Meet(g *games.Game, row, column players.Learner, schedule Schedule) *Run {
	r := newRun(g, row, column, schedule)
	if _, stored := g.Payoffs.(games.Matrix); !stored {
		r.err = games.CheckProducts(g.Payoffs)
	}
	return r
}

func newRun(g *games.Game, row, column players.Learner, schedule Schedule) *Run {
	return &Run{game: g, losses: g, row: row, column: column, schedule: schedule, bounded: duality.Bounded(g), loss: g.Center(), tracker: duality.NewTracker(g)}
}

// Next plays a round. It returns false if the run has diverged or has an error, and the round then does not count.
func (r *Run) Next() bool {
	if r.diverged || r.err != nil || r.round == 0 && !r.inSets() {
		return false
	}
	if r.round == 0 {
		r.losses.Losses(r.loss, r.Last())
		if !r.bounded {
			r.ceiling = growthLimit * max(r.GapLast(), kernel.Norm(r.loss.Row), kernel.Norm(r.loss.Column))
		}
	} else {
		r.update()
	}
	r.diverged = r.blownUp()
	if powerOfTwo := r.round&(r.round-1) == 0; r.diverged || powerOfTwo && !r.inSets() {
		return false
	}
	r.round++
	r.tracker.Add(r.Last(), r.loss, r.weight())
	return true
}

// weight returns that of this round in the average.
func (r *Run) weight() float64 {
	t := float64(r.round)
	if r.weights == 2 { // math.Pow is quick only for 0 and 1
		return t * t
	}
	return math.Pow(t, r.weights)
}

// inSets checks the learners' strategies, which costs about a round. Outside its set, a
// strategy can seem to guarantee more than the value, and the gap would pass for 0.
func (r *Run) inSets() bool {
	if _, err := duality.Admit(r.game.Row.Set, slices.Clone(r.row.Play()), 0); err != nil {
		r.err = fmt.Errorf("round %d: the row player's learner is not on its set: %w", r.round+1, err)
	} else if _, err := duality.Admit(r.game.Column.Set, slices.Clone(r.column.Play()), 0); err != nil {
		r.err = fmt.Errorf("round %d: the column player's learner is not on its set: %w", r.round+1, err)
	}
	return r.err == nil
}

// Err returns why the run cannot go on: a learner has left its set, or the products of
// the payoffs are not those of a matrix. The gaps are then NaN.
func (r *Run) Err() error { return r.err }

// update shows the learners the last round, and finds the losses of what they play next.
func (r *Run) update() {
	r.row.Observe(r.loss.Row)
	if r.schedule == Alternating {
		r.losses.ColumnLoss(r.loss.Column, r.row.Play())
		r.column.Observe(r.loss.Column)
		r.losses.RowLoss(r.loss.Row, r.column.Play())
		return
	}
	r.column.Observe(r.loss.Column)
	r.losses.Losses(r.loss, r.Last())
	if r.lookahead {
		r.row.(*players.TwoStep).Anticipate(r.loss.Row)
		r.column.(*players.TwoStep).Anticipate(r.loss.Column)
		r.losses.Losses(r.loss, r.Last())
	}
}

// blownUp reports whether play has overflowed or, on an unbounded set, is well on its way.
func (r *Run) blownUp() bool {
	paid := kernel.Dot(r.loss.Row, r.row.Play()) - kernel.Dot(r.loss.Column, r.column.Play())
	return !(math.Abs(paid) <= math.MaxFloat64) || r.ceiling > 0 && !(r.GapLast() <= r.ceiling)
}

// Until plays on, and yields the number of each round, up to that round or until the run diverges.
func (r *Run) Until(round int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for r.round < round && r.Next() && yield(r.round) {
		}
	}
}

// PlayTo plays on, with a call of watch after each round unless that is nil, and reports
// whether the run got as far as that round. It plays one round even if ctx is done.
func (r *Run) PlayTo(ctx context.Context, round int, watch func(*Run)) bool {
	for range r.Until(round) {
		if watch != nil {
			watch(r)
		}
		if ctx.Err() != nil {
			break
		}
	}
	return r.round >= round
}

// Round returns the number of rounds played. Round 1 plays the start.
func (r *Run) Round() int { return r.round }

// Diverged reports whether play has blown up. Last and GapLast mean nothing from then on.
func (r *Run) Diverged() bool { return r.diverged }

// Last returns what the last round played.
func (r *Run) Last() games.Profile { return games.Profile{Row: r.row.Play(), Column: r.column.Play()} }

// Average returns the mean of the rounds played.
func (r *Run) Average() games.Profile {
	p, _ := r.tracker.Average()
	return p
}

// GapLast returns the gap of Last, or its duality.Residual if a set is unbounded.
func (r *Run) GapLast() float64 { return r.residual(r.Last(), r.loss) }

// GapAverage returns the gap of Average, or its duality.Residual if a set is unbounded.
func (r *Run) GapAverage() float64 { return r.residual(r.tracker.Average()) }

func (r *Run) residual(p, loss games.Profile) float64 {
	if r.err != nil {
		return math.NaN()
	}
	var residual float64
	if r.bounded { // which Residual would find out each time
		residual = duality.Estimate(r.game, p, loss).Gap()
	} else {
		residual = duality.Residual(r.game, p, loss)
	}
	if residual == 0 && !r.sawZero { // bounds that cross look the same
		r.sawZero = true
		if !r.inSets() {
			return math.NaN()
		}
	}
	return residual
}

// Regrets returns each player's regret. Their sum over Round is GapAverage or, with costs, at least that.
func (r *Run) Regrets() (row, column float64) { return r.tracker.Regrets() }
