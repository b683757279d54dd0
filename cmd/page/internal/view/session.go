// Package view turns the page's form into a request, and the answer into the elements that the page shows.
// It knows no browser, so it is tested like any other package.
package view

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/saddle/saddle/cmd/internal/compare"
	"github.com/saddle/saddle/cmd/internal/report"
	"github.com/saddle/saddle/cmd/internal/request"
	"github.com/saddle/saddle/dynamics"
	"github.com/saddle/saddle/games/gamefile"
	"github.com/saddle/saddle/internal/decimal"
)

// A Session keeps the latest answer, to save it or to show another part of its table.
type Session struct {
	shelf  shelf
	latest *outcome
	corner [2]int // that was last shown
}

// An outcome is what came of a form.
type outcome struct {
	form    Form
	view    string
	opened  bool    // the fields were good enough to try reading
	source  *source // nil if nothing could be read
	table   *table  // nil too if the game has none
	mixes   bool    // the file is of one matrix game
	answer  report.Document
	stale   bool // the answer is from before a cell or a field went bad
	stopped bool
	step    float64 // of the slider
	notes   []string
	err     error
}

// Answer returns the screen for a form. If ctx ends, that has the best answer so far.
func (s *Session) Answer(ctx context.Context, f Form, progress func(string)) Screen {
	corner, before := f.Corner, s.latest
	isTurn := corner != s.corner
	s.corner = corner
	if f.Corner = [2]int{}; before == nil || before.stopped && !isTurn || !reflect.DeepEqual(before.form, f) {
		o := &outcome{form: f, view: cmp.Or(f.View, solveView)}
		o.find(ctx, &s.shelf, progress)
		o.stopped = o.err != nil && ctx.Err() != nil
		if before != nil && before.view == o.view && o.err != nil && o.answer == nil && !o.stopped {
			o.holdStill(before)
		}
		s.latest = o
	}
	return s.latest.screen(corner)
}

// holdStill keeps the same game's table and answer in their places while a cell or a field is half typed.
func (o *outcome) holdStill(before *outcome) {
	if !o.opened && o.form.Name == before.form.Name && bytes.Equal(o.form.Data, before.form.Data) && slices.Equal(o.form.Edits, before.form.Edits) {
		o.source, o.table, o.mixes = before.source, before.table, before.mixes
	}
	if o.source != nil && o.source == before.source {
		o.answer, o.stale = before.answer, true
	}
}

var errIsLog = errors.New("a log of one field of agents is better ranked")

func (o *outcome) find(ctx context.Context, files *shelf, progress func(string)) {
	r, err := o.form.request(o.view)
	if o.err = err; err != nil {
		return
	}
	r.Game.Open = func(options gamefile.Options) (file *gamefile.File, err error) {
		o.opened = true
		if o.source, err = files.read(cmp.Or(o.form.Name, typedName), o.form.Data, options); err != nil {
			return nil, err
		}
		file = o.source.lend()
		if o.form.View == "" && r.Solve != nil && file.Log != nil && file.Log.TwoSides == "" {
			return nil, errIsLog
		}
		_, isMatrix := file.Game.Matrix()
		if o.mixes = isMatrix && file.Stack == nil; !o.mixes && r.Solve != nil { // the switches are hidden, and no games are counted
			*r.Solve = request.Solve{Against: r.Solve.Against}
		}
		if o.source.payoffs != nil {
			o.table, err = newTable(o.source.payoffs, file, &o.form)
		}
		return file, err
	}
	if r.Compare != nil && !o.form.on("own-step") {
		if o.step, o.err = sliderStep(ctx, r, o.form.Fields["stretch"]); o.err != nil {
			return
		}
		r.Compare.Steps = []float64{o.step}
	}
	f := &front{Context: ctx, report: progress}
	o.answer, o.err = request.Do(ctx, r, f)
	if o.notes = f.notes; o.err == errIsLog {
		o.view = rankView
		o.find(ctx, files, progress)
	}
}

// sliderStep returns the optimistic method's step by its theory, times ten to a power, so that the slider suits payoffs in any units.
func sliderStep(ctx context.Context, r request.Request, power string) (float64, error) {
	exponent, err := strconv.ParseFloat(cmp.Or(power, "0"), 64)
	if err != nil {
		return 0, err
	}
	r.Plot, r.Compare = false, &request.Compare{Options: compare.Options{Methods: []dynamics.Method{dynamics.Optimistic + ":step=theory"}, Rounds: 1}}
	d, err := request.Do(ctx, r, &front{Context: ctx, report: func(string) {}})
	if err != nil {
		return 0, err
	}
	const digits = 2
	return decimal.Round(d.(*compare.Comparison).Runs[0].Step*math.Pow(10, exponent), digits), nil
}

// saveTable is what Save takes beside the formats of an answer.
const saveTable = "table"

// saves lists what can be downloaded.
func (o *outcome) saves() []string {
	kinds := []string{}
	if o.answer != nil && !o.stale {
		kinds = append(kinds, string(report.CSV), string(report.JSON))
	}
	if o.mixes && o.opened && o.table.isEditable() && !errors.Is(o.err, errBadCell) {
		kinds = append(kinds, saveTable)
	}
	return kinds
}

// Save returns a file of one of the kinds in the latest Screen's Saves.
func (s *Session) Save(kind string) (name, contents string, err error) {
	o := s.latest
	if o == nil || !slices.Contains(o.saves(), kind) {
		return "", "", errors.New("there is no " + kind + " to save")
	}
	stem := cmp.Or(strings.TrimSuffix(o.form.Name, path.Ext(o.form.Name)), "saddle")
	if kind == saveTable {
		contents, err = o.table.csv()
		return stem + "-table.csv", contents, err
	}
	var file strings.Builder
	err = report.Print(&file, report.Format(kind), o.answer)
	return stem + "-" + o.view + "." + kind, file.String(), err
}
