package players

import "github.com/saddle/saddle/games"

// A Kit is what learners can use on one kind of set. The named methods, their steps and their bounds follow from it.
type Kit struct {
	Entropy   Geometry // nil if the set has none
	Euclidean Geometry
	Matcher   func(start []float64, hint Hint) *RegretMatching // nil if the set has none
}

// An Equipped set brings its own Kit. If that has no Euclidean mirror, it gets the usual one.
type Equipped interface {
	games.Set
	Kit() Kit
}

// KitOf returns the kit of a player, whose mirrors take its costs into account. It reports false if
// those or its constraints have no cheap proximal step. The kit serves one goroutine at a time.
func KitOf(p *games.Player) (k Kit, cheap bool) {
	if !p.HasTerms() {
		return kitFor(p.Set), true
	}
	prox, cheap := p.Prox()
	k.Euclidean = proximal{Euclidean{p.Set}, prox}
	if cheap && p.Mixes() {
		if tau, ok := p.Costs[0].(games.Entropy); ok {
			k.Entropy = logit{tau: float64(tau)}
		}
	}
	return k, cheap
}

// kitFor returns the kit of a set. Every set has at least projections.
func kitFor(set games.Set) (k Kit) {
	switch set := set.(type) {
	case Equipped:
		k = set.Kit()
	case games.Simplex:
		k = Kit{Entropy: Entropy{}, Matcher: NewRegretMatching}
	case *games.Treeplex:
		k = Kit{DilatedEntropy(set), DilatedEuclidean(set), func(start []float64, hint Hint) *RegretMatching {
			return NewCounterfactual(set, start, hint)
		}}
	}
	if k.Euclidean == nil {
		k.Euclidean = Euclidean{Set: set}
	}
	return k
}
