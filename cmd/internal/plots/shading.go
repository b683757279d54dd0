package plots

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/saddle/saddle/cmd/internal/figure"
)

// A shading is a figure.Shading on paper.
type shading struct{ figure.Shading }

func (s shading) dark(payoff float64) bool { return math.Abs(s.Depth(payoff)) > 0.65 }

func (s shading) color(payoff float64) color.Color {
	depth, full := s.Depth(payoff), figure.Hue(0)
	if depth < 0 {
		depth, full = -depth, figure.Hue(1)
	}
	const even = 0xf5f5
	blend := func(channel uint32) uint16 { return uint16(even + depth*(float64(channel)-even)) }
	r, g, b, _ := full.RGBA()
	return color.RGBA64{blend(r), blend(g), blend(b), 0xffff}
}

// drawScale draws the entries of the key evenly spaced, with the shades between them.
func (s shading) drawScale(page draw.Canvas, corner vg.Point) {
	const steps, height = 10, 9
	at := func(entry float64, y vg.Length) vg.Point {
		return corner.Add(vg.Point{X: vg.Length(entry) * scaleWidth / 2, Y: y})
	}
	key := s.Key()
	for k, shade := range key {
		entry := float64(k)
		for step := 0.0; step < steps && k > 0; step++ {
			payoff := shade.Payoff + step/(steps-1)*(key[k-1].Payoff-shade.Payoff)
			fill(page, s.color(payoff), at(entry-step/steps, 0), at(entry-(step+1)/steps, height))
		}
		style := lettering(9, text.XAlignment(-entry/float64(max(len(key)-1, 1))))
		page.FillText(style, at(entry, -height), s.Number(shade.Payoff))
		page.FillText(style, at(entry, 2*height), shade.Words)
	}
}
