package kernel

import "math"

// A DoubleDouble is a number of about 32 digits: the sum of a float64 and its rounding error.
type DoubleDouble struct{ High, Low float64 }

func exactSum(a, b float64) DoubleDouble {
	sum, lost := twoSum(a, b)
	return DoubleDouble{sum, lost}
}

// Negated returns −a.
func (a DoubleDouble) Negated() DoubleDouble { return DoubleDouble{-a.High, -a.Low} }

// Minus returns a − b.
func (a DoubleDouble) Minus(b DoubleDouble) DoubleDouble {
	s := exactSum(a.High, -b.High)
	return exactSum(s.High, s.Low+(a.Low-b.Low))
}

// Less reports whether a < b.
func (a DoubleDouble) Less(b DoubleDouble) bool {
	return a.High < b.High || a.High == b.High && a.Low < b.Low
}

// Times returns a·b.
func (a DoubleDouble) Times(b DoubleDouble) DoubleDouble {
	p := float64(a.High * b.High) // the conversion keeps it from being fused
	return exactSum(p, math.FMA(a.High, b.High, -p)+(a.High*b.Low+a.Low*b.High))
}

// Over returns a/b.
func (a DoubleDouble) Over(b DoubleDouble) DoubleDouble {
	q := a.High / b.High
	return exactSum(q, a.Minus(b.Times(DoubleDouble{High: q})).High/b.High)
}

// DoubleDoubles are a vector of them.
type DoubleDoubles struct{ Highs, Lows []float64 }

// NewDoubleDoubles returns n zeros.
func NewDoubleDoubles(n int) DoubleDoubles {
	both := make([]float64, 2*n)
	return DoubleDoubles{both[:n:n], both[n:]}
}

// At returns entry i.
func (v DoubleDoubles) At(i int) DoubleDouble { return DoubleDouble{v.Highs[i], v.Lows[i]} }

// Set sets entry i.
func (v DoubleDoubles) Set(i int, a DoubleDouble) { v.Highs[i], v.Lows[i] = a.High, a.Low }

// AddScaled adds a·x to v.
func (v DoubleDoubles) AddScaled(a DoubleDouble, x DoubleDoubles) {
	addDoubleDoubles(v.Highs, fit(v.Lows, v.Highs), a.High, a.Low, fit(x.Highs, v.Highs), fit(x.Lows, v.Highs))
}

func addDoubleDoublesGo(highs, lows []float64, aHigh, aLow float64, xHighs, xLows []float64) {
	for k, x := range xHighs {
		product := float64(aHigh * x)
		sum, lost := twoSum(highs[k], product)
		low := lost + lows[k] + math.FMA(aLow, x, math.FMA(aHigh, xLows[k], math.FMA(aHigh, x, -product)))
		highs[k] = sum + low
		lows[k] = low - (highs[k] - sum)
	}
}
