package dynamics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/players"
)

// Settings choose how a game is played. The zero value is optimistic mirror
// descent from the centre, with the step that its theory gives it.
type Settings struct {
	Method Method

	// Step is η, for payoffs in the game's own units. 0 is the theory's step.
	Step float64
	// Sweep replaces the theory's step by the best of its doublings, in trials of
	// at most 1,000 rounds, or of Rounds if that is fewer and not 0. It judges
	// them by the gap of the average or, with ByLast, by that of the late rounds.
	Sweep, ByLast bool
	Rounds        int
	// Decay makes round t use Step/√t.
	Decay bool

	// Euclidean gives every player the Euclidean mirror. Otherwise a player
	// has entropy where its set allows it.
	Euclidean bool
	// RowMirror and ColumnMirror, if not nil, are mirror maps of the caller's
	// own. One that is not a players.Geometry needs a Step, and has no bound.
	RowMirror, ColumnMirror players.Mirror

	Schedule Schedule

	// Start is what round 1 plays, or nil for the centres of the sets. Weights
	// are made to add up to 1, and any other point is projected on its set.
	Start *games.Profile
}

// A Plan is a method set up for one game. It can start any number of runs.
type Plan struct {
	recipe
	game        *games.Game
	settings    Settings
	row, column seat
	theory      *theory // nil if a mirror does not know its constants
	losses      func() lossFinder
	stretch     float64 // how many times the theory's step is taken
	swept       int     // the rounds of each trial of a sweep
}

// A seat is one player's part of a plan.
type seat struct {
	players.Kit
	player *games.Player
	own    players.Mirror // the caller's, or nil
	mirror players.Mirror // nil if the method has no step
	start  []float64
	mixed  bool // whether the start was moved off the boundary
}

// ErrUnsuited is the cause of an error that says why a method cannot be played as asked.
var ErrUnsuited = errors.New("the method does not apply")

// NewPlan checks g and s, and measures the constants that steps and bounds need.
// That can take 128 products with the payoffs. If ctx ends among them, its error is the cause of the one returned.
// It also plays any sweep.
func NewPlan(ctx context.Context, g *games.Game, s Settings) (*Plan, error) {
	r, s, err := s.resolve()
	if err != nil {
		return nil, err
	}
	if !(s.Step >= 0) || math.IsInf(s.Step, 1) {
		return nil, fmt.Errorf("the step is %v; it must be positive and finite, or 0 for the theory's step", s.Step)
	}
	if s.Schedule < 0 || s.Schedule > Alternating {
		return nil, fmt.Errorf("unknown schedule %d", s.Schedule)
	}
	if err := g.Validate(); err != nil {
		return nil, err
	}
	p := &Plan{recipe: r, game: g, settings: s, stretch: 1}
	if r.method == DCFR {
		p.discount = players.Discounted(r.alpha, r.beta)
	}
	p.schedule = cmp.Or(s.Schedule, r.schedule, Simultaneous)
	if p.lookahead && p.schedule == Alternating {
		return nil, fmt.Errorf("%w: in %s both players look ahead together, so they cannot alternate", ErrUnsuited, r.method)
	}
	start := g.Center()
	if s.Start != nil {
		if err := duality.Start(start, g.Row.Set, g.Column.Set, *s.Start); err != nil {
			return nil, err
		}
	}
	if p.row, err = p.newSeat(&g.Row, s.RowMirror, start.Row); err != nil {
		return nil, fmt.Errorf("row player: %w", err)
	}
	if p.column, err = p.newSeat(&g.Column, s.ColumnMirror, start.Column); err != nil {
		return nil, fmt.Errorf("column player: %w", err)
	}
	if r.onlyMirror == entropy && p.row.Entropy == nil && p.column.Entropy == nil {
		return nil, fmt.Errorf("%w: %s needs a simplex or a game tree", ErrUnsuited, r.method)
	}
	if p.theory, err = newTheory(ctx, g, p.row, p.column); err != nil {
		return nil, err
	}
	if p.theory == nil && p.hasStep() && s.Step == 0 {
		return nil, errors.New("a mirror that is not a players.Geometry needs a step")
	}
	p.losses = lossFinders(g)
	if s.Sweep && s.Step == 0 && p.hasStep() {
		p.sweep(ctx)
	}
	return p, nil
}

