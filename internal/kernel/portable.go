package kernel

import (
	"math"
	"unsafe"
)

// These are the portable twins of the generated routines, and their specification.

func dotGo(x, y []float64) float64 {
	var s0, s1, s2, s3 float64
	for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		s0, s1, s2, s3 = s0+x[0]*y[0], s1+x[1]*y[1], s2+x[2]*y[2], s3+x[3]*y[3]
	}
	for i, v := range x {
		s0 += v * y[i]
	}
	return s0 + s1 + (s2 + s3)
}

func sumGo(x []float64) (s float64) {
	for _, v := range x {
		s += v
	}
	return s
}

// addSquaresGo adds the squares of x to dst, and returns their sum.
func addSquaresGo[T Float](dst, x []T) (sum float64) {
	for i := range dst {
		dst[i] += x[i] * x[i]
		sum += float64(x[i] * x[i])
	}
	return sum
}

// extremesGo needs a first entry. The sum of squares is there to catch a NaN.
func extremesGo(x []float64) (least, most, squares float64) {
	least, most = x[0], x[0]
	for _, v := range x {
		if v < least {
			least = v
		}
		if v > most {
			most = v
		}
		squares += v * v
	}
	return least, most, squares
}

func surveyGo(totals, x []float64) (least, most, sum float64) {
	least, most, _ = extremesGo(x)
	addGo(totals, x)
	return least, most, sumGo(x)
}

func eliminateGo(t []float64, stride int, column, row, squares []float64, pivot, divisor, _ float64) {
	clear(squares)
	for i, down := range column {
		line := t[i*stride:][:len(row)]
		for j, across := range row {
			line[j] = (line[j]*pivot - down*across) / divisor
			squares[j] += line[j] * line[j]
		}
	}
}

func mixGo(dst []float64, a float64, x []float64, b float64, y []float64) {
	for i := range dst {
		dst[i] = a*x[i] + b*y[i]
	}
}

func mix3Go(dst []float64, a float64, x []float64, b float64, y []float64, c float64, z []float64) {
	for i := range dst {
		dst[i] = a*x[i] + b*y[i] + c*z[i]
	}
}

func affineGo(dst []float64, a float64, x []float64, b float64) {
	for i := range dst {
		dst[i] = a*x[i] + b
	}
}

func multiplyGo(dst, x, y []float64) {
	for i := range dst {
		dst[i] = x[i] * y[i]
	}
}

func greaterGo(dst, x, y []float64) {
	for i := range dst {
		if x[i] > y[i] {
			dst[i] = x[i]
		} else {
			dst[i] = y[i]
		}
	}
}

// accurateDotGo adds ⟨x, y⟩ to accumulators laid out as in Accumulators, any way it likes.
func accurateDotGo(sums *[fields * dotLanes]float64, x, y []float64) {
	var sum Accumulator
	for i, v := range y {
		if v != 0 {
			sum.Add(x[i], v)
		}
	}
	Accumulators(sums[:]).set(0, sum)
}

// accurateAddGo adds a·x[i] to accumulator i.
func accurateAddGo(sums []float64, a float64, x []float64) {
	for i, v := range x {
		sum := Accumulators(sums).At(i)
		sum.Add(a, v)
		Accumulators(sums).set(i, sum)
	}
}

func ratiosGo(dst []float64, a float64, x, margin, y []float64) (most float64) {
	for i := range dst {
		if dst[i] = (a*x[i] - margin[i]) / y[i]; dst[i] > most {
			most = dst[i]
		}
	}
	return most
}

func distanceGo(dst, x []float64, center float64) {
	for i := range dst {
		dst[i] = math.Abs(x[i] - center)
	}
}

func expGo(dst, x []float64) (sum float64) {
	for i, v := range x {
		dst[i] = 0
		if v > -690 {
			dst[i] = math.Exp(v)
		}
		sum += dst[i]
	}
	return sum
}

