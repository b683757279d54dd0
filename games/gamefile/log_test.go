package gamefile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/saddle/saddle/games/ask"
)

// readFlagged reads a text, with | for the end of a line, as the command does with these flags.
func readFlagged(t testing.TB, text string, arguments ...string) (*File, error) {
	t.Helper()
	var o Options
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	for name, to := range map[string]*string{"count": &o.Count, "labels": &o.Labels, "decimal": &o.Decimal, "tasks": &o.Tasks, "blank": &o.Blank} {
		flags.StringVar(to, name, "", "")
	}
	for name, to := range map[string]*[]string{"columns": &o.Columns, "codes": &o.Codes, "drop": &o.Drop} {
		flags.StringSliceVar(to, name, nil, "")
	}
	flags.BoolVar(&o.Wins, "wins", false, "")
	if err := flags.Parse(arguments); err != nil {
		t.Fatal(err)
	}
	return Read(save(t, t.TempDir(), "log.txt", strings.ReplaceAll(text, "|", "\n")), o)
}

// gist gives the first row's payoff against the second in a log, and the labels of any other table.
func gist(f *File) string {
	if a, _ := f.Game.Matrix(); f.Log != nil {
		return fmt.Sprintf("%s %.3g", strings.Join(f.Game.Row.Labels, " "), a.At(0, 1))
	}
	return strings.Join(f.Game.Row.Labels, " ") + " on " + strings.Join(f.Game.Column.Labels, " ")
}

// answers returns the gist of a file or else, in order, of all that the flags in its questions lead to.
func answers(t *testing.T, text string, arguments []string) (all []string) {
	f, err := readFlagged(t, text, arguments...)
	q, asked := errors.AsType[*ask.Question](err)
	if err == nil {
		return []string{gist(f)}
	} else if !asked || len(arguments) > 8 {
		return []string{fmt.Sprint(arguments, err)}
	}
	for _, reading := range slices.DeleteFunc(q.Readings, ask.Reading.IsOpen) {
		all = append(all, answers(t, text, slices.Concat(arguments, reading.Flags))...)
	}
	return all
}

