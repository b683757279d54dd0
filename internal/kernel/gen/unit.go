package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type vector = reg.VecVirtual

// A unit is a vector unit working on one type of number.
type unit struct {
	tier  string
	bytes int // of a vector
	size  int // of a number
}

func (u unit) single() unit { return unit{u.tier, u.bytes, 4} }
func (u unit) lanes() int   { return u.bytes / u.size }
func (u unit) wide() bool   { return u.bytes == 64 }

func (u unit) vector() vector {
	if u.wide() {
		return build.ZMM()
	}
	return build.YMM()
}

// either chooses between the float64 and the float32 form of anything.
func either[T any](u unit, double, single T) T {
	if u.size == 8 {
		return double
	}
	return single
}

// An instruction takes its operands in Go's order, the destination last.
type instruction func(...operand.Op)

// pick chooses between the float64 and the float32 form of an instruction.
func (u unit) pick(double, single instruction) instruction { return either(u, double, single) }

func (u unit) add(ops ...operand.Op) { u.pick(build.VADDPD, build.VADDPS)(ops...) }

func (u unit) sub(ops ...operand.Op)     { u.pick(build.VSUBPD, build.VSUBPS)(ops...) }
func (u unit) mul(ops ...operand.Op)     { u.pick(build.VMULPD, build.VMULPS)(ops...) }
func (u unit) div(ops ...operand.Op)     { u.pick(build.VDIVPD, build.VDIVPS)(ops...) }
func (u unit) min(ops ...operand.Op)     { u.pick(build.VMINPD, build.VMINPS)(ops...) }
func (u unit) max(ops ...operand.Op)     { u.pick(build.VMAXPD, build.VMAXPS)(ops...) }
func (u unit) compare(ops ...operand.Op) { u.pick(build.VCMPPD, build.VCMPPS)(ops...) }
func (u unit) sqrt(v vector)             { u.pick(build.VSQRTPD, build.VSQRTPS)(v, v) }

// fnma subtracts a·b from sum.
func (u unit) fnma(sum vector, a operand.Op, b vector) {
	u.pick(build.VFNMADD231PD, build.VFNMADD231PS)(a, b, sum)
}

// fma adds a·b to sum.
func (u unit) fma(sum vector, a operand.Op, b vector) {
	u.pick(build.VFMADD231PD, build.VFMADD231PS)(a, b, sum)
}

func (u unit) zero() vector {
	v := u.vector()
	build.VXORPS(v, v, v)
	return v
}

func (u unit) zeros(n int) []vector {
	vs := make([]vector, n)
	for k := range vs {
		vs[k] = u.zero()
	}
	return vs
}

func (u unit) broadcast(from operand.Mem) vector {
	v := u.vector()
	u.pick(build.VBROADCASTSD, build.VBROADCASTSS)(from, v)
	return v
}

var constants = map[uint64]operand.Mem{}

// constant spreads a number over a vector.
func (u unit) constant(c float64) vector {
	bits := math.Float64bits(c)
	if u.size == 4 {
		bits = uint64(math.Float32bits(float32(c)))
	}
	if _, ok := constants[bits]; !ok {
		constants[bits] = build.ConstData(fmt.Sprintf("c%016x", bits), operand.U64(bits))
	}
	return u.broadcast(constants[bits])
}

// toSingles rounds v to float32, in the lower half of its register.
func (u unit) toSingles(v vector) reg.Register {
	if u.wide() {
		build.VCVTPD2PS(v, v.AsY())
		return v.AsY()
	}
	build.VCVTPD2PSY(v, v.AsX())
	return v.AsX()
}

// where returns v in the lanes in which a > b, and 0 in the others.
func (u unit) where(v, a, b vector) vector {
	const greater = operand.U8(0x1e)
	kept := u.vector()
	if u.wide() {
		mask := build.K()
		build.VCMPPD(greater, b, a, mask)
		build.VMOVAPD_Z(v, mask, kept)
	} else {
		build.VCMPPD(greater, b, a, kept)
		build.VANDPD(v, kept, kept)
	}
	return kept
}

// fold combines all lanes of all of vs with op, into the first lane of the result.
func (u unit) fold(op instruction, vs ...vector) vector {
	v, other := vs[0], u.vector()
	for _, w := range vs[1:] {
		op(w, v, v)
	}
	if u.wide() {
		build.VEXTRACTF64X4(operand.U8(1), v, other.AsY())
		op(other.AsY(), v.AsY(), v.AsY())
	}
	build.VEXTRACTF128(operand.U8(1), v.AsY(), other.AsX())
	op(other.AsX(), v.AsX(), v.AsX())
	build.VUNPCKHPD(v.AsX(), v.AsX(), other.AsX())
	op(other.AsX(), v.AsX(), v.AsX())
	if u.size == 4 {
		build.VMOVSHDUP(v.AsX(), other.AsX())
		op(other.AsX(), v.AsX(), v.AsX())
	}
	return v
}
