// Package widget is a small immediate-mode toolkit in which everything works by
// keyboard, by gamepad and by mouse.
//
// A screen is a function that is called once a frame. It calls a method of
// [Context] for each widget, which draws it and returns what the player did.
package widget

import (
	"slices"

	"berm/ui/locale"
	"berm/ui/paint"
)

// Context draws widgets and routes input to them.
type Context struct {
	*locale.Translator
	Canvas    *paint.Canvas
	Feedback  Feedback
	Clipboard Clipboard
	// OnBadID, if set, is told in each frame of every widget whose id is missing, or not the only one in its layer.
	OnBadID func(error)

	frame Input
	keys  onScreenKeys

	// The layer being drawn.
	in      Input
	focus   *Focus
	active  bool
	targets []target
}

// Frame records one frame, whose layers draw must make with [Context.Layer].
func (c *Context) Frame(in Input, draw func()) {
	c.frame, c.Feedback = in, Feedback{}
	typing := c.keys.field != nil
	c.keys.inSight = false
	draw()
	if typing && c.keys.inSight {
		c.drawOnScreenKeys()
	} else if typing {
		c.keys = onScreenKeys{} // its screen has been closed
	}
}

// Layer draws widgets that share one focus. Only an active layer gets input.
func (c *Context) Layer(focus *Focus, active bool, draw func()) {
	c.layer(focus, active && c.keys.field == nil, draw)
}

func (c *Context) layer(focus *Focus, active bool, draw func()) {
	c.focus, c.active, c.targets = focus, active, c.targets[:0]
	c.in = Input{Now: c.frame.Now}
	if active {
		c.in = c.frame
	}
	if !c.in.Held {
		focus.dragged = ""
	}
	draw()
	if c.OnBadID != nil {
		c.checkIDs()
	}
	c.navigate()
	focus.sticky = slices.ContainsFunc(c.targets, func(t target) bool { return t.isField && t.id == focus.current })
}

// Input returns the input that the current layer's widgets have left unused.
func (c *Context) Input() Input { return c.in }

// Take reports whether any of keys was pressed, and hides them from other widgets.
func (c *Context) Take(keys Keys) bool {
	pressed := c.in.Keys&keys != 0
	if c.in.Keys&keys&(Confirm|Back) != 0 {
		c.act()
	}
	c.in.Keys &^= keys
	return pressed
}

// TakeStep turns a pair of opposite keys into −1, 0 or 1.
func (c *Context) TakeStep(less, more Keys) int {
	switch {
	case c.Take(less):
		return -1
	case c.Take(more):
		return 1
	}
	return 0
}

// Clicked reports a click in r, and hides it from other widgets.
func (c *Context) Clicked(r paint.Rect) bool {
	if !c.in.Click || !r.Contains(c.in.Pointer) {
		return false
	}
	c.act()
	return true
}

// act uses up the frame's one action: the first may close the screen that a second would act on.
func (c *Context) act() { c.in.Keys, c.in.Click = c.in.Keys&^(Confirm|Back), false }
