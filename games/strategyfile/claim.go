package strategyfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
)

// A claim is one player's strategy as someone wrote it down, before it is
// matched to a game. In JSON it is a player of solve's output, or a bare list.
type claim struct {
	Labels   []string  `json:"labels"`
	Strategy []numeral `json:"strategy"`

	Infosets []infosetClaim `json:"infosets"` // in a game tree
}

func (c *claim) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte("[")) {
		return json.Unmarshal(data, &c.Strategy)
	}
	type object claim // without this method
	return json.Unmarshal(data, (*object)(c))
}

// add appends a named number.
func (c *claim) add(name, text string) error {
	n, err := parseNumeral(strings.TrimSpace(text))
	c.Labels, c.Strategy = append(c.Labels, strings.TrimSpace(name)), append(c.Strategy, n)
	return err
}

// parseClaim reads numbers, or NAME=NUMBER pairs, separated by commas or
// lines. Numbers may also be separated by spaces, and stand in brackets.
// Lines at the start that begin with # are comments.
func parseClaim(text string) (*claim, error) {
	for strings.HasPrefix(text, "#") && strings.Contains(text, "\n") {
		_, text, _ = strings.Cut(text, "\n")
	}
	c := new(claim)
	named := strings.Contains(text, "=")
	for _, item := range splitList(text, named) {
		if named {
			cut := strings.LastIndex(item, "=")
			if cut < 0 {
				return nil, fmt.Errorf("%.40q is not of the form NAME=NUMBER", item)
			}
			c.Labels = append(c.Labels, strings.TrimSpace(item[:cut]))
			item = item[cut+1:]
		}
		n, err := parseNumeral(item)
		if err != nil {
			return nil, fmt.Errorf("item %d: %w", len(c.Strategy)+1, err)
		}
		c.Strategy = append(c.Strategy, n)
	}
	return c, nil
}

// splitList takes commas for decimal commas if semicolons separate the items.
func splitList(text string, named bool) (items []string) {
	separators := ",\r\n"
	if strings.Contains(text, ";") {
		separators = ";\r\n"
	}
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return strings.ContainsRune(separators, r) || !named && (unicode.IsSpace(r) || strings.ContainsRune(`[]()"`, r))
	}) {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}