func clipGo(dst, v, w []float64, theta float64) (mass, slope float64) {
	for i := range dst {
		x := v[i] - theta*w[i]
		dst[i] = 0
		if x > 0 {
			dst[i] = x
			mass += w[i] * x
			slope += w[i] * w[i]
		}
	}
	return mass, slope
}

func addGo[T Float](dst, x []T) {
	for i := range dst {
		dst[i] += x[i]
	}
}

func narrowStepGo(step []float32, from, to []float64) (squares float64) {
	for i := range step {
		v := to[i] - from[i]
		step[i], from[i], squares = float32(v), to[i], squares+v*v
	}
	return squares
}

func narrowGo(dst []float32, a float64, x []float64, blur float64) {
	for i := range dst {
		dst[i] = float32(float64(a*x[i]+blur) - blur)
	}
}

func widenGo(dst []float64, x []float32) {
	for i := range dst {
		dst[i] = float64(x[i])
	}
}

func addWidenedGo(dst []float64, x []float32) {
	for i := range dst {
		dst[i] += float64(x[i])
	}
}

// A Half's bits, moved into a float32, stand for its value over halfBias.
const halfBias, largestHalf = 0x1p112, 65504

// halveGo may write zeros after the last of x, up to a multiple of 8.
func halveGo(dst []Half, x []float64, center, factor float64, w []float64) {
	for i, v := range x {
		v = (v - center) * factor * w[i]
		dst[i] = Half(math.Float64bits(v)>>48) & 0x8000
		if size := min(math.Abs(v), largestHalf); size >= 0x1p-14 { // subnormals would be slow to use
			dst[i] |= Half((math.Float32bits(float32(size/halfBias)) + 1<<12) >> 13)
		}
	}
}

func valueOf[E entry, T Float](e E) T {
	if unsafe.Sizeof(e) > 2 {
		return T(e)
	}
	return T(math.Float32frombits(uint32(int16(uint16(e)))<<13&0x8fffffff) * halfBias)
}

// fourRowsGo sweeps the rows that start at the offsets at from a. Unless ay is
// nil it sets ay to their products with y, and unless x is nil it adds them,
// weighted by x, to atx.
func fourRowsGo[E entry, T Float](a *E, at *[4]int, width int, ay, x *[4]T, atx, y *T) {
	row := func(k int) []E {
		return unsafe.Slice((*E)(unsafe.Add(unsafe.Pointer(a), at[k]*int(unsafe.Sizeof(*a)))), width)
	}
	r0, r1, r2, r3 := row(0), row(1), row(2), row(3)
	if ay != nil {
		var s0, s1, s2, s3 T
		for j, v := range unsafe.Slice(y, width) {
			s0, s1 = s0+valueOf[E, T](r0[j])*v, s1+valueOf[E, T](r1[j])*v
			s2, s3 = s2+valueOf[E, T](r2[j])*v, s3+valueOf[E, T](r3[j])*v
		}
		*ay = [4]T{s0, s1, s2, s3}
	}
	if x != nil {
		total, x0, x1, x2, x3 := unsafe.Slice(atx, width), x[0], x[1], x[2], x[3]
		for j := range total {
			total[j] += x0*valueOf[E, T](r0[j]) + x1*valueOf[E, T](r1[j]) + (x2*valueOf[E, T](r2[j]) + x3*valueOf[E, T](r3[j]))
		}
	}
}

// sparseRowsGo sets dst[i] to the product of y with entries starts[i] to starts[i+1]−1.
func sparseRowsGo(dst []float64, starts []int, columns []int32, values, y []float64) {
	for i := range dst {
		var s float64
		row := values[starts[i]:starts[i+1]]
		for k, j := range columns[starts[i]:][:len(row)] {
			s += row[k] * y[j]
		}
		dst[i] = s
	}
}

func addTilesGo[T Float](c []T, stride int, a []T, aStride int, b []T, bStride, depth, tiles int) {
	for k := range tiles {
		left := k * tileShapes[portable].width
		tileGo(c[left:], stride, a, aStride, b[left:], bStride, depth)
	}
}

