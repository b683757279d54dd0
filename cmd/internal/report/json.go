package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"

	"github.com/saddle/saddle/internal/escape"
)

// A Float is a number that JSON gets as null if it is infinite or NaN.
type Float float64

// MarshalJSON implements json.Marshaler.
func (f Float) MarshalJSON() ([]byte, error) { return appendJSON(nil, float64(f)), nil }

// An Optional is a number that JSON leaves out, given omitzero, unless it is finite.
type Optional float64

// IsZero reports whether there is no number.
func (o Optional) IsZero() bool { return math.IsNaN(float64(o)) || math.IsInf(float64(o), 0) }

// Floats is a list of numbers, each written as a Float is.
type Floats []float64

// MarshalJSON implements json.Marshaler.
func (fs Floats) MarshalJSON() ([]byte, error) {
	list := []byte{'['}
	for i, v := range fs {
		if i > 0 {
			list = append(list, ',')
		}
		list = appendJSON(list, v)
	}
	return append(list, ']'), nil
}

func appendJSON(dst []byte, v float64) []byte {
	if Optional(v).IsZero() {
		return append(dst, "null"...)
	}
	return appendFull(dst, v)
}

// JSON prints v with a line for each key, and each list of numbers or names on one line.
func (p *Printer) JSON(v any) {
	compact, err := marshal(v)
	p.err = cmp.Or(p.err, err)
	if err == nil {
		p.layOut(compact)
	}
}

// marshal returns one line of JSON. A document that writes its own must write it with no spaces.
func marshal(v any) ([]byte, error) {
	if own, ok := v.(json.Marshaler); ok { // the encoder would scan all of it again
		line, err := own.MarshalJSON()
		return append(line, '\n'), err
	}
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return line.Bytes(), err
}

// layOut indents the objects of compact JSON. json.Indent would also give each
// of a strategy's numbers a line of its own.
func (p *Printer) layOut(compact []byte) {
	var open, out []byte // the brackets that are not closed yet, and the text that is not written yet
	indent := []byte{'\n'}
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; c {
		case '"':
			end := i + 1
			for ; compact[end] != '"'; end++ {
				if compact[end] == '\\' {
					end++
				}
			}
			out, i = escape.AppendControls(out, compact[i:end+1]), end // JSON allows some that a terminal would obey
		case '{':
			open, indent = append(open, c), append(indent, "  "...)
			out = append(append(out, c), indent...)
		case '}':
			open, indent = open[:len(open)-1], indent[:len(indent)-2]
			out = append(append(out, indent...), c)
			p.w.Write(out)
			out = out[:0]
		case '[':
			open, out = append(open, c), append(out, c)
		case ']':
			open = open[:len(open)-1]
			out = append(out, c)
		case ',', ':':
			out = append(out, c)
			if c == ',' && open[len(open)-1] == '{' {
				out = append(out, indent...)
			} else {
				out = append(out, ' ')
			}
		default:
			out = append(out, c)
		}
	}
	p.w.Write(out)
}
