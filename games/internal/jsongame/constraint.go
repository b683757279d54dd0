package jsongame

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/internal/label"
)

// A ConstraintParser reads constraints on one player, such as "Aggro + 2*Big Combo <= 40%".
type ConstraintParser struct {
	labels  []string
	places  map[string][]int // by label, and by its key
	longest int
}

// NewConstraintParser returns the parser for the labels of p. Without labels, the names are #1, #2 and so on.
func NewConstraintParser(p *games.Player) *ConstraintParser {
	c := &ConstraintParser{labels: p.Labels, places: map[string][]int{}}
	for i := range p.Set.Dim() {
		c.places[fmt.Sprint("#", i+1)] = []int{i}
	}
	for i, name := range p.Labels {
		for _, key := range [...]string{"=" + strings.TrimSpace(name), "~" + label.Key(name)} {
			c.places[key] = append(c.places[key], i)
		}
		c.longest = max(c.longest, len(name))
	}
	return c
}

// A token is a relation, a sign, or a term: a factor times a coordinate, which is −1 for a constant.
type token struct {
	symbol     string
	factor     float64
	coordinate int
	alsoName   string // a constant's text, if a strategy has that for its label
}

var (
	symbols = regexp.MustCompile(`<=|>=|=<|=>|==|[-+−<>=≤≥]`)
	meaning = map[string]string{"<=": "≤", "=<": "≤", "<": "≤", ">=": "≥", "=>": "≥", ">": "≥", "==": "=", "−": "-"}
)

// Parse returns the constraint in text, which is also its name. Either side may have
// names and numbers, and two numbers may enclose a sum, as in "10% <= Aggro <= 40%".
func (c *ConstraintParser) Parse(text string) (games.Constraint, error) {
	constraint := games.Constraint{Name: strings.TrimSpace(text), Lower: math.Inf(-1), Upper: math.Inf(1)}
	sums, relations, err := c.sums(text)
	if err != nil {
		return constraint, fmt.Errorf("%s: %w", format.Quote(constraint.Name), err)
	}
	const constant = -1
	isNumber := func(sum map[int]float64) bool { _, has := sum[constant]; return has && len(sum) == 1 }
	limit := func(relation string, bound float64) {
		if relation != "≥" {
			constraint.Upper = bound
		}
		if relation != "≤" {
			constraint.Lower = bound
		}
	}
	reversed := map[string]string{"≤": "≥", "≥": "≤", "=": "="}
	sum := sums[0]
	switch {
	case len(relations) == 2 && relations[0] == relations[1] && relations[0] != "=" && isNumber(sums[0]) && isNumber(sums[2]):
		sum = sums[1]
		limit(reversed[relations[0]], sums[0][constant]-sum[constant])
		limit(relations[1], sums[2][constant]-sum[constant])
	case len(relations) != 1:
		err = errors.New("a constraint has one <=, >= or =, as in Aggro + Combo <= 40%, or a sum between two numbers")
	default:
		other, relation := sums[1], relations[0]
		if isNumber(sum) {
			sum, other, relation = other, sum, reversed[relation]
		}
		for i, factor := range other {
			sum[i] -= factor
		}
		limit(relation, 0-sum[constant])
	}
	if delete(sum, constant); err == nil && len(sum) == 0 {
		err = errors.New("it names no strategy; one with no label, or with a number for one, is #1, #2 and so on, by its place")
	}
	if err != nil {
		return constraint, fmt.Errorf("%s: %w", format.Quote(constraint.Name), err)
	}
	for _, i := range slices.Sorted(maps.Keys(sum)) {
		if sum[i] != 0 {
			constraint.Coordinates, constraint.Factors = append(constraint.Coordinates, int32(i)), append(constraint.Factors, sum[i])
		}
	}
	return constraint, nil
}

