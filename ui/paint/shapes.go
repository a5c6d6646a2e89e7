package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Fill paints r with square corners.
func (c *Canvas) Fill(r Rect, colour Colour) { c.FadeAcross(r, colour, colour) }

// FadeAcross paints r from one colour on the left to another on the right.
func (c *Canvas) FadeAcross(r Rect, left, right Colour) {
	c.quad(r, nil, image.Rectangle{}, [4]Colour{left, right, right, left})
}

// FadeDown paints r from one colour at the top to another at the bottom.
func (c *Canvas) FadeDown(r Rect, top, bottom Colour) {
	c.quad(r, nil, image.Rectangle{}, [4]Colour{top, top, bottom, bottom})
}

// Picture covers r with a picture, cropped to the shape of r.
func (c *Canvas) Picture(r Rect, picture *ebiten.Image, opacity float64) {
	source := picture.Bounds()
	shown := min(float64(source.Dx())/r.W, float64(source.Dy())/r.H)
	spare := source.Size().Sub(image.Pt(int(r.W*shown), int(r.H*shown))).Div(2)
	tint := Faded(Colour{R: 255, G: 255, B: 255, A: 255}, opacity)
	c.quad(r, picture, image.Rectangle{Min: source.Min.Add(spare), Max: source.Max.Sub(spare)}, [4]Colour{tint, tint, tint, tint})
}

func (c *Canvas) quad(r Rect, picture *ebiten.Image, source image.Rectangle, colours [4]Colour) {
	corners := func(r image.Rectangle) [4]image.Point {
		return [...]image.Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
	}
	s, first := c.mesh(picture)
	sources := corners(source)
	for i, at := range corners(c.Pixels(r)) {
		c.addVertex(s, Point{float64(at.X), float64(at.Y)}, sources[i], colours[i])
	}
	c.addTriangles(s, first, first+1, first+2, first, first+2, first+3)
}

// Rounded paints r with round corners.
func (c *Canvas) Rounded(r Rect, radius float64, colour Colour) {
	c.Polygon(colour, c.roundedOutline(r, radius)...)
}

// Disc paints a circle.
func (c *Canvas) Disc(centre Point, radius float64, colour Colour) {
	c.outline = c.appendArc(c.outline[:0], centre, radius, 0, 2*math.Pi)
	c.Polygon(colour, c.outline[1:]...)
}

// Slanted paints r as a parallelogram that leans forwards, like italics.
func (c *Canvas) Slanted(r Rect, colour Colour) {
	lean := min(r.H*0.2, r.W/2)
	c.Polygon(colour, Point{r.X + lean, r.Y}, r.At(1, 0), Point{r.Right() - lean, r.Bottom()}, r.At(0, 1))
}

// Border draws a line along the inside of r.
func (c *Canvas) Border(r Rect, radius, width float64, colour Colour) {
	c.stroke(c.roundedOutline(r.Inset(width/2, width/2), radius), true, width, colour)
}

// Arc draws part of a ring, clockwise from the top, as a fraction of a turn.
func (c *Canvas) Arc(centre Point, radius, width, from, to float64, colour Colour) {
	c.outline = c.appendArc(c.outline[:0], centre, radius, (from-0.25)*2*math.Pi, (to-0.25)*2*math.Pi)
	c.stroke(c.outline, false, width, colour)
}

// Line draws a line through points.
func (c *Canvas) Line(width float64, colour Colour, points ...Point) {
	c.stroke(points, false, width, colour)
}

// Polygon fills a clockwise outline that is wholly in sight of its own middle.
// A rim one pixel wide fades out, which smooths the edge with no stencil pass.
func (c *Canvas) Polygon(colour Colour, outline ...Point) {
	s, first := c.mesh(nil)
	n := uint32(len(outline))
	var middle Point
	for i, p := range outline {
		middle = Point{middle.X + p.X/float64(n), middle.Y + p.Y/float64(n)}
		out := mitre(outline, i, true)
		c.addOffset(s, p, out, -0.5, colour)
		c.addOffset(s, p, out, 0.5, Faded(colour, 0))
		here, next := first+2*uint32(i), first+2*((uint32(i)+1)%n)
		c.addTriangles(s, first+2*n, here, next, here, here+1, next+1, here, next+1, next)
	}
	c.addOffset(s, middle, Point{}, 0, colour)
}

func (c *Canvas) stroke(points []Point, closed bool, width float64, colour Colour) {
	s, first := c.mesh(nil)
	half := max(width*c.scale, 1) / 2
	for i, p := range points {
		out := mitre(points, i, closed)
		c.addOffset(s, p, out, -half-0.5, Faded(colour, 0))
		c.addOffset(s, p, out, -half+0.5, colour)
		c.addOffset(s, p, out, half-0.5, colour)
		c.addOffset(s, p, out, half+0.5, Faded(colour, 0))
		if i == len(points)-1 && !closed {
			break
		}
		for band := range uint32(3) {
			here, next := first+4*uint32(i)+band, first+4*uint32((i+1)%len(points))+band
			c.addTriangles(s, here, here+1, next+1, here, next+1, next)
		}
	}
}

// addOffset adds a plain vertex some pixels away from p.
func (c *Canvas) addOffset(s *step, p, direction Point, pixels float64, colour Colour) {
	c.addVertex(s, Point{p.X*c.scale + direction.X*pixels, p.Y*c.scale + direction.Y*pixels}, image.Point{}, colour)
}

// mitre returns the step from the ith point that moves both its sides outwards by one.
func mitre(points []Point, i int, closed bool) Point {
	normal := func(a, b Point) Point {
		x, y := b.Y-a.Y, a.X-b.X
		scale := 1 / (math.Sqrt(x*x+y*y) + 1e-9)
		return Point{x * scale, y * scale}
	}
	n := len(points)
	before, after := normal(points[(i+n-1)%n], points[i]), normal(points[i], points[(i+1)%n])
	switch {
	case !closed && i == 0:
		return after
	case !closed && i == n-1:
		return before
	}
	const sharpest = 0.3 // keeps a spike's mitre short
	k := max(1+before.X*after.X+before.Y*after.Y, sharpest)
	return Point{(before.X + after.X) / k, (before.Y + after.Y) / k}
}

func (c *Canvas) roundedOutline(r Rect, radius float64) []Point {
	// Staying short of a half circle keeps neighbouring corners' points apart.
	radius = max(min(radius, r.W*0.49, r.H*0.49), 0.1)
	inner := r.Inset(radius, radius)
	c.outline = c.outline[:0]
	for i, centre := range [...]Point{inner.At(1, 1), inner.At(0, 1), inner.At(0, 0), inner.At(1, 0)} {
		c.outline = c.appendArc(c.outline, centre, radius, float64(i)*math.Pi/2, float64(i+1)*math.Pi/2)
	}
	return c.outline
}

func (c *Canvas) appendArc(dst []Point, centre Point, radius, from, to float64) []Point {
	pieces := 1 + int((to-from)*math.Sqrt(radius*c.scale)*0.55)
	sin, cos := math.Sincos(from)
	stepSin, stepCos := math.Sincos((to - from) / float64(pieces))
	for range pieces + 1 {
		dst = append(dst, Point{centre.X + radius*cos, centre.Y + radius*sin})
		sin, cos = sin*stepCos+cos*stepSin, cos*stepCos-sin*stepSin
	}
	return dst
}
