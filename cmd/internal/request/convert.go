package request

import (
	"context"
	"errors"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/games"
)

// Convert asks for the game to be written to a file.
type Convert struct {
	Output string `json:"output"`       // "-" is standard output
	To     string `json:"to,omitempty"` // one of gamefile.Formats, whatever the name
}

func (o *Convert) prepare(r *Request) error {
	r.Game.Exact, r.Game.Map = true, true
	return nil
}

func (o *Convert) run(_ context.Context, j *job) (report.Document, error) {
	if err := j.checkLinked(nil); err != nil {
		return nil, err
	}
	notes, err := j.file.Write(o.Output, o.To)
	if _, isInput := errors.AsType[*games.PayoffError](err); isInput { // a mapped matrix is not scanned until it is used
		return nil, j.blame(err)
	} else if err != nil {
		return nil, err
	}
	j.notes(notes)
	if j.file.Log != nil {
		j.Note("wrote the mean result of each pairing, so the single matches and their number were dropped")
	}
	return nil, nil
}
