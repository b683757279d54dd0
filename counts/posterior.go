package counts

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/strength"
)

// A posterior is what the true payoffs could be, given the games. Resampling is the Bayesian
// bootstrap: each game gets a random weight. A prior adds a little of a win and of a loss,
// without which a record of 1–0 would be 1–0 in every resample.
type posterior struct {
	*Table
	pooled    float64 // the variance of one payoff, over all the games
	estimates bool    // some payoffs follow from the strengths

	// These are only for one population.
	fitted  []float64 // the strengths
	prior   []float64 // the games that each pair gains in a draw of strengths
	groups  []int
	anchors []float64 // each agent's share in the mean that is held fixed in its group
}

func (t *Table) newPosterior() *posterior {
	p := &posterior{Table: t}
	var total float64
	for k, pair := range t.results.Pairs {
		total += pair.Games
		p.pooled += (t.variances[k] + pair.Lead*pair.Lead - p.pooled) * pair.Games / total
	}
	if t.sample.Mirror == nil {
		return p
	}
	p.estimates = t.sample.Estimated != nil
	p.fitted, p.prior, p.groups = t.fit(), t.results.Prior(), t.results.Groups(nil)
	sizes, established := make([]float64, len(p.groups)), make([]float64, len(p.groups))
	for i, group := range p.groups {
		sizes[group]++
		if !t.Row.Provisional[i] {
			established[group]++
		}
	}
	p.anchors = make([]float64, len(p.groups))
	for i, group := range p.groups {
		if established[group] == 0 {
			p.anchors[i] = 1 / sizes[group]
		} else if !t.Row.Provisional[i] {
			p.anchors[i] = 1 / established[group]
		}
	}
	return p
}

// A draw is one goroutine's memory for sampling a posterior.
type draw struct {
	*posterior
	source *rand.PCG
	*rand.Rand
	league            strength.League
	newton            strength.Newton
	strengths, shifts []float64
	payoffs           mat.Dense
}

func (p *posterior) newDraw() *draw {
	d := &draw{posterior: p, source: new(rand.PCG), league: p.results, strengths: slices.Clone(p.fitted), shifts: slices.Clone(p.fitted)}
	d.Rand, d.league.Pairs = rand.New(d.source), slices.Clone(p.results.Pairs)
	return d
}

// seed gives resample k a stream of its own, whichever goroutine draws it.
func (d *draw) seed(seed, k int) {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], uint64(seed))
	binary.LittleEndian.PutUint64(key[8:], uint64(k))
	mixed := rand.NewChaCha8(key)
	d.source.Seed(mixed.Uint64(), mixed.Uint64())
}

// drawStrengths refits the strengths. The prior is one game an agent: one a pair would
// pull every rating toward the mean where most pairs met once or twice.
func (d *draw) drawStrengths() {
	for k := range d.league.Pairs {
		d.league.Pairs[k] = d.drawPair(k, d.prior[k])
	}
	copy(d.strengths, d.fitted)
	d.newton.Improve(d.league, d.strengths, 0.02) // the next step would be about the square of that
	clear(d.shifts)
	for i, group := range d.groups {
		d.shifts[group] += d.anchors[i] * (d.strengths[i] - d.fitted[i])
	}
	for i, group := range d.groups {
		d.strengths[i] -= d.shifts[group]
	}
}

// drawGame redraws each payoff that has games, with Jeffreys's prior of one game. Estimates follow the last strengths drawn.
func (d *draw) drawGame() *games.Game {
	a, _ := d.game.Matrix()
	m, n := a.Dims()
	d.payoffs.Reset()
	d.payoffs.ReuseAs(m, n)
	unit := max(d.win, 1)
	differences, leads := make([]float64, n), make([]float64, n)
	for i := range m {
		row := d.payoffs.RawRowView(i)
		for j, payoff := range games.Entries(a, i) {
			row[j] = payoff
		}
		if !d.estimates {
			continue
		}
		kernel.Affine(differences, -1, d.strengths, d.strengths[i])
		d.results.Leads(leads, differences)
		for j, c := range d.sample.Mirror {
			if d.sample.Estimated(i, c) {
				row[c] = d.even + unit*leads[j]
			}
		}
	}
	for k := range d.results.Pairs {
		p := d.drawPair(k, 1)
		d.payoffs.Set(p.I, d.column(p.J), d.even+unit*p.Lead)
		if d.sample.Mirror != nil {
			d.payoffs.Set(p.J, d.column(p.I), d.even-unit*p.Lead)
		}
	}
	g := *d.game
	g.Payoffs = games.DenseOf(&d.payoffs)
	return &g
}

// drawPair reweighs the games of pair k, after adding some that are half won and half lost.
func (d *draw) drawPair(k int, prior float64) strength.Pair {
	p, variance := d.results.Pairs[k], d.variances[k]
	if d.results.Linear { // one more game, as varied as all are, keeps a lone result from seeming certain
		p.Lead += d.NormFloat64() * math.Sqrt((p.Games*variance+d.pooled)/(p.Games+1)/p.Games)
		return p
	}
	const surest = 0.5 - 1e-12 // so that the odds are finite
	tied := 4 * (0.25 - p.Lead*p.Lead - variance)
	wins := d.gamma(p.Games*max(0.5+p.Lead-tied/2, 0) + prior/2)
	losses := d.gamma(p.Games*max(0.5-p.Lead-tied/2, 0) + prior/2)
	if ties := p.Games * tied; ties > 1e-3 {
		p.Games = wins + losses + d.gamma(ties)
	} else {
		p.Games = wins + losses
	}
	p.Lead = min(max((wins-losses)/(2*p.Games), -surest), surest)
	return p
}

// gamma draws the total weight of that many games, by Marsaglia and Tsang's method.
func (d *draw) gamma(shape float64) float64 {
	if shape < 1 {
		return d.gamma(shape+1)*math.Exp(-d.ExpFloat64()/shape) + 0x1p-500
	}
	mode := shape - 1.0/3
	spread := 1 / math.Sqrt(9*mode)
	for {
		x := d.NormFloat64()
		if v := 1 + spread*x; v > 0 {
			v *= v * v
			if u := d.Float64(); u < 1-0.0331*x*x*x*x || math.Log(u) < x*x/2+mode*(1-v+math.Log(v)) {
				return mode * v
			}
		}
	}
}
