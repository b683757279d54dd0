package gametest

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
)

// AddTerms gives p a simplex, caps, a box or no bounds, and at random constraints, costs and a
// linear term. On an unbounded set its cost grows in every direction, so there is a saddle point.
func AddTerms(r *rand.Rand, p *games.Player) {
	n, kind := p.Set.Dim(), r.IntN(5)
	total := float64(1 + r.IntN(3))
	p.Set = [...]games.Set{
		games.Simplex(n), games.NewCappedSimplex(n, total*float64(1+r.IntN(3))/float64(n), total),
		games.NewBox(n, -1, 2), games.NewBox(n, 0, math.Inf(1)), games.Free(n),
	}[kind]
	if r.IntN(2) == 0 {
		p.Linear = Vector(r, n, 1)
	}
	if kind < 2 && r.IntN(2) == 0 {
		p.Costs = append(p.Costs, games.Entropy(math.Pow10(-r.IntN(3))))
	}
	if kind > 2 || r.IntN(2) == 0 {
		rank, q := 1+r.IntN(n), new(mat.Dense)
		root := mat.NewDense(n, rank, Vector(r, n*rank, float64(r.IntN(2))))
		q.Mul(root, root.T())
		for i, spread := 0, float64(r.IntN(2)); i < n && (kind > 2 || q.At(n-1, n-1) == 0); i++ {
			q.Set(i, i, q.At(i, i)+0.5+spread*r.Float64())
		}
		cost, err := games.NewQuadratic(context.Background(), games.DenseOf(q))
		check(err)
		p.Costs = append(p.Costs, cost)
	}
	if r.IntN(2) == 0 {
		inside, center := make([]float64, n), make([]float64, n)
		p.Set.Project(inside, Vector(r, n, 1))
		p.Set.Center(center)
		constraints := make([]games.Constraint, 1+r.IntN(3))
		for k := range constraints {
			factors := Vector(r, n, 1)
			level := (floats.Dot(factors, inside) + floats.Dot(factors, center)) / 2
			room := [...]float64{0, 0.1, math.Inf(1)}
			constraints[k] = games.NewConstraint("", factors, level-room[r.IntN(3)], level+room[r.IntN(2)])
		}
		set, err := games.Constrain(context.Background(), p.Set, constraints...)
		check(err)
		p.Set = set
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
