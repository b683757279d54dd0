package explain

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/rational"
	"github.com/saddle/saddle/solve"
)

// margins is the game of what the others gain over strategy i, whose value is the best margin of any mixture.
// Its payoffs are halved, so that none overflows.
type margins struct {
	*player
	i              int
	others, rivals []int
}

func (g margins) Dims() (rows, columns int) { return len(g.others), len(g.rivals) }
func (g margins) HasExact() bool            { return true }

func (g margins) Exact(k, l int) *big.Rat {
	margin := g.gain(g.others[k], g.rivals[l])
	return margin.Sub(margin, g.gain(g.i, g.rivals[l])).Mul(margin, big.NewRat(1, 2))
}

func (g margins) At(k, l int) float64 {
	other, own := g.rounded.Row(g.others[k])[g.rivals[l]], g.rounded.Row(g.i)[g.rivals[l]]
	if margin := other/2 - own/2; math.Abs(margin) > 1e-4*math.Abs(own) || other == own && g.faithful {
		return margin
	}
	margin, _ := g.Exact(k, l).Float64() // the difference has lost too many digits
	return margin
}

// solveExactly returns a mixture that dominates, or else an alibi.
func (g margins) solveExactly(ctx context.Context, guess games.Profile, weak bool) (by []Part, proof alibi, err error) {
	e, err := rational.Solve(ctx, rational.Problem{A: g, Sign: 1}, guess)
	if err != nil {
		return nil, proof, err
	}
	if sign := e.Value.Sign(); sign < 0 || sign == 0 && !weak {
		for l, weight := range e.Column {
			if weight.Sign() > 0 {
				proof.rivals = append(proof.rivals, g.rivals[l])
				proof.tied = sign == 0
			}
		}
		return nil, proof, nil
	}
	for k, weight := range e.Row {
		if weight.Sign() > 0 {
			by = append(by, Part{g.others[k], weight})
		}
	}
	return by, proof, nil
}

// solveRoughly is the double oracle method, which solves a subgame that grows by each side's best replies.
// It returns the sign of the value, or 0 if that is unclear. Once the columns' mixture proves it negative, it stops.
func (g margins) solveRoughly(ctx context.Context) (p games.Profile, sign int, err error) {
	m, n := g.Dims()
	p = games.Profile{Row: slices.Repeat([]float64{1 / float64(m)}, m), Column: make([]float64, n)}
	gains, losses := make([]float64, m), make([]float64, n) // of the rows and of the columns
	var rows, columns []int
	for {
		g.againstRows(losses, p.Row)
		if rows == nil { // where i does better than most is often alibi enough
			kernel.Max(p.Column, p.Column, losses)
		}
		if g.againstColumns(gains, p.Column) {
			return p, -1, nil
		}
		before := len(rows) + len(columns)
		rows, columns = addBest(rows, gains), addBest(columns, losses)
		if len(rows)+len(columns) == before {
			return p, sign, nil
		}
		r, err := solve.Game(ctx, games.New(games.NewDense(len(rows), len(columns), indices.Cells(rows, columns, g.At))), solve.Options{})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return p, 0, err
		}
		p = games.Profile{Row: indices.Spread(m, r.Row, rows), Column: indices.Spread(n, r.Column, columns)}
		sign = 0
		if r.Lower > 0 {
			sign = 1
		}
	}
}

// againstRows sets what i gains over a mixture of the others, in each column.
func (g margins) againstRows(losses, x []float64) {
	weights, all := indices.Spread(g.rounded.Rows, x, g.others), make([]float64, g.rounded.Cols)
	weights[g.i] = -1
	g.rounded.Products(nil, all, weights, nil)
	kernel.Affine(losses, -1, kernel.Pick(losses, all, g.rivals), 0)
}

// againstColumns sets what each of the others gains over i against y, which need
// not add up to 1. It reports whether they all lose by more than rounding explains.
func (g margins) againstColumns(gains, y []float64) (allLose bool) {
	weights, all := indices.Spread(g.rounded.Cols, y, g.rivals), make([]float64, g.rounded.Rows)
	_, heaviest := kernel.Extremes(y)
	kernel.Affine(weights, 1/max(heaviest*float64(len(y)), 0x1p-1000), weights, 0)
	g.rounded.Products(all, nil, nil, weights)
	kernel.Affine(gains, 1, kernel.Pick(gains, all, g.others), -all[g.i])
	if _, best := kernel.Extremes(gains); best >= 0 {
		return false
	}
	g.sizes.Products(all, nil, nil, weights)
	for k, other := range g.others {
		if gains[k] >= -1e-12*(all[other]+all[g.i])-0x1p-1000 {
			return false
		}
	}
	return true
}

// addBest adds to members the few with the highest scores, if one of the others is higher than any member's.
func addBest(members []int, scores []float64) []int {
	bar := math.Inf(-1)
	for _, k := range members {
		bar = max(bar, scores[k])
	}
	better := indices.Where(len(scores), func(k int) bool { return scores[k] > bar })
	slices.SortFunc(better, func(k, l int) int { return cmp.Or(cmp.Compare(scores[l], scores[k]), k-l) })
	return append(members, better[:min(len(better), 4+len(members)/2)]...)
}
