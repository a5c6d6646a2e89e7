package backdrop

import (
	"cmp"
	"image/color"
	"math"

	"berm/assets/art/sketch"
	"berm/client/camera"
	"berm/client/scene/gfx"
	"berm/client/scene/look"
	"berm/game/geom"
	"berm/game/level"
)

const (
	// blurCells is about how many colours a blurred sky has across the screen.
	blurCells = 4
	// A sky that repeats more often across the screen, or less, is not blurred.
	minBlurZoom, maxBlurZoom = 0.25, 16
)

// Sky is the Backdrop that a theme's textures make.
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
	blurred *gfx.Mesh // may be nil
}

// NewSky returns a level's sky, or nil if the theme lacks its textures.
func NewSky(sky level.Sky, k *look.Look) *Sky {
	base, second := k.ThemeGround(sky.Texture), k.ThemeGround(sky.DriftTexture)
	if base == nil || sky.Drifted && second == nil {
		return nil
	}
	s := &Sky{offset: sky.Offset, opaque: base.Opaque}
	add := func(g *look.Ground, zoom, drift float64, tint sketch.Color) {
		pass := skyPass{surface: &g.Surface, zoom: cmp.Or(zoom, 1), drift: drift, tint: tint}
		if pass.zoom >= minBlurZoom && pass.zoom <= maxBlurZoom {
			pass.blurred = g.Surface.At(0).Tile(int(blurCells*pass.zoom), tint)
		}
		s.passes = append(s.passes, pass)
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

// Prepare implements Backdrop. The textures were made when they were read.
func (*Sky) Prepare(float64) {}

// Draw implements Backdrop.
func (s *Sky) Draw(p *gfx.Painter, view camera.View) {
	screen, area := gfx.Box(view.Viewport), p.Area()
	if !s.opaque {
		p.Gradient(screen, sketch.Hex(0), sketch.Hex(0))
	}
	for i := range s.passes {
		pass := &s.passes[i]
		corner := geom.V(wrap(view.Centre.X*s.offset+p.Time*pass.drift, 1), wrap(-view.Centre.Y*s.offset, 1))
		size := screen.Size().Scale(pass.zoom) // of the texture, in pixels
		uv := func(pixel geom.Vec) geom.Vec {
			return corner.Add(geom.V((pixel.X-screen.Min.X)/size.X, (pixel.Y-screen.Min.Y)/size.Y))
		}
		shown := geom.Rect{Min: uv(area.Min), Max: uv(area.Max)}
		if !p.Crisp || pass.blurred == nil {
			sprite := gfx.Sprite{Texture: pass.surface.At(p.Time), Bounds: geom.Rect{Max: area.Size()}, UV: shown}
			p.Sprite(&sprite, gfx.Place(geom.V(area.Min.X, area.Max.Y), 0).Scaled(1, -1), pass.tint)
			continue
		}
		// A tile reaches half a cell into the next, so the one before the first may show.
		for y := math.Floor(shown.Min.Y) - 1; y < shown.Max.Y; y++ {
			for x := math.Floor(shown.Min.X) - 1; x < shown.Max.X; x++ {
				p.Mesh(pass.blurred, gfx.Place(screen.Min, 0).Scaled(size.X, size.Y).Moved(geom.V(x, y).Sub(corner)))
			}
		}
	}
}
