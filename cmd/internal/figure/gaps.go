package figure

import (
	"math"
	"slices"
	"strconv"

	"github.com/saddle/saddle/cmd/internal/compare"
)

// A curve is one quantity of the checkpoints, and how it is drawn.
type curve struct {
	name string
	compare.Quantity
	width  float64
	dashes []float64
}

// curvesOf returns the curves of the gaps' panel. The first is the one that the panel is about.
func curvesOf(c *compare.Comparison) []curve {
	curves := []curve{
		{"the average", compare.GapAverage, 2, nil},
		{"the theory's bound", compare.Bound, 1.2, []float64{6, 3}},
		{"the last round", compare.GapLast, 1, []float64{1, 2}},
	}
	switch c.Show {
	case compare.Last:
		return []curve{{"the last round", compare.GapLast, 1.2, nil}}
	case compare.Average:
		return curves[:2]
	}
	return curves
}

func (c curve) stroke(hue Hue) Stroke { return Stroke{hue, c.width, c.dashes} }

// points returns the rounds and the curve's logarithms. A gap of 0 has none, so it lies far below the picture.
func (c curve) points(run *compare.Run) (xys []XY) {
	const belowAll = -400
	for _, checkpoint := range run.Curve {
		if v := c.Of(checkpoint); v <= math.MaxFloat64 {
			xys = append(xys, XY{X: float64(checkpoint.Round), Y: max(belowAll, math.Log10(v))})
		}
	}
	return xys
}

// gapPanels returns the panel of the gaps, and any of the distances.
func gapPanels(c *compare.Comparison) []*Panel {
	// Linear convergence is a straight line over linear rounds, as a power of T is over logarithmic ones.
	linear := c.Show == compare.Last && slices.ContainsFunc(c.Runs, func(r *compare.Run) bool {
		return r.LastRound != nil && r.LastRound.Kind == compare.Linear
	})
	curves, measure := curvesOf(c), c.MeasureName()
	floor := func(r *compare.Run) float64 {
		const deepest = 1e-20 // near 0 there is no rounding to stop a gap
		return max(r.Floor, deepest*curves[0].Of(r.Curve[0]))
	}
	panels := []*Panel{curvePanel("The "+measure+" of "+curves[0].name, measure, c.Runs, curves, linear, floor)}
	if c.HasDistances() {
		rounding := func(*compare.Run) float64 { return 1e-14 }
		curves[0].Quantity = compare.Distance
		panels = append(panels, curvePanel("Its distance to the equilibrium", "Euclidean distance", c.Runs, curves, linear, rounding))
	}
	return panels
}

// curvePanel draws curves down to where the first of them ends, or to floor, below which is rounding error.
func curvePanel(title, label string, runs []*compare.Run, curves []curve, linear bool, floor func(*compare.Run) float64) *Panel {
	p := newPanel(title)
	p.X.Label, p.Y.Label, p.Grid = "round", label, true
	least, most := math.Inf(1), math.Inf(-1)
	for _, run := range runs {
		for _, at := range run.Curve {
			if v := curves[0].Of(at); v > 0 {
				least = min(least, math.Log10(max(v, floor(run))))
				most = max(most, math.Log10(max(v, compare.GapLast.Of(at))))
			}
		}
	}
	for _, c := range curves {
		for i, run := range runs {
			xys := c.points(run)
			if len(xys) == 0 {
				continue
			}
			if !linear {
				for j := range xys {
					xys[j].X = math.Log10(xys[j].X)
				}
			}
			if run.SolvedRound > 0 && !math.IsInf(least, 1) { // a dot says that it is done
				end := &xys[len(xys)-1]
				end.Y = max(end.Y, least)
				p.Dots = append(p.Dots, Dot{*end, Hue(i), 3.5})
			}
			p.add(xys, c.stroke(Hue(i)))
		}
	}
	p.X.Min, p.X.Max = 0, max(1, p.X.Max)
	if math.IsInf(least, 1) {
		p.Y.Min, p.Y.Max = -1, max(1, p.Y.Max)
	} else {
		p.Y.Min = math.Floor(max(p.Y.Min, least-0.3))
		const headroom = 2 // decades: the bound of a very long step must not squash the gaps
		p.Y.Max = max(p.Y.Min+1, min(p.Y.Max, most+headroom)+0.1)
	}
	p.Y.Ticks = decades(p.Y.Min, p.Y.Max)
	if linear {
		p.X.Ticks = slices.DeleteFunc(EvenTicks(0, p.X.Max), func(t Tick) bool { return t.Value != math.Round(t.Value) })
	} else {
		p.X.Ticks = decades(0, p.X.Max)
	}
	return p
}

// decades marks an axis whose coordinates are logarithms to base 10.
func decades(least, most float64) (ticks []Tick) {
	const mostLabels = 9
	stride := int(math.Ceil((most - least) / mostLabels))
	for power := int(math.Ceil(least)); float64(power) <= most; power++ {
		if power%stride != 0 {
			continue
		}
		label := "1e" + strconv.Itoa(power)
		if least >= -6 && most <= 5 {
			label = strconv.FormatFloat(math.Pow10(power), 'f', -1, 64)
		}
		ticks = append(ticks, Tick{Value: float64(power), Label: label})
	}
	return ticks
}
