package view

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/saddle/saddle/cmd/internal/request"
	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/games/gamefile"
	"github.com/saddle/saddle/internal/number"
	"github.com/saddle/saddle/rank"
)

// A Form is all that the user has given.
type Form struct {
	Name string `json:"name"` // of the file, or empty for typed text
	Data []byte `json:"-"`
	View string `json:"view"` // empty for the one that suits the game
	// Fields are the controls of web/index.html that are set. Most are named for the command's flags.
	Fields map[string]string `json:"fields"`
	Edits  []Edit            `json:"edits"`  // oldest first
	Corner [2]int            `json:"corner"` // the first row and column to show of a large table
}

// The views, which are the commands.
const (
	solveView   = "solve"
	rankView    = "rank"
	compareView = "compare"
)

const typedName = "the input"

func (f *Form) on(name string) bool { return strings.TrimSpace(f.Fields[name]) != "" }

// count returns nil for a field that is not set.
func (f *Form) count(name string) (*int, error) {
	if !f.on(name) {
		return nil, nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(f.Fields[name]))
	if err != nil {
		return nil, fmt.Errorf("--%s cannot be %q: expected a whole number", name, f.Fields[name])
	}
	return &n, nil
}

// amount takes a number in any notation that a table may have, such as 80%.
func (f *Form) amount(name string) (float64, error) {
	plain, _ := number.Alone(strings.TrimSpace(f.Fields[name]))
	v, ok := number.Float(plain)
	if !ok {
		return 0, fmt.Errorf("--%s cannot be %q: expected a number", name, f.Fields[name])
	}
	return v, nil
}

// lines returns those of a field that are not blank.
func (f *Form) lines(name string) (lines []string) {
	for line := range strings.Lines(f.Fields[name]) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// request returns what the command of that view would ask.
func (f *Form) request(view string) (r request.Request, err error) {
	const small = 1 << 20 // bytes, up to which a table keeps its fractions for showing
	r.Game = request.Game{Path: cmp.Or(f.Name, typedName), Minimize: f.on("minimize")}
	r.Game.Exact = len(f.Data) <= small
	var counted counts.Options
	if counted.MinGames, err = f.count("min-games"); err != nil {
		return r, err
	}
	switch view {
	case rankView:
		r.Rank = &request.Rank{Tasks: rank.Axis(f.Fields["tasks"]), Logit: f.on("logit") && !f.on("tasks"), Options: counted}
	case compareView:
		r.Plot, r.Compare = true, new(request.Compare)
		if rounds, err := f.count("rounds"); err != nil {
			return r, err
		} else if rounds != nil {
			r.Compare.Rounds = *rounds
		}
	default:
		uses := func(name string) bool { return f.on(name) && !slices.Contains(f.idle(), name) }
		r.Solve = &request.Solve{Exact: uses("exact"), Ranges: uses("ranges"), Explain: uses("explain"), Options: counted}
		if err := f.addTerms(&r); err != nil {
			return r, err
		}
	}
	for flag, option := range readingOptions(&r.Game.Options) {
		if !f.on(flag) {
			continue
		}
		switch value := f.Fields[flag]; option := option.(type) {
		case *bool:
			*option = true
		case *string:
			*option = value
		case *[]string:
			if *option, err = csv.NewReader(strings.NewReader(value)).Read(); err != nil {
				return r, fmt.Errorf("--%s takes a list with commas: %w", flag, err)
			}
		}
	}
	return r, nil
}

// idle names the switches that a field or constraints leave no use for.
func (f *Form) idle() []string {
	switch {
	case f.on("constrain-row") || f.on("constrain-column") || f.on("entropy"):
		return []string{"exact", "ranges", "explain"}
	case f.on("against"):
		return []string{"exact", "explain"}
	}
	return []string{}
}

// addTerms gives a request to solve the field, the constraints and the entropy.
func (f *Form) addTerms(r *request.Request) error {
	r.Game.ConstrainRow, r.Game.ConstrainColumn = f.lines("constrain-row"), f.lines("constrain-column")
	if r.Solve.Against.Text = strings.Join(f.lines("against"), "\n"); f.on("against") && f.on("trust") {
		trust, err := f.amount("trust")
		if r.Solve.Trust = &trust; err != nil {
			return err
		}
	}
	var err error
	if f.on("entropy") {
		r.Game.Entropy, err = f.amount("entropy")
	}
	return err
}

// readingOptions returns pointers to the options, by their flags.
func readingOptions(o *gamefile.Options) map[string]any {
	options := map[string]any{}
	for field, value := range reflect.ValueOf(o).Elem().Fields() {
		if flag, _, _ := strings.Cut(field.Tag.Get("json"), ","); flag != "-" {
			options[flag] = value.Addr().Interface()
		}
	}
	return options
}

// fieldsFor returns the fields that some arguments of the command set. Like the command, it adds to what is dropped.
func (f *Form) fieldsFor(arguments []string) map[string]string {
	fields, options := map[string]string{}, readingOptions(new(gamefile.Options))
	for k := 0; k < len(arguments); k++ {
		flag, value := strings.TrimPrefix(arguments[k], "--"), "on"
		if _, isSwitch := options[flag].(*bool); !isSwitch && k+1 < len(arguments) {
			k++
			value = arguments[k]
		}
		if flag == "drop" && f.on(flag) {
			value = f.Fields[flag] + "," + value
		}
		fields[flag] = value
	}
	return fields
}
