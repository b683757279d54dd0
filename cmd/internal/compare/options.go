package compare

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/dynamics"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve"
)

// Options say what to compare. Their JSON keys are the command's flags.
type Options struct {
	Methods    []dynamics.Method `json:"methods,omitempty"` // solve.Auto may be among them
	Rounds     int               `json:"rounds,omitempty"`
	Every      int               `json:"every,omitempty"` // rounds between checkpoints; 0 for the powers of ten
	Show       string            `json:"show,omitempty"`  // Average or Last; empty for both
	Strategies bool              `json:"strategies,omitempty"`
	Audit      bool              `json:"audit,omitempty"`

	// These are for the methods that have no such option of their own.
	Steps     []float64 `json:"step,omitempty"` // a run for each
	Decay     bool      `json:"decay,omitempty"`
	Mirror    string    `json:"mirror,omitempty"`    // one of Mirrors
	Alternate *bool     `json:"alternate,omitempty"` // nil for each method's own schedule

	Start  *games.Profile  `json:"-"`
	Plot   bool            `json:"-"` // record enough for a picture
	Stream *report.Printer `json:"-"` // if not nil, Play prints the checkpoints there as CSV, and keeps only the last
}

// What a table and a picture can show.
const (
	Average = "average"
	Last    = "last"
)

// Mirrors are the mirror maps on simplices and trees, the default first.
var Mirrors = [...]string{"entropy", "euclidean"}

// WithDefaults fills in the options that were left out.
func (o Options) WithDefaults() Options {
	if len(o.Methods) == 0 {
		o.Methods = []dynamics.Method{dynamics.Optimistic, dynamics.Plain}
	}
	o.Rounds, o.Mirror = cmp.Or(o.Rounds, 10_000), cmp.Or(o.Mirror, Mirrors[0])
	return o
}

// Check reports options that do not go together.
func (o Options) Check() error {
	const mostKept = 100_000 // checkpoints of a run
	o = o.WithDefaults()
	switch {
	case o.Audit && !slices.ContainsFunc(o.Methods, dynamics.Method.Auditable):
		return errors.New("--audit needs optimistic or plain among the --methods, under any of their names")
	case o.Every > 0 && o.Rounds/o.Every > mostKept && o.Stream == nil:
		return fmt.Errorf("--every %d gives more than %d checkpoints, which only --format csv can stream", o.Every, mostKept)
	}
	return nil
}

// settings returns those of a method's run with one of the Steps, or 0, and notes the flags that it ignores.
func (c *Comparison) settings(method dynamics.Method, step float64) dynamics.Settings {
	o := c.opts
	_, isTree := c.Game.Tree()
	s := dynamics.Settings{
		Method: method, Step: step, Sweep: isTree, ByLast: o.Show == Last, Rounds: o.Rounds,
		Decay: o.Decay, Euclidean: o.Mirror != Mirrors[0], Start: o.Start,
	}
	switch name := method.Name(); {
	case !method.HasStep() && (len(o.Steps) > 0 || s.Decay || s.Euclidean):
		c.notef("--step, --decay and --mirror do not apply to %s", name)
	case s.Euclidean && !method.Takes("mirror"):
		c.notef("--mirror does not apply to %s, whose name gives its mirror", name)
	}
	if len(o.Steps) > 0 && method.Has("step") {
		c.notef("--step does not apply to %s, which has its own", method)
	}
	if o.Audit && !method.Auditable() {
		c.notef("%s is not audited: the theorem is about %s and %s", method.Name(), dynamics.Optimistic, dynamics.Plain)
	}
	if o.Strategies && method == solve.Auto {
		c.notef("%s gives its strategies only at its last checkpoint", method)
	}
	switch {
	case o.Alternate == nil:
	case !*o.Alternate:
		s.Schedule = dynamics.Simultaneous
	case method.Takes("alternate"):
		s.Schedule = dynamics.Alternating
	default:
		c.notef("--alternate does not apply to %s", method.Name())
	}
	return s
}
