package worker

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/saddle/saddle/cmd/internal/request"
	"github.com/saddle/saddle/games/strategyfile"
	"github.com/saddle/saddle/internal/prose"
)

// An order is a request, and the flags that the command keeps out of one.
type order struct {
	request.Request
	front struct {
		TimeLimit float64 `json:"time-limit"`
		Threads   int     `json:"threads"`
		Plot      string  `json:"plot"`
	}
}

// newOrder gives each option to the field whose JSON key it is, so a new field needs no code here or in Python.
func newOrder(command string, options map[string]json.RawMessage) (*order, error) {
	o := new(order)
	own := fieldsOf(&o.Request)[command]
	if own.Kind() != reflect.Pointer {
		return nil, fmt.Errorf("there is no command %q", command)
	}
	own.Set(reflect.New(own.Type().Elem()))
	fields := fieldsOf(&o.front, &o.Game, own.Interface())
	for _, place := range []string{"path", "data", "array", "recipe"} { // the call says where the game is
		delete(fields, place)
	}
	for _, keyword := range slices.Sorted(maps.Keys(options)) {
		field, known := fields[strings.ReplaceAll(strings.TrimSuffix(keyword, "_"), "_", "-")]
		if !known {
			return nil, fmt.Errorf("%s has no option %q: expected %s", command, keyword, prose.Either(keywordsOf(fields)))
		}
		if !assign(field, options[keyword]) {
			return nil, fmt.Errorf("%s cannot be %.60s", keyword, options[keyword])
		}
	}
	if o.front.Threads < 0 {
		return nil, request.Usage.Errorf("--threads cannot be negative")
	}
	o.TimeLimit, o.Plot = o.front.TimeLimit, o.front.Plot != ""
	return o, nil
}

// fieldsOf returns the fields of some structs by their JSON keys.
func fieldsOf(structs ...any) map[string]reflect.Value {
	fields := map[string]reflect.Value{}
	for _, s := range structs {
		v := reflect.ValueOf(s).Elem()
		for _, f := range reflect.VisibleFields(v.Type()) {
			if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); key != "" && key != "-" {
				fields[key] = v.FieldByIndex(f.Index)
			}
		}
	}
	return fields
}

// keywordsOf returns the keys of some fields as Python spells them.
func keywordsOf(fields map[string]reflect.Value) []string {
	keywords := slices.Sorted(maps.Keys(fields))
	for k, key := range keywords {
		keywords[k] = strings.ReplaceAll(key, "-", "_")
		if key == "from" {
			keywords[k] += "_"
		}
	}
	return keywords
}

// assign is as easy as a flag: it takes one item for a list, a number for text, and 1e5 for a count.
func assign(field reflect.Value, value json.RawMessage) bool {
	if json.Unmarshal(value, field.Addr().Interface()) == nil {
		if source, ok := field.Addr().Interface().(*strategyfile.Source); ok {
			source.Path = notStandardInput(source.Path)
		}
		return true
	}
	number, err := strconv.ParseFloat(string(value), 64)
	switch field.Kind() {
	case reflect.Pointer:
		field.Set(reflect.New(field.Type().Elem()))
		return assign(field.Elem(), value)
	case reflect.Slice:
		var items []json.RawMessage
		if json.Unmarshal(value, &items) != nil {
			items = []json.RawMessage{value}
		}
		field.Set(reflect.MakeSlice(field.Type(), len(items), len(items)))
		for k, item := range items {
			if !assign(field.Index(k), item) {
				return false
			}
		}
		return true
	case reflect.String:
		field.SetString(string(value))
		return err == nil
	case reflect.Int:
		field.SetInt(int64(number))
		return err == nil && float64(field.Int()) == number
	}
	return false
}

// notStandardInput makes "-" the name of a file like any other.
func notStandardInput(path string) string {
	if path == "-" {
		return "./-"
	}
	return path
}
