package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// maskTable is 32 bytes of ones and 32 of zeros: a window on it masks an AVX2 tail.
var maskTable operand.Mem

func tables() {
	maskTable = build.GLOBL("tailMask", build.RODATA|build.NOPTR)
	for k := range 8 {
		var word operand.U64
		if k < 4 {
			word = ^word
		}
		build.DATA(8*k, word)
	}
}

// A place is one vector's worth of a sweep.
type place struct {
	unit
	index reg.Register // the first number of this pass of the loop
	k     int          // which of the unrolled vectors
	mask  reg.Register // the lanes inside the slice; nil if all are
	alone bool         // only the first lane counts, with no mask
}

var labels int

func label(name string) operand.LabelRef {
	labels++
	return operand.LabelRef(fmt.Sprint(name, labels))
}

// sweep emits a loop over n numbers: unrolled, then a vector at a time, then the tail. AVX2's masked
// stores are so slow on AMD's processors that it takes a tail of float64 a number at a time.
func (u unit) sweep(n reg.Register, unroll int, body func(place)) {
	if u.wide() || u.size != 8 {
		u.sweepMasked(n, unroll, body)
		return
	}
	index, left := u.wholeVectors(n, unroll, body)
	loop, done := label("tail"), label("done")
	build.TESTQ(left, left)
	build.JZ(done)
	build.Label(string(loop))
	body(place{unit: u, index: index, alone: true})
	build.INCQ(index)
	build.DECQ(left)
	build.JNZ(loop)
	build.Label(string(done))
}

// sweepMasked is sweep with the whole tail in one vector.
func (u unit) sweepMasked(n reg.Register, unroll int, body func(place)) {
	index, left := u.wholeVectors(n, unroll, body)
	done := label("done")
	build.TESTQ(left, left)
	build.JZ(done)
	body(place{unit: u, index: index, mask: u.firstLanes(left)})
	build.Label(string(done))
}

// wholeVectors emits a sweep up to its tail, and returns where that begins and how long it is.
func (u unit) wholeVectors(n reg.Register, unroll int, body func(place)) (index, left reg.Register) {
	index, left = build.GP64(), build.GP64()
	build.XORQ(index, index)
	build.MOVQ(n, left)
	for _, vectors := range []int{unroll, 1} {
		loop, done := label("loop"), label("done")
		build.CMPQ(left, imm(vectors*u.lanes()))
		build.JL(done)
		build.Label(string(loop))
		for k := range vectors {
			body(place{unit: u, index: index, k: k})
		}
		build.ADDQ(imm(vectors*u.lanes()), index)
		build.SUBQ(imm(vectors*u.lanes()), left)
		build.CMPQ(left, imm(vectors*u.lanes()))
		build.JGE(loop)
		build.Label(string(done))
		if unroll == 1 {
			break
		}
	}
	return index, left
}

// firstLanes returns the mask of the first n lanes. It may change n.
func (u unit) firstLanes(n reg.Register) reg.Register {
	scratch := build.GP64()
	if u.wide() {
		mask := build.K()
		build.MOVQ(imm(-1), scratch)
		build.BZHIQ(n, scratch, scratch)
		build.KMOVW(scratch.As32(), mask)
		return mask
	}
	mask := u.vector()
	build.LEAQ(maskTable, scratch)
	build.NEGQ(n)
	build.VMOVUPS(operand.Mem{Base: scratch, Index: n, Scale: uint8(u.size), Disp: 32}, mask)
	return mask
}

func (p place) address(slice reg.Register, size int) operand.Mem {
	return operand.Mem{Base: slice, Index: p.index, Scale: uint8(size), Disp: p.k * p.lanes() * size}
}

// load reads this place of a slice, with 0 in the lanes past its end.
func (p place) load(slice reg.Register) vector {
	v, from := p.vector(), p.address(slice, p.size)
	switch {
	case p.alone:
		v = p.zero() // or avo would keep its upper half alive
		build.VMOVSD(from, v.AsX())
	case p.mask == nil:
		build.VMOVUPS(from, v)
	case p.wide():
		p.pick(fixed3(build.VMOVUPD_Z), fixed3(build.VMOVUPS_Z))(from, p.mask, v)
	default:
		build.VMASKMOVPS(from, p.mask, v)
	}
	return v
}

func (p place) store(slice reg.Register, v vector) {
	to := p.address(slice, p.size)
	switch {
	case p.alone:
		build.VMOVSD(v.AsX(), to)
	case p.mask == nil:
		build.VMOVUPS(v, to)
	case p.wide():
		p.pick(build.VMOVUPD, build.VMOVUPS)(v, p.mask, to)
	default:
		build.VMASKMOVPS(v, p.mask, to)
	}
}

// padded returns the float64 vector v with fill in the lanes past the end.
func (p place) padded(v, fill vector) vector {
	switch {
	case p.alone:
		build.VBLENDPD(operand.U8(1), v, fill, v)
	case p.mask == nil:
	case p.wide():
		build.VBLENDMPD(v, fill, p.mask, v)
	default:
		build.VBLENDVPD(p.mask, v, fill, v)
	}
	return v
}

// loadSingles reads this place of a float32 slice as float64.
func (p place) loadSingles(slice reg.Register) vector {
	v, from := p.vector(), p.address(slice, 4)
	switch {
	case p.mask == nil && !p.alone:
		build.VCVTPS2PD(from, v)
	case p.wide():
		build.VCVTPS2PD_Z(from, p.mask, v)
	default:
		build.VMOVSS(from, v.AsX())
		build.VCVTPS2PD(v.AsX(), v)
	}
	return v
}

// storeSingles rounds v to float32 and writes it to this place of a slice.
func (p place) storeSingles(slice reg.Register, v vector) {
	to, half := p.address(slice, 4), p.toSingles(v)
	switch {
	case p.mask == nil && !p.alone:
		build.VMOVUPS(half, to)
	case p.wide():
		build.VMOVUPS(half, p.mask, to)
	default:
		build.VMOVSS(half, to)
	}
}

// loadEntries reads this place of a matrix row whose entries have that size.
// Halves are read whole even at the tail, for which their rows have room.
func (p place) loadEntries(row reg.Register, size int) vector {
	if size == p.size {
		return p.load(row)
	}
	v := p.vector()
	build.VCVTPH2PS(p.address(row, 2), v)
	return v
}

func fixed3(f func(a, b, c operand.Op)) instruction {
	return func(ops ...operand.Op) { f(ops[0], ops[1], ops[2]) }
}
