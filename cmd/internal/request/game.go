package request

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"runtime"
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/gamefile"
)

// A Game says where the game is: in an Array, a Recipe or the bytes of a file, or else at Path.
type Game struct {
	Path   string  `json:"path,omitempty"` // "-" is standard input; beside the others, only a name
	Data   []byte  `json:"data,omitzero"`
	Array  *Array  `json:"array,omitempty"`
	Recipe *Recipe `json:"recipe,omitempty"`

	gamefile.Options      // for a file or its bytes
	Minimize         bool `json:"minimize,omitempty"`

	// These add to what the game itself says.
	ConstrainRow    []string `json:"constrain-row,omitempty"`
	ConstrainColumn []string `json:"constrain-column,omitempty"`
	Entropy         float64  `json:"entropy,omitempty"` // both players' τ

	// Open, if not nil, reads the file for a front that keeps or edits it. The request may change the File and its Game, but not what those point to.
	Open func(gamefile.Options) (*gamefile.File, error) `json:"-"`
}

// An Array is a dense matrix game, which shares the memory of Payoffs.
type Array struct {
	Rows         int       `json:"rows"`
	Columns      int       `json:"columns"`
	Payoffs      []float64 `json:"payoffs"` // row by row
	RowLabels    []string  `json:"row-labels,omitempty"`
	ColumnLabels []string  `json:"column-labels,omitempty"`
}

func (a *Array) game() (*games.Game, error) {
	if n := len(a.Payoffs); a.Rows < 1 || n%a.Rows != 0 || n/a.Rows != a.Columns {
		return nil, fmt.Errorf("%d payoffs do not make a game of %d×%d", n, a.Rows, a.Columns)
	}
	g := games.New(games.NewDense(a.Rows, a.Columns, a.Payoffs))
	g.Row.Labels, g.Column.Labels = a.RowLabels, a.ColumnLabels
	return g, g.Validate()
}

func (s Game) check() error {
	if (s.Array != nil || s.Recipe != nil) && !reflect.ValueOf(s.Options).IsZero() {
		return Usage.Errorf("the options for reading a file do not apply to an array or a generated game")
	}
	if err := s.Validate(); err != nil {
		return Usage.Errorf("%v", err)
	}
	return notNegative("entropy", s.Entropy)
}

// open reads or makes the game. limit is for the checks of its constraints. The caller closes the file.
func (s Game) open(limit func() (context.Context, context.CancelFunc)) (file *gamefile.File, err error) {
	s.Limit = limit
	file = &gamefile.File{Name: cmp.Or(s.Path, "the game")}
	switch {
	case s.Array != nil:
		file.Game, err = s.Array.game()
	case s.Recipe != nil:
		file.Game, err = s.Recipe.game()
	case s.Open != nil:
		file, err = s.Open(s.Options)
	case s.Data != nil:
		file, err = gamefile.Parse(file.Name, s.Data, s.Options)
	default:
		file, err = gamefile.Read(s.Path, s.Options)
	}
	if err != nil {
		return nil, err
	}
	const largeTree = 50_000 // leaves
	if tree, ok := file.Game.Tree(); ok && tree.Stored() > largeTree {
		runtime.GC() // the solver then reuses the reader's memory, which is quicker than fresh pages
	}
	file.Game.Minimize = file.Game.Minimize || s.Minimize
	ctx, cancel := limit()
	defer cancel()
	if err := s.addTerms(ctx, file.Game); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// addTerms gives the players the constraints and the entropy of the options.
func (s Game) addTerms(ctx context.Context, g *games.Game) error {
	if _, isTree := g.Payoffs.(*games.Tree); isTree && (s.Entropy > 0 || len(s.ConstrainRow)+len(s.ConstrainColumn) > 0) {
		return Usage.Errorf("--constrain-row, --constrain-column and --entropy are not for a game tree; --lock fixes moves in one")
	}
	for side, p := range [...]*games.Player{&g.Row, &g.Column} {
		name := [...]string{"row", "column"}[side]
		if texts := [...][]string{s.ConstrainRow, s.ConstrainColumn}[side]; len(texts) > 0 {
			if err := gamefile.Constrain(ctx, p, texts...); err != nil {
				return fmt.Errorf("--constrain-%s: %w", name, err)
			}
		}
		if tau := games.Entropy(s.Entropy); tau > 0 {
			if err := tau.Validate(p.Set); err != nil {
				return Usage.Errorf("--entropy: %s player: %w", name, err)
			}
			p.Costs = append(slices.DeleteFunc(slices.Clone(p.Costs), isEntropy), tau)
		}
	}
	return nil
}
