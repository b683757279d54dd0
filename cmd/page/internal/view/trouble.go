package view

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/games/ask"
)

// trouble gives the command's message, and a button for each reading that it offers.
func (o *outcome) trouble() Node {
	n, message := box("trouble"), strings.TrimPrefix(o.err.Error(), typedName+": ")
	readings := ask.ReadingsOf(o.err)
	if _, ok := errors.AsType[*ask.Question](o.err); ok {
		message, _, _ = strings.Cut(message, "\n")
	}
	if readings != nil {
		n = box("trouble question")
	}
	for line := range strings.Lines(message) {
		n.add(text("p", forPage(report.Safe(strings.TrimSpace(line)))))
	}
	for _, reading := range readings {
		n.add(o.offer(reading))
	}
	if o.stopped {
		n.add(button("Start again", "again", ""))
	}
	return n
}

// offer returns a button that sets the fields of a reading, after a box for any value that it needs.
func (o *outcome) offer(reading ask.Reading) Node {
	n, description := box("reading"), report.Safe(reading.Description)
	if reading.IsOpen() {
		n.add(element("input").with("data-field", strings.TrimPrefix(reading.Flags[0], "--"),
			"aria-label", description, "placeholder", strings.ToLower(reading.Flags[1]), "required", ""))
	}
	fields, _ := json.Marshal(o.form.fieldsFor(reading.Flags)) // strings cannot fail
	n.add(button(description, "read", string(fields)), text("code", report.Safe(ask.Command(reading.Flags))))
	return n
}
