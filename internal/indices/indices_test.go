package indices

import (
	"slices"
	"testing"
)

func TestSpreadUndoesPick(t *testing.T) {
	x := []float64{0, 0.25, 0, 0.75}
	places := Positive(x)
	if picked := Pick(x, places); !slices.Equal(picked, []float64{0.25, 0.75}) || !slices.Equal(Spread(len(x), picked, places), x) {
		t.Errorf("the places %v hold %v", places, picked)
	}
}

func TestCellsGoRowByRow(t *testing.T) {
	got := Cells([]int{2, 1}, All(2), func(i, j int) float64 { return float64(10*i + j) })
	if want := []float64{20, 21, 10, 11}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
