package widget

import (
	"math"

	"berm/ui/paint"
	"berm/ui/theme"
)

// Button draws a button and reports whether it was pressed.
func (c *Context) Button(id ID, r paint.Rect, label string) bool {
	return c.IconButton(id, r, paint.NoIcon, label)
}

// IconButton is a button with a symbol, a label or both.
func (c *Context) IconButton(id ID, r paint.Rect, icon paint.Icon, label string) bool {
	focused, pressed := c.Pressable(id, r)
	fill, ink := Highlight(focused)
	c.Canvas.Rounded(r, theme.Radius, fill)

	style, content := theme.Label().In(ink).At(paint.Centre), r.Inset(theme.Gap, 0)
	const iconSize = 18
	switch {
	case label == "":
		c.Canvas.Icon(icon, r, iconSize, ink)
	case icon != paint.NoIcon:
		content = content.Centred(min(content.W, iconSize+theme.Gap+c.Canvas.Width(label, style)), r.H)
		c.Canvas.Icon(icon, content.CutLeft(iconSize, theme.Gap), iconSize, ink)
	}
	c.Canvas.Text(content, label, style)
	return pressed
}

// Highlight returns the colours of a button and of what is on it.
func Highlight(focused bool) (fill, ink paint.Colour) {
	if focused {
		return theme.Accent.Paint(), theme.Ink.Paint()
	}
	return theme.Raised.Paint(), theme.Text.Paint()
}

// Plate draws the background of a row or card, outlined when it has the focus.
func (c *Context) Plate(r paint.Rect, focused bool) {
	if !focused {
		c.Canvas.Rounded(r, theme.Radius, theme.Raised.Faded(0.55))
		return
	}
	c.Canvas.Rounded(r, theme.Radius, theme.Raised.Paint())
	c.Canvas.Border(r, theme.Radius, 2, theme.Accent.Paint())
}

// Panel draws the background of a group of widgets, and returns its inside.
func (c *Context) Panel(r paint.Rect) paint.Rect {
	c.Canvas.Rounded(r, theme.Radius*1.5, theme.Panel.Paint())
	c.Canvas.Border(r, theme.Radius*1.5, 1, theme.Text.Faded(0.08))
	return r.Inset(16, 16)
}

// setting draws a labelled row and returns the room for its value.
func (c *Context) setting(r paint.Rect, label string, focused bool) paint.Rect {
	c.Plate(r, focused)
	inside := r.Inset(14, 0)
	name := inside.CutLeft(max(c.Canvas.Width(label, theme.Body()), inside.W-260), theme.Gap)
	c.Canvas.Text(name, label, theme.Body())
	return inside
}

// Value is a labelled row that shows a value and opens something to change it.
func (c *Context) Value(id ID, r paint.Rect, label, value string, colour theme.Colour) bool {
	focused, pressed := c.Pressable(id, r)
	c.Canvas.Text(c.setting(r, label, focused), value, theme.Label().In(colour.Paint()).At(paint.End))
	return pressed
}

// Toggle is a labelled switch. It reports whether it changed.
func (c *Context) Toggle(id ID, r paint.Rect, label string, on *bool) bool {
	focused, pressed := c.Pressable(id, r)
	*on = *on != pressed
	value := c.setting(r, label, focused)
	track := value.CutRight(44, 0).Centred(44, 24)
	fill, knob := theme.Sunken, paint.Point{X: track.X + 12, Y: track.Middle().Y}
	if *on {
		fill, knob.X = theme.Accent, track.Right()-12
	}
	c.Canvas.Rounded(track, 12, fill.Paint())
	c.Canvas.Disc(knob, 9, theme.Text.Paint())
	return pressed
}

// Choice is a labelled row that steps through options. It reports whether it changed.
func (c *Context) Choice(id ID, r paint.Rect, label string, chosen *int, options ...string) bool {
	focused := c.Focusable(id, r)
	value := c.setting(r, label, focused)
	less, more := value.CutLeft(24, 0), value.CutRight(24, 0)
	step := 0
	switch {
	case c.Clicked(less):
		step = -1
	case c.Clicked(r):
		step = 1
	case focused:
		step = c.TakeStep(Left, Right|Confirm)
	}
	*chosen = (*chosen + step + len(options)) % len(options)
	c.Canvas.Icon(paint.IconLeft, less, 14, theme.Muted.Paint())
	c.Canvas.Icon(paint.IconRight, more, 14, theme.Muted.Paint())
	c.Canvas.Text(value, options[*chosen], theme.Label().At(paint.Centre))
	c.Feedback.Moved = c.Feedback.Moved || step != 0
	return step != 0
}

