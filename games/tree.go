package games

import (
	"iter"
)

// A Tree is the payoffs of a game tree in sequence form. As an Operator it has,
// for each leaf, the chance of the leaf times its payoff in the row and the
// column of the two sequences that lead there. A TreeBuilder makes one.
type Tree struct {
	sets        [2]Treeplex
	leaves      []Leaf
	ends        [2][]int32 // how many leaves each sequence has
	nodes       []node     // in preorder
	draws       []draw
	least, most float64
	total       float64
	depth       int
	hidden      bool // some choice is made at more than one node
	rounding    TreeRounding
}

// A Leaf is one way in which the game can end.
type Leaf struct {
	Row, Column int32   // the players' sequences
	Chance      float64 // the product of the chance probabilities on the way
	Payoff      float64 // the first player's, with what was paid on the way
}

// TreeRounding says how far the leaves of a Tree can be from the game as given.
type TreeRounding struct {
	Chance float64   // bounds the relative error of each Leaf.Chance, short of underflow
	Faint  float64   // the least Leaf.Chance that should be positive, which underflow may have made 0
	Finest float64   // the least Leaf.Payoff other than 0, in magnitude
	Payoff []float64 // bounds the error of each Leaf.Payoff; leaves past its end are exact
}

// A Mover says who moves at a node.
type Mover uint8

// The movers. The first player is the game's row player.
const (
	FirstPlayer Mover = iota
	SecondPlayer
	Chance
	Nobody // at a leaf
)

// A node is a Mover in the low two bits and, above them, the index of its
// information set, draw or leaf.
type node uint32

func (n node) mover() Mover { return Mover(n & 3) }
func (n node) index() int   { return int(n >> 2) }

// MaxNodes is the size of the largest tree.
const MaxNodes = 1 << 28

// A draw is the move of a chance node.
type draw struct {
	actions       []string
	probabilities []float64
}

// Tree returns the payoffs of g if it is a game tree, played on the tree's own
// sets and with no linear terms.
func (g *Game) Tree() (t *Tree, ok bool) {
	t, ok = g.Payoffs.(*Tree)
	return t, ok && g.Row.Set == Set(&t.sets[0]) && g.Column.Set == Set(&t.sets[1]) && g.paysOnlyProduct()
}

// IsSequenceForm reports whether g is a game tree whose payoffs are known only by their
// products: an Operator of the caller's own between two treeplexes, with no costs.
func (g *Game) IsSequenceForm() bool {
	_, row := g.Row.Set.(*Treeplex)
	_, column := g.Column.Set.(*Treeplex)
	_, stored := g.Payoffs.(Stored)
	return row && column && !stored && !g.HasCosts()
}

// Sets returns the players' sets of strategies.
func (t *Tree) Sets() (row, column *Treeplex) { return &t.sets[0], &t.sets[1] }

// Leaves returns the leaves in preorder. The caller must not change them.
func (t *Tree) Leaves() []Leaf { return t.leaves }

// LeafCounts returns how many leaves have each sequence. The caller must not change them.
func (t *Tree) LeafCounts() (row, column []int32) { return t.ends[0], t.ends[1] }

// Range returns the least and the greatest payoff of a leaf.
func (t *Tree) Range() (least, most float64) { return t.least, t.most }

// Total returns what the two players' payoffs add up to at every leaf.
func (t *Tree) Total() float64 { return t.total }

// Depth returns the most moves on one path.
func (t *Tree) Depth() int { return t.depth }

// PerfectInformation reports whether a player who has a choice always knows the node.
func (t *Tree) PerfectInformation() bool { return !t.hidden }

// Rounding returns the errors in the leaves.
func (t *Tree) Rounding() TreeRounding { return t.rounding }

// A Node is one node of a Tree. The fields that do not apply to its mover are zero.
type Node struct {
	Mover         Mover
	Infoset       *Infoset
	Actions       []string
	Probabilities []float64
	Payoff        float64
}

// Nodes yields the nodes in preorder. The caller must not change what they point to.
func (t *Tree) Nodes() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for _, at := range t.nodes {
			n := Node{Mover: at.mover()}
			switch n.Mover {
			case Nobody:
				n.Payoff = t.leaves[at.index()].Payoff
			case Chance:
				n.Actions, n.Probabilities = t.draws[at.index()].actions, t.draws[at.index()].probabilities
			default:
				n.Infoset = &t.sets[n.Mover].infosets[at.index()]
				n.Actions = n.Infoset.Actions
			}
			if !yield(n) {
				return
			}
		}
	}
}

// Dims returns the numbers of the players' sequences.
func (t *Tree) Dims() (rows, columns int) { return t.sets[0].dim, t.sets[1].dim }

// Stored returns the number of leaves, each of which is a term of a product.
func (t *Tree) Stored() int { return len(t.leaves) }

// Entries returns the payoffs of the sequence form.
func (t *Tree) Entries() Matrix {
	entries := make([]Entry, 0, len(t.leaves))
	for _, l := range t.leaves {
		if v := l.Chance * l.Payoff; v != 0 {
			entries = append(entries, Entry{l.Row, l.Column, v})
		}
	}
	a, _ := NewSparse(t.sets[0].dim, t.sets[1].dim, entries)
	return a
}

// MulVec sets dst to Ay.
func (t *Tree) MulVec(dst, y []float64) {
	clear(dst)
	for _, l := range t.leaves {
		dst[l.Row] += l.Chance * l.Payoff * y[l.Column]
	}
}

// MulVecTrans sets dst to Aᵀx.
func (t *Tree) MulVecTrans(dst, x []float64) {
	clear(dst)
	for _, l := range t.leaves {
		dst[l.Column] += l.Chance * l.Payoff * x[l.Row]
	}
}
