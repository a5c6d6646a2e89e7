package screen

import (
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Title is the first screen.
type Title struct {
	Progress, Version                                       string
	Seats                                                   Seats
	Play, Join, Host, Race, Editor, Replays, Settings, Quit func()
}

// Draw draws the screen. Play, Join and Host are at most one step from the focus.
func (t Title) Draw(c *widget.Context) {
	screen := c.Canvas.Bounds()
	area := pageArea(c)
	shade := screen.CutLeft(area.X+260, 0)
	c.Canvas.Fill(shade, theme.Veil.Faded(0.85))
	c.Canvas.FadeAcross(screen.CutLeft(380, 0), theme.Veil.Faded(0.85), theme.Veil.Faded(0))

	seats := area.CutBottom(seatsHeight, theme.Gap)
	c.Canvas.Text(area.CutBottom(16, 0), t.Version, theme.Detail().Sized(12))
	menu := area.CutLeft(440, 0).Centred(440, 462)
	logo(c, menu.CutTop(140, 24))

	big := []struct {
		Button
		detail string
	}{
		{Button{ID: "play", Label: c.T("Play"), Icon: paint.IconPlay, Do: t.Play}, t.Progress},
		{Button{ID: "join", Label: c.T("Join"), Icon: paint.IconSignal, Do: t.Join}, c.T("A friend or a server")},
		{Button{ID: "host", Label: c.T("to host a game|Host"), Icon: paint.IconPeople, Do: t.Host}, c.T("LAN or internet")},
		{Button{ID: "race", Label: c.T("Race"), Icon: paint.IconFlag, Do: t.Race}, c.T("A cup at this machine")},
	}
	tiles := menu.CutTop(190, theme.Gap)
	for i, tile := range big {
		drawTile(c, tiles.Row(i/2, 2, theme.Gap).Column(i%2, 2, theme.Gap), tile.Button, tile.detail)
	}
	small := menu.CutTop(2*44+theme.Gap, 0)
	for i, button := range []Button{
		{ID: "editor", Label: c.T("Editor"), Icon: paint.IconPencil, Do: t.Editor},
		{ID: "replays", Label: c.T("Replays"), Icon: paint.IconReplay, Do: t.Replays},
		{ID: "settings", Label: c.T("Settings"), Icon: paint.IconSliders, Do: t.Settings},
		{ID: "quit", Label: c.T("Quit"), Icon: paint.IconCross, Do: t.Quit},
	} {
		button.draw(c, small.Row(i/2, 2, theme.Gap).Column(i%2, 2, theme.Gap))
	}
	t.Seats.draw(c, seats)
}

func drawTile(c *widget.Context, r paint.Rect, button Button, detail string) {
	focused, pressed := c.Pressable(button.ID, r)
	fill, ink := widget.Highlight(focused)
	c.Canvas.Rounded(r, theme.Radius, fill)
	inside := r.Inset(18, 16)
	c.Canvas.Text(inside.CutBottom(20, 0), detail, theme.Detail().In(paint.Faded(ink, 0.75)))
	c.Canvas.Icon(button.Icon, inside.CutRight(32, 6), 30, paint.Faded(ink, 0.85))
	c.Canvas.Text(inside, button.Label, theme.Heading(34).In(ink))
	if pressed {
		button.Do()
	}
}

// logo draws the name over a track that curls up into a berm.
func logo(c *widget.Context, r paint.Rect) {
	const steps = 24
	for stripe, colour := range [...]theme.Colour{theme.Accent, theme.Gold, theme.Text} {
		var track [steps + 1]paint.Point
		drop := 11 * float64(stripe)
		for i := range track {
			t := float64(i) / steps
			rise := t * t * t * t * t
			track[i] = paint.Point{
				X: r.X + 8 + 44*float64(stripe)*(1-t) + (396+drop)*(t+0.14*(t-rise)),
				Y: r.Y + 112 + drop - (92-drop)*rise*rise,
			}
		}
		c.Canvas.Line(8-2.5*float64(stripe), colour.Paint(), track[:]...)
	}
	style := theme.Heading(116)
	style.Shadow = true
	c.Canvas.Text(r.CutTop(104, 0), "BERM", style)
}
