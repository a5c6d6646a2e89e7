package gfx

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

// Memory is the Target that draws into an image with the processor, from any
// goroutine and with no display.
type Memory struct{ Image *image.RGBA }

// Bounds implements Target.
func (m Memory) Bounds() image.Rectangle { return m.Image.Rect }

// Draw implements Target.
func (m Memory) Draw(b *Batch) {
	for i := 0; i < len(b.indices); i += 3 {
		m.triangle(b.sheet, &b.vertices[b.indices[i]], &b.vertices[b.indices[i+1]], &b.vertices[b.indices[i+2]])
	}
}

// triangle covers the pixels whose centres lie inside, counting a shared side for one neighbour only.
func (m Memory) triangle(s *sheet, a, b, c *ebiten.Vertex) {
	if a.DstY > b.DstY {
		a, b = b, a
	}
	if b.DstY > c.DstY {
		b, c = c, b
	}
	if a.DstY > b.DstY {
		a, b = b, a
	}
	pos := func(v *ebiten.Vertex) geom.Vec { return geom.V(float64(v.DstX), float64(v.DstY)) }
	top, middle, bottom := pos(a), pos(b), pos(c)
	area := middle.Sub(top).Cross(bottom.Sub(top))
	if area == 0 || math.IsNaN(area) || math.IsInf(area, 0) {
		return
	}
	first := func(v float64, low, high int) int {
		return int(min(max(math.Ceil(v-0.5), float64(low)), float64(high)))
	}
	along := func(p, q geom.Vec, y float64) float64 { return p.X + (q.X-p.X)*(y-p.Y)/(q.Y-p.Y) }
	r := m.Image.Rect
	for y, end := first(top.Y, r.Min.Y, r.Max.Y), first(bottom.Y, r.Min.Y, r.Max.Y); y < end; y++ {
		centre := float64(y) + 0.5
		p, q := top, middle
		if centre >= middle.Y {
			p, q = middle, bottom
		}
		x0, x1 := along(top, bottom, centre), along(p, q, centre)
		for x, end := first(min(x0, x1), r.Min.X, r.Max.X), first(max(x0, x1), r.Min.X, r.Max.X); x < end; x++ {
			d := geom.V(float64(x)+0.5, centre).Sub(top)
			colour := shade(s, a, b, c, float32(d.Cross(bottom.Sub(top))/area), float32(middle.Sub(top).Cross(d)/area))
			sketch.Blend(m.Image.Pix[m.Image.PixOffset(x, y):], colour)
		}
	}
}

// shade returns the colour, in channels up to 255, a share kb of the way from a to b and kc to c.
func shade(s *sheet, a, b, c *ebiten.Vertex, kb, kc float32) sketch.Color {
	mix := func(a, b, c float32) float32 { return a + (b-a)*kb + (c-a)*kc }
	colour := sketch.Color{
		R: mix(a.ColorR, b.ColorR, c.ColorR), G: mix(a.ColorG, b.ColorG, c.ColorG),
		B: mix(a.ColorB, b.ColorB, c.ColorB), A: mix(a.ColorA, b.ColorA, c.ColorA),
	}
	if s == nil {
		return colour.Fade(255)
	}
	texel := func(uv, size float32) (int, float64) {
		whole, part := math.Modf((float64(uv)-math.Floor(float64(uv)))*float64(size) + 0.5)
		return min(max(int(whole), 0), int(size)), part
	}
	x, kx := texel(mix(a.Custom0, b.Custom0, c.Custom0), a.Custom2)
	y, ky := texel(mix(a.Custom1, b.Custom1, c.Custom1), a.Custom3)
	at := func(x, y int) sketch.Color {
		p := s.pixels.Pix[y*s.pixels.Stride+4*x:]
		return sketch.Color{R: float32(p[0]), G: float32(p[1]), B: float32(p[2]), A: float32(p[3])}
	}
	return at(x, y).Mix(at(x+1, y), kx).Mix(at(x, y+1).Mix(at(x+1, y+1), kx), ky).Times(colour)
}
