package hud

import (
	"fmt"
	"strconv"
	"time"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Board is the state of a race at a glance, in a corner of a viewport.
type Board struct {
	Left   time.Duration // of the round; 0 not to show it
	Urgent bool          // that is little
	Rows   []BoardRow
}

// BoardRow is one rider on a [Board].
type BoardRow struct {
	Place  int // 0 for none
	Name   string
	Colour paint.Colour
	Value  string // such as a time
	Own    bool   // the viewport's
	Danger bool
}

// Heights of a board's lines, and the gap after each, before scaling.
const (
	boardLeftHeight = 32
	boardRowHeight  = 22
	boardGap        = 2
)

// place returns where the board is in a viewport, and its scale. It is on the left, since most levels are ridden to the right.
func (b *Board) place(view paint.Rect, k float64) (box paint.Rect, scale float64) {
	area := view.Inset(14*k, 12*k)
	area.CutTop(78*k, 6) // the clock
	scale = max(k, 0.85)
	box = area.CutLeft(min(190*scale, area.W*0.27), 0)
	box.H = float64(len(b.Rows)) * (boardRowHeight*scale + boardGap)
	if b.Left > 0 {
		box.H += boardLeftHeight*scale + boardGap
	}
	return box, scale
}

func (b *Board) draw(c *widget.Context, view paint.Rect, k float64) {
	box, scale := b.place(view, k)
	if b.Left > 0 {
		b.drawLeft(c, box.CutTop(boardLeftHeight*scale, boardGap), scale)
	}
	for i := range b.Rows {
		b.Rows[i].draw(c, box.CutTop(boardRowHeight*scale, boardGap))
	}
}

func (b *Board) drawLeft(c *widget.Context, line paint.Rect, k float64) {
	plate, ink := theme.Ink.Faded(0.8), theme.Text.Paint()
	if b.Urgent {
		plate, ink = theme.Warn.Paint(), theme.Ink.Paint()
	}
	c.Canvas.Rounded(line, theme.Radius/2, plate)
	seconds := int((b.Left + time.Second - 1) / time.Second)
	c.Canvas.Text(line, c.T("time that remains|%s left", fmt.Sprintf("%d:%02d", seconds/60, seconds%60)),
		theme.Heading(22*k).In(ink).At(paint.Centre))
}

func (r *BoardRow) draw(c *widget.Context, line paint.Rect) {
	plate, style := theme.Ink.Faded(0.85), theme.Label().Sized(line.H*0.66).In(theme.Text.Paint())
	switch {
	case r.Danger:
		plate, style = theme.Bad.Paint(), style.In(theme.Ink.Paint())
	case r.Own:
		plate, style = theme.Text.Faded(0.92), style.In(theme.Ink.Paint())
	}
	c.Canvas.Rounded(line, theme.Radius/2, plate)
	if number := line.CutLeft(line.H*1.1, 0); r.Place > 0 {
		c.Canvas.Text(number, strconv.Itoa(r.Place), style.At(paint.Centre))
	}
	dot := line.CutLeft(line.H*0.5, 5).Middle()
	c.Canvas.Disc(dot, line.H*0.25+1, theme.Ink.Paint())
	c.Canvas.Disc(dot, line.H*0.25, r.Colour)
	line.CutRight(6, 0)
	c.Canvas.Text(line.CutRight(c.Canvas.Width(r.Value, style)+1, 4), r.Value, style)
	c.Canvas.Text(line, r.Name, style)
}
