package scoretable

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/internal/label"
)

// CheckTasks asks about the tasks of the table's game that may be none: those whose numbers are the agents' places
// or off the others' scale, those that stood before the names, and those headed as facts.
func (t *Table) CheckTasks(g *games.Game, tasksAreRows bool) error {
	a, _ := g.Matrix()
	matrix, tasks := mat.Matrix(a), g.Row.Labels
	if !tasksAreRows {
		matrix, tasks = a.T(), g.Column.Labels
	}
	scores := make([][]float64, len(tasks)) // sorted
	for k := range scores {
		scores[k] = slices.Sorted(slices.Values(mat.Row(nil, k, matrix)))
	}
	suspects := slices.Concat(placesAmong(tasks, scores), fewOf(tasks, namesAFact), t.leading)
	if !grid.AreSeries(tasks) && !t.Grid.CouldBeWritten() {
		suspects = append(suspects, offScale(tasks, scores)...)
	}
	if doubted := those(slices.Concat(g.Row.Labels, g.Column.Labels), func(name string) bool { return slices.Contains(suspects, name) }); len(doubted) > 0 {
		return askAbout(doubted, "%s could rank, number or describe the agents, and be no score")
	}
	if lower := those(tasks, func(name string) bool { return strings.ContainsAny(name, "↓⬇") }); 0 < len(lower) && len(lower) < len(tasks) {
		return askAbout(lower, "the arrow in %s could mean that lower is better, unlike on other tasks; if so, negate its scores and remove the arrow")
	}
	return nil
}

func askAbout(tasks []string, doubt string) error {
	return ask.Which("", fmt.Sprintf(doubt, format.Quote(tasks[0])),
		ask.By("it is left out", label.DropFlags(tasks...)...), ask.By("it is a score like the others", "--labels", "both"))
}

func those(names []string, test func(name string) bool) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !test(name) })
}

// fewOf is those, unless they are most of the tasks, and so are what is compared.
func fewOf(tasks []string, test func(name string) bool) []string {
	if found := those(tasks, test); 2*len(found) <= len(tasks) {
		return found
	}
	return nil
}

// offScale returns the odd ones out where three tasks in four are rates or percentages:
// those beyond that scale or far below it, and those with only whole numbers among decimals.
func offScale(tasks []string, scores [][]float64) (odd []string) {
	const fewest = 3
	for _, full := range [...]float64{1, 100} {
		isRate := func(sorted []float64) bool {
			most := sorted[len(sorted)-1]
			return sorted[0] >= 0 && full/10 < most && most <= full && slices.ContainsFunc(sorted, isFraction)
		}
		rates := slices.DeleteFunc(slices.Clone(scores), func(sorted []float64) bool { return !isRate(sorted) })
		if len(rates) < fewest || 4*len(rates) < 3*len(tasks) {
			continue
		}
		rest := slices.Concat(rates[:fewest]...)
		for k, sorted := range scores {
			if most := sorted[len(sorted)-1]; most > full || 0 < most && most <= full/50 && full > 1 || grid.Differs(sorted, rest, func(v float64) bool { return !isFraction(v) }) && most > 1 {
				odd = append(odd, tasks[k])
			}
		}
	}
	return odd
}

// placesAmong returns the tasks that hold the agents' places, unless every task is on that scale, as in a table of ranks or of grades.
func placesAmong(tasks []string, scores [][]float64) (places []string) {
	onScale, anySuggested := true, false
	for k, sorted := range scores {
		suggested := suggestsPlaces(tasks[k])
		onScale = onScale && sorted[0] >= 0 && sorted[len(sorted)-1] <= float64(len(sorted)) && !slices.ContainsFunc(sorted, isFraction)
		if arePlaces(sorted, suggested) {
			places, anySuggested = append(places, tasks[k]), anySuggested || suggested
		}
	}
	if len(places) == len(tasks) || onScale && !anySuggested {
		return nil
	}
	return places
}

func suggestsPlaces(title string) bool {
	return title == "#" || heading.Parse(title).Has("rank ranking rk place position pos year")
}

// namesAFact reports whether a heading, such as "#Params (B)" or acc_stderr, suggests what a leaderboard lists beside the tasks.
func namesAFact(title string) bool {
	const (
		facts = "params parameters size cost price context latency tokens votes sd se ci score overall average avg mean " +
			"dimensions dim memory hub likes downloads submissions seed"
		units = "b m k s ms gb usd per 95 pct model total num length window input output dev embedding max usage mb"
	)
	words := heading.Parse(title)
	return words.Has("std stdev stddev stderr") || words.Has(facts) && len(words.Without(facts+" "+units)) == 0
}

func isFraction(v float64) bool { return v != math.Trunc(v) }

// arePlaces reports whether sorted numbers run 1, 2, 3 but for ties. Where the
// heading suggests it they may have gaps, as in an extract from a longer list.
func arePlaces(sorted []float64, suggested bool) bool {
	n := len(sorted)
	for k, v := range sorted {
		tied := k > 0 && v == sorted[k-1] || k+1 < n && v == sorted[k+1]
		if whole := v >= 1 && !isFraction(v); !(suggested && (whole || tied) || v == float64(k+1) || k > 0 && tied && v <= float64(n)) {
			return false
		}
	}
	return sorted[0] < sorted[n-1] && (suggested || n > 2)
}
