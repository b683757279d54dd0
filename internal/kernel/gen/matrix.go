package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// fourRows emits the three forms of kernel.fourRowsGo, chosen by which of ay and x is nil.
// The matrix has entries of that type and size.
func (u unit) fourRows(entry string, size int) {
	u.begin(fmt.Sprint("fourRows", 8*size), fmt.Sprintf("(a *%s, at *[4]int, width int, ay, x *[4]float%d, atx, y *float%[2]d)", entry, 8*u.size))
	onlyDots, onlyAdds := label("dots"), label("adds")
	build.CMPQ(word("x"), imm(0))
	build.JE(onlyDots)
	build.CMPQ(word("ay"), imm(0))
	build.JE(onlyAdds)
	u.sweepRows(size, true, true)
	build.Label(string(onlyDots))
	u.sweepRows(size, true, false)
	build.Label(string(onlyAdds))
	u.sweepRows(size, false, true)
}

func (u unit) sweepRows(size int, dots, adds bool) {
	a, at, ay, x, atx, y := word("a"), word("at"), word("ay"), word("x"), word("atx"), word("y")
	var rows [4]reg.Register
	var weights [4]vector
	var sums [4][]vector
	unroll := 2
	if dots && adds && !u.wide() {
		unroll = 1 // AVX2 has too few registers for more
	}
	for r := range rows {
		rows[r] = build.GP64()
		build.MOVQ(operand.Mem{Base: at, Disp: 8 * r}, rows[r])
		build.LEAQ(operand.Mem{Base: a, Index: rows[r], Scale: uint8(size)}, rows[r])
		if adds {
			weights[r] = u.broadcast(operand.Mem{Base: x, Disp: r * u.size})
		}
		if dots {
			sums[r] = u.zeros(unroll)
		}
	}
	u.sweep(word("width"), unroll, func(p place) {
		var against, total vector
		if dots {
			against = p.load(y)
		}
		if adds {
			total = p.load(atx)
		}
		for r, row := range rows {
			entries := p.loadEntries(row, size)
			if dots {
				u.fma(sums[r][p.k], entries, against)
			}
			if adds {
				u.fma(total, entries, weights[r])
			}
		}
		if adds {
			p.store(atx, total)
		}
	})
	for r := range rows {
		if dots {
			u.pick(build.VMOVSD, build.VMOVSS)(u.fold(u.add, sums[r]...).AsX(), operand.Mem{Base: ay, Disp: r * u.size})
		}
	}
	end()
}

// sparseRows takes a row four entries at a time and then one at a time. It
// loads y with scalar instructions, which beat a gather on most processors.
func (u unit) sparseRows() {
	u.begin("sparseRows", "(dst []float64, starts []int, columns []int32, values, y []float64)")
	dst, rows, starts, columns, values, y := base("dst"), length("dst"), base("starts"), base("columns"), base("values"), base("y")
	k, stop, ahead, sums := build.GP64(), build.GP64(), build.GP64(), []vector{build.XMM(), build.XMM()}
	entry := func(offset int) operand.Mem { return operand.Mem{Base: values, Index: k, Scale: 8, Disp: 8 * offset} }
	facing := func(offset int) operand.Mem {
		j := build.GP64()
		build.MOVL(operand.Mem{Base: columns, Index: k, Scale: 4, Disp: 4 * offset}, j.As32())
		return operand.Mem{Base: y, Index: j, Scale: 8}
	}
	row, fours, ones, finish, done := label("row"), label("fours"), label("ones"), label("finish"), label("done")
	build.TESTQ(rows, rows)
	build.JZ(done)
	build.MOVQ(operand.Mem{Base: starts}, k)

	build.Label(string(row))
	build.ADDQ(imm(8), starts)
	build.MOVQ(operand.Mem{Base: starts}, stop)
	build.LEAQ(operand.Mem{Base: stop, Disp: -4}, ahead)
	for _, sum := range sums {
		build.VXORPD(sum, sum, sum)
	}
	build.CMPQ(k, ahead)
	build.JG(ones)
	build.Label(string(fours))
	const lead = 2048 // bytes. The ends of rows are mispredicted, which keeps the processor from reading ahead itself.
	build.PREFETCHT0(entry(lead / 8))
	build.PREFETCHT0(operand.Mem{Base: columns, Index: k, Scale: 4, Disp: lead / 2})
	for pair, sum := range sums {
		v := build.XMM()
		build.VMOVSD(facing(2*pair), v)
		build.VMOVHPD(facing(2*pair+1), v, v)
		build.VFMADD231PD(entry(2*pair), v, sum)
	}
	build.ADDQ(imm(4), k)
	build.CMPQ(k, ahead)
	build.JLE(fours)
	build.VADDPD(sums[1], sums[0], sums[0])
	build.VUNPCKHPD(sums[0], sums[0], sums[1])
	build.VADDSD(sums[1], sums[0], sums[0])

	build.Label(string(ones))
	build.CMPQ(k, stop)
	build.JGE(finish)
	v := build.XMM()
	build.VMOVSD(facing(0), v)
	build.VFMADD231SD(entry(0), v, sums[0])
	build.INCQ(k)
	build.JMP(ones)

	build.Label(string(finish))
	build.VMOVSD(sums[0], operand.Mem{Base: dst})
	build.ADDQ(imm(8), dst)
	build.DECQ(rows)
	build.JNZ(row)
	build.Label(string(done))
	end()
}

