// Package gamefile reads and writes games in every format that saddle knows,
// chosen by a file's name and contents. docs/formats.md describes them.
package gamefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/internal/chart"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/jsongame"
	"github.com/saddle/saddle/games/internal/logtable"
	"github.com/saddle/saddle/games/matchlog"
)

// Options settle what a file leaves open. The zero value reads it as it looks,
// and refuses it where it could be read in two ways. The JSON keys are the command's flags.
type Options struct {
	From     string `json:"from,omitempty"`     // one of Formats, whatever the file's name
	Labels   string `json:"labels,omitempty"`   // the sides of a table that hold labels: none, rows, columns or both
	Encoding string `json:"encoding,omitempty"` // of text that is not UTF-8 and has no byte order mark, such as windows-1252
	Sheet    string `json:"sheet,omitempty"`    // the name or number of a sheet, or of a table in Markdown
	Blank    string `json:"blank,omitempty"`    // the payoff for blank cells that nothing else fills, such as 0, 50% or 1/2
	Decimal  string `json:"decimal,omitempty"`  // the decimal mark: point or comma
	Exact    bool   `json:"-"`                  // give the matrix its exact entries, unless the file holds binary floats

	PairSum string   `json:"pair-sum,omitempty"` // rows and columns are the same strategies, and opposite cells add up to this
	Wins    bool     `json:"wins,omitempty"`     // the cells count the row's wins against the column
	Drop    []string `json:"drop,omitempty"`     // the rows, columns, agents or tasks to leave out

	// Columns names those of a match log, by heading or number from 1: the two
	// sides and then the result, or a score for each, or nothing if the first won.
	Columns []string `json:"columns,omitempty"`
	// Codes are what a log's column of results has for a win of the first side,
	// for a loss and for any ties. The one code "payoff" says that it has payoffs,
	// and "higher" or "lower" which of two scores wins, also in a cross table.
	Codes []string `json:"codes,omitempty"`
	// Count is the column of a log that says how often each line's match was played, or "none".
	Count string `json:"count,omitempty"`
	// Tasks says that the table scores agents on tasks, which are its "rows" or its "columns".
	Tasks string `json:"-"`
	// LeaveBlanks gives 0 to the cells that Blank would fill, for a caller that
	// deals with File.Blanks itself.
	LeaveBlanks bool `json:"-"`
	// League says that the table is of agents against each other, so that cells
	// which look like counts of wins are read as with Wins.
	League bool `json:"-"`
	// Losses says that the caller takes the cells for the row player's losses, so a heading that suggests so raises no question.
	Losses bool `json:"-"`
	// Map leaves the payoffs of a large .npy file on the disk, where they may
	// exceed memory. Work on such a game within File.Use; it ends at File.Close.
	Map bool `json:"-"`
	// Stacks admits a NumPy array of three dimensions, as File.Stack.
	Stacks bool `json:"-"`
	// Neighbour, if not nil, gives Parse the bytes of the files that a JSON game names.
	// A table in pandas' "split" form, with an index, may then name a .npy array as its "data".
	Neighbour func(name string) ([]byte, error) `json:"-"`
	// Limit, if not nil, gives the context of each solve that checks a JSON game's constraints or costs.
	Limit func() (context.Context, context.CancelFunc) `json:"-"`
}

// ErrDoesNotApply is in the error for an option that the file's format has no use for.
var ErrDoesNotApply = format.ErrDoesNotApply

// A File is a game that has been read.
type File struct {
	Game   *games.Game
	Name   string          // the path, or "standard input"
	Notes  []string        // what was passed over, filled in or inferred
	Blanks [][2]int        // the row and column of each payoff that Options.Blank gave
	Log    *matchlog.Table // if the file is a match log
	Stack  *games.Stack    // if it holds many games, of which Game is the first

	// Sample has the games behind each payoff, if the file tells them, and which payoffs are estimates.
	counts.Sample

	read    *format.Result
	mayMap  bool
	mapping *mapping
}

// Read reads the game in a file, or in standard input if path is "-".
func Read(path string, opts Options) (*File, error) {
	return (&source{Options: opts, path: path}).open()
}

// Parse reads the game in the bytes of a file, which the game may share. The
// name is for messages, and its extension counts as in Read. No file is opened.
func Parse(name string, data []byte, opts Options) (*File, error) {
	return (&source{Options: opts, path: name, data: data, inMemory: true}).open()
}

