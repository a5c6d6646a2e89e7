package sketch

import (
	"image/color"

	"berm/game/geom"
)

// Color has channels from 0 to 1, already multiplied by A. One with an A of 0
// and other channels above it adds light to what lies beneath.
type Color struct{ R, G, B, A float32 }

// Hex returns the opaque colour 0xRRGGBB.
func Hex(rgb uint32) Color {
	return Color{float32(rgb>>16&0xff) / 255, float32(rgb>>8&0xff) / 255, float32(rgb&0xff) / 255, 1}
}

// White returns opaque white, the tint that changes nothing.
func White() Color { return Color{1, 1, 1, 1} }

// From converts a colour of the standard library.
func From(c color.NRGBA) Color {
	return Color{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, 1}.Fade(float64(c.A) / 255)
}

// RGBA implements [color.Color].
func (c Color) RGBA() (r, g, b, a uint32) {
	wide := func(v float32) uint32 { return uint32(min(max(v, 0), 1)*0xffff + 0.5) }
	return wide(c.R), wide(c.G), wide(c.B), wide(c.A)
}

// Fade multiplies the opacity of c by k.
func (c Color) Fade(k float64) Color {
	f := float32(k)
	return Color{c.R * f, c.G * f, c.B * f, c.A * f}
}

// Glow returns c as light that is added to the picture.
func (c Color) Glow() Color { return Color{c.R, c.G, c.B, 0} }

// Times returns c tinted by d.
func (c Color) Times(d Color) Color { return Color{c.R * d.R, c.G * d.G, c.B * d.B, c.A * d.A} }

// Mix returns the colour a fraction t of the way from c to d.
func (c Color) Mix(d Color, t float64) Color {
	f := float32(t)
	return Color{c.R + (d.R-c.R)*f, c.G + (d.G-c.G)*f, c.B + (d.B-c.B)*f, c.A + (d.A-c.A)*f}
}

// Lit returns c in more light, or for a negative k in less. Light is warm and
// shade is cool, which keeps the shading of all the art alike.
func (c Color) Lit(k float64) Color {
	if k < 0 {
		return c.Mix(Hex(0x120e26).Fade(float64(c.A)), -k)
	}
	return c.Mix(Hex(0xfffbe8).Fade(float64(c.A)), k)
}

// Over returns c laid on top of d.
func (c Color) Over(d Color) Color {
	k := 1 - c.A
	return Color{c.R + d.R*k, c.G + d.G*k, c.B + d.B*k, c.A + d.A*k}
}

// Brush gives the colour at each point of a shape.
type Brush interface{ At(geom.Vec) Color }

// At makes a colour the brush that is the same everywhere.
func (c Color) At(geom.Vec) Color { return c }

type fall struct {
	top, bottom  float64
	upper, lower Color
}

// Fall returns a gradient from one colour at the height top to another at bottom.
func Fall(top float64, upper Color, bottom float64, lower Color) Brush {
	return fall{top, bottom, upper, lower}
}

func (f fall) At(p geom.Vec) Color {
	return f.upper.Mix(f.lower, min(max((p.Y-f.top)/(f.bottom-f.top), 0), 1))
}

// Field is the brush whose colour is any function of the point.
type Field func(geom.Vec) Color

// At implements Brush.
func (f Field) At(p geom.Vec) Color { return f(p) }

// Radial returns a gradient from one colour at (x, y) that eases into another at radius.
func Radial(x, y, radius float64, inner, outer Color) Brush {
	return Field(func(p geom.Vec) Color {
		t := min(p.Sub(geom.V(x, y)).Len()/radius, 1)
		return inner.Mix(outer, t*(2-t))
	})
}
