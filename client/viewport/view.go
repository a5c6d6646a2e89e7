// Package viewport shows a level in one to four viewports, each with its camera,
// its dust and its display. Free riding, races and replays all go through it.
package viewport

import (
	"slices"
	"time"

	"berm/client/levels"
	"berm/client/render"
	"berm/client/render/camera"
	"berm/client/viewport/livery"
	"berm/client/viewport/split"
	"berm/config"
	"berm/game/bike"
	"berm/game/event"
	"berm/game/geom"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/ui/hud"
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// The clients of riders who have none.
const (
	Local    action.ID = -2 - iota // a seat at this machine
	Recorded                       // a replay, or a seat's ghost
)

// Bike is a bike on the level.
type Bike struct {
	ID      action.Rider
	Name    string
	Livery  livery.Index
	Pose    bike.Pose
	Opacity float64 // 0 for no bike
}

// Target is what one viewport follows.
type Target struct {
	Bike
	Ghost Bike // seen only in this viewport

	// The frame's moment is Blend of the way from Previous, if any, to Scene.
	Previous, Scene *world.Scene
	Blend           float64
	Events          []event.Event // since the last frame
	Cut             bool          // the bike was put somewhere else

	// Display needs only what the scene does not tell.
	Display hud.Seat
	// Running is set while the bike's engine is to be heard.
	Running bool
	// Landing is set by [SplitScreen.Follow]: how hard a wheel has just come down, from 0 to 1.
	Landing float64
}

// Frame is all that is on screen at one moment.
type Frame struct {
	Level   *levels.Prepared // nil for nothing to show
	Targets []Target
	Bikes   []Bike        // seen in every viewport, such as the seats and remote riders
	Elapsed time.Duration // of the level's time, since the last frame
}

// Reset empties the frame, keeping its memory.
func (f *Frame) Reset() { *f = Frame{Targets: f.Targets[:0], Bikes: f.Bikes[:0]} }

// SplitScreen is the viewports.
type SplitScreen struct {
	Minimap bool

	renderer *render.Renderer
	rack     *livery.Palette

	course  *levels.Prepared
	chart   *chart
	time    time.Duration
	panes   []pane
	motions map[action.Rider]*motion
	frames  int
}

type pane struct {
	camera  camera.Follower
	shot    render.Shot
	display hud.Seat
}

// New returns a screen that shows nothing yet.
func New(rack *livery.Palette) (*SplitScreen, error) {
	renderer, err := render.NewRenderer()
	return &SplitScreen{renderer: renderer, rack: rack, motions: map[action.Rider]*motion{}}, err
}

// SetVideo applies the video settings.
func (s *SplitScreen) SetVideo(video config.Video) {
	s.Minimap, s.renderer.Quality = video.Minimap, render.High
	if video.Quality == config.QualityLow {
		s.renderer.Quality = render.Low
	}
}

// Follow arranges a frame within an area of the canvas. It changes the poses of crashed riders to those that are drawn.
func (s *SplitScreen) Follow(f *Frame, canvas *paint.Canvas, area paint.Rect) {
	if f.Level != s.course || len(f.Targets) != len(s.panes) {
		s.course, s.chart, s.time, s.panes = f.Level, nil, 0, make([]pane, len(f.Targets))
		clear(s.motions)
	}
	s.time += f.Elapsed
	s.animate(f)
	for i := range f.Targets {
		p, subject := &s.panes[i], &f.Targets[i]
		view := split.View(area, i, len(f.Targets))
		s.aim(p, subject, f.Elapsed)
		p.shot.View = p.camera.View(canvas.Pixels(view))
		p.startDisplay(subject, view)
		s.cast(p, subject, f, canvas)
		if s.Minimap && subject.Display.Name != "" {
			s.mark(&p.display.Map, subject, f.Bikes)
		}
	}
}

func (s *SplitScreen) aim(p *pane, subject *Target, elapsed time.Duration) {
	if p.shot.Effects == nil {
		p.shot.Effects = s.course.Scenery.NewEffects()
	}
	if subject.Cut {
		p.camera.Reset()
		p.shot.Effects.Reset()
	}
	p.camera.Follow(&subject.Pose, subject.Scene.Camera, elapsed)
	p.shot.Effects.React(subject.Events)
	subject.Landing = p.shot.Effects.Follow(&subject.Pose, subject.Scene.Gravity, elapsed)
	p.shot.Scene, p.shot.Previous, p.shot.Blend, p.shot.Time = subject.Scene, subject.Previous, subject.Blend, s.time
}

func (p *pane) startDisplay(subject *Target, view paint.Rect) {
	old := p.display
	p.display = subject.Display
	d := &p.display
	d.View, d.Strawberries = view, subject.Scene.Strawberries
	d.Tags, d.Map.Dots, d.Messages = old.Tags[:0], old.Map.Dots[:0], old.Messages[:0]
	for _, message := range subject.Scene.Messages {
		d.Messages = append(d.Messages, message.Text)
	}
}

// cast lists the bikes that a viewport draws, its own last, and names the others.
func (s *SplitScreen) cast(p *pane, subject *Target, f *Frame, canvas *paint.Canvas) {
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
		if r.Opacity == 0 || r.ID == subject.ID {
			return
		}
		add(r, rivalOpacity)
		head := view.ToScreen(r.Pose.Head())
		p.display.Tags = append(p.display.Tags, hud.Tag{
			At: canvas.Units(head.X, head.Y-tagHeight*view.Scale), Name: r.Name, Colour: s.rack.Colour(r.Livery),
			Opacity: min(2*r.Opacity, 1), Distance: r.Pose.Frame.Pos.Sub(subject.Pose.Frame.Pos).Len(),
		})
	}
	addOther(&subject.Ghost)
	for i := range slices.Backward(f.Bikes) { // the seats come first, and belong on top
		addOther(&f.Bikes[i])
	}
	add(&subject.Bike, 1)
}

// Draw draws the viewports.
func (s *SplitScreen) Draw(dst paint.Surface) {
	if len(s.panes) == 0 {
		dst.Image.Fill(theme.Ink.Paint())
	}
	for i := range s.panes {
		shot := &s.panes[i].shot
		s.renderer.Draw(dst.Clip(shot.View.Viewport), s.course.Scenery, shot)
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

// DrawDisplays draws each viewport's clock, tags and banners.
func (s *SplitScreen) DrawDisplays(c *widget.Context) {
	for i := range s.panes {
		s.panes[i].display.Draw(c)
	}
}
