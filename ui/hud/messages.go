package hud

import (
	"slices"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// SharedMessages draws once what a level's script tells every seat, across the screen at the foot of the first viewport.
// With the viewports stacked that is the middle of the screen. It keeps above what is taken, and returns what it covers.
func SharedMessages(c *widget.Context, screen, first paint.Rect, messages []string, taken ...paint.Rect) paint.Rect {
	screen.H = first.H
	return drawMessages(c, above(screen.Inset(14, 8), taken), messages)
}

// above returns the part of an area that lies higher than all that is taken of it.
func above(area paint.Rect, taken []paint.Rect) paint.Rect {
	const gap = 4
	for _, r := range taken {
		if r.Overlaps(area) {
			area.H = r.Y - gap - area.Y
		}
	}
	return area
}

// drawMessages draws from the bottom of r, where there is only ground, and returns what it covers.
func drawMessages(c *widget.Context, r paint.Rect, messages []string) (covered paint.Rect) {
	style, bottom := theme.Label().Sized(min(18, 9+r.H/50)).At(paint.Centre), r.Bottom()
	for _, message := range slices.Backward(messages) {
		width := 0.0
		lines := c.Canvas.Wrap(message, min(r.W, 720)-32, style)
		for _, line := range lines {
			width = max(width, c.Canvas.Width(line, style))
		}
		box := r.CutBottom(float64(len(lines))*style.LineHeight()+14, 4)
		c.Canvas.Rounded(box.Centred(width+32, box.H), theme.Radius, theme.Ink.Faded(0.78))
		covered = box.Centred(max(covered.W, width+32), box.H)
		covered.H = bottom - box.Y
		box.CutTop(7, 0)
		for _, line := range lines {
			c.Canvas.Text(box.CutTop(style.LineHeight(), 0), line, style)
		}
	}
	return covered
}
