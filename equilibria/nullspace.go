package equilibria

import (
	"context"
	"math"
	"slices"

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
	equations := where(len(units), func(j int) bool { return pinned[j] && units[j] > 0 })
	limits := where(len(units), func(j int) bool { return !pinned[j] && threatens[j] && units[j] > 0 })

	var t pivot.Tableau[float64]
	t.Reset(1+len(equations), len(loose))
	entries := t.Entries()
	for c, k := range loose {
		entries.Row(0)[c] = 1
		for r, j := range equations {
			entries.Row(1 + r)[c] = f.surpluses[k][j] / units[j]
		}
	}
	rows, columns, free, err := eliminate(ctx, &t, len(loose))
	if err != nil {
		return nil, err
	}
	c := &nullSpace{basic: pick(loose, columns), nonbasic: pick(loose, free), origin: slices.Clone(f.anchor)}
	solved := t.Entries()
	var leftover float64 // of the equations that follow from the others
	for r := range solved.Rows {
		if slices.Contains(rows, r) {
			for _, j := range columns {
				c.condition += math.Abs(solved.Row(r)[j]) / math.Sqrt(float64(len(rows))) // errors of random signs
			}
		} else {
			for _, j := range free {
				leftover = max(leftover, math.Abs(solved.Row(r)[j]))
			}
		}
	}
	if len(free) == 0 {
		c.basic = nil
		return c, nil
	}
	if !(c.condition*kernel.Epsilon < tolerance) || leftover > max(f.rounding, c.condition*kernel.Epsilon) {
		return nil, errIllConditioned
	}

	c.slopes = kernel.NewDense(len(rows)+len(limits), len(free))
	ofWeights, ofSlacks := c.slopes.Slice(0, len(rows), 0, len(free)), c.slopes.Slice(len(rows), c.slopes.Rows, 0, len(free))
	throughBasic := kernel.NewDense(len(rows), len(limits))
	for r, k := range c.basic {
		copy(ofWeights.Row(r), pick(solved.Row(rows[r]), free))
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
	for j, unit := range units {
		slack := &c.origin[f.weights()+j]
		if *slack /= unit; !(*slack < 4) { // no move spends more than 2
			*slack = 4
		}
	}
	if err := addProduct(ctx, ofSlacks, throughBasic, ofWeights); err != nil {
		return nil, err
	}
	if !c.dropStill(max(10*f.rounding, 10*c.condition*kernel.Epsilon)) {
		return nil, errIllConditioned
	}
	return c, nil
}

// eliminate solves the equations of t for its first columns. It returns the
// rows that are independent, the column of each, and the unknowns left free.
func eliminate(ctx context.Context, t *pivot.Tableau[float64], unknowns int) (rows, columns, free []int, err error) {
	size := t.Entries()
	row, column := make([]float64, size.Cols), make([]float64, size.Rows)
	load := func(i int) []float64 { t.Row(row, i); return row }
	free = pivot.Eliminate(ctx, indices(size.Rows), indices(unknowns), 0.3, tolerance, load, func(i, j int) {
		t.Column(column, j)
		t.Exchange(i, j, row, column)
		rows, columns = append(rows, i), append(columns, j)
	})
	return rows, columns, free, ctx.Err()
}

// dropStill takes out the basic variables whose slopes are only noise. It reports whether all the others clearly move.
func (c *nullSpace) dropStill(noise float64) bool {
	kept := 0
	for r, v := range c.basic {
		if least, most := kernel.Extremes(c.slopes.Row(r)); max(-least, most) > noise {
			if max(-least, most) < clearly {
				return false
			}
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

// addProduct adds AᵀB to c in parts, so that the context can stop it.
func addProduct(ctx context.Context, c, a, b kernel.Dense) error {
	const part = 128
	for top := 0; top < a.Rows && a.Cols > 0 && ctx.Err() == nil; top += part {
		bottom := min(top+part, a.Rows)
		kernel.AddProduct(c, a.Slice(top, bottom, 0, a.Cols), b.Slice(top, bottom, 0, b.Cols))
	}
	return ctx.Err()
}
