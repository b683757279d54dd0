package duality

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/saddle/saddle/games"
)

// A Verdict is what a profile proves, and how each of its strategies can be beaten.
type Verdict struct {
	Certificate
	Row, Column Standing
}

// A Standing is one player's part of a Verdict, in the units of the game.
type Standing struct {
	// Guarantee is the payoff when the rival replies best to this player's
	// strategy. It is one of the two Bounds.
	Guarantee float64
	// Exploitability is what the rival gains by switching to that reply. The
	// two players' add up to the gap.
	Exploitability float64
	// BestReply is this player's best reply to the rival's strategy. It is nil
	// if the player can gain without limit.
	BestReply []float64
}

// Verify judges a profile from any source, which it does not change. It
// refuses a strategy that Admit would refuse with no allowance for printing.
func Verify(g *games.Game, p games.Profile) (*Verdict, error) {
	return VerifyContext(context.Background(), g, p)
}

// VerifyContext is Verify for a game whose constraints or costs may take long. If ctx ends first, it returns ctx.Err().
func VerifyContext(ctx context.Context, g *games.Game, p games.Profile) (*Verdict, error) {
	v, err := verify(ctx, g, p)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return v, err
}

func verify(ctx context.Context, g *games.Game, p games.Profile) (*Verdict, error) {
	judge, err := NewJudge(g)
	if err != nil {
		return nil, err
	}
	p = p.Clone()
	if _, err := Admit(games.Until(ctx, g.Row.Set), p.Row, 0); err != nil {
		return nil, fmt.Errorf("the row player's strategy: %w", err)
	}
	if _, err := Admit(games.Until(ctx, g.Column.Set), p.Column, 0); err != nil {
		return nil, fmt.Errorf("the column player's strategy: %w", err)
	}

	v := &Verdict{Certificate: judge.CertifyContext(ctx, p)}
	if math.IsInf(v.Residual, 1) {
		return nil, errors.New("the payoff is not finite at these strategies: it overflows, or a product is NaN")
	}
	if err := v.Err(); err != nil {
		return nil, err
	}
	maximiser, minimiser := &v.Row, &v.Column
	if g.Minimize {
		maximiser, minimiser = minimiser, maximiser
	}
	*maximiser = Standing{Guarantee: v.Lower, Exploitability: v.Value - v.Lower}
	*minimiser = Standing{Guarantee: v.Upper, Exploitability: v.Upper - v.Value}
	loss := losses(g, p)
	v.Row.BestReply, v.Column.BestReply = bestReply(ctx, &g.Row, loss.Row), bestReply(ctx, &g.Column, loss.Column)
	return v, nil
}

func bestReply(ctx context.Context, p *games.Player, loss []float64) []float64 {
	reply := make([]float64, len(loss))
	if _, found := p.BestReply(ctx, reply, loss); !found {
		return nil
	}
	return reply
}

func losses(g *games.Game, p games.Profile) games.Profile {
	loss := games.Profile{Row: make([]float64, len(p.Row)), Column: make([]float64, len(p.Column))}
	g.Losses(loss, p)
	return loss
}
