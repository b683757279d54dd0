// Package efg reads and writes game trees in Gambit's .efg format.
package efg

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/internal/gambit"
	"github.com/saddle/saddle/games/internal/numbered"
)

// Read reads a game tree from UTF-8 text. It must have two players, perfect
// recall and a constant sum. The payoffs of the result are a *games.Tree, and
// are the first player's. The notes say what was adjusted on the way.
func Read(r io.Reader) (g *games.Game, notes []string, err error) {
	return read(gambit.NewStreamScanner(r))
}

// Parse is Read for a text in memory.
func Parse(text string) (g *games.Game, notes []string, err error) {
	return read(gambit.NewScanner(text))
}

func read(s *gambit.Scanner) (g *games.Game, notes []string, err error) {
	p := &parser{Scanner: s, words: map[string]string{}}
	line := p.Line()
	title, players := p.Header("EFG", "2")
	if p.Accept(gambit.Text); len(players) != 2 { // after any comment
		p.refusePlayers(len(players), line)
	}
	for p.Err() == nil && !p.tree.Done() {
		if err := p.node(); err != nil {
			return nil, nil, err
		}
	}
	if p.Kind() != gambit.End {
		p.Expected("the end of the file, since the tree is complete")
	}
	if p.Err() != nil {
		return nil, nil, p.Err()
	}
	if g, err = p.tree.Game(); err != nil {
		return nil, nil, err
	}
	g.Title, g.Row.Name, g.Column.Name = title, players[0], players[1]
	if t, _ := g.Tree(); t.Total() != 0 {
		notes = append(notes, fmt.Sprintf("the payoffs add up to %v at every leaf; the value is the first player's", t.Total()))
	}
	if p.rounded != "" {
		notes = append(notes, p.rounded)
	}
	return g, notes, nil
}

type parser struct {
	*gambit.Scanner
	tree games.TreeBuilder

	outcomes      table[[2]float64]
	recent        [256]int          // outcomes by a hash of their payoffs, which leaves often share under numbers of their own
	draws         table[games.Node] // the information sets of chance
	words         map[string]string // names of actions, which repeat
	actions       []string
	probabilities []float64
	rounded       string // a note on the first chance move that did not add up to 1
}

// A table holds what a file describes once and may then call by its number.
type table[T any] struct {
	index numbered.Index
	items []T
}

func (t *table[T]) find(number int) *T {
	if at, ok := t.index.Find(number); ok {
		return &t.items[at]
	}
	return nil
}

func (t *table[T]) add(number int, item T) *T {
	t.index.Add(number, len(t.items))
	t.items = numbered.Append(t.items, item)
	return &t.items[len(t.items)-1]
}

// refusePlayers fails at the first move of a player too many, if there is one.
func (p *parser) refusePlayers(count, line int) {
	const need = "saddle solves games of 2 players"
	for count > 2 && p.Kind() != gambit.End {
		at, moves := p.Line(), p.Token() == "p"
		if p.Next(); moves && p.Accept(gambit.Text) {
			if player, number := p.Int("a player"), p.Int("an information set"); player > 2 {
				p.FailAt(at, "player %d, information set %d: the game has %d players; %s", player, number, count, need)
			}
		}
	}
	if count == 1 {
		p.FailAt(line, "the game has 1 player; %s", need)
	}
	p.FailAt(line, "the game has %d players; %s", count, need)
}

// node reads one node into the tree.
func (p *parser) node() error {
	line, kind := p.Line(), p.Token()
	if kind != "p" && kind != "c" && kind != "t" {
		p.Expected("a node (p, c or t)")
	}
	p.Next()
	p.Skip(gambit.Text, "the node's name")
	var err error
	switch kind {
	case "p":
		err = p.move()
	case "c":
		err = p.chance(line)
	default:
		if p.outcome(); p.Err() == nil {
			p.tree.Leaf(0)
		}
		err = p.tree.Err()
	}
	if p.Err() != nil {
		if where := p.tree.Where(); where != "" {
			return fmt.Errorf("%w (the node comes%s)", p.Err(), where)
		}
		return p.Err()
	}
	if err != nil {
		return fmt.Errorf("line %d: %w", line, err)
	}
	return nil
}

