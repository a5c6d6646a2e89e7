// Package tomledit changes values in a TOML text that a person has written, and
// leaves every other byte as it is.
package tomledit

import (
	"errors"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/pelletier/go-toml/v2/unstable"
)

const byteOrderMark = "\ufeff"

// Patch makes in text the changes that lead from before to after. Those two are
// an encoder's output for one type, and text may spell out any part of before.
func Patch(text, before, after string) (string, error) {
	body := strings.TrimPrefix(text, byteOrderMark)
	d, textErr := parse(body)
	old, beforeErr := settingsOf(before)
	wanted, afterErr := settingsOf(after)
	if err := errors.Join(textErr, beforeErr, afterErr); err != nil {
		return "", err
	}
	for _, s := range changes(old, wanted) {
		// A step moves all that follows it, so the text is parsed again for the next one.
		for step := d.stepTo(s); step != nil; step = d.stepTo(s) {
			var err error
			d, err = parse(d.apply(step))
			if err != nil {
				return "", err
			}
		}
	}
	return strings.TrimSuffix(text, body) + d.text, nil
}

// setting is a key with its value.
type setting struct {
	key      key
	value    string    // as TOML; empty for a key that is to go
	elements []element // not nil for an array of strings
}

type element struct{ raw, content string }

// settingsOf lists the values of an encoder's output. An array of tables counts as one value.
func settingsOf(text string) ([]setting, error) {
	d, err := parse(text)
	var all []setting
	for _, s := range d.sections {
		if s.repeated {
			all = withTable(all, s.key, d.inline(s))
			continue
		}
		for _, p := range s.pairs {
			all = append(all, d.settingOf(p))
		}
	}
	return all, err
}

func (d document) settingOf(p item) setting {
	s := setting{key: p.key, value: d.raw(p.value)}
	if p.listsStrings() {
		s.elements = make([]element, len(p.items))
		for i, e := range p.items {
			s.elements[i] = element{d.raw(e.span), e.content}
		}
	}
	return s
}

// inline writes a section as an inline table.
func (d document) inline(s section) string {
	pairs := make([]string, len(s.pairs))
	for i, p := range s.pairs {
		pairs[i] = d.raw(p.span)
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

// withTable adds a table to the array that ends the list, or else starts that array.
func withTable(all []setting, array key, table string) []setting {
	if last := len(all) - 1; last >= 0 && all[last].key.is(array) {
		all[last].value = strings.TrimSuffix(all[last].value, "]") + ", " + table + "]"
		return all
	}
	return append(all, setting{key: array, value: "[" + table + "]"})
}

func changes(old, wanted []setting) (changed []setting) {
	for _, s := range wanted {
		if !slices.ContainsFunc(old, func(o setting) bool { return o.key.is(s.key) && o.value == s.value }) {
			changed = append(changed, s)
		}
	}
	for _, o := range old {
		if !slices.ContainsFunc(wanted, func(s setting) bool { return s.key.is(o.key) }) {
			changed = append(changed, setting{key: o.key})
		}
	}
	return changed
}

// stepTo returns the next edit towards a setting, or nil once the text holds it.
func (d document) stepTo(s setting) []splice {
	for _, table := range d.sections {
		if table.repeated && table.key.is(s.key) {
			return d.removeSection(table)
		}
	}
	if s.value == "" {
		return d.remove(s.key)
	}
	found := false
	for _, p := range d.pairs() { // "vsync" and "VSync" may both be there
		if !p.key.is(s.key) {
			continue
		}
		found = true
		if step := d.change(p, s); step != nil {
			return step
		}
	}
	if found {
		return nil
	}
	return d.add(s)
}

// change edits a list of strings by its elements, so that its layout and comments stay.
func (d document) change(p item, s setting) []splice {
	if s.elements == nil || !p.listsStrings() {
		if d.raw(p.value) == s.value {
			return nil
		}
		return []splice{{p.value, s.value}}
	}
	for i, e := range p.items {
		if i == len(s.elements) || e.content != s.elements[i].content {
			return d.removeItem(p, i)
		}
	}
	if len(p.items) < len(s.elements) {
		return d.addItem(p, s.elements[len(p.items)].raw)
	}
	return nil
}

// add puts a new pair beside its closest relatives, in the form that they have.
// TOML forbids a header for a table that is inline or made by dotted keys.
func (d document) add(s setting) []splice {
	table := s.key[:len(s.key)-1]
	pair := func(known key, depth int) string {
		spelled := slices.Concat(known[:known.shared(table)], s.key[known.shared(table):])
		return toml.Key(spelled[depth:]).String() + " = " + s.value
	}
	for _, p := range slices.Backward(d.pairs()) { // the innermost comes last
		if p.kind == unstable.InlineTable && table.under(p.key) {
			return d.addItem(p, pair(p.key, len(p.key)))
		}
	}
	for _, home := range d.sections {
		switch {
		case !home.key.is(table):
		case len(home.pairs) > 0:
			return d.addLine(home.pairs[len(home.pairs)-1].span, pair(nil, len(table)))
		case len(table) > 0:
			return d.addLine(home.header, pair(nil, len(table)))
		default:
			return []splice{insert(0, pair(nil, 0)+d.newline())}
		}
	}
	var dotted item
	for _, home := range d.sections {
		for _, p := range home.pairs {
			if n := p.key.shared(table); n > p.depth && n >= dotted.key.shared(table) {
				dotted = p
			}
		}
	}
	if dotted.key != nil {
		return d.addLine(dotted.span, pair(dotted.key, dotted.depth))
	}
	return d.addSection(table, pair(nil, len(table)))
}

// addSection ends the text with a blank line, a header and a pair.
func (d document) addSection(table key, pair string) []splice {
	newline, gap := d.newline(), ""
	for d.text != "" && !strings.HasSuffix(d.text+gap, newline+newline) {
		gap += newline
	}
	return []splice{insert(len(d.text), gap+"["+toml.Key(table).String()+"]"+newline+pair+newline)}
}

func (d document) remove(name key) []splice {
	named := func(p item) bool { return p.key.is(name) }
	for _, s := range d.sections {
		if i := slices.IndexFunc(s.pairs, named); i >= 0 {
			return []splice{d.erase(s.pairs[i].span)}
		}
	}
	for _, p := range d.pairs() {
		if i := slices.IndexFunc(p.items, named); i >= 0 {
			return d.removeItem(p, i)
		}
	}
	return nil
}

// removeSection deletes one table of an array of tables.
func (d document) removeSection(s section) []splice {
	header := span{d.skip(d.lineStart(s.header.start), blanks), d.skip(s.header.end, blanks+"]")}
	splices := []splice{d.erase(header)}
	for _, p := range s.pairs {
		splices = append(splices, d.erase(p.span))
	}
	return splices
}
