package request

import (
	"cmp"
	"context"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games/strategyfile"
)

// Verify asks what given strategies guarantee.
type Verify struct {
	Profile strategyfile.Source `json:"profile,omitzero"`
	Row     strategyfile.Source `json:"row,omitzero"`
	Column  strategyfile.Source `json:"column,omitzero"`
	Lock    strategyfile.Source `json:"lock,omitzero"` // as in Solve; it overrides the strategies
	Tol     *float64            `json:"tol,omitempty"` // a larger gap is Inaccurate

	MinGames *int `json:"min-games,omitempty"` // as in counts.Options
}

func (o *Verify) prepare(r *Request) error {
	if cmp.Or(o.Profile, o.Row, o.Column) == (strategyfile.Source{}) {
		return Usage.Errorf("nothing to verify: give --profile, --row or --column")
	}
	r.Game.Map = true
	return cmp.Or(atMostOneStdin(r.Game.Path, o.Profile.Path, o.Row.Path, o.Column.Path, o.Lock.Path), checkCounts(counts.Options{MinGames: o.MinGames}))
}

func (o *Verify) run(ctx context.Context, j *job) (report.Document, error) {
	given, notes, err := strategyfile.Read(j.file.Game, o.Profile, o.Row, o.Column)
	j.notes(notes)
	if err != nil {
		return nil, err
	}
	if o.Tol != nil && (given.Row == nil || given.Column == nil) {
		return nil, Usage.Errorf("--tol needs both players' strategies")
	}
	a, err := j.arena(counts.Options{MinGames: o.MinGames})
	if err == nil && o.Lock != (strategyfile.Source{}) {
		err = a.lock(j, o.Lock)
	}
	if err != nil {
		return nil, err
	}
	if err := a.admit(j, given); err != nil {
		return nil, err
	}
	if err := j.checkLinked(a.rows); err != nil {
		return nil, err
	}
	v, err := answer.Verify(ctx, a.game, a.narrow(given))
	if err != nil {
		return nil, j.blame(err)
	}
	if a.table != nil {
		v.SetProvisional(a.whole, a.table)
	}
	if o.Tol != nil && !(v.Residual() <= *o.Tol) {
		err = Inaccurate.Errorf("the %s, %s, is above --tol %s", duality.ResidualName(j.file.Game), report.Full(v.Residual()), report.Full(*o.Tol))
	}
	return v, err
}
