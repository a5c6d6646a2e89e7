package tools

import (
	"slices"

	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
)

// Line returns the line that is being drawn, as far as the pointer, and those of its points that have been put down one by one.
func (s *State) Line() (line []geom.Vec, points []edit.Point) {
	if len(s.line) == 0 {
		return nil, nil
	}
	if s.tool == Freehand {
		return positions(s.line), nil
	}
	shape := edit.Shape{Points: append(slices.Clip(s.line), s.nextPoint(s.pointer))}
	return shape.Line(), s.line
}

func positions(points []edit.Point) []geom.Vec {
	line := make([]geom.Vec, len(points))
	for i, point := range points {
		line[i] = point.Pos
	}
	return line
}

func (s *State) pressFreehand(p Pointer) {
	s.line = []edit.Point{{Pos: p.Pos}}
	s.drag.move = func(p Pointer) { s.line = append(s.line, edit.Point{Pos: p.Pos}) }
	s.drag.end = func(p Pointer) {
		stroke := positions(s.line)
		s.line = nil
		bounds := geom.Around(stroke[0], 0)
		for _, pos := range stroke {
			bounds = bounds.Include(pos)
		}
		size := bounds.Size().Len()
		if size < 2*p.Reach {
			return
		}
		points := edit.Freehand(stroke, min(p.Reach/2.5, size/40))
		closed := p.Pos.Sub(stroke[0]).Len() < size/4 && len(points) > 3
		if closed {
			points = points[:len(points)-1]
		}
		s.dragTo(func(d *edit.Document) { s.addGround(d, points, closed) })
	}
}

func (s *State) nextPoint(p Pointer) edit.Point {
	return edit.Point{Pos: s.snapped(p.Pos), Corner: s.Corners != p.Shift}
}

func (s *State) pressPoints(p Pointer) {
	next := s.nextPoint(p)
	on := func(n int) bool { return s.line[n].Pos.Sub(p.Pos).Len() < p.Reach || s.line[n].Pos == next.Pos }
	closes := len(s.line) > 2 && on(0)
	if len(s.line) == 0 || !closes && !on(len(s.line)-1) {
		s.line = append(s.line, next)
		return
	}
	if len(s.line) > 1 {
		s.dragTo(func(d *edit.Document) { s.addGround(d, s.line, closes) })
		s.line = nil
	}
}

// Finish makes ground of the points that have been put down.
func (s *State) Finish() {
	line := s.line
	s.line = nil
	if s.tool == Points && len(line) > 1 {
		s.Change(func(d *edit.Document) { s.addGround(d, line, false) })
	}
	if s.drag != nil {
		s.Cancel()
	}
}

func (s *State) addGround(d *edit.Document, points []edit.Point, closed bool) {
	look, kind := d.World().Ground, s.Kind
	switch {
	case closed:
		kind = edit.Island
	case kind == edit.Island && len(points) < 3:
		kind = edit.Ledge
	case kind == "" && !s.Behind:
		d.Draw(look, points)
		return
	case kind == "":
		kind = edit.Hill
	}
	d.Add(edit.NewGround(look, edit.Shape{Kind: kind, Points: points}).WithBlock(func(b *level.Block) { b.Background = s.Behind }))
}

func (s *State) pressZone(p Pointer) {
	from := s.snapped(p.Pos)
	s.drag.move = func(p Pointer) { s.box = new(geom.Between(from, s.snapped(p.Pos))) }
	s.drag.end = func(Pointer) {
		if s.box == nil || min(s.box.Size().X, s.box.Size().Y) == 0 {
			return
		}
		var keys []edit.Key
		s.dragTo(func(d *edit.Document) { keys = d.Add(edit.NewZone(*s.box)) })
		s.tool = Select // so that the zone's name, which a script needs, is shown
		s.Choose(keys...)
	}
}
