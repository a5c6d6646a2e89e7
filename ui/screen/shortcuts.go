package screen

import (
	"slices"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// shortcut is a key that a page names along its bottom. A click on it does the same.
type shortcut struct {
	keys, meaning string
	do            func()
}

const (
	detailsKeys = "F3 / RT"
	filterKeys  = "F4 / LT"
)

// drawShortcuts cuts their room from the right of a line, and draws them in their order.
func drawShortcuts(c *widget.Context, line *paint.Rect, shortcuts ...shortcut) {
	for _, s := range slices.Backward(shortcuts) {
		box := line.CutRight(c.HintWidth(s.keys, s.meaning), 16)
		c.Hint(box, s.keys, s.meaning)
		if c.Clicked(box) {
			s.do()
		}
	}
}

// detailsButton draws a symbol on a focused row, and reports a click on it or a press of the Details key.
func detailsButton(c *widget.Context, r paint.Rect, focused bool) (pressed bool) {
	if !focused {
		return false
	}
	c.Canvas.Disc(r.Middle(), 12, theme.Glass.Paint())
	c.Canvas.Icon(paint.IconInfo, r, 17, theme.Text.Paint())
	return c.Clicked(r) || c.Take(widget.Details)
}

// width returns the room that a button needs for its label.
func (b Button) width(c *widget.Context) float64 {
	width := c.Canvas.Width(b.Label, theme.Label()) + 2*theme.Gap + 6
	if b.Icon != paint.NoIcon {
		width += 18 + theme.Gap
	}
	return width
}
