package kernel

import (
	"iter"
	"math"
)

// Lanes is how many float64 the routines for game trees take side by side.
const Lanes = 8

// Vectorized reports whether the processor has vector instructions that this package uses.
func Vectorized() bool { return active != portable }

// A Forest is a treeplex laid out for sweeps. Its information sets come in
// packs of Width that have equally many actions, and a pack has a run of Width
// slots for each action. Slot 0 is the root, and each pack comes after those
// that hold its parents.
type Forest struct {
	Width   int     // 1 or Lanes
	First   int     // the slot where the packs begin: Lanes if that is the width, and never more
	Actions []int32 // of each pack
	Parents []int32 // the slot that leads to each information set
}

// An infoset is one lane of a pack. Its actions have the slots from first up to end, Width apart, and its notes lie likewise.
type infoset struct{ first, end, parent, notes int }

// downward yields each information set after the one that leads to it.
func (f *Forest) downward() iter.Seq[infoset] {
	return func(yield func(infoset) bool) {
		width, first := f.Width, f.First
		for pack, actions := range f.Actions {
			end := first + width*int(actions)
			for lane, parent := range f.Parents[pack*width:][:width] {
				if !yield(infoset{first + lane, end, int(parent), pack*notesPerSet*width + lane}) {
					return
				}
			}
			first = end
		}
	}
}

// upward yields each information set of a forest with that many slots before the one that leads to it.
func (f *Forest) upward(slots int) iter.Seq[infoset] {
	return func(yield func(infoset) bool) {
		width, end := f.Width, slots
		for pack := len(f.Actions) - 1; pack >= 0; pack-- {
			first := end - width*int(f.Actions[pack])
			for lane, parent := range f.Parents[pack*width:][:width] {
				if !yield(infoset{first + lane, end, int(parent), pack*notesPerSet*width + lane}) {
					return
				}
			}
			end = first
		}
	}
}

// Sweeps are the passes over a Forest that play makes in either precision.
type Sweeps[T Float] Forest

func inLanes[T Float](actions, parents []int32) *Sweeps[T] {
	return &Sweeps[T]{Lanes, Lanes, actions, parents}
}

// A projection keeps these numbers for each information set, pack by pack.
const (
	noteMass      = iota // of its parent
	noteIntercept        // of the tangent to its price, as a function of that mass
	noteSlope
	noteCheapest // the least base of an action
	notesPerSet
)

// Notes returns how many numbers a projection remembers.
func (f *Forest) Notes() int { return notesPerSet * len(f.Parents) }

// Remember makes notes those of a projection whose last answer was x.
func (f *Sweeps[T]) Remember(notes, x []T) {
	for s := range (*Forest)(f).downward() {
		notes[s.notes+noteMass*f.Width] = x[s.parent]
	}
}

// Project sets x to the plan that minimises Σ curvature·x²/2 + base·x, or to
// one near it. It overwrites curvature and base.
//
// An information set shares out its parent's mass so that every action in use
// has the same marginal cost, the price. On the way up, each set adds to its
// parent's cost the tangent of its price at the mass that the notes remember.
// On the way down, each shares out the new mass exactly. That is a step of
// Newton's method: x is always a plan, and it is the minimiser unless some set
// changes the actions that it uses. The excess tells by about how much its cost is
// then too high: the sum of the tangents' errors times the changes of mass.
func (f *Sweeps[T]) Project(x, curvature, base, notes []T) (excess float64) {
	curvature, base, notes = fit(curvature, x), fit(base, x), notes[:notesPerSet*len(f.Parents)]
	clear(x[:f.First])
	x[0] = 1
	if f.Width == Lanes {
		raisePrices(curvature, base, notes, f.Actions, f.Parents)
		return shareMass(x, curvature, base, notes, f.Actions, f.Parents)
	}
	f.raisePrices(curvature, base, notes)
	return f.shareMass(x, curvature, base, notes)
}

// Least returns the least ⟨loss, x⟩ over the plans, and overwrites loss.
func (f *Sweeps[T]) Least(loss []T) float64 {
	if f.Width == Lanes {
		raiseLeast(loss, f.Actions, f.Parents)
	} else {
		f.raiseLeast(loss)
	}
	return float64(loss[0])
}

// leastMass keeps a scale, and the weights that it divides, finite.
func leastMass[T Float]() T {
	least := 1e-200
	if IsSingle[T]() {
		least = 1e-20
	}
	return T(least)
}

