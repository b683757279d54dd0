package gamefile

import (
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestWordsMayDoubtWhosePayoffsTheyAre(t *testing.T) {
	const body, records, asked = ",x,y\na,1,-2\nb,3.5,4\n", "a,x,1\na,y,-2\nb,x,3.5\nb,y,4\n", "!--minimize…--labels both"
	check(t, "game.csv", []sample{
		{name: "a title", file: "Payoff to Colin,,\n" + body, want: asked},
		{name: "a comment", file: "# win rate of the column against the row\n" + body, want: asked},
		{name: "a bare matrix", file: "Cost matrix\n1,-2\n3.5,4\n", want: "!--minimize…--labels none"},
		{name: "the same, kept", file: "Cost matrix\n1,-2\n3.5,4\n", opts: Options{Labels: "none"}, want: plain, note: "line 1"},
		{name: "a corner", file: `Loser \ Winner` + body, want: asked},
		{name: "arrows", file: "You → / Opponent ↓" + body, want: asked},
		{name: "rivals in the rows", file: "Deck,x,y\nvs a,1,-2\nvs b,3.5,4\n", want: asked},
		{name: "a total stays out", file: "Losses,x,y,Total\na,1,-2,-1\nb,3.5,4,7.5\n", want: "!--labels both --drop Total"},
		{name: "records", file: "Defender,Attacker,Attacker payoff\n" + records, want: "!--minimize…--from records"},
		{name: "known losses", file: "Loss rate" + body, opts: Options{Losses: true}, want: labelled},

		{name: "the usual corner", file: `Deck \ Opponent` + body, want: labelled},
		{name: "the usual arrows", file: "Opponent → / You ↓" + body, want: labelled},
		{name: "a rival and a rate", file: "Opponent's deck/winrate" + body, want: labelled},
		{name: "losses and gains", file: "Losses and gains" + body, want: labelled},
		{name: "the first player's records", file: "Player A,Player B,Payoff to player A\n" + records, want: labelled},
		{name: "as convert writes it", file: ",x,y\nvs a,1,-2\nvs b,3.5,4\n", want: "[vs a,vs b][x,y] " + plain},
		{name: "a table for each player", file: "Payoff to Rose" + body + "\nPayoff to Colin,x,y\na,-1,2\nb,-3.5,-4\n", want: labelled, note: "second matrix"},
	})
}

func TestNotationsOfResults(t *testing.T) {
	const season, shares = ",a,b,c\na,,2-1,0-0\nb,0-3,,1-2\nc,1-0,4-5,\n", "[a,b,c][a,b,c] 0.5 1 0.25; 0 0.5 0.5; 0.75 0.5 0.5"
	higher, league := Options{Codes: []string{"higher"}}, Options{League: true}
	check(t, "game.csv", []sample{
		{name: "home and away", file: `Home \ Away` + season, want: shares, note: "higher score"},
		{name: "abbreviated", file: "Home/Away,A1,B2,C3" + season[6:], want: "[a,b,c][A1,B2,C3] 0.5 1 0.25; 0 0.5 0.5; 0.75 0.5 0.5", note: "higher score"},
		{name: "columns in another order", file: ",c,a,b\na,0-0,,2-1\nb,1-2,0-3,\nc,,1-0,4-5\n", opts: higher, want: "[a,b,c][c,a,b] 0.25 0.5 1; 0.5 0 0.5; 0.5 0.75 0.5", note: "higher score"},
		{name: "strokes", file: season, opts: Options{Codes: []string{"lower"}}, want: "[a,b,c][a,b,c] 0.5 0 0.75; 1 0.5 0.5; 0.25 0.5 0.5", note: "lower score"},
		{name: "each pair once", file: "Home/Away,a,b,c\na,,2-1,0-0\nb,,,1-2\nc,,,\n", want: "[a,b,c][a,b,c] 0.5 1 0.5; 0 0.5 0; 0.5 1 0.5", note: "higher score"},
		{name: "basketball", file: ",a,b,c\na,,102-99,88-91\nb,110-95,,97-90\nc,84-80,101-100,\n", want: "!--codes higher…--codes W,L,D"},
		{name: "no scores", file: ",x,y\na,1,2\nb,3,4\n", opts: higher, want: "!--codes does not apply"},
		{name: "no chart", file: ",x,y\na,1-0,2-2\nb,3-1,4-0\n", opts: higher, want: "!cross table"},

		{name: "letters", file: ",a,b,c\na,X,W,D\nb,L,X,w\nc,D,L,X\n", want: "[a,b,c][a,b,c] 0.5 1 0.5; 0 0.5 1; 0.5 0 0.5", note: "a win for 1"},
		{name: "words", file: ",x,y\na,Win,Lose\nb,Tie,Win\n", want: "[a,b][x,y] 1 0; 0.5 1", note: "a win for 1"},
		{name: "a letter among numbers", file: ",x,y\na,W,2\nb,3,4\n", want: `!"W" is not a number`},

		{name: "intervals", file: "\tx\ty\na\t1 [0, 2]\t-2 [-3; -1]\nb\t3.5 (3.1, 3.9)\t4 [3.5 to 4.5]\n", want: labelled, note: "first number"},
		{name: "whole intervals", file: "\tx\ty\na\t59 [54, 64]\t41 [36,46]\n", want: "[a][x,y] 59 41", note: "first number"},
		{name: "shares of 100", file: ",a,b\na,58/42,95/5\nb,93/7,70/30\n", want: "[a,b][a,b] 58 95; 93 70", note: "add up to 100"},
		{name: "fractions that add up to 10", file: ",x,y\na,3/7,1/9\nb,7/3,1/9\n", want: "[a,b][x,y] 3/7 1/9; 7/3 1/9"},

		{name: "two units", file: ",a,b,c\na,,0.6,0.7\nb,0.4,,55\nc,0.3,45,\n", opts: league, want: "!all one way"},
		{name: "odds", file: ",a,b,c\na,,1.6,1.35\nb,2.4,,1.1\nc,3.2,7.5,\n", opts: league, want: "!decimal odds"},
		{name: "tall brackets", file: "⎡  1 −2⎤\n⎣3.5  4⎦\n", want: plain},
		{name: "players beside numbered strategies", file: ",,Colin,\n,,1,2\nRose,1,1,-2\n,2,3.5,4\n", want: "[1,2][1,2] " + plain, note: "left of the labels"},
	})
}

func TestAMatchShownTwiceCountsOnce(t *testing.T) {
	for file, games := range map[string]float64{",a,b\na,,2-1\nb,1-2,\n": 1, ",a,b\na,,2-1\nb,0-0,\n": 2} {
		f, err := Parse("game.csv", []byte(file), Options{Codes: []string{"higher"}})
		if err != nil || !mat.Equal(f.Matches, mat.NewDense(2, 2, []float64{0, games, games, 0})) {
			t.Errorf("%q: got %v, %v; want %v games", file, f, err, games)
		}
	}
}
