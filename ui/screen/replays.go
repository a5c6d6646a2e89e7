package screen

import (
	"time"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Replay is one recorded run in a list.
type Replay struct {
	Level, Player, File string
	Time                time.Duration // 0 if the run did not finish
	Date                time.Time
	OtherVersion        bool   // of the level than the present one
	Problem             string // why the file cannot be read
}

// Replays lists the recorded runs.
type Replays struct {
	List     *widget.List
	Count    int
	Replay   func(index int) Replay // called only for rows in sight
	Scanning bool
	Pick     func(index int)
	Back     func()
}

// Draw draws the screen.
func (p Replays) Draw(c *widget.Context) {
	_, area := page(c, "Replays", p.Back)
	list := c.Panel(area)
	if p.Count == 0 {
		const text = "Every run is recorded and listed here, beside X-Moto's replays. You can also drop a .rpl file on the window."
		placeholder(c, list, text, p.Scanning)
	}
	if c.List(list, p.List, widget.Items{
		ID: "replays", Count: p.Count, Height: 50, Gap: rowGap,
		Draw: func(i int, r paint.Rect, focused bool) {
			c.Plate(r, focused)
			p.Replay(i).draw(c, r.Inset(14, 6))
		},
	}) {
		p.Pick(p.List.Selected)
	}
}

func (p Replay) draw(c *widget.Context, r paint.Rect) {
	c.Canvas.Text(r.CutRight(140, theme.Gap), p.Date.Format("2006-01-02 15:04"), theme.Detail().At(paint.End))
	if p.Problem != "" {
		c.Canvas.Text(r.Row(0, 2, 0), p.File, theme.Label())
		c.Canvas.Text(r.Row(1, 2, 0), p.Problem, theme.Detail().Sized(13).In(theme.Bad.Paint()))
		return
	}
	if result := r.CutRight(110, theme.Gap); p.Time > 0 {
		c.Canvas.Text(result, theme.Clock(p.Time), theme.Heading(20).At(paint.End))
	} else {
		c.Canvas.Text(result, "not finished", theme.Detail().At(paint.End))
	}
	c.Canvas.Text(r.CutRight(r.W*0.35, theme.Gap), p.Player, theme.Body())
	name := r.Row(0, 2, 0)
	name.CutLeft(c.Canvas.Text(name, p.Level, theme.Label()), theme.Gap)
	if p.OtherVersion {
		c.Canvas.Text(name, "another version", theme.Detail().Sized(13).In(theme.Warn.Paint()))
	}
	c.Canvas.Text(r.Row(1, 2, 0), p.File, theme.Detail().Sized(13))
}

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
	Button{ID: "slower", Label: "Slower", Do: func() { p.Hurry(-1) }}.draw(c, bar.CutLeft(96, 0))
	c.Canvas.Text(bar.CutLeft(70, 0), p.Speed, theme.Label().At(paint.Centre))
	Button{ID: "faster", Label: "Faster", Do: func() { p.Hurry(1) }}.draw(c, bar.CutLeft(96, 0))
	leave := bar.CutRight(110, theme.Gap)
	Button{ID: "ride-against", Label: "Ride against it", Icon: paint.IconFlag, Do: p.Ride}.draw(c, bar.CutRight(190, 0))
	if c.Button("back", leave, "Back") || c.Take(widget.Back) {
		p.Back()
	}
}
