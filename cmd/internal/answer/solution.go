package answer

import (
	"strings"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/dynamics"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve"
)

// A Solution is the answer of solve.
type Solution struct {
	Status solve.Status `json:"status"`
	Proof
	Row    Player     `json:"row"`
	Column Player     `json:"column"`
	Exact  *Fractions `json:"exact,omitempty"`
	Unique *bool      `json:"unique,omitempty"` // with the players' Ranges
	Within *float64   `json:"within,omitempty"` // what a player may give up within those Ranges
	Trust  *float64   `json:"trust,omitempty"`  // in the column player's Field
	*Sampling
	Explanation *Explanation    `json:"explanation,omitempty"`
	Method      dynamics.Method `json:"method"`
	Rounds      int             `json:"rounds"`
	Work        Work            `json:"work"`
	Gaps        []Gap           `json:"gaps,omitempty"`
	Seconds     struct {
		Read  float64 `json:"read"`
		Solve float64 `json:"solve"`
	} `json:"seconds"`

	MaxEntropy bool          `json:"-"` // it is the equilibrium of greatest entropy
	Input      string        `json:"-"` // what was read, in a line
	Cells      Cells         `json:"-"`
	Title      string        `json:"-"`
	Game       *games.Game   `json:"-"` // with no payoffs, if they were mapped from a file
	Locked     *games.Locked `json:"-"` // if the result is of what locks leave of the Game
}

// Work is a solve.Work.
type Work struct {
	Products       int    `json:"products"`
	Pivots         int    `json:"pivots"`
	Factorisations int    `json:"factorisations"`
	EndedIn        string `json:"ended_in"`
}

// Set fills in what a result of the game has.
func (s *Solution) Set(r *solve.Result) {
	g, shown := s.Game, r.Profile
	var visits, loses games.Profile
	t, isTree := g.Tree()
	if s.Locked != nil {
		shown = s.Locked.Behavior(r.Profile)
		visits = t.Visits(t.Plans(shown))
	} else if isTree {
		shown, visits = g.Behavior(r.Profile), t.Visits(r.Profile)
	} else {
		loses = duality.Shortfalls(g, r.Profile)
	}
	s.set(r, shown, visits, loses)
	if isTree {
		s.setValues(t, shown)
	}
}

func (s *Solution) set(r *solve.Result, shown, visits, loses games.Profile) {
	g := s.Game
	s.Status, s.Proof, s.Rounds, s.Work = r.Status, proofOf(g, r.Certificate), r.Rounds, Work(r.Work)
	s.Row, s.Column = newPlayer(g, 0, shown.Row, visits.Row), newPlayer(g, 1, shown.Column, visits.Column)
	s.Row.loses, s.Column.loses = loses.Row, loses.Column
	if r.Prices != nil {
		s.Row.setBinding(&g.Row, r.Prices.Row, r.Local.Gap)
		s.Column.setBinding(&g.Column, r.Prices.Column, r.Local.Gap)
	}
}

// SetMixtures is Set for a matrix game whose payoffs are gone. loses is what duality.Shortfalls gave.
func (s *Solution) SetMixtures(r *solve.Result, loses games.Profile) {
	s.set(r, r.Profile, games.Profile{}, loses)
}

func (s *Solution) players() [2]*Player { return [2]*Player{&s.Row, &s.Column} }

// Headline says what the value is.
func (s *Solution) Headline() string { return s.sentence(s.Status == solve.Solved) }

// Describe prints the value and the strategies for a person, or as Gambit's NE line.
func (s *Solution) Describe(out *report.Printer) {
	if out.Format() == report.Gambit {
		out.Linef("NE,%s", strings.Join(s.numbers(), ","))
		return
	}
	out.Linef("%s", s.Headline())
	if s.Exact != nil {
		out.Linef("Exactly %s, with a gap of 0", s.Exact.Value)
		if s.Exact.long {
			out.Linef("The strategies' fractions are too long for a table; --format json or csv has them.")
		}
	}
	if s.MaxEntropy {
		out.Linef("This is the equilibrium of greatest entropy.")
	}
	if s.Within != nil {
		out.Linef("Least and most are over all the mixtures that guarantee the value to within %s.", report.Full(*s.Within))
	} else if s.Unique != nil && *s.Unique {
		out.Linef("The equilibrium is unique.")
	} else if s.Unique != nil {
		out.Linef("There are many equilibria. Least and most are over all of them.")
	}
	if s.Trust != nil {
		s.describeField(out)
	} else {
		s.describePlayers(out)
		s.Row.describeBinding(out)
		s.Column.describeBinding(out)
	}
	s.Sampling.describe(out, `"In resamples" is how often a strategy is played over`)
	if s.Gaps != nil {
		out.Table(s.GapTable())
	}
	if s.Unique != nil {
		s.countRanges(out)
	}
	if s.Explanation != nil {
		s.Explanation.describe(out)
	}
	if s.Input != "" {
		out.Break()
		out.Linef("%s", s.Input)
	}
}
