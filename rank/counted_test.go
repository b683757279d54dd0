package rank_test

import (
	"math"
	"slices"
	"testing"

	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/gametest"
	"github.com/saddle/saddle/rank"
)

// A record is the wins of one agent, by number, and of another.
type record struct {
	i, j         int
	wins, losses float64
}

func rankRecords(t *testing.T, n int, opts rank.Options, records ...record) *rank.Ranking {
	t.Helper()
	wins := map[[2]int]float64{}
	for _, r := range records {
		wins[[2]int{r.i, r.j}], wins[[2]int{r.j, r.i}] = r.wins, r.losses
	}
	r, err := rank.Agents(t.Context(), gametest.Fill(n, n, func(i, j int) float64 { return wins[[2]int{i, j}] }), opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAChainIsRankedInOrder(t *testing.T) {
	var chain []record
	for i := range 5 {
		chain = append(chain, record{i, i + 1, 6000 * float64(i+1), 4000 * float64(i+1)})
	}
	r := rankRecords(t, 6, rank.Options{Logit: true}, chain...)
	for k, a := range r.Agents {
		if a.Index != k || math.Abs(a.Rating+float64(k)*math.Log(1.5)) > 1e-9 || math.Abs(a.Elo-1000-(2.5-float64(k))*400*math.Log10(1.5)) > 1e-6 {
			t.Errorf("place %d has %+v", k, a)
		}
	}
	if r.Disagreement != nil || r.Agents[0].Played != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestGroupsAndProvisionalAgents(t *testing.T) {
	records := []record{{0, 1, 1, 2}, {2, 3, 600, 400}, {3, 4, 600, 400}, {4, 2, 600, 400}, {5, 2, 1, 0}}
	r := rankRecords(t, 6, rank.Options{}, records...)
	for k, want := range []rank.Agent{{Index: 2, Group: 1, Weight: 1. / 3}, {Index: 3, Group: 1, Weight: 1. / 3}, {Index: 4, Group: 1, Weight: 1. / 3},
		{Index: 5, Group: 1, Provisional: true, Rating: (0.5 + 0.25 + 0.25) / 3}, {Index: 1, Group: 2, Weight: 1}, {Index: 0, Group: 2, Rating: -1. / 6}} {
		if a := r.Agents[k]; a.Index != want.Index || a.Group != want.Group || a.Provisional != want.Provisional || math.Abs(a.Weight-want.Weight)+math.Abs(a.Rating-want.Rating) > 1e-9 {
			t.Errorf("place %d has %+v, want %+v", k, a, want)
		}
	}
	r = rankRecords(t, 6, rank.Options{Counts: counts.Options{MinGames: new(0), Resamples: new(0)}}, records...)
	if first := r.Agents[0]; first.Index != 5 || first.Weight != 1 || r.Resamples != 0 {
		t.Errorf("with everyone let in, got %+v", r)
	}
}

func TestAProvisionalAgentLinksNoGroups(t *testing.T) {
	records := []record{{0, 1, 60, 40}, {1, 2, 60, 40}, {3, 4, 70, 30}, {5, 0, 1, 0}, {5, 3, 1, 1}}
	agents := rankRecords(t, 6, rank.Options{}, records...).Agents
	for i, group := range []int{1, 1, 1, 2, 2, 2} {
		if agents[i].Index != i || agents[i].Group != group {
			t.Errorf("got %+v, want it in group %d", agents[i], group)
		}
	}
	if agents[0].Weight != 1 || agents[3].Weight != 1 || math.Abs(agents[1].Elo-1000)+math.Abs(agents[5].Elo-agents[3].Elo) > 1e-6 {
		t.Errorf("the groups are not rated apart: %+v", agents)
	}
	if r := rankRecords(t, 6, rank.Options{Counts: counts.Options{MinGames: new(0)}}, records...); r.Agents[0].Group != 0 {
		t.Errorf("with everyone let in, got %+v", r)
	}
}

func TestWhyEloDisagrees(t *testing.T) {
	cycle := []record{{0, 1, 900, 100}, {1, 2, 60, 40}, {2, 0, 60, 40}}
	stoneCopiesRock := []record{{0, 2, 10, 90}, {1, 2, 10, 90}, {2, 3, 10, 90}, {3, 0, 10, 90}, {3, 1, 10, 90}, {0, 1, 100, 100}}
	bully := []record{{0, 1, 55, 45}, {0, 2, 55, 45}, {1, 2, 190, 10}}
	for _, c := range []struct {
		records  []record
		n        int
		favoured int
		cause    rank.Cause
		agents   []string
	}{
		{cycle, 3, 0, rank.Cycle, []string{"1", "2", "3"}},
		{stoneCopiesRock, 4, 2, rank.Copies, []string{"1", "2"}},
		{bully, 3, 1, rank.Opponents, []string{"1"}},
	} {
		d := rankRecords(t, c.n, rank.Options{}, c.records...).Disagreement
		if d == nil || d.Favoured.Index != c.favoured || d.Cause != c.cause || !slices.Equal(d.Agents, c.agents) {
			t.Errorf("%s: got %+v", c.cause, d)
		}
	}
}

func TestCopiesMoveNoEstimate(t *testing.T) {
	records := []record{{0, 1, 70, 30}, {1, 2, 120, 80}, {2, 3, 55, 45}, {0, 2, 60, 40}}
	agentsOf := inTableOrder(t)
	before := agentsOf(rankRecords(t, 4, rank.Options{}, records...), nil)
	for _, between := range []float64{0, 10} { // the copy has met its original, or has not
		after := agentsOf(rankRecords(t, 5, rank.Options{}, append(records, record{0, 4, 70, 30}, record{4, 2, 120, 80}, record{1, 4, between, between})...), nil)
		for i, a := range before {
			if math.Abs(a.Rating-after[i].Rating) > 1e-9 {
				t.Errorf("%+v became %+v", a, after[i])
			}
		}
	}
}

func TestEqualsGetEqualEstimates(t *testing.T) {
	// The second and the third are even with the first, and never met the last. That makes them copies.
	r := rankRecords(t, 4, rank.Options{Counts: counts.Options{MinGames: new(0), Resamples: new(0)}}, record{0, 1, 1, 1}, record{1, 2, 2, 2}, record{0, 3, 2, 0})
	for _, a := range r.Agents {
		if want := []float64{0.5, 0.25, 0.25, 0}[a.Index]; math.Abs(a.Weight-want) > 1e-12 {
			t.Errorf("got %+v, want the weight %v", a, want)
		}
	}
}

func TestMissingScores(t *testing.T) {
	// Every task is a line in one skill, so the estimate should be near the score that is hidden.
	skills := []float64{0, 1, 3, 4, 7, 10}
	score := func(i, task int) float64 { return float64(task+1)*skills[i] + 20*float64(task) }
	rate := func(g *games.Game, missing ...[2]int) []rank.Agent {
		return inTableOrder(t)(rank.OnTasks(t.Context(), g, rank.Columns, missing...))
	}
	whole := rate(gametest.Fill(6, 3, score))
	for _, cell := range [][2]int{{4, 2}, {1, 0}, {3, 1}} {
		got := rate(gametest.Fill(6, 3, score), cell)[cell[0]]
		if want := whole[cell[0]]; math.Abs(got.Rating-want.Rating)+math.Abs(got.Mean-want.Mean) > 1e-6 || got.Estimated != 1 || want.Mean != 2*skills[cell[0]]+20 {
			t.Errorf("without %v got %+v, want %+v", cell, got, want)
		}
	}
	if best := rate(gametest.Fill(6, 3, score), [2]int{5, 2})[5]; best.Weight != 1 {
		t.Errorf("the best agent lacks a score, and has %+v", best)
	}
	if _, err := rank.OnTasks(t.Context(), gametest.Fill(6, 1, score), rank.Columns, [2]int{0, 0}); err == nil {
		t.Error("rated an agent with no score")
	}
}
