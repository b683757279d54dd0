// Package worker is the front that the Python package talks to: a process that answers one
// message after another on a pair of pipes. python/saddle/_worker.py is the other end.
//
// A call is any request, in JSON, with its arrays beside it. A loop of small
// solves cannot afford that, so matrix games also have messages of float64s alone.
package worker

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/solve"
)

// A kind says what a frame holds.
type kind int

const (
	// What is asked.
	callKind          kind = iota // text: a call; body: its files
	readKind                      // the same, for the payoffs of its game alone
	matrixKind                    // text: the options of solve; body: steps
	describeKind                  // text: a description; body: a record
	describeStackKind             // text: a legend; body: its table

	// What is answered.
	replyKind   // text: a reply; body: any numbers that it tells of
	recordKind  // text: the status, a line break and the last stage; body: a record
	refusalKind // text: why the input cannot be used
)

// A Worker answers messages. The zero value has no shared file and draws no plots.
type Worker struct {
	Shared   *os.File // holds the bodies that are too large for a pipe
	SavePlot func(path string, d report.Document) error

	solvers map[int]*solve.Solver
	plain   plainOptions
	record  []float64
	text    []byte
}

// Serve answers every message, until there are no more.
func (w *Worker) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	l := newLink(in, out, w.Shared)
	w.solvers = map[int]*solve.Solver{}
	for {
		asked, err := l.receive()
		if err == io.EOF || err == io.ErrUnexpectedEOF {
			return nil
		} else if err != nil {
			return err
		}
		answered, err := w.answer(ctx, asked)
		if err != nil {
			answered = frame{kind: refusalKind, text: []byte(safeLines(err.Error()))}
		}
		if err := l.send(answered); err != nil {
			return err
		}
	}
}

func (w *Worker) answer(ctx context.Context, f frame) (frame, error) {
	switch f.kind {
	case callKind, readKind:
		return w.call(ctx, f)
	case matrixKind:
		return w.solveMatrix(ctx, f)
	case describeKind:
		return describe(f)
	case describeStackKind:
		return describeStack(f)
	}
	return frame{}, fmt.Errorf("unknown kind of message %d", f.kind)
}

// limitThreads is --threads for one message.
func limitThreads(threads int) (restore func()) {
	if threads == 0 {
		return func() {}
	}
	before := runtime.GOMAXPROCS(min(threads, runtime.NumCPU()))
	return func() { runtime.GOMAXPROCS(before) }
}
