package finish

import (
	"math"
	"math/big"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/rational"
	"github.com/saddle/saddle/solve/internal/precondition"
	"github.com/saddle/saddle/solve/internal/termination"
)

// Exact solves a matrix game that has defeated float64: in double-double
// arithmetic, and if need be in fractions, which nothing can defeat.
type Exact struct {
	Game *games.Game
	at   precondition.Position
}

// Name is "exact arithmetic".
func (*Exact) Name() string { return "exact arithmetic" }

// quick is a support that exact arithmetic solves in milliseconds.
const quick = 64

// Bid passes over a large game whose gap is no more than the rounding of the payoffs in play.
func (e *Exact) Bid(m *termination.Monitor, o *Outlook) Bid {
	if !o.Defeated && !o.Stalled {
		return never
	}
	a, _ := e.Game.Matrix()
	p, c := m.Best(), m.Proof()
	k := float64(max(kernel.Nonzeros(p.Row), kernel.Nonzeros(p.Column)))
	switch {
	case m.Tol > 0 && c.Residual <= c.Rounding && m.Tol < kernel.Epsilon*math.Abs(c.Value):
		return never
	case k <= quick:
		return Bid{}
	case o.Rounded && c.Residual <= 1e-13*(math.Abs(c.Value)+duality.Deviation(a, p, c.Value)):
		return never
	}
	return Bid{Cost: 20 * k * k * k, Wait: 4 * k * k * k}
}

// Run takes no notice of the budget.
func (e *Exact) Run(m *termination.Monitor, _ *Outlook, _ float64) (float64, Outcome) {
	a, _ := e.Game.Matrix()
	sign := e.Game.Sign()
	guess, _ := rational.SolveDoubleDouble(m.Ctx, rational.Problem{A: a.WithExact(nil), Sign: sign}, m.Best())
	m.Examine(guess)
	if e.settled(m) {
		return 0, Exhausted
	}
	exactly := func(a rational.Matrix, guess games.Profile) games.Profile {
		if solution, err := rational.Solve(m.Ctx, rational.Problem{A: a, Sign: sign}, guess); err == nil {
			return solution.Rounded()
		}
		return guess
	}
	answer := exactly(a.WithExact(nil), guess)
	m.Examine(answer)
	if !m.Running() {
		return 0, Exhausted
	}
	// An exact answer may leave a huge payoff in the balance, which rounding then tips.
	// A player for whom each of those is a rounding worse keeps clear of that.
	const worse = kernel.Epsilon
	huge := m.Target / worse / 32
	row := exactly(shifted{a, huge, -sign * worse}, answer).Row
	column := exactly(shifted{a, huge, sign * worse}, answer).Column
	m.Examine(games.Profile{Row: row, Column: column})
	return 0, Exhausted
}

// Polish solves a small game again if the answer gives a tiny weight to a
// strategy that loses. That takes payoffs of wildly different sizes.
func (e *Exact) Polish(m *termination.Monitor) {
	if m.Work.EndedIn != e.Name() && !e.settled(m) {
		m.Work.EndedIn = e.Name()
		e.Run(m, nil, 0)
	}
}

// settled reports whether the solve has ended, and not with a small answer that plays a loser.
func (e *Exact) settled(m *termination.Monitor) bool {
	if m.Status != termination.Solved || m.Tol > 0 || kernel.Nonzeros(m.Best().Row) > quick {
		return !m.Running()
	}
	p, c, sign := &e.at, *m.Proof(), e.Game.Sign()
	if best := m.Best(); c.Local.Gap <= m.Target*min(leastPlayed(best.Row), leastPlayed(best.Column)) {
		return true // a strategy loses at most the gap over its weight
	}
	p.Set(m.Best())
	p.Price(e.Game)
	c.Local.Gap = max(0, worstPlayed(p.Row, p.Loss.Row)+sign*c.Value, worstPlayed(p.Column, p.Loss.Column)-sign*c.Value)
	return c.Local.Gap <= max(m.Judge.Tolerance(p.Profile, c), 16*kernel.Epsilon*math.Abs(c.Value))
}

// leastPlayed returns the least probability that is not 0.
func leastPlayed(x []float64) float64 {
	below := math.Float64bits(1) - 1 // the bits less 1, which makes 0 the greatest with no branch
	for _, probability := range x {
		below = min(below, math.Float64bits(probability)-1)
	}
	return math.Float64frombits(below + 1)
}

// worstPlayed returns the greatest loss of a strategy that x plays.
func worstPlayed(x, loss []float64) float64 {
	worst := math.Inf(-1)
	for i, probability := range x {
		if probability > 0 {
			worst = max(worst, loss[i])
		}
	}
	return worst
}

// shifted is a matrix with share times its size added to each entry that is huge.
type shifted struct {
	games.Matrix
	huge, share float64
}

func (s shifted) At(i, j int) float64 {
	v := s.Matrix.At(i, j)
	if math.Abs(v) < s.huge {
		return v
	}
	return v + s.share*math.Abs(v)
}

func (s shifted) Exact(i, j int) *big.Rat { return new(big.Rat).SetFloat64(s.At(i, j)) }
func (shifted) HasExact() bool            { return false }
