package rank

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/internal/copies"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/strength"
)

// A group is agents that results link, and so can be ranked together.
type group struct {
	members     []int
	established []int // those in its equilibrium
}

// findGroups sorts the agents into groups. The provisional ones are not established, unless a group has no others.
func (l *league) findGroups() {
	provisional, numbers := make([]bool, l.size), make([]int, l.size)
	if l.table != nil {
		provisional = l.table.Row.Provisional
	}
	if !l.full {
		numbers = l.met.Groups(provisional)
	}
	isBridge := func(p strength.Pair) bool { return numbers[p.I] != numbers[p.J] }
	if k := slices.IndexFunc(l.met.Pairs, isBridge); k >= 0 {
		l.notef("only provisional agents link some groups, as where %q met %q, so those are ranked apart; --min-games 0 ranks them together",
			l.agents.Label(l.met.Pairs[k].I), l.agents.Label(l.met.Pairs[k].J))
		l.met.Pairs = slices.DeleteFunc(l.met.Pairs, isBridge)
	}
	var idle []int // alone in a group, each would have all its weight
	for _, members := range strength.Members(numbers) {
		established := slices.DeleteFunc(slices.Clone(members), func(i int) bool { return provisional[i] })
		switch {
		case len(established) > 0:
			l.groups = append(l.groups, group{members, established})
		case len(members) > 1:
			l.groups = append(l.groups, group{members, members})
		default:
			idle = append(idle, members[0])
		}
	}
	if idle != nil {
		l.groups[0].members = slices.Concat(l.groups[0].members, idle)
		l.notef("an agent who met nobody, such as %q, is rated as an average one", l.agents.Label(idle[0]))
	}
}

// estimateUnmet fills in the leads of the pairs that never met.
func (l *league) estimateUnmet(leads *mat.Dense) {
	if l.full {
		return
	}
	pairs := 0
	for _, g := range l.groups {
		pairs += len(g.members) * (len(g.members) - 1) / 2
	}
	if unmet := pairs - len(l.met.Pairs); l.Estimated == nil && unmet > 0 { // or else whoever made the table has said so
		l.notef("%d of the %d pairs have no result: the lead in each is estimated as %s", unmet, pairs, strength.Method)
	}
	difference := l.met.Estimate()
	for i := range l.size {
		for j, result := range l.results.RawRowView(i)[:i] {
			if math.IsNaN(result) {
				lead := difference(i, j)
				if !l.Logit && l.win > 0 {
					lead = l.win * l.met.Lead(lead)
				}
				leads.Set(i, j, lead)
				leads.Set(j, i, -lead)
			}
		}
	}
}

// rateGroup lists the established agents of a group, and then rates the others against their equilibrium.
func (l *league) rateGroup(ctx context.Context, leads *mat.Dense, number int, g group) error {
	var established, provisional []Agent
	for _, i := range g.members {
		agent := Agent{Name: l.agents.Label(i), Index: i}
		if len(l.groups) > 1 {
			agent.Group = number + 1
		}
		if _, in := slices.BinarySearch(g.established, i); in {
			established = append(established, agent)
		} else {
			agent.Provisional = true
			provisional = append(provisional, agent)
		}
	}
	gains, n := leads, len(established)
	if n < l.size {
		gains = mat.NewDense(n, n, indices.Cells(g.established, g.established, leads.At))
	}
	same := copies.Among(n, gains.RawRowView)
	weights, err := l.rate(ctx, gains, established, same, same)
	if err != nil {
		return err
	}
	for k := range provisional {
		own := indices.Pick(leads.RawRowView(provisional[k].Index), g.established)
		if rating := kernel.Dot(own, weights); math.Abs(rating) > tie(own) {
			provisional[k].Rating = rating
		}
	}
	l.add(established)
	l.add(provisional)
	return nil
}
