package finish

import (
	"math"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/termination"
)

// NormalForm solves a tree as the matrix game among all its pure plans. Most trees
// have far too many, but not those in which a player only picks a time, a place or a bid.
type NormalForm struct {
	tree        *games.Tree
	sign        float64
	solve       Nested
	row, column purePlans
}

// NewNormalForm returns nil if the matrix would be far larger than the tree.
func NewNormalForm(g *games.Game, solve Nested) *NormalForm {
	t, _ := g.Tree()
	row, column := t.Sets()
	most := 4*float64(len(t.Leaves())) + 4096
	s := &NormalForm{tree: t, sign: g.Sign(), solve: solve}
	if !s.row.count(row, most) || !s.column.count(column, most/s.row.plans[0]) {
		return nil
	}
	return s
}

// Name is "normal form".
func (*NormalForm) Name() string { return "normal form" }

// Bid counts the matrix and a usual crossover.
func (s *NormalForm) Bid(*termination.Monitor, *Outlook) Bid {
	m, n := s.row.plans[0], s.column.plans[0]
	cost := 2e4 + 30*m*n + min(m, n)*pivotCost(int(m), int(n))/2
	return Bid{Cost: cost, Wait: cost / 4}
}

// Run takes no notice of the budget.
func (s *NormalForm) Run(m *termination.Monitor, _ *Outlook, _ float64) (float64, Outcome) {
	rows, columns := s.tree.Dims()
	plans, replies := int(s.row.plans[0]), int(s.column.plans[0])

	// The payoffs of each row sequence, then of each row plan, against the column sequences.
	bySequence := kernel.NewDense(columns, rows)
	for _, l := range s.tree.Leaves() {
		bySequence.Row(int(l.Column))[l.Row] += s.sign * l.Chance * l.Payoff
	}
	byPlan, sums := kernel.NewDense(plans, columns), make([]float64, 0, plans)
	for j := range columns {
		byPlan.SetColumn(j, s.row.values(sums, bySequence.Row(j)))
	}
	payoffs := make([]float64, 0, plans*replies)
	for k := range plans {
		payoffs = s.column.values(payoffs, byPlan.Row(k))
	}
	found, err := s.solve(games.New(games.NewDense(plans, replies, payoffs)), termination.Criteria{Tol: m.Tol / 2})
	if err == nil {
		m.Examine(games.Profile{Row: s.row.mix(found.Best().Row), Column: s.column.mix(found.Best().Column)})
		m.EndRound()
	}
	return 0, Done
}

// purePlans numbers one player's pure plans. Those from a sequence on pick a plan at
// each information set that follows it, and those at a set pick an action.
type purePlans struct {
	sets         []games.Infoset
	plans        []float64 // from each sequence on
	first, later []int32   // the first set after each sequence, and the next after the same one, counting from 1
}

// count reports whether there are at most that many plans, and few enough sequences for a dense table.
func (p *purePlans) count(set *games.Treeplex, most float64) bool {
	if float64(set.Dim()) > 3*most {
		return false
	}
	p.sets, p.plans = set.Infosets(), slices.Clone(kernel.Ones(set.Dim()))
	p.first, p.later = make([]int32, set.Dim()), make([]int32, len(p.sets))
	for i := len(p.sets) - 1; i >= 0; i-- {
		s := &p.sets[i]
		p.plans[s.Parent] *= kernel.Sum(s.Of(p.plans))
		if p.plans[s.Parent] > most {
			return false
		}
		p.first[s.Parent], p.later[i] = int32(i+1), p.first[s.Parent]
	}
	return float64(set.Dim()) <= 4*p.plans[0]+64
}

// values appends the sum of v over the sequences of each plan.
func (p *purePlans) values(dst, v []float64) []float64 { return p.valuesFrom(dst, v, 0, 0) }

func (p *purePlans) valuesFrom(dst, v []float64, sequence int, base float64) []float64 {
	start := len(dst)
	base += v[sequence]
	if p.first[sequence] == 0 {
		return append(dst, base)
	}
	for i := p.first[sequence]; i != 0; i, base = p.later[i-1], 0 {
		s, earlier := &p.sets[i-1], len(dst)-start
		for k := s.First; k < s.First+len(s.Actions); k++ {
			dst = p.valuesFrom(dst, v, k, base)
		}
		if earlier > 0 { // pair each plan of this set with each of the sets before it
			end := len(dst)
			for _, own := range dst[start+earlier : end] {
				for _, other := range dst[start : start+earlier] {
					dst = append(dst, own+other)
				}
			}
			dst = append(dst[:start], dst[end:]...)
		}
	}
	return dst
}

// mix returns the realisation plan of a mixture of the plans.
func (p *purePlans) mix(weights []float64) []float64 {
	x := make([]float64, len(p.plans))
	for number, weight := range weights {
		if weight > 0 {
			p.add(x, 0, float64(number), weight)
		}
	}
	return x
}

func (p *purePlans) add(x []float64, sequence int, number, weight float64) {
	x[sequence] += weight
	for i := p.first[sequence]; i != 0; i = p.later[i-1] {
		s := &p.sets[i-1]
		choices := kernel.Sum(s.Of(p.plans))
		own := math.Mod(number, choices)
		number = math.Floor(number / choices)
		k := s.First
		for ; own >= p.plans[k]; k++ {
			own -= p.plans[k]
		}
		p.add(x, k, own, weight)
	}
}
