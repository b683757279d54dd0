package answer

import (
	"slices"
	"strconv"

	"github.com/saddle/saddle/cmd/internal/report"
)

// numbers returns those of Gambit's NE line.
func (s *Solution) numbers() (numbers []string) {
	if s.Exact != nil {
		return slices.Concat(s.Exact.Row, s.Exact.Column)
	}
	for _, p := range s.players() {
		all := slices.Clip(p.Strategy)
		for _, set := range p.Infosets {
			all = append(all, set.Probabilities...)
		}
		for _, v := range all {
			numbers = append(numbers, strconv.FormatFloat(v+0, 'f', -1, 64))
		}
	}
	return numbers
}

// Records prints one table for both players, whose own columns may differ.
func (s *Solution) Records(out *report.Printer) {
	if s.Row.Infosets != nil {
		s.treeRecords(out)
		return
	}
	header := []string{"player"}
	columns := [...][]column{s.allColumns(&s.Row), s.allColumns(&s.Column)}
	for _, c := range slices.Concat(columns[:]...) {
		if !slices.Contains(header, c.name) {
			header = append(header, c.name)
		}
	}
	proofNames, proof := s.columns()
	out.Header(slices.Concat(header, proofNames)...)
	for side, p := range s.players() {
		record := append(make([]report.Cell, len(header)), proof...)
		record[0] = report.Text(sides[side])
		for i := range p.Strategy {
			for _, c := range columns[side] {
				record[slices.Index(header, c.name)] = c.cell(i)
			}
			out.Record(record...)
		}
	}
}

func (s *Solution) allColumns(p *Player) []column {
	label := func(i int) report.Cell { return report.Text(p.Labels[i]) }
	number := func(i int) report.Cell { return report.Field(p.Strategy[i]) }
	if !p.mixture && p.Field == nil {
		return []column{{"coordinate", label}, {"position", number}}
	}
	columns := slices.Concat([]column{{"strategy", label}, {"probability", number}}, s.refinedColumns(p, true))
	names := [...]string{"loses", "payoff", "field", "reply"}
	for k, values := range [...][]float64{p.loses, p.Payoffs, p.Field, p.Reply} {
		if values != nil {
			columns = append(columns, column{names[k], func(i int) report.Cell { return report.Field(values[i]) }})
		}
	}
	columns = append(columns, s.countColumns(p, true)...)
	if s.Explanation != nil {
		columns = append(columns, s.Explanation.columns(p)...)
	}
	return columns
}

func (s *Solution) treeRecords(out *report.Printer) {
	proofNames, proof := s.columns()
	out.Header(append([]string{"player", "infoset", "name", "action", "probability", "reach"}, proofNames...)...)
	var record []report.Cell
	for side, p := range s.players() {
		for _, set := range p.Infosets {
			for a, probability := range set.Probabilities {
				record = append(record[:0], report.Text(sides[side]), report.Int(set.Number), report.Text(set.Name),
					report.Text(set.Actions[a]), report.Field(probability), report.Field(set.Reach))
				record = append(record, proof...)
				out.Record(record...)
			}
		}
	}
}
