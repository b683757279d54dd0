package number

import (
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestFloatAgreesWithStrconvAndRat(t *testing.T) {
	decimals := rapid.StringMatching(`[-+]?([0-9]{1,20}\.?|[0-9]{0,9}\.[0-9]{1,22})([eE][-+]?[0-9]{1,2})?`)
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			text := decimals.Draw(t, "decimal")
			want, _ := strconv.ParseFloat(text, 64)
			exact, _ := Rat(text).Float64()
			if got, ok := Float(text); !ok || got != want || got != exact {
				t.Fatalf("%s: got %v; want %v, and exactly %v", text, got, want, exact)
			}
			if got, want := string(AppendInFull(nil, text)), Decimal(Rat(text)); got != want {
				t.Fatalf("%s in full: got %s; want %s", text, got, want)
			}
			if got, want := IsShortest(text, want), Rat(text).Cmp(Rat(Shortest(want))) == 0; got != want {
				t.Fatalf("%s: IsShortest is %v", text, got)
			}
		}
	})
}

func TestFloatRefuses(t *testing.T) {
	for _, text := range []string{"", "-", ".", "e5", "1e", "1e+", "1_0", "0x1p2", "Inf", "nan", "--1", "1.2.3", "1/0", "1/-2", "1.5/2", "/2", "1e99999", " 1"} {
		if v, ok := Float(text); ok {
			t.Errorf("%q was read as %v", text, v)
		}
	}
}

func TestShortestReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64).Draw(t, "v")
		if got, _ := Float(Shortest(v)); got != v {
			t.Fatalf("%v was written as %s", v, Shortest(v))
		}
	})
}

func TestNormalize(t *testing.T) {
	for _, c := range []struct {
		text string
		mark Mark
		want string // "" if it is no number
	}{
		{"1,234,567.5", Point, "1234567.5"}, {"1'234", Point, "1234"}, {"−1\u202f234,5", Comma, "-1234.5"}, {"1.234", Comma, "1234"},
		{"5.5e1%", Point, "0.55"}, {"3 €", Point, "3"}, {"-¾", Point, "-0.75"}, {"5% ± 1%", Point, "0.05"},
		{"12,34", Point, ""}, {"0,123", Point, ""}, {"1,234 567", Point, ""}, {"0.5", Comma, ""}, {"1 2", Point, ""},
		{"1½", Point, "1.5"}, {"0½", Point, ""}, {"2²", Point, ""}, {"1$2", Point, ""}, {"55 ± 3%", Point, ""}, {"5±", Point, ""}, {"1/2%", Point, ""},
	} {
		got := ""
		if plain, _, ok := Normalize(c.text, c.mark); ok {
			got = Decimal(Rat(plain))
		}
		if got != c.want {
			t.Errorf("%q with the mark %c: got %q; want %q", c.text, c.mark, got, c.want)
		}
	}
}
