package dynamics

import (
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
	"github.com/saddle/saddle/internal/treelayout"
)

// A lossFinder finds the players' gradients, as a game does.
type lossFinder interface {
	RowLoss(dst, y []float64)
	ColumnLoss(dst, x []float64)
	Losses(dst, p games.Profile)
}

// lossFinders returns a function that gives each run of g its lossFinder.
func lossFinders(g *games.Game) func() lossFinder {
	t, isTree := g.Tree()
	if !isTree {
		return func() lossFinder { return g }
	}
	row, column := treelayout.Lines(t)
	shared := treeLosses{
		row:    newSideLosses(t, false, row, len(column.Slots), -g.Sign()),
		column: newSideLosses(t, true, column, len(row.Slots), g.Sign()),
	}
	return func() lossFinder { return new(shared) }
}

// treeLosses are those of a tree, laid out for the vector unit.
type treeLosses struct{ row, column sideLosses }

func (t *treeLosses) RowLoss(dst, y []float64)    { t.row.multiply(dst, y) }
func (t *treeLosses) ColumnLoss(dst, x []float64) { t.column.multiply(dst, x) }

func (t *treeLosses) Losses(dst, p games.Profile) {
	t.RowLoss(dst.Row, p.Column)
	t.ColumnLoss(dst.Column, p.Row)
}

// sideLosses are a matrix with a row for each of a player's slots, and a column for each of the rival's sequences.
type sideLosses struct {
	treelayout.Layout
	matrix kernel.Sliced[float64]
	bySlot []float64
}

func newSideLosses(t *games.Tree, second bool, own treelayout.Layout, rivals int, factor float64) sideLosses {
	rival := treelayout.Layout{Slots: make([]int32, rivals), Size: rivals}
	for k := range rival.Slots {
		rival.Slots[k] = int32(k)
	}
	return sideLosses{Layout: own, matrix: *treelayout.Losses[float64](t, second, &own, &rival, treelayout.Scoring{Factor: factor})}
}

func (s *sideLosses) multiply(dst, rival []float64) {
	s.bySlot = kernel.Resize(s.bySlot, s.Size)
	s.matrix.MulVec(s.bySlot, rival)
	kernel.Gather(dst, s.bySlot, s.Slots)
}
