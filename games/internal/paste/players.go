package paste

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
)

// Table returns the game in delimited text, which may be two tables of one size
// with an empty line between them. Given labels, and no part to choose, it is one table.
func Table(g *grid.Grid, part string, opts grid.Options) (*format.Result, error) {
	halves := halvesOf(g)
	if halves == nil && part != "" {
		return nil, fmt.Errorf("--sheet %w: it holds one table", format.ErrDoesNotApply)
	} else if part != "" {
		return Game(halves, part, opts)
	} else if halves == nil || opts.Labels != "" || opts.Records {
		return g.Game(opts)
	}
	first, second, err := readBoth(halves, opts)
	if err != nil || !sameStrategies(first.Game, second.Game) {
		return g.Game(opts)
	}
	var whole []ask.Reading
	if sides := "none"; first.Game.Column.Labels == nil {
		if first.Game.Row.Labels != nil {
			sides = "rows"
		}
		whole = append(whole, ask.By("they are one matrix", "--labels", sides))
	}
	return join(first, second, halves, whole...)
}

// halvesOf cuts a grid in the middle, if the header comes again there, or an empty line that is not between all its rows.
func halvesOf(g *grid.Grid) []*grid.Grid {
	n := len(g.Rows) / 2
	isApart := func(r int) bool { return g.Rows[r].Line > g.Rows[r-1].Line+1 }
	if n < 2 || len(g.Rows) != 2*n {
		return nil
	}
	head, middle := g.Cells(nil, 0), g.Cells(nil, n)
	headsAgain := len(head) > 2 && len(middle) > 2 && grid.KindOf(head[1]) == grid.Word && slices.Equal(head[1:], middle[1:])
	titled := n > 2 && areTitles(head, middle) && !slices.ContainsFunc([]int{1, n - 1, n + 1}, func(r int) bool { return grid.KindOf(firstOf(g.Cells(nil, r))) != grid.Numeric })
	if !headsAgain && !titled && (!isApart(n) || isApart(n-1)) || slices.Contains(head, grid.Corner) {
		return nil
	}
	first, second := *g, *g
	first.Rows, second.Rows = g.Rows[:n], g.Rows[n:]
	if titled && !headsAgain {
		first.Rows, second.Rows = first.Rows[1:], second.Rows[1:]
	}
	first.Name, second.Name = fmt.Sprintf("line %d", g.Rows[0].Line), fmt.Sprintf("line %d", g.Rows[n].Line)
	return []*grid.Grid{&first, &second}
}

// areTitles reports whether two rows are like "Player 1" and "Player 2", or "Ann" and "Bob".
func areTitles(a, b []string) bool {
	isOne := strings.Join(a, "") == firstOf(a) && strings.Join(b, "") == firstOf(b)
	return grid.KindOf(firstOf(a)) == grid.Word && grid.KindOf(firstOf(b)) == grid.Word && !slices.Equal(a, b) && (isOne || a[0] == b[0])
}

func firstOf(cells []string) string { return cmp.Or(cells[:min(1, len(cells))]...) }

// Game returns the game in the matrix that part names or numbers. With no part
// there must be one matrix, or one for each player.
func Game(matrices []*grid.Grid, part string, opts grid.Options) (*format.Result, error) {
	if part == "" && len(matrices) == 2 {
		if first, second, err := readBoth(matrices, opts); err == nil && sameStrategies(first.Game, second.Game) {
			echo := matrices[1].Name == matrices[0].Name || matrices[1].Name == "ans" || strings.HasPrefix(matrices[1].Name, "line ")
			if echo && mat.Equal(first.Game.Payoffs.(games.Matrix), second.Game.Payoffs.(games.Matrix)) { // as typed, and as printed
				return first, nil
			}
			return join(first, second, matrices)
		}
	}
	var names []string
	for _, g := range matrices {
		names = append(names, g.Name)
	}
	k, err := format.Choose(names, part, "table")
	if err != nil {
		return nil, err
	}
	return matrices[k].Game(opts)
}

func readBoth(matrices []*grid.Grid, opts grid.Options) (first, second *format.Result, err error) {
	if first, err = matrices[0].Game(opts); err == nil {
		opts.Losses = true // its title may well say that it is the column player's
		second, err = matrices[1].Game(opts)
	}
	return first, second, err
}

func sameStrategies(g, h *games.Game) bool {
	for _, p := range [2][2]games.Player{{g.Row, h.Row}, {g.Column, h.Column}} {
		if p[0].Set.Dim() != p[1].Set.Dim() || !slices.Equal(p[0].Labels, p[1].Labels) {
			return false
		}
	}
	return true
}

// join returns the first game if the second has the column player's payoffs, and otherwise asks.
func join(first, second *format.Result, matrices []*grid.Grid, others ...ask.Reading) (*format.Result, error) {
	a, b := first.Game.Payoffs.(games.Matrix), second.Game.Payoffs.(games.Matrix)
	var sums format.Sums
	rows, columns := a.Dims()
	for i := range rows {
		for j := range columns {
			sums.Add(a.At(i, j), b.At(i, j), i, j)
		}
	}
	if sums.Check(first, func(int, int) string { return "" }) != nil {
		var readings []ask.Reading
		for k, g := range matrices {
			readings = append(readings, ask.By("the zero-sum game whose payoffs are "+format.Quote(g.Name), "--sheet", fmt.Sprint(k+1)))
		}
		return nil, ask.Which("", "there are two matrices, and as the two players' payoffs they are not constant-sum", append(readings, others...)...)
	}
	first.LeftOut = append(first.LeftOut, "the column player's matrix")
	first.Notef("the second matrix holds the column player's payoffs")
	return first, nil
}