func (p *parser) move() error {
	player, number := p.Int("the player's number"), p.Int("the information set's number")
	if player != 1 && player != 2 {
		return fmt.Errorf("player %d, information set %d: the game has only players 1 and 2", player, number)
	}
	mover := games.Mover(player - 1)
	known := p.tree.Infoset(mover, number)
	var name string
	if known == nil && p.Kind() == gambit.Text {
		name = strings.Clone(p.Text("the information set's name"))
	} else {
		p.Accept(gambit.Text)
	}
	var actions []string
	if known != nil {
		actions = known.Actions
	}
	if p.Accept(gambit.Open) {
		p.actions = p.actions[:0]
		for p.Kind() == gambit.Text {
			p.action(actions)
		}
		p.Skip(gambit.Close, "an action's name or }")
		actions = p.actions
	} else if known == nil {
		p.Expected(fmt.Sprintf("the actions of player %d, information set %d", player, number))
	}
	if p.outcome(); p.Err() == nil {
		p.tree.NumberedMove(mover, number, name, actions)
	}
	return p.tree.Err()
}

// action reads the name of an action, which is likely to be the next of usual.
func (p *parser) action(usual []string) {
	const mostWords = 1 << 16 // past that, names hardly repeat
	name := p.Text("an action's name")
	if a := len(p.actions); a < len(usual) && usual[a] == name {
		p.actions = append(p.actions, usual[a])
		return
	}
	word, ok := p.words[name]
	if !ok {
		if word = strings.Clone(name); len(p.words) < mostWords {
			p.words[word] = word
		}
	}
	p.actions = append(p.actions, word)
}

func (p *parser) chance(line int) error {
	number := p.Int("the information set's number")
	p.Accept(gambit.Text)
	d := p.draws.find(number)
	if p.Accept(gambit.Open) {
		var last games.Node
		if n := len(p.draws.items); n > 0 {
			last = p.draws.items[n-1]
		}
		p.actions, p.probabilities = p.actions[:0], p.probabilities[:0]
		var total float64
		for p.Kind() == gambit.Text {
			p.action(last.Actions)
			probability := p.Number("a probability")
			p.probabilities, total = append(p.probabilities, probability), total+probability
		}
		p.Skip(gambit.Close, "an action's name or }")
		if math.Abs(total-1) > 1e-9 && p.rounded == "" {
			p.rounded = fmt.Sprintf("line %d: the chance probabilities add up to %.10g; "+
				"here and elsewhere they were divided by their sum", line, total)
		}
		if d == nil {
			d = p.draws.add(number, games.Node{Actions: keep(p.actions, last.Actions), Probabilities: keep(p.probabilities, last.Probabilities)})
		} else if !slices.Equal(d.Probabilities, p.probabilities) {
			return fmt.Errorf("chance, information set %d: the probabilities differ from those at its first node; "+
				"give this node a number of its own", number)
		}
	} else if d == nil {
		p.Expected(fmt.Sprintf("the actions of chance, information set %d", number))
	}
	if p.outcome(); p.Err() != nil || p.tree.Err() != nil {
		return p.tree.Err()
	}
	if p.tree.Chance(d.Actions, d.Probabilities); p.tree.Err() != nil {
		return fmt.Errorf("chance, information set %d: %w", number, p.tree.Err())
	}
	return nil
}

// keep returns a lasting copy of list, which is last if they are equal.
func keep[T comparable](list, last []T) []T {
	if slices.Equal(list, last) {
		return last
	}
	return slices.Clone(list)
}

// outcome reads what a node pays. Outcome 0 is none.
func (p *parser) outcome() {
	line, number := p.Line(), p.Int("the outcome's number")
	p.Accept(gambit.Text)
	payoffs := p.outcomes.find(number)
	if p.Accept(gambit.Open) {
		var given [2]float64
		given[0] = p.Number("the first player's payoff")
		given[1] = p.Number("the second player's payoff")
		p.Skip(gambit.Close, "} after the 2 payoffs")
		switch {
		case number == 0:
			p.tree.Pay(given[0], given[1])
		case payoffs == nil:
			payoffs = p.addOutcome(number, given)
		case *payoffs != given:
			p.FailAt(line, "outcome %d pays %v here and %v where it first appears; give this one a number of its own",
				number, given, *payoffs)
		}
	} else if payoffs == nil && number != 0 {
		if p.Kind() == gambit.End {
			p.Expected("the outcome's payoffs")
		}
		p.FailAt(line, "outcome %d has no payoffs where it first appears", number)
	}
	if payoffs != nil {
		p.tree.Pay(payoffs[0], payoffs[1])
	}
}

func (p *parser) addOutcome(number int, payoffs [2]float64) *[2]float64 {
	at := &p.recent[math.Float64bits(payoffs[0])*0x9e3779b97f4a7c15>>56]
	if items := p.outcomes.items; *at < len(items) && items[*at] == payoffs {
		p.outcomes.index.Add(number, *at)
		return &items[*at]
	}
	*at = len(p.outcomes.items)
	return p.outcomes.add(number, payoffs)
}
