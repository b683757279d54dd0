package equilibria

import (
	"context"
	"slices"

	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/pivot"
)

// A nullSpace is a null-space basis of a face's equations: the nonbasic variables move
// freely, and the basic ones move by slopes times that. It leaves out the
// variables that do not move and the slacks that cannot run out.
type nullSpace struct {
	basic, nonbasic []int
	slopes          kernel.Dense
	origin          []float64 // the anchor, with each slack in the units of its slopes
	condition       float64   // how much an error in the equations can move all the weights together
}

func (c *nullSpace) variables() []int { return slices.Concat(c.basic, c.nonbasic) }

// basicValues returns the basic variables where the nonbasic ones are as at the point.
func (c *nullSpace) basicValues(point []float64) []float64 {
	moves, values := make([]float64, len(c.nonbasic)), make([]float64, len(c.basic))
	for n, v := range c.nonbasic {
		moves[n] = point[v] - c.origin[v]
	}
	c.slopes.Products(values, nil, nil, moves)
	for r, v := range c.basic {
		values[r] += c.origin[v]
	}
	return values
}

// newNullSpace eliminates the equations of the face: the weights add up to 1, and
// the pinned slacks stay as they are.
func (f *floatFace) newNullSpace(ctx context.Context) (*nullSpace, error) {
	loose := f.loose()
	units, threatens := f.reach()
	pinned := f.pinned[f.weights():]
	equations := indices.Where(len(units), func(j int) bool { return pinned[j] && units[j] > 0 })
	limits := indices.Where(len(units), func(j int) bool { return !pinned[j] && threatens[j] && units[j] > 0 })

	var t pivot.Tableau[float64]
	t.Reset(1+len(equations), len(loose))
	entries := t.Entries()
	for c, k := range loose {
		entries.Row(0)[c] = 1
		for r, j := range equations {
			entries.Row(1 + r)[c] = f.surpluses[k][j] / units[j]
		}
	}
	e, err := eliminate(ctx, &t, len(loose))
	if err != nil {
		return nil, err
	}
	solved := t.Entries()
	condition, leftover := e.errors(solved)
	c := &nullSpace{nonbasic: indices.Pick(loose, e.free), origin: slices.Clone(f.anchor), condition: condition}
	if len(e.free) == 0 {
		return c, nil
	}
	noise := max(f.rounding, condition*kernel.Epsilon)
	if !(condition*kernel.Epsilon < tolerance) || leftover > noise {
		return nil, errIllConditioned
	}

	c.basic = indices.Pick(loose, e.columns)
	c.slopes = kernel.NewDense(len(e.rows)+len(limits), len(e.free))
	for r, i := range e.rows {
		copy(c.slopes.Row(r), indices.Pick(solved.Row(i), e.free))
	}
	if err := f.addSlacks(ctx, c, limits, units); err != nil {
		return nil, err
	}
	if !c.dropStill(10 * noise) {
		return nil, errIllConditioned
	}
	return c, nil
}

// addSlacks makes the slacks of those rival strategies basic in c, after the weights, and puts every slack in its unit.
func (f *floatFace) addSlacks(ctx context.Context, c *nullSpace, limits []int, units []float64) error {
	basic, free := len(c.basic), len(c.nonbasic)
	ofWeights, ofSlacks := c.slopes.Slice(0, basic, 0, free), c.slopes.Slice(basic, c.slopes.Rows, 0, free)
	throughBasic := kernel.NewDense(basic, len(limits))
	for r, k := range c.basic {
		for l, j := range limits {
			throughBasic.Row(r)[l] = f.surpluses[k][j] / units[j]
		}
	}
	for l, j := range limits {
		for n, k := range c.nonbasic {
			ofSlacks.Row(l)[n] = f.surpluses[k][j] / units[j]
		}
		c.basic = append(c.basic, f.weights()+j)
	}
	const ample = 4 // no move spends more than 2
	slacks := c.origin[f.weights():]
	for j, unit := range units {
		slacks[j] /= unit
		if !(slacks[j] < ample) {
			slacks[j] = ample
		}
	}
	return addProduct(ctx, ofSlacks, throughBasic, ofWeights)
}

// dropStill takes out the basic variables whose slopes are only noise. It reports whether all the others clearly move.
func (c *nullSpace) dropStill(noise float64) bool {
	kept := 0
	for r, v := range c.basic {
		least, most := kernel.Extremes(c.slopes.Row(r))
		switch steepest := max(-least, most); {
		case steepest > noise && steepest < clearly:
			return false
		case steepest > noise:
			c.basic[kept] = v
			copy(c.slopes.Row(kept), c.slopes.Row(r))
			kept++
		}
	}
	c.basic, c.slopes.Rows = c.basic[:kept], kept
	return true
}

// A dictionary is a copy of a null space in which variables can be exchanged.
type dictionary struct {
	basic, nonbasic []int
	slopes          pivot.Tableau[float64]
	row, column     []float64 // of the exchange in hand
}

func (d *dictionary) reset(c *nullSpace) {
	d.basic, d.nonbasic = slices.Clone(c.basic), slices.Clone(c.nonbasic)
	d.row, d.column = make([]float64, len(c.nonbasic)), make([]float64, len(c.basic))
	d.slopes.Reset(len(c.basic), len(c.nonbasic))
	slopes := d.slopes.Entries()
	for r := range c.basic {
		copy(slopes.Row(r), c.slopes.Row(r))
	}
}

// exchange swaps basic variable r and nonbasic variable n, whose column is in
// hand. It leaves in hand the row as it was before.
func (d *dictionary) exchange(r, n int) {
	d.slopes.Row(d.row, r)
	d.slopes.Exchange(r, n, d.row, d.column)
	d.basic[r], d.nonbasic[n] = d.nonbasic[n], d.basic[r]
}
