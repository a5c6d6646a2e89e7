package explain

import (
	"errors"
	"testing"

	"berm/ui/locale"
)

func TestAnUnknownErrorIsToldInItsOwnWords(t *testing.T) {
	for phrase, want := range map[string]string{
		"the disk is full":  "The disk is full.",
		"élan is missing.":  "Élan is missing.",
		"a.json is damaged": "a.json is damaged.",
		"is it running?":    "Is it running?",
		"":                  "",
	} {
		if got := Error(locale.English(), errors.New(phrase)); got != want {
			t.Errorf("%q is told as %q, want %q", phrase, got, want)
		}
	}
	if got := Error(locale.English(), nil); got != "" {
		t.Errorf("no error is told as %q", got)
	}
}
