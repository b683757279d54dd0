package request

import (
	"cmp"
	"slices"

	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/dynamics"
	"github.com/saddle/saddle/games/strategyfile"
	"github.com/saddle/saddle/internal/prose"
	"github.com/saddle/saddle/solve"
)

// Solve asks for an equilibrium.
type Solve struct {
	Tol    float64             `json:"tol,omitempty"`
	Rounds int                 `json:"rounds,omitempty"`
	Method dynamics.Method     `json:"method,omitempty"` // one of Methods, with any options
	Gaps   bool                `json:"gaps,omitempty"`
	Start  strategyfile.Source `json:"start,omitzero"`
	Lock   strategyfile.Source `json:"lock,omitzero"` // information sets of a tree that are fixed

	// These go on from one equilibrium of a matrix game.
	Exact   bool     `json:"exact,omitempty"`
	Ranges  bool     `json:"ranges,omitempty"`
	Select  string   `json:"select,omitempty"` // MaxEntropy
	Within  *float64 `json:"within,omitempty"` // widens the Ranges
	Explain bool     `json:"explain,omitempty"`

	Against strategyfile.Source `json:"against,omitzero"` // the field that the column player is
	Trust   *float64            `json:"trust,omitempty"`  // in that field; by default 1
	counts.Options
}

// MaxEntropy selects the equilibrium that treats equal strategies equally.
const MaxEntropy = "max-entropy"

// Methods returns the default solver and the textbook methods.
func Methods() []dynamics.Method { return append([]dynamics.Method{solve.Auto}, dynamics.Methods()...) }

// CheckMethod refuses a name that is not one of Methods, or an option that the method does not take.
func CheckMethod(m dynamics.Method) error {
	switch {
	case !slices.Contains(Methods(), m.Name()):
		return Usage.Errorf("there is no method %q: expected %s", m.Name(), prose.Either(Methods()))
	case m == solve.Auto:
		return nil
	case m.Name() == solve.Auto:
		return Usage.Errorf("%s takes no options", solve.Auto)
	}
	if err := m.Validate(); err != nil {
		return Usage.Errorf("%w", err)
	}
	return nil
}

// refinements names the options that go on from one equilibrium.
func (o *Solve) refinements() (names []string) {
	for k, given := range [...]bool{o.Select != "", o.Exact, o.Ranges, o.Explain} {
		if given {
			names = append(names, [...]string{"--select", "--exact", "--ranges", "--explain"}[k])
		}
	}
	return names
}

func (o *Solve) hasField() bool { return o.Against != (strategyfile.Source{}) }

func (o *Solve) prepare(r *Request) error {
	switch {
	case o.Exact && o.Select != "":
		return Usage.Errorf("--exact cannot go with --select: the equilibrium of greatest entropy need not be made of fractions")
	case o.Within != nil && !o.Ranges:
		return Usage.Errorf("--within widens the ranges, so it needs --ranges")
	case o.Trust != nil && !o.hasField():
		return Usage.Errorf("--trust is that in a field, so it needs --against")
	case o.Trust != nil && !(*o.Trust >= 0 && *o.Trust <= 1):
		return Usage.Errorf("--trust is a probability, from 0 to 1")
	case o.hasField() && (o.Exact || o.Explain || o.Start != (strategyfile.Source{})):
		return Usage.Errorf("--against cannot go with --exact, --explain or --start, which are for two players who both choose")
	}
	r.Game.Exact = r.Game.Exact || o.refinements() != nil
	r.Game.Stacks = true
	r.Game.Map = !r.Game.Exact && !r.Plot // those use the payoffs where File.Use cannot watch them
	return cmp.Or(
		atMostOneStdin(r.Game.Path, o.Start.Path, o.Against.Path, o.Lock.Path),
		notNegative("tol", o.Tol), notNegative("rounds", o.Rounds), notNegative("within", *cmp.Or(o.Within, new(0.0))),
		CheckMethod(cmp.Or(o.Method, solve.Auto)), oneOf("select", []string{MaxEntropy}, o.Select), checkCounts(o.Options),
	)
}
