// Package players holds online learners, and the mirror maps, hints and steps
// that they are made of. A learner knows nothing of games: it plays a point of
// its set and then observes the gradient of its loss.
package players

import "math"

// A Learner plays one round after another.
type Learner interface {
	// Play returns this round's strategy. It is the learner's own memory, good
	// until the next Observe.
	Play() []float64
	// Observe takes the gradient of this round's loss and ends the round.
	Observe(loss []float64)
}

// A Step gives the step size η of round t, counting from 1. Regret bounds
// need it never to rise.
type Step func(t int) float64

// Constant is the step η in every round.
func Constant(eta float64) Step { return func(int) float64 { return eta } }

// Decaying is the step η/√t in round t.
func Decaying(eta float64) Step {
	return func(t int) float64 { return eta / math.Sqrt(float64(t)) }
}

// A Hint guesses the next loss gradient. It is called once a round with the
// gradient just seen, and sets next, which holds its last guess (zeros at
// first). The nil Hint always guesses 0, which makes a learner plain.
type Hint func(next, loss []float64)

// Previous guesses that the next gradient repeats the last.
func Previous(next, loss []float64) { copy(next, loss) }