// tileGo adds aᵀb to a tile of c, where a and b have depth rows, as wide as the tile is high and wide.
func tileGo[T Float](c []T, stride int, a []T, aStride int, b []T, bStride, depth int) {
	var s00, s01, s02, s03, s10, s11, s12, s13 T
	for k := range depth {
		a, b := (*[2]T)(a[k*aStride:]), (*[4]T)(b[k*bStride:])
		s00, s01, s02, s03 = s00+a[0]*b[0], s01+a[0]*b[1], s02+a[0]*b[2], s03+a[0]*b[3]
		s10, s11, s12, s13 = s10+a[1]*b[0], s11+a[1]*b[1], s12+a[1]*b[2], s13+a[1]*b[3]
	}
	top, bottom := (*[4]T)(c), (*[4]T)(c[stride:])
	*top = [4]T{top[0] + s00, top[1] + s01, top[2] + s02, top[3] + s03}
	*bottom = [4]T{bottom[0] + s10, bottom[1] + s11, bottom[2] + s12, bottom[3] + s13}
}

// weighStripsGo sets sizes to the start of the diagonal of Uᵀ|D|U, and packs as
// many columns of DU in strips of gramHeight.
func weighStripsGo(strips, sizes, u []float64, stride int, d []float64) {
	for j := range sizes {
		strip, size := strips[j/gramHeight*gramHeight*len(d)+j%gramHeight:], 0.0
		for k, weight := range d {
			v := u[k*stride+j]
			strip[k*gramHeight] = weight * v
			size += math.Abs(weight * v * v)
		}
		sizes[j] = size
	}
}

// gramTilesGo subtracts the product of the strips' transpose and a tile's width
// of U from those rows and columns of c.
func gramTilesGo(c []float64, cStride int, rows, columns []int32, strips, u []float64, stride, depth int) {
	for i := 0; i < len(rows); i += gramHeight {
		strip := strips[i*depth:]
		for j, column := range columns {
			var s0, s1, s2, s3 float64
			for k := range depth {
				a, b := (*[gramHeight]float64)(strip[gramHeight*k:]), u[k*stride+j]
				s0, s1, s2, s3 = s0+a[0]*b, s1+a[1]*b, s2+a[2]*b, s3+a[3]*b
			}
			sums := [gramHeight]float64{s0, s1, s2, s3}
			for r, row := range rows[i:min(i+gramHeight, len(rows))] {
				c[int(row)*cStride+int(column)] -= sums[r]
			}
		}
	}
}

func thinEliminateGo(starts, rows []int32, values []float64, targets []int32, sizes, signs []float64, lost float64, from int) (column, used int) {
	for j := from; j < len(signs); j++ {
		at, end := starts[j], starts[j+1]
		if signed := signs[j] * values[at]; !(signed > lost*sizes[j] && signed <= math.MaxFloat64) {
			return j, used
		}
		values[at] = 1 / values[at]
		entries := values[at+1 : end]
		for b, i := range rows[at+1 : end] {
			v := entries[b]
			entries[b] *= values[at]
			sizes[i] += math.Abs(v * entries[b])
			for a, l := range entries[:b+1] {
				values[targets[used+a]] -= l * v
			}
			used += b + 1
		}
	}
	return len(signs), used
}

func thinForwardGo(starts, rows []int32, values, y []float64) {
	for j, at := range starts[:len(starts)-1] {
		for k := at + 1; k < starts[j+1]; k++ {
			y[rows[k]] -= values[k] * y[j]
		}
		y[j] *= values[at]
	}
}

func thinBackwardGo(starts, rows []int32, values, y []float64) {
	for j := len(starts) - 2; j >= 0; j-- {
		sum := y[j]
		for k := starts[j+1] - 1; k > starts[j]; k-- {
			sum -= values[k] * y[rows[k]]
		}
		y[j] = sum
	}
}
