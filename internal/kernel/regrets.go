package kernel

import "math"

// MatchRegrets is a round of regret matching at one information set, where the
// probabilities in behavior met loss. Each action's regret grows by what it would
// have saved, and is then multiplied by positive or by negative, as its sign is.
//
// The new behavior is in proportion to the positive regrets, with the guess of the
// next loss, unless that is nil, counted as one more round. It stays where there are none.
func MatchRegrets(behavior, regret, loss, guess []float64, positive, negative float64) {
	var expected float64
	if guess != nil {
		expected = Dot(behavior, guess)
	}
	matchAt(behavior, regret, loss, guess, 1, Dot(behavior, loss), expected, positive, negative)
}

// matchAt is MatchRegrets for actions that lie stride apart, given what behavior paid and expects by the guess.
func matchAt(behavior, regret, loss, guess []float64, stride uint, paid, expected, positive, negative float64) {
	n := uint(len(behavior)) // unsigned, which spares the checks of the places
	regret, loss = regret[:n], loss[:n]
	weight := func(k uint, regret float64) float64 {
		if k < uint(len(guess)) {
			regret += expected - guess[k]
		}
		return positivePart(regret)
	}
	kept, total := [...]float64{positive, negative}, 0.0 // by the sign bit, since a branch would often guess wrong
	for k := uint(0); k < n; k += stride {
		r := regret[k] + (paid - loss[k])
		r *= kept[math.Float64bits(r)>>63]
		regret[k], total = r, total+weight(k, r)
	}
	if total == 0 {
		return
	}
	for k := uint(0); k < n; k += stride {
		behavior[k] = weight(k, regret[k]) / total
	}
}

// positivePart is max(v, 0) in a third of the instructions.
func positivePart(v float64) float64 {
	bits := int64(math.Float64bits(v))
	return math.Float64frombits(uint64(bits &^ (bits >> 63)))
}

// MatchRegrets matches regrets at every information set, from the leaves up. Each adds
// to its parent's loss what it lost, and to its parent's guess what it now expects to lose.
func (f *Forest) MatchRegrets(behavior, regret, loss, guess []float64, positive, negative float64) {
	regret, loss = fit(regret, behavior), fit(loss, behavior)
	switch {
	case f.Width != Lanes:
		f.matchRegrets(behavior, regret, loss, guess, positive, negative)
	case guess == nil:
		matchRegrets(behavior, regret, loss, nil, positive, negative, f.Actions, f.Parents)
	default:
		matchGuesses(behavior, regret, loss, fit(guess, behavior), positive, negative, f.Actions, f.Parents)
	}
}

// Plan sets x to the product of the probabilities in behavior on the way to each slot.
func (f *Forest) Plan(x, behavior []float64) {
	if x[0] = 1; f.Width == Lanes {
		spreadPlan(x, fit(behavior, x), f.Actions, f.Parents)
	} else {
		f.spreadPlan(x, behavior)
	}
}

func matchRegretsGo(behavior, regret, loss, guess []float64, positive, negative float64, actions, parents []int32) {
	(&Forest{Width: Lanes, First: Lanes, Actions: actions, Parents: parents}).matchRegrets(behavior, regret, loss, guess, positive, negative)
}

var matchGuessesGo = matchRegretsGo

func spreadPlanGo(x, behavior []float64, actions, parents []int32) {
	(&Forest{Width: Lanes, First: Lanes, Actions: actions, Parents: parents}).spreadPlan(x, behavior)
}

func (f *Forest) matchRegrets(behavior, regret, loss, guess []float64, positive, negative float64) {
	width := f.Width
	for s := range f.upward(len(behavior)) {
		mean := func(of []float64) (sum float64) {
			for k := s.first; k < s.end; k += width {
				sum += behavior[k] * of[k]
			}
			return sum
		}
		own, paid := behavior[s.first:s.end], mean(loss)
		if loss[s.parent] += paid; guess == nil {
			matchAt(own, regret[s.first:], loss[s.first:], nil, uint(width), paid, 0, positive, negative)
		} else {
			matchAt(own, regret[s.first:], loss[s.first:], guess[s.first:], uint(width), paid, mean(guess), positive, negative)
			guess[s.parent] += mean(guess)
		}
	}
}

func (f *Forest) spreadPlan(x, behavior []float64) {
	width := f.Width
	for s := range f.downward() {
		for k, mass := s.first, x[s.parent]; k < s.end; k += width {
			x[k] = mass * behavior[k]
		}
	}
}
