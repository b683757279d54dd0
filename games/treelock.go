package games

import (
	"errors"
	"fmt"
)

// A Lock fixes what is played at one information set.
type Lock struct {
	Player        Mover     // FirstPlayer or SecondPlayer
	Number        int       // of the information set
	Probabilities []float64 // as TreeBuilder.Chance takes them
}

// A Locked tree has some information sets fixed, which makes them moves of chance.
type Locked struct {
	Game  *Game // what is left to solve. Its information sets keep their numbers
	whole *Game
	locks [2]map[int][]float64
}

// Lock fixes information sets of g, which must be a game tree.
func (g *Game) Lock(locks ...Lock) (*Locked, error) {
	t, ok := g.Tree()
	if !ok {
		return nil, errors.New("only a game tree has information sets to lock")
	}
	l := &Locked{whole: g, locks: [...]map[int][]float64{{}, {}}}
	known := [...]map[int]*Infoset{t.sets[0].byNumber(), t.sets[1].byNumber()}
	for _, lock := range locks {
		if lock.Player > SecondPlayer || known[lock.Player][lock.Number] == nil {
			return nil, fmt.Errorf("player %d has no information set %d", lock.Player+1, lock.Number)
		}
		if l.locks[lock.Player][lock.Number] != nil {
			return nil, fmt.Errorf("%s is locked twice", describe(lock.Player, known[lock.Player][lock.Number]))
		}
		l.locks[lock.Player][lock.Number] = append([]float64{}, lock.Probabilities...)
	}
	var b TreeBuilder
	for n := range t.Nodes() {
		switch {
		case n.Mover == Nobody:
			b.Leaf(n.Payoff)
		case n.Mover == Chance:
			b.Chance(n.Actions, n.Probabilities)
		case !l.Has(n.Mover, n.Infoset.Number):
			b.NumberedMove(n.Mover, n.Infoset.Number, n.Infoset.Name, n.Actions)
		default:
			b.Chance(n.Actions, l.locks[n.Mover][n.Infoset.Number])
			if b.Err() != nil {
				return nil, fmt.Errorf("the lock of %s: %w", describe(n.Mover, n.Infoset), b.Err())
			}
		}
	}
	rest, err := b.Game()
	if err != nil {
		return nil, err
	}
	b.tree.total, b.tree.rounding.Payoff = t.total, t.rounding.Payoff
	rest.Title, rest.Minimize = g.Title, g.Minimize
	rest.Row.Name, rest.Column.Name = g.Row.Name, g.Column.Name
	l.Game = rest
	return l, nil
}

func (t *Treeplex) byNumber() map[int]*Infoset {
	sets := make(map[int]*Infoset, len(t.infosets))
	for i := range t.infosets {
		sets[t.infosets[i].Number] = &t.infosets[i]
	}
	return sets
}

// Has reports whether that information set is locked.
func (l *Locked) Has(player Mover, number int) bool { return l.locks[player][number] != nil }

// each visits the information sets of the whole tree, with their counterparts in what is left, or nil.
func (l *Locked) each(player Mover, visit func(whole, rest *Infoset)) {
	all, left := l.whole.Payoffs.(*Tree).sets[player].infosets, l.Game.Payoffs.(*Tree).sets[player].infosets
	for i := range all {
		if l.Has(player, all[i].Number) {
			visit(&all[i], nil)
		} else {
			visit(&all[i], &left[0])
			left = left[1:]
		}
	}
}

// Narrow returns the plans of what is left that behave as the plans p of the whole tree do. A nil plan stays nil.
func (l *Locked) Narrow(p Profile) Profile {
	var plans [2][]float64
	for player, x := range p.sides() {
		if set := &l.Game.Payoffs.(*Tree).sets[player]; x != nil {
			plans[player] = make([]float64, set.dim)
			l.each(Mover(player), func(whole, rest *Infoset) {
				if rest != nil {
					copy(rest.Of(plans[player]), whole.Of(x))
				}
			})
			set.Normalize(plans[player])
		}
	}
	return Profile{plans[0], plans[1]}
}

// Behavior is Game.Behavior for plans of what is left, with the probability of every action of the whole tree.
func (l *Locked) Behavior(p Profile) Profile {
	t := l.whole.Payoffs.(*Tree)
	rest, b := l.Game.Behavior(p), l.whole.Center()
	for player, own := range b.sides() {
		l.each(Mover(player), func(whole, left *Infoset) {
			if left != nil {
				copy(whole.Of(own), left.Of(rest.sides()[player]))
			} else {
				copy(whole.Of(own), l.locks[player][whole.Number])
				Simplex(len(whole.Actions)).Normalize(whole.Of(own)) // as the move of chance was
			}
		})
	}
	// Behind a locked move that is never made, nothing was at stake. There too the player replies best.
	replies := l.whole.Behavior(t.Plans(b))
	for player, own := range b.sides() {
		barred := make([]bool, len(own))
		l.each(Mover(player), func(whole, left *Infoset) {
			if left != nil && barred[whole.Parent] {
				copy(whole.Of(own), whole.Of(replies.sides()[player]))
			}
			for a, p := range whole.Of(own) {
				barred[whole.First+a] = barred[whole.Parent] || left == nil && p == 0
			}
		})
	}
	return b
}
