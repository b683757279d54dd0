package rational

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
	"github.com/saddle/saddle/internal/pivot"
)

// A tableau is the simplex method in double-double. That sees through the last bits
// of a float64, and a pivot costs a thousandth of an exact one.
//
// Its rows give the column player's basic variables from the nonbasic ones, and
// its columns do so for the row player. After those come a line of their values
// and a line of their perturbations. Variables are labelled rows first, from 0.
type tableau struct {
	size   [2]int
	gains  [][]kernel.DoubleDouble
	labels [2][]int // of the tableau's rows and columns
	cells  []kernel.DoubleDoubles
}

// rounding is the relative error that many pivots leave in double-double.
const rounding = 1e-27

// newTableau starts where each player plays its line 0.
func newTableau(gains [][]kernel.DoubleDouble) *tableau {
	m, n := len(gains), len(gains[0])
	all := indices.All(m + n)
	t := &tableau{size: [2]int{m, n}, gains: gains, labels: [2][]int{all[:m], all[m:]}, cells: make([]kernel.DoubleDoubles, m+2)}
	all[0], all[m] = m, 0
	for i := range t.cells {
		t.cells[i] = kernel.NewDoubleDoubles(n + 2)
	}
	one, corner, first, costs := kernel.DoubleDouble{High: 1}, gains[0][0], t.cells[0], t.cells[m]
	costs.Set(0, one)
	costs.Set(n, corner)
	first.Set(n, one)
	for j := 1; j < n; j++ {
		costs.Set(j, gains[0][j].Minus(corner))
		first.Set(j, one.Negated())
	}
	for i := 1; i < m; i++ {
		line := t.cells[i]
		line.Set(0, one)
		line.Set(n, corner.Minus(gains[i][0]))
		for j := 1; j < n; j++ {
			line.Set(j, costs.At(j).Minus(gains[i][j].Minus(gains[i][0])))
		}
	}
	return t
}

// at returns the cell where line i of a side meets line j of the other.
func (t *tableau) at(side, i, j int) kernel.DoubleDouble {
	if side == column {
		i, j = j, i
	}
	return t.cells[i].At(j)
}

func (t *tableau) set(side, i, j int, v kernel.DoubleDouble) {
	if side == column {
		i, j = j, i
	}
	t.cells[i].Set(j, v)
}

func (t *tableau) value(side, i int) kernel.DoubleDouble { return t.at(side, i, t.size[1-side]) }
func (t *tableau) perturbation(side, i int) kernel.DoubleDouble {
	return t.at(side, i, t.size[1-side]+1)
}

func (t *tableau) exchange(r, c int) {
	line, width := t.cells[r], t.size[column]+2
	inverse := kernel.DoubleDouble{High: 1}.Over(line.At(c))
	for j := range width {
		line.Set(j, line.At(j).Times(inverse).Negated())
	}
	line.Set(c, inverse)
	const grain = 1 << 15 // cells
	parallel.Each(len(t.cells), parallel.Blocks(len(t.cells)*width, grain), func(_, i int) {
		if factor := t.cells[i].At(c); i != r && factor.High != 0 {
			t.cells[i].Set(c, kernel.DoubleDouble{})
			t.cells[i].AddScaled(factor, line)
		}
	})
	t.labels[row][r], t.labels[column][c] = t.labels[column][c], t.labels[row][r]
}

// enter brings each player's first few lines into the basis, as far as they are independent.
func (t *tableau) enter(ctx context.Context, few [2]int, unit float64) {
	pivot.Eliminate(ctx, indices.All(few[row])[1:], indices.All(few[column])[1:], unit/100, rounding*unit, func(i int) []float64 { return t.cells[i].Highs }, t.exchange)
}

// isSlack reports whether line i of a side stands for a slack rather than a weight.
func (t *tableau) isSlack(side, i int) bool {
	return (t.labels[side][i] < t.size[row]) == (side == row)
}

// optimise is the parametric self-dual simplex method. Random perturbations lift every
// value above 0, and it keeps the basis optimal while they shrink to nothing.
// The unit is an ordinary difference between payoffs. It reports whether it got there.
func (t *tableau) optimise(ctx context.Context, unit float64) bool {
	t.perturb(unit)
	for range 100 + 20*(t.size[row]+t.size[column]) {
		side, first, share := t.firstToZero(unit)
		if side < 0 {
			return ctx.Err() == nil
		}
		partner := t.partner(side, first, share)
		if partner < 0 || ctx.Err() != nil {
			break
		}
		if side == row {
			t.exchange(first, partner)
		} else {
			t.exchange(partner, first)
		}
	}
	return false
}

