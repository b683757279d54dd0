package counts

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// MeanElo is the mean rating of a group.
const MeanElo = 1000

// Elo returns each row's Bradley–Terry strength, at 400 points for odds of ten.
// Each group of agents that games link has the mean MeanElo. It is the fit of greatest
// likelihood, except that agents who never lost to the rest, or never beat
// them, get one tie with them. It is nil unless the payoffs are win rates in one population.
func (t *Table) Elo() []float64 {
	if t.win == 0 || t.sample.Mirror == nil {
		return nil
	}
	var ratings []float64
	for _, s := range t.fit() {
		ratings = append(ratings, t.points(s))
	}
	return ratings
}

func (t *Table) points(strength float64) float64 {
	return MeanElo + t.game.Sign()*400/math.Ln10*strength
}

// eloIntervals returns those of Resamples.Elo, from a row of drawn strengths for each agent.
func (t *Table) eloIntervals(strengths *mat.Dense) (intervals [][2]float64) {
	for i, fitted := range t.Elo() {
		ends := interval(strengths.RawRowView(i))
		if t.Row.Games[i] == 0 {
			ends = [2]float64{math.Inf(-1), math.Inf(1)}
		}
		a, b := t.points(ends[0]), t.points(ends[1])
		intervals = append(intervals, [2]float64{min(a, b, fitted), max(a, b, fitted)})
	}
	return intervals
}

// interval returns where 95% of such draws fall. It sorts them.
func interval(draws []float64) [2]float64 {
	const tail, enough = 0.025, 200
	n := float64(len(draws))
	if n < enough { // the tails have too few, so take them for a normal distribution's
		mean, deviation := stat.MeanStdDev(draws, nil)
		reach := distuv.StudentsT{Sigma: deviation * math.Sqrt(1+1/n), Nu: n - 1}.Quantile(1 - tail)
		return [2]float64{mean - reach, mean + reach}
	}
	slices.Sort(draws)
	beyond := int(tail * (n + 1))
	return [2]float64{draws[beyond-1], draws[len(draws)-beyond]}
}
