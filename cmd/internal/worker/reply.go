package worker

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/saddle/saddle/cmd/internal/report"
)

// A reply is what the command would print. It is also the request.Front that gathers the notes.
type reply struct {
	Answer    any      `json:"answer"` // nil if the work was stopped before there was one
	Text      string   `json:"text"`
	Markdown  string   `json:"markdown"`
	Notes     []string `json:"notes,omitempty"`
	Shortfall string   `json:"shortfall,omitempty"` // the message of exit status 3
}

func (r *reply) Note(text string) { r.Notes = append(r.Notes, report.Safe(text)) }

func (*reply) Begin(ctx context.Context) (context.Context, context.CancelFunc) { return ctx, func() {} }

func (*reply) Progress(func() string) (stop func()) { return func() {} }

// printing returns the frame of r with the text and the Markdown of an answer, if there is one.
func (r *reply) printing(d report.Document) (frame, error) {
	if d == nil {
		return r.frame(nil)
	}
	var text, markdown strings.Builder
	if err := cmp.Or(report.Print(&text, report.Terminal, d), report.Print(&markdown, report.Markdown, d)); err != nil {
		return frame{}, err
	}
	r.Text, r.Markdown = text.String(), markdown.String()
	return r.frame(nil)
}

func (r *reply) frame(numbers []float64) (frame, error) {
	text, err := json.Marshal(r)
	return frame{replyKind, bytesOf(numbers), text}, err
}

// safeLines is report.Safe for a message of several lines.
func safeLines(message string) string {
	lines := strings.Split(message, "\n")
	for k, line := range lines {
		lines[k] = report.Safe(line)
	}
	return strings.Join(lines, "\n")
}
