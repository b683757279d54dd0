// Package field answers what to play against a known mixture of opponents, such as the decks that people bring.
package field

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// A Hedge is a game in which the column player is a field with some probability, and otherwise
// replies best. Its equilibrium is the restricted Nash response of Johanson, Zinkevich and Bowling (2007).
type Hedge struct {
	// Payoffs has each row's payoff against the field.
	Payoffs []float64
	// Game is a matrix game with the same rows. Its columns are the replies, or only the field if that is fully trusted.
	Game *games.Game

	rounding float64 // of a payoff of Game
}

// Against returns the hedge of a matrix game against a mixture of its columns, which has the probability trust.
func Against(g *games.Game, field []float64, trust float64) (*Hedge, error) {
	const mostCells = 1 << 28
	if _, err := duality.NewJudge(g); err != nil {
		return nil, err
	}
	a, isMatrix := g.Matrix()
	m, n := g.Payoffs.Dims()
	switch {
	case !isMatrix:
		return nil, errors.New("only a matrix game can be played against a field")
	case !(trust >= 0 && trust <= 1):
		return nil, fmt.Errorf("the trust is %v, and must be from 0 to 1", trust)
	case len(field) != n || slices.Min(field) < 0 || !(math.Abs(kernel.Sum(field)-1) < 1e-9):
		return nil, fmt.Errorf("the field must be %d shares that add up to 1", n)
	case trust < 1 && m > mostCells/n:
		return nil, fmt.Errorf("the game is %d×%d; a hedge is limited to %d payoffs", m, n, mostCells)
	}
	replies := g.Column
	if trust == 1 {
		n, replies = 1, games.Player{Name: g.Column.Name, Set: games.Simplex(1), Labels: []string{"the field"}}
	}
	h, hedged := &Hedge{Payoffs: make([]float64, m)}, make([]float64, m*n)
	for i := range m {
		var payoff kernel.Accumulator
		row, largest := hedged[i*n:][:n], 0.0
		for j, v := range games.Entries(a, i) {
			payoff.Add(v, field[j])
			if trust < 1 {
				row[j], largest = v, max(largest, math.Abs(v))
			}
		}
		h.Payoffs[i] = payoff.Value()
		kernel.Affine(row, 1-trust, row, trust*h.Payoffs[i])
		h.rounding = max(h.rounding, 2*kernel.Epsilon*(trust*payoff.Size()+(1-trust)*largest))
	}
	h.Game = &games.Game{Title: g.Title, Payoffs: games.NewDense(m, n, hedged), Row: g.Row, Column: replies, Minimize: g.Minimize}
	return h, nil
}

// Widen returns a certificate of Game with room for the rounding of its payoffs, so that it holds for the game as given.
func (h *Hedge) Widen(c duality.Certificate) duality.Certificate {
	c.Lower, c.Upper = kernel.AddDown(c.Lower, -h.rounding), kernel.AddUp(c.Upper, h.rounding)
	c.Residual = c.Gap()
	c.Rounding += 2 * h.rounding
	return c
}
