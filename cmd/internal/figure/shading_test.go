package figure

import (
	"fmt"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestOneHugePayoffDoesNotWashOutTheRest(t *testing.T) {
	a, all := mat.NewDense(2, 2, []float64{1, -1, -1e12, 0.25}), []int{0, 1}
	s := NewShading(a, all, all, 0, false)
	if s.Depth(1) < 0.1 || s.Depth(-1e12) != -1 {
		t.Errorf("depths %v and %v", s.Depth(1), s.Depth(-1e12))
	}
	if got := s.Number(0.25) + " " + s.Number(-1e12); got != "0.25 -1e+12" {
		t.Errorf("numbers %s", got)
	}
	if NewShading(a, all, all, 0, true).Depth(1) >= 0 {
		t.Error("a loss is shaded as good for the row player")
	}
}

func TestTheKeyNamesOnlyPayoffsThatAreThere(t *testing.T) {
	all := []int{0, 1}
	for want, s := range map[string]Shading{
		"[{best for column 1} {value 1.75} {best for row 4}]": NewShading(mat.NewDense(2, 2, []float64{4, 1, 1, 2}), all, all, 1.75, false),
		"[{best for column 5} {value 2}]":                     NewShading(mat.NewDense(2, 2, []float64{2, 2, 5, 3}), all, all, 2, true),
		"[{value 0}]":                                         NewShading(mat.NewDense(2, 2, nil), all, all, 0, false),
	} {
		if got := fmt.Sprint(s.Key()); got != want {
			t.Errorf("%s, not %s", got, want)
		}
	}
}