func TestEachReadingOfALogOrOfScoresHasItsFlags(t *testing.T) {
	for _, c := range []struct{ text, flags, want string }{
		// A header that is no match, and facts that are no tasks.
		{"liked,disliked,tie|Ann,Bob,0|Ann,Bob,1|Ann,Bob,0", "", "Ann Bob 0.833, Ann Bob 0.333, liked disliked Ann Bob 0.5"},
		{"Model,#Params (B),x,y|Ann,70,61.5,40|Bob,8,55,42.5", "--tasks columns", "Ann Bob on x y, Ann Bob on #Params (B) x y"},
		{"Model,Long context,x,y|Ann,70,61.5,40|Bob,8,55,42.5", "--tasks columns", "Ann Bob on Long context x y"},
		{"Match,Score|Ann vs Bob,2-1|Bob vs. Ann,1-1", "", "Ann Bob 0.75"},
		{"Rank,Model,x,y,Average|1,Ann,70,61,65.5|2,Bob,8,55,31.5", "--tasks columns", "Ann Bob on x y"},
		{"Rank,Model,x,y|1,Ann,70,61|2,Bob,8,55", "--tasks columns --labels both", "Ann Bob on Rank x y"},
		{"model,acc,acc_stderr|Ann,0.7,0.02|Bob,0.6,0.03", "--tasks columns", "Ann Bob on acc, Ann Bob on acc acc_stderr"},
		{",mean,mean,std,std|task,x,y,x,y|model,,,,|Ann,70,61,2,3|Bob,8,55,1,5", "--tasks columns", "Ann Bob on mean x mean y, Ann Bob on mean x mean y std x std y"},
		// Words for who won.
		{"one,other,winner|A,B,A|B,A,A|B,A,A|A,B,tie", "", "A B 0.875"},
		{"model_1,model_2,winner|Ann,Bob,A|Bob,Ann,B|Bob,Ann,B|Ann,Bob,tie", "", "Ann Bob 0.875"},
		{"model_a,model_b,judgment|Ann,Bob,A>B|Bob,Ann,B>>A|Bob,Ann,[[B>A]]|Ann,Bob,A=B", "", "Ann Bob 0.875"},
		{"Heim;Gast;Ergebnis|Ann;Bob;2:1|Bob;Ann;1:1", "", "Ann Bob 0.75"},
		{"player,opponent,result,0|Ann,Bob,win,3|Ann,Bob,loss,1", "", "Ann Bob 0.75"},
		// A winner's index, and matches that may not have been played.
		{"player1,player2,winner|Ann,Bob,0|Ann,Bob,0.5", "", "Ann Bob 0.25, Ann Bob 0.75"},
		{"a,b,winner|Ann,Bob,0|Ann,Bob,0|Ann,Bob,1|Ann,Bob,-1", "", "Ann Bob 0.5, Ann Bob 0.625"},
		{"home,away,home_score,away_score,status|Ann,Bob,2,1,FT|Ann,Bob,0,0,Postponed|Bob,Ann,,,scheduled", "", "Ann Bob 1"},
		{"home,away,score,note|Ann,Bob,2-1,|Ann,Bob,0-1,abandoned", "", "Ann Bob 1, Ann Bob 0.5"},
		{"home,away,score,stand|" + strings.Repeat("Ann,Bob,2-1,beendet|", 5) + "Ann,Bob,0-0,verlegt", "", "Ann Bob 1, Ann Bob 0.917"},
		// No header.
		{"Ann,3,1,Bob|Bob,2,1,Ann", "", "Ann Bob 0.5, Ann Bob 0.571"},
		{"2024-01-01,Ann,Bob,3,1|2024-01-02,Bob,Ann,2,1", "", "Ann Bob 0.5, Ann Bob 0.571"},
		{"1,Ann,Bob,3,1|2,Bob,Ann,2,1", "", "Ann Bob 0.5, Ann Bob 0.571"},
		{"Ann 3-1 Bob|Bob 0-1 Ann", "", "Ann Bob 1"},

		{"team,opponent,result|Ann,Bob,W 3-1|Bob,Ann,L 2-0|Ann,(bye),W|Bob,No opponent,W", "", "Ann Bob 1"},
		{"Model,x,y,Year|a,80,70,2021|b,70,65,2022", "--tasks columns", "a b on x y, a b on x y Year"},

		// Two columns that disagree.
		{"red,blue,winner,red_wins,blue_wins|A,B,Red,2,6", "", "A B 1, A B 0.25"},
		{"G,team,opponent,result,W,L|1,A,B,W,1,0|2,A,B,L,1,1", "", "A B 0.5, A B 0.667"},
		{"team1,team2,win_prob1,win_prob2,score1,score2|A,B,0.3,0.7,2,0", "", "A B 1, A B 0.3"},
		{`{"model_a":"R","model_b":"S","win_1":"model_a","win_2":"model_b"}|{"model_a":"R","model_b":"S","win_1":"model_a","win_2":"model_b"}`, "", "R S 1, R S 0"},
		{"p1,p2,winner,reward|A,B,A,-3|A,B,A,1", "", "A B 1, A B -1"},
		{"Team,Score,Team,Score,Winner|A,72,B,70,A|B,71,A,68,A", "", "A B 1, A B 0.5"},
		{"d1,d2,wins1,wins2|A,B,2,1|A,B,2,1|B,A,2,0", "", "A B 0.5, A B 0.667"},
		{"p1,p2,deck1,deck2,wins,losses|C,D,A,B,3,1", "", "C D 0.75, A B 0.75"},
		{"winner,loser,wins,losses|A,B,30,10|B,A,20,20", "", "A B 0.6, A B 0.5, A B 0.625"},
		// A line for each side, and figures in which lower is better.
		{"match,player,result|1,A,win|1,B,loss|2,B,draw|2,A,draw", "", "A B 0.75"},
		{"game_id,date,team,score|g1,Mon,A,3|g2,Tue,B,0|g1,Mon,B,1|g2,Tue,A,0", "", "A B 0.75"},
		{"Club night|match,player,score|1,A,2|1,B,1|2,B,0|2,A,0", "", "A B 0.75"},
		{"match,player,reward|1,A,1|1,B,-1|2,B,2|2,A,-2", "", "A B -0.5"},
		{"match,player,reward|1,A,5|1,B,7|2,A,2|2,B,9", "", "A B 0, A B 3.5"},
		{"match,player,score,time|1,A,5,3|1,B,7,4|2,A,9,1|2,B,2,5", "--drop time", "A B 0.5"},
		{"match_id,player,won|1,A,1|1,B,0|2,B,1|2,A,0|3,A,1|3,B,0", "", "A B 0.667"},
		{"game,player,score|Go,A,3|Go,B,1|Hex,A,0|Hex,B,2", "", "Go Hex on A B"},
		{"race,driver,position|1,A,1|1,B,2|2,B,2|2,A,1", "", "A B 1"},
		{"a,b,time_a,time_b|A,B,9.8,10.1|B,A,9.9,9.7", "--columns a,b,time_a,time_b", "A B 1, A B 0"},
		{"a,b,strokes_a,strokes_b|A,B,68,71|B,A,72,70", "", "A B 1"},
		{"a,b,score_a,score_b|A,B,68,71|B,A,72,70", "--codes lower", "A B 1"},
		// Codes.
		{"player1,player2,result|A,B,2|A,B,2|A,B,1|A,B,0", "", "A B 0.375, A B 0.625, A B 1.25"},
		{"left,right,winner|A,B,1|A,B,1|A,B,1|A,B,0", "", "A B 0.75, A B 0.25"},
		{"team,opponent,result|A,B,3|A,B,3|A,B,1|A,B,0", "", "A B 0.625, A B 1.75"},
		{"team,opponent,result|A,B,S|A,B,S|A,B,U|A,B,N", "--codes S,N,U", "A B 0.625"},
		{"a;b;wins;losses|A;B;1.200;800", "", "A B 0.6, A B 0.0015"},
		// Counts.
		{`"","winner","loser","Freq"|"1","A","B",45|"2","B","A",5`, "", "A B 0.9"},
		{`"winner" "loser" "Freq"|"1" "A" "B" 45|"2" "B" "A" 5`, "", "A B 0.9"},
		{"winner,loser,Anzahl|A,B,45|B,A,5", "", "A B 0.9, A B 0.5"},
		{"fighter,opponent,result,weight|A,B,win,300|A,B,loss,100", "", "A B 0.75, A B 0.5"},
		{"fighter,opponent,result,weight|A,B,win,300|A,B,loss,100", "--drop weight", "A B 0.5"},
		{"winner,loser,wins,day|A,B,45,Mon|B,A,5,Tue", "", "A B 0.9, A B 0.5"},
		{"xs,ys,winners,weights|A,B,Winner.X,1.0|B,A,Winner.Draw,1.0", "", "A B 0.75"},
		// Headers, tuples, tags and --drop.
		{"A,B|A,B|A,B|B,A", "", "A B 0.75, B A 0.75"},
		{"A,B,2,1|B,A,0,3", "", "A B 1, A B 0.833"},
		{"A,B,2-1|B,A,1:1", "", "A B 0.75"},
		{"Sieger,Verlierer|A,B|A,B", "--columns 1,2", "A B 1, Sieger Verlierer A B 1"},
		{`agents,scores|"('A', 'B')","(1, -1)"|"('B', 'A')","(0, 0)"`, "", "A B 0.75"},
		{`Season 2,|agents,scores|"('A', 'B')","(1, -1)"`, "", "A B 1"},
		{`who,got|"['A' 'B']","(np.float64(1.0), np.float64(0.0))"`, "--columns who,got", "A B 1"},
		{`{"agents":[7,9],"scores":[3,1]}|{"agents":[9,7],"scores":[2,2]}`, "", "7 9 0.75"},
		{`[White "A"]|[Black "B"]|[Result "0-1"]||1. f3 e5 0-1`, "", "A B 0"},
		{"p1,p2,winner|C,A,C|A,B,A|B,c,oops", "--drop C", "A B 1"},
		{"p1,p2,winner|A,Bye,A|A,Bye,Bye", "", "A Bye 0.5"},
		// Scores on tasks.
		{"Model,Go,Hex,Nim,Stimmen|a,82.5,40.1,7.5,1200|b,80.2,55.5,12.5,310", "--tasks columns", "a b on Go Hex Nim, a b on Go Hex Nim Stimmen"},
		{"Model,Layers,Go,Hex,Nim|a,32,82.5,40.1,7.5|b,80,80.2,55.5,12.5|c,24,61.1,30.9,20.4", "--tasks columns", "a b c on Go Hex Nim, a b c on Layers Go Hex Nim"},
		{"Model,t1,t2,t3,t4|a,82.5,40.1,7.5,1200|b,80.2,55.5,12.5,310", "--tasks columns", "a b on t1 t2 t3 t4"},
		{"Agent,Pong,Breakout,Qbert,Boxing|a,20.5,400.1,13000.5,90|b,-3.2,55.5,900.5,12", "--tasks columns", "a b on Pong Breakout Qbert Boxing"},
		{"Model,X,Y|,5-shot,0-shot|a,82,88|b,80,85", "--tasks columns", "a b on X 5-shot Y 0-shot"},
		{"Model,X,Y|,%,-|a,82,88|b,80,85", "--tasks columns", "a b on X % Y"},
		{",X,,Y,|Model,dev,test,dev,test|a,82,88,1.5,9|b,80,85,7.5,3", "--tasks columns", "a b on X dev X test Y dev Y test"},
		{"Model,Family,X,Size,Y|a,F,82,7B,80|b,F,80,13B,85", "--tasks columns", "a b on X Y"},
		{"#,Model,X,Y|1,a,82,88|2,b,80,85", "--tasks columns", "a b on X Y"},
		{",Org,Model,X,Y|0,O,a,82,88|1,O,b,80,85", "--tasks columns", "a b on X Y"},
		{"Y,X,Org,Model|82,88,O,a|80,85,P,b", "--tasks columns", "a b on X Y"},
		{"Model,Rank,X,Y|a,1,82,88|b,2,80,85|c,3,70,60", "--tasks columns", "a b c on X Y, a b c on Rank X Y"},
		{"Model,X,Platz,Y|a,82,1,88|b,80,3,85|c,70,2,60", "--tasks columns", "a b c on X Y, a b c on X Platz Y"},
		{"Year,Model,X,Y|2020,a,82,88|2024,b,80,85", "--tasks columns", "a b on X Y, a b on Year X Y"},
		{"Task,a,b,c|X,82,80,70|Rank,1,2,3|Y,88,85,60", "--tasks rows", "X Y on a b c, X Rank Y on a b c"},
		{"Model,Org,X,Y,Z|a,O,82,88,4|b,P,80,85,9|c,P,70,60,5", "--tasks columns --drop org,Z,c", "a b on X Y"},
		{`"Family" "X" "Y"|"a" "F" 80 70|"b" "G" 60 90`, "--tasks columns", "a b on X Y"},
		{`"Model" "Family" "X" "Y"|"1" "a" "F" 80 70|"2" "b" "G" 60 90`, "--tasks columns", "a b on X Y"},
		{"Model,Platz,X|a,1,0.8|b,2,0.6|c,3,0.5", "--tasks columns", "a b c on X, a b c on Platz X"},
		{"Model,X,Y|a,1,3|b,2,1|c,3,2", "--tasks columns", "a b c on X Y"},
	} {
		if got := strings.Join(answers(t, c.text, strings.Fields(c.flags)), ", "); got != c.want {
			t.Errorf("%s %s:\ngot  %s\nwant %s", c.text, c.flags, got, c.want)
		}
	}
}

