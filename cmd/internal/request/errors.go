package request

import (
	"context"
	"errors"
	"fmt"

	"github.com/saddle/saddle/dynamics"
	"github.com/saddle/saddle/games/gamefile"
)

// A Kind is a class of error. Its number is the command's exit status.
type Kind int

// The kinds.
const (
	BadInput   Kind = 1 + iota // the input cannot be used, or the output cannot be written
	Usage                      // the options make no sense, or not together
	Inaccurate                 // the work stopped short of what was asked
)

type kindError struct {
	error
	kind Kind
}

func (e kindError) Unwrap() error { return e.error }

// Errorf returns an error of this kind.
func (k Kind) Errorf(format string, args ...any) error {
	return kindError{fmt.Errorf(format, args...), k}
}

// KindOf classes an error of Do.
func KindOf(err error) Kind {
	if e, ok := errors.AsType[kindError](err); ok {
		return e.kind
	}
	if errors.Is(err, gamefile.ErrDoesNotApply) || errors.Is(err, gamefile.ErrFormat) || errors.Is(err, dynamics.ErrUnsuited) {
		return Usage
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return Inaccurate
	}
	return BadInput
}
