package hud

import (
	"slices"
	"time"
	"unicode/utf8"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Notices is the short messages at the top of the screen.
type Notices struct {
	shown  []notice
	offer  Offer
	wayOut paint.Rect // of the last frame's offer
}

type notice struct {
	text   string
	colour theme.Colour
	until  time.Duration // 0 until it has first been drawn
}

const maxNotices = 3

// Add shows a message for long enough to read it.
func (n *Notices) Add(text string, colour theme.Colour) {
	n.shown = slices.DeleteFunc(n.shown, func(old notice) bool { return old.text == text })
	n.shown = append(n.shown[max(len(n.shown)+1-maxNotices, 0):], notice{text: text, colour: colour})
}

// Draw draws the messages, under one that stays for as long as it is given.
func (n *Notices) Draw(c *widget.Context, standing string) {
	const least, perLetter, widest = 2 * time.Second, 45 * time.Millisecond, 520
	now, area := c.Input().Now, c.Canvas.Bounds().Inset(0, 12)
	draw := func(text string, colour theme.Colour) {
		style := theme.Label().Sized(15)
		width := min(c.Canvas.Width(text, style)+1, widest)
		box := area.CutTop(c.Canvas.Height(text, width, style)+18, 6)
		box = box.Centred(width+40, box.H)
		c.Canvas.Rounded(box, theme.Radius, theme.Panel.Paint())
		c.Canvas.Rounded(box.CutLeft(12, 0).Inset(4, 7).Move(3, 0), 2, colour.Paint())
		c.Canvas.Paragraph(paint.Rect{X: box.X + 12, Y: box.Y + 9, W: width}, text, style)
	}
	n.drawOffer(c, &area)
	if standing != "" {
		draw(standing, theme.Bad)
	}
	n.shown = slices.DeleteFunc(n.shown, func(old notice) bool { return old.until != 0 && old.until < now })
	for i := range n.shown {
		if shown := &n.shown[i]; shown.until == 0 {
			shown.until = now + least + perLetter*time.Duration(utf8.RuneCountInString(shown.text))
		}
		draw(n.shown[i].text, n.shown[i].colour)
	}
}
