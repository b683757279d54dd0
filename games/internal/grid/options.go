package grid

import (
	"fmt"
	"slices"

	"github.com/saddle/saddle/games/internal/chart"
	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/internal/number"
)

// Labels says which sides of a table hold the names of strategies.
type Labels string

// The choices. The zero value decides by the table's cells.
const (
	NoLabels     Labels = "none"
	RowLabels    Labels = "rows"
	ColumnLabels Labels = "columns"
	BothLabels   Labels = "both"
)

// Options settle what a table leaves open. The zero value reads it as it looks.
type Options struct {
	chart.Options
	Labels   Labels
	Decimal  string   // the decimal mark: point, comma, or "" to go by the cells
	Drop     []string // the labels of rows and columns to leave out
	Records  bool     // the rows are (row, column, payoff) records
	AnySpace bool     // a single space parts cells, even where it could mark thousands
	DrawsAt  int      // the place, from 0, of the draws in a record such as 5-2-3; 0 to go by the cells
	Winner   string   // "higher" or "lower", if each cell is the score of a match
	Losses   bool     // the caller takes the cells for the row player's losses, so no heading raises that doubt
	Exact    bool     // give the matrix its exact entries
}

// Validate reports an option whose value is not among those allowed.
func (o Options) Validate() error {
	if !slices.Contains([]Labels{"", NoLabels, RowLabels, ColumnLabels, BothLabels}, o.Labels) {
		return fmt.Errorf("unknown labels %s; expected none, rows, columns or both", format.Quote(string(o.Labels)))
	}
	if o.Decimal != "" && o.GivenMark() == 0 {
		return fmt.Errorf("unknown decimal mark %s; expected point or comma", format.Quote(o.Decimal))
	}
	if o.Records && o.Labels != "" {
		return fmt.Errorf("--labels %w: every record names its row and its column", format.ErrDoesNotApply)
	}
	return o.Options.Validate()
}

// GivenMark returns the decimal mark that the options name, or 0.
func (o Options) GivenMark() number.Mark {
	switch o.Decimal {
	case "point":
		return number.Point
	case "comma":
		return number.Comma
	}
	return 0
}
