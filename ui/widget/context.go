// Package widget is a small immediate-mode toolkit in which everything works by
// keyboard, by gamepad and by mouse.
//
// A screen is a function that is called once a frame. It calls a method of
// [Context] for each widget, which draws it and returns what the player did.
package widget

import (
	"math"
	"slices"

	"berm/ui/paint"
)

// ID tells the widgets of one layer apart from frame to frame.
type ID struct {
	Name  string
	Index int
}

// Focus is the state of one layer, such as a screen or a dialog. In the zero
// value, the first widget drawn takes the focus.
type Focus struct {
	current ID
	dragged ID
	scrolls map[ID]scrolling
}

// On moves the focus to the widget of that name.
func (f *Focus) On(name string) { f.current = ID{Name: name} }

// Name returns the name of the widget that has the focus.
func (f *Focus) Name() string { return f.current.Name }

// Context draws widgets and routes input to them.
type Context struct {
	Canvas    *paint.Canvas
	Feedback  Feedback
	Clipboard Clipboard

	frame Input
	keys  onScreenKeys

	// The layer being drawn.
	in      Input
	focus   *Focus
	active  bool
	targets []target
}

type target struct {
	id  ID
	box paint.Rect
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
		focus.dragged = ID{}
	}
	draw()
	c.navigate()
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

// Focusable lets a widget take the focus, and reports whether it has it.
func (c *Context) Focusable(id ID, r paint.Rect) bool {
	// The pointer does not pull the focus out of a field that is being typed in.
	hovering := c.in.Moved && !c.in.Held && c.focus.current.Index != fieldIndex
	if (hovering || c.in.Click) && r.Contains(c.in.Pointer) || c.focus.current == (ID{}) {
		c.focus.current = id
	}
	if c.in.Click && r.Contains(c.in.Pointer) {
		c.focus.dragged = id
	}
	c.targets = append(c.targets, target{id, r})
	return c.active && c.focus.current == id
}

// Pressable makes r a button that the caller draws.
func (c *Context) Pressable(id ID, r paint.Rect) (focused, pressed bool) {
	focused = c.Focusable(id, r)
	pressed = focused && (c.Take(Confirm) || c.Clicked(r))
	c.Feedback.Confirmed = c.Feedback.Confirmed || pressed
	return focused, pressed
}

// navigate moves the focus by the keys that no widget took.
func (c *Context) navigate() {
	at := slices.IndexFunc(c.targets, func(t target) bool { return t.id == c.focus.current })
	if at < 0 {
		if len(c.targets) > 0 {
			c.focus.current = c.targets[0].id
		}
		return
	}
	next := (at + len(c.targets) + c.TakeStep(Previous, Next)) % len(c.targets)
	if way := (paint.Point{X: float64(c.TakeStep(Left, Right)), Y: float64(c.TakeStep(Up, Down))}); way != (paint.Point{}) {
		next = c.nearest(at, way)
	}
	if next != at {
		c.focus.current, c.Feedback.Moved = c.targets[next].id, true
	}
}

// nearest returns the target that lies most directly in a direction from
// another, or that one if there is none.
func (c *Context) nearest(from int, way paint.Point) int {
	origin := c.targets[from].box
	best, least := from, math.Inf(1)
	for i, t := range c.targets {
		apartX := max(t.box.X-origin.Right(), origin.X-t.box.Right())
		apartY := max(t.box.Y-origin.Bottom(), origin.Y-t.box.Bottom())
		ahead, aside, drift := apartX, apartY, math.Abs(t.box.Y-origin.Y)
		if way.Y != 0 {
			ahead, aside, drift = apartY, apartX, math.Abs(t.box.X-origin.X)
		}
		forwards := (t.box.Middle().X-origin.Middle().X)*way.X+(t.box.Middle().Y-origin.Middle().Y)*way.Y > 0
		if cost := ahead + 3*max(aside, 0) + drift/100; forwards && ahead > -1 && cost < least {
			best, least = i, cost
		}
	}
	return best
}
