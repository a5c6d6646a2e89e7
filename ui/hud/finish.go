package hud

import (
	"slices"
	"strconv"
	"time"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Finish makes a [Banner] a panel at the side of the viewport, clear of the bike and the finish line.
type Finish struct {
	OnLeft bool
	Best   []Placing // the best times at this machine, the quickest first
	Note   string
}

// Placing is one of the best times.
type Placing struct {
	Name   string
	Time   time.Duration
	Latest bool // it has just been ridden
}

// Intro names a level and what there is to beat, until the rider starts.
type Intro struct{ Title, Detail string }

// Goal is the time to beat, beside the clock.
type Goal struct {
	Text   string
	Colour theme.Colour
}

// Mark points out something in the world that is too small to see.
type Mark struct {
	At     paint.Point
	Colour paint.Colour
}

func (i Intro) draw(c *widget.Context, view paint.Rect, k float64) {
	if i.Title == "" {
		return
	}
	title, detail := theme.Heading(28*k).At(paint.Centre), theme.Label().Sized(max(16*k, 13)).In(theme.Muted.Paint()).At(paint.Centre)
	width := min(max(c.Canvas.Width(i.Title, title), c.Canvas.Width(i.Detail, detail))+40, view.W-16)
	box := paint.Rect{X: view.Middle().X - width/2, Y: view.Y + 96*k, W: width, H: 38*k + c.Canvas.Height(i.Detail, width-20, detail) + 14}
	if view.W-width > 2*340*k { // there is room between the clock and the map
		box.Y = view.Y + 12*k
	}
	c.Canvas.Rounded(box, theme.Radius*1.5, theme.Ink.Faded(0.8))
	box = box.Inset(10, 6)
	c.Canvas.Text(box.CutTop(38*k, 0), i.Title, title)
	c.Canvas.Paragraph(box, i.Detail, detail)
}

func (b Banner) drawPanel(c *widget.Context, room paint.Rect, k float64) {
	const padding, hintHeight = 10, 24
	width := min(max(300*k, 250), room.W*0.4)
	box := room.CutRight(width, 0)
	if b.Finish.OnLeft {
		box.X = room.X
	}
	detail, rowHeight := theme.Label().Sized(max(15*k, 12.5)), max(22*k, 16)
	detailHeight := c.Canvas.Height(b.Detail, width-2*padding, detail)
	fixed := 2*padding + 44*k + detailHeight + 8 + rowHeight + hintHeight*float64(len(b.Hints))
	rows := min(len(b.Finish.Best), max(int((box.H-fixed)/rowHeight), 0))
	box.H = fixed + float64(rows)*rowHeight
	c.Canvas.Rounded(box, theme.Radius*1.5, theme.Ink.Faded(0.88))

	box = box.Inset(padding, padding)
	line := box.CutTop(44*k, 0)
	if b.Medal != theme.NoMedal {
		c.Canvas.Icon(paint.IconMedal, line.CutLeft(36*k, 8*k), 36*k, b.Medal.Colour().Paint())
	}
	c.Canvas.Text(line, b.Title, theme.Heading(36*k).In(b.Colour.Paint()))
	c.Canvas.Paragraph(box.CutTop(detailHeight, 8), b.Detail, detail)
	latest := slices.IndexFunc(b.Finish.Best, func(p Placing) bool { return p.Latest })
	for row := range rows {
		place := row
		if row == rows-1 { // where not all fit, the last row is the rider's own
			place = max(row, latest)
		}
		b.Finish.Best[place].draw(c, box.CutTop(rowHeight, 0), place+1)
	}
	c.Canvas.Text(box.CutTop(rowHeight, 0), b.Finish.Note, theme.Detail().Sized(detail.Size))
	for _, hint := range b.Hints {
		c.Hint(box.CutTop(hintHeight, 0), hint.Key, hint.Meaning)
	}
}

func (p Placing) draw(c *widget.Context, r paint.Rect, place int) {
	style := theme.Body().Sized(r.H * 0.72)
	if p.Latest {
		c.Canvas.Rounded(r.Inset(-4, 0), 4, theme.Accent.Paint())
		style = theme.Label().Sized(style.Size).In(theme.Ink.Paint())
	}
	c.Canvas.Text(r.CutLeft(r.H, 8), strconv.Itoa(place), style.At(paint.End))
	r.CutRight(c.Canvas.Text(r, theme.Clock(p.Time), style.At(paint.End)), 8)
	c.Canvas.Text(r, p.Name, style)
}
