package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/saddle/saddle/games/ask"
)

// Decoder returns what turns bytes in the named encoding into UTF-8. With no
// name they must be UTF-8 already. A byte order mark overrides the name.
func Decoder(name string) (transform.Transformer, error) {
	if name == "" {
		return unicode.BOMOverride(encoding.UTF8Validator), nil
	}
	e, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %s; expected a name such as windows-1252, shift_jis, gbk or utf-16le", Quote(name))
	}
	if e == unicode.UTF8 { // its decoder would replace bad bytes in silence
		return Decoder("")
	}
	return unicode.BOMOverride(e.NewDecoder()), nil
}

// Text returns a file as text, in the file's own memory if it is UTF-8.
func Text(file []byte, encodingName string) (string, error) {
	if rest, marked := bytes.CutPrefix(file, []byte("\ufeff")); marked { // BOMOverride would not check what follows
		file, encodingName = rest, ""
	}
	if encodingName != "" || !utf8.Valid(file) {
		decoder, err := Decoder(encodingName)
		if err != nil {
			return "", err
		}
		file, _, err = transform.Bytes(decoder, file)
		if good, _, replaced := bytes.Cut(file, []byte("\ufffd")); err != nil || replaced && encodingName != "" {
			return "", ask.Advise(fmt.Errorf("line %d: the text is not %s; name its encoding with --encoding (a file from Excel on Windows is often windows-1252)",
				1+bytes.Count(good, []byte("\n")), cmp.Or(encodingName, "UTF-8")), ask.By("read it as windows-1252", "--encoding", "windows-1252"))
		}
	}
	if bytes.IndexByte(file[:min(2, len(file))], 0) >= 0 {
		return "", ask.Advise(errors.New("line 1: the file holds NUL bytes; if it is text, name its encoding, as with --encoding utf-16le"), ask.By("read it as utf-16le", "--encoding", "utf-16le"))
	}
	return unsafe.String(unsafe.SliceData(file), len(file)), nil
}

// UnixLines returns text whose lines end in LF or CRLF, given one whose lines may end in CR.
func UnixLines(text string) string {
	first, _, _ := strings.Cut(text, "\n")
	if !strings.Contains(strings.TrimRight(first, "\r"), "\r") {
		return text
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}