func TestAFlagOfALogIsNeverIgnored(t *testing.T) {
	const log = "p1,p2,winner|A,B,A|B,A,A"
	for _, c := range []struct{ text, flags string }{
		{log, "--drop C"}, {log, "--count times"}, {log, "--wins"}, {log, "--codes lower"}, {log, "--columns p1,p2 --codes 1,0"},
		{",L,R|U,1,2|D,3,4", "--count none"}, {"a,b,wins,losses|A,B,3,1", "--codes 1,0"},
	} {
		if f, err := readFlagged(t, c.text, strings.Fields(c.flags)...); err == nil {
			t.Errorf("%s %s: read %s", c.text, c.flags, gist(f))
		}
	}
}

func TestUnrelatedNumbersLeaveALogAsItIsOrAreAskedAbout(t *testing.T) {
	layouts := []struct {
		header string
		line   func(a, b string, won int) string
	}{
		{"left,right,winner", func(a, b string, won int) string { return a + "," + b + "," + []string{b, a}[won] }},
		{"player,opponent,result", func(a, b string, won int) string { return a + "," + b + "," + []string{"L", "W"}[won] }},
		{"player,opponent,win", func(a, b string, won int) string { return fmt.Sprint(a, ",", b, ",", won) }},
		{"home,away,home_score,away_score", func(a, b string, won int) string { return fmt.Sprint(a, ",", b, ",", 3*won, ",1") }},
		{"p1,p2,goals_a,goals_b", func(a, b string, won int) string { return fmt.Sprint(a, ",", b, ",", 3*won, ",1") }},
		{"winner,loser", func(a, b string, won int) string { return []string{b + "," + a, a + "," + b}[won] }},
		{"deck,versus,wins,losses", func(a, b string, won int) string { return fmt.Sprint(a, ",", b, ",", 5+9*won, ",8") }},
		{"agent,opponent,reward,seed", func(a, b string, won int) string { return fmt.Sprint(a, ",", b, ",", 5*won-2, ",1") }},
	}
	extras := strings.Fields("weight count n Freq games total age year round id score margin rate win_rate points rating payoff vote label result outcome won draws " +
		"wins,losses W,L score1,score2 win_prob1,win_prob2 elo1,elo2 home_wins,away_wins home_points,away_points rank_a,rank_b x,y a,b winner_rank,loser_rank winner_points,loser_points")
	random := rand.New(rand.NewPCG(1, 2))
	kept := 0
	for range 600 {
		layout := layouts[random.IntN(len(layouts))]
		added := strings.Split(extras[random.IntN(len(extras))]+","+extras[random.IntN(len(extras))], ",")
		added = slices.DeleteFunc(added, func(name string) bool { return slices.Contains(strings.Split(layout.header, ","), name) })
		most := []int{3, 10, 300}[random.IntN(3)]
		plain, wide := layout.header, strings.Join(append([]string{layout.header}, added...), ",")
		if strings.HasSuffix(layout.header, "losses") && slices.Contains(added, "draws") {
			continue // which belong to the totals
		}
		for range 30 {
			k := random.Perm(4)
			line := "|" + layout.line(string(rune('P'+k[0]))+"x", string(rune('P'+k[1]))+"x", random.IntN(2))
			plain, wide = plain+line, wide+line
			for range added {
				wide += fmt.Sprint(",", random.IntN(most))
			}
		}
		want, err := readFlagged(t, plain)
		if err != nil {
			t.Fatal(plain, err)
		}
		got, err := readFlagged(t, wide)
		if _, asked := errors.AsType[*ask.Question](err); asked {
			continue
		}
		if kept++; err != nil || show(got.Game) != show(want.Game) {
			t.Errorf("%.90s: the game changed, or %v", wide, err)
		}
	}
	if kept < 200 {
		t.Errorf("only %d logs were read with no question", kept)
	}
}

func FuzzLogsAndScores(f *testing.F) {
	f.Add(`agents,scores|"('A', 'B')","(1, -1)"`, "")
	f.Add("Rank,Model,Org,X,Y|1,a,O,82,88|2,b,P,80,85", "columns")
	f.Add("Task,a,b,c|X,82,80,70|Rank,1,2,3", "rows")
	f.Fuzz(func(t *testing.T, text, tasks string) {
		file, err := readFlagged(t, text, "--tasks="+tasks)
		if err == nil && file.Log != nil && len(file.Game.Row.Labels) != file.Game.Row.Set.Dim() {
			t.Errorf("the labels are %q", file.Game.Row.Labels)
		}
	})
}

func TestScoresBesideTheSidesAreAskedAbout(t *testing.T) {
	const log = "player,opponent,color,result|Ann,Bob,white,1-0|Ann,Bob,black,0-1"
	if _, err := readFlagged(t, log); err == nil || !strings.Contains(err.Error(), "--drop color") {
		t.Errorf("got %v", err)
	}
	if got := answers(t, log, nil); !slices.Equal(got, []string{"Ann Bob 0.5"}) {
		t.Errorf("got %q", got)
	}
}
