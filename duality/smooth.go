package duality

import (
	"context"
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// A smoothProver bounds gaps in a smooth game from gradients alone. A convex loss
// lies above its tangents, so no reply gains more than it would against the tangent.
type smoothProver struct {
	game        *games.Smooth
	row, column *side
	atOrigin    float64 // the local gap there
	nudged      games.Profile
}

// NewSmoothJudge returns the judge of g, which must be valid, and whose gradient must be finite at
// origin. Gradients do not tell the value, so its certificates count from the payoff at the profile.
func NewSmoothJudge(g *games.Smooth, origin games.Profile) *Judge {
	j := &Judge{accuracy: FullAccuracy}
	s := &smoothProver{game: g, row: &j.bilinear.row.side, column: &j.bilinear.column.side, nudged: origin.Clone()}
	s.row.reset(&games.Player{Set: g.Row})
	s.column.reset(&games.Player{Set: g.Column})
	// With no prices, a polytope's own best reply must serve.
	s.row.set, s.column.set = g.Row, g.Column
	s.row.terms, s.column.terms = terms{}, terms{}
	j.prover = s
	s.atOrigin = j.Certify(origin).Local.Gap
	j.bilinear.atOrigin = s.atOrigin
	return j
}

// nudgeShare is a small relative change of a profile. How far the gradient follows it tells the size of its terms.
const nudgeShare = 1e-6

func (s *smoothProver) certify(_ context.Context, p games.Profile) Certificate {
	s.row.nudge(s.nudged.Row, p.Row)
	s.column.nudge(s.nudged.Column, p.Column)
	s.game.Losses(games.Profile{Row: s.row.sizes, Column: s.column.sizes}, s.nudged)
	s.game.Losses(games.Profile{Row: s.row.loss, Column: s.column.loss}, p)
	rowGain, rowRounding := s.row.tangentGain(p.Row)
	columnGain, columnRounding := s.column.tangentGain(p.Column)
	c := Certificate{Bounds: Bounds{-columnGain, rowGain}, Rounding: rowRounding + columnRounding}
	c.settle(0)
	c.localize(s.row, s.column, p)
	return c
}

// tangentGain bounds what a reply gains over x against the tangent. s.sizes must hold the gradient at the nudged profile.
func (s *side) tangentGain(x []float64) (gain, rounding float64) {
	for i, loss := range s.loss {
		s.sizes[i] = math.Abs(s.sizes[i]-loss) / nudgeShare
		if !(s.sizes[i] <= math.MaxFloat64) {
			s.sizes[i] = 0
		}
	}
	kernel.AbsDiff(s.scratch, s.loss, 0) // and room for a caller's arithmetic, which we cannot see
	kernel.Axpby(s.sizes, 16, s.sizes, 1, s.scratch)
	kernel.Affine(s.sizes, 1, s.sizes, kernel.Sum(s.sizes)/float64(8*len(s.sizes)))
	s.replyOnAnySet()
	paid := kernel.AccurateDot(s.loss, x)
	gain = paid.Value() - s.least + s.doubt + kernel.Epsilon*paid.Size()
	if gain > -sloppiest*paid.Size() {
		gain = max(gain, 0)
	}
	return gain, roundings * (s.doubt + kernel.Epsilon*paid.Size())
}

// nudge sets dst to a point of the set whose coordinates differ from those of x by about nudgeShare.
func (s *side) nudge(dst, x []float64) {
	kernel.Affine(s.scratch, nudgeShare, kernel.Noise(s.scratch), 1)
	kernel.Multiply(dst, s.scratch, x)
	games.Normalize(s.set, dst)
}

func (*smoothProver) finestPayoff() float64 { return 0 }

func (s *smoothProver) stakes(games.Profile, float64, float64) float64 { return s.atOrigin }
