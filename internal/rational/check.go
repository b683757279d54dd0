package rational

import (
	"context"
	"math"
	"math/big"
)

// challengers returns each player's strategies outside the subgame that beat the value, and those that tie.
func (s *search) challengers(ctx context.Context) (better, tied [2][]int, err error) {
	for player := range s.points {
		if better[1-player], tied[1-player], err = s.replies(ctx, player); err != nil {
			break
		}
	}
	return better, tied, err
}

// replies returns the rival's strategies outside the subgame that beat the value
// against a player's point, and those that tie. Floating point clears those that are
// worse by far more than its error bound, and the rest are summed exactly.
func (s *search) replies(ctx context.Context, player int) (better, tied []int, err error) {
	const (
		errorBound = 1e-9      // far above the relative error of a sum of any length allowed
		underflow  = 0x1p-1000 // far above the absolute error of a tiny number
	)
	point, rival := s.points[player], 1-player
	var played []int
	var weights []float64
	for k, i := range s.members[player] {
		if n := &point.numerators[s.basis.label(player, k+1)]; n.Sign() != 0 {
			played, weights = append(played, i), append(weights, quotient(n, point.denominator))
		}
	}
	value := quotient(s.value(player))
	for _, j := range s.outsiders(rival) {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		excess, size := -value, math.Abs(value)+underflow
		for k, i := range played {
			gain := s.roundedGain(player, i, j)
			excess += weights[k] * gain
			size += (weights[k] + underflow) * math.Abs(gain)
		}
		if float64(rival-player)*excess > errorBound*size {
			continue
		}
		slack, err := s.slack(ctx, player, j)
		if err != nil {
			return nil, nil, err
		}
		switch slack(point.numerators).Sign() {
		case -1:
			better = append(better, j)
		case 0:
			tied = append(tied, j)
		}
	}
	return better, tied, nil
}

// slack returns that of the rival's strategy j, in a unit of its own, as a linear function of a player's variables.
func (s *search) slack(ctx context.Context, player, j int) (func(variables []big.Int) *big.Int, error) {
	members, border := s.members[player], s.basis.label(player, 0)
	gains, err := overOne(ctx, len(members), func(k int) *big.Rat { return s.gain(player, members[k], j) })
	return func(variables []big.Int) *big.Int {
		excess := dot(gains.numerators, variables[border+1:])
		excess.Mul(excess, s.basis.entries.denominator).Add(excess, new(big.Int).Mul(&variables[border], gains.denominator))
		if player == column {
			excess.Neg(excess)
		}
		return excess
	}, err
}
