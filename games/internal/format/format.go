// Package format holds what the readers and writers of game files share: the
// limits on input, and the result of a read. Each format is a subpackage, and
// games/gamefile chooses among them.
package format

import (
	"fmt"
	"math"
	"strconv"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/number"
	"github.com/saddle/saddle/internal/prose"
)

// The limits on input. A reader checks each before it takes the memory.
const (
	MaxCells      = 1 << 30 // payoffs held in memory, dense or sparse; a mapped file has no limit
	MaxStrategies = 1 << 24 // rows, or columns
	MaxSheetCells = 1 << 26 // in a spreadsheet, counting blanks within the table
	MaxLine       = 1 << 28 // bytes
	MaxNesting    = 64      // depth of XML elements or JSON values
)

// MaxUnpacked limits the bytes that come out of an archive or a pipe.
const MaxUnpacked int64 = 1 << 33

// A Result is a game and what its reader has to say of it.
type Result struct {
	Game  *games.Game
	Stack *games.Stack // if the file holds many games, of which Game is the first
	Notes []string

	// LeftOut and Filled say in a few words each how the game differs from the file.
	LeftOut, Filled []string
	// Blanks has the row and column of each payoff that nothing in the file determined.
	Blanks [][2]int
	// Matches counts the games behind each payoff, row by row, if the cells tell them.
	Matches []float64
	// Estimated says that the cells of a chart that have no games hold estimates.
	Estimated bool

	// Rounded says that some payoff was written with more digits than the
	// shortest decimal of its float64. Only an exact read looks for that.
	Rounded bool

	// Spelled holds the payoffs of a dense game that was read exactly.
	Spelled *Spelled
}

// Notef adds a note.
func (r *Result) Notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// CheckShape refuses a matrix that is empty or has too many strategies.
func CheckShape(rows, columns int) error {
	switch {
	case min(rows, columns) < 1:
		return fmt.Errorf("the matrix is %d×%d: each player needs a strategy", rows, columns)
	case max(rows, columns) > MaxStrategies:
		return fmt.Errorf("the matrix is %d×%d; the limit is %d strategies a player", rows, columns, MaxStrategies)
	}
	return nil
}

// CheckDense is CheckShape for a matrix whose every entry is to be held in memory.
func CheckDense(rows, columns int) error {
	if err := CheckShape(rows, columns); err != nil {
		return err
	}
	if rows > MaxCells/columns {
		return fmt.Errorf("the matrix is %d×%d; the limit is %d payoffs, except in a sparse file or a float64 .npy in C order",
			rows, columns, MaxCells)
	}
	return nil
}

// Usable reports whether v can be a payoff.
func Usable(v float64) bool { return math.Abs(v) <= games.MaxPayoff }

// Number reads one cell by itself: a decimal, a fraction or a percentage. It
// refuses 1,234, which only the rest of a table could explain.
func Number(cell string) (v float64, ok bool) {
	if v, ok = number.Float(cell); !ok {
		plain, _ := number.Alone(cell)
		v, ok = number.Float(plain)
	}
	return v, ok && Usable(v)
}

// Quote returns a user's text, cut short and escaped, for a message.
func Quote(text string) string {
	const most = 40
	for i := range text {
		if i >= most {
			return strconv.Quote(text[:i]) + "…"
		}
	}
	return strconv.Quote(text)
}

// Count returns "1 cell", "2 cells" and so on.
func Count(n int, noun string) string { return prose.Count(n, noun, noun+"s") }

// FullRow returns row i of a with its zeros, in buffer if a does not store them.
func FullRow(buffer []float64, a games.Matrix, i int) []float64 {
	columns, values := a.Row(i)
	if len(values) == len(buffer) {
		return values
	}
	clear(buffer)
	for k, j := range columns {
		buffer[j] = values[k]
	}
	return buffer
}

// PassOver notes a part of the file that is not in the game, and any remark on it.
func (r *Result) PassOver(part, remark string) {
	r.LeftOut = append(r.LeftOut, part)
	r.Notef("passed over %s%s", part, remark)
}
