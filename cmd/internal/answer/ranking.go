package answer

import (
	"fmt"
	"math"
	"strings"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/rank"
	"github.com/saddle/saddle/solve"
)

// A Ranking is the answer of rank.
type Ranking struct {
	Status solve.Status `json:"status"`
	Agents []Agent      `json:"agents"`
	Tasks  []Task       `json:"tasks,omitempty"`
	Value  *float64     `json:"value,omitempty"` // on tasks; between agents a lead is 0 by symmetry
	Gap    float64      `json:"gap"`
	*Sampling
	Disagreement *Disagreement `json:"disagreement,omitempty"`
	Notes        []string      `json:"notes,omitempty"`

	Logit bool   `json:"-"` // the ratings are in log-odds
	Input string `json:"-"` // what was read, in a line
	Title string `json:"-"`

	margin, minGames float64 // the first is of error in a rating
}

// An Agent is one line of a Ranking. What the input does not tell is left out.
type Agent struct {
	Name        string        `json:"name"`
	Rating      float64       `json:"rating"`
	Weight      float64       `json:"weight"`
	Games       *float64      `json:"games,omitempty"`
	Elo         *float64      `json:"elo,omitempty"`
	EloInterval report.Floats `json:"elo_interval,omitempty"`
	Played      *float64      `json:"played,omitempty"`
	Provisional bool          `json:"provisional,omitempty"`
	Group       int           `json:"group,omitempty"`
	Mean        *float64      `json:"mean,omitempty"`
	Estimated   int           `json:"estimated,omitempty"` // of its scores
}

// A Task is one of those that the agents were scored on.
type Task struct {
	Name   string  `json:"name"`
	Weight float64 `json:"weight"`
}

// A Disagreement is a rank.Disagreement, by name and in words.
type Disagreement struct {
	Favoured string     `json:"favoured"`
	Other    string     `json:"other"`
	Cause    rank.Cause `json:"cause"`
	Agents   []string   `json:"agents"`
	Text     string     `json:"text"`
}

// NewRanking returns the answer that r makes, with that seed.
func NewRanking(r *rank.Ranking, seed int) *Ranking {
	a := &Ranking{Status: r.Status, Gap: r.Gap(), margin: r.Residual + r.Rounding, minGames: r.MinGames}
	for _, found := range r.Agents {
		agent := Agent{
			Name: found.Name, Rating: found.Rating, Weight: found.Weight,
			Provisional: found.Provisional, Group: found.Group, Estimated: found.Estimated,
			Games: given(r.Counted, found.Games), Elo: given(r.HasElo, found.Elo),
			Played: given(r.Resamples > 0, found.Played), Mean: given(r.Tasks != nil, found.Mean),
		}
		if r.HasElo && r.Resamples > 1 {
			agent.EloInterval = found.EloInterval[:]
		}
		a.Agents = append(a.Agents, agent)
	}
	for _, task := range r.Tasks {
		a.Tasks = append(a.Tasks, Task{task.Name, task.Weight})
	}
	a.Value = given(r.Tasks != nil, r.Value)
	if r.Counted {
		a.Sampling = &Sampling{r.Resamples, seed}
	}
	if d := r.Disagreement; d != nil {
		a.Disagreement = &Disagreement{d.Favoured.Name, d.Other.Name, d.Cause, d.Agents, inALine(d)}
	}
	return a
}

func given(known bool, v float64) *float64 {
	if !known {
		return nil
	}
	return &v
}

func inALine(d *rank.Disagreement) string {
	but := "which rates higher"
	if d.Favoured.Rating == d.Other.Rating {
		but = "though both rate best"
	}
	why := "Elo counts every game, and a rating only those against " + few(d.Agents)
	switch d.Cause {
	case rank.Copies:
		why = few(d.Agents) + " are copies, and Elo counts each of them"
	case rank.Cycle:
		why = "Elo cannot show the cycle in which " + strings.Join(d.Agents, " beats ") + " beats " + d.Agents[0]
	}
	return fmt.Sprintf("Elo puts %s %.0f points above %s, %s: %s.", d.Favoured.Name, math.Round(d.Favoured.Elo)-math.Round(d.Other.Elo), d.Other.Name, but, why)
}
