package strength

import (
	"cmp"
	"math"
	"slices"

	"github.com/saddle/saddle/internal/copies"
	"github.com/saddle/saddle/internal/indices"
)

// Method says what Estimate does, for a note.
const Method = "what the two agents' strengths predict"

// Estimate returns the difference of two agents' strengths, for pairs that
// never met. It is that of Fit, except that copies of an agent count once.
func (l League) Estimate() (difference func(i, j int) float64) {
	original := l.originals()
	l.Pairs = slices.DeleteFunc(slices.Clone(l.Pairs), func(p Pair) bool { return original[p.I] != p.I || original[p.J] != p.J })
	strengths := l.Fit()
	// Rounding must not part equals, or it would decide which agents are copies.
	rounding, order := 1e-11*(slices.Max(strengths)-slices.Min(strengths)), indices.All(l.Agents)
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(strengths[i], strengths[j]) })
	for k, i := range order[1:] {
		if below := strengths[order[k]]; strengths[i]-below <= rounding {
			strengths[i] = below
		}
	}
	return func(i, j int) float64 { return strengths[original[i]] - strengths[original[j]] }
}

// originals returns for each agent the first with the same results, whether the two never met or were even.
func (l League) originals() []int {
	if !l.mayHaveCopies() {
		return indices.All(l.Agents)
	}
	results := make([][][3]float64, l.Agents)
	for _, p := range l.Pairs {
		if p.Lead == 0 {
			p.Games = 0 // as for an agent against itself
		}
		results[p.I] = append(results[p.I], [3]float64{float64(p.J), p.Lead, p.Games})
		results[p.J] = append(results[p.J], [3]float64{float64(p.I), -p.Lead, p.Games})
	}
	classify := func() copies.Classes {
		return copies.Among(l.Agents, func(i int) (line []float64) {
			for _, result := range results[i] {
				line = append(line, result[:]...)
			}
			return line
		})
	}
	strangers := classify()
	for i := range results {
		at, _ := slices.BinarySearchFunc(results[i], i, func(r [3]float64, i int) int { return int(r[0]) - i })
		results[i] = slices.Insert(results[i], at, [3]float64{float64(i)})
	}
	even, original := classify(), make([]int, l.Agents)
	for i := range original {
		original[i] = min(strangers.First[strangers.Of[i]], even.First[even.Of[i]])
	}
	return original
}

// mayHaveCopies compares fingerprints of the agents' results, so that in most leagues the results need no comparing.
func (l League) mayHaveCopies() bool {
	fingerprints := make([]float64, l.Agents)
	for _, p := range l.Pairs {
		fingerprints[p.I] += float64(p.Lead * p.Games * math.Sqrt(float64(p.J+2))) // the conversion keeps it from being fused
		fingerprints[p.J] -= float64(p.Lead * p.Games * math.Sqrt(float64(p.I+2)))
	}
	slices.Sort(fingerprints)
	return len(slices.Compact(fingerprints)) < l.Agents || math.IsNaN(fingerprints[0])
}
