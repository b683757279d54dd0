package games

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/saddle/saddle/games/internal/numbered"
	"github.com/saddle/saddle/internal/decimal"
	"github.com/saddle/saddle/internal/kernel"
)

// A TreeBuilder makes a game tree from its nodes in preorder: a node, and then
// the whole subtree of each of its actions in turn. It never recurses, so a
// tree may be of any depth. The zero value is an empty builder.
//
// The game must have perfect recall and a constant sum. The first fault
// sticks: later calls do nothing, and Err and Game report it.
type TreeBuilder struct {
	tree    *Tree
	open    []branching // the nodes above the next one
	next    position
	numbers [2]numbered.Index
	names   [2]map[string]int
	lists   map[string][]string // equal lists of actions share their memory
	key     []byte
	total   interval // holds the sum of the payoffs at every leaf so far
	err     error
}

// A position is what the path from the root has brought about.
type position struct {
	sequences [2]int32
	draws     int32 // the number of chance moves
	barred    bool  // one of them had probability 0
	chance    float64
	paid      kernel.Accumulator // to the first player
	total     interval           // paid to both
}

// An interval is a number that is known up to the rounding of its terms.
type interval struct{ middle, slack float64 }

// rounded returns the shortest decimal in the interval.
func (i interval) rounded() float64 { return decimal.Roundest(i.middle-i.slack, i.middle+i.slack) }

// A branching is a node whose subtrees are being built.
type branching struct {
	position
	node           node
	taken, actions int32
}

// chanceSlack is how far from 1 a chance move's probabilities may add up. It
// admits the usual fractions rounded to three places.
const chanceSlack = 0.005

// Move adds a node where player, FirstPlayer or SecondPlayer, picks an action.
// The nodes at which it knows the same make up an information set, whose name
// that is. The sets are numbered from 1.
func (b *TreeBuilder) Move(player Mover, knows string, actions ...string) {
	if !b.admitsPlayer(player) {
		return
	}
	number, ok := b.names[player][knows]
	if !ok {
		number = len(b.tree.sets[player].infosets) + 1
		for b.Infoset(player, number) != nil {
			number++
		}
		if b.names[player] == nil {
			b.names[player] = map[string]int{}
		}
		b.names[player][knows] = number
	}
	b.NumberedMove(player, number, knows, actions)
}

// NumberedMove is Move for an information set that is told by its number. It
// keeps the name that it has first.
func (b *TreeBuilder) NumberedMove(player Mover, number int, name string, actions []string) {
	if !b.admitsPlayer(player) {
		return
	}
	set, parent := &b.tree.sets[player], int(b.next.sequences[player])
	index, known := b.numbers[player].Find(number)
	if !known {
		index = len(set.infosets)
		b.numbers[player].Add(number, index)
		set.infosets = numbered.Append(set.infosets, Infoset{number, name, b.share(actions), parent, set.dim})
		set.dim += len(actions)
		for range actions {
			b.tree.ends[player] = numbered.Append(b.tree.ends[player], 0)
		}
	}
	switch s := &set.infosets[index]; {
	case len(actions) == 0:
		b.fail("%s has no actions", describe(player, s))
	case set.dim > MaxNodes:
		b.fail("the tree has more than %d nodes", MaxNodes)
	case !slices.Equal(actions, s.Actions):
		b.fail("%s has the actions %.40q here and %.40q at its first node", describe(player, s), actions, s.Actions)
	case s.Parent != parent:
		b.fail("imperfect recall: %s is reached %s here, and %s at its first node",
			describe(player, s), set.after(parent), set.after(s.Parent))
	default:
		b.tree.hidden = b.tree.hidden || known && len(actions) > 1
		b.branch(player, index, len(actions))
	}
}

