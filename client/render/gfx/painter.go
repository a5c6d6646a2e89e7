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
	shader        shader
	vertices      []ebiten.Vertex
	indices       []uint32
}

// Filter is how a pixel gets its colour from a texture.
type Filter uint8

// The filters.
const (
	// Bilinear blends four texels.
	Bilinear Filter = iota
	// Enlarged reads one texel of a copy that was blended beforehand. It looks almost the same, and is quicker without a graphics card.
	Enlarged
	// Nearest reads one texel.
	Nearest
)

// minGroundTexelsPerPixel is the least with which an opaque surface is not enlarged.
const minGroundTexelsPerPixel = 0.9

// edgeMargin is how many pixels a smoothed edge may reach beyond its outline.
const edgeMargin = 2

// Painter gathers triangles into batches. It keeps its memory from frame to frame.
type Painter struct {
	Filter Filter
	// Jagged leaves out the smoothing of meshes' edges.
	Jagged bool
	// Time, in seconds, picks the frames of animations.
	Time float64
	// Hurried makes do with another size of a texture while the right one is being
	// drawn elsewhere, so that no frame is late when the zoom changes.
	Hurried bool

	target Target
	area   geom.Rect // the target's pixels, and the margin
	batch  Batch

	occlusion occlusion
	surveying bool
	depth     int32 // how many patches of cores have been drawn

	// The size that was last chosen, since runs of triangles ask for the same.
	texture *Texture
	pixels  float64
	sheet   *sheet
}

// Begin starts drawing on a target.
func (p *Painter) Begin(target Target) {
	viewport := Box(target.Bounds())
	p.target, p.area, p.depth = target, viewport.Grow(edgeMargin), 0
	p.occlusion.reset(viewport)
}

// Survey calls draw to learn where its opaque meshes lie, and draws nothing. The caller must
// then draw the same meshes in the same order. What they will hide is left out meanwhile.
func (p *Painter) Survey(draw func()) {
	p.surveying = true
	draw()
	p.surveying, p.depth = false, 0
}

// Surveying reports whether only meshes matter for now.
func (p *Painter) Surveying() bool { return p.surveying }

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

// use readies the batch for a texture that appears a number of pixels wide, or for plain colour.
func (p *Painter) use(t *Texture, pixels float64, opaque bool) {
	if t != p.texture || math.Abs(pixels-p.pixels) > pixels/100 {
		p.texture, p.pixels, p.sheet = t, pixels, nil
		if t != nil && p.Hurried {
			p.sheet = t.nearest(pixels)
		} else if t != nil {
			p.sheet = t.at(pixels)
		}
	}
	sheet, filter := p.sheet, p.Filter
	// Ground is grainy, and hides the steps of a texture that has about a texel for each pixel. A larger one would be slower to read.
	if sheet != nil && filter == Enlarged && (!opaque || float64(sheet.pixels.Rect.Dx()) < minGroundTexelsPerPixel*pixels) {
		if double := sheet.enlarged(t); double != nil {
			sheet = double
		} else {
			filter = Bilinear
		}
	}
	if shader := shaderFor(sheet != nil, filter, opaque); sheet != p.batch.sheet || shader != p.batch.shader {
		p.Flush()
		p.batch.sheet, p.batch.shader = sheet, shader
		if sheet != nil {
			p.batch.width, p.batch.height = sheet.texels()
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

// Sprite draws s in a tint, if it shows when to maps its bounds to pixels.
func (p *Painter) Sprite(s *Sprite, to Affine, tint sketch.Color) {
	p.ScaledSprite(s, to, tint, to.Zoom())
}

// ScaledSprite is Sprite with the texture's size chosen for a given number of
// pixels a metre. Sprites of many sizes can so share one size of the texture.
func (p *Painter) ScaledSprite(s *Sprite, to Affine, tint sketch.Color, scale float64) {
	box := to.box(s.Bounds)
	if !p.Shows(box) {
		return
	}
	p.use(s.Texture, scale*s.span(), false)
	if o, height := &p.sheet.outlines[s.part], box.Size().Y; height > minOutlinedHeight && o.pays(height) {
		p.outlined(s, o, to, tint)
		return
	}
	size := s.Bounds.Size()
	corner, across, up := to.Apply(s.Bounds.Min), to.X.Scale(size.X), to.Y.Scale(size.Y)
	corners := [4]geom.Vec{corner, corner.Add(across), corner.Add(across).Add(up), corner.Add(up)}
	uv := [4]geom.Vec{{X: s.UV.Min.X, Y: s.UV.Max.Y}, s.UV.Max, {X: s.UV.Max.X, Y: s.UV.Min.Y}, s.UV.Min}
	p.quad(&corners, &uv, tint, tint)
}

// Line draws a thin, smooth line between two pixels.
func (p *Painter) Line(from, to geom.Vec, colour sketch.Color) {
	const halfWidth = 2
	if !p.Shows(geom.Between(from, to)) || from == to {
		return
	}
	p.use(nil, 0, false)
	aside := to.Sub(from).Unit().Perp().Scale(halfWidth)
	for _, edge := range [...]geom.Vec{aside, aside.Scale(-1)} {
		p.quad(&[4]geom.Vec{from, to, to.Add(edge), from.Add(edge)}, &[4]geom.Vec{}, colour, colour.Fade(0))
	}
}

// Shows reports whether anything that is now drawn in a box of pixels could be seen.
func (p *Painter) Shows(r geom.Rect) bool {
	return !p.surveying && r.Overlaps(p.area) && p.occlusion.shows(r.Grow(edgeMargin), p.depth)
}

// quad adds four corners, the first two in one colour and the others in another.
func (p *Painter) quad(corners, uv *[4]geom.Vec, first, second sketch.Color) {
	vertices := p.addQuad()
	for i, c := range [4]*sketch.Color{&first, &first, &second, &second} {
		p.batch.set(&vertices[i], float32(corners[i].X), float32(corners[i].Y), float32(uv[i].X), float32(uv[i].Y), c)
	}
}

// addQuad adds two triangles, and returns their four corners to be filled in, in turn.
func (p *Painter) addQuad() *[4]ebiten.Vertex {
	vertices, indices, n := p.grow(4, 6)
	*(*[6]uint32)(indices) = [6]uint32{n, n + 1, n + 2, n, n + 2, n + 3}
	return (*[4]ebiten.Vertex)(vertices)
}
