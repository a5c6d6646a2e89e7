package widget

import (
	"time"

	"berm/ui/paint"
)

// Keys is a set of things that a keyboard or gamepad can ask of a menu.
type Keys uint32

// The keys. Each is set for one frame per press or auto-repeat.
const (
	Up Keys = 1 << iota
	Down
	Left
	Right
	Confirm
	Back
	Next     // Tab
	Previous // Shift+Tab
	PageUp   // also a gamepad's shoulder buttons
	PageDown
	Mark    // a gamepad's X, or F2: marks a favourite
	Details // a gamepad's RT, or F3: more about what is selected
	Filter  // a gamepad's LT, or F4
	Home
	End
	Backspace
	Delete
	SelectAll
	Copy
	Cut
	Paste
)

// Input is what happened since the last frame.
type Input struct {
	Now time.Duration // since the start, for animations

	Keys     Keys
	FromPad  bool // the keys came from a gamepad
	Extend   bool // Shift: moving the caret selects
	ByWord   bool // Ctrl: the caret moves by words
	Typed    string
	Composed string // what an input method has not committed yet

	Pointer paint.Point
	Moved   bool
	Click   bool // the main button went down
	Held    bool
	// Secondary is set while the right or the middle button is down.
	Secondary bool
	Wheel     float64 // positive scrolls up
}

// Clipboard is the system's clipboard.
type Clipboard interface {
	Read() string
	Write(text string)
}

// Feedback is what the last frame's widgets ask of the system.
type Feedback struct {
	Moved, Confirmed bool       // for sounds
	Editing          bool       // a text field takes the keyboard
	Caret            paint.Rect // where an input method should appear
}
