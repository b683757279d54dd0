package gamefile

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/jsongame"
)

// readJSON reads a .json game, whose payoffs may be in a file beside it.
func readJSON(s *source) (*format.Result, error) {
	// Only a neighbour can have sheets.
	inline := func(read func(*grid.Grid) (*format.Result, error)) func(*grid.Grid) (*format.Result, error) {
		return func(g *grid.Grid) (*format.Result, error) {
			if s.Sheet != "" {
				return nil, fmt.Errorf("--sheet %w: it holds one table", ErrDoesNotApply)
			}
			return read(g)
		}
	}
	if objects, err := jsongame.Objects(s.text); err != nil {
		return nil, err
	} else if objects != nil {
		return inline(s.readLogOrTable)(objects)
	}
	if nested, err := jsongame.Nested(s.text, grid.Labels(s.Labels)); err != nil {
		return nil, err
	} else if nested != nil {
		if s.Labels != string(grid.BothLabels) {
			s.Labels = "" // it has said where the outer keys go
		}
		return inline(s.readLogOrTable)(nested)
	}
	plain := &source{Options: Options{Encoding: s.Encoding, Decimal: s.Decimal, Neighbour: s.Neighbour}, file: new(File), path: s.path, isNeighbour: s.isNeighbour, inMemory: s.inMemory}
	matrices := jsongame.Matrices{
		Inline: inline(s.readTable), Frame: inline(s.readLogOrTable), Named: s.readNeighbour, InlineTerm: plain.readTable, NamedTerm: plain.readNeighbour,
		Limit: s.limit,
	}
	if s.Neighbour != nil {
		matrices.Floats = s.readFloats
	}
	return jsongame.Read(s.text, matrices)
}

func (s *source) readFloats(name string) (games.Matrix, error) {
	data, err := s.Neighbour(name)
	if err != nil {
		return nil, err
	}
	f, err := Parse(name, data, Options{From: "npy"})
	if err != nil {
		return nil, err
	}
	a, _ := f.Game.Matrix()
	return a, nil
}

func (s *source) limit() (context.Context, context.CancelFunc) {
	if s.Limit == nil {
		return context.Background(), func() {}
	}
	return s.Limit()
}

func (s *source) readNeighbour(name string) (*format.Result, error) {
	if s.isNeighbour {
		return nil, errors.New("a matrix file cannot name another")
	}
	if s.inMemory && s.Neighbour == nil {
		return nil, errors.New("only a game that is read from a file can name another; give the matrix itself")
	}
	if !s.inMemory && !filepath.IsLocal(name) {
		return nil, errors.New("the matrix file must be in the folder of the game's file, or below it")
	}
	opts := s.Options
	opts.From = ""
	neighbour := &source{Options: opts, file: s.file, isNeighbour: true, path: filepath.Dir(s.path) + string(filepath.Separator) + name}
	if s.inMemory {
		data, err := s.Neighbour(name)
		if err != nil {
			return nil, err
		}
		neighbour.data, neighbour.inMemory = data, true
	}
	result, err := neighbour.read()
	if err != nil {
		return nil, err
	}
	if _, ok := result.Game.Matrix(); !ok {
		return nil, errors.New("the file must hold a plain matrix")
	}
	return result, nil
}
