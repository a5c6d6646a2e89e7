package render

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/art/sketch"
	"berm/client/render/camera"
	"berm/client/render/gfx"
	"berm/client/render/terrain"
	"berm/game/geom"
	"berm/game/world"
)

// Quality trades looks for speed.
type Quality uint8

// The qualities, from the best.
const (
	High Quality = iota
	// Medium looks almost like High, and is quicker without a graphics card: the scenery's textures are filtered beforehand.
	Medium
	// Low shows the same scenery, but does not filter it or ghosts, or smooth the edges of what is far away, and leaves out glows.
	Low
)

func (q Quality) String() string { return [...]string{High: "high", Medium: "medium", Low: "low"}[q] }

// filter returns how the scenery's textures are read.
func (q Quality) filter() gfx.Filter {
	return [...]gfx.Filter{High: gfx.Bilinear, Medium: gfx.Enlarged, Low: gfx.Nearest}[q]
}

// Renderer draws scenery on the screen. One serves all viewports, from the goroutine that draws.
type Renderer struct {
	Quality Quality

	screen  *gfx.Screen
	painter gfx.Painter
}

// NewRenderer returns a renderer of high quality.
func NewRenderer() (*Renderer, error) {
	screen, err := gfx.NewScreen()
	return &Renderer{screen: screen, painter: gfx.Painter{Hurried: true}}, err
}

// Draw covers the viewport of a shot of some scenery. dst must clip to that viewport.
func (r *Renderer) Draw(dst *ebiten.Image, scenery *Scenery, shot *Shot) {
	r.screen.Image, r.screen.Viewport = dst, shot.View.Viewport
	scenery.draw(&r.painter, r.screen, shot, r.Quality)
}

// frame is one shot being drawn.
type frame struct {
	scenery *Scenery
	shot    *Shot
	painter *gfx.Painter
	screen  gfx.Affine // from the world to pixels
	visible geom.Rect
	quality Quality
}

func toScreen(v camera.View) gfx.Affine {
	return gfx.Affine{
		X: geom.V(v.Rot.X, -v.Rot.Y).Scale(v.Scale), Y: geom.V(-v.Rot.Y, -v.Rot.X).Scale(v.Scale),
		Origin: v.ToScreen(geom.Vec{}),
	}
}

func (s *Scenery) draw(p *gfx.Painter, target gfx.Target, shot *Shot, quality Quality) {
	if shot.View.Viewport.Empty() {
		return
	}
	f := frame{s, shot, p, toScreen(shot.View), shot.View.Bounds(), quality}
	p.Begin(target)
	p.Time, p.Filter, p.Jagged = shot.Time.Seconds(), gfx.Bilinear, false
	if shot.Outlines {
		f.outlines()
	} else {
		p.Survey(f.world)
		f.world()
	}
	p.Filter = gfx.Bilinear
	f.arrow()
	p.Flush()
}

// world draws the level from back to front.
func (f *frame) world() {
	p, s := f.painter, f.scenery
	p.Filter, p.Jagged = f.quality.filter(), f.quality == Low
	s.backdrop.Draw(p, f.shot.View, f.quality != Low)
	f.layers(false)
	p.Jagged = false
	f.movers(s.terrain.MovingBackground)
	p.Mesh(&s.terrain.Background, f.screen)
	f.plane(behind)
	if s.dark && f.quality != Low {
		f.headlights()
	}
	f.movers(s.terrain.Moving)
	p.Mesh(&s.terrain.Ground, f.screen)
	if !p.Surveying() {
		f.action()
	}
	p.Filter = f.quality.filter()
	f.plane(front)
	f.layers(true)
}

// action draws the bikes and what is level with them. The eye is on these, and they are small, so they are filtered at any quality.
func (f *frame) action() {
	f.painter.Filter = gfx.Bilinear
	f.plane(middle)
	f.trail()
	effects := f.shot.Effects
	if effects != nil {
		effects.dust.Draw(f.painter, f.screen, f.scenery.specks)
	}
	f.riders()
	if effects != nil {
		effects.sparks.Draw(f.painter, f.screen, f.scenery.specks)
	}
}

func (f *frame) layers(inFront bool) {
	corner := geom.V(f.scenery.level.Limits.Min.X, f.scenery.level.Limits.Max.Y)
	for i, layer := range f.scenery.level.Layers {
		if layer.Front != inFront {
			continue
		}
		view, k := f.shot.View, layer.Parallax
		if min(k.X, k.Y) <= 0.3 || max(k.X, k.Y) >= 1.7 { // too far off to follow the zoom
			view.Scale *= world.DefaultZoom / view.Zoom
		}
		half := view.Half()
		travel := view.Centre.Add(geom.V(-half.X, half.Y)).Sub(corner)
		f.painter.Mesh(&f.scenery.terrain.Layers[i], toScreen(view).Moved(geom.V(travel.X*(1-k.X), travel.Y*(1-k.Y))))
	}
}

func (f *frame) movers(movers []terrain.Mover) {
	for i := range movers {
		f.painter.Mesh(&movers[i].Mesh, f.screen.Of(gfx.Rigid(f.shot.block(movers[i].Block))))
	}
}

func (f *frame) riders() {
	light := f.scenery.light.Mix(sketch.White(), 0.7)
	for i := range f.shot.Figures {
		if r := &f.shot.Figures[i]; r.Opacity > 0 {
			sprites := f.scenery.assets.figures[max(r.Livery, 0)%len(f.scenery.assets.figures)]
			f.painter.Filter = gfx.Bilinear
			if r.Opacity < 1 {
				f.painter.Filter = f.quality.filter()
			}
			sprites.Draw(f.painter, f.screen, &r.Pose, r.Turning, light.Fade(min(r.Opacity, 1)))
		}
	}
	f.painter.Filter = gfx.Bilinear
}

// headlights lights the way of each rider who is not a ghost. The ground is drawn over them, and so stops them.
func (f *frame) headlights() {
	const detail = 30 // texels a metre: a glow needs few
	for i := range f.shot.Figures {
		if r := &f.shot.Figures[i]; r.Opacity >= 1 {
			lamp, facing := r.Pose.OnFrame(geom.V(0.55, 0.3)), r.Pose.Facing.Sign()
			to := gfx.Place(lamp, r.Pose.Frame.Angle-0.1*facing).Scaled(facing*math.Cos(math.Pi*r.Turning), 1)
			f.painter.ScaledSprite(&f.scenery.assets.beam, f.screen.Of(to), sketch.White(), detail)
		}
	}
}

// arrow draws the script's pointer, at the same size whatever the zoom.
func (f *frame) arrow() {
	arrow := f.shot.Scene.Arrow
	if !arrow.Shown {
		return
	}
	area := gfx.Box(f.shot.View.Viewport)
	tip := f.shot.View.ToScreen(arrow.Pos)
	if arrow.OnScreen {
		tip = area.Min.Add(geom.V(arrow.Pos.X*area.Size().X/800, arrow.Pos.Y*area.Size().Y/600))
	}
	size := area.Size().Y / 9
	to := gfx.Place(tip, (arrow.Degrees-45)*math.Pi/180).Scaled(size, -size)
	f.painter.Sprite(&f.scenery.assets.arrow, to.Moved(geom.V(0.08+0.08*math.Sin(6*f.painter.Time), 0)), sketch.White())
}
