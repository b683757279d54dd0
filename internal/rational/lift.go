package rational

import (
	"context"
	"math/big"
	"math/bits"
)

// A system is an invertible square matrix of integers, ready for Dixon's
// p-adic lifting: each solve modulo p yields one more digit, in base p, of the
// exact solution.
type system struct {
	factors *factors
	rows    []equation
	length  int // in bits, of the largest entry
}

// An equation is a row of the matrix, cut into words. Floats of very different sizes make long entries, most of whose words are 0.
type equation struct {
	planes   []plane // from the lowest word up
	negative big.Int // the sum of the entries below 0
}

// A plane is one word of each entry's absolute value, where that is not 0. The column of an entry below 0 is counted on from n.
type plane struct {
	words   []uint
	columns []uint32
}

func newSystem(at func(i, j int) *big.Int, f *factors) *system {
	n := len(f.inverses)
	s := &system{factors: f, rows: make([]equation, n)}
	for i := range n {
		e := &s.rows[i]
		e.planes = []plane{{make([]uint, 0, n), make([]uint32, 0, n)}}
		for j := range n {
			entry := at(i, j)
			s.length = max(s.length, entry.BitLen())
			if entry.Sign() < 0 {
				e.negative.Add(&e.negative, entry)
				j += n
			}
			for w, word := range entry.Bits() {
				if w == len(e.planes) {
					e.planes = append(e.planes, plane{})
				}
				if p := &e.planes[w]; word != 0 {
					p.words, p.columns = append(p.words, uint(word)), append(p.columns, uint32(j))
				}
			}
		}
	}
	return s
}

// solve returns the z for which the matrix times z is b. It lifts until the
// digits so far spell short enough fractions, so a short answer comes early.
func (s *system) solve(ctx context.Context, b []big.Int) (*fractions, error) {
	n, p := len(b), s.factors.p
	residual := make([]big.Int, n)
	for i := range b {
		residual[i].Set(&b[i])
	}
	lifted, modulus := make([]big.Int, n), big.NewInt(1) // the solution so far, and the power of p that it holds for
	var word, term big.Int
	digits := make([]uint, 2*n) // and then what they lack of p
	for step, attempt := 1, 2; ; step++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for i := range n {
			digits[i] = p.reduce(&residual[i])
		}
		s.factors.solve(digits[:n])
		for i, digit := range digits[:n] {
			digits[n+i] = uint(p) - digit
			lifted[i].Add(&lifted[i], term.Mul(modulus, word.SetUint64(uint64(digit))))
		}
		modulus.Mul(modulus, p.big())
		s.carry(residual, digits)
		if step == attempt {
			// The equations hold modulo that power, so they hold exactly if their two sides are too short to differ by it.
			if z := reconstruct(ctx, lifted, modulus); z != nil {
				left, right := s.length+longest(z.numerators)+bits.Len(uint(n)), longest(b)+z.denominator.BitLen()
				if max(left, right)+2 < modulus.BitLen() {
					return z, nil
				}
			}
			attempt += attempt/4 + 1
		}
	}
}

// carry takes the matrix times the digits from residual, and divides that by p.
func (s *system) carry(residual []big.Int, digits []uint) {
	base := s.factors.p.big()
	var product, rest big.Int
	var words []big.Word
	for i := range s.rows {
		e, r := &s.rows[i], &residual[i]
		words = words[:0]
		var word, low, high uint
		for _, p := range e.planes {
			word, low, high = p.dot(low, high, digits)
			words = append(words, big.Word(word))
		}
		words = append(words, big.Word(low), big.Word(high))
		r.QuoRem(r.Sub(r, product.SetBits(words)), base, &rest)
		r.Sub(r, &e.negative) // for an entry a below 0, a·digit is |a|·(p − digit) + a·p
	}
}

// dot adds each word times its column's digit to a number of two words, and returns the three words of the sum.
func (p plane) dot(low, middle uint, digits []uint) (_, _, high uint) {
	for k, j := range p.columns[:len(p.words)] {
		low, middle, high = addProduct(low, middle, high, p.words[k], digits[j])
	}
	return low, middle, high
}

// longest returns the most bits that any of the numbers has.
func longest(numbers []big.Int) (length int) {
	for k := range numbers {
		length = max(length, numbers[k].BitLen())
	}
	return length
}
