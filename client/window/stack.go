package window

import (
	"log/slog"
	"slices"

	"berm/ui/widget"
)

// Screen is one layer of the interface.
type Screen struct {
	Name string // for the log only: what a screen is like is said by the fields below
	// Overlay lets the screen below show through.
	Overlay bool
	// Joinable lets players take and leave seats while the screen is on top.
	Joinable bool
	// Steering is set while the keys ride bikes, on this screen.
	Steering bool
	// KeyboardOnly leaves the gamepads to the screen below, which goes on.
	KeyboardOnly bool
	// TakesEveryKey keeps the keys of the chat and the console from opening those, while the screen is on top.
	TakesEveryKey bool
	// BindsKey is set on the screen that waits for a key to bind, which may be the one for the full screen.
	BindsKey bool
	// PauseKeyCloses makes the key that pauses a ride close the screen.
	PauseKeyCloses bool
	// Waiting is set on a screen that waits for work in the background, which nothing less urgent should hold up.
	Waiting bool

	Focus widget.Focus
	// Draw lays the screen out and acts on its input, once a frame while it shows.
	Draw func(c *widget.Context)
	// Update, if set, is called once a frame while the screen is open, showing or not.
	Update func()
	// Closed, if set, is called when the screen leaves the stack.
	Closed func()
}

// Stack is the open screens. The top one gets the input.
type Stack struct {
	screens []*Screen
	Log     *slog.Logger
}

// Top returns the screen that gets the input, or nil.
func (s *Stack) Top() *Screen {
	if len(s.screens) == 0 {
		return nil
	}
	return s.screens[len(s.screens)-1]
}

// Has reports whether a screen is open.
func (s *Stack) Has(screen *Screen) bool { return slices.Contains(s.screens, screen) }

// Runs reports whether a screen is on top, or under one that lets it go on.
func (s *Stack) Runs(screen *Screen) bool {
	return s.Top() == screen || s.Top().KeyboardOnly && s.screens[len(s.screens)-2] == screen
}

// Shows reports whether a screen is open, with nothing but overlays above it.
func (s *Stack) Shows(screen *Screen) bool { return slices.Contains(s.showing(), screen) }

func (s *Stack) showing() []*Screen {
	first := max(len(s.screens)-1, 0)
	for first > 0 && s.screens[first].Overlay {
		first--
	}
	return s.screens[first:]
}

// Push opens a screen over the others.
func (s *Stack) Push(screen *Screen) *Screen {
	s.screens = append(s.screens, screen)
	s.Log.Debug("screen", "name", screen.Name)
	return screen
}

// Pop closes the top screen.
func (s *Stack) Pop() { s.Remove(s.Top()) }

// Remove closes a screen, if it is open, and all above it.
func (s *Stack) Remove(screen *Screen) {
	if at := slices.Index(s.screens, screen); at >= 0 {
		s.truncate(at)
	}
}

// Replace closes a screen and calls open in its stead. Screens above it stay
// open, and on top. If the screen has been closed already, nothing happens.
func (s *Stack) Replace(screen *Screen, open func()) {
	at := slices.Index(s.screens, screen)
	if at < 0 {
		return
	}
	above := slices.Clone(s.screens[at+1:])
	s.screens = s.screens[:at+1]
	s.truncate(at)
	open()
	for _, screen := range above {
		s.Push(screen)
	}
}

// Return closes all screens above one, if that is open.
func (s *Stack) Return(to *Screen) {
	if at := slices.Index(s.screens, to); at >= 0 {
		s.truncate(at + 1)
	}
}

// ReturnToFirst closes all screens but the one at the bottom.
func (s *Stack) ReturnToFirst() { s.truncate(1) }

// truncate closes screens, from the top, until count are left.
func (s *Stack) truncate(count int) {
	if count >= len(s.screens) {
		return
	}
	for len(s.screens) > count {
		top := s.Top()
		s.screens = s.screens[:len(s.screens)-1]
		if top.Closed != nil {
			top.Closed()
		}
	}
	if top := s.Top(); top != nil {
		s.Log.Debug("screen", "name", top.Name)
	}
}

func (s *Stack) update() {
	var few [8]*Screen
	for _, screen := range append(few[:0], s.screens...) { // updating may open and close screens
		if screen.Update != nil && s.Has(screen) {
			screen.Update()
		}
	}
}

// layOut draws the top screen and those that show through it.
func (s *Stack) layOut(c *widget.Context) {
	top := s.Top()
	var few [8]*Screen
	for _, screen := range append(few[:0], s.showing()...) { // drawing may open and close screens
		c.Layer(&screen.Focus, screen == top, func() { screen.Draw(c) })
	}
}
