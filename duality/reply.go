package duality

import (
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// A reply bounds from below, through every rounding, the loss of a player who
// replies best to its rival's strategy in a bilinear game.
type reply struct {
	side
	linear, rivalLinear []float64 // nil for none
	mixes, rivalMixes   bool
	sign                float64 // turns a payoff into this player's loss

	// For stored payoffs: the coordinates that can matter, with accurate sums of the payoff.
	contenders []int
	sums       accurateSums
}

func (r *reply) reset(player, rival *games.Player, sign float64) {
	r.side.reset(player)
	r.sign, r.contenders = sign, r.contenders[:0]
	r.linear, r.rivalLinear = nil, nil
	r.mixes, r.rivalMixes = player.Mixes() && r.player == nil, rival.Mixes()
	if player.HasLinear() {
		r.linear = player.Linear
	}
	if rival.HasLinear() {
		r.rivalLinear = rival.Linear
	}
}

// sample guesses the sizes of the terms where there are only products.
func (r *reply) sample(multiply product, against []float64) {
	sampleSizes(r.sizes, multiply, against)
	for i, loss := range r.loss {
		r.sizes[i] += math.Abs(loss)
	}
}

// sharpen recomputes, in twice the precision, the coordinates of the loss that
// can matter. On a simplex those are the ones within rounding of the least.
func (r *reply) sharpen(against []float64, magnitude float64, a games.Matrix, byColumns bool) {
	cutoff := math.Inf(1)
	if r.mixes {
		length := 1.0
		if !r.rivalMixes {
			length = kernel.Norm(against) * math.Sqrt(float64(len(against)))
		}
		least, _ := kernel.Extremes(r.loss)
		perTerm := kernel.Epsilon*(magnitude*length+math.Abs(least)) + math.SmallestNonzeroFloat64
		cutoff = least + 2*float64(kernel.Nonzeros(against)+3)*perTerm
	}
	r.contenders = kernel.Resize(r.contenders, len(r.loss))[:0]
	for i, loss := range r.loss {
		if !(loss > cutoff) {
			r.contenders = append(r.contenders, i)
		}
	}
	sums := r.sums.of(a, byColumns, r.contenders, against)
	for k, i := range r.contenders {
		if r.linear != nil {
			sums[k].Add(r.linear[i], 1)
		}
		r.loss[i], r.sizes[i] = r.sign*sums[k].Value(), sums[k].Size()
	}
}

// leastLoss returns a number at or below the player's loss under a best reply,
// and how much of that is owed to the rounding of the rival's strategy.
func (r *reply) leastLoss(own, against []float64, rival *terms) (least, rounding float64) {
	var size, inPlay float64 // of the terms of the best reply, and of the player's own mixture
	if r.mixes && len(r.contenders) > 0 {
		least = math.Inf(1)
		for k, sum := range r.sums.all {
			inPlay += own[r.contenders[k]] * sum.Size()
			if loss := sum.Lower(r.sign); loss < least {
				least, size = loss, sum.Size()
			}
		}
		r.least, r.doubt = least, kernel.Epsilon*size
	} else {
		r.replyOnAnySet()
		least, size = kernel.AddDown(r.least, -r.doubt), r.doubt/kernel.Epsilon
	}
	if r.rivalLinear != nil {
		sum := kernel.AccurateDot(r.rivalLinear, against)
		least = kernel.AddDown(least, sum.Lower(r.sign))
		size += sum.Size()
	}
	hasTerms := r.player != nil || rival.player != nil || rival.overdraft > 0
	if hasTerms {
		sizes := r.tangent.Size + rival.costSize
		for _, term := range [...]float64{r.tangent.Height, -rival.cost, -rival.overdraft, -kernel.Epsilon * sizes} {
			least = kernel.AddDown(least, term)
		}
		size += sizes
	}
	if r.rivalMixes && least > math.Inf(-1) {
		least = r.allowForMass(against, least, size, r.linear != nil || hasTerms)
	}
	return least, roundings * (kernel.Epsilon*max(size, inPlay) + float64(len(against)+2)*math.SmallestNonzeroFloat64)
}

// allowForMass widens a bound so that it holds for the rival's mixture both as
// it stands and divided by its exact sum, which rounding keeps from being 1.
func (r *reply) allowForMass(mixture []float64, least, size float64, affine bool) float64 {
	excess := kernel.AccurateSum(mixture)
	excess.Add(-1, 1)
	below, above := excess.Bounds()
	// Dividing by the sum takes stake·off from the bound.
	stake, off := least, above
	if affine {
		stake, off = size+math.Abs(least), max(above, -below)
	} else if least < 0 {
		stake, off = -least, -below
	}
	if !(stake > 0 && off > 0) {
		return least
	}
	return kernel.AddDown(least, -stake*off*(1+0x1p-20)/(1+below)-math.SmallestNonzeroFloat64)
}
