package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/internal/prose"
)

// verdict says what the tables show: the best average beside the worst, and then a line for each last round.
func (c *Comparison) verdict() string {
	var finished []*Run
	var clauses, blown []string
	for _, r := range c.Runs {
		if r.DivergedRound > 0 {
			blown = append(blown, fmt.Sprintf("%s diverged in round %d", r.Name, r.DivergedRound))
		} else if r.Status == done || r.final().Round == c.opts.Rounds {
			finished = append(finished, r)
		}
	}
	if len(finished)+len(blown) < len(c.Runs) {
		return fmt.Sprintf("Play was stopped before round %d.", c.opts.Rounds)
	}
	var lasts []string
	for _, r := range finished {
		if r.plan != nil {
			lasts = append(lasts, fmt.Sprintf("The last round's %s of %s %s.", c.MeasureName(), r.Name, r.lastCourse()))
		}
	}
	slices.SortStableFunc(finished, func(a, b *Run) int { return cmp.Compare(a.final().GapAverage, b.final().GapAverage) })
	if len(finished) > 0 {
		clauses = append(clauses, contrast(finished, c.MeasureName()))
	}
	clauses = append(clauses, c.misfits(finished)...)
	if len(blown) > 0 {
		clauses = append(clauses, prose.All(blown))
	}
	for i, r := range finished {
		if r.SolvedRound > 0 && 0 < i && i < len(finished)-1 { // the best and the worst have been named
			clauses = append(clauses, fmt.Sprintf("%s was done in round %d", r.Name, r.SolvedRound))
		} else if r.ending != "" {
			clauses = append(clauses, r.ending)
		}
	}
	averages := fmt.Sprintf("Over %s, %s.", prose.Count(c.opts.Rounds, "round", "rounds"), strings.Join(clauses, "; "))
	if c.Show == Last {
		return strings.Join(append(lasts, averages), "\n")
	}
	return strings.Join(slices.Insert(lasts, 0, averages), "\n")
}

// misfits names the runs of a sweep, given best first, whose steps are too short or too long.
func (c *Comparison) misfits(runs []*Run) (clauses []string) {
	const off, settled = 3, 0.1 // a step beside the theory's, and a last gap beside the first
	var crawling, bouncing []string
	for _, r := range runs {
		if len(c.opts.Steps) < 2 || !r.Method.HasStep() {
			continue
		}
		end, theory := r.final(), r.plan.TheoryStep(c.opts.Rounds)
		if end.Step < theory/off && end.GapAverage > off*runs[0].final().GapAverage {
			crawling = append(crawling, r.Name)
		} else if end.Step > off*theory && end.GapLast > settled*r.samples[0].GapLast {
			bouncing = append(bouncing, r.Name)
		}
	}
	if crawling != nil {
		clauses = append(clauses, prose.All(crawling)+" crawled, with too short a step")
	}
	if bouncing != nil {
		clauses = append(clauses, prose.All(bouncing)+" bounced, with too long a step for the last round to settle")
	}
	return clauses
}

// contrast compares the first of the runs with the last.
func contrast(runs []*Run, measure string) string {
	best, worst := runs[0], runs[len(runs)-1]
	least, most := best.final().GapAverage, worst.final().GapAverage
	text := fmt.Sprintf("the averaged %s of %s %s", measure, best.Name, best.averageCourse())
	if len(runs) == 1 {
		return text
	}
	if len(runs) > 2 && least < runs[1].final().GapAverage {
		text += " (the least of all)"
	}
	text += fmt.Sprintf(", and that of %s %s", worst.Name, worst.averageCourse())
	const noticeable, beyondCounting = 1.05, 1e6
	if ratio := most / least; ratio > noticeable && ratio < beyondCounting {
		text += fmt.Sprintf(", %s times as large", report.Short(float64(ratio), 2))
	}
	return text
}

// averageCourse tells how the gap of the average moved, and where it ended.
func (r *Run) averageCourse() string {
	end := report.Short(float64(r.final().GapAverage), 2)
	// In a small game the average swings as play circles, and three checkpoints can then
	// suggest any rate. The last stretch is then far from the fitted slope.
	const far = 0.25
	slope := float64(r.Slope)
	switch {
	case r.SolvedRound > 0:
		return fmt.Sprintf("reached %s and was done in round %d", end, r.SolvedRound)
	case r.Slope.IsZero():
		return "came to " + end
	case slope < -0.05 && math.Abs(r.lastSlope-slope) > far:
		return "fell unevenly to " + end
	case slope < -1.2:
		return "fell faster than 1/T to " + end
	case slope < -0.85:
		return "fell like 1/T to " + end
	case slope < -0.65:
		return "fell faster than 1/√T to " + end
	case slope < -0.35:
		return "fell like 1/√T to " + end
	case slope < -0.05:
		return "fell more slowly than 1/√T to " + end
	case slope < 0.05:
		return "stayed near " + end
	}
	return "grew to " + end
}
