package rank

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/solve"
)

// count sees who is provisional.
func (l *league) count(minimize bool) (err error) {
	if l.Matches == nil {
		return nil
	}
	sample := counts.Sample{Matches: l.Matches, Variances: l.Variances, Mirror: indices.All(l.size), Payoffs: l.Payoffs}
	if !l.full {
		sample.Estimated = func(i, j int) bool { return math.IsNaN(l.results.At(i, j)) }
	}
	var known mat.Dense
	known.Apply(func(_, _ int, v float64) float64 { return zeroIfNaN(v) }, l.results)
	if len(l.Unmet) > 0 { // such a cell may have been given a count
		var matches mat.Dense
		matches.Apply(func(i, j int, count float64) float64 {
			if math.IsNaN(l.results.At(i, j)) {
				return 0
			}
			return zeroIfNaN(count)
		}, l.Matches)
		sample.Matches = &matches
	}
	g := games.FromMatrix(&known)
	g.Minimize = minimize
	if l.table, err = counts.New(g, sample, l.Counts); err != nil {
		return err
	}
	l.Counted, l.MinGames = true, l.table.Row.MinGames
	return nil
}

// addElo gives the agents all that their counts tell.
func (l *league) addElo(ctx context.Context) error {
	if l.table == nil {
		return nil
	}
	elo := l.table.Elo()
	resamples, err := l.table.Resample(ctx, l.weigh)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		l.Status = solve.TimeLimit
	case errors.Is(err, context.Canceled):
		l.Status = solve.Interrupted
	case err != nil:
		return err
	}
	l.HasElo = elo != nil
	for k := range l.Agents {
		a := &l.Agents[k]
		a.Games = l.table.Row.Games[a.Index]
		if l.HasElo {
			a.Elo = elo[a.Index]
		}
		if resamples == nil {
			continue
		}
		l.Resamples, a.Played = resamples.Count, resamples.Played.Row[a.Index]
		if resamples.Elo != nil {
			a.EloInterval = resamples.Elo[a.Index]
		}
	}
	return nil
}

// weigh finds each group's weights in a resample.
func (l *league) weigh(ctx context.Context, resample *games.Game) (games.Profile, error) {
	a, _ := resample.Matrix()
	for i := range l.size {
		_, row := a.Row(i)
		for j, own := range row[:i] {
			_, rival := a.Row(j)
			lead := own/2 - rival[i]/2
			if l.Logit {
				const least = 1e-12 // of a rate, so that the odds are finite
				lead = math.Log(max(own, least) / max(rival[i], least))
			}
			row[j], rival[i] = lead, -lead
		}
		row[i] = 0
	}
	weights := make([]float64, l.size)
	for _, g := range l.groups {
		p, err := counts.Solve(ctx, resample, counts.Subgame(resample, g.established, g.established), g.established, g.established)
		if err != nil {
			return p, err
		}
		floats.Add(weights, p.Row)
	}
	return games.Profile{Row: weights}, nil
}
