package input

import (
	"image"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
)

// inputMethod is a [textinput.Composer].
type inputMethod interface {
	Update() (handled bool, err error)
	Cancel()
}

// textReader reads what is typed into a field: through the system's input method or, once that has failed, key by key.
type textReader struct {
	method inputMethod
	plain  func([]rune) []rune // appends this frame's characters
	log    *slog.Logger

	caret           image.Rectangle
	typed, composed string
	failed          bool
}

func newTextReader(log *slog.Logger) *textReader {
	r := &textReader{plain: ebiten.AppendInputChars, log: log}
	r.method = &textinput.Composer{
		OnNewSession:  func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: r.caret} },
		OnComposition: func(c *textinput.Composition) { r.composed = c.Text() },
		OnCommit:      func(c *textinput.Commit) { r.typed += c.Text() },
	}
	return r
}

// read returns what was typed in this frame, and what is still being composed.
func (r *textReader) read(caret image.Rectangle) (typed, composed string) {
	r.caret, r.typed = caret, ""
	if !r.failed {
		if _, err := r.method.Update(); err != nil {
			r.log.Warn("typing without the input method", "error", err)
			r.method.Cancel()
			r.failed, r.composed = true, ""
		}
	}
	if r.failed && r.typed == "" {
		r.typed = string(r.plain(nil))
	}
	return r.typed, r.composed
}

// stop is for a frame in which no field has the focus. The next field gives the input method another try.
func (r *textReader) stop() {
	r.method.Cancel()
	r.failed = false
}
