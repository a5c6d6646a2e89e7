package screen

import (
	"slices"

	"berm/ui/hud"
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Lobby is where riders gather before a round.
type Lobby struct {
	Status string
	Tools  []Button // beside the title

	// Main starts the race, or says that this machine is ready. It takes the focus, unless it has no ID.
	Main Button
	Plan []Row

	Entrants []Entrant
	Riders   *widget.List
	Levels   RaceLevels

	Seats Seats
	Keys  [][]hud.Hint // of each of the seats
	Back  func()
}

// Draw draws the lobby.
func (l Lobby) Draw(c *widget.Context) {
	header, area := page(c, c.T("Race"), l.Back)
	keyRows := l.keyRows(c, area.Column(0, len(l.Keys), theme.Gap).W)
	keys := area.CutBottom(float64(keyRows)*keyRowHeight+2*keysInsetY, 2)
	seats := area.CutBottom(seatsHeight, theme.Gap)

	plan := area.CutLeft(min(area.W*0.42, 440), 14)
	if l.Main.ID != "" {
		drawMainButton(c, plan.CutTop(mainHeight, theme.Gap), l.Main)
	}
	plan.H = min(plan.H, rowsHeight(c, plan.W-24, l.Plan)+24)
	drawRows(c, "rows", c.Panel(plan).Inset(-4, -4), l.Plan)

	riders := area.CutTop(area.H*0.38, theme.Gap)
	l.Levels.draw(c, area)
	l.drawRiders(c, riders)
	for _, tool := range slices.Backward(l.Tools) {
		tool.draw(c, header.CutRight(c.Canvas.Width(tool.Label, theme.Label())+56, theme.Gap).Inset(0, 2))
	}
	c.Canvas.Text(header, l.Status, theme.Label().In(theme.Warn.Paint()))
	l.Seats.draw(c, seats)
	for i, seat := range l.Seats.Seats {
		if seat.Device != paint.NoIcon {
			drawKeys(c, keys.Column(i, len(l.Keys), theme.Gap), l.Keys[i], keyRows, seat.Colour)
		}
	}
}

// mainHeight is the height of the button that moves a race on.
const mainHeight = 52

func drawMainButton(c *widget.Context, r paint.Rect, button Button) {
	focused, pressed := c.Pressable(button.ID, r)
	fill, ink := widget.Highlight(focused)
	c.Canvas.Rounded(r, theme.Radius, fill)
	inside := r.Inset(16, 0)
	c.Canvas.Icon(button.Icon, inside.CutRight(24, 6), 24, ink)
	c.Canvas.Text(inside, button.Label, theme.Heading(26).In(ink))
	if pressed {
		button.Do()
	}
}

// The measures of a seat's list of keys.
const (
	keyRowHeight, keyGap   = 24, 6
	keysInsetX, keysInsetY = 6, 3
)

// keyRows returns how many rows the seats' keys need: two, or more in a language with long words.
func (l Lobby) keyRows(c *widget.Context, width float64) int {
	rows := 2
	for _, keys := range l.Keys {
		for rows < len(keys) && widestRow(c, keys, rows) > width-keysInsetX {
			rows++
		}
	}
	return rows
}

func widestRow(c *widget.Context, keys []hud.Hint, rows int) float64 {
	widths := make([]float64, rows)
	for i, key := range keys {
		widths[i%rows] += c.HintWidth(key.Key, key.Meaning) + keyGap
	}
	return slices.Max(widths) - keyGap
}

// drawKeys lists a seat's keys down the columns.
func drawKeys(c *widget.Context, r paint.Rect, keys []hud.Hint, rows int, colour paint.Colour) {
	c.Canvas.Rounded(r, theme.Radius, theme.Panel.Paint())
	c.Canvas.Rounded(r, theme.Radius, paint.Faded(colour, 0.12))
	for first := range rows {
		row := r.Inset(keysInsetX, keysInsetY).Row(first, rows, 0)
		for i := first; i < len(keys); i += rows {
			row.CutLeft(c.Hint(row, keys[i].Key, keys[i].Meaning), keyGap)
		}
	}
}

// drawRiders lines the riders up on their bikes. Only when they are too many to see at once do they become a list.
func (l Lobby) drawRiders(c *widget.Context, r paint.Rect) {
	const caption, gap = 30, 2
	r = c.Panel(r).Inset(-8, -8)
	columns, height := fitGrid(r, len(l.Entrants), portraitShape, caption, 54, gap)
	rows := (len(l.Entrants) + columns - 1) / columns
	draw := func(i int, cell paint.Rect, focused bool) {
		if focused {
			c.Plate(cell, true)
		}
		l.Entrants[i].drawOnGrid(c, cell, caption)
	}
	if float64(rows)*(height+gap)-gap > r.H+1 {
		c.Canvas.Text(r.CutTop(18, 2), c.N("%d rider", "%d riders", len(l.Entrants)), theme.Label().Sized(14))
		c.List(r, l.Riders, widget.Items{
			ID: "entrants", Count: len(l.Entrants), Columns: int(r.W / 74), Height: r.H/2 - gap, Gap: gap, Draw: draw,
		})
		return
	}
	for i := range l.Entrants {
		draw(i, r.Row(i/columns, rows, gap).Column(i%columns, columns, gap), false)
	}
}

// drawOnGrid draws the rider in a pool of their colour, over a plate with their name.
func (e Entrant) drawOnGrid(c *widget.Context, r paint.Rect, caption float64) {
	label := r.CutBottom(caption, 0)
	c.Canvas.FadeDown(r.Inset(2, 0), paint.Faded(e.Colour, 0), paint.Faded(e.Colour, 0.3))
	c.Canvas.Fill(label.CutTop(3, 0).Inset(2, 0), e.Colour)
	e.drawPortrait(c, r.Move(0, 1), false, 1)
	if e.Ready {
		tick := paint.Point{X: r.Right() - 13, Y: r.Y + 11}
		c.Canvas.Disc(tick, 9, theme.Good.Paint())
		c.Canvas.Icon(paint.IconCheck, tick.Box(0, 0), 11, theme.Ink.Paint())
	}
	c.Canvas.Text(paint.Rect{X: r.X + 5, Y: r.Y, W: r.W - 28, H: 20}, e.Note, theme.Detail().Sized(12))
	style := theme.Label().Sized(min(16, 9+r.W/16)).At(paint.Centre)
	if e.Own {
		style = style.In(e.Colour)
	}
	c.Canvas.Text(label.Inset(2, 0), e.Name, style)
}

// Tabs is a row of names of which one is chosen.
type Tabs struct {
	oneLine
	ID     widget.ID
	Names  []string
	Chosen int
	Set    func(int)
}

func (t Tabs) draw(c *widget.Context, r paint.Rect) {
	before := t.Chosen
	c.Tabs(t.ID, r, &t.Chosen, t.Names...)
	if t.Chosen != before {
		t.Set(t.Chosen)
	}
}

// Setting shows what somebody else has chosen.
type Setting struct {
	oneLine
	Label, Value string
}

func (s Setting) draw(c *widget.Context, r paint.Rect) {
	c.Canvas.Rounded(r, theme.Radius, theme.Raised.Faded(0.3))
	Fact{s.Label, s.Value}.draw(c, r.Inset(14, 0))
}
