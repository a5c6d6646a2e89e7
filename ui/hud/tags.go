package hud

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// On a crowded level only the nearest riders are named.
const (
	maxTags    = 12
	maxMarkers = 5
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

func drawTags(c *widget.Context, view paint.Rect, tags []Tag) {
	slices.SortStableFunc(tags, func(a, b Tag) int { return cmp.Compare(a.Distance, b.Distance) })
	var boxes [maxTags + maxMarkers]paint.Rect
	placed, named, marked := boxes[:0], 0, 0
	for _, tag := range tags {
		switch inSight := view.Inset(-10, -30).Contains(tag.At); {
		case inSight && named < maxTags:
			placed = append(placed, tag.drawName(c, view, placed))
			named++
		case !inSight && marked < maxMarkers:
			placed = append(placed, tag.drawMarker(c, view, placed))
			marked++
		}
	}
}

func (t Tag) style() paint.Style {
	return theme.Label().Sized(12.5).In(paint.Faded(t.Colour, t.Opacity)).At(paint.Centre)
}

// label writes the name near its point, clear of the labels before it, with spare room on the right.
func (t Tag) label(c *widget.Context, spare float64, within paint.Rect, placed []paint.Rect) paint.Rect {
	const height = 19
	width := c.Canvas.Width(t.Name, t.style()) + 14 + spare
	box := within.Inset(width/2, height/2).Clamp(t.At).Box(width, height)
	away := -1.0
	if box.Y < within.Y+3*height {
		away = 1
	}
	for slices.ContainsFunc(placed, func(other paint.Rect) bool {
		shared := box.Intersect(other)
		return shared.W > 0 && shared.H > 0
	}) {
		box.Y += away * (height + 2)
	}
	c.Canvas.Rounded(box, height/2, theme.Ink.Faded(0.75*t.Opacity))
	c.Canvas.Text(box.Move(-spare/2, 0), t.Name, t.style())
	return box
}

func (t Tag) drawName(c *widget.Context, view paint.Rect, placed []paint.Rect) paint.Rect {
	return t.label(c, 0, view.Inset(4, 4), placed)
}

func (t Tag) drawMarker(c *widget.Context, view paint.Rect, placed []paint.Rect) paint.Rect {
	const size, furthest = 7, 99_999
	edge := view.Inset(12, 12)
	edge.CutTop(min(76, view.H/5), 0) // the clock and the map
	metres := append(strconv.AppendInt(make([]byte, 0, 24), int64(min(t.Distance, furthest)), 10), " m"...)
	gap := 9.0
	if view.W < narrowView {
		t.Name, gap = "", 0
	}
	box := t.label(c, 7*float64(len(metres))+gap, edge.Inset(10, 10), placed)
	c.Canvas.Digits(box.Inset(7, 0), metres, t.style().At(paint.End))

	tip := box.Inset(-size-2, -size-2).Clamp(t.At)
	angle := math.Atan2(t.At.Y-box.Middle().Y, t.At.X-box.Middle().X)
	corner := func(turn float64) paint.Point {
		sin, cos := math.Sincos(angle + turn)
		return paint.Point{X: tip.X + size*cos, Y: tip.Y + size*sin}
	}
	c.Canvas.Polygon(t.style().Colour, corner(0), corner(2.3), corner(-2.3))
	return box
}
