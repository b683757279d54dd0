// Package counts says how far to trust a game whose payoffs are the mean
// results of counted games: who has played too few to be in it, what Elo each
// agent has, and how much of an answer outlasts resampling.
package counts

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/strength"
)

// A Sample is what stands behind the payoffs of a matrix game. Package gamefile gives that of a file.
type Sample struct {
	// Matches counts the games behind each payoff. It is nil if they are not known.
	Matches mat.Matrix
	// Variances has the variance of one game's result in each cell. If it is nil, every game was won or lost.
	Variances mat.Matrix
	// Estimated reports whether a payoff is an estimate for a pair that never met. It is nil if none is.
	Estimated func(i, j int) bool
	// Mirror has the column of each row's agent, if they are one population
	// and opposite cells tell of the same games. It is nil in a game of two sides.
	Mirror []int
	// Payoffs says that the results are not win rates, even if they look so.
	Payoffs bool
}

// Options say what to make of counts. The zero value has the defaults, and the JSON keys are the command's flags.
type Options struct {
	// MinGames makes an agent with fewer games provisional. By default that takes fewer
	// than Thin, and fewer than a quarter of the median agent's.
	MinGames *int `json:"min-games,omitempty"`
	// Resamples is by default as many as a fixed amount of work allows, from 10 to 1,000.
	Resamples *int `json:"resamples,omitempty"`
	Seed      int  `json:"seed,omitempty"`
}

// Thin is the number of games below which a win rate says little: its standard error is about 10 points.
const Thin = 30

// A Table is a game with its counts.
type Table struct {
	Row, Column Side

	game   *games.Game
	sample Sample
	opts   Options
	win    float64 // the payoff of a win, or 0 if the payoffs are not win rates
	even   float64
	// results has a pair for each cell with games or, in one population, for each two opposite cells.
	// Leads are in wins, if the payoffs are win rates.
	results   strength.League
	variances []float64        // of one game of each pair
	fit       func() []float64 // the strengths, worked out once
}

// A Side is the counts of one player's strategies.
type Side struct {
	Games       []float64 // in one population, without those against itself
	MinGames    float64
	Provisional []bool // has fewer than MinGames
}

// Established lists the strategies that are not provisional.
func (s Side) Established() []int {
	return indices.Where(len(s.Provisional), func(i int) bool { return !s.Provisional[i] })
}

// New counts the games of each strategy of the matrix game g.
func New(g *games.Game, s Sample, opts Options) (*Table, error) {
	if err := s.check(g); err != nil {
		return nil, err
	}
	t := &Table{game: g, sample: s, opts: opts}
	t.findScale()
	if err := t.gather(); err != nil {
		return nil, err
	}
	if err := cmp.Or(t.Row.sift(opts.MinGames), t.Column.sift(opts.MinGames)); err != nil {
		return nil, err
	}
	if s.Mirror != nil && s.Estimated != nil {
		t.partGroups()
	}
	t.fit = sync.OnceValue(t.results.Fit)
	return t, nil
}

func (s Sample) check(g *games.Game) error {
	if err := g.Validate(); err != nil {
		return err
	}
	a, isMatrix := g.Matrix()
	if !isMatrix || s.Matches == nil {
		return errors.New("counts of games need a matrix game, and the matches behind its payoffs")
	}
	m, n := a.Dims()
	for _, table := range [...]mat.Matrix{s.Matches, cmp.Or(s.Variances, s.Matches)} {
		if rows, columns := table.Dims(); rows != m || columns != n {
			return fmt.Errorf("the matches are %d×%d and the table is %d×%d", rows, columns, m, n)
		}
	}
	if s.Mirror != nil && (m != n || !slices.Equal(slices.Sorted(slices.Values(s.Mirror)), indices.All(n))) {
		return errors.New("the mirror must give each row a column of its own")
	}
	return nil
}

// column returns where the rival numbered j stands in the game.
func (t *Table) column(j int) int {
	if t.sample.Mirror == nil {
		return j
	}
	return t.sample.Mirror[j]
}

