// Package geom is plane geometry that gives the same bits on every processor.
//
// Go may fuse x*y + z into one instruction on arm64, which rounds differently
// from amd64. An explicit float64() around a product forbids that, so every
// product here has one.
package geom

import "math"

// Vec is a point or a direction. Lengths are metres and y points up.
type Vec struct{ X, Y float64 }

// V returns the vector (x, y).
func V(x, y float64) Vec { return Vec{x, y} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns k·v.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross returns the signed area that v and w span.
func (v Vec) Cross(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Perp returns v turned a quarter turn counter-clockwise.
func (v Vec) Perp() Vec { return Vec{-v.Y, v.X} }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v at length one, or the zero vector if v is zero.
func (v Vec) Unit() Vec {
	length := v.Len()
	if length == 0 {
		return Vec{}
	}
	return Vec{v.X / length, v.Y / length}
}

// Rotate turns v counter-clockwise by the angle whose cosine and sine are r.
func (v Vec) Rotate(r Vec) Vec { return Vec{v.Dot(Vec{r.X, -r.Y}), v.Dot(Vec{r.Y, r.X})} }

// Lerp returns the point a fraction t of the way from v to w.
func (v Vec) Lerp(w Vec, t float64) Vec { return v.Add(w.Sub(v).Scale(t)) }

// Single rounds both coordinates as [Single] does.
func (v Vec) Single() Vec { return Vec{Single(v.X), Single(v.Y)} }

// Single rounds x to the nearest finite 32-bit float, which is how X-Moto holds
// the numbers of levels and scripts. What is not a number becomes 0.
func Single(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return float64(float32(max(-math.MaxFloat32, min(x, math.MaxFloat32))))
}

// Truncate converts x to a 32-bit integer within bounds, since what a plain
// conversion does outside them depends on the processor.
func Truncate(x float64) int { return int(max(-math.MaxInt32, min(x, math.MaxInt32))) }
