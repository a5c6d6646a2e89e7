// Package backdrop draws what lies behind a level: a theme's sky, or the sky,
// sun and parallax ridges of one of Berm's lands.
package backdrop

import (
	"math"
	"slices"

	"berm/assets/art"
	"berm/assets/art/sketch"
	"berm/client/render/camera"
	"berm/client/render/gfx"
	"berm/client/render/triangulate"
	"berm/game/geom"
)

// Drawer draws a backdrop, which covers a whole viewport.
type Drawer interface {
	// Draw is called twice for a frame, the first time in a survey. Without glows it is quicker.
	Draw(p *gfx.Painter, view camera.View, glows bool)
	// Prepare makes the textures ready for a viewport's height in pixels.
	Prepare(height float64)
}

// scroll is how far the nearest ridge moves for each metre that the camera does.
const scroll = 0.42

// Land is the backdrop of one of Berm's lands.
type Land struct {
	// Level is the height of the camera at which the ridges are at rest.
	Level float64

	palette  art.Palette
	skyline  art.Skyline
	sun      gfx.Sprite
	halo     gfx.Sprite
	pictures []gfx.Sprite
	ridges   []gfx.Mesh
}

// NewLand builds the backdrop of a land. Copies of it share its meshes and textures.
func NewLand(land art.Land) Land {
	l := Land{palette: land.Palette(), skyline: land.Skyline(), halo: gfx.NewSprite(art.Specks()[art.Halo])}
	l.sun, l.pictures = gfx.NewSprite(l.skyline.Sun), gfx.NewSprites(l.skyline.Pictures)
	l.ridges = make([]gfx.Mesh, len(l.skyline.Ridges))
	plain := new(gfx.Surface)
	for i, ridge := range l.skyline.Ridges {
		for _, figure := range ridge.Shapes {
			outline := slices.Clone(figure.Shape)
			if outline.Area() < 0 {
				slices.Reverse(outline)
			}
			shade := func(p geom.Vec) gfx.Point { return gfx.Point{Pos: p, Color: figure.Brush.At(p)} }
			pieces := triangulate.Trapezoids(outline)
			if slices.ContainsFunc(outline, func(p geom.Vec) bool { return figure.Brush.At(p).A < 1 }) {
				l.ridges[i].Fill(plain, pieces, shade)
			} else {
				l.ridges[i].FillOpaque(plain, pieces, shade)
			}
			for side := range outline {
				l.ridges[i].Smooth(plain, outline, side, shade)
			}
		}
	}
	return l
}

// Prepare implements Drawer.
func (l *Land) Prepare(height float64) {
	l.sun.Prepare(height / art.SkylineHeight)
	l.pictures[0].Prepare(stampScale * height / art.SkylineHeight)
}

// stampScale is the size of a middling stamp. All share the texture that suits it.
const stampScale = 0.8

// Draw implements Drawer.
func (l *Land) Draw(p *gfx.Painter, view camera.View, glows bool) {
	area := gfx.Box(view.Viewport)
	unit := area.Size().Y / art.SkylineHeight
	half := area.Size().X / 2 / unit
	screen := gfx.Affine{X: geom.V(unit, 0), Y: geom.V(0, -unit), Origin: area.Centre()}

	band := func(top, bottom float64, upper, lower sketch.Color) {
		p.Gradient(geom.Rect{Min: screen.Apply(geom.V(-half, top)), Max: screen.Apply(geom.V(half, bottom))}, upper, lower)
	}
	band(art.SkylineHeight/2, 2.2, l.palette.Zenith, l.palette.Sky)
	band(2.2, -0.3, l.palette.Sky, l.palette.Horizon)
	band(-0.3, l.skyline.SkyFloor, l.palette.Horizon, l.palette.Horizon)

	sun := screen.Moved(geom.V(l.skyline.SunAt.X*half, l.skyline.SunAt.Y))
	if glows {
		filter := p.Filter
		p.Filter = gfx.Nearest // a glow is too soft to need filtering
		p.ScaledSprite(&l.halo, sun.Scaled(5.5, 5.5), l.skyline.SunGlow, 400)
		p.Filter = filter
	}

	sunDrawn := false
	climb := math.Tanh((view.Centre.Y - l.Level) / 18)
	for i := range l.skyline.Ridges {
		ridge := &l.skyline.Ridges[i]
		if !sunDrawn && ridge.Depth > art.SunDepth {
			p.Sprite(&l.sun, sun, sketch.White())
			sunDrawn = true
		}
		shift := view.Centre.X*scroll*ridge.Depth + p.Time*ridge.Drift + 11*float64(i)
		// Stamps hang over the ends of their repeat, so one more is drawn at each side.
		const overhang = 3
		left := -half - overhang
		for x := left - wrap(shift+left, art.SkylineWidth); x < half+overhang; x += art.SkylineWidth {
			to := screen.Moved(geom.V(x, -climb*art.MaxRidgeShift*ridge.Depth))
			for k := range ridge.Stamps {
				if s := &ridge.Stamps[k]; math.Abs(x+s.Pos.X) < half+overhang {
					p.ScaledSprite(&l.pictures[s.Picture], to.Moved(s.Pos).Scaled(s.Size, s.Size), s.Tint, stampScale*unit)
				}
			}
			p.Mesh(&l.ridges[i], to)
		}
	}
	if !p.Surveying() {
		l.motes(p, screen, view.Centre, half)
	}
}

// motes draws the weather. Each mote's place follows from the time and the camera alone.
func (l *Land) motes(p *gfx.Painter, screen gfx.Affine, centre geom.Vec, half float64) {
	m := &l.skyline.Motes
	for i := range m.Stamps {
		s := &m.Stamps[i]
		pos := s.Pos.Add(m.Wind.Scale(p.Time).Sub(centre).Scale(s.Size))
		x := wrap(pos.X, art.SkylineWidth) - art.SkylineWidth/2
		if math.Abs(x) > half+0.5 {
			continue
		}
		swing := math.Sin(p.Time*(1+s.Size) + float64(i))
		at := geom.V(x+0.2*swing, wrap(pos.Y, art.SkylineHeight)-art.SkylineHeight/2)
		to := screen.Of(gfx.Place(at, swing)).Scaled(s.Size, s.Size)
		p.ScaledSprite(&l.pictures[s.Picture], to, s.Tint.Fade(1-m.Flicker*swing*swing), stampScale*screen.X.X)
	}
}

// wrap returns x modulo period, from 0 up.
func wrap(x, period float64) float64 {
	return x - period*math.Floor(x/period)
}
