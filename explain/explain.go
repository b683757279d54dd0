// Package explain works through a matrix game as a first course does: maximin
// and minimax, saddle points in pure strategies, and iterated dominance.
// Every comparison is exact, for the matrix's exact entries.
package explain

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
)

// MaxStrategies limits each player, since every strategy may need a game solved for it at each step.
const MaxStrategies = 1000

// An Explanation is what can be seen in a game without solving it.
type Explanation struct {
	Row, Column Side
	// Saddle says that the two guarantees are equal. Then each of the row player's
	// Safest makes a saddle point with each of the column player's.
	Saddle bool
	Steps  []Step
}

// A Side is what was found about one player.
type Side struct {
	// Guarantee is the best worst case of a pure strategy: the maximiser's maximin, and the minimiser's minimax.
	Guarantee *big.Rat
	Safest    []int // the strategies that have it
	Left      []int // after all the steps
}

// A Step removes a dominated strategy. Strict dominance goes first, which loses
// no equilibrium. Weak dominance keeps the value and at least one.
type Step struct {
	Column   bool // it is the column player's
	Strategy int
	Kind     Kind
	By       []Part // one strategy, or a mixture
}

// A Part is one strategy of a mixture.
type Part struct {
	Strategy int
	Weight   *big.Rat
}

// A Kind says how the dominating mixture compares, against the rival's strategies that are left.
type Kind string

// The kinds.
const (
	Strict Kind = "strict" // better against all
	Weak   Kind = "weak"   // never worse, and better against some
	Equal  Kind = "equal"  // the same against all
)

// Check reports whether g can be explained.
func Check(g *games.Game) error {
	if _, err := duality.NewJudge(g); err != nil {
		return err
	}
	if _, isMatrix := g.Matrix(); !isMatrix {
		return errors.New("only a matrix game can be explained")
	}
	if m, n := g.Payoffs.Dims(); max(m, n) > MaxStrategies {
		return fmt.Errorf("the game is %d×%d; an explanation is limited to %d strategies a player", m, n, MaxStrategies)
	}
	return nil
}

// Game explains g. If the context ends first, it returns the context's error.
func Game(ctx context.Context, g *games.Game) (*Explanation, error) {
	if err := Check(g); err != nil {
		return nil, err
	}
	row, column := newPlayers(g)
	e := &Explanation{Row: row.safest(), Column: column.safest()}
	steps, err := eliminate(ctx, row, column)
	if err != nil {
		return nil, err
	}
	e.Steps, e.Row.Left, e.Column.Left = steps, row.left, column.left
	e.Saddle = e.Row.Guarantee.Cmp(e.Column.Guarantee) == 0
	return e, nil
}
