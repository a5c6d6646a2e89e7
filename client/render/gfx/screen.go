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
	crispShader = shaderHead + `return imageSrc0UnsafeAt(origin+0.5+fract(custom.xy)*custom.zw) * color
}`
	smoothShader = shaderHead + `p := origin + fract(custom.xy)*custom.zw
	k := fract(p)
	p -= k - 0.5
	upper := mix(imageSrc0UnsafeAt(p), imageSrc0UnsafeAt(p+vec2(1, 0)), k.x)
	lower := mix(imageSrc0UnsafeAt(p+vec2(0, 1)), imageSrc0UnsafeAt(p+vec2(1, 1)), k.x)
	return mix(upper, lower, k.y) * color
}`
)

// Screen is the Target that draws with Ebitengine.
type Screen struct {
	// Image is where the triangles go, and Viewport the part of it that they are clipped to.
	Image    *ebiten.Image
	Viewport image.Rectangle

	plain, crisp, smooth *ebiten.Shader
	options              ebiten.DrawTrianglesShaderOptions
}

// NewScreen compiles the shaders.
func NewScreen() (*Screen, error) {
	s := new(Screen)
	for shader, source := range map[**ebiten.Shader]string{&s.plain: plainShader, &s.crisp: crispShader, &s.smooth: smoothShader} {
		var err error
		*shader, err = ebiten.NewShader([]byte(source))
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
	shader := s.plain
	s.options.Images[0] = nil
	if b.sheet != nil {
		if b.sheet.gpu == nil {
			b.sheet.gpu = ebiten.NewImageFromImage(b.sheet.pixels)
		}
		shader, s.options.Images[0] = s.smooth, b.sheet.gpu
		if b.crisp {
			shader = s.crisp
		}
	}
	s.Image.DrawTrianglesShader32(b.vertices, b.indices, shader, &s.options)
}
