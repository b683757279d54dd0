package finish

import (
	"math"
	"math/bits"
	"slices"

	"github.com/saddle/saddle/solve/internal/play"
	"github.com/saddle/saddle/solve/internal/termination"
)

// LooksPerDoubling is how often play is weighed against the finishes, while its rounds double.
const LooksPerDoubling = 4

// A Schedule shares the work between play and the finishes, by what each says
// that it would cost. A finish that overruns its budget hands back to play, and
// is tried again once play has cost as much. So none can waste more than a share of the time.
type Schedule struct {
	Outlook
	entries []entry
	least   float64                         // of play's gaps
	leasts  [2*LooksPerDoubling + 1]float64 // at the looks since a quarter of the rounds
}

type entry struct {
	Stage
	spent float64
}

// Reset begins a solve whose rounds have that cost, and would be at least that many.
func (s *Schedule) Reset(roundCost float64, leastRounds int) {
	clear(s.entries)
	*s = Schedule{Outlook: Outlook{RoundCost: roundCost, Least: roundCost * float64(leastRounds), Ahead: math.Inf(1)}, entries: s.entries[:0], least: math.Inf(1)}
}

// Add takes a stage. Of equal bids, the first wins.
func (s *Schedule) Add(stage Stage) { s.entries = append(s.entries, entry{Stage: stage}) }

// Record takes a round of play, and reports whether it is time to Look.
func (s *Schedule) Record(gap float64) bool {
	s.Rounds++
	s.least = min(s.least, gap)
	return s.Rounds >= LooksPerDoubling && s.Rounds%(1<<bits.Len(uint(s.Rounds))/(2*LooksPerDoubling)) == 0
}

// Look works out when play would reach the target. Its gap falls as a power of the
// rounds at first and exponentially in the end, so the forecast is the geometric mean of those two.
func (s *Schedule) Look(method play.Method, target float64) {
	copy(s.leasts[:], s.leasts[1:])
	s.leasts[len(s.leasts)-1] = s.least
	s.Play = method
	left, gained := max(1, math.Log(s.least/target)), math.Log(s.leasts[0]/s.least)
	exponential, power := 0.75*left/gained, math.Pow(4, left/gained)-1
	s.Ahead = s.Spent() * math.Sqrt(exponential*power)
	if !(s.Ahead > 0) {
		s.Ahead = math.Inf(1)
	}
}

// RunFinish runs the cheapest finish if its time has come, and reports whether it did.
func (s *Schedule) RunFinish(m *termination.Monitor) bool {
	const leastOverrun, mostOverrun = 8, 64
	best, bid, rival := s.cheapest(m)
	if best < 0 || !s.due(bid) || !m.Running() {
		return !m.Running()
	}
	e := &s.entries[best]
	m.Work.EndedIn = e.Name()
	spent, outcome := e.Run(m, &s.Outlook, min(max(leastOverrun*bid.Cost, rival), mostOverrun*bid.Cost))
	e.spent += spent
	if outcome == Exhausted {
		s.entries, s.Stalled = s.entries[:0], true
	} else if outcome == Done || outcome == Beaten || s.Stalled && outcome != Ready {
		s.entries = slices.Delete(s.entries, best, best+1)
	}
	s.Defeated = s.Defeated || outcome == Defeated || outcome == Beaten
	if outcome == Defeated && m.Running() && m.WithinRounding() {
		s.Rounded, s.Stalled = true, true
	}
	return true
}

// cheapest returns the entry with the lowest bid, or −1, and the least that play or any other would cost.
func (s *Schedule) cheapest(m *termination.Monitor) (best int, bid Bid, rival float64) {
	best, bid, rival = -1, never, s.Ahead
	for k, e := range s.entries {
		b := e.Bid(m, &s.Outlook)
		b.Cost, b.Wait = max(b.Cost, 2*e.spent), max(b.Wait, e.spent)
		rival = min(rival, max(b.Cost, bid.Cost))
		if b.Cost < bid.Cost {
			best, bid = k, b
		}
		if bid.Cost == 0 {
			break
		}
	}
	return best, bid, rival
}

// due reports whether a finish with that bid should take over from play now.
func (s *Schedule) due(bid Bid) bool {
	playWins := s.Ahead < bid.Cost && s.Spent() < 2*bid.Cost
	skipsPlay := s.Rounds == 0 && bid.Cost <= s.Least
	return s.Stalled || skipsPlay || !playWins && s.Spent() >= bid.Wait
}
