package screen

import (
	"time"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Playback is the bar under a replay that is being watched.
type Playback struct {
	At, Length time.Duration
	Paused     bool
	Speed      string
	Warning    string // stays over the bar

	Toggle, Ride, Back func()
	Seek               func(to time.Duration)
	Hurry              func(steps int)
}

// Draw draws the bar. The time line has the focus at first.
func (p Playback) Draw(c *widget.Context) {
	const step = 2 * time.Second
	area := pageArea(c)
	bar := c.Panel(area.CutBottom(108, 0)).Inset(0, -4)
	if p.Warning != "" {
		style := theme.Label().In(theme.Warn.Paint()).At(paint.Centre)
		box := area.CutBottom(theme.Row, 0).Centred(min(c.Canvas.Width(p.Warning, style)+2*theme.Margin, area.W), 30)
		c.Canvas.Rounded(box, theme.Radius, theme.Panel.Paint())
		c.Canvas.Text(box, p.Warning, style)
	}
	line := bar.CutTop(36, 8)

	const id = "time-line"
	focused := c.Focusable(id, line)
	c.Plate(line, focused)
	line = line.Inset(14, 0)
	length := theme.Clock(p.Length)
	clock := line.CutRight(max(150, 2*c.Canvas.Width(length, theme.Label())+24), theme.Gap)
	c.Canvas.Text(clock, theme.Clock(p.At)+" / "+length, theme.Label().At(paint.End))
	if fraction, dragged := c.Track(id, line, float64(p.At)/float64(max(p.Length, 1))); dragged {
		p.Seek(time.Duration(fraction * float64(p.Length)))
	}
	if focused {
		if steps := c.TakeStep(widget.Left, widget.Right); steps != 0 {
			p.Seek(p.At + time.Duration(steps)*step)
		}
	}
	if focused && c.Take(widget.Confirm) {
		p.Toggle()
	}
	p.Hurry(c.TakeStep(widget.PageDown, widget.PageUp))

	icon := paint.IconPause
	if p.Paused {
		icon = paint.IconPlay
	}
	if c.IconButton("pause", bar.CutLeft(64, theme.Gap), icon, "") {
		p.Toggle()
	}
	Button{ID: "slower", Label: c.T("Slower"), Do: func() { p.Hurry(-1) }}.draw(c, bar.CutLeft(96, 0))
	c.Canvas.Text(bar.CutLeft(70, 0), p.Speed, theme.Label().At(paint.Centre))
	Button{ID: "faster", Label: c.T("Faster"), Do: func() { p.Hurry(1) }}.draw(c, bar.CutLeft(96, 0))
	leave := bar.CutRight(110, theme.Gap)
	Button{ID: "ride-against", Label: c.T("Ride against it"), Icon: paint.IconFlag, Do: p.Ride}.draw(c, bar.CutRight(190, 0))
	if c.Button("back", leave, c.T("Back")) || c.Take(widget.Back) {
		p.Back()
	}
}
