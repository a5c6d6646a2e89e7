package gfx

import (
	"math"

	"berm/game/geom"
)

// Affine takes a point (x, y) to Origin + x·X + y·Y.
type Affine struct{ X, Y, Origin geom.Vec }

// Rigid returns the map that turns and then moves as t does.
func Rigid(t geom.Transform) Affine { return Affine{t.Rot, t.Rot.Perp(), t.Origin} }

// Place returns the map that turns by angle and then puts the origin at pos.
func Place(pos geom.Vec, angle float64) Affine {
	sin, cos := math.Sincos(angle)
	return Rigid(geom.Transform{Origin: pos, Rot: geom.V(cos, sin)})
}

// Apply maps a point.
func (a Affine) Apply(p geom.Vec) geom.Vec { return a.Origin.Add(a.direction(p)) }

func (a Affine) direction(p geom.Vec) geom.Vec { return a.X.Scale(p.X).Add(a.Y.Scale(p.Y)) }

// Of returns the map that applies b and then a.
func (a Affine) Of(b Affine) Affine {
	return Affine{a.direction(b.X), a.direction(b.Y), a.Apply(b.Origin)}
}

// Scaled returns the map that stretches along the axes and then applies a.
func (a Affine) Scaled(x, y float64) Affine { return Affine{a.X.Scale(x), a.Y.Scale(y), a.Origin} }

// Moved returns the map that shifts a point and then applies a.
func (a Affine) Moved(by geom.Vec) Affine { return Affine{a.X, a.Y, a.Apply(by)} }

// Zoom returns by how much a stretches lengths, along the axis that it stretches more.
func (a Affine) Zoom() float64 { return math.Sqrt(max(a.X.Dot(a.X), a.Y.Dot(a.Y))) }

// source returns a box that holds all that a maps into r.
func (a Affine) source(r geom.Rect) geom.Rect {
	k := 1 / a.X.Cross(a.Y)
	centre, half := r.Centre().Sub(a.Origin), r.Size().Scale(0.5)
	centre = geom.V(centre.Cross(a.Y), a.X.Cross(centre)).Scale(k)
	reach := geom.V(
		math.Abs(a.Y.Y)*half.X+math.Abs(a.Y.X)*half.Y,
		math.Abs(a.X.Y)*half.X+math.Abs(a.X.X)*half.Y,
	).Scale(math.Abs(k))
	return geom.Rect{Min: centre.Sub(reach), Max: centre.Add(reach)}
}

// box returns a box that holds all that a makes of r.
func (a Affine) box(r geom.Rect) geom.Rect {
	centre, half := a.Apply(r.Centre()), r.Size().Scale(0.5)
	reach := geom.V(math.Abs(a.X.X*half.X)+math.Abs(a.Y.X*half.Y), math.Abs(a.X.Y*half.X)+math.Abs(a.Y.Y*half.Y))
	return geom.Rect{Min: centre.Sub(reach), Max: centre.Add(reach)}
}
