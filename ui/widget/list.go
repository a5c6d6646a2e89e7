package widget

import (
	"berm/ui/paint"
	"berm/ui/theme"
)

// List is the state of a scrolling list or grid.
type List struct {
	Selected int
	scroll   float64
	shown    int // 1 + the item last scrolled into view
}

// Items describes a list's content. Only those in sight are drawn, so their
// number does not matter.
type Items struct {
	ID      ID
	Count   int
	Columns int // 0 means 1
	Height  float64
	Gap     float64
	Draw    func(index int, r paint.Rect, focused bool)
}

const scrollBarWidth = 6

// List draws a list and reports whether its selected item was pressed.
func (c *Context) List(r paint.Rect, list *List, items Items) bool {
	if items.Count == 0 {
		return false
	}
	columns, pitch := max(items.Columns, 1), items.Height+items.Gap
	total := float64((items.Count+columns-1)/columns)*pitch - items.Gap
	if total > r.H {
		c.scrollBar(items.ID, r.CutRight(scrollBarWidth, 6), &list.scroll, total)
	}
	focused := c.Focusable(items.ID, r)
	list.Selected = min(max(list.Selected, 0), items.Count-1)
	if focused {
		c.steer(list, items.Count, columns, max(int(r.H/pitch), 1))
	}
	if list.shown != list.Selected+1 {
		top := float64(list.Selected/columns) * pitch
		list.scroll, list.shown = min(max(list.scroll, top+items.Height-r.H), top), list.Selected+1
	}
	pointing := r.Contains(c.in.Pointer)
	if pointing {
		list.scroll -= c.in.Wheel * min(pitch, 80)
	}
	list.scroll = max(min(list.scroll, total-r.H), 0)

	pressed := focused && c.Take(Confirm)
	c.Canvas.Clipped(r, func() {
		for i := int(list.scroll/pitch) * columns; i < items.Count; i++ {
			row := paint.Rect{X: r.X, Y: r.Y + float64(i/columns)*pitch - list.scroll, W: r.W, H: items.Height}
			if row.Y >= r.Bottom() {
				break
			}
			cell := row.Column(i%columns, columns, items.Gap)
			if focused && pointing && (c.in.Moved || c.in.Click) && cell.Contains(c.in.Pointer) {
				list.Selected, list.shown = i, i+1
			}
			// An item may take the click for a button of its own.
			items.Draw(i, cell, focused && i == list.Selected)
			pressed = pressed || pointing && c.Clicked(cell)
		}
	})
	c.Feedback.Confirmed = c.Feedback.Confirmed || pressed
	return pressed
}

// steer moves the selection. At an edge it leaves the key for moving the focus.
func (c *Context) steer(list *List, count, columns, page int) {
	at, last := list.Selected, count-1
	switch {
	case at >= columns && c.Take(Up):
		at -= columns
	case at/columns < last/columns && c.Take(Down):
		at += columns
	case at%columns > 0 && c.Take(Left):
		at--
	case at%columns < columns-1 && at < last && c.Take(Right):
		at++
	default:
		at += c.TakeStep(PageUp, PageDown)*page*columns + c.TakeStep(Home, End)*count
	}
	at = min(max(at, 0), last)
	if at != list.Selected {
		list.Selected, c.Feedback.Moved = at, true
	}
}

func (c *Context) scrollBar(owner ID, r paint.Rect, scroll *float64, total float64) {
	id := owner.Part("scroll-bar")
	if c.Clicked(r.Inset(-4, 0)) {
		c.focus.dragged = id
	}
	length := max(r.H*r.H/total, 28)
	if c.focus.dragged == id {
		*scroll = (c.in.Pointer.Y - r.Y - length/2) / (r.H - length) * (total - r.H)
	}
	fraction := min(max(*scroll/(total-r.H), 0), 1)
	c.Canvas.Rounded(r, r.W/2, theme.Text.Faded(0.06))
	c.Canvas.Rounded(paint.Rect{X: r.X, Y: r.Y + fraction*(r.H-length), W: r.W, H: length}, r.W/2, theme.Muted.Paint())
}
