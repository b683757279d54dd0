package ldl

import (
	"context"
	"slices"

	"github.com/saddle/saddle/internal/kernel"
)

// A panel is a run of columns of one supernode, stored as the rows of a dense
// matrix. Each row has a head and then the entries in the rows below. A front's
// head is the panel's own square, and a batch's is the diagonal entry alone.
type panel struct {
	first, columns, head int
	at, stride           int // in values
	below                []int32
	updates              []update
	level                int // above that of every panel that updates it
	nanos                float64
}

func (p *panel) width() int { return p.head + len(p.below) }

// An update is what a panel subtracts from a later one.
type update struct {
	source      int32
	from, count int32   // the rows of source.below that are the later panel's columns
	places      []int32 // in the later panel's rows, of source.below[from:]
}

// A rowList is the rows of a thin column or of a front, while they are found.
type rowList struct {
	parent int32
	last   int32 // the place in the rows of its latest row
	mark   int32 // that row
	target int32 // a thin column's next place among the targets
}

// A slot tells where a column is stored: its entry in the latest row of its list
// is at base + last.
type slot struct{ list, base int32 }

// A layout is the working state of layOut.
type layout struct {
	*Factor
	tree      *tree
	sequence  []int32 // the tree's columns in their final order
	rank      []int32 // its inverse
	lists     []rowList
	slots     []slot
	diagonals []int32 // in values, of the batched columns

	groups  []supernode
	groupOf []int32 // of each column that is not thin
	firsts  []int32 // each group's first column
}

// layOut puts the thin columns first, then the batches, then the fronts, and
// finds the place of every entry and every update.
func (f *Factor) layOut(ctx context.Context, t *tree, opts Options) error {
	n, wide := len(t.order), t.classify()
	l := layout{Factor: f, tree: t, sequence: ints(n), rank: ints(n), slots: kernel.Zeros[slot](n)}
	if len(wide) > 0 {
		l.groups, l.groupOf = t.supernodes(wide)
	}
	thins := n - len(wide)
	rows, targets := l.placeThin(thins)
	f.length = rows
	rows = l.placeGroups(wide, thins, rows)
	if err := opts.check(ctx, 0, 8*float64(max(rows, targets))); err != nil {
		return err
	}
	f.thin.Rows = ints(rows)
	for g, s := range l.inOrder {
		front, skip := l.groupOf[s.top], 0
		if s.kind == batched {
			skip = int(l.rank[s.top] - l.firsts[front])
		}
		l.addPanels(s, int(l.firsts[g]), int32(thins)+front, skip, int(l.groups[front].columns+l.groups[front].below))
	}
	f.length += kernel.GramSlack
	f.cost.Bytes = 8*f.length + 4*(rows+targets+len(t.entries)) + 24*n
	if err := opts.check(ctx, 0, float64(f.cost.Bytes)); err != nil {
		return err
	}

	for j, i := range l.rank {
		l.sequence[i] = int32(j)
	}
	for k := range l.lists {
		if parent := &l.lists[k].parent; *parent != none {
			*parent = l.slots[l.rank[*parent]].list
		}
	}
	f.thin.Targets, f.places = ints(targets), ints(len(t.entries))
	if err := l.findRows(ctx); err != nil {
		return err
	}
	f.order = l.sequence
	for i, j := range l.sequence {
		f.order[i] = t.order[j]
	}
	return f.findUpdates(ctx, l.rank)
}

// placeThin ranks the thin columns and gives each a list. It returns how many rows and targets they have.
func (l *layout) placeThin(thins int) (rows, targets int) {
	l.thin.Starts = ints(thins + 1)
	l.lists = kernel.Zeros[rowList](thins + len(l.groups))
	next := int32(0)
	for j, c := range l.tree.columns {
		if c.kind == thin {
			l.rank[j], l.slots[next] = next, slot{list: next}
			l.lists[next] = rowList{c.parent, int32(rows - 1), none, int32(targets)}
			rows += int(c.count) + 1
			targets += int(c.count * (c.count + 1) / 2)
			next++
			l.thin.Starts[next] = int32(rows)
		}
	}
	return rows, targets
}

// placeGroups ranks the wide columns after the thin ones, and gives each front a list after those rows. It returns the rows in all.
func (l *layout) placeGroups(wide []int32, thins, rows int) int {
	l.firsts = make([]int32, len(l.groups))
	end := int32(thins)
	for g, s := range l.inOrder {
		end += s.columns
		l.firsts[g] = end
		if s.kind == frontal {
			l.lists[thins+g] = rowList{parent: l.tree.columns[s.top].parent, last: int32(rows - 1), mark: none}
			rows += int(s.columns + s.below)
		}
	}
	for _, j := range slices.Backward(wide) {
		l.firsts[l.groupOf[j]]--
		l.rank[j] = l.firsts[l.groupOf[j]]
	}
	return rows
}

