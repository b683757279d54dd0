package compare

import (
	"math"

	"github.com/saddle/saddle/games"
)

// hasPaths reports whether g is small enough for its paths of play to be drawn.
func hasPaths(g *games.Game) bool {
	_, isTree := g.Tree()
	stuck := g.Row.Set == games.Simplex(1) || g.Column.Set == games.Simplex(1)
	return !isTree && !stuck && max(g.Row.Set.Dim(), g.Column.Set.Dim()) <= 3
}

// A Path is the rounds of one run in a small game, less those that
// hardly move. The zero Path is empty.
type Path struct {
	Points []Point
	extent float64 // the longest way from the first point
}

// A Point is the row player's strategy and the column player's.
type Point [2][3]float64

func (p Point) distance(q Point) (d float64) {
	for side := range p {
		for i := range p[side] {
			d = max(d, math.Abs(p[side][i]-q[side][i]))
		}
	}
	return d
}

const (
	finestMove  = 0.004 // as a share of the extent
	longestPath = 5000  // points; more would only blacken the picture
)

// add records what a round played. Round 1 starts the path afresh.
func (p *Path) add(round int, played games.Profile) {
	var next Point
	copy(next[0][:], played.Row)
	copy(next[1][:], played.Column)
	if round == 1 {
		p.Points = append(p.Points[:0], next)
		p.extent = 0
	} else if len(p.Points) < longestPath && next.distance(p.Points[len(p.Points)-1]) > finestMove*p.extent {
		p.Points = append(p.Points, next)
		p.extent = max(p.extent, next.distance(p.Points[0]))
	}
}
