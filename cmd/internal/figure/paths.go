package figure

import (
	"math"
	"slices"

	"github.com/saddle/saddle/cmd/internal/compare"
	"github.com/saddle/saddle/games"
)

// freedom returns the number of directions in which a player can move.
func freedom(p games.Player) int {
	if mixes(p) {
		return p.Set.Dim() - 1
	}
	return p.Set.Dim()
}

func mixes(p games.Player) bool {
	_, ok := p.Set.(games.Simplex)
	return ok
}

// pathPanels gives a plane to each player who moves in one. A player who moves
// on a line is drawn against the other, in one plot if both do.
func pathPanels(g *games.Game, runs []*compare.Run) (panels []*Panel) {
	if !slices.ContainsFunc(runs, func(r *compare.Run) bool { return r.Path != nil }) {
		return nil
	}
	sides := [2]games.Player{g.Row, g.Column}
	for side, player := range sides {
		title := "The " + sideNames[side] + " player's path"
		switch {
		case freedom(player) == 2 && mixes(player):
			panels = append(panels, trianglePanel(title, player, side, runs))
		case freedom(player) >= 2:
			panels = append(panels, planePanel(title, coordinate{player, side, 0}, coordinate{player, side, 1}, outline(player.Set), runs))
		case side == 0 || freedom(g.Row) > 1:
			panels = append(panels, planePanel("The path of play", coordinate{g.Row, 0, 0}, coordinate{g.Column, 1, 0}, nil, runs))
		}
	}
	return panels
}

var sideNames = [2]string{"row", "column"}

const longestLabel = 20

// A coordinate is one of a player's, drawn along an axis.
type coordinate struct {
	player      games.Player
	side, index int
}

func (a coordinate) describe(on *Axis) {
	label := Shorten(a.player.Label(a.index), longestLabel)
	on.Label = sideNames[a.side] + " player: coordinate " + label
	if mixes(a.player) {
		on.Label = sideNames[a.side] + " player: probability of " + label
		on.Min, on.Max = 0, 1
	} else if math.IsInf(on.Min, 1) { // nothing was played
		on.Min, on.Max = -1, 1
	} else if on.Min == on.Max {
		room := max(1, math.Abs(on.Min)/10)
		on.Min -= room
		on.Max += room
	}
	on.Ticks = EvenTicks(on.Min, on.Max)
}

func planePanel(title string, x, y coordinate, edge []XY, runs []*compare.Run) *Panel {
	p := newPanel(title)
	addPaths(p, runs, func(at compare.Point) XY {
		return XY{X: at[x.side][x.index], Y: at[y.side][y.index]}
	})
	if edge != nil {
		p.add(edge, setEdge)
	}
	x.describe(&p.X)
	y.describe(&p.Y)
	return p
}

// outline is the edge of a bounded set in its first two coordinates: its best replies in every direction.
func outline(set games.Set) (edge []XY) {
	const directions = 180
	if math.IsInf(set.Radius(), 1) {
		return nil
	}
	loss, reply := make([]float64, set.Dim()), make([]float64, set.Dim())
	for k := 0.5; k <= directions+1; k++ {
		loss[0], loss[1] = math.Sincos(2 * math.Pi * k / directions)
		set.BestReply(reply, loss)
		edge = append(edge, XY{X: reply[0], Y: reply[1]})
	}
	return edge
}

var setEdge = Stroke{Hue: Ink, Width: 0.7}

func trianglePanel(title string, player games.Player, side int, runs []*compare.Run) *Panel {
	height := math.Sqrt(3) / 2
	p := newPanel(title)
	p.NoAxes = true
	p.add([]XY{{0.5, height}, {0, 0}, {1, 0}, {0.5, height}}, setEdge)
	addPaths(p, runs, func(at compare.Point) XY {
		x := at[side]
		return XY{x[0]/2 + x[2], x[0] * height}
	})
	const clearance = 0.04
	for i, at := range [...]XY{{0.5, height + clearance}, {0, -clearance}, {1, -clearance}} {
		p.Labels = append(p.Labels, Label{at, Shorten(player.Label(i), longestLabel), at.X})
		p.hold(at)
	}
	return p
}

// addPaths draws the first run on top, and a dot where they all start.
func addPaths(p *Panel, runs []*compare.Run, place func(compare.Point) XY) {
	for i, run := range slices.Backward(runs) {
		if run.Path == nil || len(run.Path.Points) == 0 {
			continue
		}
		xys := make([]XY, len(run.Path.Points))
		for k, at := range run.Path.Points {
			xys[k] = place(at)
		}
		p.add(xys, Stroke{Hue: Hue(i), Width: 0.8})
		p.Dots = []Dot{{xys[0], Ink, 2.5}}
	}
}
