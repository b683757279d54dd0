package sheet

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
)

const workbookMember = "xl/workbook.xml"

// IsXLSX reports whether an archive is an Excel workbook.
func IsXLSX(archive *format.Archive) bool {
	member := workbookOf(archive)
	return archive.Has(member) && path.Ext(member) == ".xml" && !strings.HasPrefix(member, "word/") && !strings.HasPrefix(member, "ppt/")
}

// workbookOf returns the member that the package names as its main part.
func workbookOf(archive *format.Archive) string {
	links, _ := linksOf(archive, "") // a package without any has the usual name
	return cmp.Or(links["officeDocument"], workbookMember)
}

// linksOf returns the members that a part is related to, by "#" and the relationship's id, and by its type.
func linksOf(archive *format.Archive, part string) (map[string]string, error) {
	folder, file := path.Split(part)
	members := map[string]string{}
	return members, walk(archive, folder+"_rels/"+file+".rels", visitor{open: func(_ trail, e element) {
		member, absolute := strings.CutPrefix(e.attribute("Target"), "/")
		if !absolute {
			member = path.Join(folder, member)
		}
		members["#"+e.attribute("Id")], members[path.Base(e.attribute("Type"))] = member, member
	}})
}

type workbook struct {
	builder
	archive  *format.Archive
	strings  []string
	styles   []display
	from1904 bool // dates count from that year
	stale    bool // it asks for its formulas to be computed on loading, so a result of 0 only holds a place
}

// ReadXLSX returns the sheet of a workbook that has the given name or number.
func ReadXLSX(archive *format.Archive, name string) (*grid.Grid, error) {
	w, main := &workbook{archive: archive}, workbookOf(archive)
	var names, ids []string
	var hidden []bool
	members, err := linksOf(archive, main)
	if err == nil {
		err = walk(archive, main, visitor{open: func(in trail, e element) {
			isSet := func(attribute string) bool { return e.attribute(attribute) == "1" || e.attribute(attribute) == "true" }
			if in.outer(0) == "sheet" {
				names, ids = append(names, e.attribute("name")), append(ids, "#"+e.attribute("id"))
				hidden = append(hidden, cmp.Or(e.attribute("state"), "visible") != "visible")
			}
			w.from1904, w.stale = w.from1904 || isSet("date1904"), w.stale || isSet("fullCalcOnLoad")
		}})
	}
	if member := members["sharedStrings"]; err == nil && archive.Has(member) {
		err = w.readStrings(member)
	}
	if member := members["styles"]; err == nil && archive.Has(member) {
		w.styles, err = readStyles(archive, member)
	}
	if err != nil {
		return nil, err
	}
	return choose(names, hidden, name, func(k int) (*page, error) {
		w.beginSheet(names[k])
		return w.page, w.readCells(members[ids[k]])
	})
}

// richText gathers the runs of a string, without their phonetic readings.
type richText []byte

func (r *richText) add(in trail, text []byte) {
	if in.outer(0) == "t" && in.outer(1) != "rPh" {
		*r = append(*r, text...)
	}
}

func (r *richText) take() string {
	text := unescape(string(*r))
	*r = (*r)[:0]
	return text
}

// unescape undoes the _xHHHH_ that stands for a character which XML forbids.
func unescape(text string) string {
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(text, "_x")
		if plain.WriteString(before); !found {
			return plain.String()
		}
		if code, err := strconv.ParseUint(after[:min(4, len(after))], 16, 16); err == nil && len(after) > 4 && after[4] == '_' {
			plain.WriteRune(rune(code))
			text = after[5:]
		} else {
			plain.WriteString("_x")
			text = after
		}
	}
}

func (w *workbook) readStrings(member string) error {
	var text richText
	return walk(w.archive, member, visitor{text: text.add, close: func(in trail) error {
		if in.outer(0) == "si" {
			w.strings = append(w.strings, text.take())
		}
		return nil
	}})
}

func (w *workbook) readCells(member string) error {
	var line, column int
	var kind, style string
	var value, formula []byte
	var inline richText
	return walk(w.archive, member, visitor{
		open: func(in trail, e element) {
			switch in.outer(0) {
			case "row":
				line, column = line+1, -1
				if n, err := strconv.ParseUint(e.attribute("r"), 10, 30); err == nil {
					line = int(n)
				}
				if hidden, _ := strconv.ParseBool(e.attribute("hidden")); hidden {
					w.hide(0, line, line)
				}
			case "col":
				if hidden, _ := strconv.ParseBool(e.attribute("hidden")); hidden {
					w.hide(1, lineOf(e.attribute("min")), lineOf(e.attribute("max")))
				}
			case "c":
				column = columnOf(e.attribute("r"), column+1)
				kind, style, value, formula = e.attribute("t"), e.attribute("s"), value[:0], formula[:0]
			case "f":
				formula = append(formula, '=')
			case "mergeCell":
				first, last, _ := strings.Cut(e.attribute("ref"), ":")
				w.merge(columnOf(first, -1), lineOf(first), lineOf(last))
			}
		},
		text: func(in trail, text []byte) {
			switch in.outer(0) {
			case "v":
				value = append(value, text...)
			case "f":
				formula = append(formula, text...)
			}
			inline.add(in, text)
		},
		close: func(in trail) error {
			switch name := in.outer(0); {
			case name == "row":
				return w.endRow(line, 1)
			case name != "c":
				return nil
			case kind == "inlineStr":
				return w.setText(column, 1, inline.take())
			case len(value) == 0 && kind != "str", w.stale && len(formula) > 0 && string(value) == "0":
				return w.set(column, 1, string(formula))
			case kind == "s" || kind == "str":
				return w.setText(column, 1, w.cellText(kind, style, string(value)))
			}
			return w.set(column, 1, w.cellText(kind, style, string(value)))
		},
	})
}

// columnOf returns the column of a reference such as D3, or the given one if there is none.
func columnOf(reference string, otherwise int) int {
	column := 0
	for i := 0; i < len(reference) && reference[i]-'A' < 26 && column <= maxColumns; i++ {
		column = 26*column + int(reference[i]-'A') + 1
	}
	if column == 0 {
		return otherwise
	}
	return column - 1
}

// lineOf returns the line of a reference such as D3, or 0.
func lineOf(reference string) int {
	line, _ := strconv.Atoi(strings.TrimLeftFunc(reference, unicode.IsLetter))
	return line
}

func (w *workbook) cellText(kind, style, value string) string {
	switch kind {
	case "s":
		if k, err := strconv.Atoi(value); err == nil && 0 <= k && k < len(w.strings) {
			return w.strings[k]
		}
		return "#REF!"
	case "b":
		return strings.ToUpper(strconv.FormatBool(value != "0"))
	case "", "n":
		shown := asNumber
		if style != "" {
			if k, _ := strconv.Atoi(style); 0 <= k && k < len(w.styles) {
				shown = w.styles[k]
			}
		}
		if shown == asDate {
			return date(value, w.from1904)
		}
		return stored(value, shown == asPercent)
	}
	return unescape(value)
}
