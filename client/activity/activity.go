// Package activity runs what goes on behind the screens, and has it drawn and heard. Each kind of activity is a package below
// this one: free riding, racing, and playing a replay.
package activity

import (
	"berm/client/viewport"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/widget"
)

// An Activity is a ride, a race or a replay.
type Activity interface {
	// Advance moves on by one frame, and describes it.
	Advance(f *viewport.Frame)
}

// OnlineMenus is what an activity's screens gain in a game that others can join.
type OnlineMenus interface {
	// DrawChat draws the player list beside the viewports or, while that is closed, the newest messages. It returns what those cover.
	DrawChat(c *widget.Context) paint.Rect
	// OpenChat gives the keyboard to the chat.
	OpenChat()
	// PauseButtons returns a row for the pause menu.
	PauseButtons() screen.Buttons
}