// sums cuts text at its relations, and returns the factor of each coordinate between them.
func (c *ConstraintParser) sums(text string) (sums []map[int]float64, relations []string, err error) {
	tokens, err := c.tokens(text)
	sums = []map[int]float64{{}}
	sign, wanted := 1.0, true // whether a term is
	isSum := func(k int) bool {
		return k >= 0 && k < len(tokens) && (tokens[k].symbol == "+" || tokens[k].symbol == "-")
	}
	for k, t := range tokens {
		switch {
		case t.alsoName != "" && (isSum(k+1) || isSum(k-1) && k > 1 && tokens[k-2].symbol == "" || len(relations) == 0 && len(tokens) == 3):
			return nil, nil, fmt.Errorf(`%s is both a number and a strategy; put the strategy in quotes, or a number alone on the right`, format.Quote(t.alsoName))
		case t.symbol == "":
			sums[len(sums)-1][t.coordinate] += sign * t.factor
			sign, wanted = 1, false
		case t.symbol == "-":
			sign, wanted = -sign, true
		case t.symbol == "+":
			wanted = true
		case wanted:
			return nil, nil, fmt.Errorf("a name or a number is missing before %s", t.symbol)
		default:
			sums, relations, wanted = append(sums, map[int]float64{}), append(relations, t.symbol), true
		}
	}
	if err == nil && wanted {
		err = errors.New("a name or a number is missing at the end")
	}
	return sums, relations, err
}

// tokens takes the longest term each time, since a label such as Mono-Red or a number such as 1e-3 may have a symbol in it.
func (c *ConstraintParser) tokens(text string) (tokens []token, err error) {
	cuts := append(symbols.FindAllStringIndex(text, -1), []int{len(text), len(text)})
	for from, k := 0, 0; k < len(cuts); k++ {
		first := strings.TrimSpace(text[from:cuts[k][0]])
		last := k
		for last+1 < len(cuts) && cuts[last+1][0]-from <= c.longest+64 {
			last++
		}
		for ; last >= k; last-- {
			var t token
			if t, err = c.term(strings.TrimSpace(text[from:cuts[last][0]]), first == ""); err == nil {
				tokens, k = append(tokens, t), last
				break
			}
		}
		if err != nil && first != "" {
			return nil, err
		}
		if symbol := text[cuts[k][0]:cuts[k][1]]; meaning[symbol] != "" {
			tokens = append(tokens, token{symbol: meaning[symbol]})
		} else if symbol != "" {
			tokens = append(tokens, token{symbol: symbol})
		}
		from = cuts[k][1]
	}
	return tokens, nil
}

// term reads a number, a name, or a number times a name. Text that begins with a symbol can only be a name.
func (c *ConstraintParser) term(text string, nameOnly bool) (token, error) {
	if v, ok := format.Number(text); ok && !nameOnly {
		t := token{factor: v, coordinate: -1}
		if c.places["="+text] != nil {
			t.alsoName = text
		}
		return t, nil
	}
	i, err := c.place(text)
	if err == nil || nameOnly {
		return token{factor: 1, coordinate: i}, err
	}
	for at, r := range text {
		before, after := strings.TrimSpace(text[:at]), strings.TrimSpace(strings.TrimPrefix(text[at:], string(r)))
		if strings.ContainsRune("*×· ", r) && !strings.HasPrefix(after, "*") {
			for _, parts := range [...][2]string{{before, after}, {after, before}} {
				if v, ok := format.Number(parts[0]); ok {
					if i, err = c.place(parts[1]); err == nil {
						return token{factor: v, coordinate: i}, nil
					}
				}
				if r == ' ' { // "Deck 2" is never twice Deck
					break
				}
			}
		}
	}
	return token{}, err
}

func (c *ConstraintParser) place(name string) (int, error) {
	if n := len(name); n >= 2 && (name[0] == '"' || name[0] == '\'') && name[n-1] == name[0] && c.places["="+name] == nil {
		name = name[1 : n-1]
	}
	for _, key := range [...]string{"=" + name, "~" + label.Key(name), name} {
		switch places := c.places[key]; {
		case name == "" || key == name && name[0] != '#':
		case len(places) == 1:
			return places[0], nil
		case len(places) > 1:
			return 0, fmt.Errorf("%s is the name of %d strategies; say #%d or #%d", format.Quote(name), len(places), places[0]+1, places[1]+1)
		}
	}
	known := "#1, #2 and so on"
	if c.labels != nil {
		const few = 6
		var quoted []string
		for _, name := range c.labels[:min(few, len(c.labels))] {
			quoted = append(quoted, format.Quote(name))
		}
		if known = strings.Join(quoted, ", "); len(c.labels) > few {
			known += fmt.Sprintf(" and %d more", len(c.labels)-few)
		}
	}
	return 0, fmt.Errorf("%s is neither a number nor one of the player's strategies, which are %s", format.Quote(name), known)
}
