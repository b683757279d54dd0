package answer

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/prose"
)

// Sampling says what was made of the counts of games.
type Sampling struct {
	Resamples int `json:"resamples"`
	Seed      int `json:"seed"`
}

// Widen makes the answer to a counts.Subgame one to the whole game g, whose other strategies are not played.
func (s *Solution) Widen(g *games.Game, rows, columns []int) {
	for side, p := range s.players() {
		places, whole := [...][]int{rows, columns}[side], playerOf(g, side)
		if places == nil {
			continue
		}
		n := whole.Set.Dim()
		p.Labels = whole.AllLabels()
		p.Strategy = spread(p.Strategy, places, n, 0)
		p.loses = spread(p.loses, places, n, math.NaN())
		p.Ranges = spread(p.Ranges, places, n, report.Floats{0, 0})
		if s.Exact != nil {
			fractions := [...]*[]string{&s.Exact.Row, &s.Exact.Column}[side]
			*fractions = spread(*fractions, places, n, "0")
		}
	}
	s.Game = g
}

// spread puts the values at their places among n, if there are any.
func spread[T any](values []T, places []int, n int, others T) []T {
	if values == nil {
		return nil
	}
	all := slices.Repeat([]T{others}, n)
	for k, i := range places {
		all[i] = values[k]
	}
	return all
}

// SetCounts adds each strategy's games, its payoff against the rival and, unless r is nil, how often it is played.
func (s *Solution) SetCounts(t *counts.Table, r *counts.Resamples, seed int) {
	s.Sampling = &Sampling{Seed: seed}
	for side, p := range s.players() {
		own := [...]counts.Side{t.Row, t.Column}[side]
		p.Games, p.minGames = own.Games, own.MinGames
		if p.Field != nil {
			return // it is no one's choice
		}
		if slices.Contains(own.Provisional, true) {
			p.Provisional = own.Provisional
		}
		if r != nil {
			s.Resamples, p.Played = r.Count, pair(r.Played)[side]
		}
		if p.Payoffs == nil {
			p.Payoffs = make([]float64, len(p.Strategy))
			if side == 0 {
				s.Game.Payoffs.MulVec(p.Payoffs, s.Column.Strategy)
			} else {
				s.Game.Payoffs.MulVecTrans(p.Payoffs, s.Row.Strategy)
			}
		}
	}
}

// SetProvisional says which strategies of the whole game were left out of the one that was judged.
func (v *Verification) SetProvisional(g *games.Game, t *counts.Table) {
	for side, own := range [...]counts.Side{t.Row, t.Column} {
		s := v.standings()[side]
		s.minGames = own.MinGames
		for i, provisional := range own.Provisional {
			if provisional {
				s.LeftOut = append(s.LeftOut, playerOf(g, side).Label(i))
			}
		}
	}
}

func (v *Verification) describeProvisional(out *report.Printer) {
	out.Break()
	if v.Row.LeftOut != nil {
		out.Linef("%s", leftOut(v.Row.LeftOut, v.Row.minGames))
	}
	if v.Column.LeftOut != nil && !slices.Equal(v.Column.LeftOut, v.Row.LeftOut) {
		out.Linef("Among the columns, %s", leftOut(v.Column.LeftOut, v.Column.minGames))
	}
}

// IsProvisional reports whether strategy i has too few games to be played.
func (p *Player) IsProvisional(i int) bool { return p.Provisional != nil && p.Provisional[i] }

// Cells says which payoffs stand on little, for a picture.
type Cells struct {
	Matches   mat.Matrix          // nil if the games are not counted
	Estimated func(i, j int) bool // nil if none is
}

// countColumns returns what the counts add to a mixture: all of it, or what a person needs.
func (s *Solution) countColumns(p *Player, all bool) (columns []column) {
	if p.Played != nil {
		name := "in resamples"
		if all && s.Unique != nil { // the ranges have a column of that name
			name = "played_in_resamples"
		} else if all {
			name = "played"
		}
		columns = append(columns, column{name, func(i int) report.Cell { return share(p.Played[i]) }})
	}
	if s.Sampling != nil && all {
		columns = append(columns, column{"resamples", func(int) report.Cell { return report.Int(s.Resamples) }})
	}
	if p.Games != nil {
		columns = append(columns, column{"games", func(i int) report.Cell { return gamesCell(p.Games[i]) }})
	}
	if p.Provisional != nil && all {
		columns = append(columns, column{"provisional", func(i int) report.Cell { return flag(p.Provisional[i]) }})
	}
	return columns
}

// provisionalTable rates the provisional strategies by what they would gain over the value, best first.
func (s *Solution) provisionalTable(p *Player) (t report.Table, names []string) {
	listed := indices.Where(len(p.Provisional), p.IsProvisional)
	rating := func(i int) float64 { return p.sign() * (p.Payoffs[i] - float64(s.Value)) }
	t.Header = []string{"Provisional", "Rating", "Games"}
	if s.Trust != nil {
		rating = func(i int) float64 { return p.Payoffs[i] }
		t.Header[1] = "Against the field"
	}
	p.sortByPayoff(listed)
	for _, i := range listed[:min(len(listed), mostUnplayedListed)] {
		t.Add(report.Text(p.Labels[i]), report.Within(rating(i), s.tie(), 4), gamesCell(p.Games[i]))
	}
	return t, indices.Pick(p.Labels, listed)
}

func (s *Solution) describeProvisional(out *report.Printer, p *Player) {
	if t, names := s.provisionalTable(p); len(names) > 0 {
		out.Table(t)
		out.Linef("%s", leftOut(names, p.minGames))
		if s.Trust == nil {
			out.Linef("A rating is what one would gain over the value, against the rival's mixture.")
		}
	}
}

func (s *Sampling) describe(out *report.Printer, what string) {
	if s != nil && s.Resamples > 0 {
		out.Linef("%s %s of the games (seed %d).", what, prose.Count(s.Resamples, "resample", "resamples"), s.Seed)
	}
}

// leftOut says who is provisional, and how to let them in.
func leftOut(names []string, minGames float64) string {
	verb, pronoun := "are", "them"
	if len(names) == 1 {
		verb, pronoun = "is", "it"
	}
	return fmt.Sprintf("%s %s provisional, with under %.0f games, and left out of the game; --min-games 0 lets %s in.", few(names), verb, math.Ceil(minGames), pronoun)
}