// findScale sees whether the payoffs are win rates, and what an even one is.
func (t *Table) findScale() {
	a, _ := t.game.Matrix()
	m, n := a.Dims()
	opposite := a.At
	if mirror := t.sample.Mirror; mirror != nil {
		row := indices.Spread(n, indices.All(n), mirror) // of each column's agent
		opposite = func(i, j int) float64 { return a.At(row[j], mirror[i]) }
	}
	least, most, cells := math.Inf(1), math.Inf(-1), 0.0
	for i := range m {
		for j := range n {
			if v := a.At(i, j); t.sample.Matches.At(i, j) > 0 {
				least, most = min(least, v), max(most, v)
				cells++
				t.even += (v/2 + opposite(i, j)/2 - t.even) / cells
			}
		}
	}
	t.win = 1
	if t.sample.Mirror != nil {
		t.win = strength.WinScale(t.even)
	}
	if t.win == 0 || t.sample.Payoffs || least < 0 || most > t.win {
		t.win, t.results.Linear = 0, true
	} else {
		t.even = t.win / 2
	}
}

// gather lists the pairs that met, and adds up each strategy's games.
func (t *Table) gather() error {
	a, _ := t.game.Matrix()
	m, n := a.Dims()
	s, unit := t.sample, cmp.Or(t.win, 1)
	t.results.Agents, t.Row.Games, t.Column.Games = m, make([]float64, m), make([]float64, n)
	for i := range m {
		for j := range n {
			if s.Mirror != nil && j <= i {
				continue
			}
			c := t.column(j)
			p := strength.Pair{I: i, J: j, Games: s.Matches.At(i, c), Lead: (a.At(i, c) - t.even) / unit}
			if s.Mirror != nil {
				if again := s.Matches.At(j, s.Mirror[i]); again != 0 {
					opposite := (t.even - a.At(j, s.Mirror[i])) / unit
					p.Lead, p.Games = (p.Games*p.Lead+again*opposite)/(p.Games+again), max(p.Games, again)
				}
				t.Row.Games[j] += p.Games
				t.Column.Games[s.Mirror[i]] += p.Games
			}
			if p.Games == 0 {
				continue
			}
			if !(p.Games > 0) || math.IsInf(p.Games, 0) || math.IsNaN(p.Lead-p.Lead) {
				return fmt.Errorf("row %d, column %d: %v games cannot have the mean result %v", i+1, c+1, p.Games, a.At(i, c))
			}
			t.Row.Games[i] += p.Games
			t.Column.Games[c] += p.Games
			variance := 0.25 - p.Lead*p.Lead
			if s.Variances != nil {
				variance = s.Variances.At(i, c) / (unit * unit)
			}
			t.results.Pairs, t.variances = append(t.results.Pairs, p), append(t.variances, variance)
		}
	}
	return nil
}

// sift finds who is provisional.
func (s *Side) sift(minGames *int) error {
	sorted, n := slices.Sorted(slices.Values(s.Games)), len(s.Games)
	median := (sorted[(n-1)/2] + sorted[n/2]) / 2
	s.MinGames = min(Thin, median/4)
	if minGames != nil {
		s.MinGames = float64(*minGames)
	}
	if sorted[n-1] < s.MinGames {
		return fmt.Errorf("--min-games %.0f leaves nobody: the most games that anyone has is %.12g", s.MinGames, sorted[n-1])
	}
	for _, played := range s.Games {
		s.Provisional = append(s.Provisional, played < s.MinGames)
	}
	return nil
}

// partGroups sets aside the games by which a provisional agent would link two groups.
func (t *Table) partGroups() {
	groups, kept := t.results.Groups(t.Row.Provisional), 0
	for k, p := range t.results.Pairs {
		if groups[p.I] == groups[p.J] {
			t.results.Pairs[kept], t.variances[kept] = p, t.variances[k]
			kept++
		}
	}
	t.results.Pairs, t.variances = t.results.Pairs[:kept], t.variances[:kept]
}

// Groups sorts some rows into the sets that are linked by results among them, largest first. If there are
// several, nothing tells how they compare, and the estimates between them take them for equally strong.
func (s Sample) Groups(rows []int) [][]int {
	if s.Mirror == nil || s.Estimated == nil {
		return [][]int{rows}
	}
	met := strength.League{Agents: len(rows)}
	for a, i := range rows {
		for b, j := range rows[:a] {
			if !s.Estimated(i, s.Mirror[j]) {
				met.Pairs = append(met.Pairs, strength.Pair{I: b, J: a})
			}
		}
	}
	groups := strength.Members(met.Groups(nil))
	for k, members := range groups {
		groups[k] = indices.Pick(rows, members)
	}
	return groups
}
