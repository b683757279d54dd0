package games

import "fmt"

// A Stack is many games of one shape, which differ only in their payoffs.
type Stack struct {
	Count, Rows, Columns int
	Payoffs              []float64 // game by game, and each row by row
	Minimize             bool      // as in a Game

	// Row and Column are the players of every game. One with no Set mixes.
	Row, Column Player
}

// At returns the payoffs of game k, counting from 0, in the stack's own memory.
func (s *Stack) At(k int) []float64 { return s.Payoffs[k*s.Rows*s.Columns:][:s.Rows*s.Columns] }

// Validate reports whether the payoffs fill the stack's shape. It does not read them.
func (s *Stack) Validate() error {
	if s.Rows < 1 || s.Columns < 1 {
		return fmt.Errorf("the games are %d×%d: each player needs a strategy", s.Rows, s.Columns)
	}
	if n := len(s.Payoffs); n%s.Rows != 0 || n/s.Rows%s.Columns != 0 || n/s.Rows/s.Columns != s.Count {
		return fmt.Errorf("%d payoffs do not make %d games of %d×%d", n, s.Count, s.Rows, s.Columns)
	}
	return nil
}
