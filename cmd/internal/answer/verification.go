package answer

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/prose"
)

// A Verification is the answer of verify.
type Verification struct {
	Proof
	Row    Standing `json:"row"`
	Column Standing `json:"column"`
}

// A Standing is what was found about one player. Only BestReply is there without the player's own strategy.
type Standing struct {
	Player
	Guarantee      *report.Float `json:"guarantee,omitempty"`
	Exploitability *report.Float `json:"exploitability,omitempty"` // NaN without the rival's strategy
	// BestReply is this player's, to the rival's strategy, unless it can gain
	// without limit. For a player who mixes it has only the Labels of all the best replies.
	BestReply *Player `json:"best_reply,omitempty"`
	// LeftOut names the provisional strategies, which are not in the game.
	LeftOut []string `json:"left_out,omitempty"`
}

// Verify judges the strategies of g that are not nil.
func Verify(ctx context.Context, g *games.Game, given games.Profile) (*Verification, error) {
	profile := g.Center() // stands in for a strategy that is not given
	copy(profile.Row, given.Row)
	copy(profile.Column, given.Column)
	verdict, err := duality.VerifyContext(ctx, g, profile)
	if err != nil {
		return nil, err
	}
	v := &Verification{Proof: proofOf(g, verdict.Certificate)}
	complete, proven := given.Row != nil && given.Column != nil, verdict.Certificate
	found := [...]duality.Standing{verdict.Row, verdict.Column}
	shortfalls := pair(duality.Shortfalls(g, profile))
	player := func(side int, x []float64) Player {
		if tree, ok := playerOf(g, side).Set.(*games.Treeplex); ok {
			x = slices.Clone(x)
			tree.Behavior(x, x)
		}
		return newPlayer(g, side, x, nil)
	}
	for side, strategy := range pair(given) {
		if strategy == nil {
			continue
		}
		own, rival := v.standings()[side], v.standings()[1-side]
		own.Player = player(side, strategy)
		own.Guarantee = new(report.Float(found[side].Guarantee))
		own.Exploitability = new(report.Float(found[side].Exploitability))
		if reply := found[1-side].BestReply; reply != nil {
			rival.BestReply = new(player(1-side, reply))
		}
		if loses := shortfalls[1-side]; loses != nil {
			best := indices.Where(len(loses), func(i int) bool { return loses[i] <= v.tie() })
			rival.BestReply = &Player{Labels: indices.Pick(rival.BestReply.Labels, best)}
		}
		if !complete { // the stand-in proves nothing
			*own.Exploitability = report.Float(math.NaN())
			proven.Value, proven.Residual = math.NaN(), math.Inf(1)
			if own.maximises {
				proven.Upper = math.Inf(1)
			} else {
				proven.Lower = math.Inf(-1)
			}
			v.Proof = proofOf(g, proven)
		}
	}
	return v, nil
}

func (v *Verification) standings() [2]*Standing { return [2]*Standing{&v.Row, &v.Column} }

// Residual is the gap, or the gradient norm that stands in for it.
func (v *Verification) Residual() float64 { return v.residual }

// pureReplies names all the best replies of a player who mixes.
func (s *Standing) pureReplies() []string {
	if s.BestReply == nil || s.BestReply.Strategy != nil {
		return nil
	}
	return s.BestReply.Labels
}

// Records prints a line for each given strategy.
func (v *Verification) Records(out *report.Printer) {
	names, proof := v.columns()
	if left := slices.Compact(slices.Sorted(slices.Values(slices.Concat(v.Row.LeftOut, v.Column.LeftOut)))); len(left) > 0 {
		names, proof = append(names, "left_out"), append(proof, report.Text(strings.Join(left, "; ")))
	}
	out.Header(append([]string{"player", "guarantee", "exploitability", "best_replies_to_it"}, names...)...)
	for side, s := range v.standings() {
		if replies := strings.Join(v.standings()[1-side].pureReplies(), "; "); s.Guarantee != nil {
			out.Record(append([]report.Cell{report.Text(sides[side]), report.Field(*s.Guarantee), report.Field(*s.Exploitability), report.Text(replies)}, proof...)...)
		}
	}
}

// Describe prints what each given strategy guarantees, and the best replies to it.
func (v *Verification) Describe(out *report.Printer) {
	const digits = 10
	// Each number here is a fact about the given strategies, so a wide gap takes no digits from it.
	alone := func(x report.Float) report.Interval { return report.RoundInterval(float64(x), float64(x)) }
	complete := v.Row.Guarantee != nil && v.Column.Guarantee != nil
	switch equilibrium := v.residual <= v.rounding; {
	case !complete:
	case equilibrium || v.GradientNorm != nil:
		out.Linef("%s", v.sentence(equilibrium))
	default:
		out.Linef("Value %s", between(report.Interval{Lower: alone(v.Lower).Lower, Upper: alone(v.Upper).Upper, Width: report.RoundGap(float64(v.Gap))}))
		out.Linef("When the two strategies meet, the payoff is %s.", report.Full(alone(v.Value).Value))
	}
	for side, s := range v.standings() {
		out.Break()
		switch {
		case s.Guarantee == nil:
			continue
		case math.IsInf(float64(*s.Guarantee), 0):
			out.Linef("%s guarantees nothing: the %s player can gain without limit.", s.Title, sides[1-side])
			continue
		case s.maximises:
			out.Linef("%s guarantees at least %s.", s.Title, report.Full(alone(*s.Guarantee).Lower))
		default:
			out.Linef("%s guarantees at most %s.", s.Title, report.Full(alone(*s.Guarantee).Upper))
		}
		if complete {
			out.Linef("It can be exploited by %v.", report.Within(float64(*s.Exploitability), v.rounding, digits))
		}
		v.standings()[1-side].describeReplies(out)
	}
	v.describeProvisional(out)
}

func (s *Standing) describeReplies(out *report.Printer) {
	switch replies := s.pureReplies(); {
	case s.BestReply == nil:
	case replies == nil:
		out.Linef("A best reply to it:")
		s.BestReply.describe(out)
	case len(replies) == 1:
		out.Linef("The best reply to it is %s.", replies[0])
	case len(replies) <= mostUnplayedListed:
		out.Linef("The best replies to it are %s.", prose.All(replies))
	default:
		out.Linef("The best replies to it are %s.", prose.All(prose.AtMost(unplayedSample+1, replies)))
	}
}
