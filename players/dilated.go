package players

import (
	"slices"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/internal/kernel"
)

// Dilated is a mirror on a treeplex, made of one mirror on each information
// set's simplex:
//
//	B(u; x) = Σ β · u[parent] · B(u's behaviour; x's behaviour).
//
// So a step is one sweep, from the last moves to the first. The weight β of a
// set is the most sequences that a pure strategy plays from one of its actions
// on. The state is the local mirrors' states. It serves one goroutine at a time.
type Dilated struct {
	set     *games.Treeplex
	local   localMirror
	weights []float64    // β
	levels  [][]decision // by the most moves of the player that can follow
	scratch []float64
}

// DilatedEntropy returns the dilation of Entropy on set.
func DilatedEntropy(set *games.Treeplex) *Dilated { return dilate(set, localEntropy{}) }

// DilatedEuclidean returns the dilation of ½‖x‖² on set.
func DilatedEuclidean(set *games.Treeplex) *Dilated { return dilate(set, localEuclidean{}) }

func dilate(set *games.Treeplex, local localMirror) *Dilated {
	sets := set.Infosets()
	d := &Dilated{set: set, local: local, weights: make([]float64, len(sets))}
	below, moves := make([]float64, set.Dim()), make([]int, set.Dim())
	for i, s := range slices.Backward(sets) {
		d.weights[i] = 1 + slices.Max(s.Of(below))
		below[s.Parent] += d.weights[i]
		end := s.First + len(s.Actions)
		level := slices.Max(moves[s.First:end])
		moves[s.Parent] = max(moves[s.Parent], level+1)
		if level == len(d.levels) {
			d.levels = append(d.levels, nil)
		}
		d.levels[level] = append(d.levels[level], decision{int32(s.First), int32(end), int32(s.Parent), d.weights[i]})
	}
	d.scratch = make([]float64, 2*set.Dim())
	return d
}

// Lift takes the local states of the behaviour of the plan x.
func (d *Dilated) Lift(state, x []float64) {
	d.set.Behavior(state, x)
	d.local.Lift(state, state)
}

// Step takes a local step at each information set, along the gradient plus
// what the sets below have made of theirs.
func (d *Dilated) Step(x, state, g []float64, eta float64) {
	kernel.Affine(x, eta, g, 0)
	for _, level := range d.levels {
		d.local.step(level, state, x, d.scratch)
	}
	d.set.Plan(x, x)
}

// Divergence returns B(u; state).
func (d *Dilated) Divergence(u, state []float64) (divergence float64) {
	behavior := make([]float64, len(u))
	d.set.Behavior(behavior, u)
	for i, s := range d.set.Infosets() {
		if u[s.Parent] > 0 {
			divergence += d.weights[i] * u[s.Parent] * d.local.Divergence(s.Of(behavior), s.Of(state))
		}
	}
	return divergence
}

// Reach bounds B(u; state) by the largest local divergences.
func (d *Dilated) Reach(state []float64) float64 {
	return d.most(func(s *games.Infoset) float64 { return d.local.Reach(s.Of(state)) })
}

// Diameter returns a bound on B between two points.
func (d *Dilated) Diameter() float64 {
	return d.most(func(*games.Infoset) float64 { return d.local.Diameter() })
}

// most returns the largest Σ β · u[parent] · local over the plans u.
func (d *Dilated) most(local func(*games.Infoset) float64) float64 {
	loss := make([]float64, d.set.Dim())
	for i, s := range d.set.Infosets() {
		if len(s.Actions) > 1 {
			loss[s.Parent] -= d.weights[i] * local(&s)
		}
	}
	return 0 - d.set.BestReply(nil, loss)
}

// Convexity returns L2, and the local λ over the depth: a sequence is moved by
// at most that many information sets, and a set moves at most β sequences.
func (d *Dilated) Convexity() (Norm, float64) {
	_, lambda := d.local.Convexity()
	return L2, lambda / float64(max(1, len(d.levels)))
}
