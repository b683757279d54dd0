package request

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/catalog"
	"github.com/saddle/saddle/internal/prose"
)

// A Recipe is a game of the catalog. What is left out has its default.
type Recipe struct {
	Name    string `json:"name"`
	Size    int    `json:"size,omitempty"`
	Columns int    `json:"columns,omitempty"`
	Fields  int    `json:"fields,omitempty"`
	PerRow  int    `json:"per-row,omitempty"`
	Seed    *int   `json:"seed,omitempty"`
}

// A maker makes one family of games.
type maker struct {
	names   string // the first is the usual one
	summary string
	size    int    // the default; 0 if the game has one size
	flags   string // the others that apply
	make    func(r Recipe) (*games.Game, error)
}

func makers() []maker {
	sized := func(make func(int) (*games.Game, error)) func(Recipe) (*games.Game, error) {
		return func(r Recipe) (*games.Game, error) { return make(r.Size) }
	}
	random := func(make func(int, int, uint64) (*games.Game, error)) func(Recipe) (*games.Game, error) {
		return func(r Recipe) (*games.Game, error) { return make(r.Size, r.Columns, uint64(*r.Seed)) }
	}
	return []maker{
		{"rps rock-paper-scissors", "rock-paper-scissors with N throws", 3, "", sized(catalog.RockPaperScissors)},
		{"pennies matching-pennies", "matching pennies", 0, "",
			func(Recipe) (*games.Game, error) { return catalog.MatchingPennies(), nil }},
		{"blotto", "Colonel Blotto with N soldiers", 5, "columns fields",
			func(r Recipe) (*games.Game, error) { return catalog.Blotto(r.Size, r.Columns, r.Fields) }},
		{"morra", "Morra with N fingers", 2, "", sized(catalog.Morra)},
		{"duel", "the silent duel in N steps", 10, "", sized(catalog.Duel)},
		{"kuhn kuhn-poker", "Kuhn poker, a tree", 0, "", func(Recipe) (*games.Game, error) { return catalog.Kuhn() }},
		{"leduc leduc-poker", "Leduc poker with N ranks, a tree", 3, "", sized(catalog.Leduc)},
		{"liars-dice", "liar's dice with N faces, a tree", 6, "", sized(catalog.LiarsDice)},
		{"goofspiel", "Goofspiel with N cards, a tree", 4, "", sized(catalog.Goofspiel)},
		{"uniform random", "N rows of payoffs between -1 and 1", 10, "columns seed", random(catalog.Uniform)},
		{"normal", "N rows of standard normal payoffs", 10, "columns seed", random(catalog.Normal)},
		{"integers", "N rows of whole payoffs from -9 to 9", 10, "columns seed", random(catalog.Integers)},
		{"signs", "N rows of payoffs of -1 or 1", 10, "columns seed", random(catalog.Signs)},
		{"league", "the win rates of N agents", 10, "seed",
			func(r Recipe) (*games.Game, error) { return catalog.League(r.Size, uint64(*r.Seed)) }},
		{"sparse", "N rows that are mostly 0", 1000, "columns per-row seed",
			func(r Recipe) (*games.Game, error) {
				return catalog.Sparse(r.Size, r.Columns, r.PerRow, uint64(*r.Seed))
			}},
	}
}

func (m maker) name() string { return strings.Fields(m.names)[0] }

func (m maker) takes(flag string) bool {
	return flag == "size" && m.size > 0 || slices.Contains(strings.Fields(m.flags), flag)
}

func (m maker) helpLine() string {
	line := fmt.Sprintf("\n  %-11s %s", m.name(), m.summary)
	if m.size > 0 {
		line += fmt.Sprintf(" (N = %d)", m.size)
	}
	if m.flags != "" {
		line += "; --" + strings.ReplaceAll(m.flags, " ", ", --")
	}
	return line
}

// Recipes returns the usual name of each game that can be made, and a line about each.
func Recipes() (names []string, help string) {
	for _, m := range makers() {
		names = append(names, m.name())
		help += m.helpLine()
	}
	return names, help
}

func (r Recipe) game() (*games.Game, error) {
	all := makers()
	k := slices.IndexFunc(all, func(m maker) bool { return slices.Contains(strings.Fields(m.names), strings.ToLower(r.Name)) })
	if k < 0 {
		names, _ := Recipes()
		return nil, Usage.Errorf("no game is called %q: expected %s", r.Name, prose.Either(names))
	}
	for i, given := range [...]int{r.Size, r.Columns, r.Fields, r.PerRow} {
		if flag := [...]string{"size", "columns", "fields", "per-row"}[i]; given != 0 && !all[k].takes(flag) {
			return nil, Usage.Errorf("--%s does not apply to %s", flag, r.Name)
		}
	}
	r.Size = cmp.Or(r.Size, all[k].size)
	r.Columns = cmp.Or(r.Columns, r.Size)
	r.Fields = cmp.Or(r.Fields, 3)
	r.PerRow = cmp.Or(r.PerRow, 10)
	r.Seed = cmp.Or(r.Seed, new(1))
	g, err := all[k].make(r)
	if err != nil {
		return nil, Usage.Errorf("%v", err)
	}
	return g, nil
}
