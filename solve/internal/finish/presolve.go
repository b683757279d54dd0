package finish

import (
	"math"

	"github.com/saddle/saddle/duality"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/solve/internal/termination"
)

// Presolve looks at the pure strategies of a sparse matrix game. Among many zeros, some
// often cannot lose at all. They make the game so degenerate that play and pivots both crawl.
type Presolve struct {
	looked bool // for a saddle point
	Game   *games.Game
	Solve  Nested
}

// Name is "presolve".
func (*Presolve) Name() string { return "presolve" }

// Bid lets play have a short try at a rough answer, and a longer one before a nested solve.
func (s *Presolve) Bid(m *termination.Monitor, o *Outlook) Bid {
	if !o.Stalled && (s.looked && o.Rounds < 100 || m.Tol > 0 && o.Rounds < 16) {
		return never
	}
	return Bid{}
}

// Run offers a saddle point in pure strategies. The second time, it tries whether a safe strategy is optimal.
func (s *Presolve) Run(m *termination.Monitor, _ *Outlook, _ float64) (float64, Outcome) {
	a, _ := s.Game.Matrix()
	transposed, sign := a.T().(games.Matrix), s.Game.Sign()
	i, maximin := safest(a, sign)
	j, minimax := safest(transposed, -sign)
	m.Work.Products += 2
	if maximin != -minimax && !s.looked && (maximin == 0 || minimax == 0) {
		s.looked = true
		return 0, Ready
	}
	rows, columns := a.Dims()
	p := games.Profile{Row: make([]float64, rows), Column: make([]float64, columns)}
	p.Row[i], p.Column[j] = 1, 1
	if maximin == -minimax || minimax == 0 && s.holdTo0(m, p.Row, a, transposed, sign) || maximin == 0 && s.holdTo0(m, p.Column, transposed, a, -sign) {
		m.Examine(p)
		m.EndRound()
	}
	return 0, Done
}

// safest returns the row whose least entry, times sign, is the greatest.
func safest(a games.Matrix, sign float64) (best int, guarantee float64) {
	m, n := a.Dims()
	guarantee = math.Inf(-1)
	for i := range m {
		least := math.Inf(1)
		_, values := a.Row(i)
		if len(values) < n {
			least = 0
		}
		for k := 0; k < len(values) && least > guarantee; k++ {
			least = min(least, sign*values[k])
		}
		if least > guarantee {
			best, guarantee = i, least
		}
	}
	return best, guarantee
}

// holdTo0 sets x to a mixture of the rows of sign·a that loses nothing, if it finds one.
// Of the game that is left, only the sign of the value matters.
func (s *Presolve) holdTo0(m *termination.Monitor, x []float64, a, transposed games.Matrix, sign float64) bool {
	_, n := a.Dims()
	dropped, gainers := dropUnsafe(a, transposed, sign)
	place, left := make([]int32, n), 0 // of each column among those that are left
	for j := range place {
		place[j] = int32(left)
		left += min(1, gainers[j])
	}
	var kept []int
	var entries []games.Entry
	for i := range x {
		if !dropped[i] {
			for j, v := range games.Entries(a, i) {
				if v != 0 {
					entries = append(entries, games.Entry{Row: int32(len(kept)), Column: place[j], Value: sign * v})
				}
			}
			kept = append(kept, i)
		}
	}
	rest, _ := games.NewSparse(len(kept), left, entries)
	found, err := s.Solve(games.New(rest), termination.Criteria{Tol: m.Tol / 2, MaxRounds: m.MaxRounds, Decides: func(c duality.Certificate) bool {
		return c.Lower >= 0 || c.Upper < 0
	}})
	if err != nil || found.Proof().Upper < 0 {
		return false
	}
	clear(x)
	for k, i := range kept {
		x[i] = found.Best().Row[k]
	}
	return true
}

// dropUnsafe marks the rows of sign·a that a mixture which loses nothing must avoid: each that loses to a column against
// which no row gains. Both drop out, which may free more. It also counts the rows left that gain against each column.
func dropUnsafe(a, transposed games.Matrix, sign float64) (dropped []bool, gainers []int) {
	m, n := a.Dims()
	dropped, gainers = make([]bool, m), make([]int, n)
	var safe []int
	for j := range n {
		for _, v := range games.Entries(transposed, j) {
			if sign*v > 0 {
				gainers[j]++
			}
		}
		if gainers[j] == 0 {
			safe = append(safe, j)
		}
	}
	for k := 0; k < len(safe); k++ {
		for i, v := range games.Entries(transposed, safe[k]) {
			if dropped[i] || v == 0 {
				continue
			}
			dropped[i] = true
			for j, v := range games.Entries(a, i) {
				if sign*v > 0 {
					gainers[j]--
					if gainers[j] == 0 {
						safe = append(safe, j)
					}
				}
			}
		}
	}
	return dropped, gainers
}
