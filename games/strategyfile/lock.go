package strategyfile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
)

// Lock fixes the information sets of the game tree g that the source lists, in the form of solve's JSON or CSV.
func Lock(g *games.Game, s Source) (locked *games.Locked, notes []string, err error) {
	r := &reader{game: g}
	fits, err := r.profile(s)
	if err != nil {
		return nil, r.notes, err
	}
	var locks []games.Lock
	for _, f := range fits {
		if f.claim != nil {
			if locks, err = f.appendLocks(locks); err != nil {
				return nil, r.notes, f.refuse(err)
			}
		}
	}
	locked, err = g.Lock(locks...)
	return locked, r.notes, err
}

func (f *fitting) appendLocks(locks []games.Lock) ([]games.Lock, error) {
	set, isTree := f.Set.(*games.Treeplex)
	if !isTree || f.claim.Infosets == nil {
		return nil, errors.New(`a lock lists "infosets" of a game tree, each with its "number" or "name", and its "probabilities"`)
	}
	if err := numberByName(set, f.claim.Infosets); err != nil {
		return nil, err
	}
	given, err := claimsByNumber(set, f.claim)
	if err != nil {
		return nil, err
	}
	for _, s := range set.Infosets() {
		if given[s.Number] == nil {
			continue
		}
		written, err := given[s.Number].inOrderOf(&s)
		values, rounding := valuesOf(written)
		delete(given, s.Number)
		if err == nil {
			_, err = duality.Admit(games.Simplex(len(values)), values, rounding)
		}
		if err != nil {
			return nil, fmt.Errorf("information set %d: %w", s.Number, err)
		}
		locks = append(locks, games.Lock{Player: games.Mover(f.side), Number: s.Number, Probabilities: values})
	}
	return locks, f.claim.checkNoneLeft(given)
}

// numberByName numbers the claims that have only a name. It refuses one whose name and number are those of different sets.
func numberByName(set *games.Treeplex, claims []infosetClaim) error {
	numbers := map[string][]int{} // in order
	for _, s := range set.Infosets() {
		numbers[s.Name] = append(numbers[s.Name], s.Number)
	}
	for _, named := range numbers {
		slices.Sort(named)
	}
	for k, c := range claims {
		named := numbers[c.Name]
		switch _, agree := slices.BinarySearch(named, c.Number); {
		case c.Name == "" || agree:
		case c.Number == 0 && len(named) == 1:
			claims[k].Number = named[0]
		case c.Number == 0:
			return fmt.Errorf(`%d information sets are called %.40q; give its "number"`, len(named), c.Name)
		case named != nil:
			return fmt.Errorf("%.40q is information set %d, and not %d", c.Name, named[0], c.Number)
		}
	}
	return nil
}
