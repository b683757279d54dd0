package plots

import (
	"fmt"
	"image/color"
	"io"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/cmd/internal/figure"
	"github.com/saddle/saddle/cmd/internal/report"
)

// A panel has a dot for each agent, and a bar through it for any interval.
type panel struct {
	title string
	width vg.Length
	of    figure.Measure
}

// A rung is one line of the picture: an agent, or a heading.
type rung struct {
	name  string
	agent *answer.Agent
}

// drawRatings draws the agents in the order of the table, with their ratings beside their Elo or their mean score.
func drawRatings(path string, r *answer.Ranking) (io.WriterTo, error) {
	const step, gutter, weightWidth = 16, 34, 110
	rungs, shown := rungsOf(r)
	panels := []panel{{"Rating (0 is the best)", 220, func(a answer.Agent) (float64, []float64) { return a.Rating, nil }}}
	switch first := r.Agents[0]; {
	case first.EloInterval != nil:
		panels = append(panels, panel{fmt.Sprintf("Elo, with 95%% intervals from %d resamples", r.Resamples), 300, figure.Elo})
	case first.Elo != nil:
		panels = append(panels, panel{"Elo", 220, figure.Elo})
	case first.Mean != nil:
		panels = append(panels, panel{"Mean score", 220, func(a answer.Agent) (float64, []float64) { return *a.Mean, nil }})
	}
	title, names := figure.Shorten(r.Title, 60), lettering(10, text.XRight)
	if shown < len(r.Agents) {
		title += fmt.Sprintf(" (the first %d of %d)", shown, len(r.Agents))
	}
	left, heaviest := vg.Length(0), 0.0
	for _, rung := range rungs {
		left = max(left, border+names.Width(rung.name)+8)
		if rung.agent != nil {
			heaviest = max(heaviest, rung.agent.Weight)
		}
	}
	width, height := left+weightWidth+2*border, 2*border+4*lineHeight+vg.Length(len(rungs))*step
	for _, p := range panels {
		width += gutter + p.width
	}
	return render(path, max(width, 2*border+lettering(13, 0).Width(title)), height, func(page draw.Canvas) {
		page.FillText(lettering(13, text.XLeft), vg.Point{X: border, Y: height - border - lineHeight/2}, title)
		g := grid{page, vg.Point{X: left, Y: height - border - 3*lineHeight}, step}
		g.FillText(lettering(10, text.XLeft), g.at(-0.7, 0), "Weight")
		for k, rung := range rungs {
			row, style := float64(k), names
			if rung.agent == nil {
				style.Color = unplayedInk
			} else if weight := rung.agent.Weight; weight > 0 {
				fill(page, barColor, g.at(row+0.12, 0), g.at(row+0.88, 0).Add(vg.Point{X: weightWidth * vg.Length(weight/heaviest)}))
				g.FillText(lettering(9, text.XLeft), g.at(row+0.5, 0.2), report.Percent(weight).String())
			}
			g.FillText(style, g.at(row+0.5, -0.4), rung.name)
		}
		g.corner.X += weightWidth + gutter
		for _, p := range panels {
			p.draw(g, rungs)
			g.corner.X += p.width + gutter
		}
	})
}

func rungsOf(r *answer.Ranking) (rungs []rung, shown int) {
	for k, section := range r.Sections() {
		if shown < mostShown && (k > 0 || r.Agents[0].Group > 0) {
			rungs = append(rungs, rung{name: section.Title + ":"})
		}
		for _, i := range section.Agents[:min(len(section.Agents), mostShown-shown)] {
			rungs = append(rungs, rung{figure.Shorten(r.Agents[i].Name, longestName), &r.Agents[i]})
			shown++
		}
	}
	return rungs, shown
}

func (p panel) draw(g grid, rungs []rung) {
	var agents []answer.Agent
	for _, rung := range rungs {
		if rung.agent != nil {
			agents = append(agents, *rung.agent)
		}
	}
	least, most := figure.Span(agents, p.of)
	at := func(row, value float64) vg.Point {
		return g.at(row, 0).Add(vg.Point{X: p.width * vg.Length((min(max(value, least), most)-least)/(most-least))})
	}
	stroke := func(c color.Color, width vg.Length, points ...vg.Point) {
		g.StrokeLines(draw.LineStyle{Color: c, Width: width}, points)
	}
	g.FillText(lettering(10, text.XLeft), g.at(-0.7, 0), p.title)
	bottom := float64(len(rungs))
	for _, tick := range figure.EvenTicks(least, most) {
		stroke(faint, 0.8, at(0, tick.Value), at(bottom, tick.Value))
		g.FillText(lettering(9, text.XCenter), at(bottom+0.6, tick.Value), tick.Label)
	}
	for k, rung := range rungs {
		if rung.agent == nil {
			continue
		}
		row, dot := float64(k)+0.5, draw.GlyphStyle{Color: figure.Hue(0), Radius: 3, Shape: draw.CircleGlyph{}}
		if rung.agent.Provisional {
			dot.Color = unplayedInk
		}
		stroke(faint, 0.4, at(row, least), at(row, most))
		value, interval := p.of(*rung.agent)
		for _, end := range interval {
			tip, back := at(row, end), vg.Length(0)
			if end < least || end > most { // an arrow in place of the cap
				back = vg.Length(math.Copysign(4, value-end))
			}
			stroke(dot.Color, 1.2, at(row, value), tip)
			stroke(dot.Color, 1.2, tip.Add(vg.Point{X: back, Y: 3}), tip, tip.Add(vg.Point{X: back, Y: -3}))
		}
		g.DrawGlyph(dot, at(row, value))
	}
}
