// Gen writes the assembly of package kernel. Each routine is described once,
// on an abstract vector unit, and emitted for AVX2 and, if it is wide, for AVX-512.
package main

import (
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.ConstraintExpr("!purego")
	tables()
	avx2, avx512 := unit{tier: "AVX2", bytes: 32, size: 8}, unit{tier: "AVX512", bytes: 64, size: 8}
	avx2.wideRoutines()
	avx2.narrowRoutines()
	avx512.wideRoutines()
	build.Generate()
	writeDispatch("../dispatch_amd64.go", "!purego", true)
	writeDispatch("../dispatch_other.go", "!amd64 || purego", false)
}

// wideRoutines are emitted for both tiers.
func (u unit) wideRoutines() {
	u.dot()
	u.sum()
	u.mix()
	u.mix3()
	u.affine()
	u.pairwise("multiply", build.VMULPD)
	u.pairwise("greater", build.VMAXPD)
	u.accurateDot()
	u.accurateAdd()
	u.addDoubleDoubles()
	u.ratios()
	u.distance()
	u.exp()
	u.clip()
	u.addWidened()
	u.halve()
	u.narrow()
	u.widen()
	u.narrowStep()
	u.extremes()
	u.survey()
	u.eliminate()
	u.matchRegrets("matchRegrets", false)
	u.matchRegrets("matchGuesses", true)
	u.spreadPlan()
	u.weighStrips()
	u.gramTiles()
	u.fourRows("float64", 8)
	u.single().fourRows("float32", 4)
	u.single().fourRows("uint16", 2)
	u.treeRoutines()
	for _, u := range [...]unit{u, u.single()} {
		u.accumulateInto()
		u.addSquares()
		u.addTiles()
	}
}

// narrowRoutines would gain nothing from a vector wider than AVX2's.
func (u unit) narrowRoutines() {
	u.sparseRows()
	u.bandRows()
	u.thinEliminate()
	u.thinForward()
	u.thinBackward()
	u.single().treeRoutines()
}

// treeRoutines are generic: their signatures have T for the type of number.
func (u unit) treeRoutines() {
	u.slicedRows("slicedRows", false)
	u.slicedRows("slicedRowsAbs", true)
	u.raisePrices()
	u.shareMass()
	u.raiseLeast()
	u.spreadScales()
	u.adaptScales()
	u.weightedSquares()
	u.quotients()
	u.anchorCost()
	u.reflect()
	u.measureMove()
	u.inner()
}

var (
	routines []routine
	forms    = map[string]bool{} // the names of the routines' forms for each tier and type of number
)

// begin starts the routine of that name for u's tier.
func (u unit) begin(name, signature string) {
	r := routine{name, signature}
	if labels = 0; r.generic() && u.size == 4 {
		name += "Single"
	}
	if forms[name+u.tier] = true; !slices.Contains(routines, r) {
		routines = append(routines, r)
	}
	build.TEXT(name+u.tier, build.NOSPLIT, "func"+strings.ReplaceAll(signature, "[]T", either(u, "[]float64", "[]float32")))
	build.Pragma("noescape")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

// base loads the address of a slice parameter, and length its length.
func base(name string) reg.Register   { return build.Load(build.Param(name).Base(), build.GP64()) }
func length(name string) reg.Register { return build.Load(build.Param(name).Len(), build.GP64()) }

// word loads a pointer or an integer parameter.
func word(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// scalar spreads a float64 parameter over a vector.
func (u unit) scalar(name string) vector {
	param, err := build.Param(name).Resolve()
	check(err)
	if u.size == 8 {
		return u.broadcast(param.Addr)
	}
	v := u.zero()
	build.VCVTSD2SS(param.Addr, v.AsX(), v.AsX())
	build.VBROADCASTSS(v.AsX(), v)
	return v
}

// wideResult is result for a float64, whatever the type of number.
func (u unit) wideResult(i int, v vector) {
	if u.size == 4 {
		build.VCVTSS2SD(v.AsX(), v.AsX(), v.AsX())
	}
	result(i, v)
}

// result stores the first lane of v as the routine's i-th result.
func result(i int, v vector) {
	slot, err := build.ReturnIndex(i).Resolve()
	check(err)
	build.VMOVSD(v.AsX(), slot.Addr)
}

func imm(n int) operand.Constant { return operand.I32(n) }