// inOrder yields the batches and then the fronts, children first.
func (l *layout) inOrder(yield func(int, supernode) bool) {
	for _, kind := range [...]kind{batched, frontal} {
		for g, s := range slices.Backward(l.groups) {
			if s.kind == kind && !yield(g, s) {
				return
			}
		}
	}
}

// addPanels cuts supernode s into panels. Its rows are those of that list from skip up to end.
func (l *layout) addPanels(s supernode, first int, list int32, skip, end int) {
	start := int(l.lists[list].last) + 1
	for done := 0; done < int(s.columns); {
		p := panel{first: first + done, columns: min(kernel.GramSize, int(s.columns)-done), head: 1}
		if s.kind == frontal {
			p.head, skip = p.columns, done+p.columns
		}
		p.below = l.thin.Rows[start+skip : start+end]
		p.stride = p.width()
		if p.stride >= 64 && p.columns >= 8 {
			// Rows start on cache lines, and an odd number of lines spreads a column over the cache.
			p.stride, l.length = ((p.stride+7)/8|1)*8, (l.length+7)/8*8
		}
		p.at = l.length
		for range p.columns {
			l.slots[first+done] = slot{list, int32(l.length + p.head - skip - start)}
			if s.kind == batched {
				l.diagonals = append(l.diagonals, int32(l.length))
			}
			l.length += p.stride
			done++
		}
		l.panels = append(l.panels, p)
	}
}

// findRows walks up from each row's entries, as newTree did. Every list is thus
// filled in order, and the row's place in any column is known without a search.
func (l *layout) findRows(ctx context.Context) error {
	lists, slots, places, rank := l.lists, l.slots, l.places, l.rank
	starts, rows, allTargets := l.thin.Starts, l.thin.Rows, l.thin.Targets
	thins := int32(len(starts) - 1)
	reached := make([]int32, 0, 256) // the thin columns that have the row
	for k, original := range l.sequence {
		i := int32(k)
		if i%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		own, diagonal := &lists[slots[i].list], int32(0)
		own.mark = i
		if i >= thins && int(i-thins) < len(l.diagonals) {
			diagonal = l.diagonals[i-thins]
		} else {
			own.last++
			rows[own.last], diagonal = i, slots[i].base+own.last
		}
		reached = reached[:0]
		for _, e := range l.tree.row(original) {
			if e.column == original {
				places[e.index] = diagonal
				continue
			}
			at := slots[rank[e.column]]
			for s := at.list; lists[s].mark != i; s = lists[s].parent {
				list := &lists[s]
				list.mark = i
				list.last++
				rows[list.last] = i
				if s < thins {
					reached = append(reached, s)
				}
			}
			places[e.index] = at.base + lists[at.list].last
		}
		for _, j := range reached {
			list := &lists[j]
			above := rows[starts[j]+1 : list.last]
			targets := allTargets[list.target:][:len(above)+1]
			for a, r := range above {
				targets[a] = slots[r].base + lists[slots[r].list].last
			}
			targets[len(above)] = diagonal
			list.target += int32(len(targets))
		}
	}
	return nil
}

// findUpdates gives each panel its updates. scratch has room for every column.
func (f *Factor) findUpdates(ctx context.Context, scratch []int32) error {
	panelOf, widest := scratch, 0
	for t, p := range f.panels {
		for q := range p.columns {
			panelOf[p.first+q] = int32(t)
		}
		widest = max(widest, p.width())
	}
	f.natural = ints(widest)
	for k := range f.natural {
		f.natural[k] = int32(k)
	}
	for s := range f.panels {
		below := f.panels[s].below
		for from, to := 0, 0; from < len(below); from = to {
			t := panelOf[below[from]]
			for to < len(below) && panelOf[below[to]] == t {
				to++
			}
			f.panels[t].updates = append(f.panels[t].updates, update{source: int32(s), from: int32(from), count: int32(to - from)})
		}
	}
	place, room := scratch, []int32(nil)
	for _, p := range f.panels {
		if len(p.updates) == 0 {
			continue
		}
		copy(place[p.first:], f.natural[:p.columns])
		for k, i := range p.below {
			place[i] = int32(p.head + k)
		}
		for k := range p.updates {
			u := &p.updates[k]
			rows := f.panels[u.source].below[u.from:]
			if first, last := place[rows[0]], place[rows[len(rows)-1]]; int(last-first) == len(rows)-1 {
				u.places = f.natural[first : last+1]
				continue
			}
			if len(room) < len(rows) {
				room = ints(max(4*len(rows), 1<<12))
				f.cost.Bytes += 4 * len(room)
			}
			u.places, room = room[:len(rows)], room[len(rows):]
			for k, i := range rows {
				u.places[k] = place[i]
			}
		}
		f.cost.Bytes += 40 * len(p.updates)
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
