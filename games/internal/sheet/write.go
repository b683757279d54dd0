package sheet

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"hash/crc32"
	"io"
	"strings"

	"github.com/klauspost/compress/zip"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
)

const writtenName = "Payoffs" // of the one sheet

// WriteXLSX writes g, whose payoffs are a, as a workbook of one sheet.
func WriteXLSX(w io.Writer, g *games.Game, a games.Matrix) error {
	const (
		schemas = "http://schemas.openxmlformats.org/"
		types   = "application/vnd.openxmlformats-"
		main    = schemas + "spreadsheetml/2006/main"
		links   = schemas + "officeDocument/2006/relationships"
	)
	link := func(kind, target string) string {
		return `<Relationships xmlns="` + schemas + `package/2006/relationships">` +
			`<Relationship Id="rId1" Type="` + links + "/" + kind + `" Target="` + target + `"/></Relationships>`
	}
	return writeArchive(zip.NewWriter(w), g, a, [][2]string{
		{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types">` +
			`<Default Extension="rels" ContentType="` + types + `package.relationships+xml"/>` +
			`<Override PartName="/xl/workbook.xml" ContentType="` + types + `officedocument.spreadsheetml.sheet.main+xml"/>` +
			`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + types + `officedocument.spreadsheetml.worksheet+xml"/></Types>`},
		{"_rels/.rels", link("officeDocument", workbookMember)},
		{"xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")},
		{workbookMember, `<workbook xmlns="` + main + `" xmlns:r="` + links + `">` +
			`<sheets><sheet name="` + writtenName + `" sheetId="1" r:id="rId1"/></sheets></workbook>`},
		{"xl/worksheets/sheet1.xml", `<worksheet xmlns="` + main + `"><sheetData>` + theTable + `</sheetData></worksheet>`},
	}, grid.Style{
		BeforeRow: "<row>", AfterRow: "</row>",
		Label: func(dst []byte, label string) []byte {
			return fmt.Appendf(dst, `<c t="inlineStr"><is><t xml:space="preserve">%s</t></is></c>`, escapeXML(escapeControls(label)))
		},
		BeforePayoff: "<c><v>", AfterPayoff: "</v></c>", Floats: true,
	})
}

// WriteODS writes g, whose payoffs are a, as an OpenDocument spreadsheet.
func WriteODS(w io.Writer, g *games.Game, a games.Matrix) error {
	const (
		mediaType = "application/vnd.oasis.opendocument.spreadsheet"
		urn       = "urn:oasis:names:tc:opendocument:xmlns:"
	)
	archive := zip.NewWriter(w)
	// The media type comes first and uncompressed, so that it lies at a fixed offset.
	first, err := archive.CreateRaw(&zip.FileHeader{Name: "mimetype", CRC32: crc32.ChecksumIEEE([]byte(mediaType)),
		CompressedSize64: uint64(len(mediaType)), UncompressedSize64: uint64(len(mediaType))})
	if err == nil {
		_, err = io.WriteString(first, mediaType)
	}
	if err != nil {
		return err
	}
	_, columns := a.Dims()
	spacing := strings.NewReplacer("  ", " <text:s/>", "&#x9;", "<text:tab/>", "&#xA;", "<text:line-break/>")
	return writeArchive(archive, g, a, [][2]string{
		{"META-INF/manifest.xml", `<manifest:manifest xmlns:manifest="` + urn + `manifest:1.0" manifest:version="1.2">` +
			`<manifest:file-entry manifest:full-path="/" manifest:media-type="` + mediaType + `"/>` +
			`<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>`},
		{contentMember, `<office:document-content xmlns:office="` + urn + `office:1.0" xmlns:table="` + urn + `table:1.0" ` +
			`xmlns:text="` + urn + `text:1.0" office:version="1.2"><office:body><office:spreadsheet><table:table table:name="` + writtenName + `">` +
			fmt.Sprintf(`<table:table-column table:number-columns-repeated="%d"/>`, columns+1) +
			theTable + `</table:table></office:spreadsheet></office:body></office:document-content>`},
	}, grid.Style{
		BeforeRow: "<table:table-row>", AfterRow: "</table:table-row>",
		Label: func(dst []byte, label string) []byte {
			return fmt.Appendf(dst, `<table:table-cell office:value-type="string"><text:p>%s</text:p></table:table-cell>`,
				spacing.Replace(escapeXML(label)))
		},
		BeforePayoff: `<table:table-cell office:value-type="float" office:value="`, AfterPayoff: `"/>`, Floats: true,
	})
}

// theTable marks where the rows go in a member's text.
const theTable = "\x00"

// writeArchive writes members, each a name and an XML text, and closes the archive.
func writeArchive(archive *zip.Writer, g *games.Game, a games.Matrix, members [][2]string, style grid.Style) error {
	if rows, columns := a.Dims(); rows >= maxRows || columns >= maxColumns || (rows+1)*(columns+1) > format.MaxSheetCells {
		return errTooLarge
	}
	for _, member := range members {
		w, err := archive.Create(member[0])
		if err != nil {
			return err
		}
		before, after, hasTable := strings.Cut(member[1], theTable)
		if _, err = io.WriteString(w, xml.Header+before); err == nil && hasTable {
			err = grid.Write(w, g, a, style)
		}
		if _, lastErr := io.WriteString(w, after); cmp.Or(err, lastErr) != nil {
			return cmp.Or(err, lastErr)
		}
	}
	return archive.Close()
}

func escapeXML(text string) string {
	var escaped bytes.Buffer
	xml.Escape(&escaped, []byte(text))
	return escaped.String()
}

// escapeControls is the inverse of unescape.
func escapeControls(text string) string {
	var escaped strings.Builder
	for i, r := range text {
		if r < ' ' && r != '\n' && r != '\t' || r == '_' && strings.HasPrefix(text[i:], "_x") {
			fmt.Fprintf(&escaped, "_x%04X_", r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
