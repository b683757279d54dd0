// Package rank rates agents by Nash averaging (Balduzzi, Tuyls, Pérolat and
// Graepel, "Re-evaluating Evaluation", 2018).
//
// An ordinary average rewards beating whatever happens to be common. Here each
// agent is rated against the hardest mixture of opponents or tasks, the
// equilibrium of greatest entropy, so copies of an agent or a task change nothing.
// Where games are counted, Elo and the resamples of package counts stand beside that.
package rank

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/equilibria"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/copies"
	"github.com/saddle/saddle/internal/decimal"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve"
)

// A Ranking rates agents.
type Ranking struct {
	Agents []Agent // by group, best first, and the provisional ones last
	Tasks  []Task  // heaviest first; nil where agents meet agents

	// The certificate is that of the weights, in the game that the ratings come from.
	// Where there are groups, it is the one with the widest gap.
	duality.Certificate
	Status solve.Status

	// Counted says that the agents have their Games, and HasElo that they have Elo too, as the results are win rates.
	Counted, HasElo bool
	// MinGames is what an agent needs not to be provisional.
	MinGames float64
	// Resamples is the number behind each agent's Played and EloInterval. The second needs two.
	Resamples int
	// Disagreement is nil unless Elo orders the first group differently.
	Disagreement *Disagreement

	// Notes say what was done to the table.
	Notes []string
}

// An Agent is one entry of a ranking.
type Agent struct {
	Name  string
	Index int // in the table
	// Rating is the agent's expected payoff against the equilibrium, less the
	// value. It is 0 for the best, and below 0 for the others.
	Rating float64
	// Weight is the agent's share of the equilibrium. Copies share theirs equally.
	Weight float64
	// Group is 0 if results link all the agents. Otherwise each group is ranked apart, and the largest is 1.
	Group int

	Games float64
	// Provisional agents have too few games to be in the equilibrium. They are rated against it, and may be above 0.
	Provisional bool
	Played      float64 // the share of the resamples in which it has weight
	Elo         float64
	EloInterval [2]float64 // 95%

	// Mean is that of the agent's scores on tasks, in their own units. Estimated of them were missing.
	Mean      float64
	Estimated int
}

// A Task is one of those that the agents were scored on.
type Task struct {
	Name   string
	Index  int     // in the table
	Weight float64 // in the equilibrium
}

// rate sets the ratings and weights of agents from a table whose rows are their
// gains, keeps the proof, and returns the weights of its columns.
func (r *Ranking) rate(ctx context.Context, gains *mat.Dense, agents []Agent, rows, columns copies.Classes) ([]float64, error) {
	distinct := mat.NewDense(len(rows.First), len(columns.First), indices.Cells(rows.First, columns.First, gains.At))
	all, err := equilibria.Of(ctx, games.FromMatrix(distinct), nil)
	if err != nil {
		return nil, err
	}
	even, err := all.MaxEntropy(ctx)
	if err != nil {
		return nil, err
	}
	p := games.Profile{Row: rows.Share(even.Row), Column: columns.Share(even.Column)}
	judge, err := duality.NewJudge(games.FromMatrix(gains))
	if err != nil {
		return nil, err
	}
	if proof := judge.Certify(p); r.Status == "" || proof.Gap() > r.Gap() {
		r.Certificate = proof
	}
	if r.Status == "" || r.Status == solve.Solved {
		r.Status = even.Status
	}

	for i, class := range rows.Of {
		agent := &agents[i]
		agent.Weight = p.Row[i]
		payoffs := distinct.RawRowView(class)
		shortfall := even.Value - kernel.Dot(payoffs, even.Column)
		if agent.Weight == 0 && shortfall > even.Residual+tie(payoffs) {
			agent.Rating = -shortfall
		}
	}
	return p.Column, nil
}

// tie returns the rating that counts as 0 for an agent with these payoffs. The weights are not known much better.
func tie(payoffs []float64) float64 {
	least, most := kernel.Extremes(payoffs)
	return 1e-11 * max(-least, most)
}

// add lists agents after those that r has, best first.
func (r *Ranking) add(agents []Agent) {
	slices.SortStableFunc(agents, func(a, b Agent) int {
		return cmp.Or(decimal.CompareRoughly(b.Rating, a.Rating), decimal.CompareRoughly(b.Weight, a.Weight))
	})
	r.Agents = append(r.Agents, agents...)
}

// tableOf returns a copy of the payoffs of g, with NaN in the cells that are missing.
func tableOf(g *games.Game, missing [][2]int) (*mat.Dense, error) {
	const mostCells = 1 << 27
	if _, err := duality.NewJudge(g); err != nil {
		return nil, err
	}
	a, ok := g.Matrix()
	if !ok {
		return nil, errors.New("only a table of results can be ranked")
	}
	m, n := a.Dims()
	if m > mostCells/n {
		return nil, fmt.Errorf("the table is %d×%d; a ranking is limited to %d cells", m, n, mostCells)
	}
	table := mat.DenseCopyOf(a)
	for _, cell := range missing {
		if min(cell[0], cell[1]) < 0 || cell[0] >= m || cell[1] >= n {
			return nil, fmt.Errorf("the missing cell %v lies outside a table of %d×%d", cell, m, n)
		}
		table.Set(cell[0], cell[1], math.NaN())
	}
	return table, nil
}

func (r *Ranking) notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}
