package rational

import (
	"context"
	"math/big"
)

// fractions is a vector over one positive denominator.
type fractions struct {
	numerators  []big.Int
	denominator *big.Int
}

// overOne returns the numbers over their least common denominator.
func overOne(ctx context.Context, count int, number func(k int) *big.Rat) (*fractions, error) {
	f := &fractions{make([]big.Int, count), big.NewInt(1)}
	denominators := make([]*big.Int, count) // nil for 1
	var quotient, rest big.Int
	for k := range count {
		if k%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		r := number(k)
		f.numerators[k].Set(r.Num())
		if r.IsInt() {
			continue
		}
		denominators[k] = r.Denom()
		quotient.QuoRem(f.denominator, r.Denom(), &rest)
		if rest.Sign() != 0 {
			f.denominator.Mul(f.denominator, quotient.Quo(r.Denom(), rest.GCD(nil, nil, &rest, r.Denom())))
		}
	}
	for k, d := range denominators {
		if k%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		multiple := f.denominator
		if d != nil {
			multiple = &quotient
			quotient.QuoRem(f.denominator, d, &rest)
		}
		f.numerators[k].Mul(&f.numerators[k], multiple)
	}
	return f, nil
}

// dot returns ⟨a, b⟩ over the length of a.
func dot(a, b []big.Int) *big.Int {
	var total, term big.Int
	for k := range a {
		if a[k].Sign() != 0 && b[k].Sign() != 0 {
			total.Add(&total, term.Mul(&a[k], &b[k]))
		}
	}
	return &total
}

// quotient returns the float64 nearest to a/b.
func quotient(a, b *big.Int) float64 {
	q, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(a), new(big.Float).SetInt(b)).Float64()
	return q
}
