package view

import (
	"fmt"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/cmd/internal/figure"
	"github.com/saddle/saddle/cmd/internal/report"
)

// layOut shows what the command would print. Tables that follow each other may stand side by side.
func layOut(blocks []report.Block, show func(*report.Table) Node) (nodes []Node) {
	for k, block := range blocks {
		switch {
		case block.Table == nil:
			nodes = append(nodes, text("p", forPage(block.Line)))
		case k == 0 || blocks[k-1].Table == nil:
			nodes = append(nodes, box("tables"))
			fallthrough
		default:
			nodes[len(nodes)-1].add(box("scroll", show(block.Table)))
		}
	}
	return nodes
}

// plainTable aligns numbers to the right, and puts a bar behind each probability.
func plainTable(t *report.Table) Node {
	classes := make([]string, len(t.Header))
	head, body := element("tr"), element("tbody")
	for c, name := range t.Header {
		if t.HasNumbers(c) {
			classes[c] = "number"
		}
		head.add(text("th", report.Safe(name)).with("scope", "col", "class", classes[c]))
	}
	for _, cells := range t.Rows {
		row := element("tr")
		for c, class := range classes {
			var cell report.Cell
			if c < len(cells) {
				cell = cells[c]
			}
			n := text("td", report.Safe(cell.String()))
			if p, ok := cell.Share(); ok && (t.Header[c] == "Plays" || t.Header[c] == "Weight") {
				n, class = n.with("style", bar(p)), class+" share"
			}
			row.add(n.class(class))
		}
		body.add(row)
	}
	return element("table", element("thead", head), body).class("report")
}

// leaderboard gives the tables of agents a last column, which draws each one's Elo and its interval.
func leaderboard(r *answer.Ranking) []Node {
	if r.Agents[0].Elo == nil {
		return layOut(report.Blocks(r), plainTable)
	}
	least, most := figure.Span(r.Agents, figure.Elo)
	along := func(elo float64) float64 { return 100 * min(max((elo-least)/(most-least), 0), 1) }
	sections := r.Sections() // one for each of the first tables
	return layOut(report.Blocks(r), func(t *report.Table) Node {
		n := plainTable(t)
		if len(sections) == 0 {
			return n
		}
		head, body := &n.Children[0].Children[0], &n.Children[1]
		head.add(text("th", fmt.Sprintf("Elo from %.0f to %.0f", least, most)).with("scope", "col", "class", "interval"))
		for k, i := range sections[0].Agents {
			elo, interval := figure.Elo(r.Agents[i])
			if interval == nil {
				interval = []float64{elo, elo}
			}
			style := fmt.Sprintf("--low:%.1f%%;--at:%.1f%%;--high:%.1f%%", along(interval[0]), along(elo), along(interval[1]))
			body.Children[k].add(element("td", element("div").with("style", style)).class("interval"))
		}
		sections = sections[1:]
		return n
	})
}
