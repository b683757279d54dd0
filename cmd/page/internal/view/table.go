package view

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/csvfile"
	"github.com/saddle/saddle/games/gamefile"
	"github.com/saddle/saddle/internal/number"
	"github.com/saddle/saddle/internal/prose"
)

// An Edit is the name of a cell and the text that was typed into it. The name holds the
// cell's two strategies and the payoff that was read there, so an edit follows its cell, and lapses if that changes.
type Edit [2]string

// A table is the payoffs that were read, with the user's edits.
type table struct {
	*payoffs
	game    games.Game // as edited, and without the form's constraints
	cells   answer.Cells
	changes map[place]change
}

type change struct {
	text  string
	value *big.Rat // nil if the text is no payoff
}

var errBadCell = errors.New("is not a payoff; type a number such as 55, -0.5 or 2/3")

// newTable puts the form's edits into the file, whose payoffs are p. The table is whole even if an edit is no payoff.
func newTable(p *payoffs, file *gamefile.File, f *Form) (*table, error) {
	t := &table{payoffs: p, changes: map[place]change{}}
	bad := t.edit(file, f)
	t.game, t.cells = *file.Game, answer.Cells{Matches: file.Matches, Estimated: file.Estimated}
	if bad != nil {
		return t, fmt.Errorf("%s: %q %w", t.describe(bad[0], bad[1]), t.changes[*bad].text, errBadCell)
	}
	return t, nil
}

// payoffOf returns nil unless the text is one number, in any notation that the readers take.
// 70% is 0.7 among shares, and 70 in a chart in per cent. In any other table it could be either.
func (t *table) payoffOf(text, decimalMark string) *big.Rat {
	text = strings.TrimSpace(text)
	plain, _ := number.Alone(text)
	if mark, isSet := decimalMarks[decimalMark]; isSet && plain == "" {
		plain, _, _ = number.Normalize(text, mark)
	}
	if v, ok := number.Float(plain); !ok || !(math.Abs(v) <= games.MaxPayoff) {
		return nil
	} else if v == 0 { // whatever its exponent
		return new(big.Rat)
	}
	switch value := number.Rat(plain); {
	case !strings.ContainsAny(text, "%％") || t.isOfShares():
		return value
	case t.pairSum == 100:
		return value.Mul(value, big.NewRat(100, 1))
	}
	return nil
}

var decimalMarks = map[string]number.Mark{"point": number.Point, "comma": number.Comma}

// edit returns the first cell whose text is no payoff, if any. Where edits are paired, each also sets the opposite cell of a matchup chart.
func (t *table) edit(file *gamefile.File, f *Form) (bad *place) {
	edits, paired := f.Edits, f.on("paired")
	var order []place
	for _, e := range edits {
		at, ok := t.find(e[0])
		if !ok {
			continue
		}
		value := t.payoffOf(e[1], f.Fields["decimal"])
		t.changes[at], order = change{e[1], value}, append(order, at)
		if paired && value != nil && at[0] != at[1] && !math.IsNaN(t.pairSum) {
			rest := number.Rat(number.Shortest(t.pairSum))
			rest.Sub(rest, value)
			t.changes[place{at[1], at[0]}] = change{number.Decimal(rest), rest}
		}
	}
	if lapsed := len(edits) - len(order); lapsed > 0 {
		file.Notes = append(file.Notes, "set aside "+prose.Count(lapsed, "edit", "edits")+" of cells that the table no longer has")
	}
	if order == nil {
		return nil
	}
	file.Game.Payoffs = t.edited(t.read.HasExact() || f.on("exact"))
	file.Blanks = slices.DeleteFunc(slices.Clone(file.Blanks), func(at place) bool { return t.changes[at].value != nil })
	if t.counted {
		file.Notes = append(file.Notes, "an edited table no longer stands on its counts of games, so nobody is provisional and nothing is resampled")
		file.Sample = counts.Sample{Payoffs: file.Payoffs}
	}
	for _, at := range order {
		if t.changes[at].value == nil {
			return &at
		}
	}
	return nil
}

func (t *table) edited(exact bool) games.Matrix {
	m, n := t.read.Dims()
	payoffs := make([]float64, m*n)
	for i := range m {
		for j, v := range games.Entries(t.read, i) {
			payoffs[i*n+j] = v
		}
	}
	for at, c := range t.changes {
		if c.value != nil {
			payoffs[at[0]*n+at[1]], _ = c.value.Float64()
		}
	}
	a := games.NewDense(m, n, payoffs)
	if !exact {
		return a
	}
	return a.WithExact(func(i, j int) *big.Rat {
		if c := t.changes[place{i, j}]; c.value != nil {
			return c.value
		}
		return t.read.Exact(i, j)
	})
}

func (t *table) describe(i, j int) string {
	if t.game.Row.Labels == nil || t.game.Column.Labels == nil {
		return "row " + t.game.Row.Label(i) + ", column " + t.game.Column.Label(j)
	}
	return t.game.Row.Label(i) + " against " + t.game.Column.Label(j)
}

// isBlank reports whether a cell has no payoff, either read or typed.
func (t *table) isBlank(at place) bool { return t.missing[at] && t.changes[at].value == nil }

// csv writes the table as edited. Its blank cells stay blank, where the game has 0.
func (t *table) csv() (string, error) {
	var filled strings.Builder
	if err := csvfile.Write(&filled, &t.game); err != nil || len(t.missing) == 0 {
		return filled.String(), err
	}
	var lines []string // a label may hold a line break
	records := csv.NewReader(strings.NewReader(filled.String()))
	for start := int64(0); start < int64(filled.Len()); start = records.InputOffset() {
		if _, err := records.Read(); err != nil {
			return "", err
		}
		lines = append(lines, filled.String()[start:records.InputOffset()-1])
	}
	m, n := t.read.Dims()
	for i := range m {
		line := &lines[len(lines)-m+i]
		cells := strings.Split(*line, ",")
		for j := range n {
			if t.isBlank(place{i, j}) {
				cells[len(cells)-n+j] = ""
			}
		}
		*line = strings.Join(cells, ",")
	}
	return strings.Join(lines, "\n") + "\n", nil
}
