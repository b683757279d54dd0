package plots

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/saddle/saddle/cmd/internal/figure"
)

var (
	paper       = color.White
	ink         = figure.Ink
	faint       = color.Gray{Y: 0xe4}
	barColor    = color.RGBA{0xb5, 0xdf, 0xb0, 0xff}
	unplayedInk = color.Gray{Y: 0x78}
)

func lettering(size vg.Length, align text.XAlignment) text.Style {
	return text.Style{
		Color: ink, Font: font.Font{Typeface: plot.DefaultFont.Typeface, Variant: "Sans", Size: size},
		XAlign: align, YAlign: text.YCenter, Handler: plot.DefaultTextHandler,
	}
}

// A grid places cells on a page, from its top left corner.
type grid struct {
	draw.Canvas
	corner vg.Point
	cell   vg.Length
}

func (g grid) at(row, column float64) vg.Point {
	return g.corner.Add(vg.Point{X: vg.Length(column) * g.cell, Y: -vg.Length(row) * g.cell})
}

// fill paints the rectangle with these opposite corners.
func fill(page draw.Canvas, c color.Color, from, to vg.Point) {
	page.SetColor(c)
	page.Fill(vg.Rectangle{Min: from, Max: to}.Path())
}
