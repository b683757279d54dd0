package view

import (
	"maps"
	"strings"
	"testing"
)

const scores = ",math,code,\"law, civil\"\n\"Ada\nII\",90,,70\nBo,60,80,75\nCy,50,85,\n"

const (
	tree = `EFG 2 R "secret" { "Ann" "Bob" } "secret"
p "secret" 1 1 "" { "L" "R" } 0
p "" 2 1 "" { "l" "r" } 0
t "" 1 "secret" { 4 6 }
t "" 2 "" { 1 9 }
p "" 2 1 0
t "" 2
t "" 3 "" { 2 8 }`
	capped = `{"title": "secret", "payoffs": [[4,1],[1,2]], "row": {"upper": 0.6}, "column": {"constraints": ["#1 >= 10%"]}}`
)

// follow returns the form that a link to the session's opens.
func (s *Session) follow() (Form, Shared) {
	shared := s.Share()
	f := form(shared.Text, "tasks", s.latest.form.Fields["tasks"]).in(s.latest.view)
	maps.Copy(f.Fields, shared.Fields)
	return f, shared
}

func TestASharedTableIsTheSameGame(t *testing.T) {
	for _, text := range []string{
		penalty, log, "1/3 0\n0 2/3", "5", "1\n2", "1 2", ";a;b\nc;0,5;1\nd;2;0", "\t1\t2\n1\t3\t4\n2\t5\t1",
		`{"payoffs": [[1,2],[3,0]], "row": {"labels": ["=a", "7"]}, "minimize": true}`,
		`{"payoffs": [[1,2],[3,0]], "column": {"labels": ["10", "20"]}}`,
		`{"payoffs": [[1,2,3],[3,0,3]], "column": {"labels": ["a", "b", "Total"]}}`,
		tree, capped, `{"payoffs": [[3],[4]], "row": {"set": "ball"}, "minimize": true}`,
	} {
		var from, to Session
		want := words(from.show(form(text).in(solveView)).Lead)
		f, shared := from.follow()
		if got := words(to.show(f).Lead); got != want || to.Share().Text != shared.Text {
			t.Errorf("%q, shared as %q: %s, not %s", text, shared.Text, got, want)
		}
	}
}

func TestALinkHasWhatWasReadAndNothingElse(t *testing.T) {
	matches := func(lines string) string { return strings.ReplaceAll(strings.Repeat(lines, 3), "\n", ",secret\n") }
	for name, f := range map[string]Form{
		"winners":            form("winner,loser,email\n" + matches("A,B\nB,A\nA,B\n")),
		"ties and strangers": form("left,right,result,email\n" + matches("A,B,win\nC,D,tie\nD,A,loss\nC,D,win\nB,A,tie\nB,C,win\n")),
		"a blank, a minimum": form("winner,loser,email\n"+matches("A,B\nB,C\nA,B\n"), "blank", "0.5", "min-games", "4"),
		"a name left out":    form("winner,loser,email\n"+matches("A,B\nB,secret\nB,A\nA,B\n"), "drop", "secret"),
		"two sides":          form("left,right,result,email\n" + matches("A,X,win\nA,Y,loss\nB,X,loss\nB,Y,win\nB,Y,tie\n")),
		"counts of wins":     form("# secret\n,A,B,C\nA,0,30,12\nB,20,0,40\nC,33,10,0\n", "wins", "on").in(rankView),
		"a column left out":  form(",a,b,secret\nc,1,2,0\nd,3,0,0\n", "drop", "secret"),
		"a tree":             form(tree),
		"a tree of losses":   form(tree, "minimize", "on"),
		"caps, edited":       form(capped).editing(Edit{"1 1 2", "7/3"}),
		"scores with blanks": form(scores, "tasks", "columns").in(rankView),
	} {
		var from, to Session
		want := from.show(f)
		linked, shared := from.follow()
		got := to.show(linked)
		tables := func(s Screen) string {
			return words(s.Lead) + words(s.Details.all("table")...) + words(s.Table.all("table")...)
		}
		if shared.Refusal+shared.Remark != "" || strings.Contains(shared.Text, "secret") || tables(got) != tables(want) {
			t.Errorf("%s: %+v gives\n%s, not\n%s", name, shared, tables(got), tables(want))
		}
	}
	var session Session
	session.show(form("player,opponent,payoff,email\n" + matches("A,B,3\nB,A,-1\n")))
	if got := session.Share(); got.Remark == "" || !strings.Contains(got.Text, "A,0,2") || strings.Contains(got.Text, "secret") {
		t.Errorf("a log of payoffs: %+v", got)
	}
	session.show(form(",a\nb,secret\nc,1,2"))
	if got := session.Share(); got.Refusal == "" {
		t.Errorf("what was not read: %+v", got)
	}
}
