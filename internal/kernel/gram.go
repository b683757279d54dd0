package kernel

const (
	// GramSize is the most rows that a Gram takes, of U and of the product.
	GramSize = 96
	// GramSlack is how many numbers a Gram may read, and ignore, past the end of U.
	GramSlack = 24

	gramHeight = 4 // of a tile
)

// A Gram is some leading rows of the symmetric matrix UᵀDU, for a diagonal D:
// what one block of a sparse factor subtracts from a later one. Unlike
// AddProduct it runs on one core and reads U in place, so it suits small blocks too.
type Gram struct {
	u      Dense
	rows   int
	sizes  [GramSize]float64
	strips [GramSize * GramSize]float64 // the leading columns of DU, gramHeight at a time
}

// Set makes g that many leading rows of UᵀDU. It returns, for each of their
// diagonal entries, the sum of the absolute values of its terms.
func (g *Gram) Set(u Dense, d []float64, rows int) (sizes []float64) {
	_ = u.Data[:(u.Rows-1)*u.Stride+u.Cols+GramSlack]
	_, _ = g.sizes[u.Rows-1], u.Row(0)[rows-1]
	g.u, g.rows = u, rows
	weighStrips(g.strips[:], g.sizes[:rows], u.Data, u.Stride, d[:u.Rows])
	return g.sizes[:rows]
}

// SubtractFrom subtracts entry (i, j) of g from entry (places[i], places[j]) of
// c, for from ≤ j < to and i ≤ j. The places rise. It may also change entries
// of those columns below c's diagonal.
func (g *Gram) SubtractFrom(c Dense, places []int32, from, to int) {
	if from >= to {
		return
	}
	_, _ = g.u.Row(0)[to-1], c.Row(int(places[g.rows-1]))[places[to-1]]
	width := tileShapes[active].width
	for j := from; j < to; j += width {
		end := min(j+width, to)
		gramTiles(c.Data, c.Stride, places[:min(g.rows, end)], places[j:end], g.strips[:], g.u.Data[j:], g.u.Stride, g.u.Rows)
	}
}
