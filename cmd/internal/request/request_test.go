package request

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"strings"
	"testing"

	"github.com/saddle/saddle/cmd/internal/report"
)

// quiet is a front that only keeps the notes.
type quiet struct{ notes []string }

func (q *quiet) Note(text string) { q.notes = append(q.notes, text) }
func (*quiet) Begin(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithCancel(ctx)
}
func (*quiet) Progress(func() string) func() { return func() {} }

var penalty = inBytes(`{"payoffs": [[4, 1], [1, 2]], "row": {"labels": ["Left", "Right"]}}`, "")

// inBytes gives a request the text of a file, and more keys of its game.
func inBytes(text, more string) string {
	return `"game": {"data": "` + base64.StdEncoding.EncodeToString([]byte(text)) + `"` + more + "}"
}

// put sends a request as a front in another process would, and returns the notes and the answer as JSON.
func put(t *testing.T, text string) (string, error) {
	t.Helper()
	var r Request
	decoder := json.NewDecoder(strings.NewReader("{" + text + "}"))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		t.Fatal(err)
	}
	var front quiet
	d, err := Do(t.Context(), r, &front)
	var out strings.Builder
	if d != nil {
		if err := report.Print(&out, report.JSON, d); err != nil {
			t.Fatal(err)
		}
	}
	return strings.Join(front.notes, "\n") + out.String(), err
}

func TestRequestsInJSON(t *testing.T) {
	table := inBytes("4;1,5\n1;2\n", `, "decimal": "comma", "minimize": true`)
	for request, want := range map[string]string{
		penalty + `, "solve": {}`:              `"strategy": [0.25, 0.75]`,
		penalty + `, "solve": {"exact": true}`: `"value": "7/4"`,
		table + `, "solve": {"exact": true}`:   `"value": "13/7"`,
		`"game": {"recipe": {"name": "rps"}}, "solve": {"ranges": true}, "time-limit": 1e30`: `"unique": true`,
		penalty + `, "solve": {"start": {"text": "{\"row\": [1]}"}}`:                         `the profile: row player: "Right" will start at 0`,
		penalty + `, "verify": {"row": {"text": "Left"}}`:                                    `"guarantee": 1,`,
		inBytes("0.5 0.75\n0.25 0.5", "") + `, "rank": {}`:                                   `"rating": -0.25,`,
		penalty + `, "compare": {"rounds": 10, "alternate": true}`:                           `"method": "plain"`,
	} {
		if got, err := put(t, request); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s: got %v and no %s in\n%s", request, err, want, got)
		}
	}
}

func TestRequestsThatAreRefused(t *testing.T) {
	for request, want := range map[string]Kind{
		penalty:                                                           Usage,
		penalty + `, "solve": {}, "compare": {}`:                          Usage,
		penalty + `, "solve": {"select": "best"}`:                         Usage,
		penalty + `, "solve": {"tol": -1}`:                                Usage,
		penalty + `, "solve": {}, "time-limit": -1`:                       Usage,
		penalty + `, "compare": {"rounds": -1}`:                           Usage,
		penalty + `, "compare": {"mirror": "round"}`:                      Usage,
		`"game": {"recipe": {"name": "rps"}, "blank": "0"}, "solve": {}`:  Usage,
		`"game": {"recipe": {"name": "sparse", "size": -1}}, "solve": {}`: Usage,
		`"game": {"data": ""}, "solve": {}`:                               BadInput,
	} {
		if got, err := put(t, request); err == nil || KindOf(err) != want || got != "" {
			t.Errorf("%s: got %q and %v, want an error of kind %d", request, got, err, want)
		}
	}
}

func TestAnAnswerComesWithItsShortfall(t *testing.T) {
	got, err := put(t, penalty+`, "solve": {"method": "plain", "rounds": 2}`)
	if err == nil || KindOf(err) != Inaccurate || !strings.Contains(got, `"status": "round limit"`) {
		t.Errorf("got %v with\n%s", err, got)
	}
}
