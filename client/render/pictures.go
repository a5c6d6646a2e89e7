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
	"berm/game/world"
)

// Picture draws a shot into memory. It needs no display, and may run on any goroutine.
func (s *Scenery) Picture(shot *Shot) *image.RGBA {
	img := image.NewRGBA(shot.View.Viewport)
	s.draw(new(gfx.Painter), gfx.Memory{Image: img}, shot, High)
	return img
}

// Preview returns a picture of a level's start, for a list of levels. It may run on any goroutine.
func (a *Assets) Preview(track *world.Track, style Style, size image.Point) *image.RGBA {
	const zoom = 0.2
	lvl, still := track.Level, world.NewScene(track)
	view := camera.At(image.Rectangle{Max: size}, lvl.Start(), zoom)
	// The bike stands to the side that has less of the level.
	ahead := view.Half().X / 2
	if lvl.Start().X > lvl.Limits.Centre().X {
		ahead = -ahead
	}
	view.Centre = view.Centre.Add(geom.V(ahead, 1.8))
	return a.NewScenery(lvl, style).Picture(&Shot{
		View: view, Scene: &still, Figures: []Figure{{Pose: figure.Standing(lvl.Start()), Opacity: 1}},
	})
}

// Portrait draws a rider in a livery, on nothing. It may run on any goroutine.
func (a *Assets) Portrait(livery int, size image.Point) *image.RGBA {
	const height = 2.6 // metres
	picture := image.NewRGBA(image.Rectangle{Max: size})
	view := camera.View{Viewport: picture.Rect, Centre: geom.V(0, height/2-0.05), Scale: float64(size.Y) / height, Rot: geom.V(1, 0)}
	var painter gfx.Painter
	painter.Begin(gfx.Memory{Image: picture})
	a.figures[livery].Draw(&painter, toScreen(view), new(figure.Standing(geom.Vec{})), 0, sketch.White())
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
