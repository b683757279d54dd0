package view

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/cmd/internal/compare"
	"github.com/saddle/saddle/cmd/internal/report"
)

// A Screen is what the page shows for a Form.
type Screen struct {
	Parts `json:"-"`

	View    string   `json:"view"`
	Mixes   bool     `json:"mixes"`   // it is a matrix game
	Idle    []string `json:"idle"`    // the switches that do not apply
	PairSum string   `json:"pairSum"` // of the opposite cells of a matchup chart
	Step    string   `json:"step"`    // that the slider stands for
	Saves   []string `json:"saves"`
	Stopped bool     `json:"stopped"`
}

// Parts are the elements of a Screen.
type Parts struct {
	Lead                  Node // the value, or what went wrong
	Table, Details, Notes Node
}

// JSON returns the ViewScreen of web/types.d.ts, less the elements that are as they were before.
func (s Screen) JSON(before Parts) []byte {
	head, _ := json.Marshal(s) // strings cannot fail
	out := fmt.Appendf(nil, `%s,"parts":`, head[:len(head)-1])
	return append(appendNodes(out, s.list(), before.list()), '}')
}

func (p Parts) list() []Node { return []Node{p.Lead, p.Table, p.Details, p.Notes} }

func (o *outcome) screen(corner [2]int) Screen {
	s := Screen{Parts: Parts{element("div"), element("div"), element("div"), element("ul")},
		View: o.view, Mixes: o.mixes, Idle: o.form.idle(), Saves: o.saves(), Stopped: o.stopped}
	solution, _ := o.answer.(*answer.Solution)
	if o.table != nil {
		if s.Table = o.table.heatMap(corner, solution, o.table.game.Minimize || o.form.on("minimize")); !math.IsNaN(o.table.pairSum) {
			s.PairSum = report.Full(o.table.pairSum)
		}
	}
	if o.step > 0 {
		s.Step = report.Full(o.step)
	}
	switch d := o.answer.(type) {
	case *answer.Solution:
		blocks := report.Blocks(d)
		lead := []Node{headline(blocks[0].Line)}
		if d.Exact != nil {
			lead = append(lead, headline(blocks[1].Line))
		}
		if s.Details.add(layOut(blocks[len(lead):], plainTable)...); !o.stale {
			s.Lead.add(lead...)
		}
	case *answer.Ranking:
		s.Details.add(leaderboard(d)...)
	case *compare.Comparison:
		s.Details.add(figures(d)...)
		s.Details.add(layOut(report.Blocks(d), plainTable)...)
	case *answer.Stack:
		s.Details.add(layOut(report.Blocks(d), plainTable)...)
	}
	if o.stale {
		s.Details = s.Details.class("stale")
	}
	if o.err != nil {
		s.Lead.add(o.trouble())
	}
	for _, note := range o.notes {
		s.Notes.add(text("li", "Note: "+forPage(report.Safe(note))))
	}
	return s
}

// headline sets the value in larger type than its bounds.
func headline(sentence string) Node {
	value, bounds, found := strings.Cut(sentence, ", ")
	if found {
		bounds = ", " + bounds
	}
	return element("p", text("strong", value), text("span", bounds)).class("headline")
}
