package finish

import (
	"math"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/interior"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/solve/internal/termination"
)

// Face is the interior-point method on a working set, for dense payoffs. Coordinates that play has
// pressed against a bound stay there, and those that then prove to gain by leaving it join the set.
type Face struct {
	game  *games.Game
	a     *games.Dense
	sides [2]face
}

// A face is one player's set with only some coordinates free to move.
type face struct {
	player *games.Player
	whole  games.Description
	box    games.Box // the bounds to rest on, if any
	moving []int
}

// NewFace returns nil unless the payoffs are dense, the sets are Described, and a player has bounds to rest on.
func NewFace(g *games.Game) *Face {
	const leastPayoffs = 1 << 14
	a, dense := g.Payoffs.(*games.Dense)
	if !dense || a.Stored() < leastPayoffs {
		return nil
	}
	s := &Face{game: g, a: a}
	for k, p := range [...]*games.Player{&g.Row, &g.Column} {
		d, described := p.Describe()
		if !described {
			return nil
		}
		s.sides[k] = (face{player: p, whole: d})
		if len(p.Costs) == 0 && d.Inside == nil && (d.Lower != nil || d.Upper != nil) {
			s.sides[k].box = d.Bounds(p.Set.Dim())
		}
	}
	if !s.sides[0].rests() && !s.sides[1].rests() {
		return nil
	}
	return s
}

// Name is "working set".
func (*Face) Name() string { return "working set" }

// Bid counts on a second try now and then. The longer play goes on, the smaller and surer the set.
func (s *Face) Bid(_ *termination.Monitor, o *Outlook) Bid {
	if o.Play == nil || o.Stalled {
		return never
	}
	p := o.Play.Played()
	cost := s.cost(s.sides[0].expected(p.Row), s.sides[1].expected(p.Column))
	if cost > s.cost(len(p.Row), len(p.Column))/2 {
		return never
	}
	return Bid{Cost: 1.5 * cost, Wait: cost / 2}
}

// cost is that of one try, with its certificate.
func (s *Face) cost(rows, columns int) float64 {
	setUp, step := interiorCost(rows, columns, rows*columns)
	return setUp + usualSteps*step + 2*float64(s.a.Stored())
}

// Run starts from what was last played, and lets the set grow.
func (s *Face) Run(m *termination.Monitor, o *Outlook, budget float64) (spent float64, _ Outcome) {
	p := o.Play.Played().Clone()
	row, column := &s.sides[0], &s.sides[1]
	row.moving, column.moving = nil, nil
	var prices games.Profile
	if found := m.Proof().Prices; found != nil {
		prices = *found
	}
	for m.Running() {
		loss := p.Clone()
		s.game.Losses(loss, p)
		m.Work.Products += 4
		rowGains := row.choose(p.Row, loss.Row, prices.Row, -s.game.Sign())
		columnGains := column.choose(p.Column, loss.Column, prices.Column, s.game.Sign())
		cost := s.cost(len(row.moving), len(column.moving))
		if spent > 0 && !rowGains && !columnGains {
			return spent, Done // only rounding is in the way
		}
		if spent > 0 && spent+cost > budget {
			return spent, Paused
		}
		spent += cost
		var ok bool
		if prices, ok = s.solve(m, p); !ok {
			return spent, Paused
		}
	}
	return spent, Done
}

// solve sets the moving coordinates of p to the saddle point of the faces, has p certified, and returns its prices.
func (s *Face) solve(m *termination.Monitor, p games.Profile) (prices games.Profile, ok bool) {
	problem := s.restrict(p)
	solver, err := interior.New(m.Ctx, *problem, interior.Limits{Bytes: mostBytes(s.a)})
	if err != nil {
		return prices, false
	}
	x, y := make([]float64, problem.Dense.Rows), make([]float64, problem.Dense.Cols)
	for !(solver.Settled() && solver.Polish(m.Ctx, x, y)) {
		m.Work.Products += 2
		if solver.Step(m.Ctx) != nil || !m.EndRound() || solver.Gap() <= m.Target/16 {
			solver.Point(x, y)
			break
		}
	}
	m.Work.Factorisations += solver.Factorizations()
	if !m.Running() || math.IsNaN(kernel.Sum(x)+kernel.Sum(y)) {
		return prices, false
	}
	for k, i := range s.sides[0].moving {
		p.Row[i] = x[k]
	}
	for k, j := range s.sides[1].moving {
		p.Column[j] = y[k]
	}
	prices = pricesOf(s.game, problem, solver)
	m.ExamineAt(p.Clone(), prices)
	return prices, true
}

