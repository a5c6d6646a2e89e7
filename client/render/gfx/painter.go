// Package gfx draws textured triangles in few batches, on the screen through
// Ebitengine or into memory with no display at all.
package gfx

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

// Target is where a Painter's batches go: a [Screen] or a [Memory].
type Target interface {
	Bounds() image.Rectangle
	Draw(*Batch)
}

// Batch is triangles that share a texture. A vertex holds its texture
// coordinates in Custom0 and Custom1, and the texture's size in the other two.
type Batch struct {
	sheet         *sheet  // nil for plain colour
	width, height float32 // of the sheet
	crisp         bool
	vertices      []ebiten.Vertex
	indices       []uint32
}

// Painter gathers triangles into batches. It keeps its memory from frame to frame.
type Painter struct {
	// Crisp samples one texel for a pixel instead of blending four, which halves
	// the work where there is no graphics card.
	Crisp bool
	// Time, in seconds, picks the frames of animations.
	Time float64
	// Hurried makes do with another size of a texture while the right one is being
	// drawn elsewhere, so that no frame is late when the zoom changes.
	Hurried bool

	target Target
	area   geom.Rect // the pixels that matter, and a margin for smoothed edges
	batch  Batch

	// The size that was last chosen, since runs of triangles ask for the same.
	texture *Texture
	pixels  float64
	sheet   *sheet
}

// Begin starts drawing on a target.
func (p *Painter) Begin(target Target) {
	p.target = target
	p.Focus(Box(target.Bounds()))
}

// Focus says that only a box of pixels matters from now on. The rest may or may not be drawn on.
func (p *Painter) Focus(pixels geom.Rect) { p.area = pixels.Grow(2) }

// Area returns the pixels that matter.
func (p *Painter) Area() geom.Rect { return p.area }

// Box returns a rectangle of pixels as a box.
func Box(r image.Rectangle) geom.Rect {
	return geom.Rect{Min: geom.V(float64(r.Min.X), float64(r.Min.Y)), Max: geom.V(float64(r.Max.X), float64(r.Max.Y))}
}

// Flush draws what has been gathered.
func (p *Painter) Flush() {
	if len(p.batch.indices) > 0 {
		p.target.Draw(&p.batch)
	}
	p.batch.vertices, p.batch.indices = p.batch.vertices[:0], p.batch.indices[:0]
}

// use readies the batch for a texture that appears a number of pixels wide.
func (p *Painter) use(t *Texture, pixels float64) {
	if t != p.texture || math.Abs(pixels-p.pixels) > pixels/100 {
		p.texture, p.pixels, p.sheet = t, pixels, nil
		if t != nil && p.Hurried {
			p.sheet = t.nearest(pixels)
		} else if t != nil {
			p.sheet = t.at(pixels)
		}
	}
	if p.sheet != p.batch.sheet || p.Crisp != p.batch.crisp {
		p.Flush()
		p.batch.sheet, p.batch.crisp = p.sheet, p.Crisp
		if p.sheet != nil {
			p.batch.width, p.batch.height = p.sheet.texels()
		}
	}
}

// grow adds room to the batch, and returns it with the index of its first vertex.
func (p *Painter) grow(vertices, indices int) ([]ebiten.Vertex, []uint32, uint32) {
	b := &p.batch
	if len(b.vertices)+vertices > sectionSize {
		p.Flush()
	}
	v, i := len(b.vertices), len(b.indices)
	b.vertices, b.indices = slices.Grow(b.vertices, vertices)[:v+vertices], slices.Grow(b.indices, indices)[:i+indices]
	return b.vertices[v:], b.indices[i:], uint32(v)
}

// set fills in a vertex in place, which is faster than building and copying one.
func (b *Batch) set(out *ebiten.Vertex, x, y, u, v float32, c *sketch.Color) {
	out.DstX, out.DstY = x, y
	// Ebitengine adds the image's place in its atlas to Src, which tells the shader where it is.
	out.SrcX, out.SrcY = 0.5, 0.5
	out.ColorR, out.ColorG, out.ColorB, out.ColorA = c.R, c.G, c.B, c.A
	out.Custom0, out.Custom1, out.Custom2, out.Custom3 = u, v, b.width, b.height
}

// Mesh draws those parts of m that show when to maps it to pixels.
func (p *Painter) Mesh(m *Mesh, to Affine) {
	for i := range m.sections {
		p.section(&m.sections[i], to)
	}
}

