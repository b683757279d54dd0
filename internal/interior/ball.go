package interior

import (
	"math"

	"github.com/saddle/saddle/internal/kernel"
)

// A euclideanBall keeps s = (radius, u − centre) in the second-order cone. The
// scaling is Nesterov and Todd's: W = η·W̄(point), with Wz = W⁻¹s = λ.
type euclideanBall struct {
	rankOne
	s, z, ds, dz  lorentz
	point, lambda lorentz
	target        lorentz // dz + W⁻²ds = target − z
	weight        int     // of its barrier
	eta           float64

	shrinking bool    // whether the last step took more of the slack than of the dual
	active    bool    // Polish's guess that u ends on the sphere
	price     float64 // the multiplier of (‖u‖² − radius²)/2, in Polish
}

// A lorentz vector is in the cone if its first entry is at least the norm of the rest.
type lorentz = []float64

// size returns √(v₀² − ‖v₁‖²).
func size(v lorentz) float64 {
	norm := kernel.Norm(v[1:])
	return math.Sqrt(v[0]-norm) * math.Sqrt(v[0]+norm)
}

// reach returns how far v can go along d within the cone.
func reach(v, d lorentz) float64 {
	unit := size(v)
	head, along := v[0]/unit, kernel.Dot(v[1:], d[1:])/unit
	// Turn the cone so that v is on its axis, where d becomes (first, d₁ − shift·v₁/unit).
	first := head*d[0] - along
	shift, squares := (first+d[0])/(head+1)/unit, 0.0
	for i, di := range d[1:] {
		squares += (di - shift*v[i+1]) * (di - shift*v[i+1])
	}
	return unit / max(math.Sqrt(squares)-first, 0)
}

func newEuclideanBall(term rankOne) *euclideanBall {
	c := &euclideanBall{rankOne: term}
	carve(term.dim()+1, &c.s, &c.z, &c.ds, &c.dz, &c.point, &c.lambda, &c.target)
	return c
}

// scale sets dst to Wv for the power 1, and to W⁻¹v for −1.
func (c *euclideanBall) scale(dst, v lorentz, power float64) {
	factor := math.Pow(c.eta, power)
	head, along := v[0], power*kernel.Dot(c.point[1:], v[1:])
	kernel.Axpby(dst[1:], factor, v[1:], factor*power*(head+along/(1+c.point[0])), c.point[1:])
	dst[0] = factor * (c.point[0]*head + along)
}

func (c *euclideanBall) degree() int { return c.weight }

func (c *euclideanBall) start(_ []float64, mu float64) {
	clear(c.s)
	clear(c.z)
	c.s[0], c.z[0] = c.Ball.Radius, float64(c.weight)*mu/c.Ball.Radius
}

func (c *euclideanBall) addForce(residual []float64) {
	own := c.coordinates(residual)
	kernel.Axpby(own, 1, own, -c.sign, c.z[1:])
}

// linearize uses that W⁻², without its first row and column, is (I + 2·point·pointᵀ)/η².
func (c *euclideanBall) linearize(diagonal []float64) {
	s, z := size(c.s), size(c.z)
	twoGamma := math.Sqrt(2 + 2*kernel.Dot(c.s, c.z)/(s*z))
	kernel.Axpby(c.point, 1/(s*twoGamma), c.s, -1/(z*twoGamma), c.z)
	c.point[0] = (c.s[0]/s + c.z[0]/z) / twoGamma
	c.eta = math.Sqrt(s / z)
	c.scale(c.lambda, c.z, 1)

	own := c.coordinates(diagonal)
	kernel.Affine(own, 1, own, z/s)
	copy(c.row, c.point[1:])
	diagonal[c.ball] = s / (2 * z)
	clear(c.target)
}

// aim sets the target to W⁻¹(λ \ (μe − W⁻¹ds ∘ W dz)), in the cone's Jordan algebra. It spends ds and dz.
func (c *euclideanBall) aim(mu, trust float64) {
	t, a, b, l := c.target, c.ds, c.dz, c.lambda
	c.scale(a, a, -1)
	c.scale(b, b, 1)
	kernel.Axpby(t[1:], -trust*a[0], b[1:], -trust*b[0], a[1:])
	unit := size(l)
	t[0] = (l[0]*(float64(c.weight)*mu-trust*kernel.Dot(a, b)) - kernel.Dot(l[1:], t[1:])) / (unit * unit)
	kernel.Axpby(t[1:], 1/l[0], t[1:], -t[0]/l[0], l[1:])
	c.scale(t, t, -1)
}

func (c *euclideanBall) recenter(lengths, float64) {}
func (c *euclideanBall) retract()                  {}

func (c *euclideanBall) addTarget(rhs []float64) {
	own := c.coordinates(rhs)
	kernel.Axpby(own, 1, own, c.sign, c.target[1:])
	rhs[c.ball] = 0
}

func (c *euclideanBall) follow(step []float64) lengths {
	c.ds[0] = 0
	copy(c.ds[1:], c.coordinates(step))
	along := c.sign * step[c.ball] // 2·point·ds/η², without the cancellation of that product
	kernel.Mix3(c.dz, 1, c.target, -1/(c.eta*c.eta), c.ds, -along, c.point)
	c.dz[0] = c.target[0] + along*c.point[0]
	kernel.Axpby(c.dz, 1, c.dz, -1, c.z)
	return lengths{reach(c.s, c.ds), reach(c.z, c.dz)}
}

func (c *euclideanBall) gapAfter(a lengths) float64 {
	gap := kernel.Dot(c.s, c.z)
	if a == (lengths{}) {
		return gap
	}
	return gap + a.dual*kernel.Dot(c.s, c.dz) + a.primal*(kernel.Dot(c.ds, c.z)+a.dual*kernel.Dot(c.ds, c.dz))
}

func (c *euclideanBall) advance(_ []float64, a lengths) {
	slack, dual := c.s[0]-kernel.Norm(c.s[1:]), c.z[0]
	kernel.Axpby(c.s, 1, c.s, a.primal, c.ds)
	kernel.Axpby(c.z, 1, c.z, a.dual, c.dz)
	c.shrinking = (c.s[0]-kernel.Norm(c.s[1:]))/slack < c.z[0]/dual
}

func (c *euclideanBall) guess() (changes int) {
	if c.active == c.shrinking {
		return 0
	}
	c.active = c.shrinking
	return 1
}

func (c *euclideanBall) hold(_, diagonal []float64) {
	c.price = 0
	if !c.active {
		diagonal[c.ball] = pinned
		return
	}
	c.price = c.z[0] / c.Ball.Radius
	kernel.Affine(c.row, 1/c.Ball.Radius, c.s[1:], 0)
	own := c.coordinates(diagonal)
	kernel.Affine(own, 1, own, c.price)
}

func (c *euclideanBall) addHeldForce(t *trial, change float64) {
	c.price += c.sign * change / c.Ball.Radius
	own, u := c.coordinates(t.residual), c.lambda[1:]
	kernel.Axpby(u, 1, c.coordinates(t.w), -1, c.Ball.Center)
	kernel.Axpby(own, 1, own, c.sign*c.price, u)
	t.residual[c.ball] = kernel.Norm(u) - c.Ball.Radius
}

func (c *euclideanBall) accepts(t *trial, tolerance float64) bool {
	return c.price >= 0 && t.residual[c.ball] <= tolerance*t.force[c.ball]
}