// restrict states the game on the faces. What the resting coordinates of p pay becomes a linear term.
func (s *Face) restrict(p games.Profile) *interior.Problem {
	row, column := &s.sides[0], &s.sides[1]
	rest := games.Profile{Row: row.resting(p.Row), Column: column.resting(p.Column)}
	loss := p.Clone()
	s.game.Losses(loss, rest)
	kernel.Affine(loss.Row, -1, loss.Row, 0)
	problem := &interior.Problem{Dense: kernel.NewDense(len(row.moving), len(column.moving)), X: row.side(rest.Row, loss.Row), Y: column.side(rest.Column, loss.Column)}
	for k, i := range row.moving {
		_, values := s.a.Row(i)
		kernel.Affine(problem.Dense.Row(k), s.game.Sign(), kernel.Pick(problem.Dense.Row(k), values, column.moving), 0)
	}
	return problem
}

// rests reports whether coordinates can rest. On a ball or with a cost, all must move.
func (f *face) rests() bool { return f.box.Lower != nil }

// room returns how far coordinate i of x is from its nearer bound.
func (f *face) room(x []float64, i int) float64 { return min(x[i]-f.box.Lower[i], f.box.Upper[i]-x[i]) }

// expected returns about how many coordinates choose would let move.
func (f *face) expected(x []float64) (loose int) {
	for i := range x {
		if !f.rests() || f.room(x, i) > 0 {
			loose++
		}
	}
	return min(loose+spare(loose), len(x))
}

// choose adds the coordinates of x that are off their bounds, and those that are pressed against them least.
// It reports whether any that was resting would gain by leaving. sign turns a price into the player's loss.
func (f *face) choose(x, loss, prices []float64, sign float64) (gains bool) {
	if !f.rests() {
		for f.moving = f.moving[:0]; len(f.moving) < len(x); {
			f.moving = append(f.moving, len(f.moving))
		}
		return false
	}
	for k, price := range prices {
		c := &f.player.Constraints()[k]
		for e, i := range c.Coordinates {
			loss[i] -= sign * price * c.Factors[e]
		}
	}
	room, level := make([]float64, len(x)), 0.0
	for i := range x {
		room[i] = min(f.room(x, i), math.MaxFloat32)
	}
	if len(f.whole.Rows) > len(f.player.Constraints()) && kernel.Sum(room) > 0 { // the price of the total
		level = kernel.Dot(room, loss) / kernel.Sum(room)
	}
	pressure := loss
	for i := range x {
		switch _, moves := slices.BinarySearch(f.moving, i); {
		case moves || room[i] > 0 || f.box.Lower[i] == f.box.Upper[i]:
			pressure[i] = 0
		case x[i] <= f.box.Lower[i]:
			pressure[i] = loss[i] - level
		default:
			pressure[i] = level - loss[i]
		}
	}
	gains = slices.Min(pressure) < 0
	f.moving = candidates(f.moving, room, pressure, nil, make([]float64, 2*len(x)))
	return gains
}

// resting returns x with zeros for the coordinates that move.
func (f *face) resting(x []float64) []float64 {
	rest := slices.Clone(x)
	for _, i := range f.moving {
		rest[i] = 0
	}
	return rest
}

// side describes the face, given its resting coordinates and the gradient of the payoff where the rival's rest.
func (f *face) side(rest, gradient []float64) interior.Side {
	pick := func(v []float64) []float64 { return indices.Pick(v, f.moving) }
	d := f.whole
	if f.rests() {
		d = games.Description{Lower: pick(f.box.Lower), Upper: pick(f.box.Upper)}
		for _, c := range f.whole.Rows {
			used, _, _ := c.At(rest)
			factors := make([]float64, len(rest))
			kernel.Scatter(factors, c.Factors, c.Coordinates)
			d.Rows = append(d.Rows, games.NewConstraint("", pick(factors), c.Lower-used, c.Upper-used))
		}
	}
	side := d.Side(len(f.moving))
	side.Linear = pick(gradient)
	return side
}
