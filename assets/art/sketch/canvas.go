// Package sketch turns vector pictures into pixels. A picture is code that fills
// shapes, measured in metres with y pointing up, so it is sharp at any size.
package sketch

import (
	"image"
	"image/draw"
	"math"
	"math/rand/v2"

	"golang.org/x/image/vector"

	"berm/game/geom"
)

// Wrap says along which axes a picture repeats.
type Wrap struct{ X, Y bool }

// Picture is a drawing that has no resolution yet.
type Picture struct {
	Bounds geom.Rect
	Wrap   Wrap // what is drawn past such a side comes back in at the opposite one
	Draw   func(*Canvas)
}

// New returns the picture that draw makes between two corners.
func New(x0, y0, x1, y1 float64, draw func(*Canvas)) Picture {
	return Picture{Bounds: geom.Rect{Min: geom.V(x0, y0), Max: geom.V(x1, y1)}, Draw: draw}
}

// Render draws p into an image of the given size.
func (p Picture) Render(width, height int) *image.RGBA {
	size := p.Bounds.Size()
	c := Canvas{
		img:    image.NewRGBA(image.Rect(0, 0, width, height)),
		origin: geom.V(p.Bounds.Min.X, p.Bounds.Max.Y),
		scale:  geom.V(float64(width)/size.X, -float64(height)/size.Y),
		wrap:   p.Wrap,
		random: rand.New(rand.NewPCG(1, 1)),
	}
	p.Draw(&c)
	return c.img
}

// Sheet lays pictures out in rows as one, and returns where each lies in it.
func Sheet(pictures []Picture) (Picture, []geom.Rect) {
	const gap = 0.06 // so that filtering does not reach a neighbour
	area := 0.0
	for _, p := range pictures {
		area += p.Bounds.Size().X * p.Bounds.Size().Y
	}
	cells := make([]geom.Rect, len(pictures))
	var size geom.Vec
	corner := geom.V(gap, gap)
	for i, p := range pictures {
		if corner.X > 1.2*math.Sqrt(area) {
			corner = geom.V(gap, size.Y+gap)
		}
		cells[i] = geom.Rect{Min: corner, Max: corner.Add(p.Bounds.Size())}
		size, corner.X = geom.V(max(size.X, cells[i].Max.X), max(size.Y, cells[i].Max.Y)), cells[i].Max.X+gap
	}
	return New(0, 0, size.X+gap, size.Y+gap, func(c *Canvas) {
		for i, p := range pictures {
			c.Shifted(cells[i].Min.Sub(p.Bounds.Min), func() { p.Draw(c) })
		}
	}), cells
}

// Veiled returns p as it looks through a translucent colour. What is empty stays so.
func (p Picture) Veiled(veil Color) Picture {
	draw := p.Draw
	p.Draw = func(c *Canvas) {
		draw(c)
		for pix := c.img.Pix; len(pix) > 0; pix = pix[4:] {
			alpha, k := pix[3], float32(pix[3])
			Blend(pix, Color{veil.R * k, veil.G * k, veil.B * k, veil.A * 255})
			pix[3] = alpha
		}
	}
	return p
}

// Canvas is what a picture draws on.
type Canvas struct {
	img           *image.RGBA
	origin, scale geom.Vec // a point p is at the pixel (p − origin)·scale
	wrap          Wrap
	random        *rand.Rand

	raster vector.Rasterizer
	mask   image.Alpha  // the coverage of the shape being filled
	clip   *image.Alpha // nil outside Within
}

// Between returns a random number. A picture gets the same series every time it is drawn.
func (c *Canvas) Between(low, high float64) float64 { return low + (high-low)*c.random.Float64() }

// Shifted moves all that draw does.
func (c *Canvas) Shifted(by geom.Vec, draw func()) {
	origin := c.origin
	c.origin = origin.Sub(by)
	draw()
	c.origin = origin
}

// Within keeps all that draw does inside a shape. It does not nest.
func (c *Canvas) Within(s Shape, draw func()) {
	c.clip = new(image.Alpha)
	c.cover(s, c.clip)
	draw()
	c.clip = nil
}

