package viewport

import (
	"time"

	"berm/client/levels"
	"berm/client/render/camera"
	"berm/client/viewport/livery"
	"berm/game/bike"
	"berm/game/event"
	"berm/game/geom"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/ui/hud"
)

// Stand-ins for the client in the ID of a [Bike] that does not come from the network.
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
	// These are seen only in this viewport.
	Ghosts []Bike
	Trail  []geom.Vec // the line that a ghost rides

	// Overview is how far the camera has pulled back to show the whole level, from 0 to 1.
	Overview float64

	// The frame's moment is Blend of the way from Previous, if any, to Scene.
	Previous, Scene *world.Scene
	Blend           float64
	Events          []event.Event // since the last frame
	Cut             bool          // the bike was put somewhere else

	// View, if not nil, is what the viewport shows in place of following the bike. The level must then stand still.
	View *camera.View

	// Display is completed with what the scene tells: the strawberries, the messages and the map.
	Display hud.Seat
	// Running is set while the bike's engine is to be heard.
	Running bool
	// Landing is set by [SplitScreen.Follow]: how hard a wheel has just come down, from 0 to 1.
	Landing float64
}

// played reports whether a viewport is a player's, and not scenery behind a menu. Only those follow the player's settings of the view.
func (t *Target) played() bool { return t.Display.Name != "" }

// Frame is all that is on screen at one moment.
type Frame struct {
	Level   *levels.Prepared // nil for nothing to show
	Targets []Target
	Bikes   []Bike        // seen in every viewport, such as the seats and remote riders
	Elapsed time.Duration // of the level's time, since the last frame
}

// Reset empties the frame, keeping its memory.
func (f *Frame) Reset() { *f = Frame{Targets: f.Targets[:0], Bikes: f.Bikes[:0]} }
