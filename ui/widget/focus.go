package widget

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"berm/ui/paint"
)

// ID tells a widget from the others of its layer, from frame to frame. Players never see it: it stays the same
// when the widget's label changes or is translated, or when the widget moves. It is written like "next-level".
type ID string

// Part returns the id of one of several things that belong to a widget or a group.
func (id ID) Part(name string) ID { return id + "." + ID(name) }

// Nth is [ID.Part] for things that are told apart by a number.
func (id ID) Nth(n int) ID { return id.Part(strconv.Itoa(n)) }

// The mistakes that [Context.OnBadID] is told of.
var (
	ErrMissingID = errors.New("a widget has no id")      // Untranslated: for developers.
	ErrDoubledID = errors.New("two widgets have one id") // Untranslated: for developers.
)

// Focus is the state of one layer, such as a screen or a dialog. In the zero
// value, the first widget drawn takes the focus.
type Focus struct {
	current ID
	// sticky keeps a passing pointer from taking the focus, as it would from a field that is being typed in.
	sticky  bool
	dragged ID
	scrolls map[ID]scrolling
}

// On moves the focus to a widget.
func (f *Focus) On(id ID) { f.current, f.sticky = id, true }

// ID returns the widget that has the focus.
func (f *Focus) ID() ID { return f.current }

// target is a widget that can take the focus.
type target struct {
	id      ID
	box     paint.Rect
	isField bool
}

// checkIDs reports the widgets of the layer just drawn that the focus cannot tell apart.
// Untranslated: for developers.
func (c *Context) checkIDs() {
	for i, t := range c.targets {
		switch {
		case t.id == "":
			c.OnBadID(fmt.Errorf("%w: number %d of its layer", ErrMissingID, i+1))
		case slices.ContainsFunc(c.targets[:i], func(earlier target) bool { return earlier.id == t.id }):
			c.OnBadID(fmt.Errorf("%w: %s", ErrDoubledID, t.id))
		}
	}
}

// Focusable lets a widget take the focus, and reports whether it has it.
func (c *Context) Focusable(id ID, r paint.Rect) bool { return c.addTarget(target{id: id, box: r}) }

func (c *Context) addTarget(t target) (focused bool) {
	id, r := t.id, t.box
	hovering := c.in.Moved && !c.in.Held && !c.focus.sticky
	if (hovering || c.in.Click) && r.Contains(c.in.Pointer) || c.focus.current == "" {
		c.focus.current = id
	}
	if c.in.Click && r.Contains(c.in.Pointer) {
		c.focus.dragged = id
	}
	c.targets = append(c.targets, t)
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