// Clear makes every pixel one colour.
func (c *Canvas) Clear(colour Color) {
	draw.Draw(c.img, c.img.Rect, image.NewUniform(colour), image.Point{}, draw.Src)
}

// Fill paints the inside of a shape.
func (c *Canvas) Fill(s Shape, brush Brush) {
	c.cover(s, &c.mask)
	area, size := c.mask.Rect, c.img.Rect.Max
	if c.clip != nil {
		area = area.Intersect(c.clip.Rect)
	}
	if !c.wrap.X {
		area.Min.X, area.Max.X = max(area.Min.X, 0), min(area.Max.X, size.X)
	}
	if !c.wrap.Y {
		area.Min.Y, area.Max.Y = max(area.Min.Y, 0), min(area.Max.Y, size.Y)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		c.fillRow(y, area.Min.X, area.Max.X, brush)
	}
}

func (c *Canvas) fillRow(y, from, to int, brush Brush) {
	size := c.img.Rect.Max
	row := c.img.Pix[(y%size.Y+size.Y)%size.Y*c.img.Stride:]
	colour := brush.At(c.point(from, y))
	_, varies := brush.(Field) // the other brushes are constant along a row
	mask := c.mask.PixOffset(0, y)
	column := (from%size.X + size.X) % size.X
	for x := from; x < to; x, column = x+1, column+1 {
		if column == size.X {
			column = 0
		}
		cover := float32(c.mask.Pix[mask+x])
		if cover == 0 {
			continue
		}
		if c.clip != nil {
			cover *= float32(c.clip.Pix[c.clip.PixOffset(x, y)]) / 255
		}
		if varies {
			colour = brush.At(c.point(x, y))
		}
		Blend(row[4*column:], Color{colour.R * cover, colour.G * cover, colour.B * cover, colour.A * cover})
	}
}

// Blend lays c, whose channels here run to 255, over the first pixel of pix.
func Blend(pix []byte, c Color) {
	keep := 1 - c.A*(1.0/255)
	_ = pix[3]
	pix[0] = byte(min(int32(c.R+float32(pix[0])*keep+0.5), 255))
	pix[1] = byte(min(int32(c.G+float32(pix[1])*keep+0.5), 255))
	pix[2] = byte(min(int32(c.B+float32(pix[2])*keep+0.5), 255))
	pix[3] = byte(min(int32(c.A+float32(pix[3])*keep+0.5), 255))
}

// cover makes mask the share of each pixel that s covers.
func (c *Canvas) cover(s Shape, mask *image.Alpha) {
	bounds := s.Bounds()
	a, b := c.pixel(bounds.Min), c.pixel(bounds.Max)
	area := image.Rect(int(math.Floor(a.X)), int(math.Floor(b.Y)), int(math.Floor(b.X))+1, int(math.Floor(a.Y))+1)
	c.raster.Reset(area.Dx(), area.Dy())
	c.raster.DrawOp = draw.Src
	for i, p := range s {
		p = c.pixel(p)
		x, y := float32(p.X-float64(area.Min.X)), float32(p.Y-float64(area.Min.Y))
		if i == 0 {
			c.raster.MoveTo(x, y)
		} else {
			c.raster.LineTo(x, y)
		}
	}
	c.raster.ClosePath()
	*mask = image.Alpha{
		Pix:    append(mask.Pix[:0], make([]byte, area.Dx()*area.Dy())...),
		Stride: area.Dx(), Rect: image.Rectangle{Max: area.Size()},
	}
	c.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = area
}

func (c *Canvas) pixel(p geom.Vec) geom.Vec {
	return geom.V((p.X-c.origin.X)*c.scale.X, (p.Y-c.origin.Y)*c.scale.Y)
}

func (c *Canvas) point(x, y int) geom.Vec {
	return c.origin.Add(geom.V((float64(x)+0.5)/c.scale.X, (float64(y)+0.5)/c.scale.Y))
}
