package dynamics

import (
	"fmt"
	"slices"
	"strings"

	"github.com/saddle/saddle/internal/prose"
	"github.com/saddle/saddle/players"
)

// A Method is a textbook way for two players to learn. Its text is as on the command
// line: a name, and then any options of its own, as in "ogda:step=0.05:alternate".
// Those count before the Settings. docs/methods.md lists them.
type Method string

// The zero Method is Optimistic.
const (
	Optimistic     Method = "optimistic"      // optimistic mirror descent with one update a round
	Plain          Method = "plain"           // mirror descent with no hint
	TwoStep        Method = "two-step"        // Rakhlin and Sridharan's optimistic mirror descent
	FTRL           Method = "ftrl"            // optimistic follow the regularised leader
	MirrorProx     Method = "mirror-prox"     // two steps, with the gradient at the base points as the hint
	RMPlus         Method = "rm+"             // regret matching+, or CFR+
	PRMPlus        Method = "prm+"            // predictive regret matching+, or predictive CFR+
	RM             Method = "rm"              // regret matching, or CFR
	DCFR           Method = "dcfr"            // discounted CFR
	FictitiousPlay Method = "fictitious-play" // best replies to the rival's average
)

// A rule is the update that a learner makes.
type rule int

const (
	oneStep rule = iota
	twoSteps
	leader
	matching
	replying
)

// A recipe is the parts that a method is made of.
type recipe struct {
	method    Method
	rule      rule
	hint      players.Hint
	discount  players.Discount
	schedule  Schedule
	lookahead bool
	weights   float64 // the average gives round t the weight t to this power
	// stepDivisor is the c for which any step up to 1/(cL) closes the gap as 1/T,
	// where L is the norm of the payoffs. It is 0 if no step does.
	stepDivisor float64

	onlyMirror  string  // the mirror that the name stands for, if any
	alpha, beta float64 // of the discount, if that is nil
}

var recipes = []recipe{
	{method: Optimistic, rule: oneStep, hint: players.Previous, stepDivisor: 2},
	{method: Plain, rule: oneStep},
	{method: TwoStep, rule: twoSteps, hint: players.Previous, stepDivisor: 2},
	{method: FTRL, rule: leader, hint: players.Previous, stepDivisor: 2},
	{method: MirrorProx, rule: twoSteps, lookahead: true, stepDivisor: 1},
	{method: RMPlus, rule: matching, discount: players.Plus, schedule: Alternating, weights: 1},
	{method: PRMPlus, rule: matching, discount: players.Plus, hint: players.Previous, schedule: Alternating, weights: 2},
	{method: RM, rule: matching, discount: players.Undiscounted, schedule: Alternating},
	{method: DCFR, rule: matching, alpha: 1.5, beta: 0, schedule: Alternating, weights: 2},
	{method: FictitiousPlay, rule: replying},
}

// The mirrors of simplices and trees.
const (
	entropy   = "entropy"
	euclidean = "euclidean"
)

// fieldNames are what papers call the methods, some with one mirror.
var fieldNames = []struct {
	name, is Method
	mirror   string
}{
	{"omwu", Optimistic, entropy}, {"ogda", Optimistic, euclidean},
	{"mwu", Plain, entropy}, {"gda", Plain, euclidean},
	{"extragradient", MirrorProx, euclidean},
	{"cfr", RM, ""}, {"cfr+", RMPlus, ""}, {"pcfr+", PRMPlus, ""},
}

// Methods returns the name of every method.
func Methods() (all []Method) {
	for _, r := range recipes {
		all = append(all, r.method)
	}
	for _, f := range fieldNames {
		all = append(all, f.name)
	}
	return all
}

// Name returns m without its options.
func (m Method) Name() Method {
	name, _, _ := strings.Cut(string(m), ":")
	return Method(name)
}

// HasStep reports whether m takes a step size and a mirror. Regret matching and fictitious play do not.
func (m Method) HasStep() bool {
	r, err := m.recipe()
	return err == nil && r.hasStep()
}

func (r recipe) hasStep() bool { return r.rule < matching }

// Auditable reports whether m is the learner that Plan.Audit's theorem is about.
func (m Method) Auditable() bool {
	r, err := m.recipe()
	return err == nil && r.rule == oneStep
}

// recipe returns that of m's name.
func (m Method) recipe() (recipe, error) {
	name, mirror := m.Name(), ""
	for _, f := range fieldNames {
		if f.name == name {
			name, mirror = f.is, f.mirror
		}
	}
	i := slices.IndexFunc(recipes, func(r recipe) bool { return r.method == name || m == "" })
	if i < 0 {
		return recipe{}, fmt.Errorf("unknown method %q; the methods are %s", m.Name(), prose.All(Methods()))
	}
	r := recipes[i]
	r.onlyMirror = mirror
	if m != "" {
		r.method = m.Name()
	}
	return r, nil
}
