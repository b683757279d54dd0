package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"unsafe"
)

// The functions here take their length from the first slice, and panic if
// another is shorter. A destination may be one of the sources.

// Dot returns ⟨x, y⟩.
func Dot(x, y []float64) float64 { return dot(x, fit(y, x)) }

// Norm returns the Euclidean norm of x, without overflow or underflow.
func Norm(x []float64) float64 {
	if squares := dot(x, x); squares > 0x1p-900 && squares < 0x1p900 {
		return math.Sqrt(squares)
	}
	least, most := Extremes(x)
	unit := max(-least, most)
	if !(unit > 0) || math.IsInf(unit, 0) {
		return max(unit, 0)
	}
	var squares float64
	for _, v := range x {
		squares += (v / unit) * (v / unit)
	}
	return unit * math.Sqrt(squares)
}

// Sum returns the sum of x.
func Sum(x []float64) float64 { return sum(x) }

// AddSquares adds the square of each entry of x to dst, and returns the sum of those squares.
func AddSquares[T Float](dst, x []T) float64 { return addSquares(dst, fit(x, dst)) }

// Extremes returns the least and the greatest of x. Both are NaN if any of x is.
func Extremes(x []float64) (least, most float64) {
	if len(x) == 0 {
		return math.Inf(1), math.Inf(-1)
	}
	least, most, squares := extremes(x)
	if math.IsNaN(squares) {
		return squares, squares
	}
	return least, most
}

// Survey adds x to totals, and returns its extremes and its sum. If the sum is NaN, so may an entry be. x must not be empty.
func Survey(totals, x []float64) (least, most, sum float64) {
	_ = x[0]
	return survey(fit(totals, x), x)
}

// Add adds x to dst.
func Add[T Float](dst, x []T) { add(dst, fit(x, dst)) }

// Axpby sets dst to a·x + b·y.
func Axpby(dst []float64, a float64, x []float64, b float64, y []float64) {
	mix(dst, a, fit(x, dst), b, fit(y, dst))
}

// Mix3 sets dst to a·x + b·y + c·z.
func Mix3(dst []float64, a float64, x []float64, b float64, y []float64, c float64, z []float64) {
	mix3(dst, a, fit(x, dst), b, fit(y, dst), c, fit(z, dst))
}

// Affine sets dst to a·x + b.
func Affine(dst []float64, a float64, x []float64, b float64) { affine(dst, a, fit(x, dst), b) }

// Multiply sets dst to x·y, entry by entry.
func Multiply(dst, x, y []float64) { multiply(dst, fit(x, dst), fit(y, dst)) }

// Max sets dst to the greater of x and y, entry by entry, and to y where either is NaN.
func Max(dst, x, y []float64) { greater(dst, fit(x, dst), fit(y, dst)) }

// LargestRatio sets dst to (a·x − margin)/y and returns the first place of its
// largest entry, or −1 if none is positive.
func LargestRatio(dst []float64, a float64, x, margin, y []float64) int {
	if most := ratios(dst, a, fit(x, dst), fit(margin, dst), fit(y, dst)); most > 0 {
		return slices.Index(dst, most)
	}
	return -1
}

// AbsDiff sets dst to |x − center|.
func AbsDiff(dst, x []float64, center float64) { distance(dst, fit(x, dst), center) }

// Exp sets dst to exp(x) for x ≤ 0 and returns its sum. Results below exp(−690) are 0.
func Exp(dst, x []float64) float64 { return exp(dst, fit(x, dst)) }

// Clip sets dst to max(0, v − θ·w), and returns ⟨w, dst⟩ and the sum of w² where dst is positive.
func Clip(dst, v, w []float64, theta float64) (mass, slope float64) {
	return clip(dst, fit(v, dst), fit(w, dst), theta)
}

// NarrowStep sets step to to − from, rounded, and moves from there. It returns the step's length.
func NarrowStep(step []float32, from, to []float64) float64 {
	return math.Sqrt(narrowStep(step, fit(from, step), fit(to, step)))
}

