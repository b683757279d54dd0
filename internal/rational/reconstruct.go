package rational

import (
	"context"
	"math/big"
)

// reconstruct returns short fractions that equal the residues modulo modulus,
// or nil if it finds none. Once the denominator is known, a residue costs one
// product. Chance seldom yields fractions that short, but the caller must test them.
func reconstruct(ctx context.Context, residues []big.Int, modulus *big.Int) *fractions {
	const margin = 16 // bits
	length := modulus.BitLen()/2 - margin
	f := &fractions{make([]big.Int, len(residues)), big.NewInt(1)}
	var scaled big.Int
	for i := range residues {
		scaled.Mod(scaled.Mul(&residues[i], f.denominator), modulus)
		numerator, extra := shortFraction(ctx, &scaled, modulus, length)
		f.denominator.Mul(f.denominator, extra)
		if ctx.Err() != nil || f.denominator.BitLen() > length {
			return nil
		}
		f.numerators[i].Set(numerator)
		if extra.BitLen() > 1 {
			for k := range i {
				f.numerators[k].Mul(&f.numerators[k], extra)
			}
		}
	}
	return f
}

// shortFraction runs Euclid's algorithm on modulus and residue until the
// remainder has at most length bits. Then numerator ≡ denominator·residue.
func shortFraction(ctx context.Context, residue, modulus *big.Int, length int) (numerator, denominator *big.Int) {
	// Throughout, r[k] ≡ t[k]·residue and r[0] ≥ r[1] ≥ 0.
	r := [2]*big.Int{new(big.Int).Set(modulus), new(big.Int).Set(residue)}
	t := [2]*big.Int{new(big.Int), big.NewInt(1)}
	var quotient, rest, a, b big.Int
	for r[1].BitLen() > length && ctx.Err() == nil {
		// Lehmer's shortcut: many steps on the leading bits, then one on the whole.
		steps, progress := [2][2]int64{}, false
		if shift := r[0].BitLen() - 62; shift > length {
			steps, progress = leadingSteps(a.Rsh(r[0], uint(shift)).Int64(), b.Rsh(r[1], uint(shift)).Int64())
		}
		if progress {
			for _, v := range [...][2]*big.Int{r, t} {
				a.Mul(v[0], quotient.SetInt64(steps[0][0]))
				b.Mul(v[0], quotient.SetInt64(steps[1][0]))
				v[0].Add(&a, rest.Mul(v[1], quotient.SetInt64(steps[0][1])))
				v[1].Add(&b, rest.Mul(v[1], quotient.SetInt64(steps[1][1])))
			}
		} else {
			quotient.QuoRem(r[0], r[1], &rest)
			r[0].Set(&rest)
			t[0].Sub(t[0], a.Mul(&quotient, t[1]))
		}
		if r[0].Cmp(r[1]) < 0 {
			r[0], r[1], t[0], t[1] = r[1], r[0], t[1], t[0]
		}
	}
	if t[1].Sign() < 0 {
		return r[1].Neg(r[1]), t[1].Neg(t[1])
	}
	return r[1], t[1]
}

// leadingSteps returns the matrix of Euclid's steps on a ≥ b, numbers of up to
// 62 bits, for as long as the bits cut off below them cannot turn a remainder negative.
func leadingSteps(a, b int64) (m [2][2]int64, progress bool) {
	m = [2][2]int64{{1, 0}, {0, 1}}
	for b > 0 && a%b >= 1<<32 {
		q := a / b
		a, b, progress = b, a%b, true
		m[0], m[1] = m[1], [2]int64{m[0][0] - q*m[1][0], m[0][1] - q*m[1][1]}
	}
	return m, progress
}
