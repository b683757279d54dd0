package interior

// A quadratic cost needs no cone: Q is part of K, with its owner's sign. Its
// diagonal entries stand beside each row's place for the cones' diagonal.

// quadraticRow returns the entries of row i of Q that are in the lower triangle.
func (p *side) quadraticRow(i int) (columns []int32, values []float64) {
	if p.Quadratic == nil || i >= p.dim() {
		return nil, nil
	}
	columns, values = p.Quadratic.Row(i)
	for len(columns) > 0 && int(columns[len(columns)-1]) > i {
		columns = columns[:len(columns)-1]
	}
	return columns, values[:len(columns)]
}

// curvature returns entry i of Q's diagonal, or 0 if there is none.
func (p *side) curvature(i int) float64 {
	columns, values := p.quadraticRow(i)
	if last := len(columns) - 1; last >= 0 && int(columns[last]) == i {
		return values[last]
	}
	return 0
}

// separable reports whether Q is diagonal, so that normal equations can eliminate the coordinates.
func (p *side) separable() bool {
	for i := 0; p.Quadratic != nil && i < p.dim(); i++ {
		if columns, _ := p.quadraticRow(i); len(columns) > 0 && int(columns[0]) < i {
			return false
		}
	}
	return true
}

// curved reports whether a cost makes the player's gradient depend on its own coordinates.
func (p *side) curved() bool { return p.Quadratic != nil || p.Entropy > 0 }
