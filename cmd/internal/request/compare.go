package request

import (
	"cmp"
	"context"

	"github.com/saddle/saddle/cmd/internal/compare"
	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/games/strategyfile"
)

// Compare asks how learning methods close the gap.
type Compare struct {
	compare.Options
	Start strategyfile.Source `json:"start,omitzero"`
}

func (o *Compare) prepare(r *Request) error {
	for _, method := range o.Methods {
		if err := CheckMethod(method); err != nil {
			return err
		}
	}
	if err := o.Check(); err != nil {
		return Usage.Errorf("%w", err)
	}
	r.Game.Map = true
	return cmp.Or(atMostOneStdin(r.Game.Path, o.Start.Path), notNegative("rounds", o.Rounds), notNegative("step", o.Steps...),
		notNegative("every", o.Every), oneOf("show", []string{compare.Average, compare.Last}, o.Show), oneOf("mirror", compare.Mirrors[:], o.Mirror))
}

func (o *Compare) run(ctx context.Context, j *job) (report.Document, error) {
	if err := j.checkLinked(nil); err != nil {
		return nil, err
	}
	start, notes, err := strategyfile.Start(j.file.Game, o.Start)
	j.notes(notes)
	if err != nil {
		return nil, err
	}
	opts := o.WithDefaults()
	opts.Start, opts.Plot = start, j.Plot
	ctx, cancel := j.search(ctx)
	defer cancel()
	c, err := compare.New(ctx, j.file.Game, opts)
	if err == nil {
		j.notes(c.Notes)
		defer j.Progress(c.Progress)()
		err = c.Play(ctx)
	}
	if err != nil {
		return nil, j.blame(err)
	}
	if !c.Complete() {
		err = Inaccurate.Errorf("stopped before round %d", opts.Rounds)
	}
	return c, err
}
