package kernel

import (
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
)

var tierNames = [...]string{portable: "portable", avx2: "avx2", avx512: "avx512"}

// onEachTier runs f on every tier that this machine has.
func onEachTier[T interface{ Run(string, func(T)) bool }](t T, f func(T)) {
	defer func() { active = bestTier() }()
	for active = portable; active <= bestTier(); active++ {
		t.Run(tierNames[active], f)
	}
}

// fence surrounds the numbers under test: a stray read spreads it, and a stray write changes it.
const fence = 1e30

// guarded returns n random numbers between fences.
func guarded[T Float](rng *rand.Rand, n int) []T {
	const guard = 40
	all := slices.Repeat([]T{fence}, n+2*guard)
	v := all[guard : guard+n]
	for i := range v {
		v[i] = T(rng.NormFloat64())
	}
	return v
}

// expect checks got against want, entry by entry, and that nothing was written past its end.
func expect[T Float](t *testing.T, name string, got []T, tol float64, want func(i int) float64) {
	t.Helper()
	for i, v := range got {
		if w := want(i); !(math.Abs(float64(v)-w) <= tol*max(1, math.Abs(w))) {
			t.Fatalf("%s, length %d: entry %d is %v, want %v", name, len(got), i, v, w)
		}
	}
	for _, v := range got[len(got):cap(got)] {
		if v != fence {
			t.Fatalf("%s, length %d: wrote past the end", name, len(got))
		}
	}
}

func total(n int, term func(i int) float64) (s float64) {
	for i := range n {
		s += term(i)
	}
	return s
}

func TestVectors(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 1))
		for n := range 100 {
			dst, x, y, z := guarded[float64](rng, n), guarded[float64](rng, n), guarded[float64](rng, n), guarded[float64](rng, n)
			scalar := func(name string, got, want float64) {
				expect(t, name, []float64{got}, 1e-13, func(int) float64 { return want })
			}
			scalar("Dot", Dot(x, y), total(n, func(i int) float64 { return x[i] * y[i] }))
			scalar("Sum", Sum(x), total(n, func(i int) float64 { return x[i] }))
			Axpby(dst, 2, x, -3, y)
			expect(t, "Axpby", dst, 1e-14, func(i int) float64 { return 2*x[i] - 3*y[i] })
			Mix3(dst, 2, x, -3, y, 5, z)
			expect(t, "Mix3", dst, 1e-14, func(i int) float64 { return 2*x[i] - 3*y[i] + 5*z[i] })
			Affine(dst, 2, x, 7)
			expect(t, "Affine", dst, 1e-14, func(i int) float64 { return 2*x[i] + 7 })
			Multiply(dst, x, y)
			expect(t, "Multiply", dst, 0, func(i int) float64 { return x[i] * y[i] })
			Max(dst, x, y)
			expect(t, "Max", dst, 0, func(i int) float64 { return max(x[i], y[i]) })
			top := LargestRatio(dst, 2, x, y, z)
			expect(t, "LargestRatio", dst, 1e-12, func(i int) float64 { return (2*x[i] - y[i]) / z[i] })
			if most := slices.Max(append([]float64{0}, dst...)); most > 0 != (top >= 0) || top >= 0 && dst[top] != most {
				t.Fatalf("LargestRatio chose entry %d of %v", top, dst)
			}
			AbsDiff(dst, x, 0.5)
			expect(t, "AbsDiff", dst, 0, func(i int) float64 { return math.Abs(x[i] - 0.5) })

			mass, slope := Clip(dst, x, y, 0.3)
			expect(t, "Clip", dst, 1e-14, func(i int) float64 { return max(0, x[i]-0.3*y[i]) })
			scalar("mass", mass, total(n, func(i int) float64 { return dst[i] * y[i] }))
			scalar("slope", slope, total(n, func(i int) float64 { return math.Ceil(min(1, dst[i])) * y[i] * y[i] }))

			scalar("Nonzeros", float64(Nonzeros(dst)), total(n, func(i int) float64 { return math.Ceil(min(1, dst[i])) }))

			singles := guarded[float32](rng, n)
			copy(dst, z)
			scalar("the step", NarrowStep(singles, dst, x), math.Sqrt(total(n, func(i int) float64 { return (x[i] - z[i]) * (x[i] - z[i]) })))
			expect(t, "NarrowStep", singles, 1e-7, func(i int) float64 { return x[i] - z[i] })
			expect(t, "its end", dst, 0, func(i int) float64 { return x[i] })
			scalar("squares", AddSquares(dst, y), Dot(y, y))
			expect(t, "AddSquares", dst, 1e-14, func(i int) float64 { return x[i] + y[i]*y[i] })
			copy(dst, y)
			AddWidened(dst, singles)
			expect(t, "AddWidened", dst, 0, func(i int) float64 { return y[i] + float64(singles[i]) })
		}
	})
}

