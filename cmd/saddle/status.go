package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/cmd/internal/request"
)

// A runError is one of a command at work. Any other error is cobra's, about the command line.
type runError struct{ error }

func markErrors(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if err := run(cmd, args); err != nil {
			return runError{err}
		}
		return nil
	}
}

// explain prints err, if there is one, and returns the exit status.
func explain(cmd *cobra.Command, err error) int {
	if err == nil {
		return 0
	}
	kind, prefix := request.Usage, "saddle: "
	if e, ok := err.(runError); ok {
		kind = request.KindOf(e.error)
	}
	for line := range strings.Lines(err.Error()) {
		line = strings.TrimSpace(line)
		if line != "" {
			fmt.Fprintln(cmd.ErrOrStderr(), prefix+report.Safe(line))
			prefix = "  "
		}
	}
	if kind == request.Usage {
		fmt.Fprintf(cmd.ErrOrStderr(), "See '%s --help'.\n", cmd.CommandPath())
	}
	return int(kind)
}
