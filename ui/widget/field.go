package widget

import (
	"strings"
	"unicode/utf8"

	"berm/ui/paint"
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

// offsetAt returns the place in the text that lies x from its start.
func (c *Context) offsetAt(f *Field, x float64) int {
	const halfLetter = 4
	if x < halfLetter {
		return 0
	}
	shown := f.shown(f.text)
	letters := utf8.RuneCountInString(shown[:c.Canvas.Fitting(shown, x+halfLetter, theme.Body())])
	return len(string([]rune(f.text)[:letters]))
}

func (c *Context) drawContent(r paint.Rect, f *Field, focused bool) {
	style, composed := theme.Body(), ""
	if focused {
		composed = f.shown(c.in.Composed)
	}
	xOf := func(offset int) float64 { return c.Canvas.Width(f.shown(f.text[:offset]), style) }
	line := f.shown(f.text[:f.caret]) + composed + f.shown(f.text[f.caret:])
	composedWidth, width := c.Canvas.Width(composed, style), c.Canvas.Width(line, style)
	caret := xOf(f.caret) + composedWidth
	f.scroll = max(min(f.scroll, caret, width-r.W+2), caret-r.W+2, 0)

	c.Canvas.Clipped(r, func() {
		band := func(from, to float64) paint.Rect {
			return paint.Rect{X: r.X - f.scroll + from, Y: r.Middle().Y - 10, W: to - from, H: 20}
		}
		if focused {
			from, to := f.selection()
			c.Canvas.Fill(band(xOf(from), xOf(to)), theme.Accent.Faded(0.45))
			c.Canvas.Fill(band(caret-composedWidth, caret), theme.Note.Faded(0.3))
			c.Feedback.Editing, c.Feedback.Caret = true, band(caret, caret+2)
			c.Canvas.Fill(c.Feedback.Caret, theme.Accent.Paint())
		}
		c.Canvas.Text(band(0, width), line, style)
	})
}
