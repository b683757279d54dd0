package play

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/gametest"
)

// The rows are of every kind and size, and some repeat. Each projection starts from the last one's multipliers.
func TestTheProjectorAgreesWithTheInteriorPointMethod(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 1))
		n := 3 + r.IntN(40)
		base := []games.Set{games.Simplex(n), games.NewCappedSimplex(n, 2/float64(n), 1), games.NewBox(n, 0, math.Inf(1)), games.Free(n)}[seed%4]
		var constraints []games.Constraint
		for range 1 + r.IntN(6) {
			factors := gametest.Vector(r, n, math.Pow10(r.IntN(7)-3))
			clear(factors[1+r.IntN(n):])
			level, room := floats.Sum(factors)/float64(n), floats.Norm(factors, 2)/100
			below, above := []float64{0, room, math.Inf(1)}[r.IntN(3)], []float64{0, room, math.Inf(1)}[r.IntN(3)]
			for range 1 + r.IntN(2) {
				constraints = append(constraints, games.NewConstraint("", factors, level-below, level+above))
			}
		}
		set, err := games.Constrain(t.Context(), base, constraints...)
		if err != nil {
			t.Fatal(err)
		}
		p, got, want := newProjector(set.Describe(), n), make([]float64, n), make([]float64, n)
		for k := range 4 {
			v := gametest.Vector(r, n, math.Pow10(-r.IntN(3)))
			p.project(got, v, 1+r.Float64())
			if set.Project(want, v); !(floats.Distance(got, want, 2) < 1e-6) {
				t.Errorf("seed %d, projection %d: off by %g", seed, k, floats.Distance(got, want, 2))
			}
		}
	}
}
