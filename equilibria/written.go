package equilibria

import (
	"context"
	"math"
	"math/big"
	"strconv"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/decimal"
)

// asWritten returns a with its payoffs as a person would have written them. It is
// nil unless that goes for all, with no more kinds of fraction than a person would use.
func asWritten(ctx context.Context, a games.Matrix) games.Matrix {
	const mostBits = 40
	m, n := a.Dims()
	common, known := big.NewInt(1), map[float64]*big.Rat{}
	for i := 0; i < m && ctx.Err() == nil; i++ {
		for j := range n {
			v := a.At(i, j)
			if known[v] != nil {
				continue
			}
			known[v] = shortDecimal(v)
			// The matrix may know that the decimal was meant.
			if r := fraction(v); r != nil && (known[v] == nil || !a.HasExact() || a.Exact(i, j).Cmp(known[v]) != 0) {
				known[v] = r
				common.Mul(common, new(big.Rat).Mul(r, new(big.Rat).SetInt(common)).Denom())
			}
			if known[v] == nil || common.BitLen() > mostBits {
				return nil
			}
		}
	}
	return a.WithExact(func(i, j int) *big.Rat { return known[a.At(i, j)] })
}

// shortDecimal returns the whole number or the decimal of up to 14 digits that v stands for, or nil.
func shortDecimal(v float64) *big.Rat {
	if v == math.Trunc(v) && math.Abs(v) <= 1<<53 {
		return new(big.Rat).SetInt64(int64(v))
	}
	if decimal.Round(v, 14) != v {
		return nil
	}
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(v, 'g', -1, 64))
	return r
}

// fraction returns the simple fraction that v is but for some rounding, or nil. A decimal of up to 10 digits is meant as one.
func fraction(v float64) *big.Rat {
	const mostParts, largestFraction = 1e5, 1e3
	if decimal.Round(v, 10) == v || math.Abs(v) >= largestFraction {
		return nil
	}
	// The convergents p/q of v's continued fraction are its best approximations.
	p, q, lastP, lastQ := 1.0, 0.0, 0.0, 1.0
	for rest := v; ; {
		whole := math.Floor(rest)
		p, lastP = whole*p+lastP, p
		q, lastQ = whole*q+lastQ, q
		if !(q <= mostParts) {
			return nil
		}
		if p != 0 && math.Abs(v-p/q) <= 1e-14*max(math.Abs(v), 1) {
			return big.NewRat(int64(p), int64(q))
		}
		rest = 1 / (rest - whole)
	}
}
