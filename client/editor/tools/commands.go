package tools

import (
	"math"

	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
)

// The steps by which commands turn and scale.
const (
	TurnStep  = math.Pi / 12
	ScaleStep = 1.15
)

// Transformable reports whether turning or scaling does anything to an item by itself.
func Transformable(item *edit.Item) bool {
	return item.Entity == nil || item.Entity.Kind == level.Decoration || item.Entity.Kind == level.Wrecker
}

// Each changes every selected item, as one edit.
func (s *State) Each(change func(*edit.Item) *edit.Item) {
	if len(s.selection) > 0 {
		s.Change(func(d *edit.Document) { d.Replace(mapped(s.selection, change)...) })
	}
}

// Transform transforms the selection about its middle, or else the stamp.
func (s *State) Transform(t edit.Transform) {
	if s.tool == Place {
		t.Pivot = s.Stamp.Anchor()
		s.Stamp = s.Stamp.Transformed(t)
		return
	}
	if len(s.selection) == 0 {
		return
	}
	t.Pivot, t.Sprite = Bounds(s.selection).Centre(), s.Sprite
	if only := s.selection[0]; len(s.selection) == 1 && only.Block == nil && only.Zone == nil {
		t.Pivot = only.Anchor() // so that it stays on the ground
	}
	s.Each(func(item *edit.Item) *edit.Item { return item.Transformed(t) })
}

// Delete removes the chosen point of a block, or else the selection.
func (s *State) Delete() {
	if s.point != noPoint {
		if shorter := s.selection[0].WithoutPoint(s.point); shorter != nil {
			s.Change(func(d *edit.Document) { d.Replace(shorter) })
			return
		}
	}
	if len(s.selection) > 0 {
		s.Change(func(d *edit.Document) { d.Remove(s.keys()...) })
	}
}

// Copy remembers the selection for Paste.
func (s *State) Copy() {
	if len(s.selection) > 0 {
		s.clipboard = s.selection
	}
}

// Cut copies the selection and removes it.
func (s *State) Cut() {
	s.Copy()
	s.point = noPoint
	s.Delete()
}

// Paste puts what was copied at the pointer.
func (s *State) Paste() {
	if len(s.clipboard) > 0 {
		s.addCopies(s.clipboard, s.onGrid(s.pointer.Pos.Sub(Bounds(s.clipboard).Centre())))
	}
}

// Duplicate puts a copy of the selection to the right of it.
func (s *State) Duplicate() {
	if len(s.selection) > 0 {
		s.addCopies(s.selection, geom.V(max(Bounds(s.selection).Size().X, 1.5), 0))
	}
}

func (s *State) addCopies(items []*edit.Item, offset geom.Vec) {
	s.Use(Select)
	var keys []edit.Key
	s.Change(func(d *edit.Document) {
		keys = d.Add(mapped(items, func(item *edit.Item) *edit.Item { return item.Transformed(edit.Transform{Move: offset}) })...)
	})
	s.Choose(keys...)
}