// Percent is a labelled slider that moves in fives. It reports whether it changed.
func (c *Context) Percent(id ID, r paint.Rect, label string, percent *int, least, most int) bool {
	const step = 5
	before := *percent
	focused := c.Focusable(id, r)
	track := c.setting(r, label, focused)
	number := track.CutRight(52, theme.Gap)
	if focused {
		*percent += step * c.TakeStep(Left, Right)
	}
	if fraction, dragged := c.Track(id, track, float64(before-least)/float64(most-least)); dragged {
		*percent = least + step*int(math.Round(fraction*float64(most-least)/step))
	}
	*percent = min(max(*percent, least), most)
	c.Canvas.Text(number, c.Percentage(*percent), theme.Label().At(paint.End))
	c.Feedback.Moved = c.Feedback.Moved || *percent != before
	return *percent != before
}

// Track draws the slider of a focusable widget, filled to a fraction. While the
// pointer drags it, it returns the pointer's fraction.
func (c *Context) Track(id ID, r paint.Rect, fraction float64) (to float64, dragged bool) {
	c.Progress(r.Centred(r.W, 6), fraction)
	c.Canvas.Disc(r.At(fraction, 0.5), 8, theme.Text.Paint())
	if c.in.Click && !r.Inset(-theme.Gap, 0).Contains(c.in.Pointer) && c.focus.dragged == id {
		c.focus.dragged = ""
	}
	return (r.Clamp(c.in.Pointer).X - r.X) / r.W, c.focus.dragged == id
}

// Progress draws a bar filled to a fraction.
func (c *Context) Progress(r paint.Rect, fraction float64) {
	c.Canvas.Rounded(r, r.H/2, theme.Sunken.Paint())
	r.W *= min(fraction, 1)
	if r.W > 1 {
		c.Canvas.Rounded(r, r.H/2, theme.Accent.Paint())
	}
}

// Spinner shows that something is under way.
func (c *Context) Spinner(centre paint.Point, radius float64) {
	// Turning in steps lets the window rest between them.
	turn := math.Floor(c.in.Now.Seconds()*12) / 12
	c.Canvas.Arc(centre, radius, radius/3.5, turn, turn+0.7, theme.Accent.Paint())
}

// Tabs is a row of names of which one is chosen. The page keys work from anywhere.
func (c *Context) Tabs(id ID, r paint.Rect, chosen *int, names ...string) {
	before := *chosen
	focused := c.Focusable(id, r)
	step := c.TakeStep(PageUp, PageDown)
	if focused {
		step += c.TakeStep(Left, Right)
	}
	*chosen = (*chosen + step + len(names)) % len(names)
	for i, name := range names {
		tab := r.Column(i, len(names), 4)
		if c.Clicked(tab) {
			*chosen = i
		}
		fill, ink := theme.Raised.Faded(0.35), theme.Muted.Paint()
		if i == *chosen {
			fill, ink = Highlight(focused)
		}
		c.Canvas.Rounded(tab, theme.Radius, fill)
		if i == *chosen && !focused {
			c.Canvas.Rounded(paint.Rect{X: tab.X + 12, Y: tab.Bottom() - 3, W: tab.W - 24, H: 3}, 1, theme.Accent.Paint())
		}
		c.Canvas.Text(tab.Inset(6, 0), name, theme.Label().In(ink).At(paint.Centre))
	}
	c.Feedback.Moved = c.Feedback.Moved || *chosen != before
}

// Hint draws a key cap followed by what the key does, and returns their width.
func (c *Context) Hint(r paint.Rect, key, meaning string) float64 {
	width := c.HintWidth(key, meaning)
	keyCap := r.CutLeft(c.Canvas.Width(key, capStyle())+14, 6)
	c.Canvas.Rounded(keyCap.Centred(keyCap.W, 21), 4, theme.Text.Faded(0.9))
	c.Canvas.Text(keyCap, key, capStyle())
	c.Canvas.Text(r, meaning, theme.Detail().In(theme.Text.Paint()))
	return width
}

// HintWidth returns the width that Hint needs.
func (c *Context) HintWidth(key, meaning string) float64 {
	return c.Canvas.Width(key, capStyle()) + 20 + c.Canvas.Width(meaning, theme.Detail())
}

func capStyle() paint.Style { return theme.Label().Sized(12.5).In(theme.Ink.Paint()).At(paint.Centre) }
