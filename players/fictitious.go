package players

import (
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// Fictitious is Brown's fictitious play, or follow the leader: each round is a
// best reply to all the rounds before it. Among equals, a simplex or a tree takes the first.
type Fictitious struct {
	set      games.Set
	x, total []float64
}

// NewFictitious returns a learner on a bounded set that plays start in its first round.
func NewFictitious(set games.Set, start []float64) *Fictitious {
	return &Fictitious{set, slices.Clone(start), make([]float64, len(start))}
}

// Play returns this round's strategy.
func (p *Fictitious) Play() []float64 { return p.x }

// Observe adds this round's loss to the others, and replies to their sum.
func (p *Fictitious) Observe(loss []float64) {
	kernel.Add(p.total, loss)
	p.set.BestReply(p.x, p.total)
}
