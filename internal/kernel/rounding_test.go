package kernel

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestAddUpGivesTheLeastNumberAtOrAboveTheSum(t *testing.T) {
	edges := []float64{0, math.SmallestNonzeroFloat64, 0x1p-1022, 0x1p-60, 1 - Epsilon/2, 1, 1 + Epsilon, 3, 0x1p53, 1e300}
	for _, v := range edges {
		edges = append(edges, -v)
	}
	for _, a := range edges {
		for _, b := range edges {
			got, sum := AddUp(a, b), inFull(a, b)
			if inFull(got).Cmp(sum) < 0 || inFull(math.Nextafter(got, math.Inf(-1))).Cmp(sum) >= 0 {
				t.Errorf("AddUp(%v, %v) is %v", a, b, got)
			}
		}
	}
	if got := AddUp(math.MaxFloat64, 1); !math.IsInf(got, 1) {
		t.Errorf("just above the largest number is %v", got)
	}
}

func TestAccurateSumsEncloseTheExactOnes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 500 {
		x := make([]float64, trial%50)
		for i := range x {
			x[i] = math.Ldexp(rng.NormFloat64(), rng.IntN(200)-100)
		}
		sum, want := AccurateSum(x), inFull(x...)
		if lower, upper := sum.Bounds(); inFull(lower).Cmp(want) > 0 || inFull(upper).Cmp(want) < 0 || upper-lower > 4*Epsilon*sum.Size() {
			t.Fatalf("trial %d: the bounds are %v and %v", trial, lower, upper)
		}
	}
}

func inFull(x ...float64) *big.Rat {
	sum := new(big.Rat)
	for _, v := range x {
		sum.Add(sum, new(big.Rat).SetFloat64(v))
	}
	return sum
}