func TestExtremes(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(2, 2))
		for n := 1; n < 100; n++ {
			x := guarded[float64](rng, n)
			Affine(x, 1, x, float64(10*(n%3-1))) // all of one sign, so that a padding of 0 would show
			if least, most := Extremes(x); least != slices.Min(x) || most != slices.Max(x) {
				t.Fatalf("Extremes(%v) = %v, %v", x, least, most)
			}
			totals := guarded[float64](rng, n)
			before := slices.Clone(totals)
			if least, most, sum := Survey(totals, x); least != slices.Min(x) || most != slices.Max(x) || !(math.Abs(sum-Sum(x)) < 1e-11) {
				t.Fatalf("Survey(%v) = %v, %v, %v", x, least, most, sum)
			}
			expect(t, "Survey", totals, 0, func(i int) float64 { return before[i] + x[i] })
			x[rng.IntN(n)] = math.NaN()
			if least, most := Extremes(x); !math.IsNaN(least) || !math.IsNaN(most) {
				t.Fatalf("Extremes(%v) = %v, %v", x, least, most)
			}
		}
	})
}

func TestExp(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(3, 3))
		for n := 3; n < 100; n++ {
			dst, x := guarded[float64](rng, n), guarded[float64](rng, n)
			for i := range x {
				x[i] = -689 * math.Pow(rng.Float64(), 4)
			}
			x[0], x[1], x[2] = 0, -800, math.Inf(-1)
			sum := Exp(dst, x)
			for i, got := range dst {
				if want := math.Exp(x[i]); !(math.Abs(got-want) <= 3*Epsilon*want) {
					t.Fatalf("exp(%v) = %v, want %v", x[i], got, want)
				}
			}
			expect(t, "the sum", []float64{sum}, 1e-14, func(int) float64 { return sumGo(dst) })
		}
	})
}

func TestNormOfExtremeUnits(t *testing.T) {
	for _, unit := range []float64{0, 1e-300, 1, 1e300} {
		if got := Norm([]float64{3 * unit, -4 * unit}); math.Abs(got-5*unit) > 1e-15*unit {
			t.Errorf("got %v, want %v", got, 5*unit)
		}
	}
}

func TestProjectSimplex(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(4, 4))
		for trial := range 500 {
			n := 1 + rng.IntN(50)
			dst, v, w := guarded[float64](rng, n), guarded[float64](rng, n), guarded[float64](rng, n)
			for i := range w {
				w[i] = math.Exp(w[i])
			}
			low, high := -1e3, 1e3
			for range 100 {
				if mid := (low + high) / 2; total(n, func(i int) float64 { return w[i] * max(0, v[i]-mid*w[i]) }) > 2 {
					low = mid
				} else {
					high = mid
				}
			}
			ProjectSimplex(dst, v, w, 2, []float64{math.Inf(1), 0, -50, low}[trial%4])
			expect(t, "ProjectSimplex", dst, 1e-12, func(i int) float64 { return max(0, v[i]-low*w[i]) })
		}
		dst := make([]float64, 3)
		ProjectSimplex(dst, []float64{1e30, 3e30, -1e30}, []float64{1, 1, 1}, 1, 0)
		if !slices.Equal(dst, []float64{0, 1, 0}) {
			t.Errorf("a huge vector projects to %v", dst)
		}
	})
}

var randomDense = randomMatrix[float64]

func randomMatrix[T Float](rng *rand.Rand, rows, cols int) Matrix[T] {
	stride := cols + rng.IntN(3)
	a := Matrix[T]{rows, cols, stride, guarded[T](rng, rows*stride)}
	for i := range rows {
		for j := cols; j < stride; j++ {
			a.Data[i*stride+j] = fence
		}
	}
	return a
}

func randomHalves(rng *rand.Rand, rows, cols int) Halves {
	a := Halves{}.Reshape(rows, cols)
	for i := range rows {
		SetHalves(a, i, guarded[float64](rng, cols), 0, 1, Ones(cols))
	}
	return a
}

func TestSetHalves(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(10, 10))
		for n := 2; n < 70; n++ {
			a, x, w := Halves{}.Reshape(2, n), guarded[float64](rng, n), guarded[float64](rng, n)
			x[0], x[1] = 1e300, 1
			SetHalves(a, 0, x, 1, 3, w)
			for j, h := range a.Row(0) {
				got, want := valueOf[Half, float64](h), max(-largestHalf, min((x[j]-1)*3*w[j], largestHalf))
				if !(math.Abs(got-want) <= 0x1.01p-11*math.Abs(want)+0x1p-14) {
					t.Fatalf("%v became %v", want, got)
				}
			}
			if slices.Max(a.Row(1)) != 0 {
				t.Fatal("the next row was written to")
			}
		}
	})
}

