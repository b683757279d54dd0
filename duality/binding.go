package duality

import (
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// A Binding is a constraint that a strategy meets with nothing to spare.
type Binding struct {
	*games.Constraint
	Level float64 // of its sum
	Price float64 // how fast the value rises with its bound
}

// Bindings returns the constraints of p that bind at x, given their Prices, and the most by which x misses any.
// An answer with that local gap may stop gap/price short of a bound, so one that is near and has a clear price binds too.
func Bindings(p *games.Player, x, prices []float64, gap float64) (binding []Binding, violation float64) {
	const tight, near = 1e-7, 1e-3 // of the terms
	constraints := p.Constraints()
	for k, price := range prices {
		c := &constraints[k]
		level, off, size := c.At(x)
		violation = max(violation, off)
		size = max(size, 1e-3*kernel.Norm(c.Factors)*kernel.Norm(x))
		if spare := min(level-c.Lower, c.Upper-level); spare <= tight*size || spare <= near*size && math.Abs(price)*size > 10*gap {
			binding = append(binding, Binding{c, level, price + 0})
		}
	}
	return binding, violation
}
