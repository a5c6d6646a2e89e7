package editor

import (
	"cmp"

	"berm/client/render/camera"
	"berm/game/geom"
	"berm/game/level"
	"berm/ui/paint"
	"berm/ui/screen"
)

// Zooms, in interface units to the metre.
const (
	leastZoom = 0.2
	usualZoom = 16
	mostZoom  = 200
)

// view is the part of the level that is in sight.
type view struct {
	centre geom.Vec // in the middle of the stage
	zoom   float64

	// What the level is drawn with in this frame. Input comes later in a frame than that is settled, and what is drawn over
	// the level must not run ahead of it.
	shown       camera.View
	stage       paint.Rect
	shownCentre geom.Vec
	shownZoom   float64
}

// viewOf returns a view that has a level's start on its left.
func viewOf(l *level.Level) view { return view{centre: l.Start().Add(geom.V(13, 3)), zoom: usualZoom} }

// settle fixes the view for this frame, and reports whether it has changed.
func (v *view) settle(canvas *paint.Canvas, area paint.Rect) (changed bool) {
	area = cmp.Or(area, canvas.Bounds())
	v.stage, v.shownCentre, v.shownZoom = screen.EditorStage(area), v.centre, v.zoom
	before, pixels := v.shown, canvas.Pixels(v.stage)
	// A camera's zoom is relative to the height of its viewport.
	v.shown = camera.At(pixels, v.centre, v.zoom/canvas.Units(camera.At(pixels, v.centre, 1).Scale, 0).X)
	return v.shown != before
}

func (v *view) toScreen(p geom.Vec) paint.Point {
	middle, offset := v.stage.Middle(), p.Sub(v.shownCentre).Scale(v.shownZoom)
	return paint.Point{X: middle.X + offset.X, Y: middle.Y - offset.Y}
}

func (v *view) toWorld(p paint.Point) geom.Vec {
	middle := v.stage.Middle()
	return v.shownCentre.Add(geom.V(p.X-middle.X, middle.Y-p.Y).Scale(1 / v.shownZoom))
}

// box returns where a box of the level is on the screen, as far as that is near the stage.
func (v *view) box(r geom.Rect) paint.Rect {
	near := v.stage.Inset(-40, -40)
	from, to := near.Clamp(v.toScreen(geom.V(r.Min.X, r.Max.Y))), near.Clamp(v.toScreen(geom.V(r.Max.X, r.Min.Y)))
	return paint.Rect{X: from.X, Y: from.Y, W: to.X - from.X, H: to.Y - from.Y}
}

// pan moves the view by a distance on the screen.
func (v *view) pan(x, y float64) { v.centre = v.centre.Add(geom.V(x, -y).Scale(1 / v.zoom)) }

// zoomAt changes the zoom by a factor, and keeps the level still at a point of the screen.
func (v *view) zoomAt(p paint.Point, factor float64) {
	middle := v.stage.Middle()
	v.pan(p.X-middle.X, p.Y-middle.Y)
	v.zoom = min(max(v.zoom*factor, leastZoom), mostZoom)
	v.pan(middle.X-p.X, middle.Y-p.Y)
}

// fit brings a box of the level into sight.
func (v *view) fit(r geom.Rect) {
	size := r.Grow(2).Size()
	v.centre, v.zoom = r.Centre(), min(max(0.92*min(v.stage.W/size.X, v.stage.H/size.Y), leastZoom), 2*usualZoom)
}
