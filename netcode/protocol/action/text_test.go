package action

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestCleanName(t *testing.T) {
	for name, want := range map[string]string{
		" Zoë ":                 "Zoë",
		"two\nlines":            "two lines",
		"\x1b[31mred\x00":       "[31mred",
		"bad\xff":               "bad\uFFFD",
		strings.Repeat("語", 20): strings.Repeat("語", MaxName),
		"\r\n":                  "",
	} {
		if got := CleanName(name); got != want {
			t.Errorf("CleanName(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestSplitTextLosesNothing(t *testing.T) {
	for _, text := range []string{"", strings.Repeat("a line\n", 5000), strings.Repeat("語", 9000)} {
		pieces := SplitText(text)
		if len(pieces) == 0 || strings.Join(pieces, "") != text {
			t.Errorf("%d pieces do not add up to the %d bytes", len(pieces), len(text))
		}
		for _, piece := range pieces {
			if len(piece) > MaxText || !utf8.ValidString(piece) {
				t.Errorf("a piece of %d bytes is too long or cut inside a character", len(piece))
			}
		}
	}
}
