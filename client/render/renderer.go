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

// The qualities.
const (
	High Quality = iota
	// Low shows the same scenery, but does not filter it or ghosts, and leaves out
	// glows. It is for machines with no graphics card.
	Low
)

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
	crisp   bool // scenery goes unfiltered, which shows blocks but saves a software renderer a fifth of its frame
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
	f := frame{s, shot, p, toScreen(shot.View), shot.View.Bounds(), quality == Low}
	p.Begin(target)
	p.Time, p.Crisp = shot.Time.Seconds(), f.crisp

	if shot.Outlines {
		f.outlines()
		f.arrow()
		p.Flush()
		return
	}
	p.Focus(f.open())
	s.backdrop.Draw(p, shot.View)
	f.layers(false)
	f.movers(s.terrain.MovingBackground)
	p.Mesh(&s.terrain.Background, f.screen)
	f.plane(behind)
	if s.dark && !f.crisp {
		f.headlights()
	}
	f.movers(s.terrain.Moving)
	p.Focus(gfx.Box(shot.View.Viewport))
	p.Mesh(&s.terrain.Ground, f.screen)

	p.Crisp = false // the eye is on these, and they are small
	f.plane(middle)
	f.trail()
	if shot.Effects != nil {
		shot.Effects.dust.Draw(p, f.screen, s.specks)
	}
	f.riders()
	if shot.Effects != nil {
		shot.Effects.sparks.Draw(p, f.screen, s.specks)
	}

	p.Crisp = f.crisp
	f.plane(front)
	f.layers(true)
	p.Crisp = false
	f.arrow()
	p.Flush()
}

// open returns the pixels in which something behind the ground may show.
func (f *frame) open() geom.Rect {
	if f.shot.View.Rot != geom.V(1, 0) {
		return gfx.Box(f.shot.View.Viewport)
	}
	open := f.scenery.terrain.Cover.Open(f.visible)
	return geom.Between(f.shot.View.ToScreen(open.Min), f.shot.View.ToScreen(open.Max))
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
			f.painter.Crisp = f.crisp && r.Opacity < 1
			sprites.Draw(f.painter, f.screen, &r.Pose, r.Turning, light.Fade(min(r.Opacity, 1)))
		}
	}
	f.painter.Crisp = false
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
