package games

import (
	"cmp"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/parallel"
)

// Plans returns the realisation plans of both players' behaviour.
func (t *Tree) Plans(behavior Profile) Profile {
	p := behavior.Clone()
	t.sets[0].Plan(p.Row, p.Row)
	t.sets[1].Plan(p.Column, p.Column)
	return p
}

// ActionValues returns, for each sequence, the first player's expected payoff after its last action, given
// that play is at that information set and then follows behavior. It is NaN where chance or the rival never lets it come.
func (t *Tree) ActionValues(behavior Profile) Profile {
	p := t.Plans(behavior)
	sums, masses := newProfile(t.Dims()), newProfile(t.Dims())
	for _, l := range t.leaves {
		ofRow, ofColumn := l.Chance*p.Column[l.Column], l.Chance*p.Row[l.Row]
		sums.Row[l.Row] += ofRow * l.Payoff
		masses.Row[l.Row] += ofRow
		sums.Column[l.Column] += ofColumn * l.Payoff
		masses.Column[l.Column] += ofColumn
	}
	for player, b := range behavior.sides() {
		sum, mass := sums.sides()[player], masses.sides()[player]
		for _, s := range slices.Backward(t.sets[player].infosets) {
			for k := s.First; k < s.First+len(s.Actions); k++ {
				sum[s.Parent] += b[k] * sum[k]
				mass[s.Parent] += b[k] * mass[k]
			}
		}
		for k := range sum {
			sum[k] = min(max(sum[k]/mass[k], t.least), t.most)
			if mass[k] == 0 {
				sum[k] = math.NaN()
			}
		}
	}
	return sums
}

// Visits returns, for each sequence, the probability that it is played when the plans of p meet.
func (t *Tree) Visits(p Profile) Profile {
	visits := newProfile(t.Dims())
	for _, l := range t.leaves {
		reach := l.Chance * p.Row[l.Row] * p.Column[l.Column]
		visits.Row[l.Row] += reach
		visits.Column[l.Column] += reach
	}
	for player, v := range visits.sides() {
		for _, s := range slices.Backward(t.sets[player].infosets) {
			for _, reach := range s.Of(v) {
				v[s.Parent] += reach
			}
		}
	}
	return visits
}

// Moments returns the mean and the standard deviation of the payoff over the
// leaves when the plans of p meet. If play can end in only one payoff, they are
// exactly that and 0.
func (t *Tree) Moments(p Profile) (mean, deviation float64) {
	const leavesWorthACore = 2500
	var parts [parallel.MostBlocks]moments
	blocks := parallel.Blocks(len(t.leaves), leavesWorthACore)
	_, exponent := math.Frexp(t.most - t.least)
	unit := math.Ldexp(1, min(max(500-exponent, -1000), 1000)) // leaves the squares room on both sides
	parallel.Each(blocks, blocks, func(b, _ int) {
		from, to := parallel.Span(len(t.leaves), blocks, b, 1)
		parts[b] = momentsOf(t.leaves[from:to], p, unit)
	})
	all := slices.MaxFunc(parts[:blocks], func(a, b moments) int { return cmp.Compare(a.likeliest, b.likeliest) })
	all.shift, all.square = 0, 0
	for _, part := range parts[:blocks] {
		part.moveTo(all.origin, unit)
		all.shift += part.shift
		all.square += part.square
	}
	return all.origin + all.shift/unit, math.Sqrt(max(0, all.square-all.shift*all.shift)) / unit
}

// moments are sums over some leaves, about the payoff of the likeliest, which keeps them from cancelling.
type moments struct {
	likeliest, origin   float64
	mass, shift, square float64 // of the reach times the powers 0, 1 and 2 of a payoff's distance in units
}

func momentsOf(leaves []Leaf, p Profile, unit float64) (m moments) {
	var mass, shift, square float64
	for i := range leaves {
		l := &leaves[i]
		reach := l.Chance * p.Row[l.Row] * p.Column[l.Column]
		if reach > m.likeliest {
			m.likeliest, m.mass, m.shift, m.square = reach, mass, shift, square
			m.moveTo(l.Payoff, unit)
			shift, square = m.shift, m.square
		}
		if reach != 0 {
			d := (l.Payoff - m.origin) * unit
			mass += reach
			shift += reach * d
			square += reach * d * d
		}
	}
	m.mass, m.shift, m.square = mass, shift, square
	return m
}

func (m *moments) moveTo(origin, unit float64) {
	if m.mass > 0 {
		d := (m.origin - origin) * unit
		m.shift, m.square = m.shift+m.mass*d, m.square+(2*m.shift+m.mass*d)*d
	}
	m.origin = origin
}
