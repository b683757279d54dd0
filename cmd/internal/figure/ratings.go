package figure

import (
	"math"

	"github.com/saddle/saddle/cmd/internal/answer"
)

// A Measure gives an agent a dot, and a bar through it for any interval.
type Measure func(answer.Agent) (value float64, interval []float64)

// Elo is the Measure of an agent that has one.
func Elo(a answer.Agent) (float64, []float64) { return *a.Elo, a.EloInterval }

// Span returns what the axis of a measure covers. A provisional agent's interval may run off it, so that the others' stay legible.
func Span(agents []answer.Agent, of Measure) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, agent := range agents {
		value, interval := of(agent)
		least, most = min(least, value), max(most, value)
		if interval != nil && !agent.Provisional && !math.IsInf(interval[1], 1) {
			least, most = min(least, interval[0]), max(most, interval[1])
		}
	}
	margin := (most - least) / 20
	if margin <= max(1e-9*math.Abs(most), 1e-300) {
		margin = max(math.Abs(most)/10, 1)
	}
	return least - margin, most + margin
}
