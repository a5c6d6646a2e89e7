package edit

import (
	"math"
	"slices"

	"berm/game/geom"
	"berm/game/level"
)

// smallest is the least width or height, in metres, that a part can be dragged to.
const smallest = 0.3

// Handles returns the points by which i is reshaped: those of its shape, else its vertices,
// two corners of each box of a zone, or a part's corner and then its target.
func (i *Item) Handles() []geom.Vec {
	var handles []geom.Vec
	switch {
	case i.Shape != nil:
		for _, point := range i.Shape.Points {
			handles = append(handles, point.Pos.Add(i.Block.Pos))
		}
	case i.Block != nil:
		handles = make([]geom.Vec, len(i.Block.Vertices))
		for n, vertex := range i.Block.Vertices {
			handles[n] = vertex.Pos.Add(i.Block.Pos)
		}
	case i.Zone != nil:
		for _, box := range i.Zone.Boxes {
			handles = append(handles, box.Min, box.Max)
		}
	case i.Part != nil:
		handles = i.Part.handles()
	}
	return handles
}

func (p *Part) handles() []geom.Vec {
	corner := p.Pos.Add(p.place(p.Size.X/2, p.Size.Y))
	switch p.Kind {
	case Platform:
		return []geom.Vec{p.Pos.Add(p.place(p.Size.X/2, 0)), p.Pos.Add(p.Target)}
	case Gate:
		return []geom.Vec{corner, p.Pos.Add(p.Target)}
	}
	return []geom.Vec{corner}
}

// WithHandle returns i with one of its handles somewhere else.
func (i *Item) WithHandle(n int, pos geom.Vec) *Item {
	switch {
	case i.Shape != nil:
		return i.WithShape(func(s *Shape) { s.Points[n].Pos = pos.Sub(i.Block.Pos) })
	case i.Block != nil:
		return i.withVertices(func(vertices []level.Vertex) []level.Vertex {
			vertices[n].Pos = pos.Sub(i.Block.Pos)
			return vertices
		})
	case i.Zone != nil:
		return i.withBoxes(func(boxes []geom.Rect) { boxes[n/2] = geom.Between(i.Handles()[n^1], pos) })
	}
	return i.WithPart(func(p *Part) { p.moveHandle(n, pos.Sub(p.Pos)) })
}

func (p *Part) moveHandle(n int, to geom.Vec) {
	if n == 1 {
		p.Target = to
		return
	}
	size := geom.V(max(2*to.Dot(p.place(1, 0)), smallest), max(to.Dot(p.place(0, 1)), smallest))
	switch p.Kind {
	case Platform:
		p.Size.X = size.X
	case Loop:
		p.Size = geom.V(size.Y, size.Y)
	default:
		p.Size = size
	}
}

// withVertices changes a block's outline. One that ran clockwise still does, and so stays solid.
func (i *Item) withVertices(change func([]level.Vertex) []level.Vertex) *Item {
	return i.WithBlock(func(b *level.Block) {
		b.Vertices = change(slices.Clone(b.Vertices))
		if clockwise(i.Block.Vertices) && !clockwise(b.Vertices) {
			reverse(b.Vertices)
		}
	})
}

// WithPointAt returns a block with a new handle at the nearest place on its line, and the
// handle's index. It returns nil if i is no block, or if the line is further off than reach.
func (i *Item) WithPointAt(pos geom.Vec, reach float64) (*Item, int) {
	if i.Block == nil {
		return nil, 0
	}
	local, after := pos.Sub(i.Block.Pos), -1
	var at geom.Vec
	consider := func(side int, from, to geom.Vec) {
		if nearest := nearestOn(from, to, local); nearest.Sub(local).Len() < reach {
			after, at, reach = side, nearest, nearest.Sub(local).Len()
		}
	}
	if i.Shape == nil {
		for n, vertex := range i.Block.Vertices {
			consider(n, vertex.Pos, i.Block.Vertices[(n+1)%len(i.Block.Vertices)].Pos)
		}
	} else {
		for n := range i.Shape.sides() {
			line := append(i.Shape.appendSide(nil, n), i.Shape.Points[(n+1)%len(i.Shape.Points)].Pos)
			for k := 1; k < len(line); k++ {
				consider(n, line[k-1], line[k])
			}
		}
	}
	switch {
	case after < 0:
		return nil, 0
	case i.Shape != nil:
		return i.WithShape(func(s *Shape) { s.Points = slices.Insert(s.Points, after+1, Point{Pos: at}) }), after + 1
	}
	return i.withVertices(func(vertices []level.Vertex) []level.Vertex {
		return slices.Insert(vertices, after+1, level.Vertex{Pos: at, Edge: vertices[after].Edge})
	}), after + 1
}

// WithoutPoint returns a block without one of its handles. It returns nil if i is no block, or cannot spare one.
func (i *Item) WithoutPoint(n int) *Item {
	switch {
	case i.Shape != nil && (len(i.Shape.Points) > 3 || len(i.Shape.Points) == 3 && i.Shape.Kind != Island):
		return i.WithShape(func(s *Shape) { s.Points = slices.Delete(s.Points, n, n+1) })
	case i.Shape == nil && i.Block != nil && len(i.Block.Vertices) > 3:
		return i.withVertices(func(vertices []level.Vertex) []level.Vertex { return slices.Delete(vertices, n, n+1) })
	}
	return nil
}

// Pick returns the item at a point, or nil. Of several it takes the smallest, which
// could not be picked otherwise. A line or a small thing counts up to reach away.
func (d *Document) Pick(p geom.Vec, reach float64) *Item {
	var picked *Item
	least := math.Inf(1)
	for _, item := range d.items {
		size := item.bounds.Size().Len()
		if item.Block != nil && !item.Block.Solid() {
			size *= 4 // scenery is wanted less often than the ground before it
		}
		if item.placed() && size <= least && slices.ContainsFunc(item.Pieces(), func(piece *Item) bool { return piece.covers(p, reach) }) {
			picked, least = item, size
		}
	}
	return picked
}

func (i *Item) covers(p geom.Vec, reach float64) bool {
	const height = 1.2 // of the part of a bike or a sprite by which it is picked
	switch {
	case i.Entity != nil:
		top := i.Entity.Pos
		if i.Entity.Kind == level.Start || i.Entity.Kind == level.Decoration {
			top.Y += height
		}
		return nearestOn(i.Entity.Pos, top, p).Sub(p).Len() < max(i.Entity.Radius, 0.6, reach)
	case i.Zone != nil:
		return slices.ContainsFunc(i.Zone.Boxes, geom.Around(p, reach).Overlaps)
	case i.Block == nil || p.X < i.bounds.Min.X-reach || p.X > i.bounds.Max.X+reach || p.Y > i.bounds.Max.Y+reach:
		return false
	}
	local := p.Sub(i.Block.Pos)
	for from, to := range i.Block.Sides() {
		if nearestOn(from, to, local).Sub(local).Len() < reach/2 {
			return true
		}
	}
	return i.Block.Holds(local, 0)
}
