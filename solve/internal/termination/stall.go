package termination

import (
	"math"

	"github.com/saddle/saddle/duality"
)

// A stallWatch remembers when the best estimate last gained, and when to look again.
type stallWatch struct {
	nextLook int
	estimate float64
	since    int
}

const (
	firstLook = 512
	// piledUp is the roundings in a run of play, for each in one certificate.
	piledUp = 1000
	// Far from rounding, play has stalled only if its rounds have grown this much with no gain.
	patience, leastPatience = 16, 1 << 17
)

func newStallWatch() stallWatch { return stallWatch{nextLook: firstLook, estimate: math.Inf(1)} }

// PlayHasStalled is asked after each round of play. It reports whether play can gain no more.
func (m *Monitor) PlayHasStalled() bool {
	if m.Overflowed {
		return true
	}
	w := &m.watch
	if w.nextLook > 2*m.Rounds+128 && m.HeldByRounding() {
		w.nextLook = m.Rounds + 128
	}
	if m.Rounds < w.nextLook {
		return false
	}
	gap, gain := m.Estimate, 0.9
	if m.HeldByRounding() { // estimates are then noise
		gap, gain = m.proof.gap, 0.5
	}
	if w.nextLook = m.Rounds + m.Rounds/2 + 32; gap < gain*w.estimate {
		w.estimate, w.since = gap, m.Rounds
		return false
	}
	return m.WithinRounding() || m.proof.gap <= piledUp*m.proof.rounding && m.Rounds > 2*w.since || !m.Patient && m.Rounds > max(patience*w.since, leastPatience)
}

// WithinRounding reports whether rounding the best profile could alone have caused its gap.
func (m *Monitor) WithinRounding() bool {
	m.Proof()
	return m.HeldByRounding()
}

// HeldByRounding is WithinRounding as far as is known without another certificate.
func (m *Monitor) HeldByRounding() bool { return m.proof.gap <= m.proof.rounding }

// NearRounding is HeldByRounding with room for the errors of play.
func (m *Monitor) NearRounding() bool { return m.proof.gap <= 16*m.proof.rounding }

// GiveUp ends a solve that no stage can take further. Only now is rounding an
// excuse: a poor profile that bets on huge payoffs has a large rounding too.
func (m *Monitor) GiveUp() {
	m.Proof()
	switch {
	case !m.Running():
	case m.Overflowed && !(m.proof.Gap() <= math.MaxFloat64):
		m.Status = Diverged
	case m.Tol == 0 && duality.Excused(m.proof.gap, m.proof.rounding, m.proof.Value):
		m.Status = Solved
	case m.proof.gap <= piledUp*m.proof.rounding:
		m.Status = RoundingLimit
	default:
		m.Status = Stalled
	}
}
