package interior

import (
	"context"
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// Newton's method and an LDLᵀ without pivoting care nothing for units, so the
// data are never scaled. Only the regularisation and the measures of error need
// units, and they take them from the iterate: each node has a size, and a force,
// which is the sum of the absolute terms of its equation. So an entry of 1e12
// counts for as long as play has not left it.

// The proximal term's share of force over size. It slows the steps by about that
// much, and costs the factor ε/share in rounding. Steps take the small one until
// pivots are lost, which takes equations that are singular for both players.
const (
	smallShare = 1e-12
	faceShare  = 1e-8 // in Polish, where nothing else is on the diagonal
	safeShare  = 1e-7
)

// curvedShare is the least size of a coordinate with a quadratic cost, as a share of how far its force would move it.
// One that ends at 0 has no dual to take up its slope, which would count for nothing if its size fell with μ.
const curvedShare = 1e-6

// scale returns the sum of the Lagrangian's absolute terms.
func (s *Solver) scale() float64 { return kernel.Dot(s.size, s.force) }

// resize sets the sizes. A node at 0 has the size that would move the Lagrangian
// by μ. A coordinate's grows only with the coordinate, or else sizes and forces would feed each other.
func (s *Solver) resize() {
	for _, own := range s.sides {
		for i := own.first; i < own.ball; i++ {
			old, least := s.size[i], s.mu/s.force[i]
			if q := own.curvature(i - own.first); q > 0 && old > 0 {
				least = max(least, curvedShare*s.force[i]/q)
			}
			if old > 0 && (i < own.multipliers && least > old || s.force[i] == 0) {
				least = old
			} else if s.force[i] == 0 {
				least = 1
			}
			s.size[i] = math.Abs(s.w[i])
			if s.size[i] < least {
				s.size[i] = least
			}
		}
		clear(s.size[own.ball:own.end])
		if multipliers := s.size[own.multipliers:own.ball]; s.steps == 0 {
			// They start at 0, but each may come to answer for all the coordinates.
			kernel.Affine(multipliers, float64(own.dim()), multipliers, 0)
		}
	}
}

// measure sets the forces, if μ has moved far since it last did, and then the sizes.
func (s *Solver) measure() {
	if fall := s.measured / s.mu; fall > 100 || fall < 0.1 {
		s.measured = s.mu
		s.system.magnify(s.force, s.size, s.constants)
	}
	s.resize()
}

// regularize sets dst to the diagonal of a proximal term, that share of each node's force over its size.
func (s *Solver) regularize(dst []float64, share float64) {
	kernel.Affine(dst, share, s.force, 0x1p-400)
	kernel.Quotients(dst, dst, s.size, 0)
	for _, own := range s.sides {
		clear(dst[own.ball:own.end])
	}
	for _, i := range s.fixed {
		dst[i] = pinned
	}
}

// factorize factors Newton's matrix with s.diagonal. It overwrites s.work.
func (s *Solver) factorize(ctx context.Context) error {
	if s.system.pivoted != nil {
		s.regularize(s.work, 1)
	}
	return s.system.factorize(ctx, s.diagonal, s.work)
}

// weigh returns how much errors in the equations can move the Lagrangian. It overwrites s.work.
func (s *Solver) weigh(errors []float64) float64 {
	kernel.AbsDiff(s.work, errors, 0)
	s.dropFixed(s.work)
	return kernel.Dot(s.work, s.size)
}

func (s *Solver) dropFixed(v []float64) {
	for _, i := range s.fixed {
		v[i] = 0
	}
}
