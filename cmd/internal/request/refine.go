package request

import (
	"context"
	"fmt"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/equilibria"
	"github.com/saddle/saddle/exact"
	"github.com/saddle/saddle/explain"
	"github.com/saddle/saddle/solve"
)

// refine changes r to the equilibrium that the options ask for. If it cannot, r is still a true answer.
func (o *Solve) refine(ctx context.Context, a *arena, s *answer.Solution, r *solve.Result) (ranges *equilibria.Ranges, err error) {
	if o.Explain {
		e, err := explain.Game(ctx, s.Game)
		if err != nil {
			return nil, err
		}
		s.SetExplanation(e, a.rows, a.columns)
	}
	if o.Exact {
		e, err := exact.Solve(ctx, s.Game, &r.Profile)
		if err != nil {
			return nil, err
		}
		judge, err := duality.NewJudge(s.Game)
		if err != nil {
			return nil, err
		}
		r.Status, r.Profile, r.Certificate = solve.Solved, e.Profile(), judge.Certify(e.Profile())
		s.SetExact(e)
	}
	if !o.Ranges && o.Select == "" {
		return nil, nil
	}
	return o.survey(ctx, s, r)
}

// survey is the part of refine that goes over all the equilibria.
func (o *Solve) survey(ctx context.Context, s *answer.Solution, r *solve.Result) (ranges *equilibria.Ranges, err error) {
	all, err := equilibria.Of(ctx, s.Game, &r.Profile)
	if err == nil && o.Ranges {
		ranges, err = all.Ranges(ctx)
	}
	if err != nil {
		return nil, err
	}
	chosen := r
	if o.Select != "" {
		chosen, err = all.MaxEntropy(ctx)
	} else if !o.Exact {
		chosen, err = all.Correct(ctx, r, ranges)
	}
	if err == nil && o.Within != nil {
		ranges, err = all.Within(ctx, *o.Within)
	}
	if err != nil {
		return nil, err
	}
	r.Status, r.Profile, r.Certificate = chosen.Status, chosen.Profile, chosen.Certificate
	s.MaxEntropy = o.Select != ""
	if s.MaxEntropy && r.Status != solve.Solved {
		err = fmt.Errorf("payoffs that nearly tie leave a gap of %s", report.Gap(r.Residual))
	}
	return ranges, err
}
