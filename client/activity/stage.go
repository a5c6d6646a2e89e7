// Package activity runs what goes on behind the screens, and has it seen and heard.
package activity

import (
	"berm/client/levels"
	"berm/client/sound"
	"berm/client/viewport"
	"berm/client/viewport/livery"
	"berm/client/window"
	"berm/ui/paint"
)

// An Activity is a ride, a race or a replay.
type Activity interface {
	// Advance moves on by one frame, and describes it.
	Advance(f *viewport.Frame)
}

// Stage is the viewports and whatever they show. It belongs to the game's goroutine.
type Stage struct {
	View *viewport.SplitScreen
	// Backdrop is shown while no activity is.
	Backdrop Backdrop

	Activity Activity       // nil for none
	Owner    *window.Screen // the activity's

	// Of the last frame.
	Frame viewport.Frame
	Area  paint.Rect
	shown *levels.Prepared
	moved bool

	window *window.Window
	sound  *sound.System
}

// New returns an empty stage.
func New(w *window.Window, rack *livery.Palette, player *sound.System) (*Stage, error) {
	viewports, err := viewport.New(rack)
	return &Stage{View: viewports, window: w, sound: player}, err
}

// InSight reports whether the last frame showed an activity, and not the backdrop.
func (s *Stage) InSight() bool { return s.Frame.Level != nil && s.Frame.Level != s.Backdrop.Course }

// Changed has the next frame drawn, though nothing in it moves.
func (s *Stage) Changed() { s.moved = true }

// Begin opens a screen, and runs an activity until that closes.
func (s *Stage) Begin(activity Activity, owner *window.Screen) *window.Screen {
	previous, previousOwner, closed := s.Activity, s.Owner, owner.Closed
	s.Activity, s.Owner = activity, owner
	owner.Closed = func() {
		if s.Activity, s.Owner = previous, previousOwner; closed != nil {
			closed()
		}
	}
	return s.window.Push(owner)
}

// Perform runs one frame of the activity, and has it drawn if it moves and can
// be seen. It leaves a margin on the right of the activity's viewports.
func (s *Stage) Perform(margin float64) {
	f, area := &s.Frame, s.window.UI.Canvas.Bounds()
	f.Reset()
	if s.Activity != nil {
		s.Activity.Advance(f)
	}
	if len(f.Targets) > 0 && s.window.Shows(s.Owner) {
		area.CutRight(margin, 0)
	} else if f.Reset(); s.Backdrop.Course != nil {
		f.Level, f.Targets = s.Backdrop.Course, append(f.Targets, s.Backdrop.Subject)
	}
	// One frame more is drawn after the last rider has faded.
	moving := f.Elapsed > 0 || len(f.Bikes) > len(f.Targets)
	if moving || s.moved || f.Level != s.shown || area != s.Area {
		s.window.Redraw()
	}
	s.moved, s.shown, s.Area = moving, f.Level, area
	s.View.Follow(f, s.window.UI.Canvas, area)
	s.makeNoise()
}
