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

// draw hangs the board from the top left corner of area, since most levels are ridden to the right.
func (b *Board) draw(c *widget.Context, area paint.Rect, k float64) {
	k = max(k, 0.85)
	column := area.CutLeft(min(190*k, area.W*0.27), 0)
	if b.Left > 0 {
		b.drawLeft(c, column.CutTop(32*k, 3), k)
	}
	for i := range b.Rows {
		b.Rows[i].draw(c, column.CutTop(22*k, 2))
	}
}

func (b *Board) drawLeft(c *widget.Context, line paint.Rect, k float64) {
	plate, ink := theme.Ink.Faded(0.8), theme.Text.Paint()
	if b.Urgent {
		plate, ink = theme.Warn.Paint(), theme.Ink.Paint()
	}
	c.Canvas.Rounded(line, theme.Radius/2, plate)
	seconds := int((b.Left + time.Second - 1) / time.Second)
	c.Canvas.Text(line, fmt.Sprintf("%d:%02d left", seconds/60, seconds%60), theme.Heading(22*k).In(ink).At(paint.Centre))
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
