package worker

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve"
)

// A record is the result of a matrix game in float64s: these, both strategies, and what each pure strategy loses.
// The client reads those up to atRounds and the strategies. To have the result printed, it sends the record back.
const (
	atValue = iota
	atLower
	atUpper
	atGap
	atRounds
	atResidual
	atRounding
	atProducts
	atPivots
	atFactorisations
	atSeconds
	atStrategies
)

func appendRecord(record []float64, r *solve.Result, loses games.Profile, took time.Duration) []float64 {
	head := [atStrategies]float64{
		atValue: r.Value, atLower: r.Lower, atUpper: r.Upper, atGap: r.Gap(), atRounds: float64(r.Rounds), atResidual: r.Residual, atRounding: r.Rounding,
		atProducts: float64(r.Work.Products), atPivots: float64(r.Work.Pivots), atFactorisations: float64(r.Work.Factorisations), atSeconds: took.Seconds(),
	}
	for _, part := range [...][]float64{head[:], r.Row, r.Column, loses.Row, loses.Column} {
		record = append(record, part...)
	}
	return record
}

// A description is what a record lacks.
type description struct {
	Ending   string   `json:"ending"` // the text that came with it
	Shape    [2]int   `json:"shape"`
	Row      []string `json:"row"` // any labels
	Column   []string `json:"column"`
	Minimize bool     `json:"minimize"`
}

// describe answers a record as a call to solve would have been.
func describe(f frame) (frame, error) {
	var d description
	if err := json.Unmarshal(f.text, &d); err != nil {
		return frame{}, err
	}
	record, m, n := wordsOf(f.body), d.Shape[0], d.Shape[1]
	profileAt := func(k int) games.Profile { return games.Profile{Row: record[k:][:m], Column: record[k+m:][:n]} }
	status, stage, _ := strings.Cut(d.Ending, "\n")
	r := &solve.Result{
		Status: solve.Status(status), Profile: profileAt(atStrategies), Rounds: int(record[atRounds]),
		Certificate: duality.Certificate{Value: record[atValue], Residual: record[atResidual], Rounding: record[atRounding]},
		Work:        solve.Work{Products: int(record[atProducts]), Pivots: int(record[atPivots]), Factorisations: int(record[atFactorisations]), EndedIn: stage},
	}
	r.Lower, r.Upper = record[atLower], record[atUpper]
	r.Local.Gap = r.Gap() // a simplex has no far bounds
	s := &answer.Solution{Method: solve.Auto, Game: &games.Game{
		Row: games.Player{Set: games.Simplex(m), Labels: d.Row}, Column: games.Player{Set: games.Simplex(n), Labels: d.Column}, Minimize: d.Minimize,
	}}
	s.Seconds.Solve = record[atSeconds]
	s.SetMixtures(r, profileAt(atStrategies+m+n))
	return (&reply{Answer: s}).printing(s)
}
