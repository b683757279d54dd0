package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/cmd/internal/plots"
	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/cmd/internal/request"
	"github.com/saddle/saddle/internal/safefile"
)

// An invocation is a request, and what the command does with its answer.
type invocation struct {
	request.Request
	format report.Format
	plot   string
}

// run is the RunE of a command whose first argument is the game.
func (in *invocation) run(cmd *cobra.Command, args []string) error {
	in.Game.Path, in.Plot = args[0], in.plot != ""
	return in.answer(cmd)
}

func (in *invocation) answer(cmd *cobra.Command) error {
	d, err := request.Do(cmd.Context(), in.Request, terminal{cmd.ErrOrStderr()})
	if d == nil {
		return err
	}
	if _, isStack := d.(*answer.Stack); isStack && in.format == report.Gambit {
		return request.Usage.Errorf("--format gambit has no place for a stack of games")
	}
	if s, ok := d.(*answer.Solution); ok {
		in.printAside(cmd.ErrOrStderr(), s)
	}
	if err := report.Print(cmd.OutOrStdout(), in.format, d); err != nil {
		return err
	}
	if in.Plot {
		return cmp.Or(savePlot(in.plot, d), err)
	}
	return err
}

// printAside prints what CSV or Gambit's line has no room for.
func (in *invocation) printAside(stderr io.Writer, s *answer.Solution) {
	if s.Gaps != nil && (in.format == report.CSV || in.format == report.Gambit) {
		aside := report.NewPrinter(stderr, report.Terminal)
		aside.Table(s.GapTable())
		aside.Flush()
	}
	if in.format == report.Gambit && (s.Row.Provisional != nil || s.Column.Provisional != nil) {
		terminal{stderr}.Note("strategies with few games are provisional, and left out of the game; --min-games 0 lets them in")
	}
}

func savePlot(path string, d report.Document) error {
	picture, err := plots.Draw(path, d)
	if err != nil {
		return err
	}
	defer tidyAtSignal()()
	return safefile.Write(path, func(w io.Writer) error {
		_, err := picture.WriteTo(w)
		return err
	})
}

// A terminal is the request.Front of the command.
type terminal struct{ stderr io.Writer }

func (t terminal) Note(text string) { fmt.Fprintln(t.stderr, "note:", report.Safe(text)) }

// Begin makes Ctrl-C end the search. Before that there is no answer to save, so it ends the process, as a second one does.
func (t terminal) Begin(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

func (t terminal) Progress(describe func() string) (stop func()) {
	return report.Progress(t.stderr, func() string { return describe() + " (Ctrl-C prints any answer so far)" })
}
