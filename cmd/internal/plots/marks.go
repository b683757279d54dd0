package plots

import (
	"image/color"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/cmd/internal/figure"
)

func (g grid) drawMark(m figure.Mark, r, c float64, pen color.Color) {
	switch m {
	case figure.Thin:
		g.FillPolygon(ink, []vg.Point{g.at(r+0.02, c+0.72), g.at(r+0.02, c+0.98), g.at(r+0.28, c+0.98)})
	case figure.Estimated:
		g.SetLineStyle(draw.LineStyle{Color: pen, Width: 0.6, Dashes: []vg.Length{1.5, 1.5}})
		g.Stroke(vg.Rectangle{Min: g.at(r+0.92, c+0.08), Max: g.at(r+0.08, c+0.92)}.Path())
	}
}

// drawMarks marks the cells, and explains the marks that it used in a line from the corner.
func (g grid) drawMarks(payoffs mat.Matrix, cells answer.Cells, rows, columns []int, shades shading, corner vg.Point) {
	used := map[figure.Mark]bool{}
	for r, i := range rows {
		for c, j := range columns {
			m, pen := figure.MarkOf(cells, i, j), color.Color(ink)
			used[m] = true
			if shades.dark(payoffs.At(i, j)) {
				pen = paper
			}
			g.drawMark(m, float64(r), float64(c), pen)
		}
	}
	key, style := grid{g.Canvas, corner, 14}, lettering(9, text.XLeft)
	for m, words := range figure.MarkKey {
		if words != "" && used[figure.Mark(m)] {
			fill(g.Canvas, faint, key.at(0, 0), key.at(1, 1))
			key.drawMark(figure.Mark(m), 0, 0, ink)
			g.FillText(style, key.at(0.5, 1.3), words)
			key.corner.X += style.Width(words) + 2.5*key.cell
		}
	}
}
