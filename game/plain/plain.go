// Package plain keeps text from files and peers harmless where it is shown or stored.
package plain

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line turns control characters into spaces, so that text stays on one line and
// in one column, and cannot drive a terminal.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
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

// Sentence words an error for a player. One that starts with a file's name keeps its case.
func Sentence(err error) string {
	text := strings.TrimSuffix(err.Error(), ".") + "."
	if word, _, _ := strings.Cut(text, " "); strings.ContainsAny(word, `./\_:`) {
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
