package finish

import (
	"math"
	"slices"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
	"github.com/saddle/saddle/internal/pivot"
	"github.com/saddle/saddle/solve/internal/precondition"
	"github.com/saddle/saddle/solve/internal/termination"
)

// A subgame is a matrix game cut down to a working set of strategies, and scaled.
type subgame struct {
	workingSet
	simplex  pivot.Solver
	hasBasis bool // simplex has the subgame, and a basis of it
	builtFor int  // the strategies that it had when it was last scaled
	scaling  precondition.Scaling
	limit    limit
	fine     bool // float32 has failed, or the tableau is to last through many edits

	from   games.Matrix // while the rows are extracted; then nil, while they are scaled
	blocks int
	view   games.Dense
}

// A limit charges each pivot to a budget.
type limit struct {
	monitor    *termination.Monitor
	left, each float64
}

func (l *limit) Allows() bool {
	l.left -= l.each
	return l.left > 0 && l.monitor.Running()
}

// solve moves p to an equilibrium of the subgame, and leaves its losses stale.
// It returns false, with p unchanged, if the limit stops it.
func (s *subgame) solve(g *precondition.Matrix, p *precondition.Position) bool {
	s.limit.each = pivotCost(len(s.rows), len(s.columns))
	solve := s.simplex.Resume
	if !s.hasBasis {
		solve, s.hasBasis = s.simplex.Solve, s.build(g, p)
	}
	rough := s.simplex.Rough
	s.hasBasis = s.hasBasis && solve(&s.limit)
	s.fine = s.fine || rough && !s.simplex.Rough
	work, sub := &s.limit.monitor.Work, &s.simplex.Game
	work.Pivots, work.Factorisations = work.Pivots+s.simplex.Pivots, work.Factorisations+s.simplex.Factorisations
	if s.simplex.Pivots, s.simplex.Factorisations = 0, 0; !s.hasBasis {
		return false
	}
	if mass := kernel.Sum(sub.Row.Strategy) * kernel.Sum(sub.Column.Strategy); mass > 0 && mass < math.Inf(1) {
		spread(p.Row, &sub.Row, s.rows)
		spread(p.Column, &sub.Column, s.columns)
	}
	return true
}

// build gives the simplex method the subgame, with p as its guess.
func (s *subgame) build(g *precondition.Matrix, p *precondition.Position) bool {
	const worthFloat32 = 1 << 14 // payoffs
	sub, sign := &s.simplex.Game, g.Game.Sign()
	s.simplex.Reset(len(s.rows), len(s.columns))
	s.simplex.Rough = !s.fine && len(s.rows)*len(s.columns) >= worthFloat32
	s.from, s.builtFor = g.A, len(s.rows)+len(s.columns)
	s.blocks = parallel.Blocks(len(s.rows)*len(s.columns), precondition.EntriesWorthACore)
	if parallel.Run(s, s.blocks); !s.limit.Allows() {
		return false
	}
	guess := games.Profile{Row: kernel.Pick(sub.Row.Strategy, p.Row, s.rows), Column: kernel.Pick(sub.Column.Strategy, p.Column, s.columns)}
	s.view.Share(sub.Payoffs.Rows, sub.Payoffs.Cols, sub.Payoffs.Stride, sub.Payoffs.Data)
	value := p.Value(sign)
	deviation := duality.Deviation(&s.view, guess, value)
	if deviation == 0 {
		least, most := kernel.Extremes(sub.Payoffs.Row(slices.Index(guess.Row, slices.Max(guess.Row))))
		deviation = most - least
	}
	// Taking out the value may cost a rounding, which is worth it only if the value dwarfs the rest.
	center := 0.0
	if math.Abs(value) > 16*deviation {
		center = value
	}
	s.scaling.Fit(&s.view, center, sign)
	s.scaling.MakeExact()
	s.from = nil
	parallel.Run(s, s.blocks)

	unit := math.Abs(s.scaling.Unit)
	sub.Tolerance = s.tolerance(value, min(max(unit*deviation, 1e-100), 1))
	scaleGuess(&sub.Row, kernel.Pick(sub.Row.Regret, p.Loss.Row, s.rows), s.scaling.Row, unit)
	scaleGuess(&sub.Column, kernel.Pick(sub.Column.Regret, p.Loss.Column, s.columns), s.scaling.Column, unit)
	return s.limit.Allows()
}

// tolerance returns the simplex method's, from the scaled stakes. It leaves room for many strategies to use theirs.
func (s *subgame) tolerance(value, stakes float64) float64 {
	const tightest, loosest = 1e-14, 1e-5 // of the stakes
	accuracy, unit, asked := duality.FullAccuracy, math.Abs(s.scaling.Unit), s.limit.monitor.Tol
	most := min(accuracy.OfStakes/50*stakes, max(unit*accuracy.ForValue(value, 0)/8, tightest*stakes))
	if asked == 0 {
		return most
	}
	if slices.Min(s.scaling.Row)*slices.Min(s.scaling.Column) > 1.0/mostUneven { // beside huge payoffs, no weight is too small to matter
		most = loosest * stakes
	}
	return min(most, max(unit*asked/100, tightest*stakes))
}

// Block extracts or scales block b of the rows.
func (s *subgame) Block(b int) {
	for k, end := parallel.Span(len(s.rows), s.blocks, b, 1); k < end; k++ {
		if row := s.simplex.Game.Payoffs.Row(k); s.from == nil {
			s.scale(row, s.scaling.Row[k], s.scaling.Column)
		} else if k%64 == 63 && s.limit.monitor.Ctx.Err() != nil { // touching gigabytes for the first time takes seconds
			return
		} else {
			s.extract(row, s.rows[k])
		}
	}
}

func (s *subgame) scale(line []float64, weight float64, across []float64) {
	kernel.Affine(line, 1, line, -s.scaling.Center)
	kernel.Affine(line, s.scaling.Unit*weight, line, 0)
	kernel.Multiply(line, line, across)
}

// extract sets dst to the working columns of row i.
func (s *subgame) extract(dst []float64, i int) {
	columns, values := s.from.Row(i)
	if _, n := s.from.Dims(); len(values) == n {
		kernel.Pick(dst, values, s.columns)
		return
	}
	clear(dst)
	for k, j := range columns {
		if at, ok := slices.BinarySearch(s.columns, int(j)); ok {
			dst[at] = values[k]
		}
	}
}

// scaleGuess turns the player's mixture and its loss into the scaled guess and its regrets.
func scaleGuess(p *pivot.Player, loss, weights []float64, unit float64) {
	kernel.Affine(p.Regret, unit, loss, -unit*kernel.Dot(p.Strategy, loss))
	kernel.Multiply(p.Regret, p.Regret, weights)
	kernel.Quotients(p.Strategy, p.Strategy, weights, 0)
	copy(p.Weights, weights)
}

// spread sets x to a subgame player's strategy, as a mixture in the whole game.
func spread(x []float64, p *pivot.Player, places []int) {
	kernel.Multiply(p.Strategy, p.Strategy, p.Weights)
	games.Simplex(len(places)).Normalize(p.Strategy)
	clear(x)
	for k, i := range places {
		x[i] = p.Strategy[k]
	}
}
