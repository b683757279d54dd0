package rational

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/gametest"
)

// wildGuess is unrelated to the game: uniform, all zeros or a random support.
func wildGuess(r *rand.Rand, g *games.Game) games.Profile {
	p, kept := g.Center(), []float64{0, 0.3, 0.7, 1}[r.IntN(4)]
	for _, x := range [][]float64{p.Row, p.Column} {
		for i := range x {
			if r.Float64() >= kept {
				x[i] = 0
			}
		}
	}
	return p
}

func problem(g *games.Game) Problem { return Problem{g.Payoffs.(games.Matrix), g.Sign()} }

func mustSolve(t *testing.T, g *games.Game, guess games.Profile) *Solution {
	t.Helper()
	s, err := Solve(t.Context(), problem(g), guess)
	if err != nil {
		t.Fatal(err)
	}
	if !gametest.IsEquilibrium(g, s.Value, s.Row, s.Column) {
		t.Fatalf("%v is no equilibrium of %v", s, g.Payoffs)
	}
	return s
}

func TestAnyGuessEndsInAnEquilibrium(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, family := range []struct {
		name   string
		games  int
		payoff func(float64) float64
	}{
		{"ties", 600, func(v float64) float64 { return v }},
		{"near ties", 150, func(v float64) float64 { return v + 1e-15*float64(r.IntN(3)) }},
		{"offset", 150, func(v float64) float64 { return 1e15 + v }},
		{"subnormal", 50, func(v float64) float64 { return v * 5e-324 }},
		{"wild", 50, func(v float64) float64 { return v * []float64{1, 1, 1, 1e299, 1e-300}[r.IntN(5)] }},
	} {
		t.Run(family.name, func(t *testing.T) {
			for range family.games {
				g := gametest.Map(gametest.Degenerate(r, 9), family.payoff)
				g.Minimize = r.IntN(2) == 0
				mustSolve(t, g, mustSolve(t, g, wildGuess(r, g)).Rounded())
			}
		})
	}
}

func TestPayoffsAsWritten(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 50 {
		const n = 8
		var written [n][n]*big.Rat
		g := gametest.Fill(n, n, func(i, j int) float64 {
			written[i][j] = big.NewRat(r.Int64N(19)-9, 1+r.Int64N(12))
			nearest, _ := written[i][j].Float64()
			return nearest
		})
		g.Payoffs = g.Payoffs.(games.Matrix).WithExact(func(i, j int) *big.Rat { return written[i][j] })
		mustSolve(t, g, wildGuess(r, g))
	}
}

func TestDeterminantThatThePrimeDivides(t *testing.T) {
	p := new(big.Rat).SetInt(firstPrime().big())
	nearest, _ := p.Float64()
	g := gametest.Of([]float64{nearest, 0}, []float64{0, nearest})
	g.Payoffs = g.Payoffs.(games.Matrix).WithExact(func(i, j int) *big.Rat { return []*big.Rat{p, {}}[i^j] })
	if s := mustSolve(t, g, g.Center()); s.Row[0].String() != "1/2" {
		t.Errorf("got %v, want 1/2 each", s.Row)
	}
}

func TestLongFractionsAreReconstructed(t *testing.T) {
	power := func(base, exponent int64) *big.Int {
		return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
	}
	for length := int64(1); length < 3000; length += length/2 + 1 {
		numerator, denominator := power(-3, length), power(5, length)
		modulus := power(7, 2*length+20)
		residue := new(big.Int).ModInverse(denominator, modulus)
		residue.Mul(residue, numerator).Mod(residue, modulus)
		f := reconstruct(t.Context(), []big.Int{*residue}, modulus)
		if f == nil || f.numerators[0].Cmp(numerator) != 0 || f.denominator.Cmp(denominator) != 0 {
			t.Errorf("(-3/5)^%d came back as %v", length, f)
		}
	}
}

func TestDoubleDoubleSeesThroughTheLastBits(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 20 {
		u, v := r.Float64(), r.Float64()
		g := gametest.Fill(15, 15, func(i, j int) float64 { return math.Sin(u + float64(i) - v*float64(j)) }) // of rank 2, but for rounding
		got, unique := SolveDoubleDouble(t.Context(), problem(g), wildGuess(r, g))
		if want := mustSolve(t, g, g.Center()).Rounded(); !unique || !floats.EqualApprox(got.Row, want.Row, 1e-9) {
			t.Errorf("got %v and %v, want only %v", got.Row, unique, want.Row)
		}
	}
	tied := gametest.Of([]float64{1, -1}, []float64{-1, 1}, []float64{0, 0})
	if _, unique := SolveDoubleDouble(t.Context(), problem(tied), tied.Center()); unique {
		t.Error("a game with many equilibria was called unique")
	}
}

// Pivots on huge payoffs can leave the right basis with weights of only five good digits.
func TestTheOnlyEquilibriumHasAllItsDigits(t *testing.T) {
	const tries = 30
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-11*b } // however tiny the weight
	shown := 0
	for seed := range uint64(tries) {
		r := rand.New(rand.NewPCG(seed, 8))
		g := gametest.Fill(30, 30, func(_, _ int) float64 {
			if r.IntN(15) == 0 {
				return 1e14 * float64(2*r.IntN(2)-1)
			}
			return float64(r.IntN(5) - 2)
		})
		got, unique := SolveDoubleDouble(t.Context(), problem(g), g.Center())
		if !unique {
			continue
		}
		shown++
		if want := mustSolve(t, g, got).Rounded(); !slices.EqualFunc(slices.Concat(got.Row, got.Column), slices.Concat(want.Row, want.Column), near) {
			t.Errorf("seed %d: got %v, want %v", seed, got, want)
		}
	}
	if shown < tries/2 {
		t.Errorf("only %d of %d games were shown to have one equilibrium", shown, tries)
	}
}

func TestCancelledContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := gametest.Of([]float64{4, 1}, []float64{1, 2})
	if _, err := Solve(ctx, problem(g), g.Center()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func BenchmarkWildPayoffsFromNothing(b *testing.B) {
	r := rand.New(rand.NewPCG(3, 3))
	g := gametest.Fill(20, 20, func(_, _ int) float64 { return r.NormFloat64() * math.Pow(1e299, float64(r.IntN(10)/9)) })
	for b.Loop() {
		if _, err := Solve(b.Context(), problem(g), g.Center()); err != nil {
			b.Fatal(err)
		}
	}
}
