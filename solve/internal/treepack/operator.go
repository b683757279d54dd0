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
	packed := newGame[float64](payoffs{Unit: unitOf(g)})
	ungrouped := func(*games.Infoset) int32 { return 0 }
	packed.Row.Layout = treelayout.Arrange(g.Row.Set.(*games.Treeplex), ungrouped, treelayout.JoinForced)
	packed.Column.Layout = treelayout.Arrange(g.Column.Set.(*games.Treeplex), ungrouped, treelayout.JoinForced)
	inUnits := func(multiply product) product {
		return func(dst, x []float64) {
			multiply(dst, x)
			kernel.Affine(dst, 1/packed.Unit, dst, 0)
		}
	}
	row := newProducts(packed.Row, inUnits(g.RowLoss), inUnits(g.Payoffs.MulVec))
	column := newProducts(packed.Column, inUnits(g.ColumnLoss), inUnits(g.Payoffs.MulVecTrans))
	if a, ok := g.Payoffs.(games.AbsOperator); ok {
		row.abs, column.abs = inUnits(a.MulVecAbs), inUnits(a.MulVecTransAbs)
	}
	packed.Row.losses, packed.Column.losses = row, column
	packed.both(func(s *Side[float64]) {
		s.allocate()
		s.measureSizes()
	})
	return packed
}

// unitOf returns about the largest loss against noise, in which the terms seldom cancel.
func unitOf(g *games.Game) float64 {
	noise, loss := g.Center(), g.Center()
	kernel.Noise(noise.Row)
	kernel.Noise(noise.Column)
	g.Losses(loss, noise)
	return unitAbove(games.Range{}.With(loss.Row...).With(loss.Column...).Magnitude())
}

// A product sets dst to a matrix times x.
type product = func(dst, x []float64)

// products are one player's losses, by way of the caller's operator.
type products struct {
	side               *Side[float64]
	loss, payoffs, abs product   // abs is probe unless the caller has one
	in, out, sum       []float64 // by sequence
	random             *rand.PCG
}

func newProducts(s *Side[float64], loss, payoffs product) *products {
	n := len(s.Slots)
	p := &products{side: s, loss: loss, payoffs: payoffs, random: rand.NewPCG(1, 1)}
	p.in, p.out, p.sum = make([]float64, len(s.rival.Slots)), make([]float64, n), make([]float64, n)
	p.abs = p.probe
	return p
}

func (p *products) MulVec(dst, x []float64)    { p.through(p.loss, dst, x) }
func (p *products) MulVecAbs(dst, x []float64) { p.through(p.abs, dst, x) }

func (p *products) through(multiply product, dst, x []float64) {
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
