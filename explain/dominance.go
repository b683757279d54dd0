package explain

import (
	"cmp"
	"context"
	"math/big"
	"slices"
)

// A rule is one kind of dominance.
type rule struct{ mixed, weak bool }

// rules has the plainest first.
var rules = [...]rule{{}, {mixed: true}, {weak: true}, {mixed: true, weak: true}}

// eliminate removes dominated strategies until there is none, always by the plainest rule that finds one.
func eliminate(ctx context.Context, players ...*player) (steps []Step, err error) {
	for r := 0; r < len(rules); {
		before := len(steps)
		for _, p := range players {
			if len(steps) > before && r > 0 {
				break // a plainer rule may now apply to this player
			}
			if steps, err = p.remove(ctx, rules[r], steps); err != nil {
				return nil, err
			}
		}
		r++
		if len(steps) > before {
			r = 0
		}
	}
	return steps, nil
}

// remove takes out each strategy that is dominated by the rule, and appends a step for it.
func (p *player) remove(ctx context.Context, r rule, steps []Step) (_ []Step, err error) {
	for _, i := range slices.Backward(p.left) { // of two equals, the first stays
		if p.hasAlibi(i, r.weak) {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(p.left), func(k int) bool { return k == i })
		var by []Part
		if r.mixed {
			by, err = p.mixedDominator(ctx, i, others, r.weak)
		} else {
			by = p.pureDominator(i, others, r.weak)
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if by != nil {
			steps = append(steps, Step{p.isColumn, i, p.kind(i, by, r.weak), by})
			p.left = others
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
	for _, k := range others {
		if !slices.ContainsFunc(p.rival.left, func(j int) bool { return !p.beats(k, i, j, weak) }) {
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
