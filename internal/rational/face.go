package rational

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"
)

// A Face is all of one player's optimal strategies, with a vertex of them in hand.
// Its rays have the variables of the subgame, and then a slack for each rival strategy outside it.
type Face struct {
	only []float64 // the whole face, if that was clear without exact arithmetic

	*simplex
	strategies int
	members    []int
	first      int    // the label of the first member
	edges      []*ray // one for each nonbasic variable that costs nothing
	moved      bool
	torn       error // why a pivot was left half done, which makes the face useless
}

// Faces returns the row player's face and the column player's. Its arguments are those of Solve.
func Faces(ctx context.Context, g Problem, guess Pair) (faces [2]*Face, err error) {
	guess, unique := SolveDoubleDouble(ctx, g, guess)
	if unique {
		return [2]*Face{{only: guess.Row}, {only: guess.Column}}, nil
	}
	s := &search{Problem: g}
	tied, err := s.run(ctx, guess)
	if err == nil && !isEmpty(tied) {
		if err = s.widen(ctx, tied); err == nil {
			err = s.locate(ctx)
		}
	}
	if err != nil {
		return faces, err
	}
	return both(func(player int) (*Face, error) { return s.face(ctx, player) })
}

func (s *search) face(ctx context.Context, player int) (*Face, error) {
	b, rival := &s.basis, 1-player
	rays := [][]big.Int{s.points[player].numerators} // the vertex, and then the edges
	for label, cost := range s.points[rival].numerators {
		if !b.isBorder(label) && cost.Sign() == 0 && !b.solves(player, label) {
			edge, err := b.solve(ctx, player, label)
			if err != nil {
				return nil, err
			}
			rays = append(rays, edge.numerators)
		}
	}
	if len(rays) > 1 {
		for _, j := range s.outsiders(rival) {
			slack, err := s.slack(ctx, player, j)
			if err != nil {
				return nil, err
			}
			for k, variables := range rays {
				rays[k] = append(variables, *slack(variables))
			}
		}
	}
	f := &Face{simplex: b.newSimplex(player, rays[0]), strategies: s.strategies(player), members: s.members[player], first: b.label(player, 1)}
	for _, edge := range rays[1:] {
		f.edges = append(f.edges, b.ray(player, edge))
	}
	return f, nil
}

// mass returns the sum of the absolute weights in a ray.
func (f *Face) mass(v *ray) *big.Int {
	var total, size big.Int
	for k := range f.members {
		total.Add(&total, size.Abs(&v.at[f.first+k]))
	}
	return &total
}

// Mixture returns the vertex in hand, rounded. A weight is 0 only if it is exactly 0.
func (f *Face) Mixture() []float64 {
	if f.only != nil {
		return f.only
	}
	x, total := make([]float64, f.strategies), f.mass(f.vertex)
	for k, i := range f.members {
		if weight := &f.vertex.at[f.first+k]; weight.Sign() > 0 {
			x[i] = max(quotient(weight, total), math.SmallestNonzeroFloat64)
		}
	}
	return x
}

// Moved reports whether the face has had more than one vertex in hand.
func (f *Face) Moved() bool { return f.moved }

// Varying returns the strategies whose weights change along some edge. The others are the same all over the face.
func (f *Face) Varying() (strategies []int) {
	for k, i := range f.members {
		if slices.ContainsFunc(f.edges, func(edge *ray) bool { return edge.at[f.first+k].Sign() != 0 }) {
			strategies = append(strategies, i)
		}
	}
	slices.Sort(strategies)
	return strategies
}

// Maximise follows the steepest edges to a vertex x at which ⟨goal, x⟩ is greatest,
// and calls visit at each on the way. It rounds the goal to multiples of 2⁻⁵².
func (f *Face) Maximise(ctx context.Context, goal []float64, visit func()) error {
	worth := make([]big.Int, len(f.members))
	for k, i := range f.members {
		if goal[i] != 0 {
			big.NewFloat(goal[i] * 0x1p52).Int(&worth[k])
		}
	}
	for f.torn == nil && ctx.Err() == nil {
		var best *ray
		steepest := -1.0
		for _, edge := range f.edges {
			if gain := dot(worth, edge.at[f.first:]); gain.Sign() > 0 {
				if slope := quotient(gain, f.mass(edge)); slope > steepest {
					best, steepest = edge, slope
				}
			}
		}
		if best == nil {
			return nil
		}
		if f.pivot(ctx, best) {
			f.moved = true
			visit()
		}
	}
	return cmp.Or(ctx.Err(), f.torn)
}

// pivot follows an edge, brings the others up to date, and reports whether the vertex has moved.
func (f *Face) pivot(ctx context.Context, edge *ray) bool {
	leaving, moved := f.follow(edge)
	for _, other := range f.edges {
		if other != edge && other.at[leaving].Sign() != 0 {
			if f.torn = ctx.Err(); f.torn != nil {
				return false
			}
			other.cancel(edge, leaving, &f.scratch)
		}
	}
	for _, k := range edge.support {
		edge.at[k].Neg(&edge.at[k])
	}
	return moved
}
