package activity

import (
	"berm/client/levels"
	"berm/client/sound"
	"berm/client/viewport"
	"berm/client/viewport/livery"
	"berm/client/window"
	"berm/ui/paint"
	"berm/ui/widget"
)

// Runner runs the current activity, and shows it in the viewports. It belongs to the game's goroutine.
type Runner struct {
	Viewports *viewport.SplitScreen
	// Still is shown while no activity is.
	Still Still

	Current Activity       // nil for none
	Screen  *window.Screen // the current activity's

	// Of the last frame.
	Frame viewport.Frame
	Area  paint.Rect
	shown *levels.Prepared
	moved bool

	window *window.Window
	sound  *sound.System
}

// Still is a picture for behind the menus. It does not move, so that a menu draws nothing while it waits.
type Still struct {
	Level  *levels.Prepared // nil for none
	Target viewport.Target
}

// NewRunner returns a runner that has no activity yet.
func NewRunner(w *window.Window, palette *livery.Palette, speakers *sound.System) (*Runner, error) {
	viewports, err := viewport.New(palette)
	return &Runner{Viewports: viewports, window: w, sound: speakers}, err
}

// Visible reports whether the last frame showed an activity, and not the still.
func (r *Runner) Visible() bool { return r.Frame.Level != nil && r.Frame.Level != r.Still.Level }

// Redraw has the next frame drawn, though nothing in it moves.
func (r *Runner) Redraw() { r.moved = true }

// Start opens a screen, and runs an activity until that closes. Then the one before it goes on.
func (r *Runner) Start(activity Activity, screen *window.Screen) *window.Screen {
	previous, previousScreen, closed := r.Current, r.Screen, screen.Closed
	r.Current, r.Screen = activity, screen
	screen.Closed = func() {
		r.Current, r.Screen = previous, previousScreen
		if closed != nil {
			closed()
		}
	}
	return r.window.Push(screen)
}

// Update runs one frame of the activity, and has it drawn if it moves and can
// be seen. It leaves a margin on the right of the activity's viewports.
func (r *Runner) Update(margin float64) {
	f, area := &r.Frame, r.window.UI.Canvas.Bounds()
	f.Reset()
	if r.Current != nil {
		r.Current.Advance(f)
	}
	if len(f.Targets) > 0 && r.window.Shows(r.Screen) {
		area.CutRight(margin, 0)
	} else {
		f.Reset()
		if r.Still.Level != nil {
			f.Level, f.Targets = r.Still.Level, append(f.Targets, r.Still.Target)
		}
	}
	// One frame more is drawn after the last rider has faded.
	moving := f.Elapsed > 0 || len(f.Bikes) > len(f.Targets)
	if moving || r.moved || f.Level != r.shown || area != r.Area {
		r.window.Redraw()
	}
	if moving {
		r.timeFrame()
	}
	r.moved, r.shown, r.Area = moving, f.Level, area
	r.Viewports.Follow(r.window.Translator, f, r.window.UI.Canvas, area)
	r.playSounds()
}

func (r *Runner) timeFrame() {
	took, known := r.window.FrameTime()
	if !known {
		return
	}
	before := r.Viewports.Quality()
	r.Viewports.TimeFrame(took)
	if now := r.Viewports.Quality(); now != before {
		r.window.Log.Debug("quality", "now", now)
	}
}

// DrawOverlay draws what lies over a level that is being ridden. Online is nil where there is nobody to chat with.
func (r *Runner) DrawOverlay(c *widget.Context, online OnlineMenus) {
	c.Take(^widget.Keys(0)) // they steer the bikes
	r.Viewports.DrawDividers(c)
	var chat paint.Rect
	if online != nil {
		chat = online.DrawChat(c)
	}
	r.Viewports.DrawDisplays(c, chat)
}
