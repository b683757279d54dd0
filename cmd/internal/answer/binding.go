package answer

import (
	"cmp"
	"math"
	"slices"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
)

// A Binding is a constraint that a strategy meets with nothing to spare.
type Binding struct {
	Constraint string       `json:"constraint"`
	Level      report.Float `json:"level"` // of its sum
	Price      report.Float `json:"price"` // how fast the value rises with its bound
}

func (p *Player) setBinding(own *games.Player, prices []float64, gap float64) {
	if own.Constraints() == nil {
		return
	}
	binding, violation := duality.Bindings(own, p.Strategy, prices, gap)
	p.Binding, p.Violation = []Binding{}, new(report.Float(violation))
	for _, b := range binding {
		p.Binding = append(p.Binding, Binding{b.Name, report.Float(b.Level), report.Float(b.Price)})
	}
}

func (p *Player) describeBinding(out *report.Printer) {
	if p.Binding == nil {
		return
	}
	if len(p.Binding) == 0 {
		out.Break()
		out.Linef("No constraint binds the %s player.", sides[p.side])
		return
	}
	const digits = 6
	byPrice := func(a, b Binding) int { return cmp.Compare(max(b.Price, -b.Price), max(a.Price, -a.Price)) }
	listed, dearest := p.Binding, math.Abs(float64(slices.MinFunc(p.Binding, byPrice).Price))
	if len(listed) > mostUnplayedListed {
		listed = slices.SortedStableFunc(slices.Values(listed), byPrice)[:mostUnplayedListed]
	}
	t := report.Table{Header: []string{"Binds the " + sides[p.side] + " player", "Value per unit of its bound"}}
	for _, b := range listed {
		t.Add(report.Text(b.Constraint), report.Within(float64(b.Price), max(dearest*1e-7, 1e-12), digits))
	}
	out.Table(t)
	notShown(out, more(len(p.Binding)-len(t.Rows), "constraint of a lower price", "constraints of lower prices"), report.JSON)
}
