package gamefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/number"
	"github.com/saddle/saddle/internal/safefile"
)

// ErrFormat is wrapped in the error for a format that is not known, or that a file's name does not show.
var ErrFormat = errors.New("unknown format")

// Write writes g to a file, or to standard output if path is "-". If it fails,
// the old file is left whole. The notes say what the format could not hold.
//
// The format is one of Formats, or "" to go by the extension; standard output
// or a device then gets the plainest text that holds the game. A path that ends in .gz is gzipped.
func Write(path, formatName string, g *games.Game) (notes []string, err error) {
	return (&File{}).write(path, formatName, g)
}

// write writes g, which may use the memory of f.
func (f *File) write(path, formatName string, g *games.Game) (notes []string, err error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	isStream := path == "-" || safefile.IsStream(path)
	c, err := outputCodec(path, formatName, isStream, g)
	if err != nil {
		return nil, err
	}
	a, _ := g.Payoffs.(games.Matrix)
	if err := c.checkHolds(g, a); err != nil {
		return nil, err
	}
	notes = c.dropped(g, a)
	write := func(w io.Writer) error { return f.watch(func() error { return c.write(w, g, a) }) }
	output := func(w io.Writer) error {
		switch {
		case strings.HasSuffix(strings.ToLower(path), ".gz"):
			packer := gzip.NewWriter(w)
			return cmp.Or(write(packer), packer.Close())
		case !isStream || c.holds&notText != 0:
			return write(w)
		}
		changed, err := writeEscaped(w, write)
		if changed && c.name != "json" {
			notes = append(notes, "control characters in names were written as escapes; a file would keep them as they are")
		}
		return err
	}
	if path == "-" {
		err = output(os.Stdout)
	} else {
		err = safefile.Write(path, output)
	}
	return notes, err
}

// Write is the function Write for the game of f. If f was read with
// Options.Exact, no digit is lost that the format can hold.
func (f *File) Write(path, formatName string) (notes []string, err error) {
	g := *f.Game
	if f.read == nil { // the caller made f
		return Write(path, formatName, &g)
	} else if a, ok := g.Payoffs.(games.Matrix); ok && !f.read.Rounded { // the shortest decimals are the numbers as written, and far quicker
		g.Payoffs = a.WithExact(nil)
	} else if spelled := f.read.Spelled; spelled != nil && g.Payoffs == games.Operator(spelled.Dense) {
		g.Payoffs = spelled
	}
	err = f.Use(func() (err error) {
		notes, err = f.write(path, formatName, &g)
		return err
	})
	return notes, err
}

// Text returns g in the plainest text format that holds it, which Parse knows without a name.
func Text(g *games.Game) (string, error) {
	if err := g.Validate(); err != nil {
		return "", err
	}
	c := plainest(g)
	a, _ := g.Payoffs.(games.Matrix)
	if err := c.checkHolds(g, a); err != nil {
		return "", err
	}
	var text strings.Builder
	err := c.write(&text, g, a)
	return text.String(), err
}

func plainest(g *games.Game) *codec {
	_, isMatrixGame := g.Matrix()
	_, isSparse := g.Payoffs.(*games.Sparse)
	switch {
	case isTree(g):
		return named("efg")
	case !isMatrixGame:
		return named("json")
	case isSparse && g.Row.Labels == nil:
		return named("mtx")
	}
	return named("csv")
}

func outputCodec(path, formatName string, isStream bool, g *games.Game) (*codec, error) {
	c := named(formatName)
	switch {
	case formatName != "":
	case !isStream || byExtension(path) != nil:
		c = byExtension(path)
	default:
		c = plainest(g)
	}
	if c == nil {
		return nil, fmt.Errorf("%w for %s; give it a usual extension, or say --to and one of %s",
			ErrFormat, format.Quote(path), strings.Join(Formats(), ", "))
	}
	return c, nil
}

func isTree(g *games.Game) bool {
	_, ok := g.Payoffs.(*games.Tree)
	return ok
}

// checkHolds refuses a game that would not be the same game when read back.
func (c *codec) checkHolds(g *games.Game, a games.Matrix) error {
	_, isMatrixGame := g.Matrix()
	switch holdsTrees := c.holds&trees != 0; {
	case isTree(g) && holdsTrees:
		return nil
	case isTree(g):
		return fmt.Errorf("the game is a tree, which %s cannot hold; write it as .efg", c.name)
	case holdsTrees:
		return errors.New("efg holds only game trees; Gambit reads a matrix game as .nfg")
	case a == nil:
		return errors.New("the payoffs are known only by their products, so they cannot be written")
	case !isMatrixGame && c.holds&sets == 0:
		return fmt.Errorf("the game has sets, linear terms or costs, which %s cannot hold; write it as .json", c.name)
	case c.name == "records" && (label.HasRepeats(g.Row.Labels) || label.HasRepeats(g.Column.Labels)):
		return errors.New("two strategies share a label, so records could not tell them apart; write a table")
	}
	if rows, columns := a.Dims(); c.holds&sparsity == 0 && a.Stored()/columns < rows {
		if err := format.CheckDense(rows, columns); err != nil {
			return fmt.Errorf("%w; write it as .npz or .mtx", err)
		}
	}
	_, err := games.RangeOf(a)
	return err
}

// dropped returns a note for each part of g that the format cannot hold.
func (c *codec) dropped(g *games.Game, a games.Matrix) (notes []string) {
	lacks := func(f features) bool { return c.holds&f == 0 }
	note := func(text string) { notes = append(notes, c.name+" "+text) }
	if lacks(labels) && (g.Row.Labels != nil || g.Column.Labels != nil) {
		note("holds no labels, so they were dropped")
	}
	if !lacks(noControls) && slices.ContainsFunc(slices.Concat(g.Row.Labels, g.Column.Labels), hasControls) {
		note("holds no control characters, so those in labels were replaced")
	}
	if lacks(names) && g.Title+g.Row.Name+g.Column.Name != "" {
		note("holds no title and no players' names, so they were dropped")
	}
	if lacks(losses) && g.Minimize {
		note("cannot say that the payoffs are losses; read the file with --minimize")
	}
	if lacks(decimals) && a != nil && a.HasExact() && anyPayoff(g, a, isRounded) {
		note("holds 64-bit floats, so fractions and longer numbers were rounded to those")
	} else if lacks(fractions) && a != nil && a.HasExact() && anyPayoff(g, a, isFraction) {
		note("holds no fractions, so they were rounded to 64-bit floats")
	}
	return notes
}

func hasControls(label string) bool {
	return strings.ContainsFunc(label, func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' })
}

// anyPayoff reports whether a test holds for some payoff, given in full and as a float64.
func anyPayoff(g *games.Game, a games.Matrix, test func(inFull []byte, v float64) bool) bool {
	var inFull []byte
	for i := range g.Row.Set.Dim() {
		for j, v := range games.Entries(a, i) {
			if inFull = format.AppendPayoff(inFull[:0], g, i, j, v); test(inFull, v) {
				return true
			}
		}
	}
	return false
}

func isRounded(inFull []byte, v float64) bool  { return !number.IsShortest(string(inFull), v) }
func isFraction(inFull []byte, _ float64) bool { return slices.Contains(inFull, '/') }
