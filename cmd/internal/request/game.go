package request

import (
	"cmp"
	"context"
	"reflect"
	"runtime"

	"github.com/saddle/saddle/games/gamefile"
)

// A Game says where the game is: in a Recipe or the bytes of a file, or else at Path.
type Game struct {
	Path   string  `json:"path,omitempty"` // "-" is standard input; beside the others, only a name
	Data   []byte  `json:"data,omitzero"`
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

func (s Game) check() error {
	if s.Recipe != nil && !reflect.ValueOf(s.Options).IsZero() {
		return Usage.Errorf("the options for reading a file do not apply to a generated game")
	}
	if err := s.Validate(); err != nil {
		return Usage.Errorf("%v", err)
	}
	return notNegative("entropy", s.Entropy)
}

// open reads or makes the game. limit is for the checks of its constraints. The caller closes the file.
func (s Game) open(limit func() (context.Context, context.CancelFunc)) (file *gamefile.File, err error) {
	s.Limit, s.Losses = limit, s.Minimize
	file = &gamefile.File{Name: cmp.Or(s.Path, "the game")}
	switch {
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
