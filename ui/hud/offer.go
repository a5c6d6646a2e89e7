package hud

import (
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Offer is a notice of something that is about to happen, with a way out. It takes no focus, so a ride goes on below it.
type Offer struct {
	Text       string
	Left       float64 // of its time, from 1 to 0
	Key, Label string  // of the way out
	Do         func()  // for a click on that
}

// Offer shows an offer in this frame.
func (n *Notices) Offer(offer Offer) { n.offer = offer }

// Click gives a click to the offer, before the screens get it, and reports whether it was on the way out.
func (n *Notices) Click(at paint.Point) bool {
	hit := n.offer.Do != nil && n.wayOut.Contains(at)
	if hit {
		n.offer.Do()
	}
	return hit
}

// drawOffer draws this frame's offer, if there is one, at the top of an area that it cuts.
func (n *Notices) drawOffer(c *widget.Context, area *paint.Rect) {
	const height, padding = 58, 16
	o, style := n.offer, theme.Label().Sized(17)
	n.offer, n.wayOut = Offer{}, paint.Rect{}
	if o.Do == nil {
		return
	}
	button := c.HintWidth(o.Key, o.Label) + padding
	box := area.CutTop(height, 6)
	box = box.Centred(min(c.Canvas.Width(o.Text, style)+button+3*padding+2, box.W-2*theme.Margin), height)
	c.Canvas.Rounded(box, theme.Radius, theme.Panel.Paint())
	c.Canvas.Border(box, theme.Radius, 2, theme.Accent.Paint())
	inside := box.Inset(padding, 8)
	n.wayOut = inside.CutRight(button, padding)
	c.Plate(n.wayOut, n.wayOut.Contains(c.Input().Pointer))
	c.Hint(n.wayOut.Inset(padding/2, 0).Move(4, 0), o.Key, o.Label)
	c.Progress(inside.CutBottom(5, 4), o.Left)
	c.Canvas.Text(inside, o.Text, style)
}