var shapes = [][2]int{{1, 1}, {1, 9}, {3, 5}, {4, 16}, {7, 33}, {18, 71}, {301, 203}, {3, 20001}, {9000, 7}}

func testProducts[E entry, T Float](t *testing.T, random func(*rand.Rand, int, int) matrix[E, T], tol float64) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, shape := range shapes {
		m, n := shape[0], shape[1]
		a, x, y := random(rng, m, n), guarded[T](rng, m), guarded[T](rng, n)
		for i := range x {
			x[i] = max(0, x[i])
		}
		for wanted := 1; wanted < 8; wanted++ {
			var ay, atx []T
			if wanted == 4 {
				clear(y[min(n, 2):])
			}
			if wanted&1 != 0 {
				ay = guarded[T](rng, m)
			}
			if wanted&2 != 0 {
				atx = guarded[T](rng, n)
			}
			a.Products(ay, atx, x, y)
			expect(t, "Ay", ay, tol, func(i int) float64 {
				return total(n, func(j int) float64 { return valueOf[E, float64](a.Row(i)[j]) * float64(y[j]) })
			})
			expect(t, "Aᵀx", atx, tol, func(j int) float64 {
				return total(m, func(i int) float64 { return valueOf[E, float64](a.Row(i)[j]) * float64(x[i]) })
			})
		}
	}
}

func TestProducts(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		testProducts(t, randomDense, 1e-12)
		testProducts(t, randomMatrix[float32], 1e-3)
		testProducts(t, randomHalves, 1e-3)
	})
}

func TestProductsAreTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	rng := rand.New(rand.NewPCG(6, 6))
	a, x := randomDense(rng, 500, 400), guarded[float64](rng, 500)
	want, got := make([]float64, 400), make([]float64, 400)
	a.Products(nil, want, x, nil)
	for cores := 1; cores <= 5; cores++ {
		runtime.GOMAXPROCS(cores)
		for range 100 {
			if a.Products(nil, got, x, nil); !slices.Equal(got, want) {
				t.Fatalf("the product differs on %d cores", cores)
			}
		}
	}
}

func TestAddProduct(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		testAddProduct[float64](t, 1e-12)
		testAddProduct[float32](t, 1e-4)
	})
}

func testAddProduct[T Float](t *testing.T, tol float64) {
	rng := rand.New(rand.NewPCG(7, 7))
	for _, shape := range [][3]int{{1, 1, 1}, {8, 24, 5}, {9, 25, 32}, {131, 77, 200}, {17, 1500, 40}, {3, 50, 70}, {259, 263, 20}} {
		m, n, depth := shape[0], shape[1], shape[2]
		c, a, b := randomMatrix[T](rng, m, n), randomMatrix[T](rng, depth, m), randomMatrix[T](rng, depth, n)
		before := slices.Clone(c.Data)
		AddProduct(c, a, b)
		for i := range m {
			expect(t, "AddProduct", c.Row(i), tol, func(j int) float64 {
				return float64(before[i*c.Stride+j]) + total(depth, func(k int) float64 { return float64(a.Row(k)[i]) * float64(b.Row(k)[j]) })
			})
		}
	}
}

func TestSinglePrecisionVectors(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(11, 11))
		for n := 2; n < 140; n++ {
			x, singles, back, squares := guarded[float64](rng, n), guarded[float32](rng, n), guarded[float64](rng, n), guarded[float32](rng, n)
			x[1] = 1e-25
			Narrow(singles, 3, x)
			Widen(back, singles)
			expect(t, "Narrow and Widen", back, 1e-6, func(i int) float64 { return 3 * x[i] })
			clear(squares)
			sum := AddSquares(squares, singles)
			expect(t, "AddSquares", squares, 1e-4, func(i int) float64 { return back[i] * back[i] })
			if singles[1] != 0 || math.Abs(sum/Dot(back, back)-1) > 1e-5 {
				t.Fatalf("1e-25 became %v, and the squares add up to %v", singles[1], sum)
			}
		}
	})
}

func randomSparse(rng *rand.Rand, rows, cols, longest int) *Sparse {
	a := &Sparse{Rows: rows, Cols: cols, Starts: []int{0}}
	for range rows {
		for range rng.IntN(longest + 1) {
			a.Columns, a.Values = append(a.Columns, rng.Int32N(int32(cols))), append(a.Values, rng.NormFloat64())
		}
		a.Starts = append(a.Starts, len(a.Values))
	}
	return a
}

