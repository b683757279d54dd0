package npy

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/internal/format"
)

// Read returns the game in a .npy file. A float64 matrix in C order shares the
// file's memory and is not scanned, so games.RangeOf is the one to find a NaN.
func Read(file []byte, exact bool) (*format.Result, error) {
	a, err := Parse(file)
	if err != nil {
		return nil, err
	}
	if len(a.Shape) == 3 {
		return readStack(a)
	} else if len(a.Shape) != 2 {
		return nil, fmt.Errorf("the array has shape %v; save the row player's payoffs as an array of two dimensions", a.Shape)
	}
	rows, columns := a.Shape[0], a.Shape[1]
	check := format.CheckDense
	if a.isFloat64() && !a.fortran {
		check = format.CheckShape
	}
	if err := check(rows, columns); err != nil {
		return nil, err
	}

	values, err := a.Floats()
	if err != nil {
		return nil, err
	}
	dense := games.NewDense(rows, columns, values)
	result := &format.Result{Game: games.New(dense)}
	if exact && a.HasLongIntegers() {
		result.Game.Payoffs = dense.WithExact(func(i, j int) *big.Rat { return a.LongInteger(i*columns + j) })
		result.Rounded = slices.ContainsFunc(values, func(v float64) bool { return math.Abs(v) >= 1<<53 })
	}
	return result, nil
}

// Write writes a as a float64 array in C order.
func Write(w io.Writer, a games.Matrix) error {
	rows, columns := a.Dims()
	if err := WriteHeader(w, "<f8", rows, columns); err != nil {
		return err
	}
	buffer := make([]float64, columns)
	for i := range rows {
		if err := WriteElements(w, format.FullRow(buffer, a, i)); err != nil {
			return err
		}
	}
	return nil
}

// WriteHeader begins an array of a NumPy type such as "<f8".
func WriteHeader(w io.Writer, dtype string, shape ...int) error {
	var tuple strings.Builder
	for _, n := range shape {
		fmt.Fprintf(&tuple, "%d, ", n)
	}
	const headerLength = 128 - len(Magic) - 4 // so that the data is aligned
	_, err := fmt.Fprintf(w, "%s\x01\x00%c\x00%-*s\n", Magic, headerLength, headerLength-1,
		fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", dtype, tuple.String()))
	return err
}

// WriteElements writes values in little-endian order.
func WriteElements[T element](w io.Writer, values []T) error {
	if bigEndianHost {
		return binary.Write(w, binary.LittleEndian, values)
	}
	_, err := w.Write(view[byte](values))
	return err
}
