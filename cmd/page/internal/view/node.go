package view

import (
	"encoding/json"
	"slices"
)

// A Node is an element of the page, with either text or children. The script makes
// it without parsing any markup, so a user's text stays text.
type Node struct {
	Tag        string
	Attributes []string // names and values in turn
	Text       string
	Children   []Node
}

func element(tag string, children ...Node) Node { return Node{Tag: tag, Children: children} }

func text(tag, s string) Node { return Node{Tag: tag, Text: s} }

func box(class string, children ...Node) Node { return element("div", children...).class(class) }

// button returns one that does an action of web/main.js.
func button(label, action, value string) Node {
	return text("button", label).with("type", "button", "data-action", action, "value", value)
}

func (n Node) with(attributes ...string) Node {
	n.Attributes = append(n.Attributes, attributes...)
	return n
}

func (n Node) class(name string) Node { return n.with("class", name) }

func (n *Node) add(children ...Node) { n.Children = append(n.Children, children...) }

// appendNodes appends JSON, in which a node that is the same as before is null.
// In WebAssembly, encoding/json would take longer over a table than solving it does.
func appendNodes(out []byte, nodes, before []Node) []byte {
	out = append(out, '[')
	for k := range nodes {
		if k > 0 {
			out = append(out, ',')
		}
		n, old := &nodes[k], new(Node)
		if k < len(before) {
			old = &before[k]
		}
		if n.equals(old) {
			out = append(out, "null"...)
			continue
		}
		out = append(appendString(append(out, `{"tag":`...), n.Tag), `,"attributes":[`...)
		for k, s := range n.Attributes {
			if k > 0 {
				out = append(out, ',')
			}
			out = appendString(out, s)
		}
		if out = append(out, ']'); n.Children != nil {
			out = appendNodes(append(out, `,"children":`...), n.Children, old.Children)
		} else {
			out = appendString(append(out, `,"text":`...), n.Text)
		}
		out = append(out, '}')
	}
	return append(out, ']')
}

func (n *Node) equals(other *Node) bool {
	if n.Tag != other.Tag || n.Text != other.Text || len(n.Children) != len(other.Children) || !slices.Equal(n.Attributes, other.Attributes) {
		return false
	}
	for k := range n.Children {
		if !n.Children[k].equals(&other.Children[k]) {
			return false
		}
	}
	return true
}

func appendString(out []byte, s string) []byte {
	for k := range len(s) {
		if c := s[k]; c < ' ' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(s) // a string cannot fail
			return append(out, quoted...)
		}
	}
	return append(append(append(out, '"'), s...), '"')
}
