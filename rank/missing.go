package rank

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/saddle/saddle/internal/copies"
	"github.com/saddle/saddle/internal/strength"
)

// complete estimates the NaNs in a table with a row for each task, and gives the agents their means.
// A task with no score at all stays as it is, and is in no mean.
func (r *Ranking) complete(scores *mat.Dense, agents []Agent) error {
	var scored [][]float64
	for t := range scores.RawMatrix().Rows {
		if row := scores.RawRowView(t); slices.ContainsFunc(row, isScore) {
			scored = append(scored, row)
		}
	}
	missing := 0
	for i := range agents {
		a := &agents[i]
		for _, row := range scored {
			if !isScore(row[i]) {
				a.Estimated++
			}
		}
		if a.Estimated == len(scored) {
			return fmt.Errorf("%q has no score at all; leave it out with --drop", a.Name)
		}
		missing += a.Estimated
	}
	if missing > 0 {
		estimateScores(scored)
		first := agents[slices.IndexFunc(agents, func(a Agent) bool { return a.Estimated > 0 })].Name
		r.notef("estimated %d of the scores, such as one of %q, from how the agent did on the other tasks; --blank VALUE sets them instead", missing, first)
	}
	for _, row := range scored {
		for i, v := range row {
			agents[i].Mean += v
		}
	}
	for i := range agents {
		agents[i].Mean /= float64(len(scored))
	}
	return nil
}

func isScore(v float64) bool { return !math.IsNaN(v) }

// estimateScores fits a skill to each agent and a difficulty to each task, by least squares on the scaled scores.
// A missing score then lies on its task's line of score against skill, within the range of the task's own. Copies count once.
func estimateScores(tasks [][]float64) {
	const none = -1
	n := len(tasks[0])
	scaled, ranges := mat.NewDense(len(tasks), n, nil), make([][2]float64, len(tasks))
	for t, row := range tasks {
		known := slices.DeleteFunc(slices.Clone(row), math.IsNaN)
		least, most := floats.Min(known), floats.Max(known)
		ranges[t] = [2]float64{least, most}
		for i, v := range row {
			// Rounded, since a copy in other units is the same only up to its scaling. A task that tells nothing gives NaN.
			v = math.Round((v-least)/(most-least)*0x1p36) / 0x1p36
			if !isScore(v) {
				v = none
			}
			scaled.Set(t, i, v)
		}
	}
	agents := copies.Among(n, func(i int) []float64 { return mat.Col(nil, i, scaled) })
	fit := strength.League{Agents: n + len(tasks), Linear: true}
	distinctTasks := copies.Among(len(tasks), scaled.RawRowView).First
	for _, i := range agents.First {
		for _, t := range distinctTasks {
			if v := scaled.At(t, i); v != none {
				fit.Pairs = append(fit.Pairs, strength.Pair{I: i, J: n + t, Games: 1, Lead: v - 0.5})
			}
		}
	}
	skills := fit.Fit()
	for t, row := range tasks {
		var x, y []float64
		for _, i := range agents.First {
			if v := scaled.At(t, i); v != none {
				x, y = append(x, skills[i]), append(y, v)
			}
		}
		slope := 0.0
		if x != nil && floats.Max(x)-floats.Min(x) > 1e-6 {
			_, slope = stat.LinearRegression(x, y, nil, false)
		}
		skill, score := stat.Mean(x, nil), zeroIfNaN(stat.Mean(y, nil))
		for i, v := range row {
			if !isScore(v) { // a line that falls would give the best agent the worst score
				ahead := skills[agents.First[agents.Of[i]]] - skill
				share := min(max(score+zeroIfNaN(max(slope, 0)*ahead), 0), 1)
				row[i] = ranges[t][0]*(1-share) + ranges[t][1]*share
			}
		}
	}
}
