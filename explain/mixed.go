package explain

import (
	"context"
	"slices"

	"github.com/saddle/saddle/internal/indices"
)

// An alibi is a mixture of the rival's to which a strategy is a best reply.
// Nothing dominates that strategy for as long as the rival can play it.
type alibi struct {
	rivals []int // that it plays; none for no alibi
	tied   bool  // there may be other best replies, so it does not rule out weak dominance
}

func (p *player) hasAlibi(i int, weak bool) bool {
	isGone := func(j int) bool { _, left := slices.BinarySearch(p.rival.left, j); return !left }
	a := p.alibis[i]
	return len(a.rivals) > 0 && !(weak && a.tied) && !slices.ContainsFunc(a.rivals, isGone)
}

// mixedDominator returns the mixture of the others that beats i by the best margin. If there is none, it gives i an alibi.
func (p *player) mixedDominator(ctx context.Context, i int, others []int, weak bool) (by []Part, err error) {
	rivals := p.rival.left
	for _, j := range rivals {
		if !slices.ContainsFunc(others, func(k int) bool { return p.beats(k, i, j, weak) }) {
			p.alibis[i] = alibi{[]int{j}, !weak}
			return nil, nil
		}
	}
	g := margins{p, i, others, rivals}
	rough, sign, err := g.solveRoughly(ctx)
	if err != nil {
		return nil, err
	}
	if sign < 0 {
		p.alibis[i] = alibi{rivals: played(rivals, rough.Column)}
		return nil, nil
	}
	// One side's played strategies are usually proof enough, which spares the fractions of all the ties.
	part, guess := g, rough
	expected := sign > 0 || weak // that i is dominated
	if expected {
		part.others, guess.Row = played(others, rough.Row), played(rough.Row, rough.Row)
	} else {
		part.rivals, guess.Column = played(rivals, rough.Column), played(rough.Column, rough.Column)
	}
	by, proof, err := part.solveExactly(ctx, guess, weak)
	if err == nil && expected != (by != nil) {
		by, proof, err = g.solveExactly(ctx, rough, weak)
	}
	p.alibis[i] = proof
	return by, err
}

// played returns those of all that have weight.
func played[T any](all []T, weights []float64) []T {
	return indices.Pick(all, indices.Positive(weights))
}
