package ldl

import "github.com/saddle/saddle/internal/kernel"

// Solve overwrites the right-hand side x with the solution, by the last
// Factorize, which must have succeeded.
func (f *Factor) Solve(x []float64) {
	y := f.work
	kernel.Gather(y, x, f.order)
	f.thin.Forward(y)
	for t := range f.panels {
		f.forward(&f.panels[t], y)
	}
	for t := len(f.panels) - 1; t >= 0; t-- {
		f.backward(&f.panels[t], y)
	}
	f.thin.Backward(y)
	kernel.Scatter(x, y, f.order)
}

// shortRun is the length below which a plain loop beats a call of a kernel.
const shortRun = 16

// forward leaves p's unknowns divided by their pivots.
func (f *Factor) forward(p *panel, y []float64) {
	own, inverses := y[p.first:][:p.columns], f.inverses[p.first:]
	for q := range own {
		own[q] *= inverses[q]
		if q+1 >= p.head {
			continue
		}
		weight := own[q]
		row, later := f.values[p.at+q*p.stride:][q+1:p.head], own[q+1:]
		if len(row) >= shortRun {
			kernel.Axpby(later, 1, later, -weight, row)
			continue
		}
		for k, u := range row {
			later[k] -= weight * u
		}
	}
	sums := f.front[:len(p.below)]
	f.block(p, 0, p.columns, p.head).Products(nil, sums, own, nil)
	for k, i := range p.below {
		y[i] -= sums[k]
	}
}

func (f *Factor) backward(p *panel, y []float64) {
	own, inverses := y[p.first:][:p.columns], f.inverses[p.first:]
	known, sums := f.front[:len(p.below)], f.front[len(f.natural):][:p.columns]
	kernel.Gather(known, y, p.below)
	f.block(p, 0, p.columns, p.head).Products(sums, nil, nil, known)
	for q := len(own) - 1; q >= 0; q-- {
		sum := sums[q]
		if q+1 < p.head {
			row, later := f.values[p.at+q*p.stride:][q+1:p.head], own[q+1:]
			if len(row) >= shortRun {
				sum += kernel.Dot(row, later)
			} else {
				for k := len(row) - 1; k >= 0; k-- {
					sum += row[k] * later[k]
				}
			}
		}
		own[q] -= sum * inverses[q]
	}
}
