package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/play"
)

// A SmoothResult is the best profile found in a smooth game.
type SmoothResult struct {
	Status Status
	games.Profile
	// Value is the function at the profile, within Gap of the game's value, or NaN if the game has no Value.
	Value float64
	// Gap is at least the profile's duality gap, if the function is concave and
	// convex as it must be. It is +Inf if a player can gain without limit against the tangents.
	Gap float64
	// Residual is Gap, or on an unbounded set what duality.Residual puts in its place.
	Residual float64
	// Rounds counts the rounds of play, each of two or more gradients.
	Rounds int
}

// ErrNotSmooth is the error of Smooth for a gradient that no step is short enough to follow.
var ErrNotSmooth = play.ErrNotSmooth

// smoothRounds is the default limit. Gradients alone cannot show that a saddle point is missing.
const smoothRounds = 10_000_000

// Smooth solves g by restarted mirror prox, with a step that it finds as it goes.
// Where the gradient is steep at the edges of a simplex, the mirror is entropic, and never reaches them.
// Gradients do not tell the value, so the default accuracy is that for a value
// of 0. Without Options.Rounds it stops after ten million rounds.
func Smooth(ctx context.Context, g *games.Smooth, opts Options) (*SmoothResult, error) {
	if err := cmp.Or(g.Validate(), opts.validate()); err != nil {
		return nil, err
	}
	if opts.textbook() {
		return nil, fmt.Errorf("the method is %s; a smooth game has only %s", opts.Method, Auto)
	}
	opts.Rounds = cmp.Or(opts.Rounds, smoothRounds)
	g = new(*g)
	g.Row, g.Column = games.Until(ctx, g.Row), games.Until(ctx, g.Column)
	origin := smoothOrigin(g)
	method := play.NewMirrorProx(g, origin)
	s := &Solver{opts: opts, play: method}
	if err := s.setStart(g.Row, g.Column); err != nil {
		return nil, err
	}
	if method.LeaveEdges(s.start); !s.warm {
		s.start = origin
	}
	m := &s.monitor
	m.Reset(ctx, opts.criteria(), duality.NewSmoothJudge(g, origin), g.Row, g.Column, s.start)
	s.schedule.Reset(1, 0)
	if m.Examine(s.start); math.IsInf(m.Proof().Residual, 1) {
		return nil, errors.New("the gradient at the start is not finite")
	}
	r, err := s.run()
	if err != nil {
		return nil, err
	}
	value := math.NaN()
	if g.Value != nil {
		value = g.Value(r.Row, r.Column)
	}
	return &SmoothResult{Status: r.Status, Profile: r.Profile, Value: value, Gap: r.Gap(), Residual: r.Residual, Rounds: r.Rounds}, nil
}

// smoothOrigin returns the origins of the sets or, if the gradient is not finite
// there, as that of a logarithm is not at 0, a step from them toward the centres.
func smoothOrigin(g *games.Smooth) games.Profile {
	p := games.Profile{Row: make([]float64, g.Row.Dim()), Column: make([]float64, g.Column.Dim())}
	games.Origin(g.Row, p.Row)
	games.Origin(g.Column, p.Column)
	other := p.Clone()
	if g.Losses(other, p); kernel.Norm(other.Row)+kernel.Norm(other.Column) <= math.MaxFloat64 {
		return p
	}
	g.Row.Center(other.Row)
	g.Column.Center(other.Column)
	for _, side := range [...][2][]float64{{p.Row, other.Row}, {p.Column, other.Column}} {
		x, way := side[0], side[1]
		kernel.Axpby(way, 1, way, -1, x)
		kernel.Axpby(x, 1, x, 1/max(1, kernel.Norm(way)), way)
	}
	return p
}
