package compare

import (
	"math"
	"slices"

	"github.com/saddle/saddle/dynamics"
)

// A schedule has the rounds at which runs are looked at. Each list rises from 1 to the last round.
type schedule struct {
	every        int
	decadeRounds []int // for the slope, and the table unless that has every Nth round
	fewRounds    []int // for a curve whose every point is a run of its own
	curveRounds  []int // for a curve on a logarithmic axis
	sampleRounds []int // those, and more at equal distances, to follow the last round
}

// newSchedule takes fewer samples of players with many coordinates, since each costs about a round.
func newSchedule(rounds, every, coordinates int) schedule {
	const fewestSamples, mostSamples, work = 32, 2048, 1 << 18
	s := schedule{every: every, decadeRounds: dynamics.Decades(rounds)}
	with := func(list []int, round func(k float64) float64) []int {
		list = slices.Clone(list)
		for k := 1.0; round(k) < float64(rounds); k++ {
			list = append(list, max(1, int(math.Round(round(k)))))
		}
		slices.Sort(list)
		return slices.Compact(list)
	}
	samples := float64(max(fewestSamples, min(mostSamples, work/coordinates)))
	s.fewRounds = with(s.decadeRounds, func(k float64) float64 { return math.Pow(10, k/3) })
	s.curveRounds = with(s.fewRounds, func(k float64) float64 { return math.Pow(10, k/24) })
	s.sampleRounds = with(s.curveRounds, func(k float64) float64 { return k * float64(rounds) / samples })
	return s
}

func has(rounds []int, round int) bool {
	_, found := slices.BinarySearch(rounds, round)
	return found
}

func (s *schedule) isDecade(round int) bool { return has(s.decadeRounds, round) }

func (s *schedule) isCheckpoint(round int) bool {
	if s.every == 0 {
		return s.isDecade(round)
	}
	return round == 1 || round%s.every == 0 || round == s.decadeRounds[len(s.decadeRounds)-1]
}

// stops yields the samples and the checkpoints, in order.
func (s *schedule) stops(yield func(round int) bool) {
	round := 0
	for _, sample := range s.sampleRounds {
		for round < sample {
			ahead := sample - round
			if s.every > 0 {
				ahead = min(ahead, s.every-round%s.every)
			}
			round += ahead
			if !yield(round) {
				return
			}
		}
	}
}
