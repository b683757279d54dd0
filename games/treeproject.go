package games

import (
	"cmp"
	"slices"
)

// Project sets dst to the plan nearest to v.
//
// Mass that flows into a sequence has a marginal cost: its own distance from
// v, plus the price of mass at each information set that it leads to. An
// information set buys from its actions at one price. Both are rising piecewise
// linear curves, built from the last moves up and read from the first down.
func (t *Treeplex) Project(dst, v []float64) {
	curves := make([]curve, t.dim) // the cost of a sequence by its mass, and then its mass by the price
	for k := range curves {
		curves[k] = curve{{0, -v[k], 1}}
	}
	prices := make([]curve, len(t.infosets))
	for i := len(t.infosets) - 1; i >= 0; i-- {
		s := &t.infosets[i]
		var supply curve
		for k := s.First; k < s.First+len(s.Actions); k++ {
			curves[k] = curves[k].tidy().inverse()
			supply = append(supply, curves[k]...)
		}
		prices[i] = supply.tidy().inverse()
		past := slices.IndexFunc(prices[i], func(b bend) bool { return b.at > 1 })
		if past >= 0 {
			prices[i] = prices[i][:past] // no mass exceeds 1
		}
		curves[s.Parent] = append(curves[s.Parent], prices[i]...)
	}
	dst[0] = 1
	for i := range t.infosets {
		s := &t.infosets[i]
		price, x := prices[i].value(dst[s.Parent]), s.Of(dst)
		cheapest, total := 0, 0.0
		for a := range x {
			x[a] = curves[s.First+a].value(price)
			total += x[a]
			if curves[s.First+a][0].at < curves[s.First+cheapest][0].at {
				cheapest = a
			}
		}
		if total == 0 { // the mass is 0, or v dwarfs it
			x[cheapest], total = 1, 1
		}
		for a := range x {
			x[a] = dst[s.Parent] * (x[a] / total)
		}
	}
}

// A curve is a sum of bends, so appending curves adds them.
type curve []bend

// A bend is 0 before at, and from there on jump + slope·(t − at).
type bend struct{ at, jump, slope float64 }

func (c curve) value(t float64) (v float64) {
	for _, b := range c {
		if t >= b.at {
			v += b.jump + b.slope*(t-b.at)
		}
	}
	return v
}

// tidy sorts the bends and merges those in one place.
func (c curve) tidy() curve {
	slices.SortFunc(c, func(a, b bend) int { return cmp.Compare(a.at, b.at) })
	merged := c[:1]
	for _, b := range c[1:] {
		if last := &merged[len(merged)-1]; last.at == b.at {
			last.jump += b.jump
			last.slope += b.slope
		} else {
			merged = append(merged, b)
		}
	}
	return merged
}

// inverse mirrors, in place, a tidy curve that rises and jumps only at its start.
func (c curve) inverse() curve {
	at, height, slope := c[0].at, c[0].jump, c[0].slope
	c[0] = bend{height, at, 1 / slope}
	for k := 1; k < len(c); k++ {
		b := c[k]
		at, height = b.at, height+slope*(b.at-at)
		c[k] = bend{height, 0, 1/(slope+b.slope) - 1/slope}
		slope += b.slope
	}
	return c
}
