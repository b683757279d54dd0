package duality

import (
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// A side is one player's loss gradient, with what is needed to judge it on any set.
type side struct {
	set   games.Set
	loss  []float64
	sizes []float64 // of the terms that make up each coordinate of loss

	wide    bool      // the set may have bounds that are far from binding
	scales  []scale   // of its coordinates, if so and the game is bilinear
	refined []float64 // the loss without what rounding the rival's strategy did to it, or nil

	least, doubt float64 // the set's least loss, and what that can be off by
	scratch      []float64

	terms
}

func (s *side) reset(p *games.Player) {
	set := games.Relaxed(p.Set)
	n := set.Dim()
	s.set, s.wide = set, Wide(set)
	s.scales, s.refined = nil, nil
	s.terms.reset(p, s.wide)
	s.loss, s.sizes, s.scratch = kernel.Resize(s.loss, n), kernel.Resize(s.sizes, n), kernel.Resize(s.scratch, n)
}

// replyOnAnySet takes the set's own best reply, and bounds what rounding can do to it.
func (s *side) replyOnAnySet() {
	s.least, s.doubt = s.set.BestReply(nil, s.loss), 0
	kernel.Affine(s.scratch, kernel.Epsilon, s.sizes, 0)
	if set, ok := s.set.(games.Sensitive); ok {
		s.doubt = set.ReplyError(s.loss, s.scratch)
	} else if radius := s.set.Radius(); !math.IsInf(radius, 1) {
		errors := kernel.Norm(s.scratch) + float64(len(s.loss))*kernel.Epsilon*kernel.Norm(s.loss)
		s.set.Center(s.scratch)
		s.doubt = errors * (kernel.Norm(s.scratch) + radius)
	} else if s.player != nil && kernel.Nonzeros(s.sizes) > 0 {
		s.doubt = math.Inf(1)
	}
	if math.IsInf(s.doubt, 1) || math.IsInf(s.least, -1) { // rounding alone could open a way without end
		s.least, s.doubt = math.Inf(-1), 0
	}
	if s.curvature != nil {
		least, size := curvedReply(s.set, s.curvature, s.guess, s.loss, s.sizes, s.scratch)
		if least-kernel.Epsilon*size > s.least-s.doubt {
			s.least, s.doubt = least, kernel.Epsilon*size
		}
	}
}
