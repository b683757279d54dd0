package rank

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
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
	lead := func(i, j int) float64 { return l.results.At(i, j)/2 - l.results.At(j, i)/2 }
	if l.win = l.winScale(); opts.Logit {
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
	for i := 0; i < n && opts.Estimated != nil; i++ {
		for j := range n {
			if opts.Estimated(i, j) {
				results.Set(i, j, math.NaN())
			}
		}
	}
	l := &league{Options: opts, agents: g.Row, size: n, results: results}
	if l.agents.Labels == nil {
		l.agents.Labels = g.Column.Labels
	}
	order := label.Counterparts(g.Row.Labels, g.Column.Labels)
	if l.named = order != nil; !l.named && label.InOrder(g.Row.Labels, g.Column.Labels, m, n) == nil {
		return nil, fmt.Errorf("%w: its rows and columns have different labels, and those that they share are not in the same place in both", ErrNotOnePopulation)
	}
	for _, table := range [...]*mat.Matrix{&l.Matches, &l.Variances} {
		if *table == nil {
			continue
		} else if rows, columns := (*table).Dims(); rows != n || columns != n {
			return nil, fmt.Errorf("the matches are %d×%d and the table is %d×%d", rows, columns, n, n)
		} else if !slices.IsSorted(order) {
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

// shareWins turns a table that counts wins into win rates, or else the pairs that
// met most would weigh most. A table from a file has had that done by its reader.
func (l *league) shareWins() {
	if l.Matches != nil || !strength.CountsWins(l.results.RawMatrix().Data, label.InOrder(nil, nil, l.size, l.size)) {
		return
	}
	var matches mat.Dense
	matches.Add(l.results, l.results.T())
	l.results.DivElem(l.results, &matches)
	matches.Apply(func(_, _ int, v float64) float64 { return zeroIfNaN(v) }, &matches)
	l.Matches = &matches
	l.notef("the cells count wins, so each is rated as its share of the pair's wins")
}

// eachPair calls visit with the two results of each pair of agents that has both.
func (l *league) eachPair(visit func(i, j int, own, opposite float64)) {
	for i := range l.size {
		for j, own := range l.results.RawRowView(i) {
			if j > i && !math.IsNaN(own) && !math.IsNaN(l.results.At(j, i)) {
				visit(i, j, own, l.results.At(j, i))
			}
		}
	}
}

// checkOpposites sees how nearly opposite cells add up to one constant, and
// fills each missing cell that has an opposite from that.
func (l *league) checkOpposites() error {
	var pairs, even float64
	l.eachPair(func(_, _ int, own, opposite float64) {
		pairs++
		even += (own/2 + opposite/2 - even) / pairs
	})
	for i := 0; i < l.size && pairs == 0; i++ {
		if even = l.results.At(i, i); !math.IsNaN(even) {
			break
		}
	}
	var errs, leads, worst float64 // the first two are sums of absolute values
	var worstPair [2]int
	l.eachPair(func(i, j int, own, opposite float64) {
		err := math.Abs(own/2 + opposite/2 - even)
		errs, leads = errs+err/pairs, leads+math.Abs(own/2-opposite/2)/pairs
		if err > worst {
			worst, worstPair = err, [2]int{i, j}
		}
	})
	if i, j := worstPair[0], worstPair[1]; worst > 1e-9*leads+1e-14*math.Abs(even) {
		finding := fmt.Sprintf("opposite cells add up to %.4g on average, but to %.4g for %q and %q",
			2*even, l.results.At(i, j)+l.results.At(j, i), l.agents.Label(i), l.agents.Label(j))
		if sampling := errs <= leads/2 || worst <= even/5 && strength.WinScale(even) > 0; !l.named && !sampling {
			return fmt.Errorf("%w: no labels show that the rows and the columns are the same, and %s", ErrNotOnePopulation, finding)
		}
		l.notef("%s; each lead is half the difference of its two cells", finding)
	}

	mirrored := 0
	for i := range l.size {
		for j := range l.size {
			if opposite := l.results.At(j, i); math.IsNaN(l.results.At(i, j)) && !math.IsNaN(opposite) {
				if math.IsNaN(even) {
					return errors.New("only one cell of each pair is filled and none on the diagonal, so nothing shows what an even result is; fill in the diagonal")
				}
				l.results.Set(i, j, 2*even-opposite)
				mirrored++
			}
		}
	}
	if pairs == 0 && mirrored == 0 && l.size > 1 {
		return errors.New("no two agents have a result against each other")
	}
	if l.even = even; mirrored > 0 {
		l.notef("filled %d of the cells from their opposites, so that the two add up to %.4g", mirrored, 2*even)
	}
	return nil
}

// winScale returns the result of a win, or 0 unless the results are win rates.
func (l *league) winScale() float64 {
	win := strength.WinScale(l.even)
	if l.Payoffs || slices.ContainsFunc(l.results.RawMatrix().Data, func(v float64) bool { return v < 0 || v > win }) {
		return 0
	}
	return win
}

// games returns those of a pair, or 0 if they are not known.
func (l *league) games(i, j int) float64 {
	if l.Matches == nil {
		return 0
	}
	return max(l.Matches.At(i, j), l.Matches.At(j, i))
}

// leads returns the antisymmetric table of them, and lists the pairs that met.
func (l *league) leads(lead func(i, j int) float64) *mat.Dense {
	leads := mat.NewDense(l.size, l.size, nil)
	l.met = strength.League{Agents: l.size, Linear: l.win == 0}
	pairs := 0
	l.eachPair(func(int, int, float64, float64) { pairs++ })
	l.full = pairs == l.size*(l.size-1)/2
	needsFit := l.Matches != nil || !l.full
	if needsFit {
		l.met.Pairs = make([]strength.Pair, 0, pairs)
	}
	l.eachPair(func(i, j int, own, opposite float64) {
		v := lead(i, j)
		if math.Abs(own-opposite) <= 4*kernel.Epsilon*math.Abs(own) { // rounding must not decide between equals
			v = 0
		}
		leads.Set(i, j, v)
		leads.Set(j, i, -v)
		if !needsFit {
			return
		} else if l.win > 0 {
			v = (own - opposite) / (2 * l.win)
		}
		l.met.Pairs = append(l.met.Pairs, strength.Pair{I: i, J: j, Games: cmp.Or(l.games(i, j), strength.NominalGames), Lead: v})
	})
	return leads
}

func zeroIfNaN(v float64) float64 {
	if math.IsNaN(v) {
		return 0
	}
	return v
}
