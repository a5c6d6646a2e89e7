package backdrop

import (
	"cmp"
	"image/color"

	"berm/assets/art/sketch"
	"berm/client/render/camera"
	"berm/client/render/gfx"
	"berm/client/render/textures"
	"berm/game/geom"
	"berm/game/level"
)

// Sky is the backdrop that a theme's textures make.
type Sky struct {
	offset float64 // textures scrolled for each metre that the camera moves
	opaque bool
	passes []skyPass
}

// skyPass is one texture stretched over the viewport.
type skyPass struct {
	surface *gfx.Surface
	zoom    float64 // the screen shows 1/zoom of it each way
	drift   float64 // textures a second
	tint    sketch.Color
}

// NewSky returns a level's sky, or nil if the theme lacks its textures.
func NewSky(sky level.Sky, set *textures.Set) *Sky {
	base, second := set.ThemeGround(sky.Texture), set.ThemeGround(sky.DriftTexture)
	if base == nil || sky.Drifted && second == nil {
		return nil
	}
	s := &Sky{offset: sky.Offset, opaque: base.Opaque}
	add := func(g *textures.Ground, zoom, drift float64, tint sketch.Color) {
		s.passes = append(s.passes, skyPass{surface: &g.Surface, zoom: cmp.Or(zoom, 1), drift: drift, tint: tint})
	}
	solid := func(c color.NRGBA) sketch.Color { return sketch.From(color.NRGBA{R: c.R, G: c.G, B: c.B, A: 255}) }
	if sky.Drifted {
		add(base, sky.Zoom, 1.0/25, solid(sky.Color))
		add(second, sky.DriftZoom, 1.0/15, solid(sky.DriftColor).Glow())
	} else {
		add(base, sky.Zoom, 0, solid(sky.Color))
	}
	return s
}

// Prepare implements Drawer. The textures were made when they were read.
func (*Sky) Prepare(float64) {}

// Draw implements Drawer.
func (s *Sky) Draw(p *gfx.Painter, view camera.View, _ bool) {
	screen := gfx.Box(view.Viewport)
	if !s.opaque {
		p.Gradient(screen, sketch.Hex(0), sketch.Hex(0))
	}
	for i := range s.passes {
		pass := &s.passes[i]
		corner := geom.V(wrap(view.Centre.X*s.offset+p.Time*pass.drift, 1), wrap(-view.Centre.Y*s.offset, 1))
		shown := geom.Rect{Min: corner, Max: corner.Add(geom.V(1, 1).Scale(1 / pass.zoom))}
		p.Tile(screen, pass.surface.At(p.Time), shown, pass.tint, s.opaque && i == 0)
	}
}
