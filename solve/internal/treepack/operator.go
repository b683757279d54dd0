package treepack

import (
	"math"
	"math/rand/v2"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/treelayout"
)

// NewOperator packs a game that IsSequenceForm.
func NewOperator(g *games.Game) *Game[float64] {
	packed := newGame[float64](payoffs{Unit: 1})
	ungrouped := func(*games.Infoset) int32 { return 0 }
	packed.Row.Layout = treelayout.Arrange(g.Row.Set.(*games.Treeplex), ungrouped, treelayout.JoinForced)
	packed.Column.Layout = treelayout.Arrange(g.Column.Set.(*games.Treeplex), ungrouped, treelayout.JoinForced)
	row := newProducts(packed.Row, g.RowLoss, g.Payoffs.MulVec)
	column := newProducts(packed.Column, g.ColumnLoss, g.Payoffs.MulVecTrans)
	if a, ok := g.Payoffs.(games.AbsOperator); ok {
		row.abs, column.abs = a.MulVecAbs, a.MulVecTransAbs
	}
	packed.Row.losses, packed.Column.losses = row, column
	packed.both(func(s *Side[float64]) {
		s.allocate()
		s.measureSizes()
	})
	return packed
}

// products are one player's losses, by way of the caller's operator.
type products struct {
	side               *Side[float64]
	loss, payoffs, abs func(dst, x []float64) // abs is probe unless the caller has one
	in, out, sum       []float64              // by sequence
	random             *rand.PCG
}

func newProducts(s *Side[float64], loss, payoffs func(dst, x []float64)) *products {
	n := len(s.Slots)
	p := &products{side: s, loss: loss, payoffs: payoffs, random: rand.NewPCG(1, 1)}
	p.in, p.out, p.sum = make([]float64, len(s.rival.Slots)), make([]float64, n), make([]float64, n)
	p.abs = p.probe
	return p
}

func (p *products) MulVec(dst, x []float64)    { p.through(p.loss, dst, x) }
func (p *products) MulVecAbs(dst, x []float64) { p.through(p.abs, dst, x) }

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
