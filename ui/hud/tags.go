package hud

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// On a crowded level only the nearest riders are named.
const (
	maxTags    = 12
	maxMarkers = 5
	maxStacked = 3 // labels over one point
)

// narrowView is the width below which names on the markers would reach the bike. Their colours have to do.
const narrowView = 700

// Tag names another rider: over their head or, out of sight, at the viewport's edge.
type Tag struct {
	At       paint.Point
	Name     string
	Colour   paint.Colour
	Opacity  float64
	Distance float64 // metres from this seat's rider
}

// DrawTags draws only the tags of the display. Riders in sight who get no name, as in the crowd on a start line, are counted.
func (s *Seat) DrawTags(c *widget.Context) {
	slices.SortStableFunc(s.Tags, func(a, b Tag) int { return cmp.Compare(a.Distance, b.Distance) })
	room := s.View.Inset(4, 4)
	room.CutTop(88*s.scale(), 0) // the clock and the map
	var crowd Tag
	board, _ := s.Board.place(s.View, s.scale())
	var placed labels
	if board.H > 0 {
		placed.add(board)
	}
	c.Canvas.Flat(func() {
		named, marked, unnamed := 0, 0, 0
		for _, tag := range s.Tags {
			switch inSight := s.View.Inset(-10, -30).Contains(tag.At); {
			case inSight && named < maxTags && tag.drawName(c, room, &placed):
				named++
			case inSight:
				crowd.At = cmp.Or(crowd.At, tag.At)
				unnamed++
			case marked < maxMarkers:
				if tag.At.X < board.Right() && board.H > 0 {
					tag.At.Y = max(tag.At.Y, board.Y+board.H+10)
				}
				tag.drawMarker(c, s.View.W < narrowView, room.Inset(18, 18), &placed)
				marked++
			}
		}
		if unnamed > 0 {
			crowd.drawCount(c, unnamed, room, &placed)
		}
	})
}

// labels is the boxes of the labels that have been drawn.
type labels struct {
	boxes [maxTags + maxMarkers + 2]paint.Rect // with the board and the count of the crowd
	count int
}

func (l *labels) add(box paint.Rect) {
	l.boxes[l.count] = box
	l.count++
}

// place moves a box up, or near the top of its room down, by at most so many rows until it is clear of the others.
func (l *labels) place(box, room paint.Rect, rows int) (placed paint.Rect, ok bool) {
	step := -(box.H + 2)
	if box.Y+float64(rows-1)*step < room.Y {
		step = -step
	}
	for range rows {
		if !slices.ContainsFunc(l.boxes[:l.count], box.Overlaps) {
			l.add(box)
			return box, true
		}
		box.Y += step
	}
	return box, false
}

func (t Tag) style() paint.Style {
	return theme.Label().Sized(12.5).In(paint.Faded(t.Colour, t.Opacity)).At(paint.Centre)
}

// label writes the name near its point, with spare room on the right, if one of so many rows is free.
func (t Tag) label(c *widget.Context, spare float64, rows int, room paint.Rect, placed *labels) (box paint.Rect, ok bool) {
	const height = 19
	width := c.Canvas.Width(t.Name, t.style()) + 14 + spare
	box, ok = placed.place(room.Inset(width/2, height/2).Clamp(t.At).Box(width, height), room, rows)
	if ok {
		c.Canvas.Rounded(box, height/2, theme.Ink.Faded(0.75*t.Opacity))
		c.Canvas.Text(box.Move(-spare/2, 0), t.Name, t.style())
	}
	return box, ok
}

func (t Tag) drawName(c *widget.Context, room paint.Rect, placed *labels) bool {
	_, ok := t.label(c, 0, maxStacked, room, placed)
	return ok
}

// drawCount says how many more riders are near a tag's point.
func (t Tag) drawCount(c *widget.Context, riders int, room paint.Rect, placed *labels) {
	t.Colour, t.Opacity = theme.Text.Paint(), 1
	t.At.X -= 55 // beside the names
	count := strconv.AppendInt(append(make([]byte, 0, 24), '+'), int64(riders), 10)
	if box, ok := t.label(c, 7*float64(len(count)), maxStacked, room, placed); ok {
		c.Canvas.Digits(box, count, t.style())
	}
}

func (t Tag) drawMarker(c *widget.Context, narrow bool, room paint.Rect, placed *labels) {
	const size, furthest = 7, 99_999
	metres := append(strconv.AppendInt(make([]byte, 0, 24), int64(min(t.Distance, furthest)), 10), ' ')
	metres = append(metres, c.T("short for metres|m")...)
	gap := 9.0
	if narrow {
		t.Name, gap = "", 0
	}
	box, ok := t.label(c, 7*float64(utf8.RuneCount(metres))+gap, maxMarkers, room, placed)
	if !ok {
		return
	}
	c.Canvas.Digits(box.Inset(7, 0), metres, t.style().At(paint.End))

	tip := box.Inset(-size-2, -size-2).Clamp(t.At)
	angle := math.Atan2(t.At.Y-box.Middle().Y, t.At.X-box.Middle().X)
	corner := func(turn float64) paint.Point {
		sin, cos := math.Sincos(angle + turn)
		return paint.Point{X: tip.X + size*cos, Y: tip.Y + size*sin}
	}
	c.Canvas.Polygon(t.style().Colour, corner(0), corner(2.3), corner(-2.3))
}
