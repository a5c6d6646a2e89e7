package hud

import (
	"cmp"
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
	// Board is the server's board. Once it has places, those are shown instead of Best.
	Board FinishBoard
}

// FinishBoard is what a finish has come to on a server. The zero value shows nothing.
type FinishBoard struct {
	Text   string
	Colour theme.Colour
	Places []Placing
}

// Placing is one of the best times.
type Placing struct {
	Name   string
	Time   time.Duration
	Latest bool // it has just been ridden or, on a server, is the rider's own
	Place  int  // on a server's board; 0 in a list that counts from 1
	Live   bool // the server rode it in a race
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
	placings, note, noteStyle := b.Finish.Best, b.Finish.Note, theme.Detail().Sized(detail.Size)
	board, noteHeight := b.Finish.Board, rowHeight+6
	if board.Text != "" {
		note, noteStyle = board.Text, detail.In(board.Colour.Paint())
		noteHeight = c.Canvas.Height(note, width-2*padding, noteStyle) + 6
	}
	if len(board.Places) > 0 {
		placings = board.Places
	}
	fixed := 2*padding + 44*k + detailHeight + 8 + noteHeight + hintHeight*float64(len(b.Hints))
	rows := min(len(placings), max(int((box.H-fixed)/rowHeight), 0))
	box.H = fixed + float64(rows)*rowHeight
	c.Canvas.Rounded(box, theme.Radius*1.5, theme.Ink.Faded(0.88))

	box = box.Inset(padding, padding)
	line := box.CutTop(44*k, 0)
	if b.Medal != theme.NoMedal {
		c.Canvas.Icon(paint.IconMedal, line.CutLeft(36*k, 8*k), 36*k, b.Medal.Colour().Paint())
	}
	c.Canvas.Text(line, b.Title, theme.Heading(36*k).In(b.Colour.Paint()))
	c.Canvas.Paragraph(box.CutTop(detailHeight, 8), b.Detail, detail)
	latest := slices.IndexFunc(placings, func(p Placing) bool { return p.Latest })
	for row := range rows {
		at := row
		if left := rows - 1 - row; left < 2 { // where not all fit, the last two are the one to beat and the rider's own
			at = max(row, latest-left)
		}
		placings[at].draw(c, box.CutTop(rowHeight, 0), cmp.Or(placings[at].Place, at+1))
	}
	if line := box.CutTop(noteHeight, 0); board.Text != "" {
		c.Canvas.Paragraph(line.Inset(0, 3), note, noteStyle)
	} else {
		c.Canvas.Text(line, note, noteStyle)
	}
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
	number := strconv.Itoa(place)
	c.Canvas.Text(r.CutLeft(max(r.H, c.Canvas.Width(number, style)+1), 8), number, style.At(paint.End))
	r.CutRight(c.Canvas.Text(r, theme.Clock(p.Time), style.At(paint.End)), 8)
	if p.Live {
		mark := theme.Label().Sized(style.Size * 0.85).In(theme.Good.Paint()).At(paint.End)
		if p.Latest {
			mark = mark.In(style.Colour)
		}
		r.CutRight(c.Canvas.Text(r, c.T("Live"), mark), 8)
	}
	c.Canvas.Text(r, p.Name, style)
}
