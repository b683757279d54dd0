package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// apply returns x op y.
func (u unit) apply(op instruction, x, y vector) vector {
	v := u.vector()
	op(y, x, v)
	return v
}

// twoSum is the kernel's, in every lane.
func (u unit) twoSum(a, b vector) (sum, lost vector) {
	sum = u.apply(u.add, a, b)
	part := u.apply(u.sub, sum, a)
	lost = u.apply(u.sub, a, u.apply(u.sub, sum, part))
	u.add(u.apply(u.sub, b, part), lost, lost)
	return sum, lost
}

func (u unit) addDoubleDoubles() {
	u.begin("addDoubleDoubles", "(highs, lows []float64, aHigh, aLow float64, xHighs, xLows []float64)")
	highs, lows, xHighs, xLows := base("highs"), base("lows"), base("xHighs"), base("xLows")
	aHigh, aLow := u.scalar("aHigh"), u.scalar("aLow")
	u.sweep(length("highs"), 2, func(p place) {
		x := p.load(xHighs)
		product := u.apply(u.mul, aHigh, x)
		sum, low := u.twoSum(p.load(highs), product)
		build.VFMSUB231PD(aHigh, x, product) // now what its rounding lost
		u.fma(product, p.load(xLows), aHigh)
		u.fma(product, x, aLow)
		u.add(p.load(lows), low, low)
		u.add(product, low, low)
		high := u.apply(u.add, sum, low)
		p.store(highs, high)
		p.store(lows, u.apply(u.sub, low, u.apply(u.sub, high, sum)))
	})
	end()
}

// accumulate is kernel.Accumulator.Add in every lane. sum is high, low, doubt and size.
func (u unit) accumulate(sum []vector, a, b vector) {
	high, low, doubt, size := sum[0], sum[1], sum[2], sum[3]
	sign := u.constant(math.Copysign(0, -1))
	apply := u.apply
	abs := func(v vector) vector { return apply(build.VANDNPD, sign, v) }

	product := apply(build.VMULPD, a, b)
	u.add(abs(product), size, size)
	// A product of 0 is exact, and so gets no doubt, only if a factor is 0.
	factors := apply(build.VMINPD, abs(a), abs(b))
	tiny := u.where(u.constant(0x1p-1020), u.constant(0x1p-960), abs(product))
	u.add(u.where(tiny, factors, u.zero()), doubt, doubt)

	total, lost := u.twoSum(high, product)
	build.VFMSUB231PD(a, b, product)
	u.add(product, lost, lost)
	build.VMOVAPD(total, high)
	u.add(lost, low, low)
	u.add(apply(u.add, abs(low), abs(lost)), doubt, doubt)
}

func (u unit) accurateDot() {
	u.begin("accurateDot", "(sums *[32]float64, x, y []float64)")
	sums, x, y, sum := word("sums"), base("x"), base("y"), u.zeros(4)
	u.sweep(length("x"), 1, func(p place) { u.accumulate(sum, p.load(x), p.load(y)) })
	for field, v := range sum {
		build.VMOVUPD(v, operand.Mem{Base: sums, Disp: 64 * field})
	}
	end()
}

func (u unit) accurateAdd() {
	u.begin("accurateAdd", "(sums []float64, a float64, x []float64)")
	a, x, n := u.scalar("a"), base("x"), length("x")
	fields := []reg.Register{base("sums")}
	for k := range 3 {
		fields = append(fields, build.GP64())
		build.LEAQ(operand.Mem{Base: fields[k], Index: n, Scale: 8}, fields[k+1])
	}
	u.sweep(n, 1, func(p place) {
		var sum []vector
		for _, field := range fields {
			sum = append(sum, p.load(field))
		}
		u.accumulate(sum, a, p.load(x))
		for k, field := range fields {
			p.store(field, sum[k])
		}
	})
	end()
}
