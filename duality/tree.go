package duality

import (
	"context"
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
)

// A treeProver proves bounds on a game tree, leaf by leaf.
//
// The bounds hold for the behaviour that Treeplex.Behavior gives, with the
// probabilities of every move, chance's too, divided by their exact sum. The
// leaves' probabilities then add up to 1, so payoffs can be measured from the
// value. Each term is allowed an error relative to its own size, and so neither
// an offset nor a huge payoff that play avoids blurs the bounds.
type treeProver struct {
	tree        *games.Tree
	sign        float64
	row, column treeSide
	deviation   float64 // of the payoff under the profile last certified
}

// A treeSide is one player of a treeProver.
type treeSide struct {
	set        *games.Treeplex
	planError  float64 // bounds the relative error of a plan
	sumError   float64 // and that of the longest chain of additions in a best reply
	plan       []float64
	faint      float64   // the least coordinate of plan that should be positive
	gain, size []float64 // by sequence: the payoff above the value, and the same sum in absolute values
}

func newTreeProver(t *games.Tree, sign float64) *treeProver {
	j := &treeProver{tree: t, sign: sign}
	j.row.set, j.column.set = t.Sets()
	rowLeaves, columnLeaves := t.LeafCounts()
	for _, s := range [...]*treeSide{&j.row, &j.column} {
		n := s.set.Dim()
		s.plan, s.gain, s.size = kernel.Zeros[float64](n), kernel.Zeros[float64](n), kernel.Zeros[float64](n)
	}
	j.both(func() { j.row.countRoundings(rowLeaves) }, func() { j.column.countRoundings(columnLeaves) })
	return j
}

// both does the two players' work, on two cores if the tree is large.
func (j *treeProver) both(row, column func()) {
	const leavesWorthACore = 2500
	parallel.Each(2, min(2, parallel.Blocks(j.tree.Stored(), leavesWorthACore)), func(_, k int) { [...]func(){row, column}[k]() })
}

// countRoundings follows the worst path from the root, given the number of leaves of each sequence.
func (s *treeSide) countRoundings(leaves []int32) {
	sets := s.set.Infosets()
	additions, products := s.size, s.gain // on the way to each sequence
	for i := range sets {
		additions[sets[i].Parent]++
	}
	additions[0] += float64(leaves[0])
	for i := range sets {
		set := &sets[i]
		// The sum of the set's probabilities, the quotient and the product: once
		// in making a plan of the behaviour that was given, and once here.
		before, product := additions[set.Parent], products[set.Parent]+float64(len(set.Actions)+2)
		for k := set.First; k < set.First+len(set.Actions); k++ {
			additions[k] = additions[k] + float64(leaves[k]) + before
			products[k] = product
		}
	}
	_, longest := kernel.Extremes(additions)
	_, deepest := kernel.Extremes(products)
	s.sumError, s.planError = kernel.Epsilon*longest, 2*kernel.Epsilon*deepest
}

// collect sets gain and size against the rival's plan.
func (s *treeSide) collect(leaves []games.Leaf, value float64, rival []float64, second bool) {
	gain, size := s.gain, s.size[:len(s.gain)]
	clear(gain)
	clear(size)
	for i := range leaves {
		l := &leaves[i]
		ours, theirs := l.Row, l.Column
		if second {
			ours, theirs = theirs, ours
		}
		if reach := rival[theirs]; reach != 0 {
			term := l.Chance * (l.Payoff - value) * reach
			gain[ours] += term
			size[ours] += math.Abs(term)
		}
	}
}

func (j *treeProver) certify(_ context.Context, p games.Profile) Certificate {
	row, column := &j.row, &j.column
	sign, leaves := j.sign, j.tree.Leaves()
	x, y := row.plan, column.plan
	j.both(func() { row.faint = row.set.Realize(x, p.Row) }, func() { column.faint = column.set.Realize(y, p.Column) })
	value, deviation := j.tree.Moments(games.Profile{Row: x, Column: y})
	j.deviation = deviation
	j.both(func() { row.collect(leaves, value, y, false) }, func() { column.collect(leaves, value, x, true) })
	rowError, columnError := j.termErrors()
	for i, doubt := range j.tree.Rounding().Payoff {
		l := leaves[i]
		row.size[l.Row] += 2 * doubt * l.Chance * y[l.Column] / rowError
		column.size[l.Column] += 2 * doubt * l.Chance * x[l.Row] / columnError
	}
	var rowLoss, rowDoubt, columnLoss, columnDoubt float64
	j.both(func() { rowLoss, rowDoubt = row.leastLoss(-sign, rowError) },
		func() { columnLoss, columnDoubt = column.leastLoss(sign, columnError) })
	underflow := j.underflow(value)
	least := kernel.AddDown(sign*value, kernel.AddDown(columnLoss, -underflow))
	most := kernel.AddUp(sign*value, kernel.AddUp(-rowLoss, underflow))

	c := Certificate{Bounds: ordered(sign, least, most)}
	c.Rounding = 2 * (rowDoubt + columnDoubt + 2*underflow + kernel.Epsilon*math.Abs(value))
	c.settle(value)
	return c
}

// termErrors bound the relative error of a term in each player's best reply.
func (j *treeProver) termErrors() (row, column float64) {
	perLeaf := 4*kernel.Epsilon + j.tree.Rounding().Chance // a difference, two products, and the allowance's own rounding
	return perLeaf + j.column.planError + j.row.sumError, perLeaf + j.row.planError + j.column.sumError
}

func (j *treeProver) finestPayoff() float64 { return j.tree.Rounding().Finest }

// stakes are the standard deviation of the payoff over the leaves.
func (j *treeProver) stakes(games.Profile, float64, float64) float64 { return j.deviation }

// leastLoss returns a number at or below the player's loss under a best reply,
// if each term is off by at most that share of its size, and what it allowed for that.
func (s *treeSide) leastLoss(sign, share float64) (least, doubt float64) {
	share *= 1 + 0x1p-10 // for errors of errors
	kernel.Axpby(s.gain, sign, s.gain, -share, s.size)
	least = s.set.BestReply(s.gain, s.gain)
	return least, share * kernel.Dot(s.gain, s.size)
}

// underflow bounds what the terms can have lost by falling below the normal
// numbers, where errors are no longer relative. It is 0 if none came near.
func (j *treeProver) underflow(value float64) float64 {
	finest := j.tree.Rounding().Finest // of the differences from the value
	if value != 0 {
		finest = math.Abs(value) * kernel.Epsilon / 4
	}
	if j.tree.Rounding().Faint*min(j.row.faint, j.column.faint)*min(1, finest) > 0x1p-900 {
		return 0
	}
	least, most := j.tree.Range()
	const products = games.MaxNodes * 0x1p-1070 // on the way to one leaf, and what each can lose
	return float64(len(j.tree.Leaves())) * products * max(1, most-least)
}
