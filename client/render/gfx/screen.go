package gfx

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// The shaders take no uniforms, so Ebitengine merges batches whose images share its atlas.
const (
	shaderHead = `//kage:unit pixels
package main
func Fragment(dst vec4, origin vec2, color vec4, custom vec4) vec4 {
`
	plainShader = shaderHead + `return color
}`
	// With an alpha that is known to be 1, a software driver leaves out the blending, and a third of the work.
	opaquePlainShader = shaderHead + `return vec4(color.rgb, 1)
}`
	nearestTexel = `texel := imageSrc0UnsafeAt(origin+0.5+fract(custom.xy)*custom.zw) * color
`
	nearestShader = shaderHead + nearestTexel + `return texel
}`
	opaqueNearestShader = shaderHead + nearestTexel + `return vec4(texel.rgb, 1)
}`
	bilinearShader = shaderHead + `p := origin + fract(custom.xy)*custom.zw
	k := fract(p)
	p -= k - 0.5
	upper := mix(imageSrc0UnsafeAt(p), imageSrc0UnsafeAt(p+vec2(1, 0)), k.x)
	lower := mix(imageSrc0UnsafeAt(p+vec2(0, 1)), imageSrc0UnsafeAt(p+vec2(1, 1)), k.x)
	return mix(upper, lower, k.y) * color
}`
)

// shader names one of the shaders.
type shader uint8

const (
	plain shader = iota
	opaquePlain
	nearest
	opaqueNearest
	bilinear
	shaderCount
)

func shaderFor(textured bool, filter Filter, opaque bool) shader {
	switch {
	case !textured && opaque:
		return opaquePlain
	case !textured:
		return plain
	case filter == Bilinear:
		return bilinear
	case opaque:
		return opaqueNearest
	}
	return nearest
}

// Screen is the Target that draws with Ebitengine.
type Screen struct {
	// Image is where the triangles go, and Viewport the part of it that they are clipped to.
	Image    *ebiten.Image
	Viewport image.Rectangle

	shaders [shaderCount]*ebiten.Shader
	options ebiten.DrawTrianglesShaderOptions
}

// NewScreen compiles the shaders.
func NewScreen() (*Screen, error) {
	s := new(Screen)
	for i, source := range [shaderCount]string{
		plain: plainShader, opaquePlain: opaquePlainShader, nearest: nearestShader, opaqueNearest: opaqueNearestShader, bilinear: bilinearShader,
	} {
		var err error
		s.shaders[i], err = ebiten.NewShader([]byte(source))
		if err != nil {
			return nil, fmt.Errorf("compiling a shader: %w", err)
		}
	}
	return s, nil
}

// Bounds implements Target.
func (s *Screen) Bounds() image.Rectangle { return s.Viewport }

// Draw implements Target.
func (s *Screen) Draw(b *Batch) {
	s.options.Images[0] = nil
	if b.sheet != nil {
		if b.sheet.gpu == nil {
			b.sheet.gpu = ebiten.NewImageFromImage(b.sheet.pixels)
		}
		s.options.Images[0] = b.sheet.gpu
	}
	s.Image.DrawTrianglesShader32(b.vertices, b.indices, s.shaders[b.shader], &s.options)
}
