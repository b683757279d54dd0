package rational

import (
	"math/big"
	"slices"

	"github.com/saddle/saddle/internal/indices"
)

// A ray is a vector of which only the direction counts, so it is kept in integers.
type ray struct {
	at      []big.Int
	support []int // where it is not 0, in no order
}

func newRay(entries []big.Int) *ray {
	return &ray{entries, indices.Where(len(entries), func(k int) bool { return entries[k].Sign() != 0 })}
}

// scratch holds the numbers that cancel needs on the way.
type scratch struct{ own, other, divisor, left, right big.Int }

// cancel adds to v the multiple of edge that makes entry k 0, and leaves it in lowest terms.
func (v *ray) cancel(edge *ray, k int, s *scratch) {
	if v.at[k].Sign() == 0 {
		return
	}
	s.divisor.GCD(nil, nil, &v.at[k], &edge.at[k])
	s.own.QuoRem(s.left.Neg(&edge.at[k]), &s.divisor, &s.right)
	s.other.QuoRem(&v.at[k], &s.divisor, &s.right)
	for n := 0; n < len(v.support) && s.own.BitLen() > 1; n++ {
		entry := &v.at[v.support[n]]
		entry.Set(s.left.Mul(entry, &s.own))
	}
	for _, i := range edge.support {
		if v.at[i].Sign() == 0 {
			v.support = append(v.support, i)
		}
		v.at[i].Add(&v.at[i], s.left.Mul(&s.other, &edge.at[i]))
	}
	v.support = slices.DeleteFunc(v.support, func(i int) bool { return v.at[i].Sign() == 0 })
	v.reduce(s)
}

// reduce divides v by the greatest common divisor of its entries.
func (v *ray) reduce(s *scratch) {
	if len(v.support) == 0 {
		return
	}
	s.divisor.Abs(&v.at[v.support[len(v.support)-1]])
	for _, i := range v.support {
		if s.divisor.BitLen() == 1 {
			return
		}
		s.left.QuoRem(&v.at[i], &s.divisor, &s.right)
		if s.right.Sign() != 0 {
			s.divisor.GCD(nil, nil, &s.divisor, &s.right)
		}
	}
	for _, i := range v.support {
		s.left.QuoRem(&v.at[i], &s.divisor, &s.right)
		v.at[i].Set(&s.left)
	}
}
