package kernel

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestDoubleDoublesHoldThirtyDigits(t *testing.T) {
	exact := func(a DoubleDouble) *big.Rat {
		high := new(big.Rat).SetFloat64(a.High)
		return high.Add(high, new(big.Rat).SetFloat64(a.Low))
	}
	over := func(a, b int) DoubleDouble {
		return DoubleDouble{High: float64(a)}.Over(DoubleDouble{High: float64(b)})
	}
	onEachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(3, 3))
		for n := range 20 {
			v, x := DoubleDoubles{guarded[float64](rng, n), guarded[float64](rng, n)}, NewDoubleDoubles(n)
			for k := range n {
				v.Set(k, over(k, 21))
				x.Set(k, over(k-9, 11))
			}
			v.AddScaled(over(1, 3), x)
			for k := range n {
				want := new(big.Rat).Add(big.NewRat(int64(k), 21), big.NewRat(int64(k-9), 33))
				if off, _ := want.Sub(want, exact(v.At(k))).Abs(want).Float64(); off > 1e-31 {
					t.Errorf("length %d: entry %d is off by %v", n, k, off)
				}
			}
			if v.Highs[:n+1][n] != fence || v.Lows[:n+1][n] != fence {
				t.Errorf("length %d: wrote past the end", n)
			}
		}
	})
}
