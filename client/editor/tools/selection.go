package tools

import (
	"math"
	"slices"

	"berm/game/geom"
	"berm/game/level/edit"
)

// Selection returns the selected items. The caller must not change the list.
func (s *State) Selection() []*edit.Item { return s.selection }

// Handles returns the points of the one selected item, and the index of the chosen one, which is negative if none is.
func (s *State) Handles() (handles []geom.Vec, chosen int) { return s.handles, s.point }

// Choose selects the items with some keys, and no others.
func (s *State) Choose(keys ...edit.Key) {
	s.selection, s.handles, s.point = nil, nil, noPoint
	if len(keys) == 0 {
		return
	}
	wanted := make(map[edit.Key]bool, len(keys))
	for _, key := range keys {
		wanted[key] = true
	}
	s.selection = slices.DeleteFunc(s.doc.Items(), func(item *edit.Item) bool { return !wanted[item.Key] })
	if len(s.selection) == 1 {
		s.handles = s.selection[0].Handles()
	}
}

// ChooseAll selects everything.
func (s *State) ChooseAll() {
	s.Use(Select)
	s.Choose(keysOf(s.doc.Items())...)
}

func (s *State) keys() []edit.Key { return keysOf(s.selection) }

func keysOf(items []*edit.Item) []edit.Key {
	keys := make([]edit.Key, len(items))
	for i, item := range items {
		keys[i] = item.Key
	}
	return keys
}

func (s *State) isSelected(key edit.Key) bool {
	return slices.ContainsFunc(s.selection, func(item *edit.Item) bool { return item.Key == key })
}

// Bounds returns the box around some items, of which there must be one at least.
func Bounds(items []*edit.Item) geom.Rect {
	bounds := items[0].Bounds()
	for _, item := range items {
		bounds = bounds.Include(item.Bounds().Min).Include(item.Bounds().Max)
	}
	return bounds
}

// Frame is the box around the selection, with the points by which that is turned and scaled.
type Frame struct {
	Box         geom.Rect
	Turn, Scale geom.Vec
}

// Frame returns the frame of the selection, or false if that cannot be turned or scaled.
func (s *State) Frame() (Frame, bool) {
	if len(s.selection) == 0 || len(s.selection) == 1 && !Transformable(s.selection[0]) {
		return Frame{}, false
	}
	reach := s.pointer.Reach
	box := Bounds(s.selection).Grow(1.6 * reach)
	return Frame{Box: box, Turn: geom.V(box.Centre().X, box.Max.Y+2*reach), Scale: geom.V(box.Max.X, box.Min.Y)}, true
}

func (s *State) pressSelect(p Pointer) {
	frame, framed := s.Frame()
	handle := nearest(s.handles, p.Pos, p.Reach)
	switch {
	case handle != noPoint && !p.Shift:
		s.dragHandle(s.selection[0], handle)
		s.point = handle
	case framed && frame.Turn.Sub(p.Pos).Len() < 1.3*p.Reach:
		s.dragTurning(frame.Box.Centre())
	case framed && frame.Scale.Sub(p.Pos).Len() < 1.3*p.Reach:
		s.dragScaling(frame.Box.Centre())
	default:
		s.pressItem(p)
	}
}

func (s *State) pressItem(p Pointer) {
	item := s.doc.Pick(p.Pos, p.Reach)
	if len(s.selection) == 1 && !p.Shift && (item == nil || item == s.selection[0]) {
		if longer, handle := s.selection[0].WithPointAt(p.Pos, p.Reach*0.7); longer != nil {
			s.dragHandle(longer, handle)
			return
		}
	}
	switch {
	case item == nil:
		s.dragBox(p)
	case p.Shift && s.isSelected(item.Key):
		s.Choose(slices.DeleteFunc(s.keys(), func(key edit.Key) bool { return key == item.Key })...)
	case p.Shift:
		s.Choose(append(s.keys(), item.Key)...)
	case s.isSelected(item.Key):
		s.point = noPoint
		s.dragMoving(item)
	default:
		s.Choose(item.Key)
		s.dragMoving(item)
	}
}

func (s *State) dragBox(p Pointer) {
	var kept []edit.Key
	if p.Shift {
		kept = s.keys()
	}
	s.Choose(kept...)
	s.drag.move = func(p Pointer) {
		box := geom.Between(s.drag.from, p.Pos)
		inside := slices.DeleteFunc(s.doc.Items(), func(item *edit.Item) bool {
			return box.Include(item.Bounds().Min).Include(item.Bounds().Max) != box
		})
		s.box = &box
		s.Choose(append(keysOf(inside), kept...)...)
	}
}

func (s *State) dragHandle(item *edit.Item, handle int) {
	s.drag.move = func(p Pointer) {
		pos := s.snapped(p.Pos)
		s.dragTo(func(d *edit.Document) { d.Replace(item.WithHandle(handle, pos)) })
		if handle < len(s.handles) {
			s.point = handle
		}
	}
}

// dragSelection has the drag transform what is selected now.
func (s *State) dragSelection(transform func(Pointer) edit.Transform) {
	items := s.selection
	s.drag.move = func(p Pointer) {
		t := transform(p)
		t.Sprite = s.Sprite
		s.dragTo(func(d *edit.Document) {
			d.Replace(mapped(items, func(item *edit.Item) *edit.Item { return item.Transformed(t) })...)
		})
	}
}

func (s *State) dragMoving(held *edit.Item) {
	anchor, alone := held.Anchor(), len(s.selection) == 1
	s.dragSelection(func(p Pointer) edit.Transform {
		to := anchor.Add(p.Pos.Sub(s.drag.from))
		if alone {
			return edit.Transform{Move: s.rest(s.drag.before, held, to).Sub(anchor)}
		}
		return edit.Transform{Move: s.onGrid(to).Sub(anchor)}
	})
}

func (s *State) dragTurning(pivot geom.Vec) {
	from := s.drag.from.Sub(pivot)
	s.dragSelection(func(p Pointer) edit.Transform {
		to := p.Pos.Sub(pivot)
		return edit.Transform{Pivot: pivot, Angle: s.step(math.Atan2(from.Cross(to), from.Dot(to)), TurnStep)}
	})
}

func (s *State) dragScaling(pivot geom.Vec) {
	const least, step = 0.1, 0.1
	from := s.drag.from.Sub(pivot)
	s.dragSelection(func(p Pointer) edit.Transform {
		return edit.Transform{Pivot: pivot, Scale: max(s.step(p.Pos.Sub(pivot).Dot(from)/from.Dot(from), step), least)}
	})
}

func mapped(items []*edit.Item, change func(*edit.Item) *edit.Item) []*edit.Item {
	changed := make([]*edit.Item, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
