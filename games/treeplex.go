package games

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"
)

// A Treeplex is one player's strategies in a game tree: a tree of simplices.
//
// Its coordinates are sequences. Sequence 0 is the empty one, and every other
// is an action with the player's own moves that lead to it. A point is a
// realisation plan: the product of the probabilities along each sequence.
// Behavior and Plan convert between plans and the actions' own probabilities.
type Treeplex struct {
	infosets []Infoset
	dim      int

	measured sync.Once
	radius   float64
}

// An Infoset is an information set: the nodes that a player cannot tell apart.
type Infoset struct {
	Number  int // as in the file, or given by the TreeBuilder
	Name    string
	Actions []string
	Parent  int // the sequence that leads to it
	First   int // the sequence of its first action; the others follow
}

// NewTreeplex returns the strategies of a player with those information sets, for a game whose payoffs
// are an Operator. Their actions are the sequences from 1 on, in order, which sets each First. A Parent
// must be 0 or an action of an earlier set. A Number of 0 becomes the set's place, from 1.
func NewTreeplex(infosets []Infoset) (*Treeplex, error) {
	t := &Treeplex{infosets: slices.Clone(infosets), dim: 1}
	for i := range t.infosets {
		s := &t.infosets[i]
		s.Number = cmp.Or(s.Number, i+1)
		if len(s.Actions) == 0 || s.Parent < 0 || s.Parent >= t.dim {
			return nil, fmt.Errorf("information set %d needs an action, and a parent from 0 to %d", s.Number, t.dim-1)
		}
		s.First = t.dim
		t.dim += len(s.Actions)
		if t.dim > MaxNodes {
			return nil, fmt.Errorf("there are more than %d sequences", MaxNodes)
		}
	}
	return t, nil
}

// Of returns the part of v, which has a number for each sequence, that belongs to the actions of s.
func (s *Infoset) Of(v []float64) []float64 { return v[s.First : s.First+len(s.Actions)] }

// Infosets returns the information sets in order of first appearance, so each
// comes after the one that leads to it. The caller must not change them.
func (t *Treeplex) Infosets() []Infoset { return t.infosets }

// Dim returns the number of sequences.
func (t *Treeplex) Dim() int { return t.dim }

// Center sets dst to the plan that plays uniformly everywhere.
func (t *Treeplex) Center(dst []float64) {
	clear(dst)
	t.Normalize(dst)
}

// Radius bounds the distance from the centre. Plans have no negative
// coordinate and none above 1, so a plan's sum bounds its square.
func (t *Treeplex) Radius() float64 {
	t.measured.Do(func() {
		center := make([]float64, t.dim)
		t.Center(center)
		var square float64
		for i, c := range center {
			square += c * c
			center[i] = 2*c - 1
		}
		t.radius = math.Sqrt(max(0, square-t.BestReply(nil, center)))
	})
	return t.radius
}

// Plan sets dst to the realisation plan of behavior, which holds a probability
// for each action. dst may be behavior.
func (t *Treeplex) Plan(dst, behavior []float64) {
	dst[0] = 1
	for i := range t.infosets {
		s := &t.infosets[i]
		reach, x := dst[s.Parent], s.Of(dst)
		for a, p := range s.Of(behavior) {
			x[a] = reach * p
		}
	}
}

// Behavior sets dst to the probability of each action under plan, or under any
// other weights that are not negative. Where all the actions of an information
// set have weight 0, they get equal shares; Game.Behavior chooses better
// there. dst may be plan.
func (t *Treeplex) Behavior(dst, plan []float64) {
	dst[0] = 1
	for i := range t.infosets {
		s := &t.infosets[i]
		x, b := s.Of(plan), s.Of(dst)
		var total float64
		for _, p := range x {
			total += p
		}
		for a, p := range x {
			if total > 0 {
				b[a] = p / total
			} else {
				b[a] = 1 / float64(len(x))
			}
		}
	}
}

// Normalize sets x to the plan of its behaviour.
func (t *Treeplex) Normalize(x []float64) { t.Realize(x, x) }

// Realize is Behavior and then Plan in one pass. It returns the least
// coordinate of dst that should be positive, which underflow may have made 0.
func (t *Treeplex) Realize(dst, weights []float64) (faint float64) {
	dst[0], faint = 1, 1
	for i := range t.infosets {
		s := &t.infosets[i]
		reach, w, x := dst[s.Parent], s.Of(weights), s.Of(dst)
		if reach == 0 {
			clear(x)
			continue
		}
		var total float64
		for _, p := range w {
			total += p
		}
		for a, p := range w {
			if total > 0 {
				p /= total
			} else {
				p = 1 / float64(len(w))
			}
			x[a] = reach * p
			if p > 0 && x[a] < faint {
				faint = x[a]
			}
		}
	}
	return faint
}

// BestReply returns the least loss, by one sweep from the last moves to the
// first, and sets dst to a pure plan that has it. dst may be loss.
func (t *Treeplex) BestReply(dst, loss []float64) float64 {
	value := dst
	if dst == nil {
		value = make([]float64, t.dim)
	}
	copy(value, loss)
	for i := len(t.infosets) - 1; i >= 0; i-- {
		s := &t.infosets[i]
		value[s.Parent] += slices.Min(s.Of(value))
	}
	least := value[0]
	if dst != nil {
		dst[0] = 1
		for i := range t.infosets {
			s := &t.infosets[i]
			x := s.Of(dst)
			best := max(0, slices.Index(x, slices.Min(x)))
			clear(x)
			x[best] = dst[s.Parent]
		}
	}
	return least
}
