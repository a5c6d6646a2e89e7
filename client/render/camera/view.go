package camera

import (
	"image"
	"math"

	"berm/game/geom"
)

// minAspect is the narrowest shape that shows a zoom's full height. A viewport
// narrower than this pulls back, so that its rider sees as far ahead.
const minAspect = 1.25

// View maps the world to a viewport for one frame.
type View struct {
	Viewport image.Rectangle // in the pixels of the screen
	Centre   geom.Vec        // the point of the world in its middle
	Zoom     float64         // as scripts have it: the half-height is 1/Zoom metres
	Scale    float64         // pixels a metre
	Rot      geom.Vec        // cosine and sine of the turn that the world appears to have
}

// At returns the upright view of a point.
func At(viewport image.Rectangle, centre geom.Vec, zoom float64) View {
	height := max(min(float64(viewport.Dy()), float64(viewport.Dx())/minAspect), 1)
	return View{Viewport: viewport, Centre: centre, Zoom: zoom, Scale: height / 2 * zoom, Rot: geom.V(1, 0)}
}

// Half returns half the width and height of the view, in metres.
func (v View) Half() geom.Vec {
	return geom.V(float64(v.Viewport.Dx()), float64(v.Viewport.Dy())).Scale(0.5 / v.Scale)
}

// ToScreen returns the pixel of the screen, with y pointing down, at which a point of the world appears.
func (v View) ToScreen(p geom.Vec) geom.Vec {
	p, half := p.Sub(v.Centre).Rotate(v.Rot), v.Half()
	corner := geom.V(float64(v.Viewport.Min.X), float64(v.Viewport.Min.Y))
	return corner.Add(geom.V(half.X+p.X, half.Y-p.Y).Scale(v.Scale))
}

// Bounds returns a box of the world that holds all that the view shows.
func (v View) Bounds() geom.Rect {
	half, cos, sin := v.Half(), math.Abs(v.Rot.X), math.Abs(v.Rot.Y)
	reach := geom.V(half.X*cos+half.Y*sin, half.X*sin+half.Y*cos)
	return geom.Rect{Min: v.Centre.Sub(reach), Max: v.Centre.Add(reach)}
}
