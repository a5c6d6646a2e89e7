package ground

import (
	"math"

	"berm/game/geom"
)

// Thresholds of X-Moto's collision tests, in metres. They shape how a wheel rolls.
const (
	slack        = 1e-4 // how far apart things may be and still meet
	shortestSide = 1e-3 // a shorter edge touches only with its ends
)

// Edge is a side of a block. It is solid only from its left, looking from A to B.
type Edge struct {
	A, B geom.Vec
	Grip float64

	along  geom.Vec // the unit vector from A to B
	length float64
}

// NewEdge returns the edge from a to b.
func NewEdge(a, b geom.Vec, grip float64) Edge {
	return Edge{A: a, B: b, Grip: grip, along: b.Sub(a).Unit(), length: b.Sub(a).Len()}
}

func (e *Edge) bounds() geom.Rect { return geom.Between(e.A, e.B) }

func (e *Edge) moved(t geom.Transform) Edge {
	return Edge{A: t.Apply(e.A), B: t.Apply(e.B), Grip: e.Grip, along: e.along.Rotate(t.Rot), length: e.length}
}

// height returns how far p is on the free side of e.
func (e *Edge) height(p geom.Vec) float64 { return e.along.Cross(p.Sub(e.A)) }

// crossings returns the n points where a circle's outline crosses e, the one nearer A first.
func (e *Edge) crossings(centre geom.Vec, radius float64) (points [2]geom.Vec, n int) {
	height := e.height(centre)
	square := float64(radius*radius) - float64(height*height)
	if square <= -slack || within(e.B.Sub(e.A), shortestSide) || !e.bounds().Overlaps(geom.Around(centre, radius)) {
		return points, 0
	}
	foot, reach := e.along.Dot(centre.Sub(e.A)), math.Sqrt(max(square, 0))
	for _, at := range [...]float64{foot - reach, foot + reach} {
		if -slack <= at && at <= e.length+slack {
			points[n] = e.A.Add(e.along.Scale(at))
			n++
		}
	}
	return points, n
}

// Cuts reports whether a circle's outline crosses e, from either side.
func (e *Edge) Cuts(centre geom.Vec, radius float64) bool {
	_, n := e.crossings(centre, radius)
	return n > 0
}

// crosses reports whether the path from p to q crosses e, from either side.
func (e *Edge) crosses(p, q geom.Vec) bool {
	path, side := q.Sub(p), e.B.Sub(e.A)
	area := path.Cross(side)
	if math.Abs(area) < slack {
		return false
	}
	onPath, onSide := e.A.Sub(p).Cross(side)/area, e.A.Sub(p).Cross(path)/area
	return 0 <= onPath && onPath <= 1 && 0 <= onSide && onSide <= 1
}

// within reports whether v is shorter than limit on both axes.
func within(v geom.Vec, limit float64) bool { return math.Abs(v.X) < limit && math.Abs(v.Y) < limit }
