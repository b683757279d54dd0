package rank

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/strength"
)

// shareWins turns a table that counts wins into win rates, or else the pairs that
// met most would weigh most. A table from a file has had that done by its reader.
func (l *league) shareWins() {
	if l.Matches != nil || !strength.CountsWins(l.results.RawMatrix().Data, indices.All(l.size)) {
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

// checkOpposites finds the even result, and sees how nearly opposite cells add up to twice that.
func (l *league) checkOpposites() error {
	var pairs, even float64
	l.eachPair(func(_, _ int, own, opposite float64) {
		pairs++
		even += (own/2 + opposite/2 - even) / pairs
	})
	if pairs == 0 { // only the diagonal can tell
		even = math.NaN()
		for i := 0; i < l.size && math.IsNaN(even); i++ {
			even = l.results.At(i, i)
		}
	}
	l.even = even
	var errs, leads, worst float64 // the first two are sums of absolute values
	var worstPair [2]int
	l.eachPair(func(i, j int, own, opposite float64) {
		err := math.Abs(own/2 + opposite/2 - even)
		errs += err / pairs
		leads += math.Abs(own/2-opposite/2) / pairs
		if err > worst {
			worst, worstPair = err, [2]int{i, j}
		}
	})
	if i, j := worstPair[0], worstPair[1]; worst > 1e-9*leads+1e-14*math.Abs(even) {
		finding := fmt.Sprintf("opposite cells add up to %.4g on average, but to %.4g for %q and %q",
			2*even, l.results.At(i, j)+l.results.At(j, i), l.agents.Label(i), l.agents.Label(j))
		sampling := errs <= leads/2 || worst <= even/5 && strength.WinScale(even) > 0 // could explain it
		if !l.named && !sampling {
			return fmt.Errorf("%w: no labels show that the rows and the columns are the same, and %s", ErrNotOnePopulation, finding)
		}
		l.notef("%s; each lead is half the difference of its two cells", finding)
	}
	return nil
}

// fillFromOpposites fills each missing cell whose opposite is known.
func (l *league) fillFromOpposites() error {
	known, filled := 0, 0
	for i := range l.size {
		for j := range l.size {
			opposite := l.results.At(j, i)
			if i == j || math.IsNaN(opposite) {
				continue
			}
			known++
			if math.IsNaN(l.results.At(i, j)) {
				l.results.Set(i, j, 2*l.even-opposite)
				filled++
			}
		}
	}
	switch {
	case known == 0 && l.size > 1:
		return errors.New("no two agents have a result against each other")
	case filled > 0 && math.IsNaN(l.even):
		return errors.New("only one cell of each pair is filled and none on the diagonal, so nothing shows what an even result is; fill in the diagonal")
	case filled > 0:
		l.notef("filled %d of the cells from their opposites, so that the two add up to %.4g", filled, 2*l.even)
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
		}
		if l.win > 0 {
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