// Infoset returns the player's information set of that number, or nil if it
// has no node yet. The result is good until the next node is added.
func (b *TreeBuilder) Infoset(player Mover, number int) *Infoset {
	if player > SecondPlayer {
		return nil
	}
	if index, ok := b.numbers[player].Find(number); ok {
		return &b.tree.sets[player].infosets[index]
	}
	return nil
}

// Chance adds a node where chance picks an action. The probabilities must add
// up to 1 within 0.005, and are divided by their sum. The actions' names may be nil.
func (b *TreeBuilder) Chance(actions []string, probabilities []float64) {
	if !b.admits() {
		return
	}
	if actions == nil {
		actions = make([]string, len(probabilities))
	}
	var sum kernel.Accumulator
	for _, p := range probabilities {
		if !(p >= 0 && p <= 1+chanceSlack) {
			b.fail("a chance probability is %v; it must lie between 0 and 1", p)
			return
		}
		sum.Add(p, 1)
	}
	switch total := sum.Value(); {
	case len(actions) != len(probabilities):
		b.fail("chance has %d actions and %d probabilities", len(actions), len(probabilities))
	case math.Abs(total-1) > chanceSlack:
		b.fail("the chance probabilities add up to %.10g, not 1", total)
	default:
		d := draw{b.share(actions), slices.Clone(probabilities)}
		if math.Abs(total-1) > kernel.Epsilon {
			for i := range d.probabilities {
				d.probabilities[i] /= total
			}
		}
		b.tree.draws = numbered.Append(b.tree.draws, d)
		b.branch(Chance, len(b.tree.draws)-1, len(actions))
	}
}

// Pay adds to the players' payoffs at every leaf at or below the next node.
func (b *TreeBuilder) Pay(first, second float64) {
	if !b.admits() {
		return
	}
	b.next.paid.Add(first, 1)
	total := &b.next.total
	total.middle += first + second
	total.slack += kernel.Epsilon * (math.Abs(first) + math.Abs(second) + math.Abs(total.middle))
	if paid := b.next.paid.Value(); !(max(math.Abs(paid), math.Abs(second)) <= MaxPayoff) {
		b.fail("the payoffs are %v and %v%s; they must be numbers within ±%g", paid, second, b.Where(), MaxPayoff)
	}
}

// Leaf adds a leaf at which the second player pays the first, on top of what Pay has added.
func (b *TreeBuilder) Leaf(payoff float64) {
	if payoff != 0 {
		b.Pay(payoff, -payoff)
	}
	if !b.admits() || !b.keepsTotal() {
		return
	}
	t, at := b.tree, &b.next
	payoff = at.paid.Value() + 0 // adding 0 turns −0 into 0
	if lower, upper := at.paid.Bounds(); lower != upper {
		t.rounding.Payoff = append(t.rounding.Payoff, make([]float64, len(t.leaves)-len(t.rounding.Payoff))...)
		t.rounding.Payoff = append(t.rounding.Payoff, upper-lower)
	}
	// A probability, its sum, their quotient and the product each round.
	t.rounding.Chance = max(t.rounding.Chance, 3*kernel.Epsilon*float64(at.draws))
	if !at.barred {
		t.rounding.Faint = min(t.rounding.Faint, at.chance)
	}
	if size := math.Abs(payoff); size < t.rounding.Finest && size > 0 {
		t.rounding.Finest = size
	}
	t.ends[0][at.sequences[0]]++
	t.ends[1][at.sequences[1]]++
	t.least, t.most = min(t.least, payoff), max(t.most, payoff)
	t.nodes = numbered.Append(t.nodes, node(len(t.leaves))<<2|node(Nobody))
	t.leaves = numbered.Append(t.leaves, Leaf{at.sequences[0], at.sequences[1], at.chance, payoff})
	b.advance()
}

