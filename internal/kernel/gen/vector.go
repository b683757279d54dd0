package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// unroll is enough independent sums to hide the latency of an addition.
const unroll = 4

func (u unit) dot() {
	u.begin("dot", "(x, y []float64) float64")
	x, y, sums := base("x"), base("y"), u.zeros(unroll)
	u.sweep(length("x"), unroll, func(p place) { u.fma(sums[p.k], p.load(x), p.load(y)) })
	result(0, u.fold(u.add, sums...))
	end()
}

func (u unit) sum() {
	u.begin("sum", "(x []float64) float64")
	x, sums := base("x"), u.zeros(unroll)
	u.sweep(length("x"), unroll, func(p place) { u.add(p.load(x), sums[p.k], sums[p.k]) })
	result(0, u.fold(u.add, sums...))
	end()
}

func (u unit) extremes() {
	u.begin("extremes", "(x []float64) (least, most, squares float64)")
	u.extremesAnd(func(_ place, squares, v vector) { u.fma(squares, v, v) })
}

func (u unit) survey() {
	u.begin("survey", "(totals, x []float64) (least, most, sum float64)")
	totals := base("totals")
	u.extremesAnd(func(p place, sum, v vector) {
		total := p.load(totals)
		u.add(v, sum, sum)
		u.add(v, total, total)
		p.store(totals, total)
	})
}

// extremesAnd returns the least and the greatest of x, and the sum that take makes.
func (u unit) extremesAnd(take func(p place, sum, v vector)) {
	const unroll = 3 // AVX2 has too few registers for more
	x, sums := base("x"), u.zeros(unroll)
	first := u.broadcast(operand.Mem{Base: x})
	var least, most []vector
	for range unroll {
		least, most = append(least, u.broadcast(operand.Mem{Base: x})), append(most, u.broadcast(operand.Mem{Base: x}))
	}
	u.sweep(length("x"), unroll, func(p place) {
		v := p.load(x)
		take(p, sums[p.k], v)
		v = p.padded(v, first)
		build.VMINPD(v, least[p.k], least[p.k])
		build.VMAXPD(v, most[p.k], most[p.k])
	})
	result(0, u.fold(build.VMINPD, least...))
	result(1, u.fold(build.VMAXPD, most...))
	result(2, u.fold(u.add, sums...))
	end()
}

func (u unit) mix() {
	u.begin("mix", "(dst []float64, a float64, x []float64, b float64, y []float64)")
	u.combination("a", "x", "b", "y")
}

func (u unit) mix3() {
	u.begin("mix3", "(dst []float64, a float64, x []float64, b float64, y []float64, c float64, z []float64)")
	u.combination("a", "x", "b", "y", "c", "z")
}

// combination sets dst to a sum of terms, each named by its factor and its slice.
func (u unit) combination(names ...string) {
	var terms []func(place) (factor, v vector)
	for k := 0; k < len(names); k += 2 {
		factor, slice := u.scalar(names[k]), base(names[k+1])
		terms = append(terms, func(p place) (vector, vector) { return factor, p.load(slice) })
	}
	dst := base("dst")
	u.sweep(length("dst"), 2, func(p place) {
		factor, sum := terms[0](p)
		build.VMULPD(factor, sum, sum)
		for _, term := range terms[1:] {
			factor, v := term(p)
			u.fma(sum, factor, v)
		}
		p.store(dst, sum)
	})
	end()
}

func (u unit) affine() {
	u.begin("affine", "(dst []float64, a float64, x []float64, b float64)")
	dst, x, a, b := base("dst"), base("x"), u.scalar("a"), u.scalar("b")
	u.sweep(length("dst"), 2, func(p place) {
		v := p.load(x)
		build.VFMADD213PD(b, a, v)
		p.store(dst, v)
	})
	end()
}

// pairwise emits dst = op(x, y), entry by entry.
func (u unit) pairwise(name string, op instruction) {
	u.begin(name, "(dst, x, y []float64)")
	dst, x, y := base("dst"), base("x"), base("y")
	u.sweep(length("dst"), 2, func(p place) {
		v := p.load(x)
		op(p.load(y), v, v)
		p.store(dst, v)
	})
	end()
}

func (u unit) ratios() {
	u.begin("ratios", "(dst []float64, a float64, x, margin, y []float64) float64")
	dst, a, x, margin, y, most := base("dst"), u.scalar("a"), base("x"), base("margin"), base("y"), u.zeros(2)
	u.sweep(length("dst"), 2, func(p place) {
		v := p.load(x)
		build.VFMSUB213PD(p.load(margin), a, v)
		build.VDIVPD(p.load(y), v, v)
		p.store(dst, v)
		build.VMAXPD(most[p.k], v, most[p.k]) // passes over a NaN, as in the lanes past the end
	})
	result(0, u.fold(build.VMAXPD, most...))
	end()
}

func (u unit) distance() {
	u.begin("distance", "(dst, x []float64, center float64)")
	dst, x, center, sign := base("dst"), base("x"), u.scalar("center"), u.constant(math.Copysign(0, -1))
	u.sweep(length("dst"), 2, func(p place) {
		v := p.load(x)
		build.VSUBPD(center, v, v)
		build.VANDNPD(v, sign, v)
		p.store(dst, v)
	})
	end()
}

