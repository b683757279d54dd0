package answer

import (
	"fmt"
	"math"
	"slices"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/internal/prose"
)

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
	anyEstimated := slices.ContainsFunc(r.Agents, func(a Agent) bool { return a.Estimated > 0 })
	add(first.Mean != nil && (all || anyEstimated), "estimated", func(a Agent) report.Cell { return report.Int(a.Estimated) })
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
		names = append(names, a.Name)
		if a.Provisional {
			provisional = append(provisional, a.Name)
		}
	}
	r.describeAgents(out, names)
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

func (r *Ranking) describeAgents(out *report.Printer, names []string) {
	establishedRoom, provisionalRoom, unlisted := mostPlayedListed, mostUnplayedListed, len(r.Agents)
	for _, section := range r.Sections() {
		columns, room := r.columns(false), &establishedRoom
		if r.Agents[section.Agents[0]].Provisional {
			columns = slices.DeleteFunc(columns, func(c column) bool { return c.name == "weight" || c.name == "played" })
			room = &provisionalRoom
		}
		if n := min(len(section.Agents), *room); n > 0 {
			out.Table(tableOf(section.Title, names, section.Agents[:n], columns))
			*room -= n
			unlisted -= n
		}
	}
	notShown(out, more(unlisted, "agent", "agents"), report.CSV)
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
