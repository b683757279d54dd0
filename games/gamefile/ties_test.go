package gamefile

import (
	"math"
	"testing"
)

func TestTiesVaryAsLittleInTotalsAsOneALine(t *testing.T) {
	for _, text := range []string{
		"left,right,result\nA,B,win\nA,B,tie\nA,B,tie\nA,B,loss\n",
		"left,right,result,count\nA,B,win,1\nA,B,tie,2\nA,B,loss,1\n",
		"player,opponent,wins,draws,losses\nA,B,1,2,1\n",
	} {
		f, err := Parse("log.csv", []byte(text), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := f.Variances.At(0, 1); math.Abs(got-0.125) > 1e-15 {
			t.Errorf("%q: a variance of %v, not 1/8", text, got)
		}
	}
}