func TestEliminateIsExactAmongWholeNumbers(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(9, 9))
		whole := func(v []float64, factor float64) []float64 {
			for i := range v {
				v[i] = factor * float64(rng.IntN(2001)-1000)
			}
			return v
		}
		for n := 1; n < 20; n++ {
			const m, divisor = 5, 49
			a, column, row, squares := NewDense(m, n), whole(make([]float64, m), 7), whole(make([]float64, n), 7), guarded[float64](rng, n)
			before := a
			before.Data = slices.Clone(whole(a.Data, 7))
			Eliminate(&a, column, row, squares, 21, divisor)
			for i := range m {
				for j, got := range a.Row(i) {
					if want := (21*before.Row(i)[j] - column[i]*row[j]) / divisor; got != want {
						t.Fatalf("entry (%d, %d) of %d columns is %v, want %v", i, j, n, got, want)
					}
				}
			}
			expect(t, "squares", squares, 0, func(j int) float64 { return total(m, func(i int) float64 { return a.Row(i)[j] * a.Row(i)[j] }) })
		}
	})
}

func TestBands(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(11, 11))
		for _, shape := range [][2]int{{16, 9}, {301, 203}, {9001, 7}} {
			m, n := shape[0], shape[1]
			a, down, across, y := randomSparse(rng, m, n, 14), guarded[float64](rng, m), guarded[float64](rng, n), guarded[float32](rng, n)
			dst := make([]float32, m+BandHeight)
			NewBands(a.Row, down, across).MulVec(dst, y)
			for i, got := range dst[:m] {
				columns, values := a.Row(i)
				want := total(len(columns), func(k int) float64 { return down[i] * values[k] * across[columns[k]] * float64(y[columns[k]]) })
				if !(math.Abs(float64(got)-want) < 1e-4) {
					t.Fatalf("row %d of %v is %v, want %v", i, shape, got, want)
				}
			}
		}
	})
	oneRow := Sparse{Starts: []int{0, 2, 2, 2}, Columns: []int32{0, 1}, Values: []float64{1, 1}}
	if NewBands(oneRow.Row, Ones(3), Ones(2)) != nil {
		t.Error("bands that are mostly zeros were made")
	}
}

func TestSparseMulVec(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(8, 8))
		for _, shape := range shapes {
			a, y, dst := randomSparse(rng, shape[0], shape[1], 14), guarded[float64](rng, shape[1]), guarded[float64](rng, shape[0])
			a.Transpose().Transpose().MulVec(dst, y)
			expect(t, "MulVec", dst, 1e-13, func(i int) float64 {
				columns, values := a.Row(i)
				return total(len(values), func(k int) float64 { return values[k] * y[columns[k]] })
			})
		}
	})
}

func TestAccumulatorsEncloseTheExactSum(t *testing.T) {
	rat := func(v float64) *big.Rat { return new(big.Rat).SetFloat64(v) }
	onEachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(9, 9))
		for trial := range 600 {
			n, unit := 1+rng.IntN(20), []float64{1, 1e-320, 1e-300, 1e290}[trial%4]
			x, y := guarded[float64](rng, n), guarded[float64](rng, n)
			Affine(x, unit, x, 0)
			if trial%3 == 0 {
				x[0], y[0] = -Dot(x[1:], y[1:]), 1 // cancel nearly all
			}
			exact, sums := new(big.Rat), Accumulators(nil).Reset(n)
			for i := range x {
				exact.Add(exact, new(big.Rat).Mul(rat(x[i]), rat(y[i])))
				sums.AddScaled(y[i], slices.Repeat(x[i:i+1], n))
			}
			size := total(n, func(i int) float64 { return math.Abs(x[i] * y[i]) })
			for _, sum := range []Accumulator{AccurateDot(x, y), sums.At(rng.IntN(n))} {
				lower, upper := sum.Bounds()
				if rat(lower).Cmp(exact) > 0 || rat(upper).Cmp(exact) < 0 {
					t.Fatalf("[%v, %v] misses %v", lower, upper, exact.FloatString(400))
				}
				if upper-lower > 2*Epsilon*math.Abs(upper)+1e-28*size+1e-320 || math.Abs(sum.Size()-size) > 1e-12*size+1e-320 {
					t.Fatalf("[%v, %v] of size %v is loose for a sum of size %v", lower, upper, sum.Size(), size)
				}
			}
		}
		if lower, upper := AccurateDot([]float64{4, 1, 0, 3}, []float64{0.25, 0.75, 0.1, 0}).Bounds(); lower != 1.75 || upper != 1.75 {
			t.Errorf("an exact sum has the bounds [%v, %v]", lower, upper)
		}
	})
}
