package rational

import (
	"context"
	"math/big"
	"slices"

	"github.com/saddle/saddle/internal/indices"
)

// factors are L·D·U of a square matrix modulo a prime.
type factors struct {
	p         prime
	triangles [][]uint // L below the diagonal and U above it; both have ones on it
	inverses  []uint   // of D
}

// factor finds the first independent rows and the first independent columns of
// a matrix modulo p, which meet in a matrix that is invertible over the
// rationals too. It returns them in the order of that matrix's factors. It
// stops early once the first wantRows rows are tried and the first wantColumns
// columns are taken.
func factor(ctx context.Context, p prime, at func(i, j int) *big.Int, rows, columns []int, wantRows, wantColumns int) (f *factors, taken [2][]int, err error) {
	f = &factors{p: p}
	upper := make([][]uint, len(columns)) // the columns of U
	var pivots []int
	free := indices.All(len(columns))
	rest := make([]uint, len(columns))
	for r, i := range rows {
		if len(free) == 0 || r >= wantRows && free[0] >= wantColumns {
			break
		}
		if err := ctx.Err(); err != nil {
			return nil, taken, err
		}
		lower := make([]uint, len(pivots), min(len(rows), len(columns))) // this row of L·D
		for t, c := range pivots {
			lower[t] = p.sub(p.reduce(at(i, columns[c])), p.dot(upper[c], lower))
		}
		for _, c := range free {
			rest[c] = p.sub(p.reduce(at(i, columns[c])), p.dot(upper[c], lower))
		}
		first := slices.IndexFunc(free, func(c int) bool { return rest[c] != 0 })
		if first < 0 {
			continue
		}
		pivot := free[first]
		free = slices.Delete(free, first, first+1)
		inverse := p.inverse(rest[pivot])
		for _, c := range free {
			upper[c] = append(upper[c], p.mul(rest[c], inverse))
		}
		for t := range lower {
			lower[t] = p.mul(lower[t], f.inverses[t])
		}
		pivots = append(pivots, pivot)
		f.triangles, f.inverses = append(f.triangles, lower), append(f.inverses, inverse)
		taken[0], taken[1] = append(taken[0], i), append(taken[1], columns[pivot])
	}
	for t := range pivots {
		f.triangles[t] = f.triangles[t][:len(pivots)]
		for s := t + 1; s < len(pivots); s++ {
			f.triangles[t][s] = upper[pivots[s]][t]
		}
	}
	return f, taken, nil
}

// transposed returns the factors of the transposed matrix.
func (f *factors) transposed() *factors {
	t := &factors{p: f.p, inverses: f.inverses, triangles: make([][]uint, len(f.triangles))}
	for j := range t.triangles {
		t.triangles[j] = make([]uint, len(f.triangles))
		for i, row := range f.triangles {
			t.triangles[j][i] = row[j]
		}
	}
	return t
}

// solve replaces the right-hand side z with the solution modulo p.
func (f *factors) solve(z []uint) {
	p := f.p
	for i, row := range f.triangles {
		z[i] = p.sub(z[i], p.dot(row[:i], z))
	}
	for i, row := range slices.Backward(f.triangles) {
		z[i] = p.sub(p.mul(z[i], f.inverses[i]), p.dot(row[i+1:], z[i+1:]))
	}
}
