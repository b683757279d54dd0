package view

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/saddle/saddle/games/catalog"
	"github.com/saddle/saddle/games/csvfile"
	"github.com/saddle/saddle/games/gamefile"
)

const (
	penalty = ",Left,Right\nLeft,4,1\nRight,1,2\n"
	log     = "player,opponent,wins,losses\nA,B,30,20\nB,C,35,15\nC,A,26,24\n"
	stack   = "\x93NUMPY\x01\x00\x3f\x00{'descr': '|i1', 'fortran_order': False, 'shape': (2, 1, 1), }\n\x03\x05"
)

func form(text string, fields ...string) Form {
	f := Form{Data: []byte(text), Fields: map[string]string{}}
	for pair := range slices.Chunk(fields, 2) {
		f.Fields[pair[0]] = pair[1]
	}
	return f
}

// editing takes cells as "ROW COLUMN PAYOFF", counting from 0, and names them as the form's table does.
func (f Form) editing(edits ...Edit) Form {
	var session Session
	session.show(f)
	keys := session.latest.table.keys
	for _, e := range edits {
		var i, j int
		var payoff string
		if fmt.Sscan(e[0], &i, &j, &payoff); 0 <= i && i < len(keys[0]) {
			e[0] = keys[0][i] + " " + keys[1][j] + " " + payoff
		}
		f.Edits = append(f.Edits, e)
	}
	return f
}

func (f Form) setting(name, value string) Form { f.Fields[name] = value; return f }
func (f Form) in(view string) Form             { f.View = view; return f }

func (s *Session) show(f Form) Screen { return s.Answer(context.Background(), f, func(string) {}) }

func words(nodes ...Node) (all string) {
	for _, n := range nodes {
		all += n.Text + words(n.Children...)
	}
	return all
}

func (n Node) attribute(name string) string {
	for pair := range slices.Chunk(n.Attributes, 2) {
		if pair[0] == name {
			return pair[1]
		}
	}
	return ""
}

func (n Node) all(tag string) (found []Node) {
	if n.Tag == tag {
		found = append(found, n)
	}
	for _, child := range n.Children {
		found = append(found, child.all(tag)...)
	}
	return found
}

func TestWhatAFormShows(t *testing.T) {
	for name, c := range map[string]struct {
		form Form
		want string
	}{
		"a table":                  {form(penalty), "Value 1.75, between"},
		"no bytes are no path":     {Form{Name: "view_test.go"}, "the input is empty"},
		"a word is no game":        {form("hello"), "labels but no payoffs"},
		"fractions as written":     {form("1/3 0\n0 2/3"), "1/3"},
		"an edit is exact":         {form(penalty, "exact", "on").editing(Edit{"1 1 2", "2.1"}), "Exactly 74/41"},
		"the last edit counts":     {form("0 1\n-1 0", "paired", "on").editing(Edit{"0 1 1", "x"}, Edit{"1 0 -1", "3"}), "Value 0, between"},
		"an edit that has lapsed":  {form(penalty).editing(Edit{"1 1 7", "9"}, Edit{"2 0 1", "9"}, Edit{"-1 0 4", "9"}), "set aside 3 edits"},
		"an edit out of range":     {form(penalty).editing(Edit{"0 0 4", "1e999"}), `Left against Left: "1e999" is not a payoff`},
		"an edit of a log":         {form(log, "paired", "on").editing(Edit{"0 1 0.6", "70%"}), "no longer stands on its counts"},
		"an edit follows its cell": {form(",A,B,C\nA,0,1,1\nB,-1,0,0\nC,-1,0,0\n").editing(Edit{"1 1 0", "9"}).setting("drop", "A"), "90C00"},
		"per cent in a chart":      {form(",A,B\nA,50,60\nB,40,50\n").editing(Edit{"0 0 50", "45%"}), "Value 45,"},
		"per cent among shares":    {form("0.5 0.6\n0.4 0.5").editing(Edit{"0 0 0.5", "45%"}), "Value 0.45,"},
		"per cent elsewhere":       {form(penalty).editing(Edit{"0 0 4", "45%"}), "is not a payoff"},
		"the decimal mark chosen":  {form("5", "decimal", "point").editing(Edit{"0 0 5", "$1,500"}), "Value 1500,"},
		"a log":                    {form(log), "95% interval"},
		"a log, solved":            {form(log).in(solveView), "Value 0.5,"},
		"a list":                   {form(`,a,"b,c"`+"\nd,1,0\ne,3,0\n", "drop", `"b,c"`), "Value 3,"},
		"losses":                   {form("1 2\n3 4", "minimize", "on"), "Value 2,"},
		"a field":                  {form(penalty, "against", "Left=3, Right=1", "exact", "on"), "Value 3.25,"},
		"a pasted field":           {form(penalty, "against", "Left\t3\nRight\t1\n"), "Value 3.25,"},
		"a field half trusted":     {form(penalty, "against", "Left", "trust", "50%"), "Value 2.5,"},
		"trust in no field":        {form(penalty, "trust", "50%"), "Value 1.75,"},
		"a field is no path":       {form(penalty, "against", "view_test.go"), "is not a file"},
		"limits":                   {form(penalty, "constrain-row", "Left >= 50%\n\nRight >= 0.1", "ranges", "on"), "Value 1.5,"},
		"the column's limits":      {form(penalty, "constrain-column", "Left >= 1/2"), "Value 2.5,"},
		"entropy":                  {form("1 -1\n-1 1", "entropy", "0.5"), "Value 0,"},
		"bad entropy":              {form(penalty, "entropy", "much"), `--entropy cannot be "much"`},
		"a field beside limits":    {form(penalty, "against", "Left", "constrain-row", "Left <= 1/2"), "--against cannot go with constraints"},
		"a stack":                  {form(stack, "exact", "on"), "Solved 2 of 2 games"},
		"a field in a tree":        {form(tree, "against", "L"), "--against is only for"},
		"a bad count":              {form(log, "min-games", "few"), `--min-games cannot be "few"`},
		"switches on other sets":   {form(`{"payoffs": [[1]], "row": {"set": "ball"}}`, "exact", "on"), "Value 1,"},
		"the step of the slider":   {form(penalty, "stretch", "1").in(compareView), "Step3.3"},
		"a game with no slope":     {form("0 0\n0 0").in(compareView), "The gap of the average"},
	} {
		s := new(Session).show(c.form)
		if got := words(s.Lead, s.Table, s.Details, s.Notes); !strings.Contains(got, c.want) {
			t.Errorf("%s: %q lacks %q", name, got, c.want)
		}
	}
}

