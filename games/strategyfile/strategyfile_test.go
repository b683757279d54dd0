package strategyfile

import (
	"math"
	"slices"
	"testing"

	"github.com/saddle/saddle/games"
)

func TestRoundingOfAList(t *testing.T) {
	for list, want := range map[string]float64{
		"1/3,2/3":          0,
		"0.333,0.667":      0.001,
		"0.5,0.333,0.167":  0.0015, // the 0.5 is 0.500
		"33.3%,66.7%,0":    0.0015,
		"0.999,1.23e-3":    0.000505, // three significant digits
		"[0.50  0.50]\r\n": 0.01,
	} {
		c, err := parseClaim(list)
		if err != nil {
			t.Fatal(err)
		}
		if _, got := valuesOf(c.Strategy); math.Abs(got-want) > 1e-12 {
			t.Errorf("%q: got %v, want %v", list, got, want)
		}
	}
}

// FuzzProfile checks that whatever is accepted as a start is a pair of mixtures.
func FuzzProfile(f *testing.F) {
	for _, seed := range []string{
		"NE,1/4,3/4,1,0", "player,strategy,probability\nrow,a,1", "0,25;0,75\n50%;50%", "\xff\xfe{\x00}\x00",
		`{"row": {"labels": ["b", "c"], "strategy": [0.5, "1/2"]}, "column": [1e0]}`,
	} {
		f.Add([]byte(seed))
	}
	g := games.New(games.NewDense(2, 2, []float64{4, 1, 1, 2}))
	g.Row.Labels = []string{"a", "b"}
	f.Fuzz(func(t *testing.T, file []byte) {
		start, _, err := Start(g, Source{Text: " " + string(file)})
		if err != nil {
			return
		}
		for _, x := range [][]float64{start.Row, start.Column} {
			if !(x[0] >= 0 && x[1] >= 0 && math.Abs(x[0]+x[1]-1) < 1e-14) {
				t.Errorf("accepted %v", x)
			}
		}
	})
}

func TestSolveCSVAfterASpreadsheet(t *testing.T) {
	g := games.New(games.NewDense(2, 2, []float64{4, 1, 1, 2}))
	g.Row.Labels = []string{"a", "b"}
	for _, text := range []string{
		"player,strategy,probability\nrow,a,0.25\n  \n,,\nrow,b,0.75",
		"Probability; PLAYER ;Strategy\r\n0,75; Row ; b\r\n25%; row; \"a\"",
	} {
		p, _, err := Read(g, Source{Text: text}, Source{}, Source{})
		if err != nil || !slices.Equal(p.Row, []float64{0.25, 0.75}) || p.Column != nil {
			t.Errorf("%q: got %v, %v", text, p, err)
		}
	}
}

func TestSolveCSVOfAPointAndAMixture(t *testing.T) {
	g := games.New(games.NewDense(2, 2, []float64{4, 1, 1, 2}))
	g.Row.Set = games.NewBall(2, 1)
	text := "player,coordinate,position,strategy,probability\nrow,1,-0.6,,\nrow,2,0.5,,\ncolumn,,,1,0.25\ncolumn,,,2,0.75\n"
	p, _, err := Read(g, Source{Text: text}, Source{}, Source{})
	if err != nil || !slices.Equal(p.Row, []float64{-0.6, 0.5}) || !slices.Equal(p.Column, []float64{0.25, 0.75}) {
		t.Errorf("got %v, %v", p, err)
	}
}

func TestAFirstLineThatNamesAStrategyIsNoHeader(t *testing.T) {
	g := games.New(games.NewDense(2, 2, []float64{4, 1, 1, 2}))
	g.Column.Labels = []string{"a", "b"}
	for text, want := range map[string][]float64{
		"deck,games\na,10\nb,30": {0.25, 0.75},
		"a,10,\nb,30,":           {0.25, 0.75},
		"a,１０\nb,30":             {0.25, 0.75},
		"a,n/a\nb,30":            nil,
	} {
		if got, _, err := Field(g, Source{Text: text}); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}