// keepsTotal checks the sum of the payoffs at a leaf against the sharpest one so far.
func (b *TreeBuilder) keepsTotal() bool {
	here, first := b.next.total, len(b.tree.leaves) == 0
	if !first && math.Abs(here.middle-b.total.middle) > here.slack+b.total.slack {
		b.fail("not constant-sum: the payoffs add up to %v%s, and to %v at an earlier leaf",
			here.rounded(), b.Where(), b.total.rounded())
		return false
	}
	if first || here.slack < b.total.slack {
		b.total = here
	}
	return true
}

// Done reports whether every action has its subtree.
func (b *TreeBuilder) Done() bool { return b.tree != nil && len(b.tree.nodes) > 0 && len(b.open) == 0 }

// Err returns the first fault.
func (b *TreeBuilder) Err() error { return b.err }

// Game returns the game, whose payoffs are a *Tree. The first player is its
// row player, and maximises.
func (b *TreeBuilder) Game() (*Game, error) {
	if b.err != nil {
		return nil, b.err
	}
	if !b.Done() {
		return nil, errors.New("the tree is unfinished: a node is missing" + b.Where())
	}
	t := b.tree
	t.total = b.total.rounded()
	return &Game{Payoffs: t, Row: Player{Set: &t.sets[0]}, Column: Player{Set: &t.sets[1]}}, nil
}

// admits reports whether the tree can take another node.
func (b *TreeBuilder) admits() bool {
	switch {
	case b.tree == nil:
		b.tree = &Tree{least: math.Inf(1), most: math.Inf(-1), ends: [...][]int32{{0}, {0}}, rounding: TreeRounding{Faint: 1, Finest: math.Inf(1)}}
		b.tree.sets[0].dim, b.tree.sets[1].dim = 1, 1
		b.next.chance = 1
	case b.Done():
		b.fail("a node follows the end of the tree")
	case len(b.tree.nodes) == MaxNodes:
		b.fail("the tree has more than %d nodes", MaxNodes)
	}
	return b.err == nil
}

func (b *TreeBuilder) admitsPlayer(player Mover) bool {
	if player > SecondPlayer {
		b.fail("a move belongs to FirstPlayer or SecondPlayer, not to mover %d", player)
	}
	return b.admits()
}

func (b *TreeBuilder) fail(format string, args ...any) {
	if b.err == nil {
		b.err = fmt.Errorf(format, args...)
	}
}

// share returns a copy of actions that equal lists have in common.
func (b *TreeBuilder) share(actions []string) []string {
	const mostLists = 1 << 16 // past that, lists hardly repeat
	b.key = b.key[:0]
	for _, a := range actions {
		b.key = append(append(b.key, a...), 0)
	}
	if list := b.lists[string(b.key)]; slices.Equal(list, actions) {
		return list
	}
	if b.lists == nil || len(b.lists) == mostLists {
		b.lists = map[string][]string{}
	}
	list := slices.Clone(actions)
	b.lists[string(b.key)] = list
	return list
}

// branch adds an inner node and moves to its first child.
func (b *TreeBuilder) branch(mover Mover, index, actions int) {
	n := node(index)<<2 | node(mover)
	b.tree.nodes = numbered.Append(b.tree.nodes, n)
	b.open = numbered.Append(b.open, branching{b.next, n, -1, int32(actions)})
	b.tree.depth = max(b.tree.depth, len(b.open))
	b.advance()
}

// advance moves to the next action that has no subtree.
func (b *TreeBuilder) advance() {
	for ; len(b.open) > 0; b.open = b.open[:len(b.open)-1] {
		top := &b.open[len(b.open)-1]
		top.taken++
		if top.taken == top.actions {
			continue
		}
		b.next = top.position
		if mover := top.node.mover(); mover == Chance {
			p := b.tree.draws[top.node.index()].probabilities[top.taken]
			b.next.chance *= p
			b.next.barred = b.next.barred || p == 0
			b.next.draws++
		} else {
			b.next.sequences[mover] = int32(b.tree.sets[mover].infosets[top.node.index()].First) + top.taken
		}
		return
	}
}
