package plots

import (
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/cmd/internal/figure"
	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/games"
)

// An edge is one player's side of a heat map.
type edge struct {
	answer.Player
	order []int // the strategies, most likely first; a large game shows only the first of them
}

// The layout, in points.
const (
	mostShown                 = 100 // strategies a side, so that their names stay legible
	gridSize                  = 520 // what the cells are sized to fill
	smallestCell, largestCell = 9, 44
	numberedCell              = 20 // the smallest that has room for its payoff
	longestName               = 28 // characters
	border                    = 14
	lineHeight                = 17
	shareWidth                = 42 // for a percentage, beyond the bars
	scaleWidth                = 240
)

// drawHeatMap colours the payoffs by how far each is from the value, with the
// two mixtures as bars behind the strategies' names.
func drawHeatMap(path string, s *answer.Solution) (io.WriterTo, error) {
	payoffs := s.Game.Payoffs.(games.Matrix)
	row, column := edgeOf(s, s.Row), edgeOf(s, s.Column)
	m, n := len(row.order), len(column.order)
	cell := vg.Length(min(max(gridSize/max(m, n), smallestCell), largestCell))
	names := lettering(min(10, cell-1.5), text.XLeft)
	title, caption := figure.Shorten(s.Title, 80), s.Headline()

	left := border + lineHeight + shareWidth + row.depth(names)
	top := border + 3.5*lineHeight + shareWidth + column.depth(names)
	bottom := vg.Length(border + 3*lineHeight)
	if s.Cells.Matches != nil || s.Cells.Estimated != nil {
		bottom += 1.5 * lineHeight // for the key to the marks
	}
	width := border + max(left+max(vg.Length(n)*cell, scaleWidth, lettering(10, 0).Width(column.Title)),
		border+lettering(13, 0).Width(title), border+lettering(10, 0).Width(caption))
	height := top + max(vg.Length(m)*cell, lettering(10, 0).Width(row.Title)-top+3*lineHeight) + bottom
	return render(path, width, height, func(page draw.Canvas) {
		g := grid{page, vg.Point{X: left, Y: height - top}, cell}
		page.FillText(lettering(13, text.XLeft), vg.Point{X: border, Y: height - border - lineHeight/2}, title)
		page.FillText(lettering(10, text.XLeft), vg.Point{X: border, Y: height - border - 1.5*lineHeight}, caption)
		page.FillText(lettering(10, text.XLeft), vg.Point{X: left, Y: height - border - 3*lineHeight}, column.Title)
		along := lettering(10, text.XRight)
		along.Rotation = math.Pi / 2
		page.FillText(along, vg.Point{X: border + lineHeight/2, Y: max(height-top, bottom+along.Width(row.Title))}, row.Title)

		shades := shading{figure.NewShading(payoffs, row.order, column.order, float64(s.Value), s.Game.Minimize)}
		g.drawCells(payoffs, row.order, column.order, shades)
		g.drawMarks(payoffs, s.Cells, row.order, column.order, shades, vg.Point{X: left, Y: bottom - 8})
		g.outline(row.played(), column.played())
		row.draw(g, names, false)
		column.draw(g, names, true)
		shades.drawScale(page, vg.Point{X: left, Y: border + lineHeight})
	})
}

func edgeOf(s *answer.Solution, p answer.Player) edge {
	e := edge{p, slices.Concat(s.Ranked(&p))}
	e.Title, e.Labels = figure.Shorten(e.Title, 60), slices.Clone(e.Labels)
	for i, name := range e.Labels {
		if p.IsProvisional(i) {
			const tag = " (provisional)"
			e.order = append(e.order, i)
			e.Labels[i] = figure.Shorten(name, longestName-len(tag)) + tag
		}
	}
	if len(e.order) > mostShown {
		e.Title += fmt.Sprintf(": the best %d of %d", mostShown, len(e.order))
		e.order = e.order[:mostShown]
	}
	return e
}

func (e edge) played() (count int) {
	for _, i := range e.order {
		if e.Strategy[i] > 0 {
			count++
		}
	}
	return count
}

// depth is the room for the names, and the length of the longest bar.
func (e edge) depth(names text.Style) vg.Length {
	depth := vg.Length(60)
	for _, i := range e.order {
		depth = max(depth, names.Width(figure.Shorten(e.Labels[i], longestName))+8)
	}
	return depth
}

// draw draws the bars, names and percentages outward from the left of the grid, or from its top.
func (e edge) draw(g grid, names text.Style, onTop bool) {
	at := func(along float64, out vg.Length) vg.Point { return g.at(along, 0).Add(vg.Point{X: -out}) }
	names.XAlign = text.XRight
	if onTop {
		at = func(along float64, out vg.Length) vg.Point { return g.at(0, along).Add(vg.Point{Y: out}) }
		names.XAlign, names.Rotation = text.XLeft, math.Pi/2
	}
	depth, likeliest := e.depth(names), e.Strategy[e.order[0]]
	for k, i := range e.order {
		along, style := float64(k), names
		if p := e.Strategy[i]; p > 0 {
			fill(g.Canvas, barColor, at(along+0.08, 1), at(along+0.92, 1+depth*vg.Length(p/likeliest)))
			g.FillText(style, at(along+0.5, depth+4), report.Percent(p).String())
		} else {
			style.Color = unplayedInk
		}
		g.FillText(style, at(along+0.5, 4), figure.Shorten(e.Labels[i], longestName))
	}
}

func (g grid) drawCells(a mat.Matrix, rows, columns []int, shades shading) {
	const seam = 0.02 // of a cell, left blank around it
	for r, i := range rows {
		for c, j := range columns {
			r, c, payoff := float64(r), float64(c), a.At(i, j)
			fill(g.Canvas, shades.color(payoff), g.at(r+seam, c+seam), g.at(r+1-seam, c+1-seam))
			if g.cell < numberedCell {
				continue
			}
			number, style := shades.Number(payoff), lettering(min(10, g.cell/3), text.XCenter)
			style.Font.Size *= min(1, 0.9*g.cell/style.Width(number))
			if shades.dark(payoff) {
				style.Color = paper
			}
			g.FillText(style, g.at(r+0.5, c+0.5), number)
		}
	}
}

// outline frames the cells that play can reach.
func (g grid) outline(rows, columns int) {
	g.SetLineStyle(draw.LineStyle{Color: ink, Width: 1.2})
	g.Stroke(vg.Rectangle{Min: g.at(float64(rows), 0), Max: g.at(0, float64(columns))}.Path())
}
