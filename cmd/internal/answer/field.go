package answer

import (
	"cmp"
	"slices"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/decimal"
	"github.com/saddle/saddle/internal/kernel"
)

// SetField makes the answer to a field.Hedge one to the game g. The column player's
// strategy becomes the field and the reply together, and payoffs has each row's against the field.
func (s *Solution) SetField(g *games.Game, field, payoffs []float64, trust float64) {
	column := newPlayer(g, 1, slices.Clone(field), nil)
	column.Field = field
	if trust < 1 {
		column.Reply = s.Column.Strategy
		kernel.Axpby(column.Strategy, trust, field, 1-trust, column.Reply)
	}
	s.Game, s.Column, s.Row.Payoffs, s.Trust = g, column, payoffs, &trust
}

func (p *Player) sign() float64 {
	if p.maximises {
		return 1
	}
	return -1
}

// sortByPayoff puts the best first.
func (p *Player) sortByPayoff(strategies []int) {
	slices.SortFunc(strategies, func(i, j int) int {
		return cmp.Or(decimal.CompareRoughly(p.sign()*p.Payoffs[j], p.sign()*p.Payoffs[i]), i-j)
	})
}

// describeField ranks the rows by their payoffs against the field.
func (s *Solution) describeField(out *report.Printer) {
	p := &s.Row
	ranked := slices.Concat(s.Ranked(p))
	p.sortByPayoff(ranked)
	columns := slices.Concat([]column{
		{"against the field", func(i int) report.Cell { return report.Within(p.Payoffs[i], s.tie(), 6) }},
		{"plays", func(i int) report.Cell { return report.Percent(p.Strategy[i]) }},
	}, s.refinedColumns(p, false), s.countColumns(p, false))
	listed := ranked[:min(len(ranked), mostPlayedListed)]
	out.Table(tableOf(p.Title, p.Labels, listed, columns))
	notShown(out, more(len(ranked)-len(listed), "strategy", "strategies"), report.CSV)
	s.describeProvisional(out, p)
	if *s.Trust == 1 {
		out.Linef("The value is the best payoff against the field. --trust 0.8 hedges against a rival who adapts.")
		return
	}
	replies, _ := s.Ranked(&Player{Strategy: s.Column.Reply})
	names := make([]string, len(replies))
	for k, j := range replies {
		names[k] = inWords(1, s.Game.Column, s.Column.Labels[j])
	}
	out.Linef("The value is what this mixture guarantees if the rival is the field %v of the time, and otherwise replies best, with %s.", report.Percent(*s.Trust), few(names))
	out.Linef("Against the field alone it gets %v.", report.Within(kernel.Dot(p.Strategy, p.Payoffs), s.tie(), 6))
}