// noise is how far below 0 rounding can take the value of line i.
func (t *tableau) noise(side, i int, unit float64) float64 {
	if t.isSlack(side, i) {
		return rounding * unit
	}
	return rounding
}

func (t *tableau) perturb(unit float64) {
	random := rand.New(rand.NewPCG(1, 2))
	for side, size := range t.size {
		for i := range size {
			least := math.Abs(t.value(side, i).High) + 1e6*t.noise(side, i, unit)
			t.set(side, i, t.size[1-side]+1, kernel.DoubleDouble{High: least * (1 + random.Float64())})
		}
	}
}

// firstToZero returns the line whose value gets to 0 first as the perturbations shrink,
// and the share of them that is then left. The side is −1 if no value does.
func (t *tableau) firstToZero(unit float64) (side, first int, share kernel.DoubleDouble) {
	side = -1
	for s, size := range t.size {
		for i := range size {
			if v, perturbation := t.value(s, i), t.perturbation(s, i); v.High < -t.noise(s, i, unit) && perturbation.High > 0 {
				if at := v.Negated().Over(perturbation); share.Less(at) {
					side, first, share = s, i, at
				}
			}
		}
	}
	return side, first, share
}

// partner is the ratio test: it returns the line of the other side to exchange with line i, or −1.
func (t *tableau) partner(side, i int, share kernel.DoubleDouble) int {
	found, least := -1, kernel.DoubleDouble{High: math.Inf(1)}
	for j := range t.size[1-side] {
		slope := t.at(side, i, j)
		if side == column {
			slope = slope.Negated()
		}
		if slope.High > 0 {
			room := t.value(1-side, j).Minus(share.Negated().Times(t.perturbation(1-side, j)))
			if ratio := room.Over(slope); room.High > 0 && ratio.Less(least) {
				found, least = j, ratio
			}
		}
	}
	return found
}

// basis returns a player's lines in the basis, and their weights.
func (t *tableau) basis(player int) (lines []int, weights []kernel.DoubleDouble) {
	for k, label := range t.labels[1-player] {
		if !t.isSlack(1-player, k) {
			lines, weights = append(lines, label-player*t.size[row]), append(weights, t.value(1-player, k))
		}
	}
	return lines, weights
}

// audit holds a player's variables against the payoffs. They are accurate if the ties hold to the last digit of a float64, and
// no weight can be far off. They are strict if every basic one is far above what it can be off. If both players' are, the game has no other equilibrium.
func (t *tableau) audit(player int) (accurate, strict bool) {
	const precision, safety, farOff = 1e-30, 100, 1e-11
	accurate, strict = true, true
	side := 1 - player // on which the player's variables are basic
	lines, weights := t.basis(player)
	// slack returns that of a rival's line, and the size of its terms.
	slack := func(label int) (slack, size float64) {
		surplus := t.value(row, t.size[row]).Negated()
		for k, i := range lines {
			pair := [2]int{i, label - side*t.size[row]}
			term := weights[k].Times(t.gains[pair[player]][pair[side]])
			surplus = surplus.Minus(term.Negated())
			size += math.Abs(term.High)
		}
		return float64(side-player) * surplus.High, size
	}
	errs := make([]float64, t.size[player]) // of the nonbasic variables, which should be 0
	for j, label := range t.labels[player] {
		if !t.isSlack(player, j) {
			off, size := slack(label)
			errs[j] = math.Abs(off) + precision*size
			accurate = accurate && math.Abs(off) <= kernel.Epsilon*size
		}
	}
	for i, label := range t.labels[side] {
		value, size := t.value(side, i).High, 1.0
		if t.isSlack(side, i) {
			value, size = slack(label)
		}
		bound := precision * size
		for j, err := range errs {
			bound += err * math.Abs(t.at(side, i, j).High)
		}
		accurate = accurate && (t.isSlack(side, i) || bound <= farOff)
		strict = strict && value > safety*bound
	}
	return accurate, strict
}
