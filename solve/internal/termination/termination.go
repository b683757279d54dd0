// Package termination keeps the best profile of a solve and decides when the
// solve ends. It is the only place that says Solved, and it does so on a
// certificate, so every stage is free to scale, round and guess.
package termination

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// The reasons to end, which package solve explains.
const (
	Solved        = "solved"
	RoundLimit    = "round limit"
	TimeLimit     = "time limit"
	Interrupted   = "interrupted"
	RoundingLimit = "rounding limit"
	Stalled       = "stalled"
	Diverged      = "diverged"
	NoSaddlePoint = "no saddle point"
	failed        = "failed" // see Monitor.Err
)

// Criteria are what the caller asks of a solve.
type Criteria struct {
	Tol       float64 // 0 for the judge's default
	MaxRounds int     // 0 for no limit
	Patient   bool    // play has stalled only if rounding is the cause
	// Decides, if not nil, says whether a certificate already answers the caller's question.
	Decides func(c duality.Certificate) bool
	OnRound func(m *Monitor)
}

// Work counts what the stages have done.
type Work struct {
	Products, Pivots, Factorisations int
	EndedIn                          string
}

// A Monitor watches one solve.
type Monitor struct {
	Criteria
	Ctx    context.Context
	Judge  *duality.Judge
	Status string // empty while the solve goes on
	Err    error
	Rounds int
	Work   Work

	Estimate            float64 // of the best profile's gap
	Target              float64 // the gap that counts as solved, as far as is known
	Overflowed          bool    // play has, so only a finish can go on
	GapLast, GapAverage float64 // of a textbook method

	row, column games.Set
	best        games.Profile // of those certified
	proof       ruling        // its certificate
	candidate   games.Profile // seems better than best, if pending
	pending     bool
	source      Source  // has the candidate, unless it is nil
	trigger     float64 // an estimate at or below this is worth a certificate
	watch       stallWatch
}

// A Source keeps a profile in a form that costs something to write out.
type Source interface{ Write(dst games.Profile) }

// Reset begins a solve from start, in the memory of m.
func (m *Monitor) Reset(ctx context.Context, c Criteria, judge *duality.Judge, row, column games.Set, start games.Profile) {
	*m = Monitor{
		Criteria: c, Ctx: ctx, Judge: judge, Estimate: math.Inf(1), Target: c.Tol, row: row, column: column,
		best: m.best, proof: ruling{gap: math.NaN()}, candidate: m.candidate, pending: true,
	}
	if m.candidate.Set(start); c.Tol == 0 {
		m.Target = judge.LoosestTolerance()
	}
	if m.trigger, m.watch = m.Target, newStallWatch(); c.Decides != nil {
		m.trigger = math.Inf(1)
	}
}

// Best returns the best profile so far, in the monitor's own memory.
func (m *Monitor) Best() games.Profile {
	if !m.pending {
		return m.best
	}
	if m.source != nil {
		m.source.Write(m.candidate)
		m.source = nil
	}
	return m.candidate
}

// Offer takes a profile whose gap is about estimate.
func (m *Monitor) Offer(p games.Profile, estimate float64) {
	if estimate < m.Estimate {
		m.candidate.Set(p)
		m.OfferFrom(nil, estimate)
	}
}

// OfferFrom is Offer for a profile that source must keep until its next offer.
func (m *Monitor) OfferFrom(source Source, estimate float64) {
	if estimate < m.Estimate {
		if m.source, m.Estimate, m.pending = source, estimate, true; estimate <= m.trigger {
			m.Proof()
		}
	}
}

// Promising reports whether a gap that was worked out in plain float64 from payoffs of that size could be good enough.
func (m *Monitor) Promising(estimate, size float64) bool {
	return estimate <= m.trigger+64*kernel.Epsilon*size
}

// Proof returns the certificate of the best profile, and ends the solve if that is good enough.
func (m *Monitor) Proof() *duality.Certificate {
	if m.pending {
		p := m.Best()
		m.pending = false
		m.weigh(p, m.certify(p, games.Profile{}), m.Estimate)
	}
	return &m.proof.Certificate
}