func (s *source) open() (*File, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	f := &File{Name: s.path, mayMap: s.Map}
	if s.file = f; s.path == "-" {
		f.Name = "standard input"
	}
	var result *format.Result
	err := f.watch(func() (err error) {
		result, err = s.read()
		return err
	})
	if err != nil {
		f.Close()
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	f.take(result)
	return f, nil
}

// Validate reports an option whose value is not among those allowed.
func (o Options) Validate() error {
	if _, err := format.Decoder(o.Encoding); err != nil {
		return err
	}
	if n := len(o.Columns); n == 1 || n > 4 {
		return errors.New("the columns of a match log are LEFT,RIGHT,RESULT, or WINNER,LOSER, or LEFT,RIGHT and a score or total for each")
	}
	if len(o.Codes) == 1 && !slices.Contains([]string{"payoff", "higher", "lower"}, o.Codes[0]) {
		return errors.New("the codes of a match log are WIN,LOSS or WIN,LOSS,TIE, or one of the words payoff, higher and lower")
	}
	if o.From != "" && named(o.From) == nil {
		return fmt.Errorf("unknown format %s; expected one of %v", format.Quote(o.From), Formats())
	}
	return o.forGrid().Validate()
}

func (o Options) forGrid() grid.Options {
	return grid.Options{
		Options: chart.Options{Blank: o.Blank, PairSum: o.PairSum, Wins: o.Wins, LeaveBlanks: o.LeaveBlanks, League: o.League},
		Labels:  grid.Labels(o.Labels), Drop: o.Drop, Decimal: o.Decimal, Exact: o.Exact, Records: o.From == "records",
		AnySpace: o.From == "text", DrawsAt: drawsAt(o.Codes), Winner: winner(o.Codes), Losses: o.Losses,
	}
}

// Constrain narrows the set of p to constraints as a person types them, such as "Aggro + 2*Big Combo <= 40%".
func Constrain(ctx context.Context, p *games.Player, texts ...string) (err error) {
	parser, constraints := jsongame.NewConstraintParser(p), make([]games.Constraint, len(texts))
	for k, text := range texts {
		if constraints[k], err = parser.Parse(text); err != nil {
			return err
		}
	}
	set, err := games.Constrain(ctx, p.Set, constraints...)
	if err == nil {
		p.Set = set
	}
	return err
}

// A source is a file being read.
type source struct {
	Options
	file        *File
	path        string
	isNeighbour bool // a .json game names this file as its matrix
	isDelimited bool
	inMemory    bool // data was given

	data []byte
	text string // data decoded, unless its format is binary
}

func (s *source) read() (_ *format.Result, err error) {
	if s.data, err = s.load(); err != nil {
		if e, ok := errors.AsType[*fs.PathError](err); ok {
			err = e.Err // the caller names the file
		}
		return nil, err
	}
	if len(s.data) == 0 {
		return nil, errors.New("the input is empty")
	}
	c, err := s.codec()
	if err == nil {
		err = s.checkOptions(c)
	}
	if err != nil {
		return nil, err
	} else if c.grid != nil {
		return s.readGrid(c)
	}
	result, err := c.read(s)
	if err == nil && result.Stack != nil {
		return result, s.admitStack(result.Stack)
	}
	if err != nil || c.name == "json" || s.file.Log != nil {
		return result, err
	}
	return s.completeChart(result)
}

func (s *source) admitStack(stack *games.Stack) error {
	if !s.Stacks || s.isNeighbour {
		return fmt.Errorf("the array has shape [%d %d %d]: it is a stack of games, which only solve takes; one game has two dimensions", stack.Count, stack.Rows, stack.Columns)
	} else if s.Wins || s.PairSum != "" {
		return fmt.Errorf("--wins or --pair-sum %w: it holds a stack of games", ErrDoesNotApply)
	}
	return nil
}

func (s *source) readLogOrTable(g *grid.Grid) (*format.Result, error) {
	if s.Tasks != "" && s.Columns == nil {
		return s.readScores(g)
	}
	if result, err := s.readLog(g); err != logtable.ErrNotALog {
		return result, err
	}
	return s.readTable(g)
}
