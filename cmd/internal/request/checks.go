package request

import (
	"cmp"
	"slices"

	"github.com/saddle/saddle/counts"
	"github.com/saddle/saddle/internal/prose"
)

func notNegative[T int | float64](option string, values ...T) error {
	if slices.ContainsFunc(values, func(v T) bool { return !(v >= 0) }) {
		return Usage.Errorf("--%s cannot be negative", option)
	}
	return nil
}

// oneOf refuses a value that is neither empty nor allowed.
func oneOf[T ~string](option string, allowed []T, values ...T) error {
	for _, v := range values {
		if v != "" && !slices.Contains(allowed, v) {
			return Usage.Errorf("--%s cannot be %q: expected %s", option, v, prose.Either(allowed))
		}
	}
	return nil
}

func atMostOneStdin(paths ...string) error {
	if first := slices.Index(paths, "-"); first >= 0 && slices.Contains(paths[first+1:], "-") {
		return Usage.Errorf("only one file can be -, standard input")
	}
	return nil
}

func checkCounts(opts counts.Options) error {
	return cmp.Or(notNegative("min-games", *cmp.Or(opts.MinGames, new(0))), notNegative("resamples", *cmp.Or(opts.Resamples, new(0))))
}
