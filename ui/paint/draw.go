package paint

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// plainShader reads no texture, which halves its cost without a graphics card.
const plainShader = `//kage:unit pixels
package main
func Fragment(dst vec4, src vec2, color vec4) vec4 { return color }`

// Draw plays the recording onto dst.
func (c *Canvas) Draw(dst Surface) {
	drawn := 0
	for i, part := range c.now.cached {
		if i == len(c.caches) {
			c.caches = append(c.caches, cache{})
		}
		c.drawSteps(dst, c.now.steps[drawn:part.from])
		c.drawCached(dst, &c.caches[i], c.now.steps[part.from:part.to])
		drawn = part.to
	}
	c.drawSteps(dst, c.now.steps[drawn:])
	c.shown.steps = append(c.shown.steps[:0], c.now.steps...)
	c.shown.vertices = append(c.shown.vertices[:0], c.now.vertices...)
}

func (c *Canvas) drawSteps(dst Surface, steps []step) {
	var target *ebiten.Image
	var clip image.Rectangle
	for i := range steps {
		s := &steps[i]
		if s.clip.Empty() {
			continue
		}
		if s.clip != clip {
			target, clip = dst.Clip(s.clip), s.clip
		}
		vertices, indices := c.now.vertices[s.vertices.from:s.vertices.to], c.now.indices[s.indices.from:s.indices.to]
		switch {
		case s.line != nil:
			s.drawGlyphs(target)
		case s.picture != nil:
			target.DrawTriangles32(vertices, indices, s.picture, &ebiten.DrawTrianglesOptions{
				Filter: ebiten.FilterLinear, ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, DisableMipmaps: true,
			})
		default:
			target.DrawTrianglesShader32(vertices, indices, c.plain, &ebiten.DrawTrianglesShaderOptions{})
		}
	}
}
