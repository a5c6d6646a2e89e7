package widget

import (
	"slices"

	"berm/ui/paint"
)

// scrolling is how far one of a layer's areas has been scrolled.
type scrolling struct {
	offset float64
	shown  ID // the widget last brought into sight
}

// Scrolled draws content of a given height in r. If it is higher than r, the
// wheel scrolls it, and so does moving the focus. Its id tells a layer's areas apart.
func (c *Context) Scrolled(id ID, r paint.Rect, height float64, draw func(content paint.Rect)) {
	const overhang = 2 // for the outline of the focus
	if height <= r.H+0.5 {
		draw(r)
		return
	}
	s := c.focus.scrolls[id]
	c.scrollBar(id, paint.Rect{X: r.Right() + 5, Y: r.Y, W: scrollBarWidth, H: r.H}, &s.offset, height)
	outer, first := c.in, len(c.targets)
	pointing := r.Contains(c.in.Pointer)
	if pointing {
		s.offset -= 60 * c.in.Wheel
	} else {
		c.in.Moved, c.in.Click = false, false // what is out of sight is out of reach
	}
	s.offset = min(max(s.offset, 0), height-r.H)
	c.Canvas.Clipped(r.Inset(-overhang, -overhang), func() { draw(paint.Rect{X: r.X, Y: r.Y - s.offset, W: r.W, H: height}) })
	if !pointing {
		c.in.Moved, c.in.Click = outer.Moved, outer.Click
	}

	inside := c.targets[first:]
	if at := slices.IndexFunc(inside, func(t target) bool { return t.id == c.focus.current }); at >= 0 && s.shown != c.focus.current {
		s.shown = c.focus.current
		s.offset += reveal(inside, at, r, outer.Moved)
	}
	if c.focus.scrolls == nil {
		c.focus.scrolls = map[ID]scrolling{}
	}
	c.focus.scrolls[id] = s
}

// reveal returns how far to scroll to show a target. The first and the last
// bring the text beyond them into sight, since keys cannot reach that.
func reveal(targets []target, at int, r paint.Rect, byPointer bool) float64 {
	toTop, toBottom := targets[at].box.Y-r.Y, targets[at].box.Bottom()-r.Bottom()
	switch {
	case byPointer:
		return 0
	case at == 0:
		return toBottom
	case at == len(targets)-1:
		return toTop
	}
	return min(max(0, toBottom), toTop)
}
