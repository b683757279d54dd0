package games

// Behavior returns the probability of every action of a game tree under the
// plans of p, for the players of g, whose payoffs must be a *Tree.
//
// A plan says nothing of an information set that the player's own moves avoid.
// There the player replies best to the rival's plan. Among equally good replies,
// as all are where the rival avoids the set too, it takes the one that does best
// by backward induction.
func (g *Game) Behavior(p Profile) Profile {
	t := g.Payoffs.(*Tree)
	b, loss := p.Clone(), p.Clone()
	g.Losses(loss, p)
	worth := t.Induction(g.Sign())
	t.sets[0].complete(b.Row, loss.Row, worth.Row)
	t.sets[1].complete(b.Column, loss.Column, worth.Column)
	return b
}

// complete turns the plan x into behaviour, in place, and overwrites loss.
func (t *Treeplex) complete(x, loss, worth []float64) {
	for i := len(t.infosets) - 1; i >= 0; i-- {
		s := &t.infosets[i]
		best, mass := s.First, 0.0
		for k := s.First; k < s.First+len(s.Actions); k++ {
			if loss[k] < loss[best] || loss[k] == loss[best] && worth[k] > worth[best] {
				best = k
			}
			mass += x[k]
		}
		loss[s.Parent] += loss[best]
		if mass == 0 {
			x[best] = 1
		}
	}
	t.Behavior(x, x)
}

// Induction values every node by backward induction, as if the players saw all
// moves and the first maximised sign times the payoff. The worth of a sequence is
// the sum of its mover's values at the nodes that its last action leads to.
func (t *Tree) Induction(sign float64) (worth Profile) {
	// A fork is a node whose subtrees are being valued.
	type fork struct {
		node
		done  int32
		value float64 // to the maximiser, of the actions done
	}
	worth = newProfile(t.Dims())
	path := make([]fork, 0, t.depth)
	for _, n := range t.nodes {
		if n.mover() != Nobody {
			path = append(path, fork{node: n})
			continue
		}
		for value := sign * t.leaves[n.index()].Payoff; len(path) > 0; path = path[:len(path)-1] {
			f := &path[len(path)-1]
			var actions int
			if f.mover() == Chance {
				probabilities := t.draws[f.index()].probabilities
				f.value += probabilities[f.done] * value
				actions = len(probabilities)
			} else {
				s := &t.sets[f.mover()].infosets[f.index()]
				own, side := worth.Row, 1.0
				if f.mover() == SecondPlayer {
					own, side = worth.Column, -1
				}
				own[s.First+int(f.done)] += side * value
				actions = len(s.Actions)
				if f.done == 0 || side*value > side*f.value {
					f.value = value
				}
			}
			f.done++
			if int(f.done) < actions {
				break
			}
			value = f.value
		}
	}
	return worth
}
