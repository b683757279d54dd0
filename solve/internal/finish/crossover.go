package finish

import (
	"math"
	"math/bits"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/pivot"
	"github.com/saddle/saddle/solve/internal/precondition"
	"github.com/saddle/saddle/solve/internal/termination"
)

// Crossover takes a matrix game to a vertex by row and column generation. It
// solves the subgame of a working set by the simplex method, looks in the whole
// game for strategies that beat that solution, takes them in, and repeats. The
// working set and its basis outlast a solve, and changes to the game.
type Crossover struct {
	game *precondition.Matrix
	at   precondition.Position
	subgame
	small pivot.Small

	opened   bool       // it has had its turn before play
	supports [][]uint64 // of play's last looks: a bit for each row and then each column
	lastLook int
	mending  float64 // what the strategies that play had misplaced by then would cost
}

// Reset begins a solve of g. Unless g is the last game, with the changes that Set was told of, the basis is forgotten.
func (c *Crossover) Reset(g *precondition.Matrix, same bool) {
	c.game, c.opened, c.supports, c.lastLook, c.mending = g, false, nil, 0, 0
	c.hasBasis, c.fine = c.hasBasis && same, same
}

// Name is "crossover".
func (*Crossover) Name() string { return "crossover" }

// pivotCost is a pivot in an m×n tableau.
func pivotCost(m, n int) float64 { return 100 + 4*float64(m+n) + 0.015*float64(m)*float64(n) }

// costs returns the cost of one pivot from p, and the least of a crossover: a pivot for each pair in play.
// That is +Inf if the tableau would need over 3 GiB and twice the memory of the game itself.
func (c *Crossover) costs(p games.Profile) (pivot, least float64) {
	m, n := kernel.Nonzeros(p.Row), kernel.Nonzeros(p.Column)
	if pivot = pivotCost(m+spare(m), n+spare(n)); m*n > max(150e6, c.game.A.Stored()) {
		return pivot, math.Inf(1)
	}
	return pivot, float64(min(m, n)) * pivot
}

// Bid counts a pivot for each pair in play, and several for each strategy that play has
// misplaced. Those are about as many as have come or gone lately, and playing as long again halves them.
func (c *Crossover) Bid(_ *termination.Monitor, o *Outlook) Bid {
	const pivotsPerMisplaced = 10
	if !c.opened {
		return Bid{}
	}
	if o.Rounded || o.Rounds < 32 && pivotCost(c.game.A.Dims()) > 2*o.RoundCost { // a look costs a third of a sparse round
		return never
	}
	if o.Rounds > c.lastLook {
		c.supports, c.lastLook = append(c.supports[max(0, len(c.supports)-LooksPerDoubling):], supportOf(o.Play.Played())), o.Rounds
	}
	if len(c.supports) <= LooksPerDoubling {
		return never
	}
	misplaced := 0
	for k, word := range c.supports[LooksPerDoubling] {
		misplaced += bits.OnesCount64(word ^ c.supports[0][k])
	}
	pivot, least := c.costs(o.Play.Played())
	c.mending = pivotsPerMisplaced * float64(misplaced) * pivot
	return Bid{Cost: least + c.mending, Wait: max(c.mending/2, (least+c.mending)/5)}
}

func supportOf(p games.Profile) []uint64 {
	support := make([]uint64, (len(p.Row)+len(p.Column)+63)/64)
	for side, x := range [...][]float64{p.Row, p.Column} {
		for i, probability := range x {
			// 1 for a positive number and 0 for 0, without a branch that would be a coin toss.
			k, bit := side*len(p.Row)+i, -math.Float64bits(probability)>>63
			support[k/64] |= bit << (k % 64)
		}
	}
	return support
}

// Run starts from what was played or, the first time, from the start.
func (c *Crossover) Run(m *termination.Monitor, o *Outlook, budget float64) (float64, Outcome) {
	if !c.opened {
		if c.opened = true; c.solveIfSmall(m) {
			return 0, Paused
		}
		budget, onTrial := c.open(m, o)
		if budget == 0 {
			return 0, Paused
		}
		_, outcome := c.generate(m, o, budget, onTrial)
		return 0, outcome
	}
	c.at.Set(o.Play.Played())
	if c.hasBasis = false; !c.price(m) {
		return 0, Paused
	}
	return c.generate(m, o, budget, false)
}

// solveIfSmall pivots in the whole of a small dense game, and reports whether that has ended the solve.
func (c *Crossover) solveIfSmall(m *termination.Monitor) bool {
	const mostPayoffs = 64 * 64
	a := c.game.A
	rows, columns := a.Dims()
	if c.game.Warm || rows*columns > mostPayoffs || a.Stored() < rows*columns {
		return false
	}
	payoffs := c.game.Range()
	c.at.Set(c.game.Start.Profile)
	c.small.Reset(rows, columns, func(i int) []float64 { _, values := a.Row(i); return values }, payoffs.Least, payoffs.Most, c.game.Game.Sign())
	found := c.small.Solve(c.at.Row, c.at.Column)
	m.Work.Factorisations++
	if m.Work.Pivots += c.small.Pivots; !found {
		return false
	}
	m.Examine(c.at.Profile)
	return !m.EndRound()
}

