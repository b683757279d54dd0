package rational

import (
	"math/big"
	"math/bits"
	"sync"
)

// A prime is the modulus of word-sized arithmetic.
type prime uint

// firstPrime is the modulus to try first. It lies far from any round number,
// since those are what people write in their games.
var firstPrime = sync.OnceValue(func() prime { return prime(^uint(0) / 1000 * 237).next() })

// next returns the greatest prime below p.
func (p prime) next() prime {
	for p--; !p.big().ProbablyPrime(0); p-- { // never wrong below 2⁶⁴
	}
	return p
}

func (p prime) big() *big.Int { return new(big.Int).SetUint64(uint64(p)) }

// reduce returns v modulo p.
func (p prime) reduce(v *big.Int) (r uint) {
	words := v.Bits()
	for k := len(words) - 1; k >= 0; k-- {
		_, r = bits.Div(r, uint(words[k]), uint(p))
	}
	if v.Sign() < 0 {
		return p.sub(0, r)
	}
	return r
}

func (p prime) sub(a, b uint) uint {
	if a < b {
		a += uint(p)
	}
	return a - b
}

func (p prime) mul(a, b uint) uint {
	high, low := bits.Mul(a, b)
	_, r := bits.Div(high, low, uint(p))
	return r
}

// inverse returns 1/a, which is a to the power p−2.
func (p prime) inverse(a uint) uint {
	power := uint(1)
	for e := p - 2; e > 0; e >>= 1 {
		if e&1 == 1 {
			power = p.mul(power, a)
		}
		a = p.mul(a, a)
	}
	return power
}

// dot returns ⟨a, b⟩ modulo p, over the length of a.
func (p prime) dot(a, b []uint) uint {
	var low, middle, high uint
	for k, v := range b[:len(a)] {
		low, middle, high = addProduct(low, middle, high, a[k], v)
	}
	_, r := bits.Div(high, middle, uint(p))
	_, r = bits.Div(r, low, uint(p))
	return r
}

// addProduct adds a·b to a number of three words.
func addProduct(low, middle, high, a, b uint) (_, _, _ uint) {
	h, l := bits.Mul(a, b)
	low, carry := bits.Add(low, l, 0)
	middle, carry = bits.Add(middle, h, carry)
	high, _ = bits.Add(high, 0, carry)
	return low, middle, high
}
