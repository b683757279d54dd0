package strategyfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/saddle/saddle/games"
)

// parseProfile reads solve's JSON or CSV, which may leave out a player, Gambit's
// NE line, or a list of the row player's numbers and then the column player's.
func (r *reader) parseProfile(name, text string) ([2]*claim, error) {
	if parse := parserOfSolveOutput(text); parse != nil {
		return parse(text)
	}
	var lines []string
	for line := range strings.Lines(text) {
		if numbers, ok := strings.CutPrefix(line, "NE,"); ok {
			lines = append(lines, numbers)
		}
	}
	if len(lines) > 1 {
		r.notes = append(r.notes, fmt.Sprintf("%s has %d NE lines; the first is used", name, len(lines)))
	}
	if lines != nil {
		text = lines[0]
	}
	return parseFlatProfile(text, r.game)
}

// parseStrategy reads a pure strategy's name, this player's half of solve's output, a list, or a name and a number a line.
func (f *fitting) parseStrategy(text string) (*claim, error) {
	if f.HasMixtures() && slices.Contains(f.AllLabels(), text) {
		return &claim{Labels: []string{text}, Strategy: []numeral{{value: 1}}}, nil
	}
	if parse := parserOfSolveOutput(text); parse != nil {
		claims, err := parse(text)
		return cmp.Or(claims[f.side], new(claim)), err
	}
	c, err := parseClaim(text)
	if err != nil {
		if column, err := parseNamedColumn(text, f.Labels); column != nil || err != nil {
			return column, err
		}
	}
	return c, err
}

// parserOfSolveOutput returns nil unless text is JSON or solve's CSV.
func parserOfSolveOutput(text string) func(string) ([2]*claim, error) {
	switch {
	case strings.HasPrefix(text, "{"):
		return parseJSONProfile
	case solveColumns(text) != nil:
		return parseSolveCSV
	}
	return nil
}

func parseJSONProfile(text string) ([2]*claim, error) {
	var profile struct{ Row, Column *claim }
	err := json.Unmarshal([]byte(text), &profile)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%q cannot hold a JSON %s", strings.ToLower(mismatch.Field), mismatch.Value)
	} else if err == nil && profile.Row == nil && profile.Column == nil {
		err = errors.New(`it has neither "row" nor "column", as the JSON of solve has`)
	}
	return [2]*claim{profile.Row, profile.Column}, err
}

func parseFlatProfile(text string, g *games.Game) (claims [2]*claim, err error) {
	both, err := parseClaim(text)
	if err != nil {
		return claims, err
	}
	if both.Labels != nil {
		return claims, errors.New("NAME=NUMBER pairs do not say whose they are: give them to --row and --column of verify")
	}
	m, n := numbersIn(g.Row.Set), numbersIn(g.Column.Set)
	if len(both.Strategy) != m+n {
		return claims, fmt.Errorf("its length is %d and the game needs %d: %d for the row player, then %d for the column player",
			len(both.Strategy), m+n, m, n)
	}
	return [2]*claim{{Strategy: both.Strategy[:m]}, {Strategy: both.Strategy[m:]}}, nil
}

// numbersIn returns the length of a strategy of set when it is written as a list.
func numbersIn(set games.Set) int {
	if _, isTree := set.(*games.Treeplex); isTree {
		return set.Dim() - 1 // the empty sequence is no action
	}
	return set.Dim()
}