func (p *Painter) section(m *section, to Affine) {
	visible, zoom := to.source(p.area), to.Zoom()
	xx, xy, yx, yy := float32(to.X.X), float32(to.X.Y), float32(to.Y.X), float32(to.Y.Y)
	ox, oy, pixel := float32(to.Origin.X), float32(to.Origin.Y), float32(1/zoom)
	for i := range m.patches {
		patch := &m.patches[i]
		if !patch.bounds.Overlaps(visible) {
			continue
		}
		p.use(patch.surface.At(p.Time), zoom*patch.surface.Span)
		vertices, indices := m.vertices[patch.vertices[0]:patch.vertices[1]], m.indices[patch.indices[0]:patch.indices[1]]
		outVertices, outIndices, base := p.grow(len(vertices), len(indices))
		for k := range vertices {
			v := &vertices[k]
			x, y := v.x+v.nudgeX*pixel, v.y+v.nudgeY*pixel
			p.batch.set(&outVertices[k], ox+x*xx+y*yx, oy+x*xy+y*yy, v.u, v.v, &v.color)
		}
		for k, index := range indices {
			outIndices[k] = base + uint32(index)
		}
	}
}

// Sprite draws s in a tint, if it shows when to maps its bounds to pixels.
func (p *Painter) Sprite(s *Sprite, to Affine, tint sketch.Color) {
	p.ScaledSprite(s, to, tint, to.Zoom())
}

// ScaledSprite is Sprite with the texture's size chosen for a given number of
// pixels a metre. Sprites of many sizes can so share one size of the texture.
func (p *Painter) ScaledSprite(s *Sprite, to Affine, tint sketch.Color, scale float64) {
	size := s.Bounds.Size()
	corner, across, up := to.Apply(s.Bounds.Min), to.X.Scale(size.X), to.Y.Scale(size.Y)
	corners := [4]geom.Vec{corner, corner.Add(across), corner.Add(across).Add(up), corner.Add(up)}
	box := geom.V(math.Abs(across.X)+math.Abs(up.X), math.Abs(across.Y)+math.Abs(up.Y)).Scale(0.5)
	if centre := corner.Lerp(corners[2], 0.5); !p.Shows(geom.Rect{Min: centre.Sub(box), Max: centre.Add(box)}) {
		return
	}
	p.use(s.Texture, scale*s.span())
	if s.whole && math.Abs(across.Cross(up)) > minOutlinedPixels {
		p.outlined(s, to, tint)
		return
	}
	uv := [4]geom.Vec{{X: s.UV.Min.X, Y: s.UV.Max.Y}, s.UV.Max, {X: s.UV.Max.X, Y: s.UV.Min.Y}, s.UV.Min}
	p.quad(&corners, &uv, tint, tint)
}

// Gradient fills a box of pixels with a colour that changes from top to bottom.
func (p *Painter) Gradient(r geom.Rect, top, bottom sketch.Color) {
	from, to := max(r.Min.Y, p.area.Min.Y), min(r.Max.Y, p.area.Max.Y)
	if from >= to {
		return
	}
	at := func(y float64) sketch.Color { return top.Mix(bottom, (y-r.Min.Y)/r.Size().Y) }
	top, bottom, r.Min.Y, r.Max.Y = at(from), at(to), from, to
	corners := [4]geom.Vec{{X: r.Min.X, Y: r.Max.Y}, r.Max, {X: r.Max.X, Y: r.Min.Y}, r.Min}
	p.use(nil, 0)
	p.quad(&corners, &[4]geom.Vec{}, bottom, top)
}

// Line draws a thin, smooth line between two pixels.
func (p *Painter) Line(from, to geom.Vec, colour sketch.Color) {
	const halfWidth = 2
	if !p.Shows(geom.Between(from, to)) || from == to {
		return
	}
	p.use(nil, 0)
	aside := to.Sub(from).Unit().Perp().Scale(halfWidth)
	for _, edge := range [...]geom.Vec{aside, aside.Scale(-1)} {
		p.quad(&[4]geom.Vec{from, to, to.Add(edge), from.Add(edge)}, &[4]geom.Vec{}, colour, colour.Fade(0))
	}
}

// Shows reports whether a box of pixels touches those that matter.
func (p *Painter) Shows(r geom.Rect) bool { return r.Overlaps(p.area) }

// quad adds four corners, the first two in one colour and the others in another.
func (p *Painter) quad(corners, uv *[4]geom.Vec, first, second sketch.Color) {
	vertices, indices, n := p.grow(4, 6)
	for i, c := range [4]*sketch.Color{&first, &first, &second, &second} {
		p.batch.set(&vertices[i], float32(corners[i].X), float32(corners[i].Y), float32(uv[i].X), float32(uv[i].Y), c)
	}
	indices[0], indices[1], indices[2], indices[3], indices[4], indices[5] = n, n+1, n+2, n, n+2, n+3
}