func TestEachButtonOfAQuestionSettlesIt(t *testing.T) {
	for _, f := range []Form{
		form("1,234\t2\n0\t3\n"), form(",x,y,z\na,9,,8\nb,1,0,1\n"), form(",a,b\ncaf\xe9,4,1\nc,1,2\n"),
		form("winner,loser\nA,B\nB,A\nC,D\nD,C\n").in(solveView), form("hello\n1\n"), form(",x,y,note\na,1,2,good\nb,3,0,bad\nc,1,1,so so\n", "labels", "both"),
		form(",x,y,z\na,9,2,8\nb,1,7,1\n").in(rankView),
	} {
		readings := slices.DeleteFunc(new(Session).show(f).Lead.all("div"), func(n Node) bool { return n.attribute("class") != "reading" })
		if len(readings) == 0 {
			t.Errorf("%q offers nothing", f.Data)
		}
		for _, reading := range readings {
			b := reading.all("button")[0]
			if f.Fields = nil; json.Unmarshal([]byte(b.attribute("value")), &f.Fields) != nil {
				t.Fatal(b)
			}
			for _, input := range reading.all("input") {
				f.Fields[input.attribute("data-field")] = "0.5"
			}
			if s := new(Session).show(f); f.Fields["columns"] == "" && !slices.Contains(s.Saves, "json") {
				t.Errorf("%q with %v: %s", f.Data, f.Fields, words(s.Lead))
			}
		}
	}
}

func TestEachWayOfReadingHasAControl(t *testing.T) {
	page, err := os.ReadFile("../../web/index.html")
	if err != nil {
		t.Fatal(err)
	}
	for flag := range readingOptions(new(gamefile.Options)) {
		if !strings.Contains(string(page), `name="`+flag+`"`) {
			t.Errorf("no button could set --%s", flag)
		}
	}
}

func TestAnAnswerToABadCellCannotBeSaved(t *testing.T) {
	var session Session
	session.show(form(penalty))
	s := session.show(form(penalty).editing(Edit{"0 0 4", "-"}))
	if _, _, err := session.Save("csv"); err == nil || s.Details.attribute("class") != "stale" || strings.Contains(words(s.Lead), "Value") {
		t.Errorf("saving gives %v beside %v", err, s.Lead)
	}
	if s := session.show(form("4 1 0\n1 2 0").editing(Edit{"0 0 4", "-"})); words(s.Details) != "" {
		t.Errorf("another game's answer is shown: %s", words(s.Details))
	}
}

func TestAHalfTypedFieldLeavesTheGameInPlace(t *testing.T) {
	for _, fields := range [][]string{{"against", "Left", "trust", "6"}, {"entropy", "."}, {"entropy", "-1"}, {"constrain-row", "Left <"}, {"min-games", "x"}} {
		var session Session
		before := session.show(form(penalty))
		s := session.show(form(penalty, fields...))
		if !s.Mixes || words(s.Table) != words(before.Table) || s.Details.attribute("class") != "stale" || slices.Contains(s.Saves, "json") || session.Share().Refusal == "" {
			t.Errorf("%v: %+v", fields, s)
		}
		if s := session.show(form("1 2\n3 4", fields...)); strings.Contains(words(s.Table, s.Details), "Left") {
			t.Errorf("%v: another game's table is shown", fields)
		}
	}
}

