package explain

import (
	"cmp"
	"context"
	"math/big"
	"slices"
)

// eliminate removes dominated strategies until there is none, always by the plainest rule that finds one.
func eliminate(ctx context.Context, players ...*player) (steps []Step, err error) {
	rules := [...]struct{ mixed, weak bool }{{false, false}, {true, false}, {false, true}, {true, true}}
	for r := 0; r < len(rules); {
		before := len(steps)
		for _, p := range players {
			if len(steps) > before && r > 0 {
				break // a plainer rule may now apply to this player
			}
			for _, i := range slices.Backward(slices.Clone(p.left)) { // of two equals, the first stays
				if p.hasAlibi(i, rules[r].weak) {
					continue
				}
				others := slices.DeleteFunc(slices.Clone(p.left), func(k int) bool { return k == i })
				var by []Part
				if rules[r].mixed {
					by, err = p.mixedDominator(ctx, i, others, rules[r].weak)
				} else {
					by = p.pureDominator(i, others, rules[r].weak)
				}
				if err = cmp.Or(err, ctx.Err()); err != nil {
					return nil, err
				}
				if by != nil {
					steps, p.left = append(steps, Step{p.isColumn, i, p.kind(i, by, rules[r].weak), by}), others
				}
			}
		}
		if r++; len(steps) > before {
			r = 0
		}
	}
	return steps, nil
}

// beats reports whether strategy k gains more than i against j, or as much if that is enough.
func (p *player) beats(k, i, j int, weak bool) bool {
	order := p.compare(k, j, i, j)
	return order > 0 || weak && order == 0
}

func (p *player) pureDominator(i int, others []int, weak bool) []Part {
	rivals, last := p.rival.left, 0 // the rival that ruled out one of the others is likely to rule out the next
	for _, k := range others {
		rulesOut := func(j int) bool { return !p.beats(k, i, j, weak) }
		if rulesOut(rivals[last]) {
			continue
		}
		if last = slices.IndexFunc(rivals, rulesOut); last < 0 {
			return []Part{{k, big.NewRat(1, 1)}}
		}
	}
	return nil
}

func (p *player) kind(i int, by []Part, weak bool) Kind {
	if !weak {
		return Strict
	}
	better := 0
	for _, j := range p.rival.left {
		better += p.compareMixture(by, i, j)
	}
	switch better {
	case len(p.rival.left):
		return Strict
	case 0:
		return Equal
	}
	return Weak
}

// compareMixture orders the gains of a mixture and of strategy i, against j.
func (p *player) compareMixture(by []Part, i, j int) int {
	if len(by) == 1 {
		return p.compare(by[0].Strategy, j, i, j)
	}
	gain := new(big.Rat)
	for _, part := range by {
		term := p.gain(part.Strategy, j)
		gain.Add(gain, term.Mul(term, part.Weight))
	}
	return gain.Cmp(p.gain(i, j))
}
