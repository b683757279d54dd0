package play

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/saddle/saddle/internal/kernel"
)

func TestLiveProductsCatchUpWithWholeOnes(t *testing.T) {
	const m, n = 90, 70
	random, whole := rand.New(rand.NewPCG(1, 1)), kernel.Halves{}.Reshape(m, n)
	payoffs := kernel.Noise(make([]float64, m*n))
	for i := range m {
		kernel.SetHalves(whole, i, payoffs[i*n:], 0, 1, kernel.Ones(n))
	}
	c := newLiveCopy(whole, false)
	got := [...][]float32{make([]float32, n), make([]float32, m)}
	sums := [...][]float32{make([]float32, m), make([]float32, n)}
	for round := 1; round <= 10*roundsPerCatchUp; round++ {
		for k, side := range [...]*liveSide{&c.rows, &c.columns} {
			step, gain, want := make([]float32, len(sums[k])), make([]float32, len(got[k])), make([]float32, len(got[k]))
			for i := round / 3; i < 20+round/3; i++ { // strategies come and go
				step[i] = float32(random.NormFloat64())
			}
			kernel.Add(sums[k], step)
			side.multiply(gain, step)
			kernel.Add(got[k], gain)
			side.product(&whole, want, sums[k])
			for j := range want {
				stillLive := round/3 <= j && j < 20+((round-1)/roundsPerCatchUp*roundsPerCatchUp-1)/3 // from before the last catching up
				if (stillLive || round%roundsPerCatchUp == 0) && !(math.Abs(float64(got[k][j]-want[j])) < 1e-3) {
					t.Fatalf("round %d, player %d: loss %d is %v, want %v", round, k, j, got[k][j], want[j])
				}
			}
		}
	}
	if c.part.Rows == 0 || c.part.Rows > 30 {
		t.Errorf("the part has %d rows, of which 20 move", c.part.Rows)
	}
}