// exp writes x as k·ln 2 + r and multiplies the Taylor series of r by 2^k.
func (u unit) exp() {
	const (
		degree  = 13              // leaves an error of 4e-18 for |r| ≤ ln 2 / 2
		ln2High = 0x1.62e42feep-1 // short enough that k·ln2High is exact
		shifter = 0x1.8p52 + 1023 // adding it leaves k's biased exponent in the low bits
		cutoff  = -690
	)
	u.begin("exp", "(dst, x []float64) float64")
	dst, x, sum, floor := base("dst"), base("x"), u.zero(), u.constant(cutoff)
	u.sweep(length("dst"), 1, func(p place) {
		v, r, k := p.padded(p.load(x), floor), u.vector(), u.vector()
		build.VMAXPD(floor, v, r)
		power := u.constant(shifter)
		u.fma(power, r, u.constant(math.Log2E))
		build.VSUBPD(u.constant(shifter), power, k)
		build.VPSLLQ(operand.U8(52), power, power)
		u.fma(r, k, u.constant(-ln2High))
		u.fma(r, k, u.constant(ln2High-math.Ln2))
		series := u.constant(1 / math.Gamma(degree+1))
		for d := degree - 1; d >= 0; d-- {
			build.VFMADD213PD(u.constant(1/math.Gamma(float64(d+1))), r, series)
		}
		build.VMULPD(power, series, series)
		series = u.where(series, v, floor)
		u.add(series, sum, sum)
		p.store(dst, series)
	})
	result(0, u.fold(u.add, sum))
	end()
}

func (u unit) clip() {
	u.begin("clip", "(dst, v, w []float64, theta float64) (mass, slope float64)")
	dst, v, w, theta := base("dst"), base("v"), base("w"), u.scalar("theta")
	zero, mass, slope := u.zero(), u.zeros(unroll), u.zeros(unroll)
	u.sweep(length("dst"), unroll, func(p place) {
		x, weight := p.load(v), p.load(w)
		build.VFNMADD231PD(theta, weight, x)
		build.VMAXPD(zero, x, x) // NaN gives 0
		p.store(dst, x)
		u.fma(mass[p.k], weight, x)
		u.fma(slope[p.k], weight, u.where(weight, x, zero))
	})
	result(0, u.fold(u.add, mass...))
	result(1, u.fold(u.add, slope...))
	end()
}

func (u unit) accumulateInto() {
	u.begin("add", "(dst, x []T)")
	dst, x := base("dst"), base("x")
	u.sweep(length("dst"), 2, func(p place) {
		v := p.load(x)
		u.add(p.load(dst), v, v)
		p.store(dst, v)
	})
	end()
}

func (u unit) narrowStep() {
	u.begin("narrowStep", "(step []float32, from, to []float64) float64")
	step, from, to, squares := base("step"), base("from"), base("to"), u.zeros(unroll)
	u.sweep(length("step"), unroll, func(p place) {
		v, before := p.load(to), p.load(from)
		p.store(from, v)
		u.sub(before, v, v)
		u.fma(squares[p.k], v, v)
		p.storeSingles(step, v)
	})
	result(0, u.fold(u.add, squares...))
	end()
}

func (u unit) narrow() {
	u.begin("narrow", "(dst []float32, a float64, x []float64, blur float64)")
	dst, a, x, blur := base("dst"), u.scalar("a"), base("x"), u.scalar("blur")
	u.sweep(length("dst"), 2, func(p place) {
		v := p.load(x)
		build.VFMADD213PD(blur, a, v)
		u.sub(blur, v, v)
		p.storeSingles(dst, v)
	})
	end()
}

func (u unit) widen() {
	u.begin("widen", "(dst []float64, x []float32)")
	dst, x := base("dst"), base("x")
	u.sweep(length("dst"), 2, func(p place) { p.store(dst, p.loadSingles(x)) })
	end()
}

func (u unit) addWidened() {
	u.begin("addWidened", "(dst []float64, x []float32)")
	dst, x := base("dst"), base("x")
	u.sweep(length("dst"), 2, func(p place) {
		v := p.loadSingles(x)
		u.add(p.load(dst), v, v)
		p.store(dst, v)
	})
	end()
}

func (u unit) halve() {
	u.begin("halve", "(dst []uint16, x []float64, center, factor float64, w []float64)")
	dst, x, center, factor, w := base("dst"), base("x"), u.scalar("center"), u.scalar("factor"), base("w")
	most, least := u.constant(65504), u.constant(-65504)
	u.sweepMasked(length("x"), 2, func(p place) {
		v := p.load(x)
		build.VSUBPD(center, v, v)
		build.VMULPD(factor, v, v)
		build.VMULPD(p.load(w), v, v)
		build.VMINPD(most, v, v)
		build.VMAXPD(least, v, v)
		build.VCVTPS2PH(operand.U8(0), u.toSingles(v), p.address(dst, 2))
	})
	end()
}

func (u unit) addSquares() {
	u.begin("addSquares", "(dst, x []T) float64")
	dst, x, sums := base("dst"), base("x"), u.zeros(unroll)
	u.sweep(length("dst"), unroll, func(p place) {
		v, total := p.load(x), p.load(dst)
		u.fma(sums[p.k], v, v)
		u.fma(total, v, v)
		p.store(dst, total)
	})
	u.wideResult(0, u.fold(u.add, sums...))
	end()
}
