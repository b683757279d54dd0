package view

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/gamefile"
	"github.com/saddle/saddle/internal/decimal"
	"github.com/saddle/saddle/internal/number"
)

// A place is a row and a column.
type place = [2]int

// payoffs are a file's table as it was read.
type payoffs struct {
	read    games.Matrix
	counted bool           // they were worked out from games, and not written
	missing map[place]bool // the blank cells that were left for the ranking to estimate
	pairSum float64        // of opposite cells; NaN unless it is a matchup chart
	keys    [2][]string    // of the rows and the columns, if they can be edited

	isOfShares func() bool // no payoff is beyond ±1
	texts      map[place]cellTexts
}

// cellTexts are a cell's name for an Edit, its payoff as shown, and any more digits that it has.
type cellTexts struct{ name, shown, title string }

// payoffsOf returns nil unless the file has one table.
func payoffsOf(file *gamefile.File, options gamefile.Options) *payoffs {
	a, ok := file.Game.Payoffs.(games.Matrix)
	if !ok || file.Stack != nil {
		return nil
	}
	p := &payoffs{read: a, counted: file.Matches != nil, missing: map[place]bool{}, pairSum: math.NaN(), texts: map[place]cellTexts{}}
	p.isOfShares = sync.OnceValue(func() bool { return max(mat.Max(a), -mat.Min(a)) <= 1 })
	if options.LeaveBlanks {
		for _, at := range file.Blanks {
			p.missing[at] = true
		}
	}
	if m, n := a.Dims(); p.isEditable() {
		p.keys = [2][]string{keysOf(options.Sheet, file.Game.Row, m), keysOf(options.Sheet, file.Game.Column, n)}
	}
	if _, mixes := file.Game.Matrix(); mixes && p.isEditable() && slices.Equal(file.Game.Row.Labels, file.Game.Column.Labels) {
		p.pairSum = pairSum(a)
	}
	return p
}

// textsAt works them out once for each cell that is shown.
func (p *payoffs) textsAt(at place) cellTexts {
	texts, known := p.texts[at]
	if known {
		return texts
	}
	full := report.Full(p.read.At(at[0], at[1]))
	if p.isEditable() {
		texts.name = p.keys[0][at[0]] + " " + p.keys[1][at[1]] + " " + full
	}
	if p.missing[at] {
		texts.title = "blank, and so estimated"
	} else if texts.shown = p.written(at[0], at[1]); texts.shown != full {
		texts.title = "read as " + full
	}
	p.texts[at] = texts
	return texts
}

// pairSum returns what all opposite cells add up to, or NaN.
func pairSum(a games.Matrix) float64 {
	const digits, rounding = 12, 1e-12
	m, n := a.Dims()
	if m != n || n < 2 {
		return math.NaN()
	}
	sum := 2 * a.At(0, 0)
	for i := range n {
		for j := range i + 1 {
			if x, y := a.At(i, j), a.At(j, i); math.Abs(x+y-sum) > rounding*(math.Abs(x)+math.Abs(y)) {
				return math.NaN()
			}
		}
	}
	return decimal.Round(sum, digits)
}

// isEditable reports whether a dense copy of the table is affordable.
func (p *payoffs) isEditable() bool {
	const most = 1 << 22
	m, n := p.read.Dims()
	return m <= most/n
}

// keysOf names a player's strategies by their sheet and label, in a few characters that a link can hold.
func keysOf(sheet string, p games.Player, size int) []string {
	keys, seen := make([]string, size), map[string]int{}
	for i := range keys {
		label, hash := p.Label(i), fnv.New64a()
		fmt.Fprintf(hash, "%q %q %d", sheet, label, seen[label])
		keys[i] = strconv.FormatUint(hash.Sum64(), 36)
		seen[label]++
	}
	return keys
}

// find returns the place of a cell, if the table has one of that name.
func (p *payoffs) find(name string) (at place, ok bool) {
	row, rest, _ := strings.Cut(name, " ")
	column, _, _ := strings.Cut(rest, " ")
	at = place{slices.Index(p.keys[0], row), slices.Index(p.keys[1], column)}
	return at, min(at[0], at[1]) >= 0 && name == p.textsAt(at).name
}

// written returns a payoff as it was read if that is short, and else rounded.
func (p *payoffs) written(i, j int) string {
	const short, digits = 8, 4
	v := p.read.At(i, j)
	full := report.Full(v)
	switch {
	case p.counted:
		return report.Short(v, digits-1)
	case len(full) <= short:
		return full
	case p.read.HasExact():
		if fraction := number.Decimal(p.read.Exact(i, j)); len(fraction) <= short {
			return fraction
		}
	}
	return report.Short(v, max(digits, min(len(strconv.FormatFloat(math.Abs(v), 'f', 0, 64))+2, 15)))
}
