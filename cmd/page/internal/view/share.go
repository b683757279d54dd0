package view

import (
	"encoding/csv"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/gamefile"
)

// Shared is what a link holds. The input may have more in it than was read, such as a title, a workbook's other
// sheets or a log's column of addresses, so the link holds the game written afresh, with its edits.
type Shared struct {
	Refusal string            `json:"refusal"`
	Text    string            `json:"text"`
	Fields  map[string]string `json:"fields"` // for reading the Text
	Remark  string            `json:"remark"`
}

// Share returns what a link may hold of the latest form.
func (s *Session) Share() Shared {
	const most = 1 << 14 // payoffs, which is more than any link holds
	o := s.latest
	switch {
	case o == nil || o.answer == nil || o.stale:
		return Shared{Refusal: "There is no game to link to yet."}
	case o.source.file.Stack != nil:
		return Shared{Refusal: "A link cannot hold a stack of games. Send its file."}
	case o.source.size() > most:
		return Shared{Refusal: "This game is too large for a link. Send its file."}
	}
	t, game := o.table, *o.source.file.Game
	if t != nil {
		game = t.game
	}
	shared := Shared{Fields: map[string]string{}}
	if game.Minimize || o.form.on("minimize") {
		shared.Fields["minimize"] = "on"
	}
	var err error
	if !o.mixes {
		game.Title = ""
		if shared.Text, err = gamefile.Text(&game); err != nil {
			shared.Refusal = err.Error()
		}
		return shared
	}
	if t.cells.Matches != nil {
		if shared.Text = totalsOf(o.source); shared.Text != "" {
			shared.Fields["blank"], shared.Fields["min-games"] = o.form.Fields["blank"], o.form.Fields["min-games"]
			return shared
		}
		shared.Remark = " It has the table, without the counts of games behind it."
	}
	if shared.Text, err = t.csv(); err != nil {
		shared.Refusal = err.Error()
	}
	return shared
}

// totalsOf writes counted games as a log with a line for each pairing. It returns "" unless
// that reads back as the same game, which results that are not wins, draws and losses do not.
func totalsOf(s *source) string {
	f, a := s.file, s.payoffs.read
	var text strings.Builder
	log := csv.NewWriter(&text) // a Builder cannot fail
	log.Write([]string{"player", "opponent", "wins", "draws", "losses"})
	m, n := a.Dims()
	for j := range n {
		for i := range m {
			if f.Mirror != nil { // each pair once, in an order that brings the names in as they stand
				i = j - 1 - i
			}
			if i < 0 || f.Matches.At(i, j) == 0 {
				continue
			}
			played, rate, draws := f.Matches.At(i, j), a.At(i, j), 0.0
			if f.Variances != nil { // a draw takes ¼ from the variance that wins and losses alone would have
				draws = math.Round(4 * played * (rate*(1-rate) - f.Variances.At(i, j)))
			}
			count := func(v float64) string { return report.Full(math.Round(v*1e6) / 1e6) }
			log.Write([]string{f.Game.Row.Label(i), f.Game.Column.Label(j), count(played*rate - draws/2), count(draws), count(played*(1-rate) - draws/2)})
		}
	}
	log.Flush()
	back, err := gamefile.Parse("", []byte(text.String()), gamefile.Options{Blank: s.options.Blank})
	if err != nil || back.Matches == nil || back.Payoffs != f.Payoffs || !isSameTable(back.Game, f.Game) || !mat.Equal(back.Matches, f.Matches) {
		return ""
	}
	return text.String()
}

func isSameTable(g, h *games.Game) bool {
	const rounding = 1e-9
	return slices.Equal(g.Row.Labels, h.Row.Labels) && slices.Equal(g.Column.Labels, h.Column.Labels) &&
		mat.EqualApprox(g.Payoffs.(games.Matrix), h.Payoffs.(games.Matrix), rounding)
}
