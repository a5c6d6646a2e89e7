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

// Rider is a bike on the level.
type Rider struct {
	ID      action.Rider
	Name    string
	Livery  livery.Livery
	Pose    bike.Pose
	Opacity float64 // 0 for no bike
}

// Subject is what one viewport follows.
type Subject struct {
	Rider
	Ghost Rider // seen only in this viewport

	// The frame's moment is Blend of the way from Previous, if any, to Scene.
	Previous, Scene *world.Scene
	Blend           float64
	Events          []event.Event // since the last frame
	Cut             bool          // the bike was put somewhere else

	// Display needs only what the scene does not tell.
	Display hud.Seat
	// Running is set while the bike's engine is to be heard.
	Running bool
	// Landing is set by [Screen.Follow]: how hard a wheel has just come down, from 0 to 1.
	Landing float64
}

// Frame is all that is on screen at one moment.
type Frame struct {
	Course   *levels.Course // nil for nothing to show
	Subjects []Subject
	Riders   []Rider       // seen in every viewport, such as the seats and remote riders
	Elapsed  time.Duration // of the level's time, since the last frame
}

// Reset empties the frame, keeping its memory.
func (f *Frame) Reset() { *f = Frame{Subjects: f.Subjects[:0], Riders: f.Riders[:0]} }

// Screen is the viewports.
type Screen struct {
	Minimap bool

	renderer *render.Renderer
	rack     *livery.Rack

	course  *levels.Course
	chart   *chart
	time    time.Duration
	panes   []pane
	motions map[action.Rider]*motion
	frames  int
}

type pane struct {
	camera  camera.Camera
	shot    render.Shot
	display hud.Seat
}

// New returns a screen that shows nothing yet.
func New(rack *livery.Rack) (*Screen, error) {
	renderer, err := render.NewRenderer()
	return &Screen{renderer: renderer, rack: rack, motions: map[action.Rider]*motion{}}, err
}

// SetVideo applies the video settings.
func (s *Screen) SetVideo(video config.Video) {
	s.Minimap, s.renderer.Quality = video.Minimap, render.High
	if video.Quality == config.QualityLow {
		s.renderer.Quality = render.Low
	}
}

// Follow arranges a frame within an area of the canvas. It changes the poses of crashed riders to those that are drawn.
func (s *Screen) Follow(f *Frame, canvas *paint.Canvas, area paint.Rect) {
	if f.Course != s.course || len(f.Subjects) != len(s.panes) {
		s.course, s.chart, s.time, s.panes = f.Course, nil, 0, make([]pane, len(f.Subjects))
		clear(s.motions)
	}
	s.time += f.Elapsed
	s.animate(f)
	for i := range f.Subjects {
		p, subject := &s.panes[i], &f.Subjects[i]
		view := split.View(area, i, len(f.Subjects))
		s.aim(p, subject, f.Elapsed)
		p.shot.View = p.camera.View(canvas.Pixels(view))
		p.startDisplay(subject, view)
		s.cast(p, subject, f, canvas)
		if s.Minimap && subject.Display.Name != "" {
			s.mark(&p.display.Map, subject, f.Riders)
		}
	}
}

func (s *Screen) aim(p *pane, subject *Subject, elapsed time.Duration) {
	if p.shot.Effects == nil {
		p.shot.Effects = s.course.Stage.NewEffects()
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

func (p *pane) startDisplay(subject *Subject, view paint.Rect) {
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
func (s *Screen) cast(p *pane, subject *Subject, f *Frame, canvas *paint.Canvas) {
	const (
		rivalOpacity = 0.8 // so that a rider's own bike stands out
		bikeReach    = 3   // metres from a bike's centre, a ragdoll included
		tagHeight    = 0.6 // metres over the head
	)
	view := p.shot.View
	inSight := view.Bounds()
	p.shot.Riders = p.shot.Riders[:0]
	add := func(r *Rider, opacity float64) {
		if r.Opacity > 0 && inSight.Overlaps(geom.Around(r.Pose.Frame.Pos, bikeReach)) {
			p.shot.Riders = append(p.shot.Riders, render.Rider{
				Pose: r.Pose, Livery: int(r.Livery), Opacity: r.Opacity * opacity, Turning: s.motions[r.ID].turning,
			})
		}
	}
	addOther := func(r *Rider) {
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
	for i := range slices.Backward(f.Riders) { // the seats come first, and belong on top
		addOther(&f.Riders[i])
	}
	add(&subject.Rider, 1)
}

// Draw draws the viewports.
func (s *Screen) Draw(dst paint.Surface) {
	if len(s.panes) == 0 {
		dst.Image.Fill(theme.Ink.Paint())
	}
	for i := range s.panes {
		shot := &s.panes[i].shot
		s.renderer.Draw(dst.Clip(shot.View.Viewport), s.course.Stage, shot)
	}
}

// DrawDividers paints the bars between the viewports.
func (s *Screen) DrawDividers(c *widget.Context) {
	for i := range s.panes {
		view := s.panes[i].display.View
		c.Fill(paint.Rect{X: view.Right(), Y: view.Y, W: split.Divider, H: view.H + split.Divider}, theme.Ink.Paint())
		c.Fill(paint.Rect{X: view.X, Y: view.Bottom(), W: view.W, H: split.Divider}, theme.Ink.Paint())
	}
}

// DrawDisplays draws each viewport's clock, tags and banners.
func (s *Screen) DrawDisplays(c *widget.Context) {
	for i := range s.panes {
		s.panes[i].display.Draw(c)
	}
}