// open picks where to begin before any play, and returns what that is worth trying for.
func (c *Crossover) open(m *termination.Monitor, o *Outlook) (budget float64, onTrial bool) {
	const (
		trialRounds   = 22  // getting play under way costs about twice that
		warmTries     = 100 // times the least cost
		pivotsPerLine = 10  // of the shorter side, if all of that is played
	)
	g, start, p := c.game.Game, &c.game.Start, &c.at
	p.Set(start.Profile)
	p.Loss.Set(start.Loss)
	if !c.game.Warm {
		// In many games few strategies are played, and a working set grown from the
		// best replies finds them before play could have got going.
		g.Row.Set.BestReply(p.Row, p.Loss.Row)
		g.Column.Set.BestReply(p.Column, p.Loss.Column)
	}
	_, least := c.costs(p.Profile) // in a sparse game, a few strategies would meet only in zeros
	short := min(len(p.Row), len(p.Column))
	switch trial, most := trialRounds*o.RoundCost, pivotsPerLine*float64(short)*pivotCost(2*short, short); {
	case c.hasBasis, c.game.Warm && least < math.Inf(1) && c.needsNoPlay(m):
		return trial + warmTries*least, false
	case !(m.Estimate > 100*m.Tol && least < trial/2 && 16*c.game.A.Stored() > len(p.Row)*len(p.Column)):
		return 0, false
	case most < 2*trial:
		return 2 * (most + trial), false
	default:
		return trialRoom * trial, true
	}
}

// needsNoPlay reports whether a warm start is near an answer, and play could not reach the accuracy from there.
func (c *Crossover) needsNoPlay(m *termination.Monitor) bool {
	const near, pastPlay = 0.05, 1e-8 // beside how much a strategy picked at random would differ from those in play
	p := &c.at
	byChance := duality.Deviation(c.game.A, p.Profile, p.Value(c.game.Game.Sign())) * (kernel.Norm(p.Row) + kernel.Norm(p.Column))
	return m.Estimate <= near*byChance && m.Tol <= pastPlay*byChance
}

// trialRoom is the most that a trial can earn, as a multiple of its usual cost.
const trialRoom = 4

// generate moves c.at from one subgame's solution to the next. On trial it has a tenth of
// the usual cost, and earns half of that cost each time that it cuts the gap tenfold.
func (c *Crossover) generate(m *termination.Monitor, o *Outlook, budget float64, onTrial bool) (spent float64, _ Outcome) {
	const mostStalls = 3 // subgames with no new strategy and no gain
	c.limit = limit{monitor: m, left: budget}
	if !c.hasBasis {
		c.rows, c.columns = c.rows[:0], c.columns[:0]
		rows, columns := precondition.Outliers(c.game.A, c.game.ScalingSoFar())
		c.rows, c.columns = append(c.rows, rows...), append(c.columns, columns...)
	}
	opening, least, improved := 0.0, math.Inf(1), false // gaps
	for stalls, first := 0, true; stalls < mostStalls; first = false {
		rows, columns := c.game.A.Dims()
		c.limit.left -= min(o.RoundCost, float64((kernel.Nonzeros(c.at.Row)+5)*(rows+columns))/2) // pricing
		if !c.extend(c.game, &c.at, first) {
			// Strategies leave only after a gain, so generation cannot circle.
			if grew := c.choose(&c.at, c.game.ScalingSoFar(), improved || first && c.hasBasis); !grew {
				stalls++
			}
			c.hasBasis = false
		}
		if !c.solve(c.game, &c.at) || !c.price(m) {
			return budget - c.limit.left, Paused
		}
		gap := duality.Estimate(c.game.Game, c.at.Profile, c.at.Loss).Gap()
		if improved = gap < 0.9*least; improved {
			opening, least, stalls = max(opening, gap), gap, 0
		}
		if spent = budget - c.limit.left; onTrial && spent > budget/trialRoom*(0.1+math.Log10(opening/least)/2) {
			return spent, Paused
		}
	}
	return budget - c.limit.left, Defeated
}

// price makes a round of c.at, and reports whether the solve goes on.
func (c *Crossover) price(m *termination.Monitor) bool {
	m.Work.Products += 2
	// A gap worked out in plain float64 can be all rounding. The certificate sees through that.
	if gap := c.at.Price(c.game.Game); m.Promising(gap, m.Judge.Range().Magnitude()) {
		m.Examine(c.at.Profile)
	} else {
		m.Offer(c.at.Profile, gap)
	}
	return m.EndRound()
}
