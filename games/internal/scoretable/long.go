package scoretable

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/internal/label"
)

const (
	agentWords = "agent model algorithm algo method system policy"
	taskWords  = "task env environment game dataset benchmark"
	runWords   = "seed run trial fold repeat rep episode"
)

// Pivot returns the table of a grid that has an agent, a task and a score a line, or nil
// if it has another form. Several runs of an agent on a task give their mean.
func Pivot(g *grid.Grid, drop []string, tasksAreRows bool) (*Table, error) {
	top := g.HeaderRow()
	if top < 0 {
		return nil, nil
	}
	g = withBlanks(g, top)
	header := g.Cells(nil, top)
	dropped, allTexts := label.Match(drop, header), textColumns(g, top, len(header))
	var texts, numbers []int
	for c, title := range header {
		switch words := heading.Parse(title); {
		case slices.Contains(dropped, c) || title == "" || words.Has(runWords) && len(words.Without(runWords+" id")) == 0:
		case slices.Contains(allTexts, c):
			texts = append(texts, c)
		default:
			numbers = append(numbers, c)
		}
	}
	headed := func(words, others string) int {
		return slices.IndexFunc(texts, func(c int) bool { h := heading.Parse(header[c]); return h.Has(words) && !h.Has(others) })
	}
	agent, task := headed(agentWords, taskWords), headed(taskWords, agentWords)
	if len(numbers) == 0 || (agent < 0 || task < 0) && (len(texts) != 2 || len(numbers) != 1) {
		return nil, nil
	}
	if agent < 0 && task < 0 { // as in records, the first names the rows
		if agent, task = 0, 1; tasksAreRows {
			agent, task = 1, 0
		}
	} else if agent < 0 {
		agent = 1 - task
	} else if task < 0 {
		task = 1 - agent
	}
	row, column := texts[agent], texts[task]
	if tasksAreRows {
		row, column = column, row
	}
	if isDistinct(g, top, row) || isDistinct(g, top, column) {
		return nil, nil
	}
	if len(numbers) > 1 {
		var readings []ask.Reading
		for k, c := range numbers {
			others := slices.Clone(drop)
			for _, other := range slices.Concat(numbers[:k], numbers[k+1:]) {
				others = append(others, header[other])
			}
			readings = append(readings, ask.By("the score is "+format.Quote(header[c]), label.DropFlags(others...)...))
		}
		return nil, ask.Which(g.Place(top, numbers[0]), "each line has an agent and a task, and more than one column could be the score", readings...)
	}
	t := &Table{Drop: slices.DeleteFunc(slices.Clone(drop), func(name string) bool { return label.Match([]string{name}, header)[0] >= 0 })}
	return t, t.gather(g, top, row, column, numbers[0], texts)
}

// gather makes t's grid of the lines of g. The runs of an agent on a task must agree in the columns of text.
func (t *Table) gather(g *grid.Grid, top, row, column, score int, texts []int) error {
	type runs struct {
		first []string
		sum   float64
		n     int
	}
	header, first := g.Cells(nil, top), top+1
	if grid.KindOf(header[score]) == grid.Numeric { // it is no header
		first = top
	}
	rows := []grid.Row{{Line: g.Rows[top].Line, Cells: []string{""}}}
	rowOf, columnOf, all := map[string]int{}, map[string]int{}, map[[2]int]*runs{}
	for r := first; r < len(g.Rows); r++ {
		cells := g.Cells(nil, r)
		if len(cells) > len(header) || len(cells) <= max(row, column) || cells[row] == "" || cells[column] == "" {
			return fmt.Errorf("%s: the line needs an agent, a task and a score in %s; mend it or remove it", g.Place(r, 0), format.Count(len(header), "field"))
		}
		if cells = append(cells, make([]string, len(header)-len(cells))...); grid.KindOf(cells[score]) <= grid.Dash {
			continue
		}
		rowKey, columnKey := label.Key(cells[row]), label.Key(cells[column])
		if rowOf[rowKey] == 0 {
			rowOf[rowKey], rows = len(rows), append(rows, grid.Row{Line: g.Rows[r].Line, Cells: []string{cells[row]}})
		}
		if columnOf[columnKey] == 0 {
			columnOf[columnKey], rows[0].Cells = len(rows[0].Cells), append(rows[0].Cells, cells[column])
		}
		at := [2]int{rowOf[rowKey], columnOf[columnKey]}
		if all[at] == nil {
			all[at] = &runs{first: cells}
		}
		s := all[at]
		for _, c := range texts {
			if c != row && c != column && cells[c] != s.first[c] {
				return fmt.Errorf("%s: a second score for %s and %s, with another %s; keep one of them, or take their mean with --drop and that heading",
					g.Place(r, c), format.Quote(cells[row]), format.Quote(cells[column]), format.Quote(header[c]))
			}
		}
		v, ok := format.Number(cells[score])
		if _, firstOK := format.Number(s.first[score]); grid.KindOf(cells[score]) != grid.Numeric || s.n > 0 && !(ok && firstOK) {
			return fmt.Errorf("%s: the scores of %s and %s must be plain numbers; mend the line or remove it", g.Place(r, score), format.Quote(cells[row]), format.Quote(cells[column]))
		}
		s.sum, s.n = s.sum+v, s.n+1
	}
	const mostCells = 1 << 26
	width := len(rows[0].Cells)
	if len(rows) > mostCells/width {
		return fmt.Errorf("the lines make a table of %d×%d scores, and the limit is %d", len(rows)-1, width-1, mostCells)
	}
	for r := 1; r < len(rows); r++ {
		rows[r].Cells = append(rows[r].Cells, make([]string, width-1)...)
	}
	note := "read an agent, a task and a score from each line"
	for at, s := range all {
		if rows[at[0]].Cells[at[1]] = s.first[score]; s.n > 1 {
			rows[at[0]].Cells[at[1]] = strconv.FormatFloat(s.sum/float64(s.n), 'g', 14, 64) // equal means stay equal
			note = "read an agent, a task and a score from each line, and took the mean of repeated runs"
		}
	}
	t.Grid, t.Notes = &grid.Grid{Name: g.Name, Rows: rows, Headed: true, Named: true, Delimiter: g.Delimiter}, []string{note}
	return nil
}
