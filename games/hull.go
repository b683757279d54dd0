package games

import (
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// impliedHull narrows the far limits of a box. Against a limit that is infinite, the
// least trace of rounding in a multiplier would leave no bound at all.
func (p *Polytope) impliedHull() Set {
	const far = 1e3
	d, n := p.base.Describe(), p.Dim()
	if d.Rows != nil || d.Center != nil || p.base.Radius() <= far {
		return p.base
	}
	box := d.Bounds(n)
	for range 3 {
		for _, c := range p.constraints {
			box.narrow(c.Coordinates, c.Factors, 1, c.Upper)
			box.narrow(c.Coordinates, c.Factors, -1, -c.Lower)
		}
	}
	// One linear program goes as far as it can from the near limits. Its multipliers make a constraint that bounds all at once.
	inward := make([]float64, n)
	for i, at := range p.center {
		below, above := at-box.Lower[i], box.Upper[i]-at
		if math.IsInf(min(below, above), 1) {
			return box
		}
		if max(below, above) > far {
			inward[i] = math.Copysign(1, below-above)
		}
	}
	if kernel.Nonzeros(inward) == 0 {
		return box
	}
	multipliers, found := p.Describe().minimise(p.ctx, make([]float64, n), inward)
	if !found {
		return box
	}
	sums, bound := combine(p.constraints, multipliers, n)
	all, margin := NewConstraint("", kernel.Ones(n), 0, 0), math.Abs(bound.Value())
	for i, sum := range sums {
		// Round each factor so that the constraint stays true, which takes the coordinate's sign or its extent.
		below, above := sum.Bounds()
		if box.Upper[i] <= 0 || inward[i] > 0 {
			all.Factors[i] = above
			margin += (above - below) * max(0, box.Upper[i])
		} else {
			all.Factors[i] = below
			margin += (above - below) * max(0, -box.Lower[i])
		}
	}
	_, most := bound.Bounds()
	box.narrow(all.Coordinates, all.Factors, 1, most+2*margin)
	return box
}

// narrow takes the limits that follow from sign·Σ factors·x ≤ bound, with room for rounding.
func (b Box) narrow(coordinates []int32, factors []float64, sign, bound float64) {
	if math.IsInf(bound, 0) {
		return
	}
	leastAt := func(i int32, f float64) float64 {
		if f > 0 {
			return b.Lower[i]
		} else if f < 0 {
			return b.Upper[i]
		}
		return 0
	}
	var room kernel.Accumulator
	endless := 0 // the terms that can fall without limit
	room.Add(bound, 1)
	for k, i := range coordinates {
		if limit := leastAt(i, sign*factors[k]); math.IsInf(limit, 0) {
			endless++
		} else {
			room.Add(-sign*factors[k], limit)
		}
	}
	for k, i := range coordinates {
		f, own := sign*factors[k], room
		switch limit := leastAt(i, f); {
		case f == 0, endless > 1, endless == 1 && !math.IsInf(limit, 0):
			continue
		case endless == 0:
			own.Add(f, limit)
		}
		_, most := own.Bounds()
		if limit := (most + math.Abs(most)/1024) / f; f > 0 && limit < b.Upper[i] {
			b.Upper[i] = max(limit, b.Lower[i])
		} else if f < 0 && limit > b.Lower[i] {
			b.Lower[i] = min(limit, b.Upper[i])
		}
	}
}
