package strategyfile

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/prose"
)

// A fitting turns a claim into the strategy of one player, with notes on what that took.
type fitting struct {
	*reader
	games.Player
	side     int
	whose    string // the source and the player, for messages
	claim    *claim
	strategy []float64 // at first the centre
}

func (f *fitting) notef(format string, args ...any) {
	f.notes = append(f.notes, f.whose+": "+fmt.Sprintf(format, args...))
}

// refuse says whose strategy err is about, unless err is nil.
func (f *fitting) refuse(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", f.whose, err)
}

// fit sets the strategy to the claim, which is one of this very game unless a similar one will do.
func (f *fitting) fit(similar bool) error {
	if set, ok := f.Set.(*games.Treeplex); ok {
		return f.fitTree(set, similar)
	}
	m, err := f.match()
	switch {
	case err != nil:
		return err
	case similar:
		return f.adapt(m)
	case len(m.unknown) > 0:
		return fmt.Errorf("the game has no %s", someOf(m.unknown, prose.Either))
	}
	return f.admit(m)
}

func (f *fitting) adapt(m matched) error {
	if len(m.unknown) > 0 {
		f.notef("left out %s, which the game does not have", someOf(m.unknown, prose.All))
	}
	_, mixes := f.Set.(games.Simplex)
	for i := len(m.values); mixes && i < f.Set.Dim(); i++ { // matched by position, so the new ones come last
		m.values, m.absent = append(m.values, 0), append(m.absent, f.Label(i))
	}
	if len(m.absent) > 0 {
		f.notef("%s will start at 0", someOf(m.absent, prose.All))
	}
	switch left := floats.Sum(m.values); {
	case len(m.values) != f.Set.Dim(): // which admit refuses
	case !mixes:
		if _, err := duality.Admit(f.Set, m.values, m.rounding); err != nil {
			f.notef("starting at the nearest point of the set, as %v", err)
		}
		f.Set.Project(f.strategy, m.values)
		return nil
	case len(m.unknown) > 0 && left <= 0:
		return nil // nothing of the mixture is left, so the centre stays
	case len(m.unknown) > 0:
		floats.Scale(1/left, m.values)
	}
	return f.admit(m)
}

func (f *fitting) admit(m matched) error {
	written := slices.Clone(m.values)
	moved, err := duality.Admit(f.Set, m.values, m.rounding)
	if err != nil {
		return err
	}
	if moved {
		f.notef("normalised, as it was off by %.2g, no more than its rounding", floats.Distance(written, m.values, 1))
	}
	copy(f.strategy, m.values)
	return nil
}

// matched is a claim's numbers in the order of the game.
type matched struct {
	values   []float64
	rounding float64  // see valuesOf
	unknown  []string // in play in the claim, but not in the game
	absent   []string // in the game, but not in the claim: they get 0
}

// match goes by name where both the claim and the game have names, and else by position.
func (f *fitting) match() (matched, error) {
	c := f.claim
	var m matched
	m.values, m.rounding = valuesOf(c.Strategy)
	names := f.AllLabels()
	switch {
	case len(c.Strategy) == 0:
		return m, errors.New("no strategy is given")
	case c.Labels == nil:
		return m, nil
	case len(c.Labels) != len(m.values):
		return m, fmt.Errorf("%s for %s", prose.Count(len(c.Labels), "label", "labels"), prose.Count(len(m.values), "number", "numbers"))
	}

	byName := matched{values: make([]float64, len(names)), rounding: m.rounding}
	given, found := make([]bool, len(names)), 0
	for k, i := range label.Match(c.Labels, names) {
		if i >= 0 {
			byName.values[i], given[i] = m.values[k], true
			found++
		} else if m.values[k] != 0 {
			byName.unknown = append(byName.unknown, c.Labels[k])
		}
	}
	numbered := games.Player{Set: games.Simplex(len(c.Labels))}.AllLabels() // as solve prints a game without names
	unnamed := f.Labels == nil || slices.Equal(c.Labels, numbered)
	if unnamed && len(m.values) == len(names) && found < len(names) {
		return m, nil
	}
	if found == 0 {
		return m, fmt.Errorf("the game has no %s; it has %s", someOf(c.Labels, prose.Either), someOf(names, prose.All))
	}
	byName.absent = indices.Pick(names, indices.Where(len(names), func(i int) bool { return !given[i] }))
	return byName, nil
}

// someOf joins the first few names, quoted, and a count of the rest.
func someOf(names []string, join func([]string) string) string {
	const most = 5
	words := slices.Clone(names)
	for k := range min(len(words), most) {
		words[k] = fmt.Sprintf("%.40q", words[k])
	}
	return join(prose.AtMost(most, words))
}
