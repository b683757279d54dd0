package answer

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// An Infoset is what a player does at one information set.
type Infoset struct {
	Number        int             `json:"number"`
	Name          string          `json:"name"`
	Actions       []string        `json:"actions"`
	Probabilities report.Floats   `json:"probabilities"`
	Reach         report.Optional `json:"reach,omitzero"`   // the probability that play comes there, if there is a rival's strategy to meet
	Values        report.Floats   `json:"values,omitempty"` // with Reach: player 1's expected payoff after each action, or NaN if play cannot come there
	Locked        bool            `json:"locked,omitempty"`
}

func infosetsOf(set *games.Treeplex, behavior, visits []float64) []Infoset {
	sets := make([]Infoset, len(set.Infosets()))
	for i, s := range set.Infosets() {
		reach := math.NaN()
		if visits != nil {
			reach = min(1, kernel.Sum(s.Of(visits)))
		}
		sets[i] = Infoset{Number: s.Number, Name: s.Name, Actions: s.Actions, Probabilities: s.Of(behavior), Reach: report.Optional(reach)}
	}
	return sets
}

// setValues adds what each action of the tree is worth under that behaviour, and which are locked.
func (s *Solution) setValues(t *games.Tree, behavior games.Profile) {
	values := pair(t.ActionValues(behavior))
	row, column := t.Sets()
	least, most := t.Range()
	for side, p := range s.players() {
		p.grain = min(most-least, 1) * 1e-5
		for i, set := range [...]*games.Treeplex{row, column}[side].Infosets() {
			p.Infosets[i].Values = set.Of(values[side])
			p.Infosets[i].Locked = s.Locked != nil && s.Locked.Has(games.Mover(side), set.Number)
		}
	}
}

func (p *Player) describeTree(out *report.Printer) {
	const mostListed = 200
	if len(p.Infosets) == 0 {
		out.Break()
		out.Linef("%s never moves.", p.Title)
		return
	}
	t := report.Table{Header: []string{p.Title, "Plays"}}
	meets := !p.Infosets[0].Reach.IsZero()
	if meets {
		t.Header = append(t.Header, "Reached", "Player 1 then gets")
	}
	for _, s := range p.Infosets {
		if len(t.Rows) == mostListed || s.Reach == 0 && len(p.Infosets) > mostListed {
			continue
		}
		label := fmt.Sprintf("Set %d", s.Number)
		if s.Name != "" {
			label += ": " + s.Name
		}
		if s.Locked {
			label += " (locked)"
		}
		row := []report.Cell{report.Text(label), report.Text(s.plays())}
		if s.Reach == 0 {
			row = append(row, report.Number(0, "never"))
		} else if meets {
			row = append(row, report.Percent(float64(s.Reach)))
		}
		if meets {
			row = append(row, report.Text(s.worth(p.grain)))
		}
		t.Add(row...)
	}
	out.Table(t)
	notShown(out, more(len(p.Infosets)-len(t.Rows), "information set", "information sets"), report.JSON)
}

const mostActionsListed = 20

// list names the actions, each with a number. Of many, it lists only those that are played.
func (s *Infoset) list(number func(a int) report.Cell) (words []string) {
	const few = 6
	for a, p := range s.Probabilities {
		if len(words) < mostActionsListed && (p != 0 || len(s.Actions) <= few) {
			words = append(words, fmt.Sprintf("%s %v", cmp.Or(s.Actions[a], fmt.Sprint("action ", a+1)), number(a)))
		}
	}
	return words
}

// worth lists the actions with their values, to about that grain.
func (s *Infoset) worth(grain float64) string {
	const digits = 4
	if math.IsNaN(s.Values[0]) {
		return ""
	}
	return strings.Join(s.list(func(a int) report.Cell { return report.Within(s.Values[a], grain, digits) }), ", ")
}

// plays lists the actions with their probabilities.
func (s *Infoset) plays() string {
	words := s.list(func(a int) report.Cell { return report.Percent(s.Probabilities[a]) })
	if unlisted := len(s.Actions) - len(words); unlisted > 0 && len(words) == mostActionsListed {
		words = append(words, fmt.Sprintf("%d more", unlisted))
	} else if unlisted > 0 {
		words = append(words, "the rest 0%")
	}
	return strings.Join(words, ", ")
}
