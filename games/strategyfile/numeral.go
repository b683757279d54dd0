package strategyfile

import (
	"fmt"
	"math"
	"strings"

	"github.com/saddle/saddle/internal/number"
)

// A numeral is a number, with the precision that it was written to.
type numeral struct {
	value  float64
	digits int // significant digits; 0 for a fraction or a zero, which say nothing about rounding
	place  int // the power of ten of the last digit

	percent        bool
	mayBeThousands bool // as 1,200 may
}

// parseNumeral reads a decimal, a percentage or a fraction.
func parseNumeral(text string) (n numeral, err error) {
	plain := text
	v, ok := number.Float(plain)
	if !ok {
		plain, _, _ = number.Normalize(strings.ReplaceAll(text, ",", "."), number.Point)
		v, ok = number.Float(plain)
	}
	if !ok {
		return n, fmt.Errorf("%.40q is not a number such as 0.25, 1/4 or 25%%", text)
	}
	n.percent = strings.HasSuffix(text, "%")
	n.mayBeThousands = v >= 1 && len(text) > 4 && text[len(text)-4] == ',' && !n.percent
	n.value = v
	if v != 0 && !strings.Contains(plain, "/") {
		n.digits, n.place = number.Precision(plain)
	}
	return n, nil
}

func (n *numeral) UnmarshalJSON(data []byte) (err error) {
	*n, err = parseNumeral(strings.Trim(string(data), `"`))
	return err
}

// valuesOf returns the numbers, and the sum of what printing may have changed
// in them. Trailing zeros are often dropped, so the longest numeral tells the
// precision, whether that was a count of decimals or of significant digits.
func valuesOf(list []numeral) (values []float64, rounding float64) {
	digits, place := 0, math.MaxInt
	for _, n := range list {
		values = append(values, n.value)
		if n.digits > 0 {
			digits, place = max(digits, n.digits), min(place, n.place)
		}
	}
	for _, n := range list {
		if n.digits > 0 {
			rounding += math.Pow10(max(place, n.place+n.digits-digits)) / 2
		} else if n.value == 0 && digits > 0 {
			rounding += math.Pow10(place) / 2
		}
	}
	return values, rounding
}
