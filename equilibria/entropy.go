package equilibria

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve"
)

// entropyTolerance is the most that an answer may be shown to fall short of the greatest entropy.
const entropyTolerance = 1e-9

// MaxEntropy returns the equilibrium in which each player's mixture has the
// greatest entropy, with its proof. It plays every strategy that any
// equilibrium does, and treats equal strategies equally.
func (s *Set) MaxEntropy(ctx context.Context) (*solve.Result, error) {
	judge, err := duality.NewJudge(s.game)
	if err != nil {
		return nil, err
	}
	if a, _ := s.game.Matrix(); uniformIsOptimal(a) {
		p := s.game.Center()
		return &solve.Result{Status: solve.Solved, Profile: p, Certificate: judge.Certify(p), Rounds: s.solved.Rounds}, ctx.Err()
	}
	row, column, err := forBoth(ctx, s, polytope.maxEntropy, face.mixture)
	if err != nil {
		return nil, err
	}
	p := games.Profile{Row: row, Column: column}
	result := &solve.Result{Status: solve.RoundingLimit, Profile: p, Rounds: s.solved.Rounds}
	// The top may lie on a wall, and rounding may put it outside. A tiny step inward mends that.
	for _, inward := range [...]float64{0, 1e-14, 1e-12, 1e-10} {
		for player, x := range [...][]float64{row, column} {
			f := s.faces[player%len(s.faces)]
			kernel.Axpby(x, 1-inward, x, inward, f.mixture(f.inside()))
		}
		result.Certificate = judge.Certify(p)
		if result.Residual > max(s.solved.Residual, judge.Tolerance(p, result.Certificate)) && nearlyEqual(p, s.solved.Profile) {
			p.Set(s.solved.Profile) // whose rounding keeps clear of huge payoffs
			result.Certificate = judge.Certify(p)
		}
		if result.Residual <= judge.Tolerance(p, result.Certificate) || duality.Excused(result.Residual, result.Rounding, result.Value) {
			result.Status = solve.Solved
			return result, nil
		}
	}
	if s.isExact() {
		return result, nil
	}
	if err := s.turnExact(ctx); err != nil {
		return nil, err
	}
	return s.MaxEntropy(ctx)
}

func nearlyEqual(p, q games.Profile) bool {
	const threat = 1e-11 // the most weight that the solver puts on a loser
	return floats.EqualApprox(p.Row, q.Row, threat) && floats.EqualApprox(p.Column, q.Column, threat)
}

// maxEntropy returns the weights of greatest entropy, or errIllConditioned if it cannot show that.
func (f *floatFace) maxEntropy(ctx context.Context) ([]float64, error) {
	if f.isPoint() {
		return f.inside(), nil
	}
	top, err := maximiseEntropy(ctx, f.space, f.interior, kernel.Ones(f.weights()), f.classes.Size)
	if err != nil {
		return nil, err
	}
	// Entropy is concave, so its tangent bounds what any vertex can add.
	weights, s := f.weightsAt(top), newPrimalSimplex(f)
	tangent := surprises(weights, f.classes.Size)
	if err := s.Maximise(ctx, tangent, func() {}); err != nil {
		return nil, err
	}
	shortfall := kernel.Dot(tangent, s.point()[:len(weights)]) - kernel.Dot(tangent, weights)
	if !(shortfall <= entropyTolerance) || !f.admits(weights) {
		return nil, errIllConditioned
	}
	return weights, nil
}

// surprises returns −log of each strategy's weight, for classes of the given
// weights and sizes, or 0 where there is no weight. Their mean is the entropy.
func surprises(weights []float64, sizes []int) []float64 {
	all := make([]float64, len(weights))
	for k, weight := range weights {
		if weight > 0 {
			all[k] = math.Log(float64(sizes[k])) - math.Log(weight)
		}
	}
	return all
}
