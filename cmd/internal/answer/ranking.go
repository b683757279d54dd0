package answer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/internal/prose"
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
		agent := Agent{Name: found.Name, Rating: found.Rating, Weight: found.Weight, Provisional: found.Provisional, Group: found.Group, Estimated: found.Estimated,
			Games: given(r.Counted, found.Games), Elo: given(r.HasElo, found.Elo), Played: given(r.Resamples > 0, found.Played), Mean: given(r.Tasks != nil, found.Mean)}
		if r.HasElo && r.Resamples > 1 {
			agent.EloInterval = found.EloInterval[:]
		}
		a.Agents = append(a.Agents, agent)
	}
	for _, task := range r.Tasks {
		a.Tasks, a.Value = append(a.Tasks, Task{task.Name, task.Weight}), &r.Value
	}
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

// columns returns what is known of the agents after their names: all of it, or what a person needs.
func (r *Ranking) columns(all bool) (columns []column) {
	const digits = 4
	add := func(known bool, name string, cell func(a Agent) report.Cell) {
		if known {
			columns = append(columns, column{name, func(i int) report.Cell { return cell(r.Agents[i]) }})
		}
	}
	first := r.Agents[0]
	add(true, "rating", func(a Agent) report.Cell {
		return report.Number(a.Rating, report.Within(a.Rating, r.margin, digits).String())
	})
	add(true, "weight", func(a Agent) report.Cell { return report.Percent(a.Weight) })
	add(all && r.Tasks != nil, "kind", func(Agent) report.Cell { return report.Text("agent") })
	add(first.Mean != nil, "mean", func(a Agent) report.Cell { return report.Rounded(*a.Mean, digits) })
	add(first.Mean != nil && (all || slices.ContainsFunc(r.Agents, func(a Agent) bool { return a.Estimated > 0 })), "estimated", func(a Agent) report.Cell { return report.Int(a.Estimated) })
	add(first.Played != nil, "played", func(a Agent) report.Cell { return share(*a.Played) })
	add(first.Elo != nil, "elo", func(a Agent) report.Cell { return report.Number(*a.Elo, fmt.Sprintf("%.0f", *a.Elo)) })
	add(first.EloInterval != nil && all, "elo_low", func(a Agent) report.Cell { return report.Field(a.EloInterval[0]) })
	add(first.EloInterval != nil && all, "elo_high", func(a Agent) report.Cell { return report.Field(a.EloInterval[1]) })
	add(first.EloInterval != nil && !all, "95% interval", func(a Agent) report.Cell {
		if math.IsInf(a.EloInterval[1], 1) {
			return report.Numeral("any")
		}
		return report.Numeral(fmt.Sprintf("%.0f to %4.0f", a.EloInterval[0], a.EloInterval[1]))
	})
	add(first.Games != nil, "games", func(a Agent) report.Cell { return gamesCell(*a.Games) })
	add(first.Games != nil && all, "provisional", func(a Agent) report.Cell { return flag(a.Provisional) })
	add(first.Group > 0 && all, "group", func(a Agent) report.Cell { return report.Int(a.Group) })
	add(r.Sampling != nil && all, "resamples", func(Agent) report.Cell { return report.Int(r.Resamples) })
	return columns
}

// Records prints a line for each agent, and then for each task.
func (r *Ranking) Records(out *report.Printer) {
	columns, header := r.columns(true), []string{"name"}
	for _, c := range columns {
		header = append(header, c.name)
	}
	out.Header(header...)
	for i, a := range r.Agents {
		out.Record(line(a.Name, i, columns)...)
	}
	for _, task := range r.Tasks {
		out.Record(report.Text(task.Name), report.Cell{}, report.Field(task.Weight), report.Text("task"))
	}
}

// A Section is agents that are listed together: a group's established ones, or its provisional ones.
type Section struct {
	Title  string
	Agents []int
}

// Sections returns them in order.
func (r *Ranking) Sections() (sections []Section) {
	for i, a := range r.Agents {
		title := "Agent"
		switch {
		case a.Group > 0 && a.Provisional:
			title = fmt.Sprintf("Provisional in group %d", a.Group)
		case a.Group > 0:
			title = fmt.Sprintf("Group %d", a.Group)
		case a.Provisional:
			title = "Provisional"
		}
		if i == 0 || sections[len(sections)-1].Title != title {
			sections = append(sections, Section{Title: title})
		}
		last := &sections[len(sections)-1]
		last.Agents = append(last.Agents, i)
	}
	return sections
}

// Describe prints the agents, the tasks that have weight, and what the ratings mean.
func (r *Ranking) Describe(out *report.Printer) {
	var names, provisional []string
	for _, a := range r.Agents {
		if names = append(names, a.Name); a.Provisional {
			provisional = append(provisional, a.Name)
		}
	}
	room, unlisted := map[bool]int{false: mostPlayedListed, true: mostUnplayedListed}, len(r.Agents) // by whether they are provisional
	for _, section := range r.Sections() {
		columns, apart := r.columns(false), r.Agents[section.Agents[0]].Provisional
		if apart {
			columns = slices.DeleteFunc(columns, func(c column) bool { return c.name == "weight" || c.name == "played" })
		}
		if n := min(len(section.Agents), room[apart]); n > 0 {
			out.Table(tableOf(section.Title, names, section.Agents[:n], columns))
			room[apart], unlisted = room[apart]-n, unlisted-n
		}
	}
	notShown(out, more(unlisted, "agent", "agents"), report.CSV)
	yardstick := "the weighted agents"
	if r.Tasks != nil {
		r.describeTasks(out)
		yardstick = "the weighted tasks, each scaled from 0 to 1"
	} else if r.Logit {
		yardstick += ", in log-odds"
	}
	if r.Disagreement != nil {
		out.Linef("%s", r.Disagreement.Text)
	} else if r.Agents[0].Elo != nil {
		out.Linef("Elo and the ratings agree on the order.")
	}
	if provisional != nil {
		out.Linef("%s", leftOut(provisional, r.minGames))
	}
	if groups := r.Agents[len(r.Agents)-1].Group; groups > 0 {
		out.Linef("The %d groups never met, so each is ranked apart and their numbers cannot be compared.", groups)
	}
	out.Linef("A rating is how far an agent falls short of the best against %s.", yardstick)
	r.Sampling.describe(out, `"Played" is how often an agent has weight over`)
	out.Linef("The weights are an equilibrium to within a gap of %s.", report.Gap(r.Gap))
	out.Linef("%s", r.Input)
}

func (r *Ranking) describeTasks(out *report.Printer) {
	tasks := report.Table{Header: []string{"Task", "Weight"}}
	for _, task := range r.Tasks {
		if task.Weight > 0 {
			tasks.Add(report.Text(task.Name), report.Percent(task.Weight))
		}
	}
	out.Table(tasks)
	if rest := len(r.Tasks) - len(tasks.Rows); rest > 0 {
		out.Linef("%s no weight.", prose.Count(rest, "other task has", "other tasks have"))
	}
}
