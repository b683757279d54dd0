package worker

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve"
)

// The steps of a matrix message, after which the game is solved.
// Each is four float64s, its number and three arguments, and then any payoffs.
const (
	useStep       = iota // id: the solver that the next steps are for; 0, as at first, for one that is not kept
	loadStep             // m, n, and the payoffs row by row
	addRowStep           // n, and the payoffs
	addColumnStep        // m, and the payoffs
	setStep              // i, j, payoff
	forgetStep           // id
)

// plainOptions are those of the last matrix message, which the next one is likely to repeat.
type plainOptions struct {
	text string
	*order
	solve.Options
}

func (p *plainOptions) set(text []byte) error {
	if p.order != nil && p.text == string(text) {
		return nil
	}
	var options map[string]json.RawMessage
	if err := json.Unmarshal(text, &options); err != nil {
		return err
	}
	o, err := newOrder("solve", options)
	if err != nil {
		return err
	}
	opts, err := o.SolverOptions()
	if err == nil {
		*p = plainOptions{string(text), o, opts}
	}
	return err
}

func (w *Worker) solveMatrix(ctx context.Context, f frame) (frame, error) {
	if err := w.plain.set(f.text); err != nil {
		return frame{}, err
	}
	defer limitThreads(w.plain.front.Threads)()
	s, g, err := w.takeSteps(wordsOf(f.body))
	if err != nil {
		return frame{}, err
	}
	ctx, cancel := w.plain.Limit(ctx)
	defer cancel()
	began := time.Now()
	var r *solve.Result
	if s != nil {
		r, err = s.Solve(ctx)
		g = s.Game()
	} else {
		r, err = solve.Game(ctx, g, w.plain.Options)
	}
	if err != nil {
		return frame{}, err
	}
	w.record = appendRecord(w.record[:0], r, duality.Shortfalls(g, r.Profile), time.Since(began))
	w.text = append(append(append(w.text[:0], r.Status...), '\n'), r.Work.EndedIn...)
	return frame{recordKind, bytesOf(w.record), w.text}, nil
}

// takeSteps returns the solver that is to solve, or else a game in the memory of the steps.
func (w *Worker) takeSteps(steps []float64) (s *solve.Solver, g *games.Game, err error) {
	take := func(n int) []float64 {
		taken := steps[:n]
		steps = steps[n:]
		return taken
	}
	for id := 0; len(steps) > 0 && err == nil; {
		head := take(4)
		step, a, b, c := head[0], int(head[1]), int(head[2]), head[3]
		switch step {
		case useStep:
			id, s = a, w.solvers[a]
		case loadStep:
			payoffs := take(a * b)
			if id != 0 {
				payoffs = slices.Clone(payoffs)
			}
			g = games.New(games.NewDense(a, b, payoffs))
			g.Minimize = w.plain.Game.Minimize
			if id != 0 {
				s, err = solve.New(g, w.plain.Options)
				w.solvers[id] = s
			}
		case addRowStep:
			err = s.AddRow(take(a))
		case addColumnStep:
			err = s.AddColumn(take(a))
		case setStep:
			err = s.Set(a, b, c)
		case forgetStep:
			delete(w.solvers, a)
		default:
			err = fmt.Errorf("unknown step %v", step)
		}
	}
	return s, g, err
}
