package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/saddle/saddle/cmd/internal/request"
	"github.com/saddle/saddle/dynamics"
	"github.com/saddle/saddle/internal/number"
	"github.com/saddle/saddle/internal/prose"
)

// A value is a flag's variable with its own parser. pflag's parsers refuse
// 1e6 as a count, read 010 as eight and accept NaN.
type value[T any] struct {
	variable *T
	kind     string // what --help calls it
	parse    func(string) (T, error)
}

func (v value[T]) Type() string { return v.kind }

func (v value[T]) Set(s string) error {
	parsed, err := v.parse(strings.TrimSpace(s))
	if err == nil {
		*v.variable = parsed
	}
	return err
}

// String gives --help the default, or nothing for a zero value.
func (v value[T]) String() string {
	var zero T
	if shown := fmt.Sprint(*v.variable); shown != fmt.Sprint(zero) {
		return shown
	}
	return ""
}

// countFlag adds a flag for a whole number that is at least least. As with the
// other flags here, the variable's value is the default.
func countFlag(cmd *cobra.Command, variable *int, name string, least int, usage string) {
	cmd.Flags().Var(countValue(variable, least), name, usage)
}

// optionalCountFlag is countFlag where 0 is not the default.
func optionalCountFlag(cmd *cobra.Command, variable **int, name, usage string) {
	cmd.Flags().Var(value[*int]{variable, "N", func(s string) (*int, error) {
		n, err := parseCount(s, 0)
		return &n, err
	}}, name, usage)
}

func countValue(variable *int, least int) value[int] {
	return value[int]{variable, "N", func(s string) (int, error) { return parseCount(s, least) }}
}

// parseCount takes 1e6 too.
func parseCount(s string, least int) (int, error) {
	if n, err := strconv.Atoi(s); err == nil && n >= least {
		return n, nil
	}
	if v, err := parseNumber(s); err == nil && v == math.Trunc(v) && float64(least) <= v && v < math.MaxInt {
		return int(v), nil
	}
	return 0, fmt.Errorf("expected a whole number of at least %d", least)
}

// choiceFlag adds a flag for one of a few names.
func choiceFlag[T ~string](cmd *cobra.Command, variable *T, name, usage string, allowed ...T) {
	offer(cmd, value[T]{variable, "NAME", oneOf(allowed)}, name, usage, namesOf(allowed))
}

// offer adds a flag whose help lists some names, and whose shell completion has them.
func offer[T any](cmd *cobra.Command, v value[T], name, usage string, names []string) {
	cmd.Flags().Var(v, name, usage+": "+prose.Either(names))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
}

func namesOf[T ~string](choices []T) []string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return names
}

func oneOf[T ~string](names []T) func(string) (T, error) {
	return func(s string) (T, error) {
		i := slices.IndexFunc(names, func(name T) bool { return strings.EqualFold(string(name), s) })
		if i < 0 {
			return "", errors.New("expected " + prose.Either(names))
		}
		return names[i], nil
	}
}

const listKind = "LIST"

// listValue is a flag for items between commas. Each use adds to those before it, and the first replaces the default.
func listValue[T any](variable *[]T, parse func(string) (T, error)) value[[]T] {
	var list []T
	return value[[]T]{variable, listKind, func(s string) ([]T, error) {
		for item := range strings.SplitSeq(s, ",") {
			parsed, err := parse(strings.TrimSpace(item))
			if err != nil {
				return nil, err
			}
			list = append(list, parsed)
		}
		return list, nil
	}}
}

func parseMethod(s string) (dynamics.Method, error) {
	m := dynamics.Method(strings.ToLower(s))
	return m, request.CheckMethod(m)
}

func parseNumber(s string) (float64, error) {
	v, ok := number.Float(s)
	if !ok || math.IsInf(v, 0) {
		return 0, errors.New("expected a finite number")
	}
	return v, nil
}

func parsePositive(s string) (float64, error) {
	v, err := parseNumber(s)
	if err != nil || v <= 0 {
		return 0, errors.New("expected a finite number above 0")
	}
	return v, nil
}

// parseSeconds takes a duration, or a bare number of seconds.
func parseSeconds(s string) (float64, error) {
	if d, err := time.ParseDuration(s); err == nil && d > 0 {
		return d.Seconds(), nil
	}
	seconds, err := parsePositive(s)
	if err != nil {
		return 0, errors.New("expected a time above 0, such as 500ms, 30s or 2m")
	}
	return seconds, nil
}

// parseAmount takes what parseTolerance does, or a percentage.
func parseAmount(s string) (*float64, error) {
	if plain, _ := number.Alone(s); plain != "" {
		s = plain
	}
	return parseTolerance(s)
}

func parseTolerance(s string) (*float64, error) {
	v, err := parseNumber(s)
	if err != nil || v < 0 {
		return nil, errors.New("expected a finite number, 0 or above")
	}
	return &v, nil
}
