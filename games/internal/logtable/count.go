package logtable

import (
	"fmt"
	"math"
	"strings"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/grid"
	"github.com/saddle/saddle/games/internal/heading"
)

// findCount returns the column that says how often the match of a row was played, or −1.
// The cells bear that out if no match stands twice, while most pairs stand with several results.
func (r *reader) findCount() (int, error) {
	const timesWords = "count counts freq frequency n times weight weights"
	res, left, right := r.results[0], r.names.columns[0], r.names.columns[1]
	if r.Count == "none" || r.Count == "" && res.summed {
		return -1, nil
	} else if c := r.columnNamed(r.Count); r.Count != "" && c >= 0 {
		return c, nil
	} else if r.Count != "" {
		return 0, fmt.Errorf("--count: there is no column %s", format.Quote(r.Count))
	}
	pairings := r.distinct(func(cells []string) string {
		if res.columns == nil && cells[left] > cells[right] { // the order of the names is the result
			return cells[right] + "\n" + cells[left]
		}
		return cells[left] + "\n" + cells[right]
	})
	used, spare := append([]int{left, right}, res.columns...), []int{}
	once := len(r.sample) == r.distinct(func(cells []string) string {
		return cells[left] + "\n" + cells[right] + "\n" + cells[used[len(used)-1]] + "\n" + cells[used[len(used)-2]]
	})
	for c := range r.header {
		previous := 0.0
		rises := r.having(c, func(v float64) bool { rose := v >= previous; previous = v; return rose }) == len(r.sample) // as the number of a row or a round
		isOrder := rises && (previous <= 1 || !r.headings[c].Has(timesWords) || r.headings[c].Has("n") && previous <= float64(len(r.Rows)))
		if c != left && c != right && !r.isResult(c) && r.topics[c] != "dropped" && !isOrder && !r.mostly(c, grid.Blank) {
			spare = append(spare, c)
		}
	}
	var readings []ask.Reading
	for _, c := range spare {
		whole := once && r.having(c, func(v float64) bool { return v >= 0 && v == math.Trunc(v) }) == len(r.sample)
		borne, title := whole && 2*len(r.sample) >= 3*pairings, strings.Join(r.headings[c], "")
		if borne && heading.Is(title, "count freq frequency n 0") {
			return c, nil
		} else if heading.Is(title, timesWords) && r.mostly(c, grid.Numeric) || whole && heading.Is(r.topics[c], countTopics+" wins votes") ||
			borne && len(spare) == 1 && r.having(c, func(v float64) bool { return v == 0 }) == 0 {
			readings = append(readings, ask.By(r.quote(c)+" says how often the match of a line was played", "--count", r.flagName(c)))
		}
	}
	if readings == nil {
		return -1, nil
	}
	return 0, ask.Which("", "a column of the log could count its matches", append(readings, ask.By("each line is one match", "--count", "none"))...)
}
