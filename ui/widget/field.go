package widget

import (
	"slices"
	"strings"
	"unicode/utf8"

	"berm/ui/paint"
	"berm/ui/paint/bidi"
	"berm/ui/theme"
)

// Field draws a text field, which shows a hint while it is empty. It reports
// whether the player has just confirmed the text.
func (c *Context) Field(id ID, r paint.Rect, f *Field, hint string) bool {
	focused := c.addTarget(target{id: id, box: r, isField: true})
	c.Canvas.Rounded(r, theme.Radius, theme.Sunken.Paint())
	if focused {
		c.Canvas.Border(r, theme.Radius, 2, theme.Accent.Paint())
	} else {
		c.Canvas.Border(r, theme.Radius, 1, theme.Raised.Paint())
	}
	inside := r.Inset(12, 0)
	keysButton := inside.CutRight(20, 6)
	c.Canvas.Icon(paint.IconKeyboard, keysButton, 18, theme.Muted.Faded(0.6))

	c.keys.inSight = c.keys.inSight || c.keys.field == f
	confirmed := c.active && c.keys.takeFinished(f)
	switch {
	case !focused:
	case c.Clicked(keysButton) || c.in.FromPad && c.Take(Confirm):
		c.keys = onScreenKeys{field: f}
		c.focus.dragged = ""
	default:
		if c.focus.dragged == id {
			f.moveTo(c.offsetAt(f, c.in.Pointer.X-inside.X+f.scroll), !c.in.Click || c.in.Extend)
		}
		c.edit(f)
		confirmed = confirmed || c.Take(Confirm)
	}
	if f.text == "" && (!focused || c.in.Composed == "") {
		c.Canvas.Text(inside, hint, theme.Body().In(theme.Muted.Faded(0.7)))
	}
	c.drawContent(inside, f, focused)
	return confirmed
}

// shown returns text as the field displays it.
func (f *Field) shown(text string) string {
	if f.Secret {
		return strings.Repeat("*", utf8.RuneCountInString(text))
	}
	return text
}

// laidOut returns the content as it is drawn, with what an input method is
// composing at the caret, and the number of invisible bytes that it starts with.
func (f *Field) laidOut(composed string) (line string, lead int) {
	plain := f.shown(f.text[:f.caret]) + composed + f.shown(f.text[f.caret:])
	line = bidi.Isolate(plain)
	return line, (len(line) - len(plain)) / 2
}

// offsetAt returns the place in the text that lies x from its left end.
func (c *Context) offsetAt(f *Field, x float64) int {
	line, lead := f.laidOut("")
	offsets := paint.Boundaries(f.text)
	drawn := make([]int, len(offsets))
	for i, offset := range offsets {
		drawn[i] = lead + len(f.shown(f.text[:offset]))
	}
	return offsets[slices.Index(drawn, c.Canvas.Layout(line, theme.Body()).Nearest(x, drawn))]
}

func (c *Context) drawContent(r paint.Rect, f *Field, focused bool) {
	style, composed := theme.Body(), ""
	if focused {
		composed = f.shown(typeable(c.in.Composed))
	}
	line, lead := f.laidOut(composed)
	layout, width := c.Canvas.Layout(line, style), c.Canvas.Width(line, style)
	drawnAt := func(offset int) int {
		if offset > f.caret {
			return lead + len(f.shown(f.text[:offset])) + len(composed)
		}
		return lead + len(f.shown(f.text[:offset]))
	}
	composedAt := drawnAt(f.caret)
	caret := layout.Caret(composedAt + len(composed))
	f.scroll = max(min(f.scroll, caret, width-r.W+2), caret-r.W+2, 0)

	c.Canvas.Clipped(r, func() {
		band := func(from, to float64) paint.Rect {
			return paint.Rect{X: r.X - f.scroll + from, Y: r.Middle().Y - 10, W: to - from, H: 20}
		}
		mark := func(from, to int, colour paint.Colour) {
			for _, span := range layout.Spans(from, to) {
				c.Canvas.Fill(band(span.Left, span.Right), colour)
			}
		}
		if focused {
			from, to := f.selection()
			mark(drawnAt(from), drawnAt(to), theme.Accent.Faded(0.45))
			mark(composedAt, composedAt+len(composed), theme.Note.Faded(0.3))
			c.Feedback.Editing, c.Feedback.Caret = true, band(caret, caret+2)
			c.Canvas.Fill(c.Feedback.Caret, theme.Accent.Paint())
		}
		c.Canvas.Text(band(0, width), line, style)
	})
}
