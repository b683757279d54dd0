package dynamics

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/saddle/saddle/internal/prose"
)

// Validate reports whether m is a method with options that it takes.
func (m Method) Validate() error {
	_, _, err := Settings{Method: m}.resolve()
	return err
}

// Takes reports whether m can have that option, such as "step".
func (m Method) Takes(option string) bool {
	r, err := m.recipe()
	return err == nil && slices.Contains(r.options(), option)
}

// Has reports whether m has that option.
func (m Method) Has(option string) bool {
	return strings.Contains(string(m)+":", ":"+option+":") || strings.Contains(string(m), ":"+option+"=")
}

func (r recipe) options() (names []string) {
	if r.hasStep() {
		names = append(names, "step", "decay")
	}
	if r.hasStep() && r.onlyMirror == "" {
		names = append(names, "mirror")
	}
	if !r.lookahead {
		names = append(names, "alternate")
	}
	names = append(names, "weights")
	if r.method == DCFR {
		names = append(names, "alpha", "beta", "gamma")
	}
	return names
}

// resolve returns the method's recipe and s, both as the method's name and options have changed them.
func (s Settings) resolve() (recipe, Settings, error) {
	r, err := s.Method.recipe()
	if err != nil {
		return r, s, err
	}
	if r.onlyMirror != "" {
		s.Euclidean = r.onlyMirror == euclidean
	}
	var given []string
	for _, option := range strings.Split(string(s.Method), ":")[1:] {
		name, value, valued := strings.Cut(option, "=")
		if !slices.Contains(r.options(), name) {
			return r, s, fmt.Errorf("%s has no option %q; its options are %s", r.method, name, prose.All(r.options()))
		}
		if name == "gamma" {
			name = "weights"
		}
		if slices.Contains(given, name) {
			return r, s, fmt.Errorf("%s is given twice in %s", name, s.Method)
		}
		given = append(given, name)
		if !valued {
			value = "true"
		}
		if err := s.set(&r, name, value); err != nil {
			return r, s, fmt.Errorf("%s cannot have %q: %w", r.method, option, err)
		}
	}
	return r, s, nil
}

func (s *Settings) set(r *recipe, option, value string) (err error) {
	const mostWeights = 10 // t to this power stays finite
	choose := func(words ...string) bool {
		if !slices.Contains(words, value) {
			err = errors.New("expected " + prose.Either(words))
		}
		return value == words[0]
	}
	number := func(least, most float64, expected string) float64 {
		v, bad := strconv.ParseFloat(value, 64)
		if bad != nil || !(least <= v && v <= most) {
			err = errors.New("expected " + expected)
		}
		return v
	}
	switch option {
	case "step":
		s.Step, s.Sweep = 0, value == "best"
		if !s.Sweep && value != "theory" {
			s.Step = number(math.SmallestNonzeroFloat64, math.MaxFloat64, "a finite number above 0, theory or best")
		}
	case "decay":
		s.Decay = choose("true", "false")
	case "mirror":
		s.Euclidean = !choose(entropy, euclidean)
	case "alternate":
		s.Schedule = Simultaneous
		if choose("true", "false") {
			s.Schedule = Alternating
		}
	case "weights":
		r.weights = float64(slices.Index([]string{"uniform", "linear", "quadratic"}, value))
		if r.weights < 0 {
			r.weights = number(0, mostWeights, fmt.Sprintf("uniform, linear, quadratic or a power from 0 to %d", mostWeights))
		}
	case "alpha":
		r.alpha = number(-math.MaxFloat64, math.MaxFloat64, "a finite number")
	case "beta":
		r.beta = number(-math.MaxFloat64, math.MaxFloat64, "a finite number")
	}
	return err
}
