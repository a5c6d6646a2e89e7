package input

import (
	"errors"
	"image"
	"log/slog"
	"testing"
)

// fakeMethod composes a syllable, unless it is broken.
type fakeMethod struct {
	reader *textReader
	broken error
	tries  int
}

func (m *fakeMethod) Cancel() {}

func (m *fakeMethod) Update() (bool, error) {
	m.tries++
	m.reader.composed = "に"
	return true, m.broken
}

func TestTypingGoesOnWhenTheInputMethodFails(t *testing.T) {
	reader := newTextReader(slog.New(slog.DiscardHandler))
	method := &fakeMethod{reader: reader, broken: errors.New("ImmSetCandidateWindow failed")}
	reader.method, reader.plain = method, func(to []rune) []rune { return append(to, 'é') }
	for range 3 {
		if typed, composed := reader.read(image.Rectangle{}); typed != "é" || composed != "" || method.tries != 1 {
			t.Fatalf("typed %q and composed %q, after %d tries", typed, composed, method.tries)
		}
	}
	reader.stop()
	method.broken = nil
	if typed, composed := reader.read(image.Rectangle{}); typed != "" || composed != "に" {
		t.Errorf("the next field has typed %q and composed %q", typed, composed)
	}
}
