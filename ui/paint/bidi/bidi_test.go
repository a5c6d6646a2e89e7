package bidi_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"berm/ui/paint/bidi"
)

// hebrew turns capitals into Hebrew letters, so that the cases can be read in any editor.
func hebrew(s string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'A' && r <= 'Z' {
			return r - 'A' + 'א'
		}
		return r
	}, s)
}

// seen returns a line's characters from left to right.
func seen(line string) string {
	var all []rune
	for _, run := range bidi.Runs(line) {
		runes := []rune(line[run.Start:run.End])
		if run.RightToLeft() {
			slices.Reverse(runes)
		}
		all = append(all, runes...)
	}
	return string(all)
}

func TestLinesAreInReadingOrder(t *testing.T) {
	apart := func(s string) string { return bidi.Isolate(hebrew(s)) }
	for _, test := range [][2]string{
		{"", ""},
		{"plain 12!", "plain 12!"},
		{"ABC DEF!", "!FED CBA"},
		{"ABC 12.5 DEF", "FED 12.5 CBA"},
		{"ABC 12 go", "12 CBA go"},
		{"go ١٢ ABC", "go CBA ١٢"},
		{"ABC has joined", "CBA has joined"},
		{"bob: " + apart("ABC berm 2 DEF!"), "bob: !FED berm 2 CBA"},
		{"bob: " + apart("12 ABC"), "bob: CBA 12"},
		{apart("ABC") + ": 12 laps", "CBA: 12 laps"},
		{apart("ABC") + ": " + apart("DEF"), "CBA: FED"},
		{apart("ABC") + ", " + apart("DEF") + " and bob", "CBA, FED and bob"},
		{"eve\u202e has joined", "eve has joined"},
		{"eve\u2067 has 2 laps!", "eve has 2 laps!"},
	} {
		if got := seen(hebrew(test[0])); got != hebrew(test[1]) {
			t.Errorf("%+q is seen as %+q, want %q", test[0], got, test[1])
		}
	}
}

func TestNoNameMovesWhatIsAroundIt(t *testing.T) {
	letters := rapid.RuneFrom([]rune("aאب١1 (!\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"))
	rapid.Check(t, func(t *rapid.T) {
		got := seen("3. " + bidi.Isolate(rapid.StringOfN(letters, 0, 24, -1).Draw(t, "name")) + ": 12 (laps)!")
		if !strings.HasPrefix(got, "3. ") || !strings.HasSuffix(got, ": 12 (laps)!") {
			t.Fatalf("the line is seen as %+q", got)
		}
	})
}

func TestAMessageKeepsItsDirectionOnEveryLine(t *testing.T) {
	lines := strings.Split("bob: "+bidi.Isolate(hebrew("ABC\ngo DEF\nGH!")), "\n")
	bidi.CarryOver(lines)
	for i, want := range []string{"bob: CBA", "FED go", "!HG"} {
		if got := seen(lines[i]); got != hebrew(want) {
			t.Errorf("line %d is seen as %+q, want %q", i, got, want)
		}
	}
}
