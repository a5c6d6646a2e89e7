package sketch

import (
	"math"
	"slices"

	"berm/game/geom"
)

// Shape is a run of points: an outline when it is filled, a path when it is stroked.
type Shape []geom.Vec

// Poly returns the shape through the given pairs of x and y.
func Poly(xy ...float64) Shape {
	s := make(Shape, len(xy)/2)
	for i := range s {
		s[i] = geom.V(xy[2*i], xy[2*i+1])
	}
	return s
}

// Box returns the rectangle with two opposite corners.
func Box(x0, y0, x1, y1 float64) Shape { return Poly(x0, y0, x0, y1, x1, y1, x1, y0) }

// Arc returns the part of a circle between two angles.
func Arc(x, y, radius, from, to float64) Shape {
	steps := int(min(8+radius*150, 64)*math.Abs(to-from)/(2*math.Pi)) + 2
	s := make(Shape, steps+1)
	for i := range s {
		sin, cos := math.Sincos(from + (to-from)*float64(i)/float64(steps))
		s[i] = geom.V(x+radius*cos, y+radius*sin)
	}
	return s
}

// Circle returns the disc around (x, y).
func Circle(x, y, radius float64) Shape {
	s := Arc(x, y, radius, 0, 2*math.Pi)
	return s[:len(s)-1]
}

// Oval returns the ellipse around (x, y) with the given half-axes.
func Oval(x, y, rx, ry float64) Shape {
	r := max(rx, ry)
	return Circle(0, 0, r).Scale(rx/r, ry/r).Move(x, y)
}

// Ring returns the band between two circles around (x, y).
func Ring(x, y, inner, outer float64) Shape {
	return append(Arc(x, y, outer, 0, 2*math.Pi), Arc(x, y, inner, 2*math.Pi, 0)...)
}

// Star returns a star around the origin with one point straight up.
func Star(points int, inner, outer float64) Shape {
	s := make(Shape, 2*points)
	for i := range s {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(points))
		s[i] = geom.V(sin, cos).Scale([2]float64{outer, inner}[i%2])
	}
	return s
}

// Line returns a straight stroke with round ends.
func Line(x0, y0, x1, y1, width float64) Shape { return Poly(x0, y0, x1, y1).Stroke(width) }

// Blob returns the smooth outline that leans towards the given points. A point
// that is given twice is a sharp corner.
func Blob(xy ...float64) Shape { return Poly(xy...).Round(math.Inf(1)) }

// Curve returns the smooth path from the first point to the last that leans
// towards those between.
func Curve(xy ...float64) Shape {
	s := Poly(xy...)
	return slices.Concat(s[:1], s, s[len(s)-1:]).Round(math.Inf(1))
}

// Round cuts each corner of an outline with a curve that starts radius before it.
func (s Shape) Round(radius float64) Shape {
	const steps = 6
	out := make(Shape, 0, len(s)*(steps+1))
	for i, p := range s {
		before, after := s[(i+len(s)-1)%len(s)], s[(i+1)%len(s)]
		if before == p || after == p {
			out = append(out, p)
			continue
		}
		a := p.Lerp(before, min(radius/before.Sub(p).Len(), 0.5))
		b := p.Lerp(after, min(radius/after.Sub(p).Len(), 0.5))
		for k := range steps + 1 {
			t := float64(k) / steps
			out = append(out, a.Lerp(p, t).Lerp(p.Lerp(b, t), t))
		}
	}
	return slices.CompactFunc(out, func(a, b geom.Vec) bool { return a.Sub(b).Len() < 1e-9 })
}

// Stroke returns the outline of a path drawn with a round pen.
func (s Shape) Stroke(width float64) Shape { return s.Taper(width, width) }

// Taper is Stroke with a pen whose width changes from the path's start to its end.
func (s Shape) Taper(from, to float64) Shape {
	last := len(s) - 1
	var left, right Shape
	for i, p := range s {
		half := (from + (to-from)*float64(i)/float64(last)) / 2
		side := Mitre(s[max(i-1, 0)], p, s[min(i+1, last)]).Scale(half)
		left, right = append(left, p.Add(side)), append(right, p.Sub(side))
	}
	slices.Reverse(right)
	tip := func(p, towards geom.Vec, width float64) Shape {
		angle := math.Atan2(p.Y-towards.Y, p.X-towards.X)
		arc := Arc(p.X, p.Y, width/2, angle+math.Pi/2, angle-math.Pi/2)
		return arc[1 : len(arc)-1]
	}
	return slices.Concat(left, tip(s[last], s[last-1], to), right, tip(s[0], s[1], from))
}

// Mitre returns how to move the corner p so that both its sides move one unit
// to their left. It stops short at a sharp corner.
func Mitre(before, p, after geom.Vec) geom.Vec {
	a, b := p.Sub(before).Unit().Perp(), after.Sub(p).Unit().Perp()
	if before == p || after == p {
		return a.Add(b)
	}
	mid := a.Add(b).Unit()
	return mid.Scale(1 / max(mid.Dot(a), 0.6))
}

// Area returns the area of an outline, which is negative if it runs counter-clockwise.
func (s Shape) Area() float64 {
	area := 0.0
	for i, p := range s {
		area -= p.Cross(s[(i+1)%len(s)]) / 2
	}
	return area
}

// Grow moves an outline outwards.
func (s Shape) Grow(margin float64) Shape {
	if s.Area() < 0 {
		margin = -margin
	}
	out := make(Shape, len(s))
	for i, p := range s {
		out[i] = p.Add(Mitre(s[(i+len(s)-1)%len(s)], p, s[(i+1)%len(s)]).Scale(margin))
	}
	return out
}

// Move returns s shifted by (x, y).
func (s Shape) Move(x, y float64) Shape {
	return s.each(func(p geom.Vec) geom.Vec { return geom.V(p.X+x, p.Y+y) })
}

// Scale returns s stretched from the origin.
func (s Shape) Scale(x, y float64) Shape {
	return s.each(func(p geom.Vec) geom.Vec { return geom.V(p.X*x, p.Y*y) })
}

// Turn returns s turned counter-clockwise about the origin.
func (s Shape) Turn(angle float64) Shape {
	sin, cos := math.Sincos(angle)
	return s.each(func(p geom.Vec) geom.Vec { return p.Rotate(geom.V(cos, sin)) })
}

// Bounds returns the smallest box that holds s, which must not be empty.
func (s Shape) Bounds() geom.Rect {
	r := geom.Around(s[0], 0)
	for _, p := range s {
		r = r.Include(p)
	}
	return r
}

func (s Shape) each(f func(geom.Vec) geom.Vec) Shape {
	out := make(Shape, len(s))
	for i, p := range s {
		out[i] = f(p)
	}
	return out
}