// Examine certifies p, which it may change by a rounding, and keeps it if it proves more than the best so far.
func (m *Monitor) Examine(p games.Profile) { m.ExamineAt(p, games.Profile{}) }

// ExamineAt is Examine with the prices of the constraints, which the judge must otherwise find.
func (m *Monitor) ExamineAt(p, prices games.Profile) {
	r := m.certify(p, prices)
	if !r.solved && r.gap > m.Estimate {
		m.Proof() // an estimate can be too low by its rounding
	}
	m.pending = false
	m.weigh(p, r, r.gap)
}

// A ruling is a certificate as the criteria see it.
type ruling struct {
	duality.Certificate
	gap, rounding, tolerance float64
	solved                   bool
}

func (m *Monitor) certify(p, prices games.Profile) ruling {
	ctx := m.Ctx
	if games.ConstraintsOf(m.row) != nil || games.ConstraintsOf(m.column) != nil {
		var stop func() bool
		ctx, stop = withGrace(ctx)
		defer stop()
	}
	games.Normalize(games.Until(ctx, m.row), p.Row)
	games.Normalize(games.Until(ctx, m.column), p.Column)
	m.Work.Products += 2
	r := ruling{tolerance: m.Tol}
	if len(prices.Row) == len(games.ConstraintsOf(m.row)) && len(prices.Column) == len(games.ConstraintsOf(m.column)) {
		r.Certificate = m.Judge.CertifyAt(p, prices)
	} else {
		r.Certificate = m.Judge.CertifyContext(ctx, p)
	}
	if m.Tol > 0 {
		r.gap, r.rounding = r.Residual, r.Rounding
	} else if r.gap, r.rounding = r.Local.Gap, r.Local.Rounding; r.gap < math.Inf(1) {
		const lastDigits = 16 * kernel.Epsilon // no strategies can pin down a value past them
		r.tolerance = max(m.Judge.Tolerance(p, r.Certificate), min(lastDigits*math.Abs(r.Value), r.rounding))
	}
	r.solved = r.gap <= r.tolerance || m.Decides != nil && m.Decides(r.Certificate)
	return r
}

// withGrace returns a context that ends a little after ctx. A solve that is stopped still has to meet its constraints, and to price them.
func withGrace(ctx context.Context) (later context.Context, stop func() bool) {
	const grace = 250 * time.Millisecond
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	return later, context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
}

// weigh takes the ruling on p, whose gap had seemed to be estimate.
func (m *Monitor) weigh(p games.Profile, r ruling, estimate float64) {
	if r.solved || !(r.gap > m.proof.gap) && !m.proof.solved {
		m.best.Set(p)
		m.proof, m.Target = r, r.tolerance
	}
	if err := r.Err(); err != nil {
		m.Fail(err)
	} else if r.solved {
		m.Status = Solved
	}
	// No later profile could beat an estimate that is too low.
	if m.Estimate = min(estimate, m.Estimate); m.proof.gap > 2*m.Estimate {
		m.Estimate = m.proof.gap
	}
	// After a miss, the estimate must fall by as much as the proof fell short, or by half, before
	// the next try. But the default tolerance may yet rise, so the wait is not too long.
	goal := max(m.Target, m.proof.rounding)
	if m.Decides != nil {
		goal = math.Inf(1)
	} else if m.Tol == 0 {
		goal = max(goal, m.proof.gap/1e4)
	}
	m.trigger = min(goal, m.Estimate*max(0.5, 0.95*m.Target/m.proof.gap))
}

// EndRound counts a round and reports whether the solve goes on.
func (m *Monitor) EndRound() bool {
	m.Rounds++
	if m.OnRound != nil {
		m.OnRound(m)
	}
	if m.Status == "" && m.Rounds == m.MaxRounds {
		m.Status = RoundLimit
	}
	return m.Running()
}

// Running reports whether the solve goes on.
func (m *Monitor) Running() bool {
	if m.Status != "" {
		return false
	}
	if err := m.Ctx.Err(); errors.Is(err, context.DeadlineExceeded) {
		m.Status = TimeLimit
	} else if err != nil {
		m.Status = Interrupted
	}
	return m.Status == ""
}

// Fail ends the solve with an error.
func (m *Monitor) Fail(err error) { m.Status, m.Err = failed, err }
