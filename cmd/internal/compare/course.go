package compare

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/saddle/saddle/cmd/internal/report"
)

// A Course is what became of the gap of the last round.
type Course struct {
	Kind string `json:"course"`
	// Rate is the factor by which a Linear gap shrinks in a round, or the power of T that a sublinear one follows.
	Rate         float64 `json:"rate,omitempty"`
	SettledRound int     `json:"settled_round,omitempty"` // from which the gap is rounding error

	least, most float64 // of the late gaps
	narrows     bool    // their envelope falls a little
}

// The kinds of course.
const (
	Linear    = "linear"
	sublinear = "sublinear"
	settles   = "settles" // too soon to show a rate
	cycles    = "cycles"
	stalls    = "stalls"
	grows     = "grows"
)

// courseOf judges the gaps of samples, where those up to floor are rounding error. It is nil if there are too few.
//
// Play circles as it converges, so what is fitted is the envelope: the largest
// gap from each round on. The first eighth of the run is left out as a transient,
// and the last quarter only serves the envelope, which would dip at the very end.
func courseOf(samples []Checkpoint, floor float64) *Course {
	const (
		fewestRounds = 30
		swing        = 1.05
		straight     = -0.995 // a correlation
		// Falls of the envelope. The less straight it is, the more a claim needs.
		slight, fair, clear, steep = 1.3, 1.8, 2.5, 10
	)
	envelope, most := make([]float64, len(samples)), 0.0
	for k, s := range slices.Backward(samples) {
		most = max(most, float64(s.GapLast))
		envelope[k] = most
	}
	total := samples[len(samples)-1].Round
	c := &Course{least: math.Inf(1)}
	end := total - total/4
	if k := slices.IndexFunc(envelope, func(gap float64) bool { return gap <= floor }); k >= 0 && samples[k].Round <= total-total/16 {
		c.Kind, c.SettledRound = settles, samples[k].Round
		end = c.SettledRound - 1
	} else if total < fewestRounds {
		return nil
	}
	var rounds, logRounds, logGaps []float64
	var rose, fell bool
	for k, s := range samples {
		if gap := float64(s.GapLast); s.Round > end/8 {
			c.least, c.most = min(c.least, gap), max(c.most, gap)
			rose, fell = rose || gap > swing*c.least, fell || swing*gap < c.most
			if t := float64(s.Round); s.Round <= end {
				rounds = append(rounds, t)
				logRounds = append(logRounds, math.Log(t))
				logGaps = append(logGaps, math.Log(envelope[k]))
			}
		}
	}
	linear, power := fitLine(rounds, logGaps), fitLine(logRounds, logGaps)
	isLinear, fall := linear.correlation < power.correlation, power.fall
	if isLinear {
		fall = linear.fall
	}
	c.narrows = fall > slight
	switch {
	case isLinear && (fall > steep || c.narrows && linear.correlation < straight):
		c.Kind, c.Rate = Linear, math.Exp(linear.slope)
	case c.Kind == settles:
	case fall > clear, fall > fair && power.correlation < straight, c.narrows && !rose:
		c.Kind, c.Rate = sublinear, power.slope
	case rose && fell:
		c.Kind = cycles
	case rose:
		c.Kind = grows
	default:
		c.Kind = stalls
	}
	return c
}

// A trend is a line through the logarithms of gaps.
type trend struct {
	slope, correlation float64
	fall               float64 // the factor from one end of the line to the other: the two gaps there may lie either side of one swing
}

// fitLine returns a level trend if there are too few points.
func fitLine(x, logGaps []float64) trend {
	const fewestPoints = 5
	if len(x) < fewestPoints {
		return trend{fall: 1}
	}
	_, slope := stat.LinearRegression(x, logGaps, nil, false)
	return trend{slope, stat.Correlation(x, logGaps, nil), math.Exp(slope * (x[0] - x[len(x)-1]))}
}

// lastCourse tells how the gap of the last round moved, and where it ended.
func (r *Run) lastCourse() string {
	short := func(v float64) string { return report.Short(v, 2) }
	c, first, last := r.LastRound, float64(r.samples[0].GapLast), float64(r.final().GapLast)
	end := short(last)
	switch {
	case c == nil:
		return "came to " + end
	case c.SettledRound > 0:
		end = fmt.Sprintf("rounding error by round %d", c.SettledRound)
	}
	text := map[string]string{
		Linear:    fmt.Sprintf("converged linearly, tenfold every %s rounds, to %s", short(-1/math.Log10(c.Rate)), end),
		sublinear: fmt.Sprintf("converged like T^%s to %s", short(c.Rate), end),
		settles:   "fell to " + end,
		cycles:    fmt.Sprintf("cycled between %s and %s", short(c.least), short(c.most)),
		stalls:    "stayed near " + end,
		grows:     "grew to " + end,
	}[c.Kind]
	if c.Kind == cycles && c.narrows {
		text += ", with shrinking peaks"
	}
	if last > first && c.SettledRound == 0 && c.Kind != grows && short(last) != short(first) {
		text += fmt.Sprintf("; it ended at %s, above the first round's %s", short(last), short(first))
	}
	return text
}
