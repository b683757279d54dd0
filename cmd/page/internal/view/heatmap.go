package view

import (
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/cmd/internal/figure"
	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/prose"
)

const (
	mostShown   = 50 // rows or columns at a time
	longestName = 28 // characters
)

var markClasses = [...]string{figure.Thin: " thin", figure.Estimated: " estimated"}

// A heatMap is a part of a table, in the order that it was read.
type heatMap struct {
	*table
	shown    [2][]int
	mixtures [2][]float64    // or nil
	shading  *figure.Shading // or nil
	marked   [len(markClasses)]bool
}

// heatMap shades the cells by how far each is from the value, and puts any mixtures beside the names.
func (t *table) heatMap(corner [2]int, s *answer.Solution, minimize bool) Node {
	h := heatMap{table: t}
	m, n := t.read.Dims()
	for side, size := range [...]int{m, n} {
		first := max(0, min(corner[side], size-1)) / mostShown * mostShown
		for i := first; i < min(size, first+mostShown); i++ {
			h.shown[side] = append(h.shown[side], i)
		}
	}
	payoffs, mixes := t.game.Matrix()
	value := t.pairSum / 2
	if mixes && s != nil {
		value, h.mixtures = float64(s.Value), [2][]float64{s.Row.Strategy, s.Column.Strategy}
	}
	if !math.IsNaN(value) {
		h.shading = new(figure.NewShading(payoffs, h.shown[0], h.shown[1], value, minimize))
	}
	grid := h.grid()
	return element("div", h.pagers(), box("scroll", grid), h.key())
}

func (h *heatMap) grid() Node {
	head, body := element("tr", element("td")), element("tbody")
	width, longest := 3, 0 // characters of a payoff, and of a column's name
	for _, j := range h.shown[1] {
		head.add(h.heading(1, j).with("scope", "col"))
		longest = max(longest, utf8.RuneCountInString(h.game.Column.Label(j)))
	}
	for _, i := range h.shown[0] {
		row := element("tr", h.heading(0, i).with("scope", "row"))
		row.Children = slices.Grow(row.Children, len(h.shown[1]))
		for _, j := range h.shown[1] {
			texts := h.textsAt(place{i, j})
			width = max(width, len(texts.shown))
			row.add(h.cell(i, j, texts))
		}
		body.add(row)
	}
	const room = 72  // characters across, beyond which the columns' names stand upright
	const roomy = 16 // columns
	class := "payoffs"
	if across := len(h.shown[1]) * (max(width, longest, 6) + 1); across > room {
		class += " upright"
	}
	if len(h.shown[1]) > roomy {
		class += " dense"
	}
	return element("table", element("thead", head), body).class(class).with("style", fmt.Sprintf("--width:%dch", width), "role", "grid", "aria-label", "Payoffs")
}

func (h *heatMap) heading(side, i int) Node {
	label := [...]games.Player{h.game.Row, h.game.Column}[side].Label(i)
	name := text("bdi", figure.Shorten(label, longestName)).with("title", report.Safe(label))
	mixture := h.mixtures[side]
	switch {
	case mixture == nil:
		return element("th", element("div", name))
	case mixture[i] == 0:
		return element("th", element("div", name, element("small"))).class("unplayed")
	}
	return element("th", element("div", name, text("small", report.Percent(mixture[i]).String()))).with("style", bar(mixture[i]/slices.Max(mixture)))
}

// bar is the style of an element that is filled up to a share of its length.
func bar(share float64) string { return fmt.Sprintf("--share:%.0f%%", 100*share) }

func (h *heatMap) cell(i, j int, texts cellTexts) Node {
	mark, written := figure.MarkOf(h.cells, i, j), texts.shown
	if h.isBlank(place{i, j}) {
		mark = figure.Estimated
	}
	h.marked[mark] = true
	class, style := markClasses[mark], ""
	if h.shading != nil {
		style = shadeOf(h.shading.Depth(h.game.Payoffs.(games.Matrix).At(i, j)))
	}
	c, isEdited := h.changes[place{i, j}]
	if isEdited {
		written, class = c.text, class+" edited"
	}
	tabIndex := "-1" // the table is one stop, and the arrows move within it
	if i == h.shown[0][0] && j == h.shown[1][0] {
		tabIndex = "0"
	}
	if isEdited && c.value == nil {
		class, style = class+" bad", ""
	}
	editable := "plaintext-only" // far quicker to lay out and paint than an input in each cell
	if !h.isEditable() {
		editable = "false"
	}
	return Node{Tag: "td", Text: written, Attributes: []string{
		"class", class, "style", style, "data-cell", texts.name, "contenteditable", editable, "tabindex", tabIndex, "title", texts.title}}
}

// shades are the styles of cells, from the best for the column player to the best for the row player.
// They let the paper through, light or dark. There are few, so that an edit restyles few cells.
var shades = func() (styles []string) {
	const steps, deepest = 8, 0.7
	for k := -steps; k <= steps; k++ {
		hue := figure.Hue(0)
		if k < 0 {
			hue = 1
		}
		styles = append(styles, fmt.Sprintf("background-color:%s%02x", colour(hue), int(255*deepest*math.Abs(float64(k))/steps)))
	}
	return styles
}()

func shadeOf(depth float64) string { return shades[int(math.Round((depth+1)*float64(len(shades)/2)))] }

// pagers move through a table that is too large to show at once.
func (h *heatMap) pagers() Node {
	pagers := box("pagers")
	m, n := h.read.Dims()
	for side, size := range [...]int{m, n} {
		if size <= mostShown {
			continue
		}
		name, first := [...]string{"rows", "columns"}[side], h.shown[side][0]
		turn := func(label, words string, by int) Node {
			to := place{h.shown[0][0], h.shown[1][0]}
			to[side] += by
			b := button(label, "turn", fmt.Sprintf("[%d,%d]", to[0], to[1])).with("aria-label", words+" "+name)
			if to[side] < 0 || to[side] >= size {
				return b.with("disabled", "")
			}
			return b
		}
		pagers.add(element("span", turn("‹", "Earlier", -mostShown),
			text("span", fmt.Sprintf("%s %d–%d of %d", name, first+1, first+len(h.shown[side]), size)), turn("›", "Later", mostShown)))
	}
	return pagers
}

// key explains the shades and the marks.
func (h *heatMap) key() Node {
	key := box("key")
	entry := func(class, style, words string) {
		key.add(element("span", element("i").with("class", class, "style", style), text("span", words)))
	}
	if h.shading != nil {
		for _, shade := range h.shading.Key() {
			entry("", shadeOf(h.shading.Depth(shade.Payoff)), shade.Words+" ("+h.shading.Number(shade.Payoff)+")")
		}
	}
	for mark, words := range figure.MarkKey {
		if words != "" && h.marked[mark] {
			entry(markClasses[mark], "", words)
		}
	}
	if n := len(h.changes); n > 0 {
		key.add(button("Undo "+prose.Count(n, "edit", "edits"), "undo", ""))
	}
	return key
}
