package screen

import (
	"strconv"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

const (
	seatsHeight = 52
	// leastShrink is how far the hint of both keys is squeezed, before the one for leaving is left out.
	leastShrink = 0.85
)

// Seat is one place at this machine.
type Seat struct {
	Name      string
	Number    int // on the rider's bike
	Colour    paint.Colour
	Device    paint.Icon // NoIcon while the seat is free
	Unplugged bool
	Key       string // takes or leaves the seat; empty for none
	ChooseKey string // changes who rides in it
}

// Seats is the strip in which players join.
type Seats struct {
	Seats  []Seat
	Choose func(seat int)
}

func (Seats) height(*widget.Context, float64) float64 { return seatsHeight }

func (s Seats) draw(c *widget.Context, r paint.Rect) {
	for i, seat := range s.Seats {
		tile := r.Column(i, len(s.Seats), theme.Gap)
		focused, pressed := c.Pressable(widget.ID("seat").Nth(i+1), tile)
		if pressed {
			s.Choose(i)
		}
		c.Canvas.Rounded(tile, theme.Radius, theme.Panel.Paint())
		c.Plate(tile, focused)
		seat.draw(c, tile.Inset(8, 7), i+1)
	}
}

func (s Seat) draw(c *widget.Context, r paint.Rect, number int) {
	badge := r.CutLeft(36, 8)
	top, bottom := r.Row(0, 2, 0), r.Row(1, 2, 0)
	fill, ink := paint.Faded(s.Colour, 0.22), theme.Muted
	switch {
	case s.Unplugged && s.Device == paint.IconPhone:
		c.Canvas.Text(top, s.Name, theme.Label().In(theme.Warn.Paint()))
		c.Canvas.Text(bottom, c.T("Wake the phone"), theme.Detail().Sized(13))
	case s.Unplugged:
		c.Canvas.Text(top, c.T("Gamepad unplugged"), theme.Label().Sized(14).In(theme.Warn.Paint()))
		c.Canvas.Text(bottom, c.T("Press any button"), theme.Detail().Sized(13))
	case s.Device == paint.NoIcon:
		c.Canvas.Text(top, c.T("Free seat"), theme.Label().In(theme.Muted.Paint()))
		keys := c.T("Start joins")
		if s.Key != "" {
			keys = c.T("%s or Start joins", s.Key)
		}
		c.Canvas.Text(bottom, keys, theme.Detail().Sized(13))
	default:
		fill, ink, number = s.Colour, theme.Ink, s.Number
		c.Canvas.Text(top, s.Name, theme.Label())
		c.Canvas.Icon(s.Device, bottom.CutLeft(18, 6), 18, theme.Muted.Paint())
		keys, style := c.T("%s: change", s.ChooseKey), theme.Detail().Sized(13)
		if both := c.T("%s: change · %s: leave", s.ChooseKey, s.Key); s.Key != "" && c.Canvas.Width(both, style)*leastShrink <= bottom.W {
			keys = both
		}
		c.Canvas.Text(bottom, keys, style)
	}
	c.Canvas.Slanted(badge, fill)
	c.Canvas.Text(badge, strconv.Itoa(number), theme.Heading(22).In(ink.Paint()).At(paint.Centre))
}
