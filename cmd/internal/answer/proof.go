package answer

import (
	"fmt"
	"math"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
)

// A Proof is what two strategies guarantee. In JSON, infinite bounds are null.
type Proof struct {
	Value report.Float `json:"value"`
	Lower report.Float `json:"lower"`
	Upper report.Float `json:"upper"`
	Gap   report.Float `json:"gap"`
	// GradientNorm stands in for the gap where a player's set is unbounded, or has a bound so far
	// from binding that the least rounding keeps the gap open.
	GradientNorm *report.Float `json:"gradient_norm,omitempty"`

	residual, rounding float64 // as in a duality.Certificate
	measure            string  // what the residual is called
}

// boundsOf returns the part of a Proof that needs no game.
func boundsOf(c duality.Certificate) Proof {
	return Proof{Value: report.Float(c.Value), Lower: report.Float(c.Lower), Upper: report.Float(c.Upper), Gap: report.Float(c.Gap())}
}

func proofOf(g *games.Game, c duality.Certificate) Proof {
	p := boundsOf(c)
	p.residual, p.rounding, p.measure = c.Residual, c.Rounding, duality.ResidualName(g)
	enough := duality.FullAccuracy.ForValue(c.Value, c.Local.Gap)
	onlyFarBoundsOpen := c.Local.Gap < c.Gap()/2 && c.Gap() > enough && c.Local.Gap <= max(enough, c.Local.Rounding)
	if !duality.Bounded(g) {
		p.GradientNorm = new(report.Float(c.Residual))
	} else if onlyFarBoundsOpen {
		p.GradientNorm = new(report.Float(c.Local.Gradient))
		p.residual, p.rounding = c.Local.Gradient, c.Local.Rounding
	}
	return p
}

// columns is the proof for CSV, where each line carries it.
func (p *Proof) columns() (names []string, cells []report.Cell) {
	cell := func(v report.Float) report.Cell { return report.Numeral(report.Full(float64(v))) }
	names = []string{"value", "lower", "upper"}
	cells = []report.Cell{cell(p.Value), cell(p.Lower), cell(p.Upper)}
	if p.GradientNorm != nil {
		return append(names, "gradient_norm"), append(cells, cell(*p.GradientNorm))
	}
	return names, cells
}

// sentence says what p proves. It names one number as the value only if the game is solved.
func (p *Proof) sentence(solved bool) string {
	const digits = 8
	switch in := report.RoundInterval(float64(p.Lower), float64(p.Upper)); {
	case p.GradientNorm != nil && math.IsInf(float64(p.Gap), 1):
		return fmt.Sprintf("Payoff %v, with a gradient norm of %s (an unbounded set has no finite gap)",
			report.Within(float64(p.Value), p.residual, digits), report.Gap(p.residual))
	case p.GradientNorm != nil && p.Gap > *p.GradientNorm:
		return fmt.Sprintf("Payoff %v, with a gradient norm of %s. Up to bounds that are far from binding, the value is %s",
			report.Within(float64(p.Value), p.residual, digits), report.Gap(p.residual), between(in))
	case !solved || math.IsNaN(in.Value):
		return "Value " + between(in)
	case in.Value < in.Lower || in.Value > in.Upper:
		return fmt.Sprintf("Value about %s, %s", report.Full(in.Value), between(in))
	default:
		return fmt.Sprintf("Value %s, %s", report.Full(in.Value), between(in))
	}
}

func between(in report.Interval) string {
	return fmt.Sprintf("between %s and %s (gap %s)", report.Full(in.Lower), report.Full(in.Upper), report.Full(in.Width))
}

// tie is the difference between two replies' payoffs that rounding alone can explain.
func (p *Proof) tie() float64 { return 16 * p.rounding }