// Scales sets dst to the square root of each slot's mass, if on top of x every
// information set spreads that share of its own over its actions. A slot whose
// size is above usual gets less of it, by the square of their ratio.
func (f *Sweeps[T]) Scales(dst, x, sizes []T, exploration, usual float64) {
	x, sizes = fit(x, dst), fit(sizes, dst)
	for k := range f.First {
		dst[k] = 1
	}
	if f.Width == Lanes {
		spreadScales(dst, x, sizes, exploration, usual, f.Actions, f.Parents)
	} else {
		f.spreadScales(dst, x, sizes, exploration, usual)
	}
}

func spreadScalesGo[T Float](scales, x, sizes []T, exploration, usual float64, actions, parents []int32) {
	inLanes[T](actions, parents).spreadScales(scales, x, sizes, exploration, usual)
}

func raisePricesGo[T Float](curvature, base, notes []T, actions, parents []int32) {
	inLanes[T](actions, parents).raisePrices(curvature, base, notes)
}

func shareMassGo[T Float](x, give, base, notes []T, actions, parents []int32) float64 {
	return inLanes[T](actions, parents).shareMass(x, give, base, notes)
}

func raiseLeastGo[T Float](loss []T, actions, parents []int32) {
	inLanes[T](actions, parents).raiseLeast(loss)
}

// raisePrices leaves in curvature its reciprocal, the give.
func (f *Sweeps[T]) raisePrices(curvature, base, notes []T) {
	width := f.Width
	for s := range (*Forest)(f).upward(len(base)) {
		note := notes[s.notes:]
		mass, cheapest, price := note[noteMass*width], T(math.Inf(1)), T(math.Inf(1))
		for k := s.first; k < s.end; k += width {
			cheapest, price = min(cheapest, base[k]), min(price, base[k]+mass*curvature[k])
			curvature[k] = 1 / curvature[k]
		}
		price, slope := settlePrice(curvature[s.first:s.end], base[s.first:s.end], width, mass, price, cheapest)
		intercept := price - mass*slope
		note[noteIntercept*width], note[noteSlope*width], note[noteCheapest*width] = intercept, slope, cheapest
		curvature[s.parent] += slope
		base[s.parent] += intercept
	}
}

func (f *Sweeps[T]) shareMass(x, give, base, notes []T) (excess float64) {
	width := f.Width
	for s := range (*Forest)(f).downward() {
		note, mass := notes[s.notes:], x[s.parent]
		cheapest := note[noteCheapest*width]
		tangent := max(cheapest, note[noteIntercept*width]+mass*note[noteSlope*width]) // a tangent lies above
		price, _ := settlePrice(give[s.first:s.end], base[s.first:s.end], width, mass, tangent, cheapest)
		excess += math.Abs(float64((tangent - price) * (mass - note[noteMass*width])))
		note[noteMass*width] = mass
		for k := s.first; k < s.end; k += width {
			x[k] = min(mass, max(0, price-base[k])*give[k])
		}
	}
	return excess
}

// settlePrice lowers a price that is high enough, by Newton's method, until the
// actions take just the mass. It also returns how fast that price rises with the mass.
func settlePrice[T Float](give, base []T, stride int, mass, price, cheapest T) (_, slope T) {
	for {
		sum, total, dearest := mass, T(0), cheapest
		for k := 0; k < len(base); k += stride {
			if base[k] <= price {
				sum, total, dearest = sum+base[k]*give[k], total+give[k], max(dearest, base[k])
			}
		}
		slope = 1 / total
		if price = max(cheapest, min(price, sum*slope)); !(price < dearest) {
			return price, slope
		}
	}
}

func (f *Sweeps[T]) raiseLeast(loss []T) {
	width := f.Width
	for s := range (*Forest)(f).upward(len(loss)) {
		least := T(math.Inf(1))
		for k := s.first; k < s.end; k += width {
			least = min(least, loss[k])
		}
		loss[s.parent] += least
	}
}

func (f *Sweeps[T]) spreadScales(scales, x, sizes []T, exploration, usual float64) {
	width := f.Width
	for s := range (*Forest)(f).downward() {
		actions := (s.end - s.first + width - 1) / width
		explored := scales[s.parent] * scales[s.parent] * T(exploration) / T(actions)
		for k := s.first; k < s.end; k += width {
			damped := T(usual) / max(T(usual), sizes[k])
			scales[k] = sqrt(x[k] + explored*damped*damped + leastMass[T]())
		}
	}
}
