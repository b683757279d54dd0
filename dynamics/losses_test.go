package dynamics

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/catalog"
	"github.com/saddle/saddle/internal/treetest"
)

func TestLaidOutLossesAreThoseOfTheLeaves(t *testing.T) {
	leduc, _ := catalog.Leduc(5)
	rng, all := rand.New(rand.NewPCG(1, 1)), []*games.Game{leduc}
	for trial := range 30 {
		all = append(all, treetest.Random(rng, 1+trial%7, float64(trial%3)/2, rng.NormFloat64))
	}
	for trial, g := range all {
		p, got, want := g.Center(), g.Center(), g.Center()
		for _, v := range [][]float64{p.Row, p.Column} {
			for k := range v {
				v[k] = rng.Float64()
			}
		}
		for _, g.Minimize = range []bool{false, true} {
			lossFinders(g)().Losses(got, p)
			if g.Losses(want, p); !floats.EqualApprox(got.Row, want.Row, 1e-14) || !floats.EqualApprox(got.Column, want.Column, 1e-14) {
				t.Errorf("tree %d, minimize %v: the losses differ", trial, g.Minimize)
			}
		}
	}
}
