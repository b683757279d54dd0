package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/internal/interior"
	"github.com/saddle/saddle/internal/kernel"
)

// A Polytope is the points of a simpler set that meet linear constraints. Its
// projection and its best reply each take a small solve.
type Polytope struct {
	base        Described
	inner       Described // the base, or the one point of it that meets the constraints
	constraints []Constraint
	hull        Set // the base, with any limits that the constraints imply
	center      []float64
	radius      float64
	ctx         context.Context // ends the solves
}

// Constrain returns the points of set that meet the constraints. If there are none, the error names the constraints at fault.
// One with no name is called by its number. Finding a point takes a solve, and if ctx ends first the error wraps ctx.Err().
func Constrain(ctx context.Context, set Set, constraints ...Constraint) (*Polytope, error) {
	if p, ok := set.(*Polytope); ok {
		set, constraints = p.base, slices.Concat(p.constraints, constraints)
	}
	base, ok := set.(Described)
	if !ok {
		return nil, errors.New("only a Described set can take constraints")
	}
	if err := validateSet(base); err != nil {
		return nil, err
	}
	p := &Polytope{base: base, inner: base, constraints: slices.Clone(constraints), center: make([]float64, set.Dim()), ctx: ctx}
	for k := range p.constraints {
		c := &p.constraints[k]
		c.Name = cmp.Or(c.Name, fmt.Sprint("constraint ", k+1))
		if err := c.validate(set.Dim()); err != nil {
			return nil, fmt.Errorf("%.80q: %w", c.Name, err)
		}
	}
	origin := make([]float64, set.Dim())
	Origin(base, origin)
	if !p.shrinkToPoint() {
		p.Project(p.center, origin)
		if Broken(p.constraints, p.center) != nil {
			if err := p.findPoint(); err != nil {
				return nil, err
			}
		}
		p.hull = p.impliedHull()
	}
	p.hull.Center(origin)
	p.radius = p.hull.Radius() + floats.Distance(origin, p.center, 2)
	p.ctx = context.Background()
	return p, nil
}

// shrinkToPoint makes the set one point if the constraints only touch a ball, to rounding, and reports
// whether they do. No finite prices could prove that the set is that point.
func (p *Polytope) shrinkToPoint() bool {
	ball, round := p.base.(Ball)
	if !round || Broken(p.constraints, ball.C) == nil {
		return false
	}
	Description{Rows: p.constraints}.minimiseNear(p.ctx, p.center, make([]float64, p.Dim()), ball.C, 1)
	touches := math.Abs(floats.Distance(p.center, ball.C, 2)-ball.R) <= 4*kernel.Epsilon*ball.R && Broken(p.constraints, p.center) == nil
	if touches {
		p.hull, p.inner = Box{p.center, p.center}, Box{p.center, p.center}
	}
	return touches
}

// Until returns set. If that is a Polytope, it returns a copy whose solves end with ctx, and may then miss the constraints.
func Until(ctx context.Context, set Set) Set {
	if p, ok := set.(*Polytope); ok {
		p = new(*p)
		p.ctx = ctx
		return p
	}
	return set
}

// findPoint solves the game in which a rival picks the constraint that is broken most. If
// that finds no point either, the rival's mixture shows which constraints conflict.
func (p *Polytope) findPoint() error {
	sides, linear := []Constraint{{}}, []float64{0} // it may pick none
	for _, c := range p.constraints {
		for k, limit := range [...]float64{c.Lower, c.Upper} {
			if scale := float64(2*k-1) / cmp.Or(kernel.Norm(c.Factors), 1); !math.IsInf(limit, 0) {
				side := Constraint{Name: c.Name, Coordinates: c.Coordinates, Factors: slices.Clone(c.Factors)}
				floats.Scale(scale, side.Factors)
				sides, linear = append(sides, side), append(linear, -scale*limit)
			}
		}
	}
	base, blame := p.base.Describe(), make([]float64, len(sides))
	problem := interior.Problem{Sparse: matrixOf(sides, p.Dim()), X: Simplex(len(sides)).Describe().Side(len(sides)), Y: base.Side(p.Dim())}
	problem.X.Linear = linear
	solveSmall(p.ctx, problem, blame, p.center, make([]float64, len(base.Rows)))
	Normalize(p.base, p.center)
	broken := Broken(p.constraints, p.center)
	if broken == nil {
		return nil
	}
	if err := p.ctx.Err(); err != nil {
		return fmt.Errorf("stopped before any strategy was found to meet the constraints: %w", err)
	}
	var names []string
	most := slices.Max(blame)
	for k := 1; k < len(sides); k++ {
		if blame[k] > 1e-7*most {
			names = append(names, fmt.Sprintf("%.80q", sides[k].Name))
		}
	}
	const few = 8
	names = slices.Compact(names)
	switch {
	case len(names) == 0:
		names = []string{fmt.Sprintf("%.80q", broken.Name)}
	case len(names) > few:
		names = append(names[:few], fmt.Sprint(len(names)-few, " more"))
	}
	return fmt.Errorf("the set is empty: no strategy meets %s", strings.Join(names, " and "))
}

// Base returns the set without the constraints.
func (p *Polytope) Base() Set { return p.base }

// ConstraintsOf returns those of a *Polytope, which the caller must not change, or nil for any other set.
func ConstraintsOf(set Set) []Constraint {
	if p, ok := set.(*Polytope); ok && len(p.constraints) > 0 {
		return p.constraints
	}
	return nil
}

// Constraints returns the ConstraintsOf the player's set.
func (p *Player) Constraints() []Constraint { return ConstraintsOf(p.Set) }

// Relaxed returns a set that holds set, and has no constraints.
func Relaxed(set Set) Set {
	if p, ok := set.(*Polytope); ok {
		return p.hull
	}
	return set
}

// Dim returns the number of coordinates.
func (p *Polytope) Dim() int { return len(p.center) }

// Center sets dst to the point nearest to the base's Origin.
func (p *Polytope) Center(dst []float64) { copy(dst, p.center) }

// Radius is +Inf unless the base is bounded, or the constraints were found to bound it.
func (p *Polytope) Radius() float64 { return p.radius }

// Project sets dst to the nearest point, as nearly as an interior-point method finds it.
func (p *Polytope) Project(dst, v []float64) {
	p.inner.Project(dst, v)
	if Broken(p.constraints, dst) != nil {
		p.Describe().minimiseNear(p.ctx, dst, make([]float64, len(v)), v, 1)
		Normalize(p.inner, dst)
	}
}

// BestReply solves a linear program. The multipliers make its least loss a true bound.
func (p *Polytope) BestReply(dst, loss []float64) float64 {
	reply := make([]float64, len(loss))
	multipliers, found := p.Describe().minimise(p.ctx, reply, loss)
	t := Tangent{Slope: slices.Clone(loss)}
	t.price(p.constraints, multipliers[len(multipliers)-len(p.constraints):])
	least := t.Height + p.hull.BestReply(nil, t.Slope)
	if math.IsInf(least, -1) && found { // a trace of rounding, in a direction without end
		least = kernel.Dot(loss, reply)
	}
	copy(dst, reply)
	return least
}

// Describe returns the base's description, with the constraints as its last rows.
func (p *Polytope) Describe() Description {
	d := p.inner.Describe()
	d.Rows = slices.Concat(d.Rows, p.constraints)
	return d
}

// Validate reports a Polytope that Constrain did not make.
func (p *Polytope) Validate() error {
	if p.base == nil {
		return errors.New("the polytope was not made by Constrain")
	}
	return nil
}
