package edit

import (
	"cmp"
	"math"
	"slices"

	"berm/game/geom"
	"berm/game/level"
)

// Transform mirrors, scales and turns about Pivot, in that order, and then moves. The zero value changes nothing.
type Transform struct {
	Pivot  geom.Vec
	Mirror bool    // left to right
	Scale  float64 // 0 counts as 1
	Angle  float64 // radians, counter-clockwise
	Move   geom.Vec
	// Sprite returns the box that a sprite usually fills, which the file does not say. Without it scenery keeps its size.
	Sprite func(name string) geom.Rect
}

func (t Transform) scale() float64 { return cmp.Or(t.Scale, 1) }

func (t Transform) onlyMoves() bool { return !t.Mirror && t.scale() == 1 && t.Angle == 0 }

// directions returns what t does to a direction.
func (t Transform) directions() func(geom.Vec) geom.Vec {
	rot := geom.Rot(t.Angle).Scale(t.scale())
	return func(v geom.Vec) geom.Vec {
		if t.Mirror {
			v.X = -v.X
		}
		return v.Rotate(rot)
	}
}

// Apply returns where t takes a point.
func (t Transform) Apply(p geom.Vec) geom.Vec {
	if t.onlyMoves() {
		return p.Add(t.Move)
	}
	return t.directions()(p.Sub(t.Pivot)).Add(t.Pivot).Add(t.Move)
}

// turn returns the angle that something has after t, from 0 up, since X-Moto takes a negative one as 0.
func (t Transform) turn(angle float64) float64 {
	if t.Mirror {
		angle = -angle
	}
	angle = geom.WrapAngle(angle + t.Angle)
	if angle < 0 {
		angle += 2 * math.Pi
	}
	return angle
}

// Transformed returns i moved, turned, scaled or mirrored. What cannot turn, such as a zone, only changes its place.
func (i *Item) Transformed(t Transform) *Item {
	switch {
	case i.Block != nil:
		return i.transformedBlock(t)
	case i.Entity != nil:
		return i.WithEntity(func(e *level.Entity) { transformEntity(e, t) })
	case i.Part != nil:
		return i.WithPart(func(p *Part) { p.transform(t) })
	}
	return i.withBoxes(func(boxes []geom.Rect) {
		for n, box := range boxes {
			move, growth := t.Apply(box.Centre()).Sub(box.Centre()), box.Size().Scale((t.scale()-1)/2)
			boxes[n] = geom.Rect{Min: box.Min.Add(move).Sub(growth), Max: box.Max.Add(move).Add(growth)}
		}
	})
}

func (i *Item) withBoxes(change func([]geom.Rect)) *Item {
	return i.with(func(i *Item) {
		i.Zone = &level.Zone{ID: i.Zone.ID, Boxes: slices.Clone(i.Zone.Boxes)}
		change(i.Zone.Boxes)
	})
}

func (i *Item) transformedBlock(t Transform) *Item {
	direction := t.directions()
	moved := i.WithBlock(func(b *level.Block) {
		b.Pos = t.Apply(b.Pos)
		if t.onlyMoves() || i.Shape != nil {
			return
		}
		b.Radius *= t.scale()
		b.Vertices = slices.Clone(b.Vertices)
		for n := range b.Vertices {
			b.Vertices[n].Pos = direction(b.Vertices[n].Pos)
		}
		if t.Mirror {
			reverse(b.Vertices)
		}
	})
	if t.onlyMoves() || i.Shape == nil {
		return moved
	}
	return moved.WithShape(func(s *Shape) {
		for n := range s.Points {
			s.Points[n].Pos = direction(s.Points[n].Pos)
		}
	})
}

func transformEntity(e *level.Entity, t Transform) {
	e.Pos = t.Apply(e.Pos)
	switch {
	case t.onlyMoves():
	case e.Kind == level.Wrecker:
		e.Radius, e.Size = e.Radius*t.scale(), e.Size.Scale(t.scale())
	case e.Kind == level.Decoration:
		e.Angle, e.Reversed = t.turn(e.Angle), e.Reversed != t.Mirror
		if t.Sprite != nil && t.scale() != 1 {
			usual := t.Sprite(e.Sprite)
			e.Size = cmp.Or(e.Size, usual.Size()).Scale(t.scale())
			// A sprite grows about its middle, which would sink its foot into the ground.
			e.Pos = e.Pos.Add(usual.Centre().Rotate(geom.Rot(e.Angle)).Scale(t.scale() - 1))
		}
	}
}
