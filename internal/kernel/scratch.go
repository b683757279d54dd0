package kernel

import "sync"

var scratch = sync.Pool{New: func() any { return new([]float64) }}

// Borrow lends n numbers of any value until Return, for functions that must not allocate and have no memory of their own.
func Borrow(n int) *[]float64 {
	v := scratch.Get().(*[]float64)
	*v = Resize(*v, n)
	return v
}

// Return takes back what Borrow lent.
func Return(v *[]float64) { scratch.Put(v) }
