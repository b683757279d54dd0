package plots

import (
	"io"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/saddle/saddle/cmd/internal/compare"
	"github.com/saddle/saddle/cmd/internal/figure"
)

// Sizes of a comparison.
const (
	panelSide = 4.2 * vg.Inch
	gapsWidth = 5.4 * vg.Inch
	margin    = 0.15 * vg.Inch
	legendRow = 0.22 * vg.Inch
	legendKey = 0.7 * vg.Inch // what an entry takes beside its name
)

// drawComparison draws the runs' gaps against the round, and any paths of play.
func drawComparison(path string, c *compare.Comparison) (io.WriterTo, error) {
	panels, entries := figure.Comparison(c)
	width := gapsWidth + panelSide*vg.Length(len(panels)-1)
	if len(panels) == 1 {
		width += panelSide / 2
	}
	var legendWidth vg.Length // of one entry
	for _, entry := range entries {
		legendWidth = max(legendWidth, legendKey+newPlot("").Legend.TextStyle.Width(entry.Name))
	}
	perRow := max(1, min(len(entries), int(width/legendWidth)))
	legendHeight := legendRow*vg.Length((len(entries)+perRow-1)/perRow) + margin
	return render(path, width, panelSide+legendHeight, func(page draw.Canvas) {
		left, right := vg.Length(0), width-panelSide*vg.Length(len(panels)-1)
		for _, panel := range panels {
			plotOf(panel).Draw(draw.Crop(page, left+margin, right-width-margin, legendHeight+margin, -margin))
			left, right = right, right+panelSide
		}
		indent := (width - legendWidth*vg.Length(perRow) + 3*margin) / 2
		for i, entry := range entries {
			legend := newPlot("").Legend
			legend.Left, legend.Top = true, true
			legend.Add(entry.Name, &plotter.Line{LineStyle: lineStyle(entry.Stroke)})
			legend.Draw(draw.Crop(page, indent+legendWidth*vg.Length(i%perRow), 0, 0, -panelSide-legendRow*vg.Length(i/perRow)))
		}
	})
}
