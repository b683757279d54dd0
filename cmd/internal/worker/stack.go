package worker

import (
	"encoding/json"
	"slices"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve"
)

// The answer of a stack is a table of float64s, with a line for each game: these, and both strategies.
// Printing can take longer than solving, so for that the client sends the table back.
const (
	lineStatus = iota // its place among the statuses
	lineValue
	lineLower
	lineUpper
	lineGap
	lineRounds
	lineStrategies
)

// A legend is what the table lacks.
type legend struct {
	Statuses []solve.Status `json:"statuses"`
	Rows     int            `json:"rows"`
	Columns  int            `json:"columns"`
}

func (r *reply) withStack(results []solve.Result) (frame, error) {
	l := legend{Rows: len(results[0].Row), Columns: len(results[0].Column)}
	table := kernel.Make[float64](0, len(results)*(lineStrategies+l.Rows+l.Columns))
	for k := range results {
		game := &results[k]
		status := slices.Index(l.Statuses, game.Status)
		if status < 0 {
			status = len(l.Statuses)
			l.Statuses = append(l.Statuses, game.Status)
		}
		table = append(table, float64(status), game.Value, game.Lower, game.Upper, game.Gap(), float64(game.Rounds))
		table = append(append(table, game.Row...), game.Column...)
	}
	r.Answer = l
	return r.frame(table)
}

func describeStack(f frame) (frame, error) {
	var l legend
	if err := json.Unmarshal(f.text, &l); err != nil {
		return frame{}, err
	}
	s := new(answer.Stack)
	for line := range slices.Chunk(wordsOf(f.body), lineStrategies+l.Rows+l.Columns) {
		game := solve.Result{Status: l.Statuses[int(line[lineStatus])], Profile: games.Profile{Row: line[lineStrategies:][:l.Rows], Column: line[lineStrategies+l.Rows:]}}
		game.Lower, game.Upper = line[lineLower], line[lineUpper]
		s.Results = append(s.Results, game)
	}
	return new(reply).printing(s)
}
