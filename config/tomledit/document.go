package tomledit

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// key is the full name of a table or a value. Settings are read in any letter
// case, so keys are compared in that way.
type key []string

// shared returns how many leading parts two keys have in common.
func (k key) shared(other key) int {
	n := 0
	for n < min(len(k), len(other)) && strings.EqualFold(k[n], other[n]) {
		n++
	}
	return n
}

func (k key) under(table key) bool { return k.shared(table) == len(table) }

func (k key) is(other key) bool { return len(k) == len(other) && k.under(other) }

// span is the bytes of the text from start up to end.
type span struct{ start, end int }

func spanOf(r unstable.Range) span { return span{int(r.Offset), int(r.Offset + r.Length)} }

// item is a "key = value" pair or, without a key, an element of an array.
type item struct {
	span
	key     key
	depth   int // how many parts of key come from the table around the pair
	kind    unstable.Kind
	value   span
	content string // of a string, without quotes and escapes
	items   []item // of an array or an inline table
}

// section is a header and the pairs below it. The first section has no header.
type section struct {
	key      key
	header   span // only its key, without the brackets
	repeated bool // the header is [[key]]
	pairs    []item
}

// document is a TOML text, and where everything in it is.
type document struct {
	text     string
	sections []section
}

func parse(text string) (document, error) {
	d := document{text: text, sections: []section{{}}}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		node, last := parser.Expression(), &d.sections[len(d.sections)-1]
		if node.Kind == unstable.KeyValue {
			last.pairs = append(last.pairs, d.pair(node, last.key))
			continue
		}
		name, at := keyOf(node)
		d.sections = append(d.sections, section{key: name, header: at, repeated: node.Kind == unstable.ArrayTable})
	}
	return d, parser.Error()
}

func keyOf(node *unstable.Node) (name key, at span) {
	for parts := node.Key(); parts.Next(); {
		part := spanOf(parts.Node().Raw)
		if name == nil {
			at = part
		}
		name, at.end = append(name, string(parts.Node().Data)), part.end
	}
	return name, at
}

func (d document) pair(node *unstable.Node, table key) item {
	name, at := keyOf(node)
	value := node.Value()
	p := item{span: spanOf(node.Raw), key: slices.Concat(table, name), depth: len(table), kind: value.Kind}
	p.value = span{d.skip(at.end, blanks+"="), p.end}
	for children := value.Children(); children.Next(); {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			p.items = append(p.items, d.pair(child, p.key))
		} else {
			p.items = append(p.items, item{span: spanOf(child.Raw), kind: child.Kind, content: string(child.Data)})
		}
	}
	return p
}

// pairs returns every pair, each followed by those of its inline table.
func (d document) pairs() (all []item) {
	var add func([]item)
	add = func(pairs []item) {
		for _, p := range pairs {
			all = append(all, p)
			if p.kind == unstable.InlineTable {
				add(p.items)
			}
		}
	}
	for _, s := range d.sections {
		add(s.pairs)
	}
	return all
}

// listsStrings reports whether the pair's value is an array of nothing but strings.
func (p item) listsStrings() bool {
	return p.kind == unstable.Array && !slices.ContainsFunc(p.items, func(i item) bool { return i.kind != unstable.String })
}
