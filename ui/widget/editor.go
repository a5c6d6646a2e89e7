package widget

import (
	"strings"
	"unicode/utf8"

	"berm/ui/paint"
	"berm/ui/paint/bidi"
)

// defaultLimit is the most characters in a field that sets no limit.
const defaultLimit = 2000

// Field is one line of text with a caret and a selection.
type Field struct {
	Limit  int  // characters
	Secret bool // shown as dots, and never copied

	text          string
	caret, anchor int // byte offsets; the selection lies between them
	scroll        float64
}

// Text returns the content.
func (f *Field) Text() string { return f.text }

// SetText replaces the content and puts the caret at its end.
func (f *Field) SetText(text string) {
	f.SelectAll()
	f.insert(text)
}

// SelectAll selects the whole content.
func (f *Field) SelectAll() { f.anchor, f.caret = 0, len(f.text) }

func (f *Field) selection() (from, to int) { return min(f.caret, f.anchor), max(f.caret, f.anchor) }

// insert replaces the selection with as much of text as fits, on one line.
func (f *Field) insert(text string) {
	from, to := f.selection()
	limit := f.Limit
	if limit == 0 {
		limit = defaultLimit
	}
	room := limit - utf8.RuneCountInString(f.text[:from]+f.text[to:])
	text = strings.Map(func(r rune) rune {
		room--
		if room < 0 {
			return -1
		}
		return r
	}, typeable(text))
	f.text = f.text[:from] + text + f.text[to:]
	f.caret = from + len(text)
	f.anchor = f.caret
}

// typeable returns text on one line, without the invisible characters that would turn it round.
func typeable(text string) string {
	return strings.Map(func(r rune) rune {
		if bidi.IsControl(r) {
			return -1
		}
		return r
	}, paint.OneLine(text))
}

// erase removes the selection or, if there is none, the text next to the caret.
func (f *Field) erase(way int, byWord bool) {
	if f.caret == f.anchor {
		f.caret = f.neighbour(way, byWord)
	}
	f.insert("")
}

// neighbour returns the position one character or word from the caret.
func (f *Field) neighbour(way int, byWord bool) int {
	before, after := f.text[:f.caret], f.text[f.caret:]
	switch {
	case way < 0 && byWord:
		return strings.LastIndexByte(strings.TrimRight(before, " "), ' ') + 1
	case byWord:
		_, rest, _ := strings.Cut(after, " ")
		return len(f.text) - len(strings.TrimLeft(rest, " "))
	case way < 0:
		offsets := paint.Boundaries(before)
		return offsets[max(len(offsets)-2, 0)]
	}
	offsets := paint.Boundaries(after)
	return f.caret + offsets[min(1, len(offsets)-1)]
}

func (f *Field) moveTo(position int, extend bool) {
	f.caret = position
	if !extend {
		f.anchor = position
	}
}

// edit applies this frame's typing to a field.
func (c *Context) edit(f *Field) {
	if c.in.Typed != "" {
		f.insert(c.in.Typed)
		c.in.Typed = ""
	}
	if way := c.TakeStep(Backspace, Delete); way != 0 {
		f.erase(way, c.in.ByWord)
	}
	from, to := f.selection()
	back, forward := Left, Right
	if bidi.StartsRightToLeft(f.shown(f.text)) {
		back, forward = Right, Left
	}
	switch {
	case c.Take(SelectAll):
		f.SelectAll()
	case c.Take(Paste):
		f.insert(strings.TrimSpace(c.Clipboard.Read()))
	case c.in.Keys&(Copy|Cut) != 0 && from < to && !f.Secret:
		c.Clipboard.Write(f.text[from:to])
		if c.Take(Cut) {
			f.insert("")
		}
	case c.Take(Home):
		f.moveTo(0, c.in.Extend)
	case c.Take(End):
		f.moveTo(len(f.text), c.in.Extend)
	case c.in.FromPad:
		// A gamepad's sideways keys move the focus.
	case to > 0 && c.Take(back):
		f.moveTo(f.neighbour(-1, c.in.ByWord), c.in.Extend)
	case from < len(f.text) && c.Take(forward):
		f.moveTo(f.neighbour(1, c.in.ByWord), c.in.Extend)
	}
}
