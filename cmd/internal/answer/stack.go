package answer

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/internal/prose"
	"github.com/saddle/saddle/solve"
)

// A Stack is the answer of solve for many games of one shape.
type Stack struct {
	Results []solve.Result // at least one
}

// Unsolved returns how many games are not solved, and the first of them.
func (s *Stack) Unsolved() (count, first int) {
	for k := len(s.Results) - 1; k >= 0; k-- {
		if s.Results[k].Status != solve.Solved {
			count++
			first = k
		}
	}
	return count, first
}

// MarshalJSON gives each game the keys of a Solution that vary, under "games".
func (s *Stack) MarshalJSON() ([]byte, error) {
	type player struct {
		Strategy report.Floats `json:"strategy"`
	}
	type game struct {
		Status solve.Status `json:"status"`
		Proof
		Row    player `json:"row"`
		Column player `json:"column"`
		Rounds int    `json:"rounds"`
		Work   Work   `json:"work"`
	}
	all := struct {
		Status solve.Status `json:"status"` // that of the first game that is not solved, if there is one
		Games  []game       `json:"games"`
	}{Games: make([]game, len(s.Results))}
	_, first := s.Unsolved()
	all.Status = s.Results[first].Status
	for k, r := range s.Results {
		all.Games[k] = game{r.Status, boundsOf(r.Certificate), player{r.Row}, player{r.Column}, r.Rounds, Work(r.Work)}
	}
	return json.Marshal(all)
}

// Describe prints the first games, a line each.
func (s *Stack) Describe(out *report.Printer) {
	const mostListed, mostWeights = 20, 6
	m, n := len(s.Results[0].Row), len(s.Results[0].Column)
	unsolved, _ := s.Unsolved()
	var gap float64
	for k := range s.Results {
		gap = max(gap, s.Results[k].Gap())
	}
	out.Linef("Solved %d of %s of %d×%d. The largest gap is %s.", len(s.Results)-unsolved, prose.Count(len(s.Results), "game", "games"), m, n, report.Gap(gap))

	t := report.Table{Header: []string{"Game", "Status", "Lower", "Upper", "Row plays", "Column plays"}}
	if max(m, n) > mostWeights {
		t.Header = t.Header[:4]
	}
	plays := func(weights []float64) report.Cell {
		var shares []string
		for _, w := range weights {
			shares = append(shares, fmt.Sprint(report.Percent(w)))
		}
		return report.Text(strings.Join(shares, ", "))
	}
	for k, r := range s.Results[:min(len(s.Results), mostListed)] {
		in := report.RoundInterval(r.Lower, r.Upper)
		cells := []report.Cell{report.Int(k + 1), report.Text(string(r.Status)), report.Numeral(report.Full(in.Lower)), report.Numeral(report.Full(in.Upper))}
		if len(t.Header) > len(cells) {
			cells = append(cells, plays(r.Row), plays(r.Column))
		}
		t.Add(cells...)
	}
	out.Table(t)
	notShown(out, more(len(s.Results)-len(t.Rows), "game", "games"), report.CSV)
}

// Records prints a line for each game.
func (s *Stack) Records(out *report.Printer) {
	names, _ := new(Proof).columns()
	header := slices.Concat([]string{"game", "status"}, names, []string{"gap"})
	for side, weights := range pair(s.Results[0].Profile) {
		for i := range weights {
			header = append(header, sides[side]+"_"+strconv.Itoa(i+1))
		}
	}
	out.Header(header...)
	var record []report.Cell
	for k, r := range s.Results {
		record = append(record[:0], report.Int(k+1), report.Text(string(r.Status)))
		for _, numbers := range [...][]float64{{r.Value, r.Lower, r.Upper, r.Gap()}, r.Row, r.Column} {
			for _, v := range numbers {
				record = append(record, report.Field(v))
			}
		}
		out.Record(record...)
	}
}
