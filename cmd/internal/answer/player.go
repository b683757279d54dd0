// Package answer holds the answers of solve, verify and rank. Each is typed data
// whose fields are its JSON, and whose tables are made from those fields.
package answer

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/games"
)

// sides name the two players in CSV and in sentences.
var sides = [...]string{"row", "column"}

// A Player is one side's strategy: a number for each label or, in a tree, a move at each information set.
type Player struct {
	Name        string          `json:"name,omitempty"`
	Labels      []string        `json:"labels,omitempty"`
	Strategy    report.Floats   `json:"strategy,omitempty"`
	Ranges      []report.Floats `json:"ranges,omitempty"`  // the least and the most in any equilibrium, or Within
	Payoffs     report.Floats   `json:"payoffs,omitempty"` // of each strategy, against the field or else the rival's mixture
	Field       report.Floats   `json:"field,omitempty"`
	Reply       report.Floats   `json:"reply,omitempty"` // what the rival plays when it is not the Field
	Games       report.Floats   `json:"games,omitempty"`
	Played      report.Floats   `json:"played,omitempty"` // the share of resamples in which each has weight
	Provisional []bool          `json:"provisional,omitempty"`
	Binding     []Binding       `json:"binding,omitzero"`    // with constraints: those that bind
	Violation   *report.Float   `json:"violation,omitempty"` // and the most by which the strategy misses any
	Infosets    []Infoset       `json:"infosets,omitzero"`
	Title       string          `json:"-"`

	side      int
	maximises bool
	mixture   bool // the strategy adds up to 1, whatever else holds it
	minGames  float64
	grain     float64   // the finest difference between actions' values that is shown
	radius    float64   // of the set
	loses     []float64 // what each pure strategy loses beside a best reply; nil unless the player mixes
}

// newPlayer describes a strategy of one side of g. In a tree that is a behaviour
// strategy, and visits may say how often each sequence is played.
func newPlayer(g *games.Game, side int, strategy, visits []float64) Player {
	own := playerOf(g, side)
	p := Player{Name: own.Name, side: side, maximises: g.Minimize == (side == 1)}
	title, aim := capitalised(sides[side])+" player", "minimises"
	if p.Name != "" && strings.TrimPrefix(p.Name, "Player ") != strconv.Itoa(side+1) { // a name such as "Player 1" adds nothing
		title += ", " + p.Name
	}
	if p.maximises {
		aim = "maximises"
	}
	p.Title = fmt.Sprintf("%s (%s)", title, aim)
	if set, ok := own.Set.(*games.Treeplex); ok {
		p.Infosets = infosetsOf(set, strategy, visits)
	} else {
		p.Labels, p.Strategy, p.radius = own.AllLabels(), strategy, own.Set.Radius()
		p.mixture = own.HasMixtures()
	}
	return p
}

func playerOf(g *games.Game, side int) games.Player { return [...]games.Player{g.Row, g.Column}[side] }

// pair indexes a profile by side.
func pair(p games.Profile) [2][]float64 { return [2][]float64{p.Row, p.Column} }

// describe shows a strategy in a tree, or a point of any other set by its coordinates.
func (p *Player) describe(out *report.Printer) {
	if p.Infosets != nil {
		p.describeTree(out)
		return
	}
	const digits = 6 // of the largest coordinate; the others are shown to the same place
	margin := max(slices.Max(p.Strategy), -slices.Min(p.Strategy)) * math.Pow10(-digits)
	if p.radius <= 1e3 { // a larger set may be far wider than the problem
		const noise = 1e-9 // of the set's size, which is all that full accuracy resolves
		margin = max(margin, noise*min(p.radius, 1))
	}
	t := report.Table{Header: []string{p.Title, "Position"}}
	for i, x := range p.Strategy[:min(len(p.Strategy), mostPlayedListed)] {
		t.Add(report.Text(p.Labels[i]), report.Within(x, margin, digits))
	}
	out.Table(t)
	notShown(out, more(len(p.Strategy)-len(t.Rows), "coordinate", "coordinates"), report.CSV)
}
