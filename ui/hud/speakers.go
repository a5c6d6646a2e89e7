package hud

import (
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// drawSpeakers shows who at this machine is about to speak, and lets Tab or a click choose another.
// It goes after the chat's field.
func (d Dock) drawSpeakers(c *widget.Context, r paint.Rect) {
	const gap = 4
	key := c.T("key|Tab")
	count, chosen := len(d.Speakers), &d.State.Speaker
	if count > 1 {
		if c.Feedback.Editing && c.Take(widget.Next) { // Shift+Tab still leads to the player list
			*chosen++
		}
		c.Hint(r.CutRight(c.HintWidth(key, "")-6, gap), key, "")
	}
	*chosen %= count
	nameWidth, clicked := r.W-float64(count)*(badgeWidth+gap), *chosen
	for i, speaker := range d.Speakers {
		if i == *chosen {
			chip := r.CutLeft(badgeWidth+nameWidth, gap)
			c.Canvas.Rounded(chip, theme.Radius, theme.Raised.Paint())
			speaker.drawBadge(c, chip.CutLeft(badgeWidth, 6), 1)
			c.Canvas.Text(chip, speaker.Name, theme.Label().Sized(14).In(speaker.Colour))
			continue
		}
		chip, opacity := r.CutLeft(badgeWidth, gap), 0.45
		if chip.Contains(c.Input().Pointer) {
			opacity = 0.8
		}
		speaker.drawBadge(c, chip, opacity)
		if c.Clicked(chip) {
			clicked = i
		}
	}
	*chosen = clicked
}
