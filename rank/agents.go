package rank

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/strength"
)

// Options adjust a ranking of agents against each other. The zero value rates
// a complete table in its own units.
type Options struct {
	// Logit rates the log-odds of win rates.
	Logit bool
	// Matches, if not nil, counts the matches behind each cell. The agents then
	// get their games, Elo and resamples, and those with few are provisional.
	Matches mat.Matrix
	// Variances, Estimated and Payoffs are as in counts.Sample.
	Variances mat.Matrix
	Estimated func(i, j int) bool
	Payoffs   bool
	Counts    counts.Options
	// Unmet lists the row and the column of each cell that has no result.
	Unmet [][2]int
}

// ErrNotOnePopulation says that a table's rows and columns are not the same agents.
var ErrNotOnePopulation = errors.New("the table is not of agents against each other")

// Agents ranks agents by their results against each other, such as win rates.
// The columns of g are the agents of its rows: in any order if they have the
// same labels, and otherwise in the same order.
//
// One agent's lead over another is half the difference of their two cells, so
// a sampled table need not be quite antisymmetric.
//
// If the context ends during the resamples, the ranking has none, and its Status says why.
func Agents(ctx context.Context, g *games.Game, opts Options) (*Ranking, error) {
	l, err := newLeague(g, opts)
	if err != nil {
		return nil, err
	}
	l.shareWins()
	if err := l.checkOpposites(); err != nil {
		return nil, err
	}
	if err := l.fillFromOpposites(); err != nil {
		return nil, err
	}
	lead := func(i, j int) float64 { return l.results.At(i, j)/2 - l.results.At(j, i)/2 }
	l.win = l.winScale()
	if opts.Logit {
		if lead, err = l.logOdds(); err != nil {
			return nil, err
		}
	}
	leads := l.leads(lead)
	if err := l.count(g.Minimize); err != nil {
		return nil, err
	}
	l.findGroups()
	l.estimateUnmet(leads)
	leads.Scale(g.Sign(), leads)
	for number, group := range l.groups {
		if err := l.rateGroup(ctx, leads, number, group); err != nil {
			return nil, err
		}
	}
	if err := l.addElo(ctx); err != nil {
		return nil, err
	}
	l.compareWithElo(leads)
	return &l.Ranking, nil
}

// A league is a square table with the same agents on both sides, in the same order.
type league struct {
	Ranking
	Options
	agents  games.Player
	size    int
	results *mat.Dense // NaN where there is none
	full    bool       // every pair has a result
	named   bool       // the labels show that the two sides are the same agents
	even    float64    // the result between equals
	win     float64    // the result of a win, or 0 if the results are not win rates

	met    strength.League // the pairs of a group that have a result; none if the table is full and has no counts
	groups []group
	table  *counts.Table // nil without Matches
}

func newLeague(g *games.Game, opts Options) (*league, error) {
	results, err := tableOf(g, opts.Unmet)
	if err != nil {
		return nil, err
	}
	m, n := results.Dims()
	if m != n {
		return nil, fmt.Errorf("%w: it has %d rows and %d columns", ErrNotOnePopulation, m, n)
	}
	for i := range n {
		for j := range n {
			if opts.Estimated != nil && opts.Estimated(i, j) {
				results.Set(i, j, math.NaN())
			}
		}
	}
	l := &league{Options: opts, agents: g.Row, size: n, results: results}
	if l.agents.Labels == nil {
		l.agents.Labels = g.Column.Labels
	}
	order := label.Counterparts(g.Row.Labels, g.Column.Labels)
	l.named = order != nil
	if !l.named && label.InOrder(g.Row.Labels, g.Column.Labels, m, n) == nil {
		return nil, fmt.Errorf("%w: its rows and columns have different labels, and those that they share are not in the same place in both", ErrNotOnePopulation)
	}
	for _, table := range [...]*mat.Matrix{&l.Matches, &l.Variances} {
		if *table == nil {
			continue
		}
		if rows, columns := (*table).Dims(); rows != n || columns != n {
			return nil, fmt.Errorf("the matches are %d×%d and the table is %d×%d", rows, columns, n, n)
		}
		if !slices.IsSorted(order) {
			permuted := mat.DenseCopyOf(*table)
			permuted.PermuteCols(order, false)
			*table = permuted
		}
	}
	if l.named {
		results.PermuteCols(order, false)
	}
	return l, nil
}
