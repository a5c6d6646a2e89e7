package xmldoc

import (
	"encoding/xml"
	"iter"
	"strconv"
	"strings"

	"berm/game/geom"
)

// Element is an XML element. A nil one stands for an element that is absent:
// it has no text, attributes or children, so that every default applies.
type Element struct {
	Name string
	Line int

	attrs    []xml.Attr
	children []*Element
	text     []byte
}

// Text returns all the text below e, untrimmed.
func (e *Element) Text() string {
	if e == nil {
		return ""
	}
	return string(e.text)
}

// Children yields the direct children that have the given name.
func (e *Element) Children(name string) iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		if e == nil {
			return
		}
		for _, child := range e.children {
			if child.Name == name && !yield(child) {
				return
			}
		}
	}
}

// All returns the direct children, whatever their names.
func (e *Element) All() []*Element {
	if e == nil {
		return nil
	}
	return e.children
}

// Attributes yields the name and value of each attribute, apart from those of XML's namespaces.
func (e *Element) Attributes() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		if e == nil {
			return
		}
		for _, attr := range e.attrs {
			if attr.Name.Space == "" && attr.Name.Local != "xmlns" && !yield(attr.Name.Local, attr.Value) {
				return
			}
		}
	}
}

// Child returns the first child that has the given name, or nil.
func (e *Element) Child(name string) *Element {
	for child := range e.Children(name) {
		return child
	}
	return nil
}

// Lookup returns an attribute and whether it is present.
func (e *Element) Lookup(name string) (string, bool) {
	if e != nil {
		for _, attr := range e.attrs {
			if attr.Name.Local == name {
				return attr.Value, true
			}
		}
	}
	return "", false
}

// Attr returns an attribute, or "" if it is absent.
func (e *Element) Attr(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// Bool reports whether an attribute is exactly "true".
func (e *Element) Bool(name string) bool { return e.Attr(name) == "true" }

// Float returns an attribute as [Float] reads it, or fallback if it is absent.
func (e *Element) Float(name string, fallback float32) float64 {
	if value, ok := e.Lookup(name); ok {
		return Float(value)
	}
	return float64(fallback)
}

// Int returns an attribute as [Int] reads it, or fallback if it is absent.
func (e *Element) Int(name string, fallback int) int {
	if value, ok := e.Lookup(name); ok {
		return Int(value)
	}
	return fallback
}

const blanks = " \t\r\n"

// Float reads the decimal number that text starts with, or 0 if there is none,
// and rounds it to the nearest finite 32-bit float.
func Float(text string) float64 {
	value, _ := strconv.ParseFloat(floatPrefix(text), 64) // 0 for no number, infinite for one too large
	return geom.Single(value)
}

// IsFloat reports whether text is one number that [Float] reads to its end, blanks apart.
func IsFloat(text string) bool {
	number := floatPrefix(text)
	_, err := strconv.ParseFloat(number, 32)
	return err == nil && number == strings.Trim(text, blanks)
}

func floatPrefix(text string) string {
	text = strings.TrimLeft(text, blanks)
	end := skipInteger(text, 0)
	if end < len(text) && text[end] == '.' {
		end = skipDigits(text, end+1)
	}
	if end < len(text) && text[end]|0x20 == 'e' {
		if exponent := skipInteger(text, end+1); isDigit(text[exponent-1]) {
			end = exponent
		}
	}
	return text[:end]
}

// Int reads the integer that text starts with, or 0 if there is none.
func Int(text string) int {
	text = strings.TrimLeft(text, blanks)
	value, _ := strconv.ParseInt(text[:skipInteger(text, 0)], 10, 32) // saturates
	return int(value)
}

func skipInteger(text string, at int) int {
	if at < len(text) && (text[at] == '-' || text[at] == '+') {
		at++
	}
	return skipDigits(text, at)
}

func skipDigits(text string, at int) int {
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	return at
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
