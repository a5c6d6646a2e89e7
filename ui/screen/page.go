// Package screen lays out the menus. Each screen is a struct of plain data
// with a Draw method, which calls the struct's functions for what the player does.
package screen

import (
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// maxPageWidth keeps a page together on a very wide screen.
const maxPageWidth = 1232

// page dims the scenery and draws a heading with a way back. It returns the
// room beside the heading and the room below it.
func page(c *widget.Context, title string, back func()) (beside, below paint.Rect) {
	c.Canvas.Fill(c.Canvas.Bounds(), theme.Veil.Paint())
	return pageHeader(c, title, back)
}

// pageHeader is page for a screen that leaves the scenery as it is.
func pageHeader(c *widget.Context, title string, back func()) (beside, below paint.Rect) {
	below = pageArea(c)
	beside = below.CutTop(44, 14)

	// The arrow is for the mouse. Keyboard and gamepad have a key for it.
	arrow := beside.CutLeft(44, 14)
	fill, ink := widget.Highlight(arrow.Contains(c.Input().Pointer))
	c.Canvas.Slanted(arrow, fill)
	c.Canvas.Icon(paint.IconLeft, arrow, 18, ink)
	if c.Clicked(arrow) || c.Take(widget.Back) {
		back()
	}
	beside.CutLeft(c.Canvas.Text(beside, title, theme.Heading(32)), theme.Margin)
	return beside, below
}

func pageArea(c *widget.Context) paint.Rect {
	area := c.Canvas.Bounds().Inset(theme.Margin, 20)
	return area.Centred(min(area.W, maxPageWidth), area.H)
}

// placeholder explains an empty list.
func placeholder(c *widget.Context, r paint.Rect, text string, busy bool) {
	style, box := theme.Body().In(theme.Muted.Paint()).At(paint.Centre), r.Centred(min(r.W, 460), 60)
	if busy {
		c.Spinner(box.Move(0, -30).At(0.5, 0), 14)
	}
	c.Canvas.Paragraph(box, text, style)
}

// favourite draws a star that a click, or the Mark key on a focused row, toggles.
func favourite(c *widget.Context, r paint.Rect, on, focused bool) (toggled bool) {
	switch {
	case on:
		c.Canvas.Icon(paint.IconStar, r, 18, theme.Gold.Paint())
	case focused:
		c.Canvas.Icon(paint.IconStar, r, 18, theme.Text.Faded(0.4))
	}
	return focused && (c.Clicked(r) || c.Take(widget.Mark))
}

const favouriteKeys = "F2 / X"