// addTiles emits the core of a matrix product. It adds aᵀb to a row of tiles of c, each of
// which fills the registers. a and b have depth rows, as wide as the tiles are high and wide.
func (u unit) addTiles() {
	height, vectors := u.bytes/8, 3
	u.begin("addTiles", "(c []T, stride int, a []T, aStride int, b []T, bStride, depth, tiles int)")
	corner, strip := base("c"), base("b")
	stride, aStride, bStride, tiles := word("stride"), word("aStride"), word("bStride"), word("tiles")
	for _, numbers := range []reg.Register{stride, aStride, bStride} {
		build.SHLQ(either[operand.U8](u, 3, 2), numbers)
	}

	next := label("tile")
	build.Label(string(next))
	a, depth, b, c := base("a"), word("depth"), build.GP64(), build.GP64()
	sums, row := make([][]vector, height), build.GP64()
	build.MOVQ(strip, b)
	build.MOVQ(corner, c)
	build.MOVQ(corner, row)
	for i := range sums {
		sums[i] = u.zeros(vectors)
		for line := 0; line < vectors*u.bytes; line += 64 {
			build.PREFETCHT0(operand.Mem{Base: row, Disp: line})
		}
		build.PREFETCHT0(operand.Mem{Base: row, Disp: vectors*u.bytes - 1})
		build.ADDQ(stride, row)
	}
	loop := label("loop")
	build.Label(string(loop))
	across := make([]vector, vectors)
	for j := range across {
		across[j] = u.vector()
		build.VMOVUPD(operand.Mem{Base: b, Disp: j * u.bytes}, across[j])
	}
	for i := range sums {
		down := u.broadcast(operand.Mem{Base: a, Disp: u.size * i})
		for j := range across {
			u.fma(sums[i][j], down, across[j])
		}
	}
	build.ADDQ(aStride, a)
	build.ADDQ(bStride, b)
	build.DECQ(depth)
	build.JNZ(loop)
	for i := range sums {
		for j, sum := range sums[i] {
			at := operand.Mem{Base: c, Disp: j * u.bytes}
			u.add(at, sum, sum)
			build.VMOVUPD(sum, at)
		}
		build.ADDQ(stride, c)
	}
	build.ADDQ(imm(vectors*u.bytes), corner)
	build.ADDQ(imm(vectors*u.bytes), strip)
	build.DECQ(tiles)
	build.JNZ(next)
	end()
}

// bandRows needs no wider tier, since a band of float32 fills AVX2's vector.
func (u unit) bandRows() {
	const height = 8
	u.begin("bandRows", "(dst []float32, starts []int, cells [][16]uint32, y []float32)")
	dst, starts, bands, cells, y := base("dst"), base("starts"), length("starts"), base("cells"), base("y")
	at, left := build.GP64(), build.GP64()
	band, step, finish, done := label("band"), label("step"), label("finish"), label("done")
	build.Label(string(band))
	build.DECQ(bands)
	build.JLE(done)
	sum := build.YMM()
	build.VXORPS(sum, sum, sum)
	build.MOVQ(operand.Mem{Base: starts}, at)
	build.ADDQ(imm(8), starts)
	build.MOVQ(operand.Mem{Base: starts}, left)
	build.SUBQ(at, left)
	build.JZ(finish)
	build.SHLQ(operand.U8(6), at)
	build.ADDQ(cells, at)

	build.Label(string(step))
	build.PREFETCHNTA(operand.Mem{Base: at, Disp: 1024})
	facing := build.YMM()
	for lane := 0; lane < height; lane += 2 {
		pair, first := build.GP64(), build.GP64()
		build.MOVQ(operand.Mem{Base: at, Disp: 4 * lane}, pair)
		build.MOVL(pair.As32(), first.As32())
		build.SHRQ(operand.U8(32), pair)
		for k, j := range []reg.Register{first, pair} {
			if from, v := (operand.Mem{Base: y, Index: j, Scale: 4}), build.YMM(); lane+k == 0 {
				build.VBROADCASTSS(from, facing)
			} else {
				build.VBROADCASTSS(from, v)
				build.VBLENDPS(operand.U8(1<<(lane+k)), v, facing, facing)
			}
		}
	}
	build.VFMADD231PS(operand.Mem{Base: at, Disp: 4 * height}, facing, sum)
	build.ADDQ(imm(8*height), at)
	build.DECQ(left)
	build.JNZ(step)

	build.Label(string(finish))
	build.VMOVUPS(sum, operand.Mem{Base: dst})
	build.ADDQ(imm(4*height), dst)
	build.JMP(band)
	build.Label(string(done))
	end()
}

// eliminate goes down one vector of columns at a time. It divides by a reciprocal and one step of Newton's method.
func (u unit) eliminate() {
	u.begin("eliminate", "(t []float64, stride int, column, row, squares []float64, pivot, divisor, reciprocal float64)")
	row, squares, stride := base("row"), base("squares"), word("stride")
	pivot, divisor, reciprocal := u.scalar("pivot"), u.scalar("divisor"), u.scalar("reciprocal")
	build.SHLQ(operand.U8(3), stride)
	u.sweep(length("row"), 1, func(p place) {
		line, down, left, across, sum, loop := base("t"), base("column"), length("column"), p.load(row), u.zero(), label("down")
		build.Label(string(loop))
		v, quotient := p.load(line), u.vector()
		u.mul(pivot, v, v)
		u.fnma(v, u.broadcast(operand.Mem{Base: down}), across)
		u.mul(reciprocal, v, quotient)
		u.fnma(v, quotient, divisor)
		u.fma(quotient, v, reciprocal)
		p.store(line, quotient)
		u.mul(quotient, quotient, quotient)
		u.add(quotient, sum, sum)
		build.ADDQ(stride, line)
		build.ADDQ(imm(8), down)
		build.DECQ(left)
		build.JNZ(loop)
		p.store(squares, sum)
	})
	end()
}