// SetHalves sets row i of a to (x − center)·factor·w, rounded, and cut off at the largest Half.
func SetHalves(a Halves, i int, x []float64, center, factor float64, w []float64) {
	row := a.Data[i*a.Stride:][:a.Stride]
	halve(row, fit(x, a.Row(i)), center, factor, fit(w, a.Row(i)))
}

// Nonzeros counts the entries of x that are not 0.
func Nonzeros[T Float](x []T) (count int) {
	for _, v := range x {
		count += isNonzero(v)
	}
	return count
}

// isNonzero is 1 or 0. It does not branch, since in a mixture the next entry is as often a coin toss as not.
func isNonzero[T Float](v T) int { return int(-(math.Float64bits(float64(v)) << 1 >> 1) >> 63) }

// AppendOthers appends the places of the entries of x that are not usual. It is quick where those are few.
func AppendOthers(places []int32, x []float64, usual float64) []int32 {
	bits, all := math.Float64bits(usual), unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(x))), len(x))
	for j := 0; j < len(x); j += 8 {
		if j+8 <= len(x) {
			if v := (*[8]uint64)(all[j:]); (v[0]^bits)|(v[1]^bits)|(v[2]^bits)|(v[3]^bits)|(v[4]^bits)|(v[5]^bits)|(v[6]^bits)|(v[7]^bits) == 0 {
				continue
			}
		}
		for k := j; k < min(j+8, len(x)); k++ {
			if x[k] != usual {
				places = append(places, int32(k))
			}
		}
	}
	return places
}

// Pick sets dst to the entries of x at the given places, which rise, and returns it.
func Pick(dst, x []float64, places []int) []float64 {
	if len(places) == len(x) {
		copy(dst, x)
		return dst
	}
	for k, i := range fit(places, dst) {
		dst[k] = x[i]
	}
	return dst
}

// Narrow sets dst to a·x in its own precision. A float32 is also rounded to a multiple of
// about 2⁻⁶⁰, so that no product of two is subnormal, which some processors are slow at.
func Narrow[T Float](dst []T, a float64, x []float64) {
	if IsSingle[T]() {
		narrow(as[float32](dst), a, fit(x, dst), 0x1p-8)
	} else {
		Affine(as[float64](dst), a, x, 0)
	}
}

// Widen sets dst to x.
func Widen[T Float](dst []float64, x []T) {
	if x = fit(x, dst); IsSingle[T]() {
		widen(dst, as[float32](x))
	} else {
		copy(dst, as[float64](x))
	}
}

// AddWidened adds x to dst.
func AddWidened(dst []float64, x []float32) { addWidened(dst, fit(x, dst)) }

// Noise fills dst with fixed numbers from −1 to 1 that no usual pattern follows, and returns it.
func Noise(dst []float64) []float64 {
	random := rand.NewPCG(1, uint64(len(dst)))
	for i := range dst {
		dst[i] = float64(int64(random.Uint64())) / (1 << 63)
	}
	return dst
}

// Resize returns a slice of length n, in the memory of v if that is large enough.
// The entries are then whatever was there.
func Resize[T any](v []T, n int) []T {
	if cap(v) >= n {
		return v[:n]
	}
	return Make[T](n, max(n, cap(v)+cap(v)/2)) // what grows once will grow again
}

var sharedOnes atomic.Pointer[[]float64]

// Ones returns n ones, which the caller must not change.
func Ones(n int) []float64 {
	if all := sharedOnes.Load(); all != nil && len(*all) >= n {
		return (*all)[:n]
	}
	all := slices.Repeat([]float64{1}, n)
	sharedOnes.Store(&all)
	return all
}

// fit cuts x to the length of like, and panics if x is shorter.
func fit[T, U any](x []T, like []U) []T { return x[:len(x):len(x)][:len(like)] }
