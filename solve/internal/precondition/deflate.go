package precondition

import (
	"context"
	"math"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/lanczos"
)

// A Deflation takes the leading singular directions out of a matrix game, where they would keep
// the steps of play far too short for the rest. With A = N + UᵀV, each player gains a free
// coordinate for each direction, and the game
//
//	⎡ N  Uᵀ ⎤
//	⎣ V  −I ⎦
//
// has the equilibria of A, at which those are Ux and Vy. Scaling can then shrink the border alone.
type Deflation struct {
	Payoffs games.Dense
	Scaling Scaling // whose Unit is that of the game as given

	u, v kernel.Dense // in the scaled coordinates, once those are known
}

// Deflate takes a, its scaling, and its scaled products, which may be rough. It
// returns nil unless some directions stand out from a rest that still matters.
func Deflate(ctx context.Context, a games.Matrix, s *Scaling, multiply, transposed func(dst, v []float64)) *Deflation {
	const directions, steps = 24, 40
	const leastGain, mostGain = 5, 400 // past that, nearly any strategy can be played, and play cannot tell which
	m, n := a.Dims()
	left := lanczos.Side{Dim: m, Multiply: multiply, Confine: keepingMass(s.Row)}
	right := lanczos.Side{Dim: n, Multiply: transposed, Confine: keepingMass(s.Column)}
	sigma, u, v := lanczos.Directions(ctx, left, right, directions+1, steps)
	if sigma == nil || !(leastGain*sigma[directions] < sigma[0] && sigma[0] < mostGain*sigma[directions]) {
		return nil
	}

	d := &Deflation{u: u.Slice(0, directions, 0, m), v: v.Slice(0, directions, 0, n)}
	for k := range directions {
		kernel.Quotients(u.Row(k), u.Row(k), s.Row, 0)
		kernel.Quotients(v.Row(k), v.Row(k), s.Column, 0)
		kernel.Affine(u.Row(k), sigma[k]/s.Unit, u.Row(k), 0)
	}
	bordered := d.border(a, s.Center)
	d.Payoffs.Share(m, n, bordered.Stride, bordered.Data)
	d.Scaling.Fit(&d.Payoffs, 0, math.Copysign(1, s.Unit))
	d.Payoffs.Share(bordered.Rows, bordered.Cols, bordered.Stride, bordered.Data)
	d.scaleBorder()
	return d
}

// keepingMass returns the projection on the moves within a scaled simplex.
func keepingMass(weights []float64) func(v []float64) {
	squares := kernel.Dot(weights, weights)
	return func(v []float64) { kernel.Axpby(v, 1, v, -kernel.Dot(v, weights)/squares, weights) }
}

// border returns the deflated payoffs for a − center.
func (d *Deflation) border(a games.Matrix, center float64) kernel.Dense {
	m, n := a.Dims()
	b, negated := kernel.NewDense(m+d.u.Rows, n+d.u.Rows), kernel.NewDense(d.u.Rows, n)
	for i := range m {
		_, values := a.Row(i)
		kernel.Affine(b.Row(i)[:n], 1, values, -center)
	}
	for k := range d.u.Rows {
		b.Slice(0, m, 0, b.Cols).SetColumn(n+k, d.u.Row(k))
		copy(b.Row(m+k), d.v.Row(k))
		b.Row(m + k)[n+k] = -1
		kernel.Affine(negated.Row(k), -1, d.v.Row(k), 0)
	}
	kernel.AddProduct(b.Slice(0, m, 0, n), d.u, negated)
	return b
}

// scaleBorder makes each line of the border about as long as those of N, and no entry of the corner longer.
func (d *Deflation) scaleBorder() {
	s := &d.Scaling
	length := (math.Sqrt(float64(d.u.Cols)) + math.Sqrt(float64(d.v.Cols))) / 2 / math.Abs(s.Unit)
	for k := range d.u.Rows {
		u, v := d.u.Row(k), d.v.Row(k)
		kernel.Multiply(u, u, s.Row)
		kernel.Multiply(v, v, s.Column)
		row, column := length/kernel.Norm(v), length/kernel.Norm(u)
		excess := math.Sqrt(max(1, row/length*column))
		s.Row, s.Column = append(s.Row, row/excess), append(s.Column, column/excess)
		kernel.Affine(u, excess/row, u, 0)
		kernel.Affine(v, excess/column, v, 0)
	}
}

// Lift returns the scaled profile of the deflated game that stands for p.
func (d *Deflation) Lift(p games.Profile) games.Profile {
	lift := func(x, weights []float64, directions kernel.Dense) []float64 {
		lifted := make([]float64, len(weights))
		kernel.Quotients(lifted[:len(x)], x, weights, 0)
		directions.Products(lifted[len(x):], nil, nil, lifted[:len(x)])
		return lifted
	}
	return games.Profile{Row: lift(p.Row, d.Scaling.Row, d.u), Column: lift(p.Column, d.Scaling.Column, d.v)}
}

// Restore turns scaled losses of the deflated game into those of A. The free coordinates' losses say what N's lack.
func (d *Deflation) Restore(loss games.Profile) games.Profile {
	m, n := d.u.Cols, d.v.Cols
	d.u.AddRows(loss.Row[:m], loss.Row[m:])
	d.v.AddRows(loss.Column[:n], loss.Column[n:])
	return games.Profile{Row: loss.Row[:m], Column: loss.Column[:n]}
}
