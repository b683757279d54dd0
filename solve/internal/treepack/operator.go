package treepack

import (
	"math"
	"math/rand/v2"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/treelayout"
)

// NewOperator packs a game on two treeplexes whose payoffs are known only by their products.
func NewOperator(g *games.Game, row, column *games.Treeplex) *Game[float64] {
	packed := newGame[float64](payoffs{Unit: 1})
	ungrouped := func(*games.Infoset) int32 { return 0 }
	packed.Row.Layout = treelayout.Arrange(row, ungrouped, treelayout.JoinForced)
	packed.Column.Layout = treelayout.Arrange(column, ungrouped, treelayout.JoinForced)
	packed.Row.losses = newProducts(packed.Row, g.RowLoss, g.Payoffs.MulVec)
	packed.Column.losses = newProducts(packed.Column, g.ColumnLoss, g.Payoffs.MulVecTrans)
	if a, ok := g.Payoffs.(games.AbsOperator); ok {
		packed.Row.losses.(*products).abs, packed.Column.losses.(*products).abs = a.MulVecAbs, a.MulVecTransAbs
	}
	packed.Both(func(s *Side[float64]) {
		s.allocate()
		s.measureSizes()
	})
	return packed
}

// products are one player's losses, by way of the caller's operator.
type products struct {
	side               *Side[float64]
	loss, payoffs, abs func(dst, x []float64) // abs may be nil
	in, out, sum       []float64              // by sequence
	random             *rand.PCG
}

func newProducts(s *Side[float64], loss, payoffs func(dst, x []float64)) *products {
	n := len(s.Slots)
	return &products{side: s, loss: loss, payoffs: payoffs, in: make([]float64, len(s.rival.Slots)), out: make([]float64, n), sum: make([]float64, n), random: rand.NewPCG(1, 1)}
}

func (p *products) MulVec(dst, x []float64) { p.through(p.loss, dst, x) }

func (p *products) MulVecAbs(dst, x []float64) {
	if p.abs != nil {
		p.through(p.abs, dst, x)
	} else {
		p.through(p.probe, dst, x)
	}
}

func (p *products) through(multiply func(dst, x []float64), dst, x []float64) {
	kernel.Gather(p.in, x, p.side.rival.Slots)
	multiply(p.out, p.in)
	clear(dst[:p.side.Size])
	for k, slot := range p.side.Slots {
		dst[slot] += p.out[k]
	}
}

// probe guesses |A|x from the product itself, which is right where the terms share a sign,
// and from products with random signs, in which they seldom cancel. It overwrites x.
func (p *products) probe(dst, x []float64) {
	const probes = 2
	clear(p.sum)
	for round := 0; round <= probes; round++ {
		p.payoffs(dst, x)
		for k, v := range dst {
			p.sum[k] += v * v
		}
		for k, bits := 0, uint64(0); k < len(x) && round < probes; k, bits = k+1, bits<<1 {
			if k%64 == 0 {
				bits = p.random.Uint64()
			}
			x[k] = math.Float64frombits(math.Float64bits(x[k]) ^ bits&(1<<63))
		}
	}
	for k, sum := range p.sum {
		dst[k] = math.Sqrt(sum)
	}
}
