package answer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/internal/decimal"
	"github.com/saddle/saddle/internal/prose"
)

// describePlayers prints a table for each player, or one if they would look alike, as in a matchup chart.
func (s *Solution) describePlayers(out *report.Printer) {
	const short = 4 // strategies: so small a table is clearer repeated
	var previous string
	for _, p := range s.players() {
		if !p.mixture {
			p.describe(out)
			continue
		}
		t, unlisted := s.mixtureTable(p)
		_, provisional := s.provisionalTable(p)
		looks := fmt.Sprintf("%d %s %q %q", len(p.Labels), t.Rows, unlisted, provisional)
		if looks == previous && (len(p.Labels) > short || p.Games != nil) && s.Game.Row.Labels != nil && s.Game.Column.Labels != nil {
			out.Linef("%s plays the same.", p.Title)
			return
		}
		previous = looks
		out.Table(t)
		notShown(out, unlisted, report.CSV)
		s.describeProvisional(out, p)
	}
}

// Ranked returns a mixture's strategies in the order that they are shown: those that some
// equilibrium plays, most likely first, and then the others, nearest to being played first. The provisional are in neither.
func (s *Solution) Ranked(p *Player) (played, unplayed []int) {
	for i, probability := range p.Strategy {
		if probability > 0 || p.Ranges != nil && p.Ranges[i][1] > 0 {
			played = append(played, i)
		} else if !p.IsProvisional(i) {
			unplayed = append(unplayed, i)
		}
	}
	slices.SortFunc(played, func(i, j int) int {
		order := decimal.CompareRoughly(p.Strategy[j], p.Strategy[i])
		if order == 0 && s.Within != nil && p.Ranges != nil {
			order = decimal.CompareRoughly(p.Ranges[j][1], p.Ranges[i][1])
		}
		return cmp.Or(order, i-j)
	})
	if p.loses == nil {
		return played, unplayed
	}
	slices.SortFunc(unplayed, func(i, j int) int {
		return cmp.Or(decimal.CompareRoughly(max(p.loses[i], s.tie()), max(p.loses[j], s.tie())), i-j)
	})
	return played, unplayed
}

// mixtureTable returns a person's table, and words for what it leaves out.
func (s *Solution) mixtureTable(p *Player) (t report.Table, unlisted string) {
	played, unplayed := s.Ranked(p)
	listedPlayed, listedUnplayed := min(len(played), mostPlayedListed), len(unplayed)
	if listedPlayed < len(played) {
		listedUnplayed = 0
	} else if listedUnplayed > mostUnplayedListed {
		listedUnplayed = unplayedSample
	}
	columns := append([]column{{"plays", func(i int) report.Cell { return report.Percent(p.Strategy[i]) }}}, s.refinedColumns(p, false)...)
	if listedUnplayed > 0 && p.loses != nil {
		columns = append(columns, column{"would lose", func(i int) report.Cell { return s.wouldLose(p, i) }})
	}
	t = tableOf(p.Title, p.Labels, slices.Concat(played[:listedPlayed], unplayed[:listedUnplayed]), append(columns, s.countColumns(p, false)...))
	return t, prose.All(p.unlisted(played[listedPlayed:], unplayed[listedUnplayed:]))
}

// wouldLose shows the shortfall of an unplayed strategy, with no digit finer than the gap's first.
func (s *Solution) wouldLose(p *Player, i int) report.Cell {
	const digits = 4
	switch loses, gap := p.loses[i], s.residual; {
	case p.Strategy[i] > 0:
		return report.Cell{}
	case loses <= s.tie():
		return report.Number(loses, "0")
	case loses < gap:
		return report.Number(loses, "<"+report.Gap(gap))
	default:
		return report.Within(loses, max(gap, s.rounding)/10, digits)
	}
}

// unlisted describes the strategies that a table leaves out.
func (p *Player) unlisted(played, unplayed []int) (phrases []string) {
	if len(played) > 0 {
		var share float64
		for _, i := range played {
			share += p.Strategy[i]
		}
		phrases = append(phrases, fmt.Sprintf("%s played %v of the time", more(len(played), "strategy", "strategies"), report.Percent(share)))
	}
	if len(unplayed) > 0 {
		phrases = append(phrases, prose.Count(len(unplayed), "unplayed strategy", "unplayed strategies"))
	}
	return phrases
}
