package precondition

import (
	"math/rand/v2"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/parallel"
)

// sample returns some of the payoffs of a dense matrix, always the same ones, in order of size.
func sample(a games.Matrix) (payoffs [64]float64) {
	m, n := a.Dims()
	random := rand.NewPCG(1, 1)
	for k := range payoffs {
		payoffs[k] = a.At(int(random.Uint64()%uint64(m)), int(random.Uint64()%uint64(n)))
	}
	slices.Sort(payoffs[:])
	return payoffs
}

// Simplify returns a game with the equilibria of g that is cheaper to solve, or nil.
// Dense payoffs that are nearly all the same become sparse, and where both players
// mix, linear terms become part of dense ones. exact says that it is the very same game.
func Simplify(g *games.Game) (simpler *games.Game, exact bool) {
	const least, mostShare = 1 << 12, 8 // payoffs; one in so many may differ
	a, stored := g.Payoffs.(games.Matrix)
	m, n := g.Payoffs.Dims()
	if !stored {
		return tabulated(g), false
	} else if a.Stored() < m*n {
		return nil, false
	}
	mix := g.Row.Mixes() && g.Column.Mixes() && !g.HasCosts()
	if m*n >= least {
		s := sample(a)
		usual := s[len(s)/2]
		if first := slices.Index(s[:], usual); first >= 0 && (usual == 0 || mix) && s[min(first+len(s)-len(s)/mostShare, len(s)-1)] == usual && first <= len(s)/mostShare {
			if sparse := without(a, usual, m*n/mostShare); sparse != nil {
				simpler = new(*g)
				simpler.Payoffs = sparse
				return simpler, usual == 0
			}
		}
	}
	if _, isMatrix := g.Matrix(); isMatrix || !mix {
		return nil, false
	}
	sum := make([]float64, m*n)
	for i := range m {
		_, values := a.Row(i)
		row := sum[i*n:][:n]
		if copy(row, values); g.Row.Linear != nil {
			kernel.Affine(row, 1, row, g.Row.Linear[i])
		}
		if g.Column.Linear != nil {
			kernel.Axpby(row, 1, row, 1, g.Column.Linear)
		}
	}
	simpler = games.New(games.NewDense(m, n, sum))
	simpler.Minimize = g.Minimize
	return simpler, false
}

// tabulated stores payoffs that are known only by their products, if the game may need
// the interior-point method and they are not too many. Otherwise it returns nil.
func tabulated(g *games.Game) *games.Game {
	const most = 1 << 27 // payoffs
	m, n := g.Payoffs.Dims()
	_, rowCheap := g.Row.Prox()
	_, columnCheap := g.Column.Prox()
	if _, stored := g.Payoffs.(games.Stored); stored || m > most/n || rowCheap && columnCheap {
		return nil
	}
	entries, unit := make([]float64, m*n), make([]float64, m)
	for i := range m {
		unit[i] = 1
		g.Payoffs.MulVecTrans(entries[i*n:][:n], unit)
		unit[i] = 0
	}
	stored := *g
	stored.Payoffs = games.NewDense(m, n, entries)
	return &stored
}

// without returns a − usual as a sparse matrix, or nil if it has more than about most entries.
func without(a games.Matrix, usual float64, most int) *games.Sparse {
	m, n := a.Dims()
	blocks := min(m, parallel.Blocks(m*n, 4*EntriesWorthACore))
	starts, columns, values := make([]int, m+1), make([][]int32, blocks), make([][]float64, blocks)
	parallel.Run(parallel.Func(func(b int) {
		var places []int32
		var entries []float64
		i, end := parallel.Span(m, blocks, b, 1)
		for ; i < end && len(places) <= most; i++ {
			_, row := a.Row(i)
			before := len(places)
			places = kernel.AppendOthers(places, row, usual)
			for _, j := range places[before:] {
				entries = append(entries, row[j]-usual)
			}
			starts[i+1] = len(places) - before
		}
		columns[b], values[b] = places, entries
	}), blocks)
	for i := range m {
		starts[i+1] += starts[i]
	}
	if starts[m] > most {
		return nil
	}
	sparse, _ := games.NewCSR(n, starts, slices.Concat(columns...), slices.Concat(values...))
	return sparse
}
