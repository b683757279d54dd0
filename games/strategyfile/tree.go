package strategyfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/prose"
)

// An infosetClaim is what someone wrote down for one information set.
type infosetClaim struct {
	Number        int       `json:"number"`
	Name          string    `json:"name"`
	Actions       []string  `json:"actions"`
	Probabilities []numeral `json:"probabilities"`
}

// addAction takes one line of solve's CSV for a tree.
func (c *claim) addAction(infoset, action, probability string) error {
	number, err := strconv.Atoi(strings.TrimSpace(infoset))
	if err != nil {
		return fmt.Errorf("%.40q is not the number of an information set", infoset)
	}
	if n := len(c.Infosets); n == 0 || c.Infosets[n-1].Number != number {
		c.Infosets = append(c.Infosets, infosetClaim{Number: number})
	}
	s := &c.Infosets[len(c.Infosets)-1]
	p, err := parseNumeral(probability)
	s.Actions, s.Probabilities = append(s.Actions, action), append(s.Probabilities, p)
	return err
}

// fitTree sets the strategy to the plan of the claim. If the claim may be of a
// similar game, information sets that it does not fit are played uniformly.
func (f *fitting) fitTree(set *games.Treeplex, similar bool) error {
	given, err := claimsByNumber(set, f.claim)
	if err != nil {
		return err
	}
	set.Behavior(f.strategy, f.strategy)
	var unfitted, normalised int
	avoided := make([]bool, set.Dim()) // by the player's own moves
	for _, s := range set.Infosets() {
		written, err := given[s.Number].inOrderOf(&s)
		delete(given, s.Number)
		if err != nil && similar {
			unfitted++
			continue
		}
		values, rounding := valuesOf(written)
		moved := false
		// Gambit writes zeros for a set that the player avoids, where any behaviour will do.
		if err == nil && !(avoided[s.Parent] && kernel.Nonzeros(values) == 0) {
			moved, err = duality.Admit(games.Simplex(len(values)), values, rounding)
		}
		if err != nil {
			return fmt.Errorf("information set %d: %w", s.Number, err)
		}
		copy(s.Of(f.strategy), values)
		if moved {
			normalised++
		}
		for a, p := range values {
			avoided[s.First+a] = avoided[s.Parent] || p == 0
		}
	}
	set.Plan(f.strategy, f.strategy)
	if err := f.claim.checkNoneLeft(given); err != nil && !similar {
		return err
	}
	if unfitted > 0 {
		f.notef("%s missing or different, and will start uniform", prose.Count(unfitted, "information set is", "information sets are"))
	}
	if normalised > 0 {
		f.notef("normalised %s off by no more than rounding", prose.Count(normalised, "information set that was", "information sets that were"))
	}
	return nil
}

// claimsByNumber takes a claim's information sets, or cuts its list into them in the order of Gambit's NE line.
func claimsByNumber(set *games.Treeplex, c *claim) (map[int]*infosetClaim, error) {
	given := make(map[int]*infosetClaim, len(set.Infosets()))
	for k, s := range c.Infosets {
		if given[s.Number] != nil {
			return nil, fmt.Errorf("information set %d is given twice", s.Number)
		}
		given[s.Number] = &c.Infosets[k]
	}
	switch {
	case c.Infosets != nil:
		return given, nil
	case c.Labels != nil:
		return nil, errors.New(`the game is a tree, so give its "infosets" as solve does, or a probability for every action in turn`)
	case len(c.Strategy) != numbersIn(set):
		return nil, fmt.Errorf("its length is %d and the game needs %d: a probability for every action of each information set in turn",
			len(c.Strategy), numbersIn(set))
	}
	for _, s := range set.Infosets() {
		given[s.Number] = &infosetClaim{Probabilities: c.Strategy[s.First-1:][:len(s.Actions)]}
	}
	return given, nil
}

// checkNoneLeft refuses the first of c's information sets that is still among those given, once the game's are taken out.
func (c *claim) checkNoneLeft(given map[int]*infosetClaim) error {
	for _, s := range c.Infosets {
		if given[s.Number] != nil {
			return fmt.Errorf("the game has no information set %d", s.Number)
		}
	}
	return nil
}

// inOrderOf returns the probabilities of the actions of s. They go by name if c has names.
func (c *infosetClaim) inOrderOf(s *games.Infoset) ([]numeral, error) {
	switch {
	case c == nil:
		return nil, errors.New("it is missing")
	case len(c.Probabilities) != len(s.Actions):
		return nil, fmt.Errorf("%s for %s", prose.Count(len(c.Probabilities), "probability", "probabilities"),
			prose.Count(len(s.Actions), "action", "actions"))
	case c.Actions == nil:
		return c.Probabilities, nil
	}
	places := label.Counterparts(s.Actions, c.Actions)
	if places == nil {
		return nil, fmt.Errorf("its actions are %s, and the game has %s", someOf(c.Actions, prose.All), someOf(s.Actions, prose.All))
	}
	return indices.Pick(c.Probabilities, places), nil
}
