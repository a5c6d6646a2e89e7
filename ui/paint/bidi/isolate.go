// Package bidi puts text that mixes left-to-right and right-to-left scripts in
// order, and keeps one player's words from reordering what stands around them.
package bidi

import (
	"slices"
	"strings"

	classes "golang.org/x/text/unicode/bidi"
)

// The invisible characters that set a piece of text apart.
const (
	openLeftToRight = '\u2066'
	openRightToLeft = '\u2067'
	openEitherWay   = '\u2068'
	closeIsolate    = '\u2069'
)

func opens(r rune) bool { return r >= openLeftToRight && r <= openEitherWay }

// overrides reports whether r is one of the older controls, which reach to the end of the line.
func overrides(r rune) bool { return r >= '\u202a' && r <= '\u202e' }

// IsControl reports whether r is an invisible character that sets the direction of others.
func IsControl(r rune) bool { return opens(r) || r == closeIsolate || overrides(r) }

func class(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

// reorders reports whether r can make a line run otherwise than from left to right.
func reorders(r rune) bool {
	const firstHebrew = '\u0590'
	if r < firstHebrew {
		return false
	}
	c := class(r)
	return c == classes.R || c == classes.AL || c == classes.AN || IsControl(r)
}

// Isolate prepares a name or a message for a place in a longer line. It keeps
// the direction of its first letter, and has no effect on the words around it.
// Text that is all left-to-right is returned as it is.
func Isolate(text string) string {
	text = Clean(text)
	switch {
	case !strings.ContainsFunc(text, reorders):
		return text
	case StartsRightToLeft(text):
		return string(openRightToLeft) + text + string(closeIsolate)
	}
	return string(openLeftToRight) + text + string(closeIsolate)
}

// StartsRightToLeft reports whether the first letter of text is of a right-to-left script.
func StartsRightToLeft(text string) bool {
	for rightToLeft := range letterDirections(text) {
		return rightToLeft
	}
	return false
}

// Clean removes the controls whose effect could reach beyond text: overrides,
// and halves of isolates.
func Clean(text string) string {
	if !strings.ContainsFunc(text, IsControl) {
		return text
	}
	runes := []rune(text)
	return string(slices.DeleteFunc(disarm(runes), func(r rune) bool { return r == disarmed }))
}

// disarmed is a control that the algorithm ignores where it has nothing to end.
const disarmed = '\u202c'

// disarm replaces, in place, the controls that Clean removes.
func disarm(text []rune) []rune {
	var open []int
	for i, r := range text {
		switch {
		case opens(r):
			open = append(open, i)
		case r == closeIsolate && len(open) > 0:
			open = open[:len(open)-1]
		case IsControl(r):
			text[i] = disarmed
		}
	}
	for _, i := range open {
		text[i] = disarmed
	}
	return text
}

// CarryOver takes the lines that clean text was broken into, and lets each
// stand alone: an isolate that a break divides is closed, and opened again on
// the next line.
func CarryOver(lines []string) {
	// Deeper isolates are a stranger's, and repeating them all would multiply the text.
	const deepest = 4
	var open []rune
	for i, line := range lines {
		reopened := string(open[:min(len(open), deepest)])
		for _, r := range line {
			if opens(r) {
				open = append(open, r)
			} else if r == closeIsolate && len(open) > 0 {
				open = open[:len(open)-1]
			}
		}
		lines[i] = reopened + line + strings.Repeat(string(closeIsolate), min(len(open), deepest))
	}
}
