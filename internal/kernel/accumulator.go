package kernel

import "math"

// Epsilon is the spacing of float64 numbers at 1: twice the relative error of one rounding.
const Epsilon = 0x1p-52

// An Accumulator adds up products in twice the precision of float64, and
// knows how far it can be off (Dot2 of Ogita, Rump and Oishi). Where every
// operation is exact, so are its bounds. The zero value is the empty sum.
type Accumulator struct {
	high, low float64
	doubt     float64 // the sum of the numbers that were rounded on their way into low
	size      float64 // the sum of the products' absolute values
}

// A product below underflowing may have an error too small for float64, which underflowDoubt covers.
const underflowing, underflowDoubt = 0x1p-960, 0x1p-1020

// Add adds a·b.
func (s *Accumulator) Add(a, b float64) {
	product := float64(a * b) // the conversion forbids fusing it into the sum
	s.add(product, math.FMA(a, b, -product))
	s.size += math.Abs(product)
	if math.Abs(product) < underflowing && a != 0 && b != 0 {
		s.doubt += underflowDoubt
	}
}

func (s *Accumulator) add(high, low float64) {
	sum, lost := twoSum(s.high, high)
	lost += low
	s.high, s.low = sum, s.low+lost
	s.doubt += math.Abs(s.low) + math.Abs(lost)
}

// Value returns the sum, rounded to float64.
func (s Accumulator) Value() float64 { return s.high + s.low }

// Size returns the sum of the products' absolute values.
func (s Accumulator) Size() float64 { return s.size }

// Bounds returns numbers at or below and at or above the exact sum.
func (s Accumulator) Bounds() (lower, upper float64) { return s.Lower(1), 0 - s.Lower(-1) }

// Lower returns a number at or below the exact sum times sign, which is 1 or −1.
func (s Accumulator) Lower(sign float64) float64 {
	slack := s.doubt * Epsilon
	if s.doubt > 0 {
		slack += math.SmallestNonzeroFloat64
	}
	return AddDown(sign*s.high, AddDown(sign*s.low, -slack))
}

// AccurateDot returns ⟨x, y⟩ as an Accumulator.
func AccurateDot(x, y []float64) (sum Accumulator) {
	var lanes [fields * dotLanes]float64
	accurateDot(&lanes, x, fit(y, x))
	for k := range min(dotLanes, len(x)) {
		if high, low, doubt, size := lanes[k], lanes[dotLanes+k], lanes[2*dotLanes+k], lanes[3*dotLanes+k]; k == 0 {
			sum = Accumulator{high, low, doubt, size}
		} else if size != 0 || doubt != 0 {
			sum.add(high, low)
			sum.doubt, sum.size = sum.doubt+doubt, sum.size+size
		}
	}
	return sum
}

// AccurateSum returns the sum of x as an Accumulator.
func AccurateSum(x []float64) (sum Accumulator) {
	const worthLanes = 24 // for fewer, joining the lanes costs more than the sum
	if len(x) >= worthLanes {
		return AccurateDot(x, Ones(len(x)))
	}
	for _, v := range x {
		sum.add(v, 0)
		sum.size += math.Abs(v)
	}
	return sum
}

// Accumulators are a vector of sums: all the highs, then the lows, the doubts and the sizes.
type Accumulators []float64

const fields, dotLanes = 4, 8

// Reset returns n empty sums, in the memory of s if that is large enough.
func (s Accumulators) Reset(n int) Accumulators {
	s = Resize(s, fields*n)
	clear(s)
	return s
}

// At returns sum i.
func (s Accumulators) At(i int) Accumulator {
	n := len(s) / fields
	return Accumulator{s[i], s[n+i], s[2*n+i], s[3*n+i]}
}

func (s Accumulators) set(i int, sum Accumulator) {
	n := len(s) / fields
	s[i], s[n+i], s[2*n+i], s[3*n+i] = sum.high, sum.low, sum.doubt, sum.size
}

// AddScaled adds a·x[i] to each sum i.
func (s Accumulators) AddScaled(a float64, x []float64) {
	accurateAdd(s, a, fit(x, s[:len(s)/fields]))
}

// AddUp returns a + b rounded toward +∞.
func AddUp(a, b float64) float64 {
	sum, lost := twoSum(a, b)
	// A sum that was rounded is finite and not 0, so the next number up is one away in its bits.
	// That takes no branch, which would be a coin toss.
	bits := int64(math.Float64bits(sum))
	if next := bits + (bits>>63 | 1); lost > 0 {
		bits = next
	}
	return math.Float64frombits(uint64(bits))
}

// AddDown returns a + b rounded toward −∞.
func AddDown(a, b float64) float64 { return 0 - AddUp(-a, -b) }

// twoSum returns a + b rounded, and what the rounding lost.
func twoSum(a, b float64) (sum, lost float64) {
	sum = a + b
	part := sum - a
	return sum, (a - (sum - part)) + (b - part)
}
