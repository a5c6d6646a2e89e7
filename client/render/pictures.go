package render

import (
	"image"

	"berm/assets/art/sketch"
	"berm/client/render/camera"
	"berm/client/render/figure"
	"berm/client/render/gfx"
	"berm/client/render/terrain"
	"berm/client/render/triangulate"
	"berm/game/geom"
	"berm/game/level"
)

// Picture draws a shot into memory. It needs no display, and may run on any goroutine.
func (s *Scenery) Picture(shot *Shot) *image.RGBA {
	img := image.NewRGBA(shot.View.Viewport)
	s.draw(new(gfx.Painter), gfx.Memory{Image: img}, shot, High)
	return img
}

// Portrait draws a rider in a livery, on nothing. One who cheers pulls a wheelie with a fist in the air. It may run on any goroutine.
func (a *Assets) Portrait(livery int, cheering bool, size image.Point) *image.RGBA {
	pose, height := figure.Standing(geom.Vec{}), 2.6 // metres
	if cheering {
		pose, height = figure.Cheering(geom.V(0.1, 0)), 3.3
	}
	picture := image.NewRGBA(image.Rectangle{Max: size})
	view := camera.View{Viewport: picture.Rect, Centre: geom.V(0, height/2-0.05), Scale: float64(size.Y) / height, Rot: geom.V(1, 0)}
	var painter gfx.Painter
	painter.Begin(gfx.Memory{Image: picture})
	a.figures[livery].Draw(&painter, toScreen(view), &pose, 0, sketch.White())
	painter.Flush()
	return picture
}

// Minimap is a level's fixed solid blocks seen from afar.
type Minimap struct {
	// Image is white where there is ground and transparent elsewhere, to be tinted.
	Image *image.RGBA
	view  camera.View
}

// NewMinimap draws a level's limits as large as fits in size, keeping their shape.
// It may run on any goroutine.
func NewMinimap(lvl *level.Level, size image.Point) Minimap {
	extent := lvl.Limits.Size()
	extent = geom.V(max(extent.X, 1), max(extent.Y, 1))
	scale := min(float64(size.X)/extent.X, float64(size.Y)/extent.Y)
	bounds := image.Rect(0, 0, max(int(extent.X*scale+0.5), 1), max(int(extent.Y*scale+0.5), 1))
	m := Minimap{image.NewRGBA(bounds), camera.View{Viewport: bounds, Centre: lvl.Limits.Centre(), Scale: scale, Rot: geom.V(1, 0)}}

	var mesh gfx.Mesh
	plain := new(gfx.Surface)
	white := func(p geom.Vec) gfx.Point { return gfx.Point{Pos: p, Color: sketch.White()} }
	for _, b := range lvl.OwnBlocks() {
		if b.Solid() && !b.Dynamic {
			outline := terrain.Outline(&b, b.Pos)
			mesh.Fill(plain, triangulate.Trapezoids(outline), white)
			for side := range outline { // this also keeps a thin platform from vanishing
				mesh.Smooth(plain, outline, side, white)
			}
		}
	}
	var p gfx.Painter
	p.Begin(gfx.Memory{Image: m.Image})
	p.Mesh(&mesh, toScreen(m.view))
	p.Flush()
	return m
}

// ToMap returns the pixel of the image at which a point of the world lies.
func (m Minimap) ToMap(p geom.Vec) geom.Vec { return m.view.ToScreen(p) }
