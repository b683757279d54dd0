package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
)

const contentMember = "content.xml"

// IsODS reports whether an archive is an OpenDocument file.
func IsODS(archive *format.Archive) bool { return archive.Has(contentMember) }

// ReadODS returns the sheet of a document that has the given name or number.
func ReadODS(archive *format.Archive, name string) (*grid.Grid, error) {
	d := &document{hiding: map[string]bool{}}
	if err := walk(archive, contentMember, visitor{d.open, d.addText, d.close}); err != nil {
		return nil, err
	}
	var names []string
	for _, p := range d.sheets {
		names = append(names, p.name)
	}
	return choose(names, d.hidden, name, func(k int) (*page, error) { return d.sheets[k], nil })
}

// A document is the state of a walk through content.xml, in which a run of equal
// rows or cells is stored once with a count.
type document struct {
	builder
	sheets       []*page
	hidden       []bool
	style        string          // the last that was opened
	hiding       map[string]bool // the styles that hide a sheet
	formula      string
	line, lines  int
	column, span int
	value        string // of the current cell, if it is not text
	text         []byte
}

func count(e element, attribute string) int {
	text := e.attribute(attribute)
	if text == "" {
		return 1
	}
	n, _ := strconv.Atoi(text)
	return min(max(n, 1), maxRows+1)
}

func isShown(e element) bool { return cmp.Or(e.attribute("visibility"), "visible") == "visible" }

// isAside reports whether an element is a comment or a drawing.
func isAside(name string) bool { return name == "annotation" || name == "frame" || name == "shapes" }

func (d *document) open(in trail, e element) {
	name := in.outer(0)
	if name == "style" {
		d.style = e.attribute("name")
	} else if name == "table-properties" {
		d.hiding[d.style] = e.attribute("display") == "false"
	}
	if slices.ContainsFunc(in, isAside) || d.page == nil && name != "table" {
		return
	}
	switch name {
	case "table":
		d.beginSheet(e.attribute("name"))
		d.sheets, d.line, d.column = append(d.sheets, d.page), 1, 0
		d.hidden = append(d.hidden, d.hiding[e.attribute("style-name")])
	case "table-row":
		if d.lines, d.column = count(e, "number-rows-repeated"), 0; !isShown(e) {
			d.hide(0, d.line, d.line+d.lines-1)
		}
	case "table-column":
		first := d.column + 1
		if d.column = min(d.column+count(e, "number-columns-repeated"), maxColumns); !isShown(e) {
			d.hide(1, first, d.column)
		}
	case "table-cell", "covered-table-cell":
		d.span, d.text = count(e, "number-columns-repeated"), d.text[:0]
		d.merge(d.column, d.line, d.line+count(e, "number-rows-spanned")-1)
		d.value = stored(e.attribute("value"), e.attribute("value-type") == "percentage")
		for _, a := range e.Attr {
			if a.Name.Local == "value-type" && a.Value == "error" { // LibreOffice stores it as 0
				d.value = ""
			}
		}
		if duration := e.attribute("time-value"); duration != "" {
			d.value = clock(duration)
		}
		d.value, d.formula = cmp.Or(e.attribute("date-value"), e.attribute("string-value"), d.value), ""
		if _, formula, ok := strings.Cut(e.attribute("formula"), "="); ok {
			d.formula = "=" + formula
		}
	case "p", "line-break":
		d.text = append(d.text, '\n')
	case "s":
		d.text = append(d.text, strings.Repeat(" ", min(count(e, "c"), 100))...)
	case "tab":
		d.text = append(d.text, '\t')
	}
}

func (d *document) addText(in trail, text []byte) {
	if d.value == "" && slices.Contains(in, "p") && !slices.ContainsFunc(in, isAside) {
		d.text = append(d.text, text...)
	}
}

func (d *document) close(in trail) (err error) {
	if d.page == nil || slices.ContainsFunc(in, isAside) {
		return nil
	}
	switch in.outer(0) {
	case "table-row":
		err = d.endRow(d.line, d.lines)
		d.line = min(d.line+d.lines, maxRows+1)
	case "table-cell", "covered-table-cell":
		if d.value != "" {
			err = d.set(d.column, d.span, d.value)
		} else {
			err = d.setText(d.column, d.span, cmp.Or(string(d.text), d.formula))
		}
		d.column = min(d.column+d.span, maxColumns)
	}
	return err
}
