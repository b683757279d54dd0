package request

import (
	"context"
	"fmt"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/gamefile"
)

// addTerms gives the players the constraints and the entropy of the options.
func (s Game) addTerms(ctx context.Context, g *games.Game) error {
	if _, isTree := g.Payoffs.(*games.Tree); isTree && (s.Entropy > 0 || len(s.ConstrainRow)+len(s.ConstrainColumn) > 0) {
		return Usage.Errorf("--constrain-row, --constrain-column and --entropy are not for a game tree; --lock fixes moves in one")
	}
	for side, p := range [...]*games.Player{&g.Row, &g.Column} {
		name := [...]string{"row", "column"}[side]
		if texts := [...][]string{s.ConstrainRow, s.ConstrainColumn}[side]; len(texts) > 0 {
			if err := gamefile.Constrain(ctx, p, texts...); err != nil {
				return fmt.Errorf("--constrain-%s: %w", name, err)
			}
		}
		if tau := games.Entropy(s.Entropy); tau > 0 {
			if err := tau.Validate(p.Set); err != nil {
				return Usage.Errorf("--entropy: %s player: %w", name, err)
			}
			p.Costs = append(slices.DeleteFunc(slices.Clone(p.Costs), isEntropy), tau)
		}
	}
	return nil
}

// withoutTerms returns g with no constraints and no entropy.
func withoutTerms(g *games.Game) *games.Game {
	bare := *g
	for _, p := range [...]*games.Player{&bare.Row, &bare.Column} {
		if set, constrained := p.Set.(*games.Polytope); constrained {
			p.Set = set.Base()
		}
		p.Costs = slices.DeleteFunc(slices.Clone(p.Costs), isEntropy)
	}
	return &bare
}

func isEntropy(c games.Cost) bool { _, is := c.(games.Entropy); return is }

// passTerms gives the constraints and the entropy of a player to the part of it that has only these strategies.
func passTerms(part, whole *games.Player, places []int) (err error) {
	var constraints []games.Constraint
	for _, c := range whole.Constraints() {
		factors := make([]float64, len(places))
		for k, i := range c.Coordinates {
			if at, kept := slices.BinarySearch(places, int(i)); kept {
				factors[at] = c.Factors[k]
			}
		}
		constraints = append(constraints, games.NewConstraint(c.Name, factors, c.Lower, c.Upper))
	}
	part.Costs = whole.Costs
	if constraints != nil {
		part.Set, err = games.Constrain(context.Background(), part.Set, constraints...)
	}
	return err
}
