// Package plain keeps text from files and peers harmless where it is shown or stored.
package plain

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line turns control characters into spaces, so that text stays on one line and
// in one column, and cannot drive a terminal.
func Line(text string) string { return mapControls(text, func(rune) rune { return ' ' }) }

// Text is for text that may have several lines. Of the control characters it keeps
// newlines, turns tabs into spaces and drops the rest.
func Text(text string) string {
	return mapControls(text, func(r rune) rune {
		switch r {
		case '\n':
			return r
		case '\t':
			return ' '
		}
		return -1
	})
}

// Label returns [Text] as one line of at most most characters, with no space around it. The result may be empty.
func Label(text string, most int) string {
	text = strings.TrimSpace(Line(Text(text)))
	if utf8.RuneCountInString(text) > most {
		text = strings.TrimSpace(string([]rune(text)[:most]))
	}
	return text
}

// IsLine reports whether [Line] leaves text as it is.
func IsLine(text string) bool { return Line(text) == text }

// mapControls returns text as valid UTF-8, with each control character replaced, or dropped for a negative result.
func mapControls(text string, replace func(rune) rune) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return replace(r)
		}
		return r
	}, text)
}

// Cut shortens text to at most n bytes without splitting a character.
func Cut(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}
