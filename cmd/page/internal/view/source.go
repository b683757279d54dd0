package view

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/saddle/saddle/games/gamefile"
)

// A source is a file as it was read in one way. Nothing changes it.
type source struct {
	name    string
	data    []byte
	options gamefile.Options

	file    *gamefile.File
	payoffs *payoffs // nil if the game has no table
}

// A shelf keeps the latest file, so that an edit or a switch does not read it again.
type shelf []*source

func (s *shelf) read(name string, data []byte, options gamefile.Options) (*source, error) {
	const most = 2 // ways of reading: a log is read for solving before it is for ranking
	key := options
	key.Limit = nil
	*s = slices.DeleteFunc(*s, func(kept *source) bool { return kept.name != name || !bytes.Equal(kept.data, data) })
	for _, kept := range *s {
		if reflect.DeepEqual(kept.options, key) {
			return kept, nil
		}
	}
	*s = slices.Delete(*s, 0, max(0, len(*s)+1-most))
	file, err := gamefile.Parse(name, data, options)
	if err != nil {
		return nil, err
	}
	read := &source{name, data, key, file, payoffsOf(file, options)}
	*s = append(*s, read)
	return read, nil
}

// size counts the cells of a table, or the leaves of a tree.
func (s *source) size() float64 {
	if tree, ok := s.file.Game.Tree(); ok {
		return float64(tree.Stored())
	}
	m, n := s.file.Game.Payoffs.Dims()
	return float64(m) * float64(n)
}

// lend returns a copy of the file, whose game may be given other payoffs and terms.
func (s *source) lend() *gamefile.File {
	file := *s.file
	file.Game, file.Notes = new(*file.Game), slices.Clip(file.Notes)
	return &file
}