func (p *Plan) newSeat(player *games.Player, own players.Mirror, start []float64) (seat, error) {
	kit, cheap := players.KitOf(player)
	s := seat{Kit: kit, player: player, own: own, start: start}
	switch {
	case !cheap && own == nil:
		return s, fmt.Errorf("%w: %s needs a cheap proximal step, and there is none for %s; the default solver, auto, needs none", ErrUnsuited, p.method, dearTerm(player))
	case len(player.Costs) > 0 && p.rule != oneStep && p.rule != twoSteps:
		return s, fmt.Errorf("%w: %s takes no quadratic cost or entropy; the methods of mirror descent do", ErrUnsuited, p.method)
	case p.rule == matching && s.Matcher == nil:
		return s, fmt.Errorf("%w: %s needs a simplex or a game tree", ErrUnsuited, p.method)
	case p.rule == replying && math.IsInf(player.Set.Radius(), 1):
		return s, fmt.Errorf("%w: %s needs a bounded set", ErrUnsuited, p.method)
	}
	s.mirror = p.mirrorOf(s)
	if p.isEntropic(s) {
		s.mixed = leaveBoundary(player.Set, s.start)
	}
	return s, nil
}

func (p *Plan) isEntropic(s seat) bool {
	return p.hasStep() && s.own == nil && s.Entropy != nil && !p.settings.Euclidean
}

func (p *Plan) mirrorOf(s seat) players.Mirror {
	switch {
	case !p.hasStep():
		return nil
	case s.own != nil:
		return s.own
	case p.isEntropic(s):
		return s.Entropy
	}
	return s.Euclidean
}

// dearTerm names what keeps a player's proximal step from being cheap.
func dearTerm(p *games.Player) string {
	if constraints := p.Constraints(); constraints != nil {
		return fmt.Sprintf("constraints, such as %.80q", constraints[0].Name)
	}
	if len(p.Costs) > 1 {
		return "a quadratic cost together with entropy"
	}
	return "a quadratic cost other than a number, or a diagonal on a box"
}

// Mixed reports whether a little of the centre was mixed into the start,
// because it had zeros and an entropic player never leaves a 0.
func (p *Plan) Mixed() bool { return p.row.mixed || p.column.mixed }

// NeedsHorizon reports whether the step depends on how many rounds will be played.
func (p *Plan) NeedsHorizon() bool {
	return p.hasStep() && p.stepDivisor == 0 && p.settings.Step == 0 && !p.settings.Decay
}

// For returns the plan whose step is p's for that many rounds, whatever the horizon.
func (p *Plan) For(horizon int) *Plan {
	fixed := *p
	fixed.settings.Step = p.Step(horizon)
	return &fixed
}

// Run returns a new run that is meant to last for horizon rounds. The horizon
// only sets the step, and only if the plan NeedsHorizon.
func (p *Plan) Run(horizon int) *Run {
	return p.meet(p.learner(p.row, horizon), p.learner(p.column, horizon))
}

func (p *Plan) meet(row, column players.Learner) *Run {
	r := newRun(p.game, row, column, p.schedule)
	r.losses, r.lookahead, r.weights = p.losses(), p.lookahead, p.weights
	return r
}

func (p *Plan) learner(s seat, horizon int) players.Learner {
	if p.hasStep() { // a mirror may have memory, so each run gets its own
		s.Kit, _ = players.KitOf(s.player)
		s.mirror = p.mirrorOf(s)
	}
	switch p.rule {
	case twoSteps:
		return players.NewTwoStep(s.mirror, s.start, p.steps(horizon), p.hint)
	case leader:
		return players.NewFTRL(s.mirror, s.start, p.steps(horizon), p.hint)
	case matching:
		learner := s.Matcher(s.start, p.hint)
		learner.Discount = p.discount
		return learner
	case replying:
		return players.NewFictitious(s.player.Set, s.start)
	}
	return players.NewOMD(s.mirror, s.start, p.steps(horizon), p.hint)
}

func (p *Plan) steps(horizon int) players.Step {
	if p.settings.Decay {
		return players.Decaying(p.Step(horizon))
	}
	return players.Constant(p.Step(horizon))
}
