// Package viewport shows a level in one to four viewports, each with its camera,
// its dust and its display. Free riding, races and replays all go through it.
package viewport

import (
	"cmp"
	"math"
	"os"
	"slices"
	"time"

	"berm/client/levels"
	"berm/client/render"
	"berm/client/render/camera"
	"berm/client/viewport/livery"
	"berm/client/viewport/split"
	"berm/config"
	"berm/game/geom"
	"berm/netcode/protocol/action"
	"berm/ui/hud"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// SplitScreen draws a [Frame], with a viewport for each of its targets.
type SplitScreen struct {
	video       config.Video
	quality     quality
	driverKnown bool

	renderer *render.Renderer
	palette  *livery.Palette

	level   *levels.Prepared
	minimap *minimap
	time    time.Duration
	panes   []pane
	motions map[action.Rider]*motion
	order   []int // of the frame's bikes, from the back
	frames  int
	still   still

	area     paint.Rect
	messages []string // that every viewport would show
}

// pane is what one viewport keeps from frame to frame.
type pane struct {
	camera      camera.Follower
	shot        render.Shot
	display     hud.Seat
	standsStill bool
}

// New returns a screen that shows nothing yet.
func New(palette *livery.Palette) (*SplitScreen, error) {
	renderer, err := render.NewRenderer()
	return &SplitScreen{renderer: renderer, palette: palette, motions: map[action.Rider]*motion{}}, err
}

// SetVideo applies the video settings.
func (s *SplitScreen) SetVideo(video config.Video) {
	s.video = video
	s.quality.set(video, s.quality.best)
}

// Follow arranges a frame within an area of the canvas. It changes the poses of crashed riders to those that are drawn.
func (s *SplitScreen) Follow(tr *locale.Translator, f *Frame, canvas *paint.Canvas, area paint.Rect) {
	if f.Level != s.level || len(f.Targets) != len(s.panes) {
		s.level, s.minimap, s.time, s.panes = f.Level, nil, 0, make([]pane, len(f.Targets))
		clear(s.motions)
	}
	s.time += f.Elapsed
	s.animate(f)
	s.orderBikes(f.Bikes)
	for i := range f.Targets {
		p, target := &s.panes[i], &f.Targets[i]
		view := split.View(area, i, len(f.Targets))
		s.moveCamera(p, target, f.Elapsed)
		p.shot.View = pullBack(p.camera.View(canvas.Pixels(view)), target.Scene.Level().Limits, target.Overview)
		p.shot.Trail, p.shot.Outlines = target.Trail, s.video.Outlines && target.played()
		p.standsStill = target.View != nil
		if p.standsStill {
			p.shot.View = *target.View
		}
		p.startDisplay(tr, target, view)
		s.listBikes(p, target, f, canvas)
		s.markGoals(p, target, canvas)
		if s.video.Minimap && target.played() && target.Overview == 0 {
			s.fillMinimap(&p.display.Map, target, f.Bikes)
		}
	}
	s.area = area
	s.shareMessages()
}

func (s *SplitScreen) moveCamera(p *pane, target *Target, elapsed time.Duration) {
	if p.shot.Effects == nil {
		p.shot.Effects = s.level.Scenery.NewEffects()
	}
	if target.Cut {
		p.camera.Reset()
		p.shot.Effects.Reset()
	}
	wanted := target.Scene.Camera
	if target.played() && s.video.Zoom > 0 {
		wanted.Zoom *= float64(s.video.Zoom) / 100
		wanted.Manual = wanted.Manual || s.video.FixedZoom
	}
	p.camera.Follow(&target.Pose, wanted, elapsed)
	p.shot.Effects.React(target.Events)
	target.Landing = p.shot.Effects.Follow(&target.Pose, target.Scene.Gravity, elapsed)
	p.shot.Scene, p.shot.Previous, p.shot.Blend, p.shot.Time = target.Scene, target.Previous, target.Blend, s.time
}

func (p *pane) startDisplay(tr *locale.Translator, target *Target, view paint.Rect) {
	old := p.display
	p.display = target.Display
	d := &p.display
	d.View, d.Strawberries = view, target.Scene.Strawberries
	d.Tags, d.Map.Dots, d.Messages = old.Tags[:0], old.Map.Dots[:0], old.Messages[:0]
	for _, message := range target.Scene.Messages {
		d.Messages = append(d.Messages, tr.Tutorial(message.Text))
	}
}

// orderBikes puts the seats on top. Behind them, bikes of one livery follow each other, and so are drawn in one batch.
func (s *SplitScreen) orderBikes(bikes []Bike) {
	s.order = s.order[:0]
	for i := range slices.Backward(bikes) {
		s.order = append(s.order, i)
	}
	rank := func(i int) int {
		if bikes[i].ID.Client == Local {
			return math.MaxInt
		}
		return int(bikes[i].Livery)
	}
	slices.SortStableFunc(s.order, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
}

// listBikes lists the bikes that a viewport draws, its own last, and names the others.
func (s *SplitScreen) listBikes(p *pane, target *Target, f *Frame, canvas *paint.Canvas) {
	const (
		rivalOpacity = 0.8 // so that a rider's own bike stands out
		bikeReach    = 3   // metres from a bike's centre, a ragdoll included
		tagHeight    = 0.6 // metres over the head
	)
	view := p.shot.View
	inSight := view.Bounds()
	p.shot.Figures = p.shot.Figures[:0]
	add := func(r *Bike, opacity float64) {
		if r.Opacity > 0 && inSight.Overlaps(geom.Around(r.Pose.Frame.Pos, bikeReach)) {
			p.shot.Figures = append(p.shot.Figures, render.Figure{
				Pose: r.Pose, Livery: int(r.Livery), Opacity: r.Opacity * opacity, Turning: s.motions[r.ID].turning,
			})
		}
	}
	addOther := func(r *Bike) {
		if r.Opacity == 0 || r.ID == target.ID {
			return
		}
		if hidden := target.Opacity >= 1 && r.Pose == target.Pose; !hidden { // as on a start line
			add(r, rivalOpacity)
		}
		head := view.ToScreen(r.Pose.Head())
		p.display.Tags = append(p.display.Tags, hud.Tag{
			At: canvas.Units(head.X, head.Y-tagHeight*view.Scale), Name: r.Name, Colour: s.palette.Colour(r.Livery),
			Opacity: min(2*r.Opacity, 1), Distance: r.Pose.Frame.Pos.Sub(target.Pose.Frame.Pos).Len(),
		})
	}
	for i := range target.Ghosts {
		addOther(&target.Ghosts[i])
	}
	for _, i := range s.order {
		addOther(&f.Bikes[i])
	}
	add(&target.Bike, 1)
}

// Draw draws the viewports.
func (s *SplitScreen) Draw(dst paint.Surface) {
	if !s.driverKnown {
		s.driverKnown = true
		if render.SoftwareDriver(os.DirFS("/proc")) {
			s.quality.set(s.video, render.Medium)
		}
	}
	s.renderer.Quality = s.Quality()
	if len(s.panes) == 0 {
		dst.Image.Fill(theme.Ink.Paint())
	}
	for i := range s.panes {
		shot := &s.panes[i].shot
		if s.panes[i].standsStill {
			s.still.draw(dst, s.renderer, s.level.Scenery, shot)
			continue
		}
		s.renderer.Draw(dst.Clip(shot.View.Viewport), s.level.Scenery, shot)
	}
}

// DrawDividers paints the bars between the viewports.
func (s *SplitScreen) DrawDividers(c *widget.Context) {
	for i := range s.panes {
		view := s.panes[i].display.View
		c.Canvas.Fill(paint.Rect{X: view.Right(), Y: view.Y, W: split.Divider, H: view.H + split.Divider}, theme.Ink.Paint())
		c.Canvas.Fill(paint.Rect{X: view.X, Y: view.Bottom(), W: view.W, H: split.Divider}, theme.Ink.Paint())
	}
}

// DrawDisplays draws each viewport's clock, tags and banners. Keys and messages keep clear of the chat.
func (s *SplitScreen) DrawDisplays(c *widget.Context, chat paint.Rect) {
	if len(s.panes) == 0 {
		return
	}
	shared := hud.SharedMessages(c, s.area, s.panes[0].display.View, s.messages, chat)
	for i := range s.panes {
		s.panes[i].display.Draw(c, chat, shared)
	}
}

// DrawNames draws only the names of the other riders who are in sight.
func (s *SplitScreen) DrawNames(c *widget.Context) {
	for i := range s.panes {
		d := &s.panes[i].display
		d.Tags = slices.DeleteFunc(d.Tags, func(tag hud.Tag) bool { return !d.View.Contains(tag.At) })
		d.DrawTags(c)
	}
}
