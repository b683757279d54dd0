package strategyfile

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/prose"
)

// Field returns the mixture of the columns of g that a source gives as counts or as shares, such as A=120,B=50.
func Field(g *games.Game, s Source) (shares []float64, notes []string, err error) {
	f := &fitting{reader: &reader{game: g}, Player: g.Column, side: 1}
	if err := f.read(s, "--against"); err != nil {
		return nil, nil, err
	}
	shares, err = f.shares()
	return shares, f.notes, f.refuse(err)
}

func (f *fitting) shares() ([]float64, error) {
	m, err := f.match()
	if err != nil {
		return nil, err
	}
	total := floats.Sum(m.values)
	hasPercent := slices.ContainsFunc(f.claim.Strategy, func(n numeral) bool { return n.percent })
	hasCount := slices.ContainsFunc(f.claim.Strategy, func(n numeral) bool { return !n.percent && n.value >= 1 })
	isRepeated := func(name string) bool { return label.Match([]string{name}, f.AllLabels())[0] >= 0 }
	switch twice := slices.IndexFunc(m.unknown, isRepeated); {
	case twice >= 0:
		return nil, fmt.Errorf("%.40q is given twice", m.unknown[twice])
	case len(m.unknown) > 0:
		return nil, fmt.Errorf("the game has no %s; a field can hold only its columns, so leave out any others", someOf(m.unknown, prose.Either))
	case len(m.values) != f.Set.Dim():
		return nil, fmt.Errorf("%s for %s", prose.Count(len(m.values), "number", "numbers"), prose.Count(f.Set.Dim(), "column", "columns"))
	case slices.ContainsFunc(f.claim.Strategy, func(n numeral) bool { return n.mayBeThousands }):
		return nil, errors.New("a number such as 1,200 could be 1.2 or 1200; write it without the comma")
	case hasPercent && hasCount:
		return nil, errors.New("some numbers are percentages and some are counts; give all of them one way")
	case slices.Min(m.values) < 0 || !(total > 0) || math.IsInf(total, 0):
		return nil, errors.New("counts and shares cannot be negative, infinite or all 0")
	}
	if !hasCount && math.Abs(total-1) > m.rounding+1e-9 {
		f.notef("the shares add up to %.4g, so they are scaled to 1", total)
	}
	for j := range m.values {
		m.values[j] /= total
	}
	return m.values, nil
}
