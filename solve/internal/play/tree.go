package play

import (
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/termination"
	"github.com/saddle/saddle/solve/internal/treepack"
)

// Tree is PDHG on a game tree, or on a game that IsSequenceForm. On a tree it gets the first digits in float32, which halves the work, and the rest in float64.
type Tree struct {
	Game *games.Game

	monitor *termination.Monitor
	single  *packedPlay[float32]
	double  *packedPlay[float64] // nil until single is done with
}

const (
	smallTree    = 400  // leaves: it is worth a Polish
	singleDigits = 5e-6 // the gap, as a share of the stakes, below which float32 slows play down
)

// Round plays a round.
func (t *Tree) Round(m *termination.Monitor) float64 {
	if t.monitor == nil {
		t.begin(m)
	} else if t.single != nil && t.singleIsSpent() {
		t.single, t.double = nil, widen(t.single)
	}
	switch {
	case m.Status != "":
		return m.Estimate
	case t.double != nil:
		return t.double.advance()
	}
	return t.single.advance()
}

func (t *Tree) begin(m *termination.Monitor) {
	t.monitor = m
	tree, isTree := t.Game.Tree()
	switch {
	case !isTree:
		t.double = newPackedPlay(treepack.NewOperator(t.Game), m)
	case suitsSingle(tree, m):
		t.single = newPackedPlay(treepack.New[float32](tree, t.Game.Sign()), m)
		t.single.resume()
		return
	default:
		t.double = newPackedPlay(treepack.New[float64](tree, t.Game.Sign()), m)
	}
	t.double.resume()
}

// singleIsSpent reports whether rounding to float32 may soon hold play back, or already does.
func (t *Tree) singleIsSpent() bool {
	s, m := t.single, t.monitor
	return s.stalls > 0 || !(min(s.gap, m.Estimate/s.packed.Unit) > singleDigits*s.stakes) || m.NearRounding()
}

// suitsSingle reports whether float32 has room for the tree's numbers, and the start is far enough off to gain by it.
func suitsSingle(tree *games.Tree, m *termination.Monitor) bool {
	const deep, finest, near = 100, 1e-15, 1e-5
	least, most := tree.Range()
	rounding := tree.Rounding()
	return kernel.Vectorized() && tree.Stored() > smallTree && tree.Depth() <= deep &&
		rounding.Faint*(rounding.Finest/(most-least)) > finest && m.Estimate > near*(most-least)
}

// Played returns the best profile so far.
func (t *Tree) Played() games.Profile { return t.monitor.Best() }

// Polish plays on for a moment after a small tree is solved. The gap mostly
// falls to rounding, and then a probability of 1/3 is printed as one.
func (t *Tree) Polish(m *termination.Monitor) {
	size := t.Game.Row.Set.Dim() + t.Game.Column.Set.Dim() // stands for the leaves that an operator hides
	if tree, ok := t.Game.Tree(); ok {
		size = tree.Stored()
	}
	if t.double == nil || size > smallTree || m.WithinRounding() {
		return
	}
	last := 3*m.Rounds + patience
	if m.MaxRounds > 0 {
		last = min(last, m.MaxRounds)
	}
	t.double.polishing = true
	for m.Rounds < last && t.double.look() > m.Proof().Rounding/64 {
		t.double.round()
		m.EndRound()
	}
	p := t.Game.Center()
	t.double.Write(p)
	m.Examine(p)
}
