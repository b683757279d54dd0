// Package request answers what a front end asks: the command, or any other.
//
// A Request is plain data, whose JSON keys are the command's flags. Do gives one
// typed answer, which report.Print prints and plots.Draw draws. This package
// links no plotting code, prints nothing and keeps no state.
package request

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/games/gamefile"
)

// A Request is a game and exactly one command.
type Request struct {
	Game      Game    `json:"game"`
	TimeLimit float64 `json:"time-limit,omitempty"` // in seconds from the end of reading; 0 for none
	Plot      bool    `json:"plot,omitempty"`       // keep what a picture of the answer needs

	Solve   *Solve   `json:"solve,omitempty"`
	Verify  *Verify  `json:"verify,omitempty"`
	Compare *Compare `json:"compare,omitempty"`
	Rank    *Rank    `json:"rank,omitempty"`
	Convert *Convert `json:"convert,omitempty"`
}

// A command is the options of one kind of request.
type command interface {
	// prepare checks the options, and says how the game is to be read.
	prepare(r *Request) error
	run(ctx context.Context, j *job) (report.Document, error)
}

func (r *Request) command() (command, error) {
	given := slices.DeleteFunc([]command{r.Solve, r.Verify, r.Compare, r.Rank, r.Convert}, func(c command) bool { return reflect.ValueOf(c).IsNil() })
	if len(given) != 1 {
		return nil, Usage.Errorf("a request needs exactly one command, and this has %d", len(given))
	}
	return given[0], nil
}

// A Front is told how a request is going.
type Front interface {
	// Note tells the user of something that was done or assumed.
	Note(text string)
	// Begin returns the context of the search. From here on, ending it gives the best answer so far.
	Begin(ctx context.Context) (context.Context, context.CancelFunc)
	// Progress may call describe from any goroutine, until stop is called.
	Progress(describe func() string) (stop func())
}

// Do answers a request with an *answer.Solution or *answer.Stack, an *answer.Verification, a
// *compare.Comparison or an *answer.Ranking, or with nil for Convert. An error of
// the kind Inaccurate may come with an answer, whose bounds are still true.
func Do(ctx context.Context, r Request, front Front) (d report.Document, err error) {
	c, err := r.command()
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(r.Game.check(), notNegative("time-limit", r.TimeLimit), c.prepare(&r)); err != nil {
		return nil, err
	}
	began := time.Now()
	file, err := r.Game.open(func() (context.Context, context.CancelFunc) { return r.Limit(ctx) })
	if err != nil {
		return nil, err
	}
	defer file.Close()
	j := &job{r, front, file, time.Since(began)}
	j.notes(file.Notes)
	err = file.Use(func() (err error) {
		d, err = c.run(ctx, j)
		return err
	})
	if err != nil && KindOf(err) != Inaccurate {
		return nil, err
	}
	return d, err
}

// Limit returns a context that ends at the request's time limit.
func (r *Request) Limit(ctx context.Context) (context.Context, context.CancelFunc) {
	const never = 1e9 // seconds; more could overflow a Duration
	if r.TimeLimit == 0 || r.TimeLimit > never {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, time.Duration(r.TimeLimit*float64(time.Second)))
}

// A job is a request whose game has been read.
type job struct {
	Request
	Front
	file     *gamefile.File
	readTime time.Duration
}

func (j *job) notes(notes []string) {
	for _, note := range notes {
		j.Note(note)
	}
}

// search returns a context that ends when the front says so, or at the time limit.
func (j *job) search(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := j.Begin(ctx)
	ctx, cancel := j.Limit(ctx)
	return ctx, func() { cancel(); stop() }
}

// title is the game's, or else its file's name.
func (j *job) title() string {
	if path := j.Game.Path; j.file.Game.Title == "" && path != "" && path != "-" {
		return filepath.Base(path)
	}
	return j.file.Game.Title
}

// blame names the game in err.
func (j *job) blame(err error) error { return fmt.Errorf("%s: %w", j.file.Name, err) }
