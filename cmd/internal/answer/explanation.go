package answer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/explain"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/prose"
)

// An Explanation is an explain.Explanation, by name.
type Explanation struct {
	Maximin      Safest      `json:"maximin"`
	Minimax      Safest      `json:"minimax"`
	SaddlePoints [][2]string `json:"saddle_points"` // the row and the column of each
	Dominance    []Step      `json:"dominance"`
	RowsLeft     []string    `json:"rows_left"`
	ColumnsLeft  []string    `json:"columns_left"`

	places [2][]int // in the answer, of each strategy of the game that was explained
	found  *explain.Explanation
}

// Safest is the best that a pure strategy of one player guarantees, and those that do.
type Safest struct {
	Value      float64  `json:"value"`
	Player     string   `json:"player"`
	Strategies []string `json:"strategies"`
}

// A Step removes a dominated strategy.
type Step struct {
	Player   string       `json:"player"`
	Strategy string       `json:"strategy"`
	Kind     explain.Kind `json:"kind"`
	By       []string     `json:"by"`
	Weights  []float64    `json:"weights"` // of those

	mixture string
}

// SetExplanation adds the explanation of the Game, which has these of the whole answer's rows and columns, or all if they are nil.
func (s *Solution) SetExplanation(found *explain.Explanation, rows, columns []int) {
	g := s.Game
	names := func(side int, strategies []int) []string {
		return indices.Pick(playerOf(g, side).AllLabels(), strategies)
	}
	safest := func(side int, own explain.Side) Safest {
		value, _ := own.Guarantee.Float64()
		return Safest{value, sides[side], names(side, own.Safest)}
	}
	e := &Explanation{
		Maximin: safest(0, found.Row), Minimax: safest(1, found.Column), SaddlePoints: [][2]string{}, Dominance: []Step{},
		RowsLeft: names(0, found.Row.Left), ColumnsLeft: names(1, found.Column.Left), places: [2][]int{rows, columns}, found: found,
	}
	if found.Saddle {
		for _, row := range e.Maximin.Strategies {
			for _, column := range e.Minimax.Strategies {
				e.SaddlePoints = append(e.SaddlePoints, [2]string{row, column})
			}
		}
	}
	if g.Minimize {
		e.Maximin, e.Minimax = e.Minimax, e.Maximin
	}
	for _, step := range found.Steps {
		e.Dominance = append(e.Dominance, nameStep(g, step))
	}
	s.Explanation = e
}

func nameStep(g *games.Game, step explain.Step) Step {
	side := sideOf(step)
	own := playerOf(g, side)
	named := Step{Player: sides[side], Strategy: own.Label(step.Strategy), Kind: step.Kind}
	terms := spellWeights(step.By)
	for k, part := range step.By {
		weight, _ := part.Weight.Float64()
		name := own.Label(part.Strategy)
		named.By, named.Weights = append(named.By, name), append(named.Weights, weight)
		terms[k] += " of " + inWords(side, own, name)
	}
	named.mixture = strings.Join(terms, " + ")
	if len(terms) == 1 {
		named.mixture = inWords(side, own, named.By[0])
	}
	return named
}

func sideOf(step explain.Step) int {
	if step.Column {
		return 1
	}
	return 0
}

// spellWeights writes them as fractions, if all of those are short.
func spellWeights(parts []explain.Part) (texts []string) {
	const longest = 7
	long := slices.ContainsFunc(parts, func(p explain.Part) bool { return len(p.Weight.RatString()) > longest })
	for _, p := range parts {
		if v, _ := p.Weight.Float64(); long {
			texts = append(texts, report.Percent(v).String())
		} else {
			texts = append(texts, p.Weight.RatString())
		}
	}
	return texts
}

func (s Safest) describe(out *report.Printer, name, bound string) {
	out.Linef("%s %s: the %s player can be sure of %s that with %[3]s %[5]s.",
		name, report.Full(s.Value), s.Player, bound, prose.Either(prose.AtMost(mostUnplayedListed, s.Strategies)))
}

func (e *Explanation) describe(out *report.Printer) {
	out.Break()
	e.Maximin.describe(out, "Maximin", "at least")
	e.Minimax.describe(out, "Minimax", "paying at most")
	switch n := len(e.SaddlePoints); n {
	case 0:
		out.Linef("They differ, so there is no saddle point in pure strategies, and the value lies between them.")
	case 1:
		out.Linef("They are equal, so row %s and column %s are a saddle point in pure strategies.", e.SaddlePoints[0][0], e.SaddlePoints[0][1])
	default:
		out.Linef("They are equal, so each of those rows makes a saddle point in pure strategies with each of those columns: %d in all.", n)
	}
	if len(e.Dominance) == 0 {
		out.Linef("No strategy is dominated, by another or by a mixture.")
		return
	}
	t := report.Table{Header: []string{"Step", "Remove", "As it is", "By"}}
	how := map[explain.Kind]string{explain.Strict: "strictly dominated", explain.Weak: "weakly dominated", explain.Equal: "matched"}
	for k, step := range e.Dominance {
		t.Add(report.Int(k+1), report.Text(step.Player+" "+step.Strategy), report.Text(how[step.Kind]), report.Text(step.mixture))
	}
	out.Table(t)
	list := func(noun string, names []string) string {
		if len(names) > 1 {
			noun += "s"
		}
		return fmt.Sprint(noun, " ", prose.All(prose.AtMost(mostUnplayedListed, names)))
	}
	out.Linef("That leaves %s, against %s.", list("row", e.RowsLeft), list("column", e.ColumnsLeft))
	if slices.ContainsFunc(e.Dominance, func(s Step) bool { return s.Kind != explain.Strict }) {
		out.Linef("A step that is not strict keeps the value, but may lose some equilibria.")
	}
}

// columns returns the explanation for CSV.
func (e *Explanation) columns(p *Player) []column {
	place := func(k int) int {
		if places := e.places[p.side]; places != nil {
			return places[k]
		}
		return k
	}
	own := [...]explain.Side{e.found.Row, e.found.Column}[p.side]
	cells := make([][5]report.Cell, len(p.Strategy))
	guarantee, _ := own.Guarantee.Float64()
	for _, k := range own.Safest {
		cells[place(k)][0], cells[place(k)][1] = report.Field(guarantee), flag(e.found.Saddle)
	}
	for k, step := range e.found.Steps {
		if sideOf(step) == p.side {
			copy(cells[place(step.Strategy)][2:], []report.Cell{report.Int(k + 1), report.Text(string(step.Kind)), report.Text(e.Dominance[k].mixture)})
		}
	}
	var columns []column
	for c, name := range [...]string{"pure_guarantee", "saddle_point", "step", "dominance", "dominated_by"} {
		columns = append(columns, column{name, func(i int) report.Cell { return cells[i][c] }})
	}
	return columns
}
