package worker

import (
	"context"
	"fmt"

	"github.com/saddle/saddle/cmd/internal/request"
	"github.com/saddle/saddle/games"
)

// kept is what a Solver in Python keeps of its game, beside the payoffs.
type kept struct {
	Shape     [2]int   `json:"shape"`
	Row       []string `json:"row"` // any labels
	Column    []string `json:"column"`
	Minimize  bool     `json:"minimize"`
	Fractions []string `json:"fractions"` // the payoffs in full, if the options ask for that and floats would not do
	Spent     []string `json:"spent"`     // the keywords that only serve to read a game
}

// readPayoffs answers with the payoffs of a matrix game, row by row.
func readPayoffs(ctx context.Context, r request.Request) (frame, error) {
	const mostPayoffs = 1 << 28
	file, err := r.ReadPayoffs(ctx)
	if err != nil {
		return frame{}, err
	}
	defer file.Close()
	g := file.Game
	a, _ := g.Matrix()
	m, n := a.Dims()
	if m*n > max(mostPayoffs, a.Stored()) {
		return frame{}, fmt.Errorf("a sparse game of %d×%d is too large for a Solver; give it to solve, with the last answer as the start", m, n)
	}
	k := kept{Shape: [...]int{m, n}, Row: g.Row.Labels, Column: g.Column.Labels, Minimize: g.Minimize, Spent: keywordsOf(fieldsOf(&r.Game.Options))}
	payoffs := make([]float64, m*n)
	for i := range m {
		for j, v := range games.Entries(a, i) {
			payoffs[i*n+j] = v
		}
	}
	if a.HasExact() {
		for at := range payoffs {
			k.Fractions = append(k.Fractions, a.Exact(at/n, at%n).RatString())
		}
	}
	if file.Matches != nil {
		k.Spent = append(k.Spent, "min_games")
	}
	answer := &reply{Answer: k}
	for _, note := range file.Notes {
		answer.Note(note)
	}
	return answer.frame(payoffs)
}
