package gamefile

import (
	"fmt"
	"strings"
	"testing"
)

// workbook returns an .xlsx file with the given rows on each sheet. Its styles
// are 1 a percentage, 2 a date and 3 a number with a unit.
func workbook(sheets ...string) string {
	links := `<Relationship Id="s" Type="t/sharedStrings" Target="sharedStrings.xml"/><Relationship Id="y" Type="t/styles" Target="/xl/styles.xml"/>`
	var list string
	var members []string
	for k, rows := range sheets {
		links += fmt.Sprintf(`<Relationship Id="r%d" Type="t/worksheet" Target="%d.xml"/>`, k, k)
		list += fmt.Sprintf(`<sheet name="Tab %d" r:id="r%d"/>`, k+1, k)
		members = append(members, fmt.Sprintf("xl/%d.xml", k), "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
	}
	return zipped(append(members,
		"xl/workbook.xml", "<workbook><sheets>"+list+"</sheets></workbook>",
		"xl/_rels/workbook.xml.rels", "<Relationships>"+links+"</Relationships>",
		"xl/sharedStrings.xml", `<sst><si><t>x</t></si><si><r><t>b</t></r><r><t>ig &amp; a</t></r><rPh><t>no</t></rPh></si></sst>`,
		"xl/styles.xml", `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[Red]0.0&quot; dmg&quot;"/></numFmts>`+
			`<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>`+
			`<cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="16"/><xf numFmtId="164"/></cellXfs></styleSheet>`)...)
}

// moved returns an .xlsx file of one sheet, whose main part has an unusual name and the given settings. Its style 2 is a date.
func moved(settings, state, rows string) string {
	return zipped("_rels/.rels", `<Relationships><Relationship Type="t/officeDocument" Target="a/b.xml"/></Relationships>`,
		"a/b.xml", `<workbook>`+settings+`<sheets><sheet name="S" r:id="r" `+state+`/></sheets></workbook>`,
		"a/_rels/b.xml.rels", `<Relationships><Relationship Id="r" Target="c.xml"/><Relationship Type="t/styles" Target="d.xml"/></Relationships>`,
		"a/c.xml", "<worksheet>"+rows+"</worksheet>", "a/d.xml", `<cellXfs><xf/><xf/><xf numFmtId="22"/></cellXfs>`)
}

const (
	xlsxRows = `<row r="2"><c r="C2" t="s"><v>0</v></c><c r="D2" t="str"><f>"y"</f><v>y</v></c><c r="E2" t="str"><f>""</f><v/></c></row>` +
		`<row r="3"><c r="B3" t="s"><v>1</v></c><c r="C3" s="1"><v>0.55000000000000004</v></c><c r="D3" s="3"><f>1/8</f><v>0.125</v></c></row>` +
		`<row><c/><c t="inlineStr"><is><t>b</t></is></c><c t="inlineStr"><is><t>0,25</t></is></c><c><v>-1E-3</v></c></row>`
	xlsxGame  = "[big & a,b][x,y] 0.55 0.125; 0.25 -0.001"
	xlsxNotes = `<row><c t="s"><v>1</v></c></row>`
	xlsxOne   = `<row><c><v>1</v></c></row>`
)

func TestXLSX(t *testing.T) {
	check(t, "game.xlsx", []sample{
		{name: "cells of each kind", file: workbook(xlsxRows), want: xlsxGame, note: "decimal"},
		{name: "thousands points in text", file: workbook(`<row><c t="str"><v>1.200</v></c><c t="str"><v>0,5</v></c></row>`), want: "!cell A1…--decimal comma"},
		{name: "the same, settled", file: workbook(`<row><c t="str"><v>1.200</v></c><c t="str"><v>0,5</v></c></row>`), opts: Options{Decimal: "comma"}, want: "1200 0.5"},
		{name: "one sheet has numbers", file: workbook(xlsxNotes, xlsxOne, ""), want: "1"},
		{name: "two sheets", file: workbook(xlsxRows, xlsxOne), want: `!2 sheets…--sheet 2  "Tab 2"`},
		{name: "by name", file: workbook(xlsxRows, xlsxOne), opts: Options{Sheet: "Tab 2"}, want: "1"},
		{name: "by number", file: workbook(xlsxRows, xlsxOne), opts: Options{Sheet: "2"}, want: "1"},
		{name: "no such sheet", file: workbook(xlsxOne), opts: Options{Sheet: "Tab 9"}, want: `!no sheet called "Tab 9"`},
		{name: "a fraction became a date", file: workbook(`<row><c><v>1</v></c><c s="2"><v>45293</v></c></row>`), want: `!sheet "Tab 1", cell B1…2024-01-02…a date`},
		{name: "formula with no result", file: workbook(`<row><c><v>1</v></c><c><f>1-A1</f><v/></c></row>`), want: "!cell B1…formula"},
		{name: "error", file: workbook(`<row><c><v>1</v></c><c t="e"><v>#DIV/0!</v></c></row>`), want: "!cell B1…#DIV/0!"},
		{name: "a time", file: workbook(`<row><c s="2"><v>0.25</v></c><c s="2"><v>0.5</v></c></row>`), opts: Options{Labels: "none"}, want: `!cell A1…"06:00"…a time`},
		{name: "times and dates of 1904 as labels", want: "[1904-01-02][09:30,12:00:30] 1 2", file: moved(`<workbookPr date1904="1"/>`, "",
			`<row><c/><c s="2"><v>0.395833333333</v></c><c s="2"><v>0.500347222222</v></c></row><row><c s="2"><v>1</v></c><c><v>1</v></c><c><v>2</v></c></row>`)},
		{name: "a result that holds a place", want: "!cell B1…never computed",
			file: moved(`<calcPr fullCalcOnLoad="1"/>`, "", `<row><c><v>1</v></c><c><f>A1/2</f><v>0</v></c></row>`)},
		{name: "a result of 0", file: moved("", "", `<row><c><v>1</v></c><c><f>A1-1</f><v>0</v></c></row>`), want: "1 0"},
		{name: "a hidden sheet", file: moved("", `state="hidden"/><sheet name="T" r:id="r"`, xlsxOne), want: "1"},
		{name: "a hidden sheet by name", file: moved("", `state="hidden"`, xlsxOne), opts: Options{Sheet: "S"}, want: "1"},
		{name: "a phonetic run", opts: Options{Labels: "rows"}, want: "[a][] 1",
			file: workbook(`<row><c t="inlineStr"><is><t>a</t><rPh><t>no</t></rPh></is></c><c><v>1</v></c></row>`)},
		{name: "far column", file: workbook(`<row><c r="ZZZZZZZZZZZZZZZZ1"><v>1</v></c></row>`), want: "!limit"},
		{name: "deep", file: workbook(strings.Repeat("<a>", 100)), want: "!nested"},
		{name: "cut off", file: workbook(xlsxRows)[:300], want: "!cut off"},
		{name: "old Excel", file: "\xd0\xcf\x11\xe0\xa1", want: "!save it as .xlsx"},
	})
}

func document(rows string) string {
	return zipped("content.xml", `<office:document-content><table:table table:name="S">`+rows+`</table:table></office:document-content>`)
}

const odsRows = `<table:table-row table:number-rows-repeated="2"><table:table-cell table:number-columns-repeated="1024"/></table:table-row>` +
	`<table:table-row><table:covered-table-cell/><table:table-cell><text:p>x<text:s/>1</text:p></table:table-cell>` +
	`<table:table-cell><office:annotation><text:p>a remark</text:p></office:annotation><text:p><text:span>y</text:span></text:p></table:table-cell></table:table-row>` +
	`<table:table-row table:number-rows-repeated="2"><table:table-cell><text:p>a</text:p></table:table-cell>` +
	`<table:table-cell table:number-columns-repeated="2" office:value-type="percentage" office:value="0.555"><text:p>56%</text:p></table:table-cell></table:table-row>` +
	`<table:table-row table:number-rows-repeated="1048570"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>`

func TestODS(t *testing.T) {
	check(t, "game.ods", []sample{
		{name: "repeats", file: document(odsRows), want: "[a,a][x 1,y] 0.555 0.555; 0.555 0.555"},
		{name: "labels in attributes", opts: Options{Labels: "both"}, want: "[a][09:30] 1", file: document(
			`<table:table-row><table:table-cell/><table:table-cell office:time-value="PT09H30M00S"/></table:table-row>` +
				`<table:table-row><table:table-cell office:string-value="a"/><table:table-cell office:value="1"/></table:table-row>`)},
		{name: "formula with no result", want: "!cell B1…never computed",
			file: document(`<table:table-row><table:table-cell office:value="1"/><table:table-cell table:formula="of:=[.A1]"/></table:table-row>`)},
		{name: "a hidden sheet", want: "2", file: zipped("content.xml", `<d><style:style style:name="h"><style:table-properties table:display="false"/></style:style>`+
			`<table table:style-name="h"><table-row><table-cell value="1"/></table-row></table><table><table-row><table-cell value="2"/></table-row></table></d>`)},
		{name: "error stored as 0", want: "!cell B1…#DIV/0!", file: document(`<table:table-row><table:table-cell office:value="1"/>` +
			`<table:table-cell office:value-type="float" office:value="0" calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell></table:table-row>`)},
		{name: "a small file of many cells", want: "!limit", file: document(
			`<table:table-row table:number-rows-repeated="1000000"><table:table-cell table:number-columns-repeated="16000" office:value="1"/></table:table-row>`)},
	})
}

func TestHiddenStrategiesAreAskedAbout(t *testing.T) {
	const head, a, b = `<c/><c t="str"><v>x</v></c><c t="str"><v>y</v></c>`, `<c t="str"><v>a</v></c><c><v>1</v></c><c><v>-2</v></c>`, `<c t="str"><v>b</v></c><c><v>3.5</v></c><c><v>4</v></c>`
	hiddenRow := moved("", "", `<row>`+head+`</row><row hidden="1">`+a+`</row><row hidden="0">`+b+`</row>`)
	check(t, "game.xlsx", []sample{
		{name: "a row", file: hiddenRow, want: `!cell A2…hidden row "a"…--drop a `},
		{name: "dropped", file: hiddenRow, opts: Options{Drop: []string{"a"}}, want: "[b][x,y] 3.5 4"},
		{name: "kept", file: hiddenRow, opts: Options{Labels: "both"}, want: labelled},
		{name: "a column", file: moved("", "", `<col min="3" max="9" hidden="true"/><row>`+head+`</row><row>`+a+`</row><row>`+b+`</row>`), want: `!hidden column "y"…--drop y `},
	})
	check(t, "game.ods", []sample{{name: "both", want: "!hidden column…--drop y,b ", file: document(
		`<table-column number-columns-repeated="2"/><table-column visibility="collapse"/>` +
			`<table-row><table-cell/><table-cell string-value="x"/><table-cell string-value="y"/></table-row>` +
			`<table-row><table-cell string-value="a"/><table-cell value="1"/><table-cell value="-2"/></table-row>` +
			`<table-row visibility="filter"><table-cell string-value="b"/><table-cell value="3"/><table-cell value="4"/></table-row>`)}})
}

func TestCellsMergedDownRepeatOnlyInAList(t *testing.T) {
	merged := func(text string, ranges ...string) string {
		var rows string
		for row := range strings.SplitSeq(text, "|") {
			rows += `<row><c t="str"><v>` + strings.ReplaceAll(row, ",", `</v></c><c t="str"><v>`) + `</v></c></row>`
		}
		return moved("", "", rows+`<mergeCell ref="`+strings.Join(ranges, `"/><mergeCell ref="`)+`"/>`)
	}
	check(t, "game.xlsx", []sample{
		{name: "records", file: merged("me,you,payoff|a,x,1|,y,-2|b,x,3.5|,y,4", "A2:A3", "A4:A5"), want: labelled},
		{name: "a log", file: merged("deck,opponent,wins,losses|a,b,3,1|,c,1,1|b,c,1,3", "A2:A3"), want: "[a,b,c][a,b,c] 0.5 0.75 0.5; 0.25 0.5 0.25; 0.5 0.75 0.5", note: "match log"},
		{name: "a title beside the labels", file: merged(",,x,y|Us,a,1,-2|,b,3.5,4", "A2:A3"), want: labelled, note: "left of the labels"},
		{name: "ranges that are none", file: merged("me,you,payoff|a,x,1|,y,-2", "A3:A2", "2:3", "ZZ2:ZZ3", "A2"), want: "!row 3"},
	})
}
