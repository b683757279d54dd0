package catalog

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/saddle/saddle/games"
)

// Kuhn returns Kuhn poker: three cards, one each, an ante of 1 and one bet of 1. Its value is −1/18.
func Kuhn() (*games.Game, error) {
	p := poker{ranks: 3, suits: 1, bets: []float64{1}, mostBets: 1}
	return p.game("Kuhn poker")
}

// Leduc returns Leduc poker with two cards of each rank; the usual game has 3
// ranks. After an ante of 1 each player gets a card, and there are two rounds of
// at most two bets, of 2 and then of 4, with a public card between them. A pair
// wins, or else the higher card. Suits never matter, so the tree leaves them out.
func Leduc(ranks int) (*games.Game, error) {
	if err := checkTreeSize("ranks", ranks, 2, 100); err != nil {
		return nil, err
	}
	p := poker{ranks: ranks, suits: 2, bets: []float64{2, 4}, mostBets: 2}
	return p.game(fmt.Sprintf("Leduc poker, %d ranks", ranks))
}

// poker builds a limit game of one private card each, with a public card before each later round.
type poker struct {
	games.TreeBuilder
	ranks, suits int
	bets         []float64 // the size of a bet in each round
	mostBets     int       // in a round
}

// A hand is the state of play.
type hand struct {
	cards       []int // the players', then the public ones
	stakes      [2]float64
	history     string // what both have seen
	moves, bets int    // in this round
}

func (p *poker) game(title string) (*games.Game, error) {
	p.deal(hand{stakes: [2]float64{1, 1}})
	return finishTree(&p.TreeBuilder, title)
}

// deal draws the next card.
func (p *poker) deal(h hand) {
	var (
		ranks         []int
		names         []string
		probabilities []float64
	)
	for rank := range p.ranks {
		left := p.suits
		for _, gone := range h.cards {
			if gone == rank {
				left--
			}
		}
		if left > 0 {
			ranks, names = append(ranks, rank), append(names, p.name(rank))
			probabilities = append(probabilities, float64(left)/float64(p.ranks*p.suits-len(h.cards)))
		}
	}
	p.Chance(names, probabilities)
	for k, rank := range ranks {
		next := hand{cards: append(h.cards, rank), stakes: h.stakes, history: h.history}
		if len(next.cards) > 2 { // it is public
			next.history += " | " + names[k]
		}
		if len(next.cards) == 1 {
			p.deal(next)
		} else {
			p.bet(next)
		}
	}
}

// name counts down from the king while there are enough names.
func (p *poker) name(rank int) string {
	const names = "A23456789TJQK"
	if p.ranks >= len(names) {
		return strconv.Itoa(rank + 1)
	}
	return names[len(names)-p.ranks+rank:][:1]
}

func (p *poker) bet(h hand) {
	player, round := h.moves%2, len(h.cards)-2
	actions := []string{"check", "bet"}
	if h.bets == p.mostBets {
		actions = []string{"fold", "call"}
	} else if h.bets > 0 {
		actions = []string{"fold", "call", "raise"}
	}
	p.Move(games.Mover(player), p.name(h.cards[player])+h.history, actions...)
	for _, action := range actions {
		next := h
		next.history, next.moves = h.history+" "+action, h.moves+1
		next.stakes[player] = h.stakes[1-player]
		switch {
		case action == "fold":
			p.Leaf([...]float64{-h.stakes[0], h.stakes[1]}[player])
		case action == "bet" || action == "raise":
			next.stakes[player] += p.bets[round]
			next.bets++
			p.bet(next)
		case h.moves == 0:
			p.bet(next)
		case round+1 < len(p.bets):
			p.deal(next)
		default:
			p.Leaf(next.stakes[0] * float64(cmp.Compare(p.strength(h, 0), p.strength(h, 1))))
		}
	}
}

func (p *poker) strength(h hand, player int) int {
	strength := h.cards[player]
	for _, public := range h.cards[2:] {
		if public == h.cards[player] {
			strength += p.ranks
		}
	}
	return strength
}
