package world

import (
	"math"
	"slices"

	"berm/game/event"
	"berm/game/geom"
	"berm/game/plain"
)

// Camera is what a script has asked of the view.
type Camera struct {
	Manual    bool     // the script has taken over, so speed no longer changes the zoom
	Zoom      float64  // the view's half-height is 1/Zoom metres; may be 0
	Offset    geom.Vec // from the bike to the centre of the view
	Angle     float64  // how far the world is to appear turned counter-clockwise
	TurnSpeed float64  // radians per drawn frame, on the way to Angle
}

// DefaultZoom is the Zoom that a level starts with.
const DefaultZoom = 0.24

// ManualZoom is the Zoom that a script starts from when it takes over, as in X-Moto.
const ManualZoom = 0.195

// Arrow is the pointer that tutorials show.
type Arrow struct {
	Shown    bool
	OnScreen bool // Pos is on a screen of 800 × 600 with its origin top left, not in the world
	Pos      geom.Vec
	Degrees  float64 // 0 points down and left; more turns it clockwise
}

// Music is what should be playing.
type Music struct {
	Name    string // in the theme; empty leaves the choice to the game
	Stopped bool
}

// Message is text from a script. It goes at Since + MessageTicks.
type Message struct {
	Text  string // may hold newlines
	Since int
}

// MessageTicks is how long a script's message stays.
const MessageTicks = 5 * TicksPerSecond

func (s *Scene) show(text string) {
	if n := len(s.Messages); n > 0 && s.Clock-s.Messages[n-1].Since < sharedBoxTicks {
		if last := &s.Messages[n-1]; len(last.Text)+len(text) < MaxMessageBytes {
			last.Text += "\n" + text
			return
		}
	}
	if len(s.Messages) == MaxMessages {
		s.Messages = slices.Delete(s.Messages, 0, 1)
	}
	s.Messages = append(s.Messages, Message{plain.Cut(text, MaxMessageBytes), s.Clock})
}

func (c *Camera) apply(e *event.Event, gravity, focus geom.Vec) {
	if !c.Manual && (e.Kind == event.CameraZoom || e.Kind == event.CameraMove || e.Kind == event.CameraCentre) {
		c.Manual, c.Zoom = true, ManualZoom
	}
	switch e.Kind {
	case event.CameraZoom:
		c.Zoom = max(c.Zoom+e.Value, 0)
	case event.CameraMove:
		c.Offset = c.Offset.Add(e.Vec)
	case event.CameraCentre:
		c.Offset = e.Vec.Sub(focus)
	case event.CameraRotate:
		c.Angle = e.Value
	case event.CameraTurnSpeed:
		c.TurnSpeed = e.Value
	case event.CameraUpright:
		if gravity != (geom.Vec{}) {
			const degree = math.Pi / 180
			c.Angle = math.Round(math.Atan2(-gravity.X, -gravity.Y)/degree) * degree
		}
	}
}
