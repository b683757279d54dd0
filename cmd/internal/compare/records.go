package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/games"
)

// Records prints a line for each checkpoint of each run, unless Play has streamed them.
func (c *Comparison) Records(p *report.Printer) {
	if c.opts.Stream != nil {
		return
	}
	p.Header(c.header()...)
	for _, r := range c.Runs {
		for _, at := range r.Checkpoints {
			p.Record(c.line(r, at, r.Status, r.Slope)...)
		}
	}
}

// stream prints the checkpoints as they come, one from each run in turn, so the
// order is always the same. Only a run's last line can have its status and slope.
func (c *Comparison) stream(p *report.Printer, giveUp func()) error {
	const delay = 100 * time.Millisecond // the most that a line waits for others
	flush := time.NewTicker(delay)
	defer flush.Stop()
	p.Header(c.header()...)
	for live := slices.Clone(c.Runs); len(live) > 0; {
		select {
		case <-flush.C:
			if p.Flush() != nil {
				giveUp()
			}
		case at, more := <-live[0].stream:
			r := live[0]
			live = live[1:]
			if more {
				live = append(live, r)
				p.Record(c.line(r, at, running, report.Optional(math.NaN()))...)
			} else if len(r.Checkpoints) > 0 {
				p.Record(c.line(r, r.final(), r.Status, r.Slope)...)
			}
		}
	}
	return p.Flush()
}

func (c *Comparison) header() []string {
	header := []string{"method", "status", "step", "round", c.Measure + "_average", c.Measure + "_last", "bound", "regret_row", "regret_column", "slope"}
	if c.hasOptions {
		header = append(header, "name")
	}
	if c.equilibrium != nil {
		header = append(header, "distance_last")
	}
	if c.opts.Audit {
		header = append(header, "audit_row_regret", "audit_row_tight", "audit_row_loose", "audit_column_regret", "audit_column_tight", "audit_column_loose")
	}
	if c.opts.Strategies {
		for _, which := range [...]string{Last, Average} {
			header = appendLabels(header, which+"_row:", c.Game.Row)
			header = appendLabels(header, which+"_column:", c.Game.Column)
		}
	}
	return header
}

func appendLabels(header []string, prefix string, p games.Player) []string {
	tree, ok := p.Set.(*games.Treeplex)
	if !ok {
		for _, label := range p.AllLabels() {
			header = append(header, prefix+report.Safe(label))
		}
		return header
	}
	for _, s := range tree.Infosets() {
		for _, action := range s.Actions {
			header = append(header, fmt.Sprintf("%s%d:%s", prefix, s.Number, report.Safe(action)))
		}
	}
	return header
}

func (c *Comparison) line(r *Run, at Checkpoint, status string, slope report.Optional) []report.Cell {
	line := []report.Cell{
		report.Text(string(r.Method)), report.Text(status), field(cmp.Or(at.Step, math.NaN())), report.Int(at.Round),
		field(at.GapAverage), field(at.GapLast), field(at.Bound), field(at.RegretRow), field(at.RegretColumn), field(slope),
	}
	if c.hasOptions {
		line = append(line, report.Text(r.Name))
	}
	if c.equilibrium != nil {
		line = append(line, field(at.Distance))
	}
	if at.Audit != nil {
		line = at.Audit.appendTo(line)
	} else if c.opts.Audit {
		line = append(line, make([]report.Cell, 6)...)
	}
	if at.Last != nil {
		for _, v := range slices.Concat(at.Last.Row, at.Last.Column, at.Average.Row, at.Average.Column) {
			line = append(line, field(v))
		}
	}
	return line
}

// field is blank unless v is finite.
func field[T ~float64](v T) report.Cell {
	if report.Optional(v).IsZero() {
		return absent
	}
	return report.Field(v)
}