func TestNoMessageNamesAFlagThatHasNoControl(t *testing.T) {
	page, err := os.ReadFile("../../web/index.html")
	if err != nil {
		t.Fatal(err)
	}
	flags := regexp.MustCompile(`--([a-z][a-z-]+)`)
	for _, text := range []string{penalty, log, scores, stack, tree, capped, "0 1\n1 0", strings.Repeat("1 0\n", 30) + "2 2",
		`{"payoffs": [[1]], "row": {"set": "free", "linear": [2]}}`, "winner,loser\nA,B\nC,D\n"} {
		for _, view := range []string{solveView, rankView, compareView} {
			for _, fields := range [][]string{nil, {"min-games", "5"}, {"min-games", "-1"}, {"entropy", "1"}, {"exact", "on", "explain", "on"},
				{"against", "1", "constrain-row", "#1 <= 1/2"}, {"logit", "on"}, {"own-step", "on"}} {
				s := new(Session).show(form(text, fields...).setting("rounds", "100").in(view))
				said := strings.Join(s.sentences(), " ")
				for _, flag := range flags.FindAllStringSubmatch(said, -1) {
					if !strings.Contains(string(page), `name="`+flag[1]+`"`) {
						t.Errorf("%s with %v names %s: %s", view, fields, flag[0], said)
					}
				}
			}
		}
	}
}

func (s Screen) sentences() (all []string) {
	for _, n := range slices.Concat(s.Lead.all("p"), s.Lead.all("code"), s.Details.all("p"), s.Notes.all("li")) {
		all = append(all, words(n))
	}
	return all
}

func TestAStoppedAnswerIsNotKept(t *testing.T) {
	var session Session
	ctx, stop := context.WithCancel(context.Background())
	stop()
	f := form(penalty, "own-step", "on").in(compareView)
	if s := session.Answer(ctx, f, func(string) {}); !s.Stopped {
		t.Error("it did not stop:", words(s.Lead))
	}
	if s := session.show(f); s.Stopped || words(s.Lead) != "" {
		t.Error("it did not start again:", words(s.Lead))
	}
}

func TestTurningThePageKeepsAStoppedAnswer(t *testing.T) {
	var session Session
	ctx, stop := context.WithCancel(context.Background())
	stop()
	f := form(strings.Repeat("1 0\n0 1\n", mostShown), "own-step", "on").in(compareView)
	session.Answer(ctx, f, func(string) {})
	f.Corner[0] = mostShown
	if s := session.show(f); !s.Stopped {
		t.Error("it started again")
	}
}

func TestJSONKeepsAnyText(t *testing.T) {
	want := []Node{element("p", text("b", "\"\\\n\x00<é").with("title", `\"`, "id", "")).class("c")}
	var got []Node
	if err := json.Unmarshal(appendNodes(nil, want, nil), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%v, %v", got, err)
	}
}

func TestOnlyWhatChangedIsSent(t *testing.T) {
	before := []Node{element("tr", text("td", "1"), text("td", "2")), text("p", "a")}
	after := []Node{element("tr", text("td", "1"), text("td", "3")), text("p", "a")}
	const want = `[{"tag":"tr","attributes":[],"children":[null,{"tag":"td","attributes":[],"text":"3"}]},null]`
	if got := string(appendNodes(nil, after, before)); got != want {
		t.Error(got)
	}
}

func TestAKeptFileIsNotChangedByWhatWasAskedOfIt(t *testing.T) {
	for _, text := range []string{penalty, log, scores} {
		var session Session
		session.show(form(text, "blank", "0"))
		for _, f := range []Form{
			form(text, "blank", "0", "minimize", "on"), form(text, "blank", "0", "entropy", "1", "constrain-row", "#1 <= 0.1").in(solveView),
			form(text, "blank", "0").editing(Edit{"0 0 4", "9"}, Edit{"0 1 0.6", "0.1"}), form(text, "blank", "0").in(solveView), form(text, "blank", "0"),
			form(text, "tasks", "columns").in(rankView), form(text, "tasks", "columns", "logit", "on").in(rankView),
		} {
			if got, want := session.show(f), new(Session).show(f); !reflect.DeepEqual(got, want) {
				t.Errorf("%q with %v: %s, not %s", text, f.Fields, words(got.list()...), words(want.list()...))
			}
		}
	}
}

func BenchmarkEdit(b *testing.B) {
	g, _ := catalog.Integers(30, 30, 1)
	var table strings.Builder
	csvfile.Write(&table, g)
	var session Session
	f := form(table.String())
	cell := session.show(f).Table.all("td")[1].attribute("data-cell")
	var before Screen
	for k := 0; b.Loop(); k++ {
		f.Edits = []Edit{{cell, fmt.Sprint(k % 9)}}
		s := session.show(f)
		s.JSON(before.Parts)
		before = s
	}
}
